// Where each line, word and letter of a laid-out text is.
import { graphemesOf, isJoined, isRightToLeft, LETTER, rangesOf } from "../../model/letters.js";
import { spacingIn, type TextLayout, type TextLine, type Typeface, widthOf } from "./layout.js";

export interface TextSpan extends TextLine {
  /** Which part it is, in reading order. Two spans share one where a word was broken over lines. */
  index: number;
  line: number;
}

/** Where each of some pieces begins when they are set side by side. Measuring in pairs keeps their kerning. */
export function offsetsOf(
  pieces: readonly string[],
  { font, fontSize, fontWeight }: Typeface,
  spacing: number,
): number[] {
  const width = (text: string): number => font.width(text, fontSize, fontWeight);
  let x = 0;
  return pieces.map((piece, at) => {
    const before = pieces[at - 1];
    if (before) x += width(before + piece) - width(piece) + (spacing && spacing * graphemesOf(before).length);
    return x;
  });
}

/** The order of a line's pieces from left to right: Unicode's bidirectional algorithm, word by word. */
function visualOrder(pieces: readonly string[], isLineRightToLeft: boolean): number[] {
  let side = isLineRightToLeft;
  // Whether each piece counts as right-to-left for the spaces around it. A number goes with the word before it.
  const sides = pieces.map((piece) =>
    LETTER.test(piece)
      ? (side = isRightToLeft(piece))
      : /[\d\u0660-\u0669\u06f0-\u06f9]/.test(piece)
        ? side
        : undefined,
  );
  const nearest = (at: number, step: number): boolean => {
    while (at in sides && sides[at] === undefined) at += step;
    return sides[at] ?? isLineRightToLeft;
  };
  const runs: { isRight: boolean; pieces: number[] }[] = [];
  for (const at of pieces.keys()) {
    const isRight = nearest(at, -1) === nearest(at, 1) ? nearest(at, 1) : isLineRightToLeft;
    if (runs[runs.length - 1]?.isRight !== isRight) runs.push({ isRight, pieces: [] });
    runs[runs.length - 1]!.pieces.push(at);
  }
  if (isLineRightToLeft) runs.reverse();
  return runs.flatMap((run) => (run.isRight ? run.pieces.reverse() : run.pieces));
}

function wordSpans(layout: TextLayout): TextSpan[] {
  const words = rangesOf(layout.text, "words");
  let index = 0;
  return layout.lines.flatMap((line, number) => {
    const end = line.start + line.text.length;
    const spans: TextSpan[] = [];
    // The blanks before the first word, that word, the blanks after it, and so on.
    const pieces: string[] = [];
    let done = 0;
    for (; index < words.length && words[index]!.start < end; index++) {
      const word = words[index]!;
      const [from, to] = [Math.max(0, word.start - line.start), Math.min(end, word.end) - line.start];
      const text = line.text.slice(from, to);
      pieces.push(line.text.slice(done, from), text);
      spans.push({ ...line, index, line: number, text, start: line.start + from });
      done = to;
      if (word.end > end) break;
    }
    pieces.push(line.text.slice(done));
    const all =
      isRightToLeft(line.text) || line.isRightToLeft ? visualOrder(pieces, line.isRightToLeft) : [...pieces.keys()];
    const order = all.filter((at) => pieces[at]);
    const face = { ...layout, letterSpacing: spacingIn(line.text, layout) };
    const offsets = offsetsOf(
      order.map((at) => pieces[at]!),
      face,
      face.letterSpacing,
    );
    for (const [place, at] of order.entries())
      if (at % 2) Object.assign(spans[at >> 1]!, { x: line.x + offsets[place]!, width: widthOf(pieces[at]!, face) });
    return spans;
  });
}

function letterSpans(layout: TextLayout): TextSpan[] {
  const letters = rangesOf(layout.text, "letters");
  let index = 0;
  return wordSpans(layout).flatMap((word) => {
    const spans: TextSpan[] = [];
    const end = word.start + word.text.length;
    for (; index < letters.length && letters[index]!.start < end; index++) {
      const start = Math.max(word.start, letters[index]!.start);
      spans.push({
        ...word,
        index,
        start,
        text: word.text.slice(start - word.start, letters[index]!.end - word.start),
      });
      if (letters[index]!.end > end) break;
    }
    if (isJoined(word.text)) return spans;
    const texts = spans.map(({ text }) => text);
    const offsets = offsetsOf(texts, layout, spacingIn(layout.lines[word.line]!.text, layout));
    return spans.map((span, at) => ({ ...span, x: word.x + offsets[at]!, width: widthOf(span.text, layout) }));
  });
}

/** In reading order. Spaces and empty lines are no part. */
export function spansOf(layout: TextLayout, over: "letters" | "words" | "lines"): TextSpan[] {
  if (over !== "lines") return over === "words" ? wordSpans(layout) : letterSpans(layout);
  return layout.lines
    .map((line, number) => ({ ...line, line: number }))
    .filter(({ text }) => text.trim())
    .map((line, index) => ({ ...line, index }));
}
