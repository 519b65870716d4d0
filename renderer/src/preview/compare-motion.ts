import { createPlayer, FormatError, type FullPose, type Params, type Player, type Project } from "@actionline/core";
import { type Timing, trackTimer } from "@actionline/core/authoring";
import { compose, identity, type Matrix } from "../edits/nodes/matrix";
import { type NodeEntry, nodeIndex } from "../edits/nodes/node-tree";

// Plays the first clip of two projects side by side, and finds how nodes differ on the stage.

/** A node before an edit, and the one after it that should move the same. */
export interface Pair {
  old: string;
  now: string;
  /** Where the old anchor is, in the new node's pixels. */
  anchor: [number, number];
}

export interface Difference {
  /** In pixels, at the most. */
  distance: number;
  aspects: Set<"place" | "shape" | "look" | "events">;
}

export interface Trial {
  params: Params;
  seed: number;
}

interface Shown {
  pose: FullPose;
  matrix: Matrix;
  /** Opacity, colour, what a flash keeps and saturation, from 0 to 1, as the ancestors leave them. */
  levels: number[];
  isSeen: boolean;
}

const LEVELS = ["opacity", "r", "g", "b"] as const;
const CARRIED = new Set([
  ..."x y rotation scaleX scaleY skewX skewY visible removed flash saturation".split(" "),
  ...LEVELS,
]);

function stageAt(player: Player, nodes: ReadonlyMap<string, NodeEntry>, time: number): (id: string) => Shown {
  player.seek(time);
  const known = new Map<string, Shown>();
  return function shown(id: string): Shown {
    let result = known.get(id);
    if (result) return result;
    const { parent } = nodes.get(id)!;
    const [pose, outer, matrix] = [player.pose(id), parent && shown(parent.node.id), identity()];
    compose(matrix, outer?.matrix ?? identity(), pose);
    const own = [...LEVELS.map((key) => pose[key] / 255), 1 - (pose.flash ?? 0), pose.saturation ?? 1];
    const levels = own.map((level, i) => level * (outer?.levels[i] ?? 1));
    result = { pose, matrix, levels, isSeen: pose.visible && !pose.removed && (outer?.isSeen ?? true) };
    known.set(id, result);
    return result;
  };
}

/** When blocks start and end, in the first lap of each loop, and when the third lap ends. */
function edgesOf(project: Project, { params, seed }: Trial): number[] {
  const clip = project.clips[0]!;
  const time = trackTimer(project, { ...clip, params: { ...clip.params, ...params } }, seed);
  const edges: number[] = [];
  // `clock` takes the time of a block's parent to the clip's. An ease can squeeze a whole block into one frame.
  const visit = (
    { start, length, period, laps, parts, reversed, unease }: Timing,
    clock: (time: number) => number,
  ): void => {
    edges.push(clock(start), clock(start + length), clock(start + period * Math.min(laps, 3)));
    const inner = (time: number): number => {
      const turned = reversed ? length - time : time;
      return clock(start + (unease ? unease(Math.min(turned, length)) : turned));
    };
    for (const part of parts) if (part.start < Infinity) visit(part, inner);
  };
  const earlier = new Map<string, number>();
  for (const track of clip.tracks) {
    const nth = earlier.get(track.target) ?? 0;
    earlier.set(track.target, nth + 1);
    visit(time(track, nth), (seconds) => seconds);
  }
  return edges.filter(Number.isFinite);
}

/** Of a span. It is no round fraction, where a Blink or a jump would be at a turning point. */
const WITHIN = 0.618;
const EVEN_STEPS = 24;

/** A time between each two edges, some evenly spread and one after all, thinned out to about `most`. */
function timesBetween(edges: number[], most: number): number[] {
  const sorted = [...new Set([0, ...edges.map((edge) => Number(edge.toFixed(5)))])].sort((a, b) => a - b);
  const end = sorted.at(-1)!;
  const steps = end ? Math.min(EVEN_STEPS, most) : 0;
  const stride = Math.ceil(sorted.length / most);
  return [
    ...sorted.slice(1).flatMap((edge, i) => (i % stride ? [] : sorted[i]! + (edge - sorted[i]!) * WITHIN)),
    ...Array.from({ length: steps }, (_, i) => (end * (i + WITHIN)) / steps),
    end + WITHIN / 10,
  ].sort((a, b) => a - b);
}

/** About how many poses one trial compares, so that many nodes get fewer times each. */
const MOST_POSES = 6000;
const LEAST_DISTANCE = 0.02;

function aspectsAt(old: Shown, now: Shown, [anchorX, anchorY]: Pair["anchor"], found: Difference): void {
  const [m, n] = [old.matrix, now.matrix];
  const distance = Math.hypot(n.e + n.a * anchorX + n.c * anchorY - m.e, n.f + n.b * anchorX + n.d * anchorY - m.f);
  const size = Math.hypot(m.a, m.b, m.c, m.d);
  // Numbers are kept to six decimals, and a large scale enlarges what that drops.
  if (distance > LEAST_DISTANCE + 2e-5 * (Math.hypot(m.e, m.f) + size)) {
    found.aspects.add("place");
    found.distance = Math.max(found.distance, distance);
  }
  if (Math.hypot(n.a - m.a, n.b - m.b, n.c - m.c, n.d - m.d) > 2e-4 * (1 + size)) found.aspects.add("shape");
  const differs = (key: string): boolean => {
    const [was, is] = [old.pose[key], now.pose[key]];
    return was !== is && !(typeof (was ?? is) === "number" && Math.abs(Number(was ?? 0) - Number(is ?? 0)) < 1e-4);
  };
  if (
    old.isSeen !== now.isSeen ||
    old.levels.some((level, i) => Math.abs(level - now.levels[i]!) > 1e-4) ||
    [old.pose, now.pose].some((pose) => Object.keys(pose).some((key) => !CARRIED.has(key) && differs(key)))
  )
    found.aspects.add("look");
}

function eventsOf(project: Project, trial: Trial, until: number): Map<string, { event: string; time: number }[]> {
  const fired = new Map<string, { event: string; time: number }[]>();
  createPlayer(project, {
    ...trial,
    loop: false,
    onEvent: ({ target, event, time }) =>
      (fired.get(target) ?? fired.set(target, []).get(target)!).push({ event, time }),
  }).step(until);
  for (const list of fired.values())
    list.sort((a, b) => (a.event === b.event ? a.time - b.time : a.event < b.event ? -1 : 1));
  return fired;
}

/** Adds to `found`, by the id after the edit. Nothing is added for parameters that the clip did not accept before. */
export function compareMotion(
  before: Project,
  after: Project,
  pairs: Pair[],
  trial: Trial,
  found: Map<string, Difference>,
): void {
  let one: Player;
  try {
    one = createPlayer(before, { ...trial, loop: false });
  } catch (error) {
    if (error instanceof FormatError) return;
    throw error;
  }
  const other = createPlayer(after, { ...trial, loop: false });
  const edges = [...edgesOf(before, trial), ...edgesOf(after, trial)];
  const times = timesBetween(edges, Math.max(4, Math.min(200, Math.floor(MOST_POSES / pairs.length))));
  const differences = pairs.map(({ now }) => found.get(now) ?? { distance: 0, aspects: new Set<never>() });
  for (const time of times) {
    const [old, now] = [stageAt(one, nodeIndex(before.nodes), time), stageAt(other, nodeIndex(after.nodes), time)];
    for (const [i, pair] of pairs.entries()) aspectsAt(old(pair.old), now(pair.now), pair.anchor, differences[i]!);
  }
  const [fired, fires] = [eventsOf(before, trial, times.at(-1)!), eventsOf(after, trial, times.at(-1)!)];
  for (const [i, pair] of pairs.entries()) {
    const [was, is, difference] = [fired.get(pair.old) ?? [], fires.get(pair.now) ?? [], differences[i]! as Difference];
    const isSame =
      was.length === is.length &&
      was.every(({ event, time }, n) => event === is[n]!.event && Math.abs(time - is[n]!.time) < 1e-5);
    if (!isSame) difference.aspects.add("events");
    if (difference.aspects.size) found.set(pair.now, difference);
  }
}
