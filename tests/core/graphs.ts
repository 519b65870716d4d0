// Random action graphs. Times lie on a coarse grid, so that starts and ends often coincide.
import fc from "fast-check";

/** Seeded, so that a failure repeats. FUZZ_SEED and FUZZ_SCALE explore further. */
export const runs = (count) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: count * Number(process.env.FUZZ_SCALE ?? 1),
});

export const pick = (...values) => fc.constantFrom(...values);

/** The values of fields, by kind. */
export const VALUES = {
  duration: pick(0.5, 1, 0.1, 0.2, 0.3, 0.75, 0),
  px: fc.integer({ min: -200, max: 200 }),
  angle: fc.oneof(fc.integer({ min: -800, max: 800 }), pick(90, 180, 360)),
  level: fc.integer({ min: 0, max: 255 }),
  factor: pick(2, 0.5, -1, 1.25, 0),
  tension: pick(0, 1, -0.5),
  speed: pick(2, 0.5),
  frameDuration: pick(0.1, 0.25, 0),
  frame: pick("f0", "f1", "f2", { frame: "f3", units: 2 }),
  count: pick,
};

const SMOOTH = ["QuadIn", "SineOut", "CubicInOut", "QuintOut", "CircIn", "ExpoOut", "Linear", { type: "Out", rate: 2 }];
const TURNING = [
  "BackIn",
  "BackOut",
  "BackInOut",
  "BounceOut",
  "BounceIn",
  "ElasticOut",
  { type: "ElasticIn", period: 0.45 },
];
const ease = pick(...SMOOTH, { type: "CubicBezier", points: [0.3, 0.1, 0.6, 0.9] }, ...TURNING);

export const of = (types, fields = {}) =>
  fc.record({ type: pick(...types.split(" ")), ...fields }, { noNullPrototype: true });

export function familiesOf({ duration, px, angle, level, factor, tension, frameDuration, frame, count }) {
  const point = fc.tuple(px, px);
  const points = fc.array(point, { minLength: 1, maxLength: 4 });
  const axes = (types, value) =>
    fc.oneof(
      of(types, { duration, x: value, y: value }),
      of(types, { duration, x: value }),
      of(types, { duration, y: value }),
    );
  return {
    position: [
      axes("MoveBy MoveTo MoveBy MoveTo MoveFrom", px),
      of("JumpBy JumpTo", { duration, x: px, y: px, height: px, jumps: count(1, 2, 0) }),
      of("BezierBy BezierTo", { duration, c1: point, c2: point, x: px, y: px }),
      of("CatmullRomBy CatmullRomTo", { duration, points }),
      of("CardinalSplineBy CardinalSplineTo", { duration, points, tension }),
      of("Place", { x: px, y: px }),
    ],
    turning: [of("RotateBy RotateTo RotateBy RotateTo RotateFrom", { duration, angle }), axes("SkewBy SkewTo", angle)],
    amounts: [
      axes("ScaleBy ScaleTo ScaleFrom", factor),
      of("FadeTo FadeFrom", { duration, opacity: level }),
      of("FadeIn FadeOut", { duration }),
      of("TintTo TintBy TintFrom", { duration, r: level, g: level, b: level }),
      of("Tween", { duration, property: pick("fill"), to: px }),
      of("Tween", { duration, property: pick("fill"), from: px, to: px }),
    ],
    switches: [
      of("Show Hide ToggleVisibility"),
      of("Blink", { duration, times: count(1, 2, 3) }),
      of("FlipX FlipY", { flip: fc.boolean() }),
      of("Animate", {
        frames: fc.array(frame, { maxLength: 3 }),
        frameDuration,
        loops: count(1, 2),
        restoreOriginalFrame: fc.boolean(),
      }),
    ],
  };
}

const FAMILIES = familiesOf(VALUES);

const sometimes = (weight, rare) => fc.oneof({ arbitrary: fc.constant({}), weight }, { arbitrary: rare, weight: 1 });
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));

/** `moreContainers` makes further containers of a child, and `endless` are further leaves that never end. */
export function actions(
  leaves,
  { removals = true, eases = ease, depth: deepest = 4, values = VALUES, moreContainers = () => [], endless = [] } = {},
) {
  const { duration, speed, count } = values;
  const maybeEased = sometimes(3, fc.record({ ease: eases }));
  const leaf = fc.oneof(
    { arbitrary: merged(fc.oneof(...leaves), maybeEased), weight: 24 },
    { arbitrary: of("DelayTime", { duration }), weight: 6 },
    { arbitrary: of("CallFunc", { event: pick("e0", "e1", "e2") }), weight: 6 },
    { arbitrary: of("RemoveSelf"), weight: removals ? 1 : 0 },
  );
  const containers = (child) => [
    of("Sequence Spawn", { children: fc.array(child, { maxLength: 3 }) }),
    of("Sequence Spawn", { children: fc.array(child, { minLength: 2, maxLength: 3 }) }),
    of("Repeat", { times: count(2, 3, 1, 0, 6), child }),
    fc.oneof(of("Speed", { speed, child }), of("Targeted", { target: pick("a", "b"), child })),
    ...moreContainers(child),
  ];
  const maybeDisabled = sometimes(30, fc.constant({ disabled: true }));
  const finite = fc.memo((depth) => {
    if (depth <= 1) return leaf;
    const child = finite(depth - 1);
    return fc.oneof(
      leaf,
      ...[...containers(child), of("ReverseTime", { child })].map((each) => merged(each, maybeEased, maybeDisabled)),
    );
  });
  const any = fc.memo((depth) =>
    depth <= 2
      ? fc.oneof(finite(2), of("RepeatForever", { child: finite(2) }), ...endless)
      : fc.oneof(
          finite(depth),
          finite(depth),
          of("RepeatForever", { child: finite(depth - 1) }),
          fc.oneof(...containers(any(depth - 1))),
        ),
  );
  return { finite: finite(deepest), any: any(deepest) };
}

/** Mostly one family of leaves at a time, since actions meet only when they share a property. */
export const byFamily = (make, families = FAMILIES) =>
  fc.oneof(...[...Object.values(families), Object.values(families).flat()].map(make));

export const projectOf = (tracks) => ({
  format: "actionline",
  version: 1,
  nodes: [
    {
      id: "a",
      x: 10,
      y: -20,
      rotation: 30,
      scaleX: 1.5,
      opacity: 200,
      frame: "idle",
      children: [{ id: "b", skewX: -15 }],
    },
  ],
  clips: [{ name: "main", tracks }],
});

export const projects = (options) =>
  byFamily(
    (leaves) =>
      fc.array(fc.record({ target: pick("a", "a", "b"), action: actions(leaves, options).any }), {
        minLength: 1,
        maxLength: 3,
      }),
    options?.families,
  ).map(projectOf);

export const finiteActions = (options) => byFamily((leaves) => actions(leaves, options).finite, options?.families);

/** Options for graphs of what version 2 added. */
export const VERSION_2 = {
  families: {
    position: FAMILIES.position,
    order: [of("SetOrder", { order: VALUES.px })],
    colour: [
      of("FlashTo SaturateTo", { duration: VALUES.duration, amount: pick(1, 0, 0.3) }),
      of("Tween", { duration: VALUES.duration, property: pick("flash", "saturation"), to: pick(-1, 0.6, 3) }),
    ],
  },
  eases: of("BackIn BackOut BackInOut", { overshoot: pick(0.6, 4, 9) }),
};

export const smoothEases = pick(...SMOOTH);
export const anyEase = ease;

export const HORIZON = 8;

/** Times on the grid, where things start and end, and off it. */
export const times = fc.array(
  fc.oneof(
    fc.integer({ min: 0, max: 40 }).map((n) => n / 20),
    fc.integer({ min: 0, max: 200 }).map((n) => (n + 0.37137) / 100),
    fc.integer({ min: 0, max: 10 * HORIZON - 1 }).map((n) => (n + 0.61803) / 10),
  ),
  { minLength: 6, maxLength: 10 },
);
