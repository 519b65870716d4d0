// What a sheet says beyond its frames' boxes, and what one odd entry costs.
import { readSheet } from "@actionline/core/atlas";
import fc from "fast-check";
import { build } from "plist";
import { expect, test } from "vitest";
import { runs } from "../core/graphs";

const bytes = (content) => Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
const read = (content, options?) => readSheet(bytes(content), "sheet", options);

const BOX = { x: 10, y: 0, w: 20, h: 10 };
const PLAIN = {
  name: "a",
  ...BOX,
  rotated: false,
  sourceW: 20,
  sourceH: 10,
  trimLeft: 0,
  trimTop: 0,
  image: "sheet.png",
};
const json = (entry, meta?) => ({ frames: { a: { frame: BOX, ...entry } }, meta });
const plist = (entry, metadata?) =>
  build({ frames: { a: { textureRect: "{{10,0},{20,10}}", ...entry } }, metadata: { format: 3, ...metadata } });
const gdx = (region, page = "") => `sheet.png\nsize: 64, 64\n${page}a\nbounds: 10, 0, 20, 10\n${region}`;
const pairs = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));
const TRIANGLE = { outline: pairs("0,0 20,0 0,10") };

test.each([
  ["meta.scale", json({}, { scale: "2" }), { scale: 2 }],
  ["a page's scale", { textures: [{ scale: 0.5, ...json() }] }, { scale: 0.5 }],
  ["a scale in the image's name", json({}, { image: "a@2x.png" }), { scale: 2, image: "a@2x.png" }],
  ["meta.scale before the name", json({}, { image: "a@2x.png", scale: 1 }), { image: "a@2x.png" }],
  ["Spine's scale and alpha", gdx("", "scale: 0.5\npma: true\n"), { scale: 0.5, premultiplied: true, index: -1 }],
  ["Cocos's alpha", plist({}, { premultiplyAlpha: true }), { premultiplied: true }],
  ["a pivot, from the top", json({ pivot: { x: 0.25, y: 0.9 } }), { anchorX: 0.25, anchorY: 0.1 }],
  ["an anchor before a pivot", json({ anchor: { x: 0, y: 0 }, pivot: { x: 1, y: 1 } }), { anchorX: 0, anchorY: 1 }],
  ["Cocos's anchor, from the bottom", plist({ anchor: "{0.25,0.9}" }), { anchorX: 0.25, anchorY: 0.9 }],
  ["Phaser's borders", json({ scale9Borders: { x: 1, y: 2, w: 16, h: 4 } }), { slice: [1, 2, 3, 4] }],
  [
    "PixiJS's borders, which are not in the image's pixels",
    json({ borders: { left: 1, top: 2, right: 3, bottom: 1 } }, { scale: 2 }),
    { slice: [2, 4, 6, 2], scale: 2 },
  ],
  ["libGDX's borders", gdx("split: 1, 3, 2, 4\npad: 0, 0, 0, 0"), { slice: [1, 2, 3, 4], index: -1 }],
  ["a mesh", json({ verticesUV: pairs("10,0 30,0 10,10"), triangles: [[0, 1, 2]] }), TRIANGLE],
  ["Cocos's mesh", plist({ verticesUV: "10 0 30 0 10 10", triangles: "0 1 2" }), TRIANGLE],
  ["a mesh that is the box", plist({ verticesUV: "10 0 30 0 30 10 10 10", triangles: "0 1 2 3 2 0" }), {}],
  ["sizes on a frame that is not trimmed", json({ trimmed: false, sourceSize: { w: 64, h: 64 } }), {}],
  ["comments and last commas", '{"frames":{"a":{"frame":{"x":10,"y":0,"w":20,"h":10,},/* hero */},}}', {}],
])("%s", (_, content, more) => {
  expect(read(content)).toEqual({ frames: [{ ...PLAIN, ...more }], animations: [] });
  const [{ name, x, y, w, h, rotated, sourceW, sourceH, trimLeft, trimTop, image, index, ...rest }] = read(content, {
    boxesOnly: true,
  }).frames;
  expect(rest).toEqual({});
});

test("Spine turns regions all four ways, and a name may have a colon", () => {
  const regions = [0, 90, 180, 270].map((degrees) => `ui:${degrees}\nbounds: 0, 0, 4, 2\nrotate: ${degrees}`);
  const { frames, warnings } = read(`sheet.png\nsize: 8, 8\n${regions.join("\n")}`);
  expect(frames.map((frame) => [frame.name, frame.rotated, frame.counterClockwise, frame.upsideDown])).toEqual([
    ["ui:0", false, undefined, undefined],
    ["ui:90", true, true, undefined],
    ["ui:180", false, undefined, true],
    ["ui:270", true, undefined, undefined],
  ]);
  expect(warnings).toEqual([expect.stringContaining("may show parts of each other")]);
});

test("an outline encloses just what the mesh's triangles cover, islands and holes included", () => {
  const corners = Array.from({ length: 25 }, (_, at) => [10 + (at % 5), Math.floor(at / 5)]);
  const halves = corners.flatMap(([x, y], at) =>
    x < 14 && y < 4
      ? [
          [at, at + 1, at + 5],
          [at + 1, at + 5, at + 6],
        ]
      : [],
  );
  const windingAt = (outline, x, y) =>
    outline.reduce((sum, [ax, ay], at) => {
      const [bx, by] = outline[(at + 1) % outline.length];
      return ay < y !== by < y && ax + ((y - ay) * (bx - ax)) / (by - ay) > x ? sum + Math.sign(by - ay) : sum;
    }, 0);
  const property = fc.property(fc.subarray(halves, { minLength: 1 }), (triangles) => {
    const [{ outline }] = read(json({ verticesUV: corners, triangles })).frames;
    for (const half of halves) {
      const middle = (axis) => half.reduce((sum, at) => sum + corners[at][axis], 0) / 3;
      expect(windingAt(outline, middle(0) - 10 + 0.013, middle(1) + 0.007) !== 0).toBe(triangles.includes(half));
    }
  });
  fc.assert(property, runs(100));
});

const GOOD = { frame: BOX };
const withOddXml = (value) =>
  build({ frames: { odd: { x: 77, y: 0, width: 1, height: 1 }, a: { x: 10, y: 0, width: 20, height: 10 } } }).replace(
    "<integer>77</integer>",
    value,
  );

test.each([
  [{ frames: { odd: null, a: GOOD } }, 'skipped frame "odd"'],
  [{ frames: { odd: { frame: { ...BOX, w: -1 } }, a: GOOD } }, 'skipped frame "odd": it has a negative'],
  [`{"frames":{"odd":{"frame":{"x":NaN}},"a":${JSON.stringify(GOOD)}}}`, 'skipped frame "odd"'],
  [{ frames: [GOOD, { filename: "a", ...GOOD }] }, "skipped frame 1"],
  [{ textures: [7, json()] }, "skipped page 1"],
  [json({ pivot: { x: "left" } }), 'skipped the pivot of "a"'],
  [json({ duration: null }), 'skipped the duration of "a"'],
  [json({ scale9Borders: { x: 9, y: 0, w: 90, h: 1 } }), 'skipped the borders of "a"'],
  [json({ verticesUV: [[0, 0]], triangles: [[0, 1, 2]] }), 'skipped the mesh of "a"'],
  [json({}, { scale: -2 }), 'skipped the scale of "sheet.png"'],
  [{ ...json(), animations: { odd: ["gone"] } }, 'skipped animation "odd": the sheet lacks "gone"'],
  [{ ...json(), animations: { odd: 3 } }, 'skipped animation "odd"'],
  [json({}, { related_multi_packs: ["more.json"] }), 'skipped the linked pack "more.json": it was not found'],
  [withOddXml("<integer/>"), 'skipped frame "odd": x must be a number'],
  [withOddXml("<real>a & b</real>"), 'skipped frame "odd": x must be a number'],
  [withOddXml(""), 'skipped frame "odd": x must be a number'],
  [gdx("odd\nbounds: 0, 0, 1, 1\nrotate: 45"), 'skipped frame "odd": line 7: rotate must be'],
  [gdx("split: 1, 2"), 'skipped the borders of "a": line 5'],
  [gdx("", "odd.png\nindex: 2\n"), 'skipped frame "odd.png"'],
])("%#: one odd entry is skipped by name", (content, warning) => {
  const { frames, warnings } = read(content);
  expect(frames.map(({ index, ...frame }) => frame)).toEqual([PLAIN]);
  expect(warnings).toEqual([expect.stringContaining(warning)]);
});

test("linked packs are one sheet, and an animation runs through them", () => {
  const pack = (image, names, animations, links) => ({
    frames: Object.fromEntries(names.map((name) => [name, GOOD])),
    ...{ animations, meta: { image, related_multi_packs: links } },
  });
  const packs = {
    "more/b.json": pack("b.png", ["run2"], { run: ["run2"], back: ["run10", "run2"] }, ["../sheet"]),
    "bad.json": "{",
  };
  const first = pack(
    "a.png",
    ["run1", "run10"],
    { run: ["run1", "run10"], back: ["run10", "run2"] },
    Object.keys(packs),
  );
  const { frames, animations, warnings } = read(first, { readPack: (path) => bytes(packs[path]) });
  expect(frames.map(({ image, pack }) => [image, pack]).slice(1)).toEqual([
    ["a.png", undefined],
    ["more/b.png", "more/b.json"],
  ]);
  expect(animations).toEqual([
    { name: "run", steps: [0, 2, 1] },
    { name: "back", steps: [1, 2] },
  ]);
  expect(warnings).toEqual([expect.stringContaining('the linked pack "bad.json": not valid JSON')]);
});

test("whatever stands in a sheet's fields, it is read or refused by the file's name", () => {
  const sound = () => ({
    ...json({ duration: 1, pivot: { x: 0, y: 0 }, borders: {}, verticesUV: [], triangles: [], spriteSourceSize: {} }),
    animations: { a: ["a"] },
    meta: {
      ...{ app: "aseprite", image: "a.png", scale: 1, related_multi_packs: ["b"], layers: [{ name: "l" }] },
      frameTags: [{ name: "t", from: 0, to: 0, direction: "forward", repeat: 1 }],
      slices: [{ name: "s", keys: [{ frame: 0, bounds: { ...BOX }, center: { ...BOX }, pivot: { x: 0, y: 0 } }] }],
    },
  });
  const places = (owner) =>
    Object.entries(owner).flatMap(([key, inner]) => [
      [owner, key],
      ...(typeof inner === "object" ? places(inner) : []),
    ]);
  for (const odd of [null, -1, 1e300, "", "(", [], [null], { toString: 1 }, [{ toString: 1 }], true]) {
    for (const at of places(sound()).keys()) {
      const sheet = structuredClone(sound());
      const [owner, key] = places(sheet)[at];
      owner[key] = odd;
      let outcome;
      try {
        outcome = `sheet: ${read(sheet).frames.length}`;
      } catch (error) {
        outcome = error.message;
      }
      expect(outcome, `${key} = ${JSON.stringify(odd)}`).toMatch(
        /^sheet: (1$|not a sprite sheet|frame "a"|.*\(at \$\.frames)/,
      );
    }
  }
});
