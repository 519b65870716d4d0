import { readSheet } from "@actionline/core/atlas";
import { build, buildBinary } from "plist";
import { expect, test } from "vitest";

const read = (content, name = "art/hero.plist") =>
  readSheet(
    Buffer.from(typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content)),
    name,
  );

/** 20 × 10 of a 32 × 16 picture, trimmed by 4 on the left and 1 on top, at 5, 7 in its sheet. */
const FRAME = {
  name: "walk",
  x: 5,
  y: 7,
  w: 20,
  h: 10,
  rotated: true,
  sourceW: 32,
  sourceH: 16,
  trimLeft: 4,
  trimTop: 1,
  image: "page.png",
};

const plist = (format, walk) => ({ frames: { walk }, metadata: { format, textureFileName: "page.png" } });
const PLIST_2 = plist(2, { frame: "{{5,7},{20,10}}", offset: "{-2,2}", rotated: true, sourceSize: "{32,16}" });
const PACKED = {
  frame: { x: 5, y: 7, w: 20, h: 10 },
  rotated: true,
  spriteSourceSize: { x: 4, y: 1, w: 20, h: 10 },
  sourceSize: { w: 32, h: 16 },
};
const GDX = { index: 3, counterClockwise: true };

test.each([
  [
    "plist 0, without metadata",
    build({
      frames: {
        walk: { x: 5, y: 7, width: 20, height: 10, offsetX: -2, offsetY: 2, originalWidth: -32, originalHeight: 16 },
      },
    }),
    { rotated: false, image: "hero.png" },
  ],
  [
    "plist 1, which cannot rotate",
    build({ ...PLIST_2, metadata: { format: 1, textureFileName: "page.png" } }),
    { rotated: false },
  ],
  ["plist 2", build(PLIST_2), {}],
  ["plist 2, binary", buildBinary(PLIST_2), {}],
  ["plist 2, from Windows", `\uFEFF${build(PLIST_2).replaceAll("\n", "\r\n")}`, {}],
  [
    "plist 3",
    build(
      plist(3, {
        textureRect: "{{5, 7}, {10, 20}}",
        spriteSize: "{20.0,10.0}",
        spriteOffset: "{-2.0,2}",
        spriteSourceSize: "{32,16}",
        textureRotated: true,
        aliases: ["run"],
      }),
    ),
    { aliases: ["run"] },
  ],
  ["a JSON hash", { frames: { walk: PACKED }, meta: { image: "page.png" } }, {}],
  ["a JSON array", { frames: [{ filename: "walk", ...PACKED }], meta: { image: "page.png" } }, {}],
  [
    "libGDX's old syntax",
    "\npage.png\nsize: 64, 64\nformat: RGBA8888\nwalk\n  rotate: true\n  xy: 5, 7\n  size: 20, 10\n  orig: 32, 16\n  offset: 4, 5\n  index: 3\n",
    GDX,
  ],
  [
    "libGDX's new syntax",
    "page.png\r\nsize:64,64\r\nwalk\r\nindex:3\r\nbounds:5,7,20,10\r\noffsets:4,5,32,16\r\nrotate:90\r\n",
    GDX,
  ],
])("%s", (_, content, differences) => {
  expect(read(content).frames).toEqual([{ ...FRAME, ...differences }]);
});

test("pages are told apart", () => {
  const textures = ["one.png", "two.png"].map((image) => ({ image, frames: [{ filename: image, ...PACKED }] }));
  expect(read({ textures }).frames.map(({ image }) => image)).toEqual(["one.png", "two.png"]);
  const atlas = "one.png\nsize:8,8\na\nbounds:0,0,1,1\n\ntwo.png\nsize:8,8\nb.png\nbounds:0,0,1,1\n";
  expect(read(atlas).frames.map(({ name, image }) => [name, image])).toEqual([
    ["a", "one.png"],
    ["b.png", "two.png"],
  ]);
});

const tagged = (tag) => ({
  frames: [0, 1, 2, 3].map((i) => ({ filename: `f${i}`, ...PACKED, duration: 100 })),
  meta: { frameTags: [{ name: "t", from: 1, to: 3, ...tag }] },
});

test.each([
  [{ direction: "forward" }, [1, 2, 3]],
  [{ direction: "reverse", repeat: "2" }, [3, 2, 1, 3, 2, 1]],
  [{ direction: "pingpong" }, [1, 2, 3, 2]],
  [{ direction: "pingpong_reverse" }, [3, 2, 1, 2]],
  [{ direction: "pingpong", repeat: "3" }, [1, 2, 3, 2, 1, 2, 3]],
  [{ direction: "pingpong", to: 1 }, [1]],
])("an Aseprite tag %j plays %j", (tag, steps) => {
  expect(read(tagged(tag)).animations).toEqual([{ name: "t", steps }]);
});

test.each([
  ["", "not a sprite sheet: it has no frames"],
  ['{"format":"actionline"}', "bad.sheet: not a sprite sheet: it must be a list or an object"],
  [
    '{"frames":{"a":{"frame":{"x":1,"y":2,"w":"wide"}}}}',
    '"w" must be a number, but is "wide" (at $.frames["a"].frame.w)',
  ],
  ['{\n"frames" {}}', "line 2"],
  ["[".repeat(1e5), "nested too deeply"],
  [build(plist(2, { frame: "{{5,7},{20}}" })), 'frame "walk": frame must be 4 numbers'],
  [build(plist(4, {})), "metadata, format: must be 0, 1, 2 or 3"],
  [build({ CFBundleName: "Game" }), "this property list has no frames"],
  [buildBinary(PLIST_2).subarray(0, 60), "not a valid property list"],
  ["page.png\nwalk\nbounds: 1, 2, x, 4", 'line 3: bounds must be 4 numbers, but is "1, 2, x, 4"'],
  ["page.png\nwalk\nxy: 1, 2", 'line 2: region "walk" needs bounds, or xy and size'],
  ["page.png\nwalk\nbounds: 1, 2, 99999, 4", "past the limit of 16384 pixels"],
  [new Uint8Array(11e6), "past the limit of 10 MB"],
])("%#: a bad sheet names the file, the place and the cause", (content, message) => {
  expect(() => read(content, "bad.sheet")).toThrow(/^bad\.sheet: /);
  expect(() => read(content, "bad.sheet")).toThrow(message);
});
