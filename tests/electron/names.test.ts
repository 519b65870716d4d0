import fc from "fast-check";
import { expect, test } from "vitest";
import { isExportName, safeFileName } from "../../electron/bridge/files";
import { withLinksRelative, withLinksResolved } from "../../renderer/src/edits/assets/links";

test.each([
  ["英雄 run 01.png", "英雄 run 01.png"],
  ["__proto__.json", "__proto__.json"],
  ["../a\\b:c.json", "_.._a_b_c.json"],
  ["con.d.ts", "_con.d.ts"],
  ["a\u202Egnp.js\n", "a_gnp.js_"],
  ["", "_"],
  [`${"长".repeat(100)}.d.ts`, `${"长".repeat(65)}.d.ts`],
])("%j is written as %j", (text, name) => expect(safeFileName(text)).toBe(name));

test("any text makes one name that an export's folder accepts", () => {
  const pieces = fc.constantFrom(".", " ", "/", "\\", "nul", "COM1", "😀".repeat(30), " ".repeat(199), "\ud800");
  const texts = fc.array(fc.oneof(pieces, fc.string({ unit: "binary" }))).map((parts) => parts.join(""));
  const holds = (text) => {
    const name = safeFileName(`${text}.png`);
    expect(name).toMatch(/^[^./\\][^/\\]*$/);
    expect([isExportName(name), Buffer.byteLength(name) <= 255]).toEqual([true, true]);
  };
  fc.assert(fc.property(texts, holds), { seed: 8, numRuns: 500 });
});

test.each([
  ["art\\英雄 a.png", "C:/Games/My Game", "c:/games/my game/anim", "../art/英雄 a.png"],
  ["D:\\art\\a.png", "C:/Games", "C:/Other", "D:/art/a.png"],
  ["a.png", "C:/Games", "C:", "Games/a.png"],
  ["a.png", "/Games", "/games", "../Games/a.png"],
  ["./take:2.png", "/games", "/games", "./take:2.png"],
])("%s of a project in %s, saved in %s, becomes %s", (uri, from, to, written) => {
  const project = withLinksResolved({ assets: [{ id: "a", uri }] }, from);
  expect(withLinksRelative(project, to).assets[0].uri).toBe(written);
});
