import type { SceneNode } from "@actionline/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { countParts, graphemesOf } from "../../core/src/model/letters";
import { layoutText, type Measurer, textStyleOf } from "../../core/src/scene/text/layout";
import { spansOf } from "../../core/src/scene/text/spans";

/** Every letter is as wide as the font is large, and "AV" is kerned by a fifth of that. */
const SQUARE: Measurer = {
  width: (text, size) => size * (graphemesOf(text.replaceAll("\u200b", "")).length - (text.split("AV").length - 1) / 5),
};

const laidOut = (text: string, look: Partial<SceneNode> = {}) =>
  layoutText(text, textStyleOf({ id: "label", fontSize: 10, ...look }), SQUARE);

const linesIn = (text: string, letters: number): string[] =>
  laidOut(text, { wrap: true, width: 10 * letters }).lines.map((line) => line.text);

test("a text without a box ignores a width and a height that version 1 left on it", () => {
  const { width, height, lines, overflows } = laidOut("one \r\nthree", { width: 5, height: 5, align: "right" });
  expect([width, height, overflows]).toEqual([50, 24, false]);
  expect(lines.map(({ text, x, y }) => [text, x, y])).toEqual([
    ["one ", 10, 0],
    ["three", 0, 12],
  ]);
});

test("letters are cut as Unicode cuts them", () => {
  const text = "Tiế\u0301ng น้ำแข็ง 한글 か\u3099 ｶﾞ 1️⃣ ❤️‍🔥 🏳️‍🌈 🇯🇵🇩🇪 🧑🏿‍🚀 🏴󠁧󠁢󠁳󠁣󠁴󠁿 שָׁלוֹם مَرْحَبًا किताब\r\nй".normalize("NFD");
  expect(graphemesOf(text)).toEqual([...new Intl.Segmenter().segment(text)].map(({ segment }) => segment));
});

describe("wrapping", () => {
  test.each([
    ["at spaces", "one two  three", 7, ["one two", "three"]],
    ["keeping empty lines and indents", "  a b\n\nc", 3, ["  a", "b", "", "c"]],
    ["after a hyphen, but not a minus", "level-up -5", 7, ["level-", "up -5"]],
    ["at a soft hyphen, which then shows", "Glück\xadwunsch", 7, ["Glück-", "wunsch"]],
    ["never at a no-break space", "win 10\xa0km", 7, ["win", "10\xa0km"]],
    ["at a zero-width space", "abc\u200bdef", 4, ["abc\u200b", "def"]],
    ["not before French punctuation", "oh bravo !", 8, ["oh", "bravo !"]],
    ["inside a word that is too long", "a abcdefg h", 3, ["a", "abc", "def", "g h"]],
    ["between Chinese signs", "恭喜你过关了", 4, ["恭喜你过", "关了"]],
    ["not before a full stop", "恭喜你过。关了", 4, ["恭喜你", "过。关了"]],
    ["not after an opening bracket", "これは「宝」だ", 4, ["これは", "「宝」だ"]],
    ["not before a small kana or a long vowel", "レベルアップー", 4, ["レベル", "アップー"]],
    ["not inside Latin amid Japanese", "あとHP100です", 6, ["あと", "HP100で", "す"]],
    ["Korean at its spaces", "레벨 완료했어요", 6, ["레벨", "완료했어요"]],
    ["not inside an emoji", "👨‍👩‍👧🇩🇪👍🏽", 1, ["👨‍👩‍👧", "🇩🇪", "👍🏽"]],
  ])("%s", (_, text, letters, lines) => expect(linesIn(text, letters)).toEqual(lines));

  test("a box aligns its lines, and says when they overflow", () => {
    const box = { wrap: true, width: 40, height: 60, lineHeight: 2, align: "left" } as const;
    const tops = (verticalAlign: "top" | "middle" | "bottom") =>
      laidOut("one two", { ...box, verticalAlign }).lines.map(({ y }) => y);
    expect([tops("top"), tops("middle"), tops("bottom")].flat()).toEqual([0, 20, 10, 30, 20, 40]);
    expect(["a b c d e f", "a b c d e f g"].map((text) => laidOut(text, box).overflows)).toEqual([false, true]);
  });
});

test("shrinking takes the largest size that fits with no word cut, down to its least", () => {
  const box = { shrink: true, fontSize: 40, width: 100, height: 50 };
  expect(laidOut("OK", box).fontSize).toBe(40);
  expect(laidOut("Weiter", box)).toMatchObject({ fontSize: 16, overflows: false });
  expect(laidOut("next level", { ...box, wrap: true }).fontSize).toBe(20);
  expect(laidOut("Weiter", { ...box, wrap: true, height: 500 })).toMatchObject({ fontSize: 16, brokenWord: undefined });
  expect(laidOut("Weiter", { ...box, minFontSize: 20 })).toMatchObject({ fontSize: 20, overflows: true });
});

describe("parts", () => {
  const placed = (text: string, over: "letters" | "words" | "lines", look: Partial<SceneNode> = {}) =>
    spansOf(laidOut(text, { align: "left", ...look }), over).map((span) => `${span.index} ${span.text} ${span.x}`);

  test("letters keep their kerning and spacing", () => {
    expect(placed("AV e\u0301", "letters", { letterSpacing: 1 })).toEqual(["0 A 0", "1 V 9", "2 e\u0301 31"]);
    expect(laidOut("AV e\u0301", { letterSpacing: 1 }).width).toBe(41);
  });

  test("a word that is broken over lines stays one part, and an empty line is none", () => {
    expect(placed("abcde f", "words", { wrap: true, width: 40 })).toEqual(["0 abcd 0", "0 e 0", "1 f 20"]);
    expect(placed("a\n\nb", "lines")).toEqual(["0 a 0", "1 b 0"]);
  });

  test("Arabic goes by words from the right, with Latin inside it from the left", () => {
    const look = { font: "any", letterSpacing: 5 };
    expect(placed("مرحبا A B بك", "letters", look)).toEqual(["0 مرحبا 70", "1 A 30", "2 B 50", "3 بك 0"]);
  });

  test("wrapping loses no part, and changes no count", () => {
    const piece = fc.constantFrom(..."ab-。「日 \n\xa0\xad\u0301م!", "\r\n", "👍🏽", "क्षि");
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), fc.nat(60), (pieces, width) => {
        const text = pieces.join("");
        for (const over of ["letters", "words"] as const) {
          const spans = spansOf(laidOut(text, { wrap: true, width }), over);
          expect([...new Set(spans.map(({ index }) => index))]).toEqual([...Array(countParts(text, over)).keys()]);
          const ink = (some: string) => some.replace(/[\s\xad-]/g, "");
          expect(ink(spans.map((span) => span.text).join(""))).toBe(ink(text));
        }
      }),
      { seed: 18, numRuns: 300 },
    );
  });
});
