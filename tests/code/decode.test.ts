import { decodeSource } from "@actionline/core/read-code";
import { expect, test } from "vitest";

const [BEFORE, AFTER] = ["auto hop = MoveBy::create(0.5f, Vec2(10, 0)); // ", "\nhero->runAction(hop);\n"];

/** A source file whose comment is some bytes. */
const fileWith = (hex) => Buffer.concat([Buffer.from(BEFORE), Buffer.from(hex, "hex"), Buffer.from(AFTER.repeat(50))]);
const textWith = (comment) => BEFORE + comment + AFTER.repeat(50);

test.each([
  ["UTF-8", "e8b7b3", "跳"],
  ["UTF-8 with a stray zero", "c2a100", "¡\0"],
  ["ASCII with a stray zero", "00", "\0"],
  ["GBK", "d6f7bdc7ccf8d4be", "主角跳跃"],
  ["Shift-JIS", "835783838393837682b782e9", "ジャンプする"],
  ["Windows-1252", "64e96ae02076752c20352080", "déjà vu, 5 €"],
])("one comment in %s is enough to tell it by", (_, hex, comment) => {
  expect(decodeSource(fileWith(hex))).toBe(textWith(comment));
});

test.each([
  ["words", textWith("跳 🎉")],
  ["numbers", `-- 下午\nlocal key = {${"0x30,0x11,0x6f,0x8,".repeat(40)}}`],
])("Unicode that is mostly %s is read in either byte order, with a mark or without", (_, text) => {
  for (const saved of [text, `\uFEFF${text}`]) {
    for (const bytes of [Buffer.from(saved), Buffer.from(saved, "utf16le"), Buffer.from(saved, "utf16le").swap16()]) {
      expect(decodeSource(bytes)).toBe(text);
    }
  }
});

test("very short files are read, and a picture is not", () => {
  expect(decodeSource(new Uint8Array())).toBe("");
  expect(decodeSource(Uint8Array.of(0x2f, 0x2f, 0xcc, 0xf8, 0x0a))).toBe("//跳\n");
  expect(() => decodeSource(Uint8Array.of(0x89, 0x50, 0, 0xff, 0xfe))).toThrow("not a text file");
});

test("a named encoding is used, and a broken byte costs only itself", () => {
  expect(decodeSource(fileWith("c1a1c7c1"), { encoding: "euc-kr" })).toBe(textWith("점프"));
  expect(decodeSource(fileWith("b8f5c544"), { encoding: "big5" })).toBe(textWith("跳躍"));
  expect(decodeSource(fileWith("e8b7b3ff"), { encoding: "utf-8" })).toBe(textWith("跳\uFFFD"));
  expect(() => decodeSource(fileWith(""), { encoding: "klingon" })).toThrow(RangeError);
});
