// Projects that show every look, each in a cell of a grid.
import { png } from "../png";

const data = (type, bytes) => `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;
const image = (id, rows, cell, more) => ({ id, uri: data("image/png", png(rows, cell)), ...more });
const frame = (name, x, y, w, h, more) => ({
  ...{ name, x, y, w, h, rotated: false, sourceW: w, sourceH: h, trimLeft: 0, trimTop: 0 },
  ...more,
});

const FLAG = ["RRGG", "RWWB", "Yh.B"];
const SVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><path d="M4 60 32 4 60 44z" fill="#f80"/><circle cx="28" cy="38" r="9" fill="#04f" opacity=".6"/></svg>`;

const ASSETS = [
  image("flag", FLAG, 16),
  image("square", ["RG", "BY"], 16),
  image("frame", ["RGGB", "YWWK", "YWWK", "BGGR"], 12),
  { id: "vector", uri: data("image/svg+xml", SVG) },
  // Its frames touch, so any bleeding shows.
  image("sheet", ["RGBYWK", "WKRGBY", "YBWRKG"], 16, {
    frames: [
      frame("plain", 0, 0, 32, 48),
      frame("turned", 32, 0, 48, 32, { rotated: true, sourceW: 70, sourceH: 50, trimLeft: 16, trimTop: 4 }),
      frame("back", 64, 0, 48, 32, { rotated: true, counterClockwise: true }),
    ],
  }),
];

const act = (type, fields) => ({ type, duration: 1, ...fields });
const later = (type, fields) => ({
  type: "Sequence",
  children: [act("DelayTime", { duration: 0.25 }), { type, ...fields }],
});
const tween = (property, from, to) => act("Tween", { property, from, to });
const animate = (...frames) => ({ type: "Animate", frames, frameDuration: 0.3 });
const sprite = (more) => ({ frame: "flag", ...more });
const text = (words, more) => ({ kind: "text", text: words, fontSize: 26, color: "#ffe070", ...more });
const panel = (more) => ({ kind: "panel", frame: "frame", width: 100, height: 70, slice: [12, 12, 12, 12], ...more });
const rect = (more) => ({ kind: "rect", width: 90, height: 50, color: "#40c0ff", ...more });
const blended = (blend) => [
  rect({ color: "#906040", children: [sprite({ blend, x: 20, opacity: 200, children: [rect({ width: 20 })] })] }),
];
const filled = (fillFrom, node) => [{ ...node, fillBy: "share", fillFrom }, tween("share", 0.2, 0.9)];

/** Each is a node and the actions on it. These need nothing but sprites and containers. */
const PLACED = [
  [sprite(), act("MoveBy", { x: 14, y: 22 })],
  [sprite({ anchorX: 0.2, anchorY: 0.1 }), act("RotateBy", { angle: 400 })],
  [sprite(), act("ScaleTo", { x: -1.4, y: 0.6 })],
  [sprite(), act("SkewTo", { x: 35 })],
  [sprite(), act("SkewTo", { x: -20, y: 30 }), act("ScaleTo", { x: 1.3, y: -0.9 }), act("RotateTo", { angle: 50 })],
  [sprite({ anchorX: 0.25 }), later("FlipX", { flip: true }), act("SkewBy", { y: 20 })],
  [sprite({ anchorY: 0.2 }), later("FlipY", { flip: true }), act("RotateBy", { angle: -30 })],
  [sprite(), act("FadeTo", { opacity: 60 })],
  [sprite(), act("TintTo", { r: 255, g: 120, b: 20 })],
  [sprite(), later("Hide")],
  [sprite(), later("RemoveSelf")],
  [sprite({ anchorX: 0.1, anchorY: 0.3 }), animate("square", "turned", "vector", "back")],
  [
    { children: [sprite({ x: -20, y: 14 }), { x: 20, y: -16, children: [sprite({ frame: "square" })] }] },
    act("TintTo", { r: 90, g: 255, b: 160 }),
    act("FadeTo", { opacity: 150 }),
    act("SkewTo", { x: 20 }),
    act("RotateBy", { angle: 40 }),
  ],
  [
    { children: [-36, 0, 36].map((x) => sprite({ frame: "square", x })) },
    { type: "Stagger", each: 0.2, child: act("MoveTo", { duration: 0.6, y: { random: [15, 35] } }) },
  ],
];

const DRAWN = [
  [{}, act("RotateBy", { angle: 30 })],
  [rect({ cornerRadius: 14 }), tween("width", 10, 110), act("TintTo", { r: 255, g: 100, b: 100 })],
  [rect({ cornerRadius: 99, anchorX: 0.3 }), tween("height", 90, 20)],
  [rect({ kind: "ellipse", width: 10, height: 7 }), act("ScaleTo", { x: 11, y: 11 })],
  [
    rect({ kind: "ellipse", children: [rect({ width: 30, height: 30, r: 200, g: 90 })] }),
    act("TintTo", { r: 255, g: 160, b: 90 }),
  ],
  [text("{score} / {rate:2}", { fontSize: 20, rate: 1.5 }), tween("score", 0, 998)],
  [text("Old"), later("SetText", { text: "Nÿ {n}" }), tween("n", -5, 5)],
  [text("Two\nlines, gq", { align: "left", anchorX: 0.4, anchorY: 0.7 })],
  [text("Right\nÅ", { align: "right", flipX: true }), act("FadeTo", { opacity: 128 })],
  [text("Big", { fontSize: 8 }), act("ScaleTo", { x: 7, y: 7 }), act("TintTo", { r: 120, g: 255, b: 255 })],
  [panel({ slice: [12, 24, 12, 12], anchorX: 0.4 }), tween("width", 14, 116)],
  [panel({ flipX: true, flipY: true, opacity: 170 }), act("RotateBy", { angle: 20 })],
  [sprite({ frame: "plain", width: 100, height: 80, flipX: true, children: [sprite({ frame: "square", x: 25 })] })],
  [sprite({ frame: "turned", flipY: true, scaleX: 1.5, scaleY: 1.5 })],
  [sprite({ frame: "back" }), tween("height", 20, 90)],
  [sprite({ frame: "vector", scaleX: 1.5, scaleY: 1.5 })],
  [rect(), later("Animate", { frames: ["square"], frameDuration: 1 })],
  ...["add", "multiply", "screen"].map(blended),
  filled("left", rect({ cornerRadius: 20 })),
  filled("right", panel()),
  filled("top", sprite({ frame: "turned", flipY: true })),
  filled("bottom", text("Fill", { fontSize: 50 })),
  [
    {
      ...{ kind: "group", clipChildren: true, width: 80, height: 56, anchorX: 0.4 },
      children: [
        sprite({ scaleX: 2, scaleY: 2 }),
        rect({
          clipChildren: true,
          x: 30,
          rotation: 30,
          height: 30,
          children: [sprite({ frame: "frame", blend: "add" })],
        }),
        sprite({ frame: "square", x: -30, y: -25 }),
      ],
    },
    act("RotateBy", { angle: 25 }),
    act("SkewBy", { x: 15 }),
    tween("width", 60, 95),
  ],
  [
    { children: [rect({ width: 20, x: -30 }), { ...text("in"), visible: false, children: [rect()] }] },
    later("FlipX", { flip: true }),
  ],
];

const card = (x, color, more) => rect({ x, y: x / 2, width: 44, height: 44, color, ...more });
const hand = (...orders) =>
  ["#ff4040", "#40ff40", "#4040ff"].map((color, i) => card(20 * i - 20, color, { drawOrder: orders[i] }));
const steps = (...children) => ({ type: "Sequence", children });
const order = (value) => later("SetOrder", { order: value });
/** `project` names the nodes in the order in which they are written. */
const on = (number, child) => ({ type: "Targeted", target: `n${number}`, child });

/** These too need nothing but sprites and containers. */
const SHUFFLED = [
  // To the front, and back among equals, where the file's order counts again.
  [
    { children: [-16, 0, 16].map((x) => sprite({ x, y: x })) },
    on(1, steps(order(5), order(0), act("DelayTime", { duration: 0.5 }))),
    on(3, order(-2)),
  ],
  [{ children: [-16, 0, 16].map((x) => sprite({ x, y: x })) }, on(7, order(1)), on(5, steps(order(2), order(1)))],
];

const ORDERED = [
  [{ children: hand(2, 1, 0) }],
  [rect({ width: 100, height: 16, children: hand(-1, 0, -2) })],
  [
    rect({ clipChildren: true, width: 60, height: 40, opacity: 160, children: hand(0, -1, 1) }),
    act("RotateBy", { angle: 30 }),
  ],
  // Its nine sprites come one by one, as it fills.
  [panel({ fillBy: "share", height: 40, children: hand(-1, 0, -1) }), tween("share", 0, 1)],
  // The first child in the file must go first, wherever it is drawn.
  [{ children: hand(3, 2, 1) }, { type: "Stagger", each: 0.4, child: act("MoveBy", { duration: 0.2, y: 20 }) }],
  [
    { children: hand(0, 0, 0) },
    { type: "Stagger", each: 0.3, child: act("Tween", { duration: 0.3, property: "drawOrder", to: -1 }) },
  ],
  [rect({ drawOrder: 1, color: "#e0e040", children: [{ children: hand(-1, 0, 0), drawOrder: -1, y: 20 }] })],
  [rect({ x: 100 }), act("MoveBy", { x: 40, ease: { type: "BackOut", overshoot: 9 } })],
];

const disc = (id, more) => ({ id, kind: "ellipse", width: 60, height: 60, color: "#ff6080", ...more });
const hidden = (node) => ({ ...node, visible: false });
const stripe = (more) => rect({ width: 24, height: 130, rotation: 20, color: "#ffffff", ...more });
const aimed = (target, child) => ({ type: "Targeted", target, child });
/** A cell in which a card shows through a hidden sibling. */
const through = (mask, more, ...actions) => [
  { children: [hidden(mask), rect({ width: 110, height: 96, mask: mask.id, ...more })] },
  ...actions.map((action) => aimed(mask.id, action)),
];

const MASKED = [
  through(disc("moving"), {}, act("MoveBy", { x: 40, y: 20 })),
  through(disc("growing"), { maskInverted: true }, act("ScaleTo", { x: 2.4, y: 0.6 })),
  through(sprite({ id: "frames" }), {}, animate("vector", "turned", "flag"), act("RotateBy", { angle: 50 })),
  through(text("{n}%", { id: "counter", fontSize: 48 }), {}, tween("n", 0, 90)),
  through(panel({ id: "nine", frame: "flag" }), {}, tween("width", 100, 50)),
  through(rect({ id: "bar", cornerRadius: 20, fillBy: "share" }), {}, tween("share", 0, 1)),
  through(disc("fading", { opacity: 200 }), {}, act("FadeTo", { opacity: 60 })),
  through(disc("removed"), { maskInverted: true }, later("RemoveSelf")),
  through(disc("flat"), {}, act("ScaleTo", { duration: 0.3, x: 0, y: 1 })),
  through(
    { id: "pair", children: [disc("left", { x: -20 }), disc("right", { x: 20, opacity: 128 }), hidden(stripe())] },
    {},
    aimed("right", act("MoveBy", { y: 30 })),
  ),
  through({ id: "window", clipChildren: true, width: 40, height: 80, children: [disc("pane")] }, { skewX: 10 }),
  // A shine on a button that fades and leans, in a blend of its own.
  [
    disc("button", {
      color: "#2060c0",
      width: 100,
      children: [stripe({ id: "shine", x: -40, mask: "button", blend: "add", opacity: 120 })],
    }),
    aimed("shine", act("MoveBy", { x: 70 })),
    act("FadeTo", { opacity: 140 }),
    act("SkewTo", { x: 20, y: 0 }),
  ],
  [{ children: [disc("under", { width: 100 }), stripe({ mask: "under", blend: "multiply", color: "#80ff80" })] }],
  // A child masks its parent, which has a child behind it and clips too.
  [
    sprite({ mask: "iris", clipChildren: true, children: [hidden(disc("iris", { x: 10 })), rect({ drawOrder: -1 })] }),
    act("RotateBy", { angle: 60 }),
  ],
  // Its mask is in another branch, which is hidden, faint and mirrored.
  [hidden({ opacity: 20, scaleX: -1, children: [sprite({ id: "far", frame: "vector", x: -120 })] })],
  [{ clipChildren: true, width: 110, height: 40, children: [rect({ height: 90, mask: "far", r: 128 })] }],
  through(text("Go", { id: "outlined", fontSize: 56, outline: { width: 6, opacity: 120 } })),
  // A mask that is masked, and a masked node within another.
  [
    {
      children: [
        hidden(disc("bite", { x: 25 })),
        hidden(disc("moon", { width: 90, height: 90, mask: "bite", maskInverted: true })),
        hidden(stripe({ id: "slit" })),
        rect({ width: 110, height: 96, mask: "moon", children: [rect({ color: "#ff0000", mask: "slit" })] }),
      ],
    },
    aimed("bite", act("MoveBy", { x: -30 })),
    aimed("slit", act("MoveBy", { x: -30 })),
  ],
];

/** In version 1 none of this reorders anything. */
const OLD_NAMES = [
  [{ children: hand(2, "top", -1) }, on(2, tween("drawOrder", 0, -5))],
  [rect({ fillBy: "drawOrder" })],
  [rect({ flash: 1, gradient: "mine", outline: 3 }), tween("saturation", 0, 0.5)],
  [rect({ mask: "n0", maskInverted: 5 })],
  [text("{mask}", { mask: 7 })],
  [text("{drawOrder}", { drawOrder: 7 }), act("Tween", { property: "drawOrder", to: 70 })],
  [rect(), act("MoveBy", { x: 20, ease: { type: "BackOut", overshoot: 30 } })],
];

const flash = (amount) => act("FlashTo", { amount });
const grey = (amount) => act("SaturateTo", { amount });

/** These too need nothing but sprites and containers. */
const FLASHED = [
  [sprite(), flash(1)],
  [sprite({ flashColor: "#ff2080" }), flash(0.8), act("FadeTo", { opacity: 120 })],
  [sprite(), grey(0)],
  [sprite(), grey(0), flash(0.4), act("TintTo", { r: 255, g: 120, b: 20 })],
  [
    {
      flashColor: "#0040ff",
      children: [sprite({ x: -24, flashColor: "#ffff00" }), { x: 26, children: [sprite({ frame: "square" })] }],
    },
    flash(0.5),
    grey(0.3),
    on(5, flash(1)),
  ],
  [sprite(), steps(act("FlashTo", { duration: 0.2, amount: 1 }), act("FlashTo", { duration: 0.2, amount: 0 }))],
  [sprite(), animate("square", "turned", "vector", "back"), grey(0.2)],
];

const stop = (at, color, opacity) => ({ at, color, opacity });
const fade = (more) => ({ stops: [stop(0, "#ffe040"), stop(1, "#e02060")], ...more });
const edge = (width, more) => ({ width, color: "#ffffff", ...more });
const oval = (more) => rect({ kind: "ellipse", ...more });

const PAINTED = [
  [rect(), flash(1)],
  [oval({ saturation: 0, flash: 0.3, flashColor: "#00ff00" })],
  [panel(), grey(0), flash(0.5)],
  [text("Hit", { fontSize: 50, flashColor: "#ff0000" }), flash(1)],
  [text("Off", { fontSize: 50 }), grey(0)],
  [sprite({ frame: "vector", blend: "add", flashColor: "#2080ff" }), flash(1)],
  [rect({ clipChildren: true, saturation: 0.2, children: [sprite({ x: 30, flash: 0.5, flashColor: "#ff0000" })] })],
  ...[undefined, 90, 30, -135].map((angle) => [rect({ gradient: fade({ angle }) })]),
  [rect({ gradient: fade({ type: "radial" }), cornerRadius: 12 }), tween("width", 30, 110)],
  [oval({ gradient: { type: "radial", stops: [stop(1, "#40c0ff", 0), stop(0.3, "#ffffff")] } })],
  [rect({ gradient: { angle: 90, stops: [stop(0.5, "#ff0000"), stop(0.5, "#0000ff")] }, flipX: true })],
  [rect({ gradient: { stops: [stop(0.4, "#20ff80")] } })],
  [rect({ outline: edge(6) }), act("RotateBy", { angle: 40 })],
  [rect({ outline: edge(8), cornerRadius: 20, gradient: fade() }), tween("width", 12, 112)],
  [rect({ outline: edge(12, { color: "#203080" }), cornerRadius: 5 }), act("FadeTo", { opacity: 60 })],
  [oval({ outline: edge(10, { opacity: 120 }), gradient: fade({ angle: 45 }) }), act("FadeTo", { opacity: 100 })],
  [rect({ outline: edge(5), cornerRadius: 99, gradient: { stops: [stop(0, "#000000", 0)] } })],
  [oval({ outline: edge(60) })],
  [
    rect({ width: 10, height: 7, cornerRadius: 2, outline: edge(1), gradient: fade() }),
    act("ScaleTo", { x: 11, y: 11 }),
  ],
  [rect({ outline: edge(6), gradient: fade(), cornerRadius: 14 }), grey(0), act("TintTo", { r: 90, g: 255, b: 255 })],
  [rect({ outline: edge(6, { color: "#ff0000" }), gradient: fade() }), flash(1)],
  filled("left", rect({ cornerRadius: 25, outline: edge(4), gradient: fade({ angle: 90 }) })),
  [rect({ outline: edge(4), gradient: fade({ type: "radial" }), width: 0 })],
  // What a mask has drawn apart must not be flashed a second time.
  [{ children: [oval({ id: "hole", visible: false, width: 60 }), sprite({ mask: "hole" })] }, flash(0.5), grey(0.5)],
  [text("Win", { fontSize: 44, gradient: fade(), outline: edge(3), flashColor: "#0080ff" }), flash(0.7)],
];

function project(cells, stage, assets = ASSETS) {
  let count = 0;
  const named = (node) => ({
    id: `n${count++}`,
    ...node,
    ...(node.children && { children: node.children.map(named) }),
  });
  const nodes = cells.map(([node], index) =>
    named({ x: 60 + (index % 8) * 120, y: 486 - Math.floor(index / 8) * 108, ...node }),
  );
  const tracks = cells.flatMap(([, ...actions], index) =>
    actions.map((action) => ({ target: nodes[index].id, action })),
  );
  return {
    ...{ format: "actionline", version: 1, stage: { width: 960, height: 540, ...stage } },
    ...{ nodes, clips: [{ name: "main", tracks }], assets },
  };
}

export const EVERY_LOOK = project([...PLACED, ...DRAWN]);

export const IN_ORDER = { ...project([...SHUFFLED, ...ORDERED]), version: 2 };

export const SPRITES_IN_ORDER = { ...project(SHUFFLED), version: 2 };

export const IN_COLOUR = { ...project([...FLASHED, ...PAINTED]), version: 2 };

export const SPRITES_IN_COLOUR = { ...project(FLASHED), version: 2 };
export const WITH_MASKS = { ...project(MASKED), version: 2 };

export const WITH_OLD_NAMES = project(OLD_NAMES);

export const SPRITES = project(PLACED, { background: "#405060" });

export const PIXEL_ART = project(
  [
    [sprite({ scaleX: 24, scaleY: 24 }), later("FlipX", { flip: true })],
    [panel({ slice: [1, 1, 1, 1], width: 12, height: 8, scaleX: 8, scaleY: 8 })],
    [text("Soft"), act("MoveBy", { y: -18 })],
  ],
  { pixelArt: true },
  [image("flag", FLAG, 1), image("frame", ["RGGB", "YWKK", "YKWK", "BGGR"], 1)],
);
