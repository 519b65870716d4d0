// What each leaf does, straight from docs/format.md: for each property, (start value, u) → value.
import { shakeOffset } from "./random";

const lerp = (a, b, u) => a + (b - a) * u;
const when = (value, make) => (value === undefined ? undefined : make);
const to = (end) => when(end, (v, u) => lerp(v, end, u));
const by = (delta) => when(delta, (v, u) => v + delta * u);
const set = (value) => () => value;
const from = (first) =>
  when(
    first,
    Object.assign((v, u) => lerp(first, v, u), { holds: first }),
  );
const restoring = (write) => Object.assign(write, { restores: true });
const shortest = (d) => (d > 180 + 1e-9 ? d - 360 : d < -180 - 1e-9 ? d + 360 : d);
const turnTo = (angle, wrap) => when(angle, (v, u) => (v % wrap) + shortest(angle - (v % wrap)) * u);
const turnBy = (angle, wrap) => when(angle, (v, u) => (v % wrap) + angle * u);
const hop = (a, u) => 4 * a.height * ((u * a.jumps) % 1) * (1 - ((u * a.jumps) % 1));
const cubic = (a, b, c, d, u) => (1 - u) ** 3 * a + 3 * (1 - u) ** 2 * u * b + 3 * (1 - u) * u * u * c + u ** 3 * d;

function spline(a, axis, u) {
  const segments = a.points.length - 1;
  const i = Math.trunc(u * segments);
  const t = u * segments - i;
  const p = (offset) => a.points[Math.min(Math.max(i + offset, 0), segments)][axis];
  const k = (1 - (a.tension ?? 0.5)) / 2;
  return (
    (2 * t ** 3 - 3 * t * t + 1) * p(0) +
    (t ** 3 - 2 * t * t + t) * k * (p(1) - p(-1)) +
    (3 * t * t - 2 * t ** 3) * p(1) +
    (t ** 3 - t * t) * k * (p(2) - p(0))
  );
}
const splineBy = (a) => ({ x: (v, u) => v + spline(a, 0, u), y: (v, u) => v + spline(a, 1, u) });
const splineTo = (a) => ({ x: (_, u) => spline(a, 0, u), y: (_, u) => spline(a, 1, u) });

function shake({ duration, x, y, angle, frequency = 12, draws }) {
  const swings = 2 * frequency * duration;
  const axis = (amount, s, count) =>
    amount && Object.assign((v, u) => v + shakeOffset(amount, s, count, u), { shakes: true });
  return { x: axis(x, draws[0], swings), y: axis(y, draws[1], 0.83 * swings), rotation: axis(angle, draws[2], swings) };
}

/** An Animate's frames, one entry for each unit of time. The tests use whole units. */
export const reel = (a) =>
  Array.from({ length: a.loops ?? 1 }, () => a.frames.flatMap((f) => Array(f.units ?? 1).fill(f.frame ?? f))).flat();

/** The textbook solution, which is good for a drag that is 0 or not tiny. */
function flight({ duration, drag = 0 }, velocity, pull) {
  return (v, u) => {
    const t = u * duration;
    if (!drag) return v + velocity * t + (pull * t * t) / 2;
    return v + (pull / drag) * t - ((velocity - pull / drag) * Math.expm1(-drag * t)) / drag;
  };
}

export const LEAVES = {
  Launch: (a) => ({
    x: flight(a, a.speed * Math.sin((a.angle * Math.PI) / 180), 0),
    y: flight(a, a.speed * Math.cos((a.angle * Math.PI) / 180), -(a.gravity ?? 0)),
  }),
  MoveBy: (a) => ({ x: by(a.x), y: by(a.y) }),
  MoveTo: (a) => ({ x: to(a.x), y: to(a.y) }),
  MoveFrom: (a) => ({ x: from(a.x), y: from(a.y) }),
  Place: (a) => ({ x: set(a.x), y: set(a.y) }),
  Shake: shake,
  JumpBy: (a) => ({ x: by(a.x), y: (v, u) => v + a.y * u + hop(a, u) }),
  JumpTo: (a) => ({ x: to(a.x), y: (v, u) => lerp(v, a.y, u) + hop(a, u) }),
  BezierBy: (a) => ({
    x: (v, u) => v + cubic(0, a.c1[0], a.c2[0], a.x, u),
    y: (v, u) => v + cubic(0, a.c1[1], a.c2[1], a.y, u),
  }),
  BezierTo: (a) => ({
    x: (v, u) => cubic(v, a.c1[0], a.c2[0], a.x, u),
    y: (v, u) => cubic(v, a.c1[1], a.c2[1], a.y, u),
  }),
  CatmullRomBy: splineBy,
  CatmullRomTo: splineTo,
  CardinalSplineBy: splineBy,
  CardinalSplineTo: splineTo,
  RotateBy: (a) => ({ rotation: by(a.angle) }),
  RotateTo: (a) => ({ rotation: turnTo(a.angle, 360) }),
  RotateFrom: (a) => ({ rotation: from(a.angle) }),
  ScaleBy: (a) => ({
    scaleX: when(a.x, (v, u) => lerp(v, v * a.x, u)),
    scaleY: when(a.y, (v, u) => lerp(v, v * a.y, u)),
  }),
  ScaleTo: (a) => ({ scaleX: to(a.x), scaleY: to(a.y) }),
  ScaleFrom: (a) => ({ scaleX: from(a.x), scaleY: from(a.y) }),
  SkewBy: (a) => ({ skewX: turnBy(a.x, 180), skewY: turnBy(a.y, 360) }),
  SkewTo: (a) => ({ skewX: turnTo(a.x, 180), skewY: turnTo(a.y, 360) }),
  FadeTo: (a) => ({ opacity: to(a.opacity) }),
  FadeFrom: (a) => ({ opacity: from(a.opacity) }),
  FadeIn: () => ({ opacity: to(255) }),
  FadeOut: () => ({ opacity: to(0) }),
  TintTo: (a) => ({ r: to(a.r), g: to(a.g), b: to(a.b) }),
  TintBy: (a) => ({ r: by(a.r), g: by(a.g), b: by(a.b) }),
  TintFrom: (a) => ({ r: from(a.r), g: from(a.g), b: from(a.b) }),
  FlashTo: (a) => ({ flash: to(a.amount) }),
  SaturateTo: (a) => ({ saturation: to(a.amount) }),
  Tween: (a) => ({ [a.property]: (v, u) => lerp(a.from ?? v, a.to, u) }),
  Blink: (a) => ({ visible: restoring((v, u, ended) => (ended ? v : (u * a.times + 1e-9) % 1 > 0.5 + 2e-9)) }),
  Animate(a) {
    const frames = reel(a);
    const write = (v, u, ended) =>
      ended && a.restoreOriginalFrame
        ? v
        : frames[Math.min(Math.max(Math.floor(u * frames.length + 1e-8), 0), frames.length - 1)];
    return frames.length ? { frame: a.restoreOriginalFrame ? restoring(write) : write } : {};
  },
  SetText: (a) => ({ text: set(a.text) }),
  Show: () => ({ visible: set(true) }),
  Hide: () => ({ visible: set(false) }),
  ToggleVisibility: () => ({ visible: (v) => !v }),
  SetOrder: (a) => ({ drawOrder: set(a.order) }),
  FlipX: (a) => ({ flipX: set(a.flip) }),
  FlipY: (a) => ({ flipY: set(a.flip) }),
};
