// The eases of docs/format.md, each written out on its own. Shares no code with the runtime.
const { sin, cos, sqrt, PI } = Math;

function bounceOut(t) {
  if (t < 1 / 2.75) return 7.5625 * t * t;
  if (t < 2 / 2.75) return 7.5625 * (t - 1.5 / 2.75) ** 2 + 0.75;
  if (t < 2.5 / 2.75) return 7.5625 * (t - 2.25 / 2.75) ** 2 + 0.9375;
  return 7.5625 * (t - 2.625 / 2.75) ** 2 + 0.984375;
}

function easeIn(family, t, { period = 0.3, overshoot = 1.70158, rate }, mode) {
  const s = mode === "InOut" ? overshoot * 1.525 : overshoot;
  return {
    "": t ** rate,
    Sine: 1 - cos((t * PI) / 2),
    Quad: t ** 2,
    Cubic: t ** 3,
    Quart: t ** 4,
    Quint: t ** 5,
    Expo: 2 ** (10 * (t - 1)) - (mode === "In" ? 0.001 : 0),
    Circ: 1 - sqrt(1 - t * t),
    Back: (s + 1) * t ** 3 - s * t ** 2,
    Bounce: 1 - bounceOut(1 - t),
    Elastic: -(2 ** (10 * (t - 1))) * sin(((t - 1 - period / 4) * 2 * PI) / period),
  }[family];
}

function bisect(isReached, low, high) {
  for (let i = 0; i < 60; i++) {
    const middle = (low + high) / 2;
    if (isReached(middle)) high = middle;
    else low = middle;
  }
  return high;
}

export function ease(spec, t) {
  if (t <= 0) return 0;
  if (t >= 1) return 1;
  const settings = typeof spec === "string" ? { type: spec } : spec;
  if (settings.type === "CubicBezier") {
    const [x1, y1, x2, y2] = settings.points;
    const along = (a, b, s) => 3 * (1 - s) ** 2 * s * a + 3 * (1 - s) * s * s * b + s ** 3;
    return along(
      y1,
      y2,
      bisect((s) => along(x1, x2, s) >= t, 0, 1),
    );
  }
  const [, family, mode] = settings.type.match(/^(.*?)(InOut|In|Out)$/);
  const rise = (u) => easeIn(family, u, settings, mode);
  if (mode === "In") return rise(t);
  if (mode === "Out") return family ? 1 - rise(1 - t) : t ** (1 / settings.rate);
  return t < 0.5 ? rise(2 * t) / 2 : 1 - rise(2 - 2 * t) / 2;
}

const GRID = 2200;
const reached = new Map();

function firstTime(curve, level) {
  if (level < 1e-9) return 0;
  const bar = level > 1 - 1e-9 ? 1 + 1e-12 : level;
  for (let i = 1; i <= GRID; i++) {
    if (curve(i / GRID) >= bar) return bisect((t) => curve(t) >= bar, (i - 1) / GRID, i / GRID);
  }
  return 1;
}

/** The progress at which an ease first, or last, shows `level`. */
export function reach(spec, level, which) {
  const key = JSON.stringify([spec, level, which]);
  if (!reached.has(key)) {
    const mirrored = which === "last" && level > 1e-9 && /Back|Elastic|Bounce/.test(spec.type ?? spec);
    reached.set(
      key,
      mirrored ? 1 - firstTime((t) => 1 - ease(spec, 1 - t), 1 - level) : firstTime((t) => ease(spec, t), level),
    );
  }
  return reached.get(key);
}
