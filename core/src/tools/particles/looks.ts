// A particle's size, colour and spin, from its birth to its end.
import type { Action, Value } from "../../model/action.js";
import type { SceneNode } from "../../model/project.js";
import { isOn } from "../atlas/sheet.js";
import { rangeOf, rounded, type Settings, type Spread, scaled, spreadLost, within } from "./settings.js";

/** The engine's word for "as at the start", as a size or a radius. */
export const UNCHANGED = -1;

/** OpenGL's blend factors, and Creator's own numbers for them. */
const FACTORS: Record<number, string> = {
  1: "one",
  2: "alpha",
  4: "1 − alpha",
  769: "1 − colour",
  770: "alpha",
  771: "1 − alpha",
  774: "background",
};

/** `fades` is false where the engine's blending takes no notice of a particle's alpha. */
const BLENDS: Record<string, { blend: SceneNode["blend"]; fades: boolean }> = {
  "alpha, one": { blend: "add", fades: true },
  "one, one": { blend: "add", fades: false },
  "alpha, 1 − alpha": { blend: undefined, fades: true },
  "one, 1 − alpha": { blend: undefined, fades: true },
  "background, 1 − alpha": { blend: "multiply", fades: true },
  "one, 1 − colour": { blend: "screen", fades: false },
};

function blendOf(settings: Settings, warn: (warning: string) => void): (typeof BLENDS)[string] {
  const [source, destination] = [settings.number("blendFuncSource", 1), settings.number("blendFuncDestination", 771)];
  const known = BLENDS[`${FACTORS[source]}, ${FACTORS[destination]}`];
  if (known) return known;
  const blend = FACTORS[destination] === "one" ? "add" : undefined;
  warn(`blend factors ${source} and ${destination} match no blend mode, so it is ${blend ?? "normal"}`);
  return { blend, fades: true };
}

export interface Looks {
  /** What all particles start with. */
  node: Partial<SceneNode>;
  /** Blocks of no length, for what differs between particles. */
  birth: Action[];
  /** Blocks that run side by side for a particle's life. */
  blocks: Action[];
}

const isFixed = (value: Value): value is number => typeof value === "number";

function addSize(looks: Looks, settings: Settings, duration: Value): void {
  const [start, end] = [settings.spread("startParticleSize"), settings.spread("finishParticleSize")];
  const [first, last] = [within(start, 0), within(end, 0)];
  const size = rounded(first.mean || last.mean) || 1;
  const [from, to] = [rangeOf(scaled(first, 1 / size), "size"), rangeOf(scaled(last, 1 / size), "end size")];
  Object.assign(looks.node, { width: size, height: size });
  if (from !== 1) looks.birth.push({ type: "ScaleTo", duration: 0, x: from, y: from });
  if (end.mean !== UNCHANGED && to !== from) looks.blocks.push({ type: "ScaleTo", duration, x: to, y: to });
}

const CHANNELS = ["Red", "Green", "Blue", "Alpha"];

const levelOf = (settings: Settings, when: string, channel: string): Spread =>
  scaled(settings.spread(`${when}Color${channel}`, `${when}ColorVariance${channel}`), 255);

function addColour({ node, birth, blocks }: Looks, settings: Settings, duration: Value, fades: boolean): void {
  const levels = (when: string): Value[] =>
    CHANNELS.map((channel) => {
      const spread = within(levelOf(settings, when, channel), 0, 255);
      const [low, high] = [Math.round(spread.mean - spread.variance), Math.round(spread.mean + spread.variance)];
      return rangeOf({ mean: (low + high) / 2, variance: (high - low) / 2 });
    });
  const [r = 0, g = 0, b = 0, opacity = 0] = levels("start");
  const [endR = 0, endG = 0, endB = 0, endOpacity = 0] = levels("finish");
  if (isFixed(r) && isFixed(g) && isFixed(b)) Object.assign(node, { r, g, b });
  else birth.push({ type: "TintTo", duration: 0, r, g, b });
  if (endR !== r || endG !== g || endB !== b) blocks.push({ type: "TintTo", duration, r: endR, g: endG, b: endB });
  if (!fades) return;
  if (isFixed(opacity)) node.opacity = opacity;
  else birth.push({ type: "FadeTo", duration: 0, opacity });
  if (endOpacity !== opacity) blocks.push({ type: "FadeTo", duration, opacity: endOpacity });
}

function addSpin({ node, birth, blocks }: Looks, settings: Settings, duration: Value): void {
  const [start, end] = [settings.spread("rotationStart"), settings.spread("rotationEnd")];
  const turnBy = (turn: Spread): void => {
    if (rangeOf(turn)) blocks.push({ type: "RotateBy", duration, angle: rangeOf(turn) });
  };
  if (isOn(settings.entries.rotationIsDir) && !settings.number("emitterType")) {
    birth.push({ type: "RotateBy", duration: 0, angle: rangeOf(scaled(settings.spread("angle"), -1), "angle") });
    turnBy({ mean: end.mean - start.mean, variance: Math.hypot(start.variance, end.variance) });
  } else if (start.variance) {
    // A RotateTo would go the short way round.
    blocks.push({
      type: "Tween",
      name: "Spin",
      duration,
      property: "rotation",
      from: rangeOf(start),
      to: rangeOf(end),
    });
  } else {
    node.rotation = rounded(start.mean);
    turnBy(scaled(end, 1, -start.mean));
  }
}

/** The settings whose particles would be plainly more alike than the engine's. */
function narrowed(settings: Settings): string[] {
  const isNarrowed = (spread: Spread, scale: number, most?: number): boolean => spreadLost(spread, 0, most) > scale / 8;
  return ["start", "finish"].flatMap((when) => {
    const size = settings.spread(`${when}ParticleSize`);
    const colours = CHANNELS.some((channel) => isNarrowed(levelOf(settings, when, channel), 255, 255));
    const sizes = size.mean !== UNCHANGED && isNarrowed(size, Math.max(size.mean, size.variance / 2, 8));
    return [...(colours ? [`${when} colour`] : []), ...(sizes ? [`${when} size`] : [])];
  });
}

export function looksOf(settings: Settings, duration: Value, warn: (warning: string) => void): Looks {
  const { blend, fades } = blendOf(settings, warn);
  const looks: Looks = { node: blend ? { blend } : {}, birth: [], blocks: [] };
  const names = narrowed(settings);
  if (names.length)
    warn(`${names.join(", ")}: the variance passes the limits, so the particles are more alike than the engine's`);
  addSize(looks, settings, duration);
  addColour(looks, settings, duration, fades);
  addSpin(looks, settings, duration);
  return looks;
}
