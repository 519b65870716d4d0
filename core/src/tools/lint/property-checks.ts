import { everyLeaf, type Item, LOOP } from "../../compile/item.js";
import type { Lane } from "../../compile/lanes.js";
import { isOffset, isSeries } from "../../compile/overlap.js";
import { LINE, TURN } from "../../math/curves.js";
import { EPSILON } from "../../math/time.js";
import { CUSTOM, OPACITY, ROTATION, restingValue } from "../../model/properties.js";
import type { Inspection } from "./inspection.js";
import { type LeafRun, runsForEach, runsOf } from "./runs.js";
import { rounded, seconds, titleOf, type Warning } from "./warning.js";

const neverOverlap = (items: Item[]): boolean => isSeries(items) && items.every((item) => neverOverlap(item.items));

/** Offsets add up as meant. Anything else that overlaps hides, or is thrown off by, the other. */
export function fights({ actor, property: { additive }, items }: Lane, { horizon, lanes }: Inspection): Warning[] {
  if (neverOverlap(items) || (additive && items.every(isOffset))) return [];
  const warnings = new Map<Item["action"], Warning>();
  const warn = ({ action }: Item, problem: () => string): void => {
    if (warnings.has(action)) return;
    warnings.set(action, { code: "fight", message: `${titleOf(action)} ${problem()}`, action, node: actor.id });
  };
  let active: LeafRun[] = [];
  for (const run of runsOf(items, 2 * horizon + 1, "earliest", runsForEach(lanes.length)).sort(
    (a, b) => a.start - b.start,
  )) {
    active = active.filter(({ end }) => end > run.start + EPSILON).slice(-16);
    for (const other of active) {
      if (run.end <= other.start + EPSILON) continue;
      const [earlier, later] = other.item.order < run.item.order ? [other.item, run.item] : [run.item, other.item];
      const when = (): string => `at ${seconds(run.start)}`;
      if (!additive) {
        const hidden = earlier.length && later.length ? earlier : earlier.length ? later : earlier;
        const winner = hidden === earlier ? later : earlier;
        warn(hidden, () => `is overridden by ${titleOf(winner.action)} ${when()}`);
        continue;
      }
      for (const [item, rival] of [
        [earlier, later],
        [later, earlier],
      ] as const) {
        if (rival.motion?.follows) warn(item, () => `is overridden by ${titleOf(rival.action)} ${when()}`);
        else if (!item.motion?.gain && item.length)
          warn(item, () => `misses its target: ${titleOf(rival.action)} also moves the node ${when()}`);
      }
    }
    active.push(run);
  }
  return [...warnings.values()];
}

/** A loop that goes out and back but not all the way, or an endless one that runs off without bound. */
export function drifts(lane: Lane, { lapOf }: Inspection): Warning[] {
  const { actor, property, items } = lane;
  const { name, index, kind, wrap, additive } = property;
  // Only these have By actions.
  if (index === OPACITY || index >= CUSTOM || kind === "flag" || kind === "string") return [];
  const loops: Item[] = [];
  const find = (list: Item[]): void => {
    for (const item of list) {
      if (item.kind === LOOP && item.length) loops.push(item);
      find(item.items);
    }
  };
  find(items);
  return loops.flatMap((loop) => {
    const lap = lapOf(lane, loop);
    const first = lap(restingValue(property, actor.node) as number, loop.period);
    const net = lap(first, loop.period) - first;
    const spins = !!wrap;
    if (Math.abs(spins ? net - 360 * Math.round(net / 360) : net) < 1e-6) return [];
    let farthest = 0;
    for (let i = 1; i < 32; i++) {
      farthest = Math.max(farthest, Math.abs(lap(first, (loop.period * i) / 32) - first));
    }
    const straight = everyLeaf(loop, (motion) => motion.curve === LINE);
    const nearlyReturns = straight && Math.abs(net) < farthest / 3;
    if (!nearlyReturns && (spins || loop.laps < Infinity)) return [];
    const { action } = loop;
    const message = `${titleOf(action)} drifts: ${name} changes by ${rounded(net)}${additive ? " px" : spins ? "°" : ""} every lap`;
    return { code: "drift", message, action, node: actor.id };
  });
}

/** RotateTo takes the short way, so an angle past a half turn often turns less than it reads. */
export function shortTurns(lane: Lane, { valueAt, horizon, lanes }: Inspection): Warning[] {
  const { actor, property, items } = lane;
  const isWide = (motion: Item["motion"]): boolean => motion?.curve === TURN && Math.abs(motion.shift) > 180;
  if (property.index !== ROTATION || items.every((item) => everyLeaf(item, (motion) => !isWide(motion)))) return [];
  const seen = new Set<Item>();
  return runsOf(items, horizon, "earliest", runsForEach(lanes.length))
    .filter(({ item }) => isWide(item.motion) && !seen.has(item) && seen.add(item))
    .flatMap(({ item, start }) => {
      const angle = item.motion!.shift;
      const from = valueAt(lane, start) % 360;
      const typed = angle - from;
      if (Math.abs(typed) <= 180 + EPSILON) return [];
      const turned = rounded(typed - 360 * Math.sign(typed));
      const message = `RotateTo ${angle}° from ${rounded(from)}° turns by ${turned}°, not ${rounded(typed)}°. RotateBy turns all the way`;
      return { code: "short-turn", message, action: item.action, node: actor.id };
    });
}
