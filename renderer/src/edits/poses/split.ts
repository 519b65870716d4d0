import type { Action, Ease, Point, Value } from "@actionline/core";
import { easing, type Timing } from "@actionline/core/authoring";
import { propertyOf } from "@actionline/core/scene";
import { fieldOf, infoOf, withId } from "../blocks/blocks";
import { mapCoordinates } from "../blocks/positions";
import { mappedValue, offsetValue, roundedFinely } from "../blocks/values";
import { patched, tidyNumber } from "../doc";
import { endValueOf, fieldFor, withNumbers } from "./block-end";
import { channelOf, type Values } from "./channels";

// Cutting a leaf in two. The first part is all plain numbers, and the last keeps the parameters and random ranges. So
// the block still ends where a game says, and draws as many random numbers as before.

type Spot = [number, number];

const between = (from: Spot, to: Spot, share: number): Spot =>
  [0, 1].map((axis) => roundedFinely(from[axis]! + (to[axis]! - from[axis]!) * share)) as Spot;

const positionOf = ({ x, y }: Values): Spot => [roundedFinely(Number(x)), roundedFinely(Number(y))];

/** Offsets count from where their block starts, which for the last part is `start`. */
const countedFrom = (action: Action, start: Spot): Action =>
  infoOf(action).mode === "by" ? mapCoordinates(action, (value, axis) => mappedValue(value, 1, -start[axis])) : action;

interface Cut {
  action: Action;
  resolved: Action;
  /** How far the block has come, after its ease. */
  progress: number;
  /** The pose as the block starts, and at the cut. */
  start: Values;
  now: Values;
}

function cutLine({ action: block, resolved, progress, now }: Cut): Action[] {
  const [action, plain] = [withNumbers(block), withNumbers(resolved)];
  const [first, last]: [Record<string, Value>, Record<string, Value>] = [{}, {}];
  for (const property of channelOf(action)!.properties) {
    const [field, value] = [fieldFor(action, property), endValueOf(action, property)];
    if (value === undefined || (action.type === "Tween" && property !== action.property)) continue;
    const amount = endValueOf(plain, property) as number;
    if (infoOf(action).mode !== "by") first[field] = roundedFinely(Number(now[property]));
    else if (propertyOf(property).multiplies) {
      first[field] = roundedFinely(1 + (amount - 1) * progress) || 1e-6;
      last[field] = mappedValue(value, 1 / first[field]);
    } else {
      first[field] = roundedFinely(amount * progress);
      last[field] = mappedValue(value, 1, -first[field]);
    }
  }
  return [patched(plain, first), patched(action, { ...last, ...(action.type === "Tween" && { from: undefined }) })];
}

/** By de Casteljau's construction, so both parts lie on the old curve. */
function cutBezier({ action, resolved, progress, start }: Cut): Action[] {
  const { c1, c2, x, y } = resolved as Action<"BezierBy", number>;
  const origin: Spot = infoOf(action).mode === "by" ? [0, 0] : positionOf(start);
  const [a, b, c] = [between(origin, c1, progress), between(c1, c2, progress), between(c2, [x, y], progress)];
  const [d, e] = [between(a, b, progress), between(b, c, progress)];
  const at = between(d, e, progress);
  const movedTo = (key: "c1" | "c2", spot: Spot): Value[] =>
    (fieldOf(action, key) as Point).map((value, axis) => mappedValue(value, 1, spot[axis]! - { c1, c2 }[key][axis]!));
  return [
    patched(resolved, { c1: a, c2: d, x: at[0], y: at[1] }),
    countedFrom(patched(action, { c1: movedTo("c1", e), c2: movedTo("c2", c) }), at),
  ];
}

function cutSpline({ action, resolved, progress, start, now }: Cut): Action[] {
  const points = fieldOf(resolved, "points") as Spot[];
  const place = Math.max(1e-3, Math.min(progress, 0.999)) * (points.length - 1);
  const [[x, y], [fromX, fromY]] = [positionOf(now), positionOf(start)];
  const [offsetX, offsetY] = infoOf(action).mode === "by" ? [fromX - points[0]![0], fromY - points[0]![1]] : [0, 0];
  const at: Spot = [roundedFinely(x - offsetX), roundedFinely(y - offsetY)];
  const later = (fieldOf(action, "points") as Point[]).slice(Math.floor(place + 1e-6) + 1);
  return [
    patched(resolved, { points: [...points.slice(0, Math.ceil(place - 1e-6)), at] }),
    countedFrom(patched(action, { points: [at, ...later] }), at),
  ];
}

/** Part of a hop is a lower hop, since any piece of a parabola is one. Gives each piece with the progress at its end. */
function cutJump({ action, resolved, progress, start }: Cut): [Action, number][] {
  const { x, y, height, jumps } = resolved as Action<"JumpBy", number>;
  const isBy = infoOf(action).mode === "by";
  const hops =
    Math.abs(progress * jumps - Math.round(progress * jumps)) < 1e-6 ? Math.round(progress * jumps) : progress * jumps;
  const stops = [...new Set([Math.floor(hops), hops, Math.ceil(hops), jumps])].filter((stop) => stop > 0);
  const placeAt = (stop: number): Spot => {
    const [across, up] = between(isBy ? [0, 0] : positionOf(start), [x, y], stop / jumps);
    return [across, roundedFinely(up + 4 * height * (stop % 1) * (1 - (stop % 1)))];
  };
  return stops.map((stop, index) => {
    const from = stops[index - 1] ?? 0;
    const isWhole = stop - from >= 1;
    const arc = isWhole ? { jumps: stop - from } : { jumps: 1, height: roundedFinely(height * (stop - from) ** 2) };
    const [endX, endY] = placeAt(stop);
    const piece = stop === jumps ? patched(action, arc) : patched(resolved, { ...arc, x: endX, y: endY });
    return [countedFrom(piece, placeAt(from)), stop / jumps];
  });
}

export const WORST_FIT = 0.02;

/** The CubicBezier that has come this far after a third and after two thirds of its time. */
export function easeThrough(early: number, late: number): Ease<number> {
  const heights = [3 * early - 1.5 * late + 1 / 3, 3 * late - 1.5 * early - 5 / 6];
  const points = [1 / 3, heights[0]!, 2 / 3, heights[1]!].map((value) => Number(value.toFixed(4)) + 0);
  return { type: "CubicBezier", points } as Ease<number>;
}

/** The CubicBezier that follows an ease from one share of its time to another. Undefined if none comes close. */
function partOfEase(ease: Ease<number>, from: number, to: number): Ease | undefined {
  const curve = easing(ease);
  const rise = curve(to) - curve(from);
  const part = (share: number): number => (curve(from + share * (to - from)) - curve(from)) / rise;
  const fitted = easeThrough(part(1 / 3), part(2 / 3));
  const isClose = (share: number): boolean => Math.abs((easing(fitted)(share) - part(share)) * rise) < WORST_FIT;
  return rise && Array.from({ length: 19 }, (_, i) => (i + 1) / 20).every(isClose) ? fitted : undefined;
}

export interface Split {
  before: Action[];
  after: Action[];
  /** The parts together have the timing that the whole had. */
  keepsEase: boolean;
}

/**
 * Cuts a leaf at a share of its length. Each part has the block's ease, as between any two poses, or with `exactly`
 * its own piece of that ease.
 */
export function splitLeaf(timing: Timing, share: number, start: Values, now: Values, exactly: boolean): Split {
  const { action, resolved, length, reaches } = timing;
  const ease = resolved.ease === "Linear" ? undefined : (resolved.ease as Ease<number> | undefined);
  const cut = { action, resolved, start, now, progress: ease ? easing(ease)(share) : share };
  const { curve } = infoOf(action);
  const hops = curve === "jump" && fieldOf(resolved, "jumps") && cut.progress > 1e-3 && cut.progress < 0.999;
  const shareAt = (progress: number): number =>
    progress === 1
      ? 1
      : Math.abs(progress - cut.progress) < 1e-6
        ? share
        : reaches
          ? reaches(progress) / length
          : progress;
  const cutter = curve === "bezier" ? cutBezier : curve === "spline" ? cutSpline : cutLine;
  const pieces: [Action, number][] = hops
    ? cutJump(cut).map(([piece, progress]) => [piece, shareAt(progress)])
    : cutter(cut).map((piece, index) => [piece, index ? 1 : share]);

  const whole = fieldOf(resolved, "duration") as number;
  const result: Split = { before: [], after: [], keepsEase: true };
  for (const [index, [piece, to]] of pieces.entries()) {
    const from = pieces[index - 1]?.[1] ?? 0;
    const [begins, ends] = [tidyNumber(whole * from), tidyNumber(whole * to)];
    const duration = to === 1 ? offsetValue(fieldOf(action, "duration") as Value, -begins) : tidyNumber(ends - begins);
    const fitted = ease && (exactly || curve) ? partOfEase(ease, from, to) : undefined;
    result.keepsEase &&= !ease || !!fitted;
    const part = patched(piece, { duration, code: undefined, ...(fitted && { ease: fitted }) });
    (to <= share ? result.before : result.after).push(to === 1 ? part : withId(part));
  }
  return result;
}
