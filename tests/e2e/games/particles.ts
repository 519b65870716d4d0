// Projects that show every way of drawing copies, each in a cell of a grid.
import * as A from "@actionline/core";
import { EVERY_LOOK } from "./looks";

const between = (low, high) => ({ random: [low, high] });
const around = A.launch(1, { builtin: "index", times: 72 }, 45);
const burst = (template, child?, more?) =>
  A.emit(template, child ? A.spawn(around, child) : around, { count: 5, ...more });
const stream = (template, space?) => A.emit(template, A.fadeTo(0.6, 90), { count: 6, each: 0.08, space });
const GROUP = { kind: "group" };
const small = { scaleX: 0.4, scaleY: 0.4 };
const box = (more) => ({ kind: "rect", width: 60, height: 40, color: "#4080c0", ...more });
const glow = {
  type: "radial",
  stops: [
    { at: 0.2, color: "#ffffff" },
    { at: 1, color: "#ffffff", opacity: 0 },
  ],
};
const anyTint = A.tintTo(0.2, between(0, 255), between(0, 255), between(0, 255));
const crowd = (template) =>
  A.emit(template, A.spawn(A.launch(1, between(0, 360), between(10, 50)), anyTint), { count: 60 });

const SPRITE_TEMPLATES = [
  { id: "flag", frame: "flag", anchorX: 0.2, ...small },
  { id: "trail", frame: "square", drawOrder: -1, ...small },
  {
    id: "pair",
    kind: "group",
    children: [
      { id: "wing", frame: "square", x: 6, ...small },
      { id: "body", frame: "flag", x: -6, ...small },
    ],
  },
];

const TEMPLATES = [
  ...SPRITE_TEMPLATES,
  { id: "panel", kind: "panel", frame: "frame", width: 80, height: 50, slice: [12, 12, 12, 12], ...small },
  { id: "glow", kind: "ellipse", width: 30, height: 24, gradient: glow, blend: "add" },
  { id: "puff", kind: "ellipse", width: 20, height: 20, gradient: glow },
  { id: "coin", kind: "ellipse", width: 12, height: 12, color: "#ffc020", outline: { width: 2, color: "#803000" } },
  box({ id: "bar", width: 30, height: 10, fillBy: "share", cornerRadius: 3, flashColor: "#ff0000" }),
  { id: "score", kind: "text", text: "{n}", fontSize: 22, color: "#ffe070" },
  { id: "mixed", frame: "square", ...small, children: [box({ id: "lit", x: 20, blend: "screen", drawOrder: -1 })] },
];

/** Each is an emitter and the actions on it. These need nothing but sprites and containers. */
const ON_SPRITES = [
  [{ frame: "square" }, burst("flag", A.spawn(A.rotateBy(1, 200), A.skewTo(1, 30, 0), A.tintTo(1, 255, 90, 20)))],
  [{ frame: "square" }, stream("flag"), A.moveBy(0.5, 45, 30), A.fadeTo(0.3, 40), A.rotateBy(1, 90)],
  [{ frame: "square" }, stream("trail"), A.moveBy(0.5, 45, -30)],
  [{ frame: "square" }, burst("flag", undefined, { space: "node" }), A.rotateBy(1, 90), A.tintTo(1, 40, 255, 255)],
  [GROUP, burst("flag", undefined, { space: "node" }), A.scaleTo(1, 1.4, 0.6), A.fadeTo(1, 60)],
  [{ frame: "square" }, burst("flag"), A.sequence(A.delayTime(0.2), A.hide())],
  [GROUP, burst("flag", A.animate(["square", "turned", "vector"], 0.25), { each: 0.1 })],
  [GROUP, burst("flag", A.sequence(A.delayTime(0.2), A.flipX(true)))],
  [GROUP, burst("pair", A.targeted("wing", A.spawn(A.moveBy(1, -10, 12), A.setOrder(1))))],
  [GROUP, burst("flag", A.spawn(A.flashTo(1, 0.8), A.saturateTo(1, 0)))],
];

const CELLS = [
  ...ON_SPRITES,
  [GROUP, burst("panel", A.tween(1, "width", 40, 120))],
  [GROUP, burst("coin", A.scaleTo(1, 3, 3))],
  [GROUP, burst("puff", A.tween(1, "width", 10, between(20, 50)))],
  [GROUP, burst("bar", A.spawn(A.tween(1, "share", 0.1, 1), A.flashTo(1, 1)))],
  [GROUP, burst("score", A.tween(1, "n", 0, between(10, 99)))],
  [GROUP, burst("score", A.sequence(A.setText("a"), A.delayTime(0.3), A.setText("B")), { each: 0.1 })],
  [box(), burst("mixed")],
  [GROUP, crowd("glow")],
  [GROUP, crowd("puff")],
  [GROUP, crowd("flag")],
  [box({ clipChildren: true }), burst("coin", A.scaleTo(0, 2, 2), { space: "node" })],
  [box({ clipChildren: true }), burst("coin")],
  [box({ mask: "hole" }), burst("trail", undefined, { space: "node" }), burst("coin", undefined, { space: "node" })],
  [box(), burst("flag", A.flashTo(1, 0.5), { space: "node" }), burst("coin"), A.saturateTo(1, 0)],
  [
    { kind: "group", rotation: 30, opacity: 180, g: 120, flash: 0.3, children: [{ id: "inner", ...GROUP, x: 10 }] },
    A.targeted("inner", burst("flag")),
  ],
  [GROUP, burst("coin", A.sequence(A.delayTime(0.2), A.hide(), A.emit("puff", around, { count: 3 })), { count: 2 })],
  [GROUP, burst("pair", A.spawn(A.rotateBy(1, 90), A.targeted("wing", burst("coin", undefined, { space: "node" }))))],
  [box({ id: "self", width: 14, height: 14 }), burst("self", undefined, { space: "node" })],
];

function project(cells, templates, more = []) {
  const nodes = cells.map(([node], index) => ({
    ...{ id: `n${index}`, x: 60 + (index % 8) * 120, y: 480 - Math.floor(index / 8) * 120 },
    ...node,
  }));
  const tracks = cells.flatMap(([, ...actions], index) =>
    actions.map((action) => ({ target: nodes[index].id, action })),
  );
  const inSight = templates.map((node, index) => ({ ...node, x: 400 + 50 * index, y: 30 }));
  return {
    ...{ format: "actionline", version: 2, stage: { width: 960, height: 540, background: "#304050" } },
    ...{ nodes: [...nodes, ...inSight, ...more], clips: [{ name: "main", tracks }], assets: EVERY_LOOK.assets },
  };
}

export const EVERY_COPY = project(CELLS, TEMPLATES, [
  { id: "hole", kind: "ellipse", x: 790, y: 240, width: 70, height: 60, visible: false },
]);

/** The game's sprites are made without the file's scale, so these have none. */
export const COPIES_OF_SPRITES = JSON.parse(
  JSON.stringify(project(ON_SPRITES, SPRITE_TEMPLATES), (key, value) => (/^scale[XY]$/.test(key) ? undefined : value)),
);
