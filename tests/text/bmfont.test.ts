import { readBitmapFont } from "@actionline/core/fonts";
import { expect, test } from "vitest";
import { Glyphs } from "../../core/src/scene/text/glyphs";
import { FNT, GLYPHS, PAGES } from "./fonts";

const read = (contents) => readBitmapFont(Buffer.from(contents), "score.fnt");

const EXPECTED = Object.keys(PAGES).map((image, page) => ({ image, size: 20, lineHeight: 24, glyphs: GLYPHS[page] }));

const XML = `<?xml version="1.0"?>\n<font>\n${FNT.trim()
  .replace(/=([^"\s]+)/g, '="$1"')
  .replace("&", "&amp;")
  .replace(/^.+$/gm, "  <$&/>")}\n</font>`;

function binary() {
  const pack = (sizes, ...values) =>
    Buffer.concat(values.map((value, at) => Buffer.from(new Int32Array([value]).buffer, 0, Number(sizes[at]))));
  const block = (type, ...parts) => [pack("14", type, Buffer.concat(parts).length), ...parts];
  const chars = GLYPHS.flatMap((glyphs, page) =>
    glyphs.map(({ code, x, y, w, h, left, top, advance }) =>
      pack("4222222211", code, x, y, w, h, left, top, advance, page, 15),
    ),
  );
  return Buffer.concat([
    Buffer.from("BMF\x03"),
    ...block(1, pack("2", -20), Buffer.alloc(12), Buffer.from("Score\0")),
    ...block(2, pack("222221", 24, 22, 48, 20, 2, 0), Buffer.alloc(4)),
    ...block(3, Buffer.from("digits.png\0caps & co.png\0")),
    ...block(4, ...chars),
    ...block(5, pack("442", 65, 86, -3)),
  ]);
}

test.each([
  ["text", FNT],
  ["XML", XML],
  ["XML on one line", XML.replace(/\n\s*/g, "")],
  ["binary", binary()],
  ["Windows' line ends, tabs and a BOM", `\ufeff${FNT.replaceAll("\n", "\r\n").replaceAll(" x", "\t\tx")}`],
  ["UTF-16", Buffer.from(`\ufeff${FNT}`, "utf16le")],
  ["a face's name in a Chinese code page", Buffer.from(FNT.replace("Score", "\xcb\xce\xcc\xe5"), "latin1")],
  ["letters that are not escaped", XML.replace('x="16"', 'letter=""" x="16"').replace('x="32"', 'letter="<" x="32"')],
  ["BMFont's invalid char", `${FNT}char id=-1 x=0 y=0 width=5 height=5 xoffset=0 yoffset=0 xadvance=5 page=0`],
])("a font in %s is read", (_, contents) => expect(read(contents)).toEqual(EXPECTED));

test.each([
  ["", "it is not a BMFont file"],
  [FNT.replace("x=16", "x=1б"), 'line 8: x must be a number from 0 to 16384, not "1б"'],
  [XML.replace(' xadvance="16"', ""), "line 9: a char has no xadvance"],
  [FNT.replace("page=1", "page=7"), "line 10: a letter is on page 7"],
  [FNT.replace("digits.png", "digits.tga"), 'line 3: the page "digits.tga" is not a PNG'],
  [FNT.replace("packed=0", "packed=1"), "its letters are packed into colour channels"],
  [`${FNT}distanceField fieldType=msdf`, "it is a distance field"],
  [binary().subarray(0, 100), "it is cut short at byte 100"],
])("a file that cannot be used is refused with its cause (%#)", (contents, cause) =>
  expect(() => read(contents)).toThrow(`score.fnt: ${cause}`),
);

test("glyphs are kerned and scaled across pages, and a letter that is lacking takes the fallback's width", () => {
  const glyphs = new Glyphs(
    EXPECTED.map((page) => ({ name: "score", ...page })),
    { width: () => 100 },
  );
  const placed = [];
  const width = glyphs.place("AV\xa01é\u200d", 40, 700, (what, x) => placed.push([what.page ?? what, x]));
  expect([width, ...placed]).toEqual([206, [1, 0], [1, 26], [0, 58], [0, 74], ["é\u200d", 106]]);
});
