// Their templates are shapes, so that they need no art and take any colour.
import {
  type Action,
  delayTime,
  type Ease,
  emit,
  fadeFrom,
  fadeOut,
  fadeTo,
  hide,
  launch,
  moveBy,
  moveTo,
  repeat,
  rotateBy,
  type SceneNode,
  scaleFrom,
  scaleTo,
  sequence,
  spawn,
  tintBy,
  tintTo,
  type Value,
} from "@actionline/core";

type Stop = [at: number, color: string, opacity?: number];

const gradient = (type: "linear" | "radial", ...stops: Stop[]): SceneNode["gradient"] => ({
  type,
  stops: stops.map(([at, color, opacity]) => ({ at, color, ...(opacity !== undefined && { opacity }) })),
});

const ellipse = (id: string, width: number, height: number, look: Partial<SceneNode>): SceneNode => ({
  id,
  kind: "ellipse",
  width,
  height,
  ...look,
});

/** Solid to `core` of its radius, and clear at its edge. */
const soft = (color: string, core: number): Partial<SceneNode> => ({
  gradient: gradient("radial", [core, color], [(1 + 2 * core) / 3, color, 120], [1, color, 0]),
});

const RAY = { gradient: gradient("radial", [0.15, "#ffffff"], [0.55, "#ffe27a"], [1, "#ffc83d", 0]) };

const SPARKLE: SceneNode = {
  ...ellipse("sparkle", 30, 30, { gradient: gradient("radial", [0, "#fff3b8", 230], [1, "#ffb62e", 0]) }),
  children: [ellipse("sparkle across", 46, 7, RAY), ellipse("sparkle down", 7, 46, RAY)],
};

const PAPER: SceneNode = { id: "paper", kind: "rect", width: 11, height: 17, cornerRadius: 2, color: "#ffffff" };

const COIN: SceneNode = {
  ...ellipse("coin", 36, 36, {
    gradient: gradient("linear", [0, "#ffef8a"], [1, "#ffab1f"]),
    outline: { width: 3, color: "#c9740a" },
  }),
  children: [{ id: "coin mark", kind: "rect", width: 6, height: 16, cornerRadius: 3, color: "#e08a10" }],
};

const PUFF = ellipse("puff", 70, 70, soft("#c9cedb", 0.2));
const DUST = ellipse("dust", 36, 36, soft("#e3d3b4", 0.55));
const FLAME = ellipse("flame", 56, 70, { ...soft("#ffffff", 0), blend: "add", r: 255, g: 170, b: 60 });
const DROP: SceneNode = {
  id: "raindrop",
  kind: "rect",
  width: 2.5,
  height: 38,
  rotation: 10,
  gradient: gradient("linear", [0, "#bfdcff", 0], [1, "#dcecff"]),
};
const FLAKE = ellipse("snowflake", 16, 16, soft("#ffffff", 0.45));
const GLOW = ellipse("glow", 44, 44, { ...soft("#ffffff", 0.1), blend: "add", r: 90, g: 210, b: 255 });
const ROCKET = ellipse("rocket", 10, 26, { ...soft("#ffe9b0", 0.3), blend: "add" });
const EMBER = ellipse("ember", 16, 16, { ...soft("#ffffff", 0.3), blend: "add" });

const between = (low: number, high: number, link?: string): Value => ({ random: [low, high], ...(link && { link }) });

const sized = (duration: Value, size: Value, ease?: Ease): Action => scaleTo(duration, size, size, ease);

/** A copy's own size, alike across and down. */
const anySize = (low: number, high: number): Action => sized(0, between(low, high, "size"));

const anywhere = (across: number, down: number): Action =>
  moveBy(0, between(-across, across), down && between(-down, down));

/** Levels stop at 255, so as red comes in blue goes out, through blue, violet, pink and orange, and never grey. */
const ANY_COLOUR = tintBy(0, between(-200, 200, "hue"), between(-190, -20), between(200, -200, "hue"));

const lasting = (low: number, high: number, blocks: (life: Value) => Action[]): Action =>
  spawn(...blocks(between(low, high, "life")));

const sparkle = emit(
  SPARKLE.id,
  sequence(
    anySize(0.6, 1.4),
    lasting(0.55, 0.9, (life) => [
      launch(life, between(0, 360), between(180, 620), { gravity: 120, drag: 4 }),
      rotateBy(life, between(-140, 140)),
      sized(life, 0, "CubicIn"),
    ]),
  ),
  { count: 18 },
);

const confetti = emit(
  PAPER.id,
  sequence(
    spawn(ANY_COLOUR, rotateBy(0, between(0, 360))),
    spawn(
      launch(2.4, between(-42, 42), between(450, 1250), { gravity: 620, drag: 2.6 }),
      rotateBy(2.4, between(-600, 600)),
      repeat(
        sequence(
          scaleTo(between(0.12, 0.2), -1, undefined, "SineInOut"),
          scaleTo(between(0.12, 0.2), 1, undefined, "SineInOut"),
        ),
        6,
      ),
      sequence(delayTime(1.8), fadeOut(0.6)),
    ),
  ),
  { count: 90, each: 0.002 },
);

const coins = emit(
  COIN.id,
  sequence(
    spawn(launch(0.5, between(0, 360), between(260, 620), { drag: 6 }), scaleFrom(0.3, 0, 0, "BackOut")),
    spawn(moveTo(0.55, 300, 220, "BackIn"), sized(0.55, 0.7, "QuadIn")),
  ),
  { count: 12, each: 0.045 },
);

const smoke = emit(
  PUFF.id,
  sequence(
    spawn(anywhere(10, 0), anySize(0.35, 0.6), fadeTo(0, between(80, 140))),
    spawn(
      launch(2.6, between(-12, 16), between(70, 110), { drag: 0.25 }),
      sized(2.6, between(1.8, 2.6, "size"), "SineOut"),
      sequence(fadeFrom(0.3, 0), fadeOut(2.3, "SineOut")),
    ),
  ),
  { each: 0.09 },
);

const dustTo = (angle: number): Action =>
  emit(
    DUST.id,
    sequence(
      anySize(0.4, 0.8),
      lasting(0.45, 0.75, (life) => [
        launch(life, between(angle - 12, angle + 12), between(120, 520), { gravity: -60, drag: 6 }),
        sized(life, between(1, 1.7, "size"), "CubicOut"),
        fadeOut(life, "SineIn"),
      ]),
    ),
    { count: 8 },
  );

const fire = emit(
  FLAME.id,
  sequence(
    spawn(anywhere(20, 4), anySize(0.8, 1.3)),
    lasting(0.55, 0.95, (life) => [
      launch(life, between(-10, 10), between(50, 110), { gravity: -240 }),
      sized(life, 0.15, "SineIn"),
      tintTo(life, 210, 30, 10, "SineOut"),
      fadeFrom(0.1, 0),
    ]),
  ),
  { each: 0.014 },
);

// Rain and snow begin above their node and end as far below it. A nearer one is larger, and falls faster.
const rain = emit(
  DROP.id,
  sequence(
    spawn(moveBy(0, between(-520, 680), 400), anySize(0.6, 1.2), fadeTo(0, between(90, 220, "size"))),
    moveBy(between(0.9, 0.55, "size"), -141, -800),
  ),
  { each: 0.005 },
);

const snow = emit(
  FLAKE.id,
  sequence(
    spawn(moveBy(0, between(-540, 540), 360), anySize(0.35, 1.1), fadeTo(0, between(140, 255, "size"))),
    spawn(
      moveBy(between(9, 5, "size"), between(-60, 60), -720),
      repeat(
        sequence(
          moveBy(between(1.5, 0.83, "size"), between(-36, 36, "sway"), 0, "SineInOut"),
          moveBy(between(1.5, 0.83, "size"), between(36, -36, "sway"), 0, "SineInOut"),
        ),
        3,
      ),
    ),
  ),
  { each: 0.035 },
);

const trail = emit(
  GLOW.id,
  spawn(
    launch(0.55, between(0, 360), between(0, 30)),
    sized(0.55, 0.1),
    tintTo(0.55, 150, 60, 255),
    fadeOut(0.55, "QuadIn"),
  ),
  { each: 0.008 },
);

const embers = emit(
  EMBER.id,
  sequence(
    ANY_COLOUR,
    lasting(0.9, 1.4, (life) => [
      launch(life, { builtin: "index", times: 137.5 }, between(170, 400), { gravity: 130, drag: 2.8 }),
      sized(life, 0.3, "QuadIn"),
      fadeOut(life, "CubicIn"),
    ]),
  ),
  { count: 70 },
);

const fireworks = emit(
  ROCKET.id,
  sequence(launch(0.7, between(-38, 38), between(480, 640), { gravity: 300, drag: 1.5 }), hide(), embers),
  { count: 5, each: 0.4 },
);

export const PARTICLE_PRESETS: { name: string; action: Action; templates: SceneNode[] }[] = [
  { name: "Sparkle", action: sparkle, templates: [SPARKLE] },
  { name: "Confetti", action: confetti, templates: [PAPER] },
  { name: "Coins to a target", action: coins, templates: [COIN] },
  { name: "Smoke", action: smoke, templates: [PUFF] },
  { name: "Dust", action: spawn(dustTo(-78), dustTo(78)), templates: [DUST] },
  { name: "Fire", action: fire, templates: [FLAME] },
  { name: "Rain", action: rain, templates: [DROP] },
  { name: "Snow", action: snow, templates: [FLAKE] },
  { name: "Trail", action: trail, templates: [GLOW] },
  { name: "Fireworks", action: fireworks, templates: [ROCKET, EMBER] },
];
