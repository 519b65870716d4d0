// Projects for scene.test.ts.
import fc from "fast-check";

export const projectOf = (nodes, tracks = []) => ({
  format: "actionline",
  version: 2,
  nodes,
  clips: [{ name: "all", tracks }],
});

const launch = (duration) => ({ type: "Launch", duration, angle: { random: [0, 360] }, speed: 90 });
const spawn = (...children) => ({ type: "Spawn", children });
const on = (target, child) => ({ type: "Targeted", target, child });

export const NESTED_COPIES = projectOf(
  [
    { id: "gun", kind: "group" },
    { id: "smoke", kind: "ellipse", drawOrder: -1, blend: "add" },
    {
      id: "shell",
      kind: "rect",
      flashColor: "#ff8000",
      children: [
        { id: "tag", kind: "text", text: "{n}", x: 9 },
        { id: "fin", drawOrder: -1 },
      ],
    },
  ],
  ["world", "node"].map((space) => ({
    target: "gun",
    action: {
      ...{ type: "Emit", template: "shell", count: 3, each: 0.11, space },
      child: spawn(
        launch(0.9),
        { type: "SetOrder", order: { builtin: "index", times: -1 } },
        { type: "FlashTo", duration: 0.9, amount: 1 },
        { type: "RotateBy", duration: 0.9, angle: 200 },
        on("tag", { type: "Tween", duration: 0.9, property: "n", from: 0, to: 90 }),
        on("tag", { type: "Emit", template: "smoke", count: 2, each: 0.13, space, child: launch(0.7) }),
      ),
    },
  })),
);

const PRESSED = { down: "press", click: "choose" };

export const WITH_SIGNALS = projectOf([
  { id: "hole", kind: "ellipse", x: 60, y: 60, width: 70, height: 70, visible: false },
  {
    id: "dimmer",
    kind: "rect",
    x: 100,
    y: 100,
    width: 190,
    height: 150,
    mask: "hole",
    maskInverted: true,
    signals: PRESSED,
  },
  {
    ...{
      id: "list",
      kind: "group",
      x: 120,
      y: 110,
      width: 120,
      height: 90,
      rotation: 25,
      clipChildren: true,
      signals: { over: "hover" },
    },
    children: [
      {
        id: "row",
        kind: "ellipse",
        x: 30,
        width: 150,
        height: 50,
        signals: PRESSED,
        children: [{ id: "icon", y: 30 }],
      },
      { id: "behind", x: -30, width: 90, height: 200, drawOrder: -1, signals: PRESSED },
      { id: "faded", opacity: 0, signals: PRESSED },
    ],
  },
]);

const WORDS = [
  "a",
  "word",
  "looonger",
  "well-kept",
  "hy\xadphen",
  " ",
  " ",
  " ",
  "\n",
  "\r\n",
  "日本語。",
  "12",
  "שלום",
  "مرحبا",
  "👩‍🚀",
  "e\u0301",
];

export const wrappedTexts = fc
  .record({
    text: fc.array(fc.constantFrom(...WORDS), { maxLength: 12, size: "max" }).map((words) => words.join("")),
    width: fc.integer({ min: 20, max: 300 }),
    height: fc.integer({ min: 20, max: 200 }),
    wrap: fc.boolean(),
    shrink: fc.boolean(),
    letterSpacing: fc.constantFrom(0, 3),
    align: fc.constantFrom("left", "center", "right"),
    verticalAlign: fc.constantFrom("top", "middle", "bottom"),
    over: fc.constantFrom("letters", "words", "lines"),
  })
  // TypeScript finds Japanese words with the dictionary of Intl.Segmenter.
  .filter(({ over, text }) => over !== "words" || !text.includes("日"))
  .map(({ over, ...look }) =>
    projectOf(
      [{ id: "text", kind: "text", ...look }],
      [
        {
          target: "text",
          action: { type: "Stagger", over, each: 0.05, child: { type: "RotateBy", duration: 1, angle: 90 } },
        },
      ],
    ),
  );
