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
  place,
  repeat,
  rotateBy,
  type SceneNode,
  scaleFrom,
  scaleTo,
  sequence,
  spawn,
  speed,
  targeted,
  tintBy,
  tintTo,
  type Value,
} from "@actionline/core";

/** The stage, for a preset that is made to suit it. `at` gives the place at a share of its width and height, from where the node rests. */
export interface StageSeen {
  width: number;
  height: number;
  at(across: number, up: number): [x: number, y: number];
}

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

const PAPER: SceneNode = { id: "paper", kind: "rect", width: 13, height: 20, cornerRadius: 2, color: "#ffffff" };

const COIN: SceneNode = {
  ...ellipse("coin", 36, 36, {
    gradient: gradient("linear", [0, "#ffef8a"], [1, "#ffab1f"]),
    outline: { width: 3, color: "#c9740a" },
  }),
  children: [{ id: "coin mark", kind: "rect", width: 6, height: 16, cornerRadius: 3, color: "#e08a10" }],
};

const PUFF = ellipse("puff", 70, 70, soft("#c9cedb", 0.4));
const DUST = ellipse("dust", 36, 36, soft("#e3d3b4", 0.55));
const FLAME = ellipse("flame", 66, 92, { ...soft("#ffffff", 0), blend: "add", r: 255, g: 130, b: 30, opacity: 190 });
const DROP: SceneNode = {
  id: "raindrop",
  kind: "rect",
  width: 2.5,
  height: 38,
  rotation: 6,
  gradient: gradient("linear", [0, "#bfdcff", 0], [1, "#dcecff"]),
};
const FLAKE = ellipse("snowflake", 16, 16, soft("#ffffff", 0.45));
const GLOW = ellipse("glow", 44, 44, {
  ...soft("#ffffff", 0.1),
  blend: "add",
  r: 50,
  g: 170,
  b: 255,
  opacity: 170,
  drawOrder: -1,
});
const HEAD = ellipse("rocket head", 18, 22, { ...soft("#ffffff", 0.4), blend: "add" });
const ROCKET: SceneNode = { id: "rocket", kind: "group", children: [HEAD] };
const EMBER = ellipse("ember", 18, 18, { ...soft("#ffffff", 0.3), blend: "add" });

const between = (low: number, high: number, link?: string): Value => ({ random: [low, high], ...(link && { link }) });

const sized = (duration: Value, size: Value, ease?: Ease): Action => scaleTo(duration, size, size, ease);

/** A copy's own size, alike across and down. */
const anySize = (low: number, high: number): Action => sized(0, between(low, high, "size"));

const anywhere = (across: number, down: number): Action =>
  moveBy(0, between(-across, across), down && between(-down, down));

/** Levels stop at 0 and 255. As red comes in blue goes out, so nearly every draw is a bright colour. With less `green` none is white. */
const anyColour = (green: number): Action =>
  tintBy(0, between(-230, 220, "hue"), between(-195, green), between(220, -260, "hue"));

const lasting = (low: number, high: number, blocks: (life: Value) => Action[]): Action =>
  spawn(...blocks(between(low, high, "life")));

const sparkle = emit(
  SPARKLE.id,
  sequence(
    anySize(0.5, 1.5),
    lasting(0.6, 1, (life) => [
      launch(life, between(-180, 180), between(220, 950), { gravity: 160, drag: 4.5 }),
      rotateBy(life, between(-140, 140)),
      sized(life, 0, "CubicIn"),
    ]),
  ),
  { count: 22 },
);

const confetti = emit(
  PAPER.id,
  sequence(
    spawn(anyColour(10), rotateBy(0, between(0, 360))),
    spawn(
      launch(2.4, between(-38, 38), between(600, 2000), { gravity: 520, drag: 3.2 }),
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
  { count: 120, each: 0.0015 },
);

const coins = ({ at }: StageSeen): Action =>
  emit(
    COIN.id,
    sequence(
      spawn(launch(0.5, between(-180, 180), between(380, 820), { drag: 6 }), scaleFrom(0.3, 0, 0, "BackOut")),
      spawn(moveTo(0.55, ...at(0.9, 0.9), "BackIn"), sized(0.55, 0.7, "QuadIn")),
    ),
    { count: 14, each: 0.035 },
  );

const smoke = emit(
  PUFF.id,
  sequence(
    spawn(anywhere(12, 0), anySize(0.35, 0.65), fadeTo(0, between(90, 160))),
    spawn(
      launch(2.6, between(-12, 18), between(110, 170), { drag: 0.25 }),
      sized(2.6, between(1.6, 2.8, "size"), "SineOut"),
      sequence(fadeFrom(0.3, 0), fadeOut(2.3)),
    ),
  ),
  { each: 0.11 },
);

const dustTo = (angle: number): Action =>
  emit(
    DUST.id,
    sequence(
      spawn(anySize(0.3, 0.9), fadeTo(0, between(150, 230))),
      lasting(0.45, 0.75, (life) => [
        launch(life, between(angle - 14, angle + 14), between(100, 900), { gravity: -110, drag: 6 }),
        sized(life, between(0.7, 1.9, "size"), "CubicOut"),
        fadeOut(life, "SineIn"),
      ]),
    ),
    { count: 10 },
  );

const fire = emit(
  FLAME.id,
  sequence(
    spawn(anywhere(24, 4), anySize(0.8, 1.3)),
    lasting(0.55, 0.95, (life) => [
      launch(life, between(-10, 10), between(70, 150), { gravity: -280 }),
      sized(life, 0.25, "SineIn"),
      tintTo(life, 210, 30, 10, "SineOut"),
      sequence(fadeFrom(0.12, 0), fadeOut(between(0.43, 0.83, "life"), "QuadIn")),
    ]),
  ),
  { each: 0.014 },
);

/** A range cannot follow the screen's sides, so weather is as wide as the stage gets on a wide phone or a monitor. */
const skyWidth = ({ width, height }: StageSeen): number => Math.max(1.6 * width, 1.8 * height);

interface Weather {
  template: SceneNode;
  /** For each 1,000 pixels of width. */
  perSecond: number;
  /** The seconds that the smallest and the largest take to cross the screen. A nearer one is larger, and falls faster. */
  lives: [slow: number, fast: number];
  look: Action[];
  /** What moves it sideways. `part` gives a number's share for the part of the way that is still to fall. */
  drift(life: Value, part: (whole: number) => Value): Action;
}

const toGround = (life: Value): Action => moveTo(life, undefined, { builtin: "screenBottom", plus: -30 });

/** A stream from above the screen. It would start empty, so a burst stands for those that are on their way down already. */
function falling(stage: StageSeen, { template, perSecond, lives: [slow, fast], look, drift }: Weather): Action {
  const [middle, half] = [stage.at(0.5, 0.5)[0], Math.round(skyWidth(stage) / 2)];
  const from = (y: Value): Action => spawn(place(between(middle - half, middle + half), y), ...look);
  const fall = (life: Value, part: (whole: number) => Value): Action => spawn(toGround(life), drift(life, part));
  const each = Number((500 / half / perSecond).toPrecision(2));
  const stream = sequence(
    from({ builtin: "screenTop", plus: 30 }),
    fall(between(slow, fast, "size"), (whole) => whole),
  );
  const part = (whole: number): Value => between(Number((whole / 20).toPrecision(2)), whole, "height");
  const burst = sequence(
    from(between(stage.at(0.5, 0)[1], stage.at(0.5, 1)[1] + 30, "height")),
    speed(fall(part(slow), part), between(1, Number((slow / fast).toFixed(2)), "size")),
  );
  return spawn(emit(template.id, stream, { each }), {
    ...emit(template.id, burst, { count: Math.round((slow + fast) / 2 / each) }),
    name: "Already falling",
  });
}

const rain = (stage: StageSeen): Action =>
  falling(stage, {
    template: DROP,
    perSecond: 220,
    lives: [0.9, 0.55],
    look: [anySize(0.6, 1.3), fadeTo(0, between(90, 230, "size"))],
    drift: (life, part) => moveBy(life, part(-Math.round(stage.height / 8)), undefined),
  });

const sway = (from: number, to: number): Action =>
  moveBy(between(1.75, 1, "size"), between(from, to, "sway"), undefined, "SineInOut");

const snow = (stage: StageSeen): Action =>
  falling(stage, {
    template: FLAKE,
    perSecond: 36,
    lives: [7, 4],
    look: [anySize(0.35, 1.2), fadeTo(0, between(140, 255, "size"))],
    drift: () => repeat(sequence(sway(-70, 70), sway(40, -40)), 2),
  });

const trail = emit(
  GLOW.id,
  spawn(
    launch(0.55, between(-180, 180), between(0, 30)),
    sized(0.55, 0.1),
    tintTo(0.55, 150, 60, 255),
    fadeOut(0.55, "QuadIn"),
  ),
  { each: 0.008 },
);

// They are inside their rocket, and so take its colour. The golden angle spreads any number of them evenly.
const embers = emit(
  EMBER.id,
  lasting(0.9, 1.5, (life) => [
    launch(life, { builtin: "index", times: 137.5 }, between(140, 640), { gravity: 150, drag: 3.2 }),
    sized(life, 0.3, "QuadIn"),
    fadeOut(life, "CubicIn"),
  ]),
  { count: 90, space: "node" },
);

const tail = emit(EMBER.id, sequence(spawn(sized(0, 0.7), tintTo(0, 255, 190, 90)), sized(0.3, 0)), {
  count: 75,
  each: 0.008,
});

const fireworks = emit(
  ROCKET.id,
  spawn(
    sequence(
      anyColour(-80),
      launch(0.7, between(-42, 42), between(620, 880), { gravity: 300, drag: 1.8 }),
      targeted(HEAD.id, hide()),
      embers,
    ),
    tail,
  ),
  { count: 5, each: 0.4 },
);

/** What a new Emit holds: few blocks, and each easy to change. */
export const FIRST_EMIT = {
  templates: [SPARKLE],
  action: emit(
    SPARKLE.id,
    lasting(0.8, 1.2, (life) => [
      launch(life, between(-30, 30), between(380, 620), { gravity: 700 }),
      sized(life, 0, "CubicIn"),
    ]),
    { count: 24, each: 0.025 },
  ),
};

const PLAIN_STAGE: StageSeen = {
  width: 960,
  height: 640,
  at: (across, up) => [960 * (across - 0.5), 640 * (up - 0.5)],
};

const suiting = (fitted: (stage: StageSeen) => Action) => ({ action: fitted(PLAIN_STAGE), fitted });

export const PARTICLE_PRESETS = [
  { name: "Sparkle", action: sparkle, templates: [SPARKLE], demo: { y: 0.52 } },
  { name: "Confetti", action: confetti, templates: [PAPER], demo: { width: 800, y: 0.08 } },
  { name: "Coins to a target", ...suiting(coins), templates: [COIN], demo: { width: 600, y: 0.4 } },
  { name: "Smoke", action: smoke, templates: [PUFF], demo: { y: 0.1 } },
  { name: "Dust", action: spawn(dustTo(-78), dustTo(78)), templates: [DUST], demo: { width: 340, y: 0.35 } },
  { name: "Fire", action: fire, templates: [FLAME], demo: { width: 360, y: 0.22 } },
  { name: "Rain", ...suiting(rain), templates: [DROP] },
  { name: "Snow", ...suiting(snow), templates: [FLAKE] },
  { name: "Trail", action: trail, templates: [GLOW], demo: { y: 0.5, moves: true } },
  { name: "Fireworks", action: fireworks, templates: [ROCKET, EMBER], demo: { width: 760, y: 0.12 } },
];
