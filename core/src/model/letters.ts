/// <reference lib="es2022.intl" />
// Where a text may be cut: into letters, words and lines. It goes by ranges of code points, since older browsers lack
// Intl.Segmenter and Cocos Creator's native builds lack Unicode's tables. So every runtime cuts a text alike,
// but for the words of languages without spaces, which take a dictionary.

/** What belongs to the sign before it: accents and vowel signs, a soft hyphen, Hangul's parts, an emoji's variants. */
const MARKS =
  "\xad\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed" +
  "\u0900-\u0903\u093a-\u0957\u0981-\u0983\u09bc-\u09d7\u0a01-\u0a03\u0a3c-\u0a51\u0a70\u0a71\u0a81-\u0a83\u0abc-\u0acd" +
  "\u0b01-\u0b03\u0b3c-\u0b57\u0bbe-\u0bd7\u0c00-\u0c04\u0c3c-\u0c56\u0c81-\u0c83\u0cbc-\u0cd6\u0d00-\u0d03\u0d3b-\u0d57" +
  "\u0d81-\u0d83\u0dca-\u0ddf\u0e31\u0e33-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb3-\u0ebc\u0ec8-\u0ece\u0f71-\u0fbc\u102b-\u103e" +
  "\u1160-\u11ff\u17b4-\u17d3\u1ab0-\u1aff\u1dc0-\u1dff\u200c\u20d0-\u20ff\u302a-\u302f\u3099\u309a\ufe00-\ufe0f" +
  "\ufe20-\ufe2f\uff9e\uff9f\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e01ef}";

/** A line's end, a flag, or a sign with its marks and the emoji that are joined to it. */
const GRAPHEME = /* @__PURE__ */ new RegExp(
  `\r?\n|[\u{1f1e6}-\u{1f1ff}]{2}|[^](?:[${MARKS}]|\u200d[\u2190-\u2bff\u{1f000}-\u{1faff}]?)*`,
  "gu",
);

export const graphemesOf = (text: string): string[] => text.match(GRAPHEME) ?? [];

/** A letter of any script, as against digits, punctuation and symbols. */
export const LETTER =
  /[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u065f\u066e-\u06ef\u06fa-\u1fff\u3040-\ud7ff\uf900-\ufdff\ufe70-\ufefc]/;

const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** The scripts of India and Sri Lanka, Tibetan, Myanmar, Khmer and Mongolian. */
const SHAPED = /[\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]/;

export const isRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/** Some of its letters change shape or order by their neighbours, so they cannot be drawn one by one. */
export const isJoined = (text: string): boolean => RIGHT_TO_LEFT.test(text) || SHAPED.test(text);

/** Spaces, line ends, and the marks that only steer wrapping and direction. */
export const isBlank = (letter: string): boolean => /^[\s\u200b\u200e\u200f\u2060]+$/.test(letter);

const GLUE = /^[\xa0\u2007\u2011\u202f\u2060\ufeff]/;

/** Chinese and Japanese, which may break between any two signs. Korean breaks at its spaces. */
const WIDE = /^[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\u{20000}-\u{3ffff}]/u;

const NO_START =
  /^[!%),.:;?\]}»’”…‥°‰℃、。，．・：；？！‼⁇⁈⁉）〕］｝〉》」』】〙〗〟｠｡｣､％～〜゠ー々〻ゝゞヽヾぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰ-ㇿｧ-ｰ]/;
const NO_END = /^[([{«‘“$£¥（〔［｛〈《「『【〘〖〝｟｢＄￡￥＃]/;

/** Chinese and Japanese have no spaces, so a word ends wherever a line may. */
const isWideBreak = (before: string, after: string): boolean =>
  (WIDE.test(before) || WIDE.test(after)) && !NO_START.test(after) && !NO_END.test(before);

/** Whether a line may begin at `letters[at]`. */
export function canBreakAt(letters: readonly string[], at: number): boolean {
  const [earlier = "", before, after] = [letters[at - 2], letters[at - 1]!, letters[at]!];
  if (isBlank(after) || GLUE.test(before)) return false;
  // French sets a space inside « », and before ! ? : ; and %.
  if (isBlank(before)) return earlier !== "«" && !/^[!?:;%»]/.test(after);
  if (GLUE.test(after)) return false;
  if (before.endsWith("\xad")) return true;
  return isWideBreak(before, after) || (/^[-‐–—]/.test(before) && LETTER.test(earlier) && LETTER.test(after));
}

/** A stretch of a text, in UTF-16 units. */
export interface TextRange {
  start: number;
  end: number;
}

/** Thai, Lao, Myanmar and Khmer put no spaces between words. Nor do kana and Han. */
const THAI_LIKE = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]/;
const KANA_OR_HAN = /[\u3040-\u30ff\u3400-\u9fff]/;

let segmenter: Intl.Segmenter | undefined;

/** Where words begin by the system's dictionary, if the text needs one and the system has one. */
function dictionaryStarts(text: string): Set<number> | undefined {
  if (!(THAI_LIKE.test(text) || KANA_OR_HAN.test(text)) || typeof Intl === "undefined" || !Intl.Segmenter)
    return undefined;
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return new Set(Array.from(segmenter.segment(text), ({ index }) => index));
}

function wordsOf(text: string): TextRange[] {
  const starts = dictionaryStarts(text);
  const words: TextRange[] = [];
  let [at, before] = [0, " "];
  for (const letter of graphemesOf(text)) {
    const end = at + letter.length;
    if (!isBlank(letter)) {
      const mayBreak = isWideBreak(before, letter) || (!!starts && THAI_LIKE.test(before) && THAI_LIKE.test(letter));
      if (isBlank(before) || (mayBreak && (!starts || starts.has(at)))) words.push({ start: at, end });
      else words[words.length - 1]!.end = end;
    }
    [at, before] = [end, letter];
  }
  return words;
}

/** A text's words, or its letters, without the spaces. A word of a joined script counts as one letter. */
export function rangesOf(text: string, over: "letters" | "words"): TextRange[] {
  const words = wordsOf(text);
  if (over === "words") return words;
  return words.flatMap((word) => {
    const own = text.slice(word.start, word.end);
    let end = word.start;
    return isJoined(own) ? word : graphemesOf(own).map(({ length }) => ({ start: end, end: (end += length) }));
  });
}

export const countParts = (text: string, over: "letters" | "words"): number => rangesOf(text, over).length;
