import { EPSILON } from "../../math/time.js";
import { restingValue } from "../../model/actor.js";
import { compile } from "../../player/compiler.js";
import { everyLeaf, type Item, LOOP } from "../../player/item.js";
import { addsUp, type Lane } from "../../player/lanes.js";
import { isOffset, isSeries } from "../../player/overlap.js";
import { Table } from "../../player/table.js";
import { type Inspection, type LeafRun, runsOf } from "./runs.js";
import { rounded, seconds, titleOf, type Warning } from "./warning.js";

const neverOverlap = (items: Item[]): boolean => isSeries(items) && items.every((item) => neverOverlap(item.items));

/** Offsets add up as meant. Anything else that overlaps hides, or is thrown off by, the other. */
export function fights({ actor, field, items }: Lane, { horizon }: Inspection): Warning[] {
  if (neverOverlap(items) || (addsUp(field) && items.every(isOffset))) return [];
  const warnings: Warning[] = [];
  let active: LeafRun[] = [];
  for (const run of runsOf(items, 2 * horizon + 1, "earliest").sort((a, b) => a.start - b.start)) {
    active = active.filter(({ end }) => end > run.start + EPSILON).slice(-16);
    for (const other of active) {
      if (run.end <= other.start + EPSILON) continue;
      const [earlier, later] = other.item.order < run.item.order ? [other.item, run.item] : [run.item, other.item];
      const when = `at ${seconds(run.start)}`;
      if (!addsUp(field)) {
        const hidden = earlier.length && later.length ? earlier : earlier.length ? later : earlier;
        const winner = hidden === earlier ? later : earlier;
        const message = `${titleOf(hidden.plan.action)} is overridden by ${titleOf(winner.plan.action)} ${when}`;
        warnings.push({ code: "fight", message, action: hidden.plan.action, node: actor.id });
        continue;
      }
      for (const [item, rival] of [
        [earlier, later],
        [later, earlier],
      ] as const) {
        const { action } = item.plan;
        const rivalTitle = titleOf(rival.plan.action);
        const hidden = rival.motion?.follows;
        if (!hidden && (item.motion?.gain || !item.length)) continue;
        const message = hidden
          ? `${titleOf(action)} is overridden by ${rivalTitle} ${when}`
          : `${titleOf(action)} misses its target: ${rivalTitle} also moves the node ${when}`;
        warnings.push({ code: "fight", message, action, node: actor.id });
      }
    }
    active.push(run);
  }
  return warnings;
}

/** Copies without the addresses that they have in the clip's own table. */
const unplaced = (items: Item[]): Item[] =>
  items.map((item) => ({ ...item, address: -1, items: unplaced(item.items) }));

const UNITS: Record<string, string> = { x: " px", y: " px", rotation: "°", skewX: "°", skewY: "°" };
const MAY_DRIFT = /^(x|y|rotation|scale[XY]|skew[XY]|r|g|b)$/;

/** A loop that goes out and back but not all the way, or an endless one that runs off without bound. */
export function drifts({ actor, field, items }: Lane): Warning[] {
  if (!MAY_DRIFT.test(field)) return [];
  const loops: Item[] = [];
  const find = (list: Item[]): void => {
    for (const item of list) {
      if (item.kind === LOOP && item.length) loops.push(item);
      find(item.items);
    }
  };
  find(items);
  return loops.flatMap((loop) => {
    const table = new Table();
    const lap = compile(table, unplaced(loop.items), addsUp(field));
    const first = table.valueAt(lap, restingValue(actor, field) as number, loop.period);
    const net = table.valueAt(lap, first, loop.period) - first;
    const spins = field === "rotation" || field.startsWith("skew");
    if (Math.abs(spins ? net - 360 * Math.round(net / 360) : net) < 1e-6) return [];
    let farthest = 0;
    for (let i = 1; i < 32; i++) {
      farthest = Math.max(farthest, Math.abs(table.valueAt(lap, first, (loop.period * i) / 32) - first));
    }
    const straight = everyLeaf(loop, (motion) => !motion.curve);
    const nearlyReturns = straight && Math.abs(net) < farthest / 3;
    if (!nearlyReturns && (spins || loop.laps < Infinity)) return [];
    const { action } = loop.plan;
    const message = `${titleOf(action)} drifts: ${field} changes by ${rounded(net)}${UNITS[field] ?? ""} every lap`;
    return { code: "drift", message, action, node: actor.id };
  });
}

/** RotateTo takes the short way, so an angle past a half turn often turns less than it reads. */
export function shortTurns({ actor, field, items }: Lane, { channels, horizon }: Inspection): Warning[] {
  const isWide = (motion: Item["motion"]): boolean => !!motion?.wraps && Math.abs(motion.shift) > 180;
  if (field !== "rotation" || items.every((item) => everyLeaf(item, (motion) => !isWide(motion)))) return [];
  return runsOf(items, horizon, "earliest")
    .filter(({ item }, index, runs) => isWide(item.motion) && runs.findIndex((run) => run.item === item) === index)
    .flatMap(({ item, start }) => {
      const angle = item.motion!.shift;
      const from = channels.numberAt(actor, field, start) % 360;
      const typed = angle - from;
      if (Math.abs(typed) <= 180 + EPSILON) return [];
      const turned = rounded(typed - 360 * Math.sign(typed));
      const message = `RotateTo ${angle}° from ${rounded(from)}° turns by ${turned}°, not ${rounded(typed)}°. RotateBy turns all the way`;
      return { code: "short-turn", message, action: item.plan.action, node: actor.id };
    });
}
