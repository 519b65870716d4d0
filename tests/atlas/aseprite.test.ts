import { readSheet } from "@actionline/core/atlas";
import { describe, expect, test } from "vitest";

const tag = (name, from, to) => ({ name, from, to, direction: "forward" });
const TAGS = [tag("idle", 0, 1), tag("walk", 3, 6), tag("jump up", 7, 9)];
const HERO = { title: "hero", length: 11, tags: TAGS };
const NESTED = { title: "hero", length: 8, tags: [tag("attack", 0, 5), tag("swing", 2, 3), tag("rest", 6, 7)] };

/**
 * The JSON that Aseprite exports of some sprites, by the rules of its exporter. A frame's duration says which frame it
 * is: 1000 × its sprite, 100 × its layer, and its place in the sprite.
 */
function exported(sprites, { format, only, splitTags, layers = [""], empty = [], tagFormat = "{tag}", list = true }) {
  const frames = sprites.flatMap(({ title, length, tags }, sprite) => {
    const parts = only ? tags.filter(({ name }) => name === only) : splitTags ? tags : [undefined];
    return parts.flatMap((part) =>
      layers.flatMap((layer, depth) => {
        const { from = 0, to = length - 1 } = part ?? {};
        const pattern =
          format ?? `{title}${layer && " ({layer})"}${part ? " #{tag}" : ""}${to > from ? " {frame}" : ""}.aseprite`;
        return Array.from({ length: to - from + 1 }, (_, frame) => {
          const time = from + frame;
          const inner = part ?? tags.findLast((each) => time >= each.from && time <= each.to);
          const words = { title, layer, tag: inner?.name ?? "", frame, tagframe: inner ? time - inner.from : frame };
          const name = pattern.replace(/\{(\D+?)(\d*)\}/g, (_, word, first) =>
            first ? `${words[word] + Number(first)}`.padStart(first.length, "0") : words[word],
          );
          return [name, 1000 * sprite + 100 * depth + time];
        }).filter(([, duration]) => !empty.includes(duration));
      }),
    );
  });
  const frameTags = sprites.flatMap(({ title, tags }) =>
    tags.map((each) => ({ ...each, name: tagFormat.replace("{title}", title).replace("{tag}", each.name) })),
  );
  const meta = {
    app: "https://www.aseprite.org/",
    ...(list && { frameTags, layers: layers.map((name) => ({ name: name || "Layer 1" })) }),
  };
  const entries = frames.map(
    ([name, duration]) => `"${name}":{"frame":{"x":0,"y":0,"w":8,"h":8},"duration":${duration}}`,
  );
  return `{"frames":{${entries}},"meta":${JSON.stringify(meta)}}`;
}

const read = (content, name = "sheet.json", options?) =>
  readSheet(Buffer.from(typeof content === "string" ? content : JSON.stringify(content)), name, options);

const played = ({ frames, animations }) =>
  animations.map(({ name, steps }) => `${name}: ${steps.map((step) => frames[step].durationMs).join(" ")}`);

const [IDLE, WALK, JUMP] = ["idle: 0 1", "walk: 3 4 5 6", "jump up: 7 8 9"];
const FORMATS = [
  undefined,
  "{frame}",
  "{frame01}",
  "{title} {frame}.png",
  "{title}_{tag}_{tagframe}",
  "{tag}{tagframe1}.png",
  "{tag}:{frame}",
  "{title}_{tag}",
];

describe.each(FORMATS)("with frames named %s", (format) => {
  test.each([
    ["the whole sprite", HERO, {}, [IDLE, WALK, JUMP]],
    ["split tags", HERO, { splitTags: true }, [IDLE, WALK, JUMP]],
    ["one tag", HERO, { only: "walk" }, [WALK]],
    ["the last tag", HERO, { only: "jump up" }, [JUMP]],
    ["no empty frames", HERO, { empty: [2, 4] }, [IDLE, "walk: 3 5 6", JUMP]],
    ["split tags, no empty frames", HERO, { splitTags: true, empty: [4] }, [IDLE, "walk: 3 5 6", JUMP]],
    ["nested tags", NESTED, {}, ["attack: 0 1 2 3 4 5", "swing: 2 3", "rest: 6 7"]],
    ["nested tags, split", NESTED, { splitTags: true }, ["attack: 0 1 2 3 4 5", "swing: 2 3", "rest: 6 7"]],
    ["a tag with one inside it", NESTED, { only: "attack" }, ["attack: 0 1 2 3 4 5", "swing: 2 3"]],
  ])("%s", (_, sprite, options, wanted) => {
    expect(played(read(exported([sprite], { format, ...options })))).toEqual(wanted);
  });
});

test("a tag keeps the frames that are named after the one inside it", () => {
  const sheet = read(exported([NESTED], { format: "{tag}_{frame}", empty: [0] }));
  expect(played(sheet)).toEqual(["attack: 1 2 3 4 5", "swing: 2 3", "rest: 6 7"]);
});

test("default names keep their order when a tool has sorted the keys", () => {
  const { frames, meta } = JSON.parse(exported([HERO], {}));
  const sorted = Object.fromEntries(Object.entries(frames).sort());
  expect(played(read({ frames: sorted, meta }))).toEqual([IDLE, WALK, JUMP]);
});

test.each([undefined, "{frame}"])("a sheet named %s that stops short keeps the tags that it has", (format) => {
  const gate = { title: "gate", length: 8, tags: [tag("open", 0, 1), tag("idle", 2, 3), tag("shut", 4, 7)] };
  expect(played(read(exported([gate], { format, empty: [4, 5, 6, 7] })))).toEqual(["open: 0 1", "idle: 2 3"]);
});

const layers = ["body", "hat 2"];
const LAYERED = [
  IDLE,
  "idle (hat 2): 100 101",
  WALK,
  "walk (hat 2): 103 104 105 106",
  JUMP,
  "jump up (hat 2): 107 108 109",
];

test.each([undefined, "{layer}/{frame}", "{title} ({layer}) {frame}.ase", "{layer}_{tag}_{tagframe0001}"])(
  "split layers named %s each get the tags",
  (format) => {
    for (const splitTags of [false, true])
      expect(played(read(exported([HERO], { format, layers, splitTags })))).toEqual(LAYERED);
  },
);

test("a layer that is mostly empty plays what it has, and the rest is named", () => {
  const sheet = read(exported([HERO], { layers, empty: [100, 101, 102, 103, 106, 107, 108, 109, 110] }));
  expect(played(sheet)).toEqual([IDLE, WALK, "walk (hat 2): 104 105", JUMP]);
  expect(sheet.warnings).toEqual(['skipped part of tag "walk (hat 2)": the sheet has only 2 of its frames 3 to 6']);
});

const FOE = { title: "foe", length: 3, tags: [tag("idle", 0, 0), tag("bite", 1, 2)] };

test.each([{}, { splitTags: true }, { format: "{title}/{frame}" }, { tagFormat: "{title}_{tag}" }])(
  "the tags of several sprites count from each one's start: %j",
  (options) => {
    const found = played(read(exported([HERO, FOE], options))).map((line) => line.replace(/^\w+_/, ""));
    expect(found).toEqual([IDLE, WALK, JUMP, "idle: 1000", "bite: 1001 1002"]);
  },
);

test("a title that is also a tag's name is no tag", () => {
  expect(played(read(exported([{ ...HERO, title: "walk" }], { format: "{title}-{frame}" })))).toEqual([
    IDLE,
    WALK,
    JUMP,
  ]);
});

test("without a list of tags, the names give them, or else the sheet is one animation", () => {
  expect(played(read(exported([HERO], { splitTags: true, list: false })))).toEqual([IDLE, WALK, JUMP]);
  expect(played(read(exported([FOE], { list: false }), "art/foe.json"))).toEqual(["foe: 0 1 2"]);
});

test("of two tags of one length, the file's name says which was exported, or else a warning names the doubt", () => {
  const gate = { title: "gate", length: 6, tags: [tag("open", 0, 2), tag("shut", 3, 5)] };
  const text = exported([gate], { only: "shut", format: "{title} {frame}" });
  expect(played(read(text, "gate-shut.json"))).toEqual(["shut: 3 4 5"]);
  expect(read(text).warnings).toEqual([
    expect.stringContaining('the sheet’s 3 frames are taken for tag "open", only because it is as long'),
    'skipped tag "shut": its frames 3 to 5 are not in the sheet',
  ]);
});

test.each([
  ["a range of frames, or a sprite that ends in empty ones", { empty: [5, 6, 7, 8, 9, 10] }, "the sheet has 5"],
  ["an empty first frame, which looks like counting from 1", { empty: [0] }, "frame 0 may have been empty"],
  ["names without numbers", { format: "{title}", layers }, "the sheet has 22"],
  ["layers that the names leave out", { format: "{tag}", layers }, 'named after tag "idle"'],
])("what the sheet cannot say is a warning: %s", (_, options, doubt) => {
  expect(read(exported([HERO], options)).warnings[0]).toContain(doubt);
});

test("one layer's numbers show that another's first frame was empty", () => {
  const sheet = read(exported([HERO], { layers, format: "{layer} {frame}", empty: [0] }));
  expect(played(sheet).slice(0, 3)).toEqual(["idle: 1", "idle (hat 2): 100 101", WALK]);
});

const box = (x, y, w, h) => ({ x, y, w, h });
const cel = (filename, frame, spriteSourceSize = box(0, 0, 16, 16)) => ({
  ...{ filename, frame, spriteSourceSize, sourceSize: { w: 16, h: 16 }, duration: 100 },
  trimmed: `${Object.values(spriteSourceSize)}` !== "0,0,16,16",
});

test("inner padding is no part of a frame, except in a project from before it was read", () => {
  const sheet = { frames: [cel("a", box(0, 0, 14, 12), box(3, 4, 10, 8))] };
  expect(read(sheet).frames[0]).toMatchObject({ ...box(2, 2, 10, 8), trimLeft: 3, trimTop: 4, sourceW: 16 });
  expect(read(sheet, "a.json", { boxesOnly: true }).frames[0]).toMatchObject(box(0, 0, 14, 12));
});

test("each cell of a split grid shows, and plays its own frames", () => {
  const frames = [0, 1, 2, 3].map((at) =>
    cel(`map ${at >> 1}.ase`, box(16 * at, 0, 16, 16), box(16 * (at % 2), 0, 16, 16)),
  );
  const sheet = read({ frames, meta: { frameTags: [tag("wave", 0, 1)] } });
  expect(sheet.frames.map(({ trimLeft }) => trimLeft)).toEqual([0, 0, 0, 0]);
  expect(sheet.animations.map(({ steps }) => steps)).toEqual([
    [0, 2],
    [1, 3],
  ]);
});

test("slices give pivots and borders, and one that gives neither is named", () => {
  const frames = [0, 1, 2].map((at) => cel(`a ${at}.ase`, box(16 * at, 0, 16, 16)));
  const key = (frame, bounds, more) => ({ frame, bounds, ...more });
  const slices = [
    { name: "feet", keys: [0, 2].map((frame) => key(frame, box(4, 12, 8, 4), { pivot: { x: 4 + frame, y: 4 } })) },
    { name: "plate", keys: [key(1, box(2, 2, 12, 10), { center: box(3, 2, 5, 4) })] },
    { name: "hurt", keys: [key(0, box(1, 1, 4, 4))] },
  ];
  const sheet = read({ frames, meta: { slices } });
  expect(sheet.frames.map(({ anchorX, anchorY }) => `${anchorX},${anchorY}`)).toEqual(["0.5,0", "0.5,0", "0.625,0"]);
  expect(sheet.slices).toMatchObject([{ name: "plate", ...box(18, 2, 12, 10), slice: [3, 2, 4, 4] }]);
  expect(sheet.warnings).toEqual([expect.stringContaining('skipped slice "hurt"')]);
});

test("user data with line breaks and odd numbers does not refuse a sheet", () => {
  const text = exported([FOE], {}).replace('"from":1', '"data":"one\ntwo\t","properties":{"speed":-nan},"from":1');
  expect(played(read(text))).toEqual(["idle: 0", "bite: 1 2"]);
});

test("a frame that is skipped still counts, and an odd tag costs only itself", () => {
  const frames = [0, 1, 2, 3].map((at) => cel(`a ${at}.ase`, at === 1 ? null : box(16 * at, 0, 16, 16)));
  const frameTags = [
    tag("late", 2, 3),
    { ...tag("odd", 0, 1), direction: "up" },
    null,
    { ...tag("long", 2, 3), repeat: 1e9 },
  ];
  const { animations, warnings } = read({ frames, meta: { frameTags } });
  expect(animations).toEqual(["late", "long"].map((name) => ({ name, steps: [1, 2] })));
  expect(warnings.map((warning) => warning.split(":")[0])).toEqual([
    'skipped frame "a 1.ase"',
    'skipped tag "odd"',
    "skipped tag 3",
    'skipped the repeats of tag "long"',
  ]);
});
