// Where a text's lines go. It needs only a Measurer, so it runs the same in a game, the editor and the command line.
import { canBreakAt, graphemesOf, isBlank, isJoined, isRightToLeft, LETTER } from "../../model/letters.js";
import type { FullPose } from "../../model/pose.js";
import type { Look, SceneNode } from "../../model/project.js";
import { hasTextBox, TEXT_DEFAULTS } from "../../model/text.js";

export interface Measurer {
  /** How far the pen moves over a run of letters, with their kerning. */
  width(text: string, size: number, weight: number): number;
}

export interface TextStyle
  extends Pick<Look, "fontSize" | "fontWeight" | "letterSpacing" | "lineHeight" | "align" | "verticalAlign" | "wrap"> {
  /** The font size itself, if the text may not shrink. */
  minFontSize: number;
  /** The box. A side that is undefined follows the text. */
  width: number | undefined;
  height: number | undefined;
  /** A paragraph that begins in Arabic or Hebrew runs from the right. In version 1 none did. */
  followsScript: boolean;
}

/** Its box counts from the top left of the text's, with y down. */
export interface TextLine {
  text: string;
  /** Where it begins in the whole text. */
  start: number;
  x: number;
  y: number;
  width: number;
  height: number;
  isRightToLeft: boolean;
}

/** A font at the size that the text has after shrinking. */
export interface Typeface<Font extends Measurer = Measurer> {
  font: Font;
  fontSize: number;
  fontWeight: number;
  letterSpacing: number;
}

export interface TextLayout<Font extends Measurer = Measurer> extends Typeface<Font> {
  text: string;
  width: number;
  height: number;
  lines: TextLine[];
  /** The size of the lines alone. */
  textWidth: number;
  textHeight: number;
  overflows: boolean;
  /** The first word that is wider than the box, and so was cut between two letters. */
  brokenWord: string | undefined;
}

export function textStyleOf(node: SceneNode, pose: Partial<FullPose> = {}, isTranslated = false): TextStyle {
  const { fontSize = 32, letterSpacing = 0, align = "center", verticalAlign = "middle", wrap = false } = node;
  const { fontWeight, lineHeight, minFontSize } = TEXT_DEFAULTS;
  const side = (name: "width" | "height"): number | undefined => {
    const length = hasTextBox(node) ? ((pose[name] as number | undefined) ?? node[name]) : undefined;
    return length && Math.max(0, length);
  };
  return {
    ...{ fontSize, letterSpacing, align, verticalAlign, wrap, width: side("width"), height: side("height") },
    fontWeight: node.fontWeight ?? fontWeight,
    lineHeight: node.lineHeight ?? lineHeight,
    minFontSize: Math.min(fontSize, node.shrink ? (node.minFontSize ?? minFontSize) : fontSize),
    followsScript: isTranslated || hasTextBox(node) || node.font !== undefined,
  };
}

/** Spacing would tear the letters of a joined script apart. */
export const spacingIn = (text: string, { letterSpacing }: Typeface): number =>
  letterSpacing && !isJoined(text) ? letterSpacing : 0;

export function widthOf(text: string, face: Typeface): number {
  const spacing = spacingIn(text, face);
  const gaps = spacing && text ? graphemesOf(text).length - 1 : 0;
  return Math.max(0, face.font.width(text, face.fontSize, face.fontWeight) + gaps * spacing);
}

/** A box that was sized to its text, and rounded, still holds it. */
const SLACK = 0.01;

const SHARES = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 };

/** A paragraph's letters, in the groups that stay on one line. Each has the spaces that follow it. */
function groupsOf(paragraph: string): string[] {
  const letters = graphemesOf(paragraph);
  const groups = [""];
  for (const [at, letter] of letters.entries()) {
    if (at && canBreakAt(letters, at)) groups.push(letter);
    else groups[groups.length - 1] += letter;
  }
  return groups;
}

/** As it shows at the end of a line that was wrapped. */
const ended = (line: string): string => line.trimEnd().replace(/\xad$/, "-");

/** Fills each line in turn. The lines that it returns still add up to the paragraph. */
function wrapped(groups: string[], width: number, face: Typeface, brokenWords: string[]): string[] {
  const fits = (line: string): boolean => widthOf(ended(line), face) <= width + SLACK;
  const lines = [""];
  const add = (piece: string, isKept: boolean): void => {
    const last = lines[lines.length - 1]!;
    if (isKept || !last.trim() || fits(last + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  };
  for (const group of groups) {
    if (fits(group)) add(group, false);
    else {
      const letters = graphemesOf(group);
      if (graphemesOf(group.trim()).length > 1) brokenWords.push(group.trim());
      if (lines[lines.length - 1]!.trim()) lines.push("");
      for (const letter of letters) add(letter, isBlank(letter));
    }
  }
  return lines;
}

interface Paragraph {
  text: string;
  start: number;
  /** Undefined if it does not wrap. */
  groups: string[] | undefined;
  isRightToLeft: boolean;
}

function paragraphsOf(whole: string, { wrap, width, followsScript }: TextStyle): Paragraph[] {
  let next = 0;
  return whole.split("\n").map((line) => {
    const [text, start] = [line.replace(/\r$/, ""), next];
    next += line.length + 1;
    return {
      text,
      start,
      groups: wrap && width !== undefined ? groupsOf(text) : undefined,
      isRightToLeft: followsScript && isRightToLeft(LETTER.exec(text)?.[0] ?? ""),
    };
  });
}

function layoutAt<Font extends Measurer>(
  fontSize: number,
  text: string,
  paragraphs: Paragraph[],
  style: TextStyle,
  font: Font,
): TextLayout<Font> {
  const letterSpacing = style.letterSpacing * (fontSize / style.fontSize || 0);
  const face = { font, fontSize, fontWeight: style.fontWeight, letterSpacing };
  const lineHeight = fontSize * style.lineHeight;
  const brokenWords: string[] = [];
  const lines: TextLine[] = [];
  let textWidth = 0;
  for (const { text: whole, start: first, groups, isRightToLeft } of paragraphs) {
    let start = first;
    for (const piece of groups ? wrapped(groups, style.width!, face, brokenWords) : [whole]) {
      const shown = groups ? ended(piece) : piece;
      const width = widthOf(shown, face);
      lines.push({ text: shown, start, x: 0, y: 0, width, height: lineHeight, isRightToLeft });
      textWidth = Math.max(textWidth, width);
      start += piece.length;
    }
  }
  const textHeight = lines.length * lineHeight;
  const { width = textWidth, height = textHeight } = style;
  for (const [index, line] of lines.entries()) {
    line.x = (width - line.width) * SHARES[style.align];
    line.y = (height - textHeight) * SHARES[style.verticalAlign] + index * lineHeight;
  }
  const overflows = textWidth > width + SLACK || textHeight > height + SLACK;
  return { ...face, text, width, height, lines, textWidth, textHeight, overflows, brokenWord: brokenWords[0] };
}

/** Shrinking goes a whole pixel at a time, to the largest size at which the text fits with no word cut. */
export function layoutText<Font extends Measurer>(text: string, style: TextStyle, font: Font): TextLayout<Font> {
  const paragraphs = paragraphsOf(text, style);
  const smallerBy = (pixels: number): TextLayout<Font> =>
    layoutAt(Math.max(style.minFontSize, style.fontSize - pixels), text, paragraphs, style, font);
  const fits = ({ overflows, brokenWord }: TextLayout): boolean => !overflows && brokenWord === undefined;
  const full = smallerBy(0);
  let [tooFew, enough] = [0, Math.ceil(style.fontSize - style.minFontSize)];
  if (!enough || fits(full)) return full;
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (fits(smallerBy(middle))) enough = middle;
    else tooFew = middle;
  }
  return smallerBy(enough);
}
