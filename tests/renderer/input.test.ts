import { decodeText } from "@actionline/core/authoring";
import { expect, test } from "vitest";
import { parseNumber, unitsFor } from "../../renderer/src/ui/parse-number";

test.each([
  ["0.5", "s", 0.5],
  ["0,5", "s", 0.5],
  [",5", "s", 0.5],
  ["0,125", "s", 0.125],
  ["12f", "s", 0.2],
  ["250ms", "s", 0.25],
  ["1.50 s", "s", 1.5],
  ["1s + 6 F", "s", 1.1],
  ["0.1+0.2", "s", 0.3],
  ["-(2+3)*4/8", "px", -2.5],
  ["−40 px", "px", -40],
  ["2 x 3", "px", 6],
  ["2×-3", "px", -6],
  ["１２", "px", 12],
  ["1e3", "px", 1000],
  ["90°", "°", 90],
  ["2 turns", "°", 720],
  ["150%", "×", 1.5],
  ["2x", "×", 2],
])("%s in a field of %s is %d", (text, unit, value) => {
  expect(parseNumber(text, unitsFor(unit, 60))).toBe(value);
});

test.each([
  ["", "Type a number"],
  ["abc", "“abc” is not a number"],
  ["5 kg", "“kg” is not a unit here; use s, sec, ms, f, min"],
  ["5constructor", "“constructor” is not a unit here; use s, sec, ms, f, min"],
  ["1/0", "Cannot divide by 0"],
  ["1,000", "1,000 could mean two things: type 1000 or 1.000"],
  ["1 2", "Use numbers with + − * / and brackets"],
  ["1.2.3", "Use numbers with + − * / and brackets"],
  ["alert(1)", "Use numbers with + − * / and brackets"],
  ["2 +", "That is not a number or a sum"],
  ["1e999", "That number is too large"],
])("%j is refused", (text, reason) => {
  expect(parseNumber(text, unitsFor("s", 60))).toBe(reason);
});

const TEXT = '{"id": "英雄 é"}';

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16 without a mark", Buffer.from(TEXT, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
])("a file in %s is read", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test("other bytes are refused, not garbled", () => {
  expect(() => decodeText(Buffer.from('{\n"id": "é"}', "latin1"))).toThrow("line 2 is not UTF-8 text");
  expect(() => decodeText(Buffer.from([0x89, 0x50, 0x4e, 0x47]))).toThrow("not a text file");
});
