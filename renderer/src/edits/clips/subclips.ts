import type { Action, Track } from "@actionline/core";
import {
  type BlockId,
  group,
  holdsMany,
  idOf,
  isPlain,
  isWait,
  mapChildren,
  mergeWaits,
  series,
  wait,
  withId,
  withNewIds,
} from "../blocks/blocks";
import { insert, placeAtTime } from "../blocks/insert";
import { ancestorsOf, locate, type Spot } from "../blocks/locate";
import { bundle, lift, type Timed } from "../blocks/move";
import { replace } from "../blocks/replace";
import { runnerOf } from "../blocks/runner";
import { wrap } from "../blocks/structure";
import { lengthOf, nodeAt } from "../blocks/timing";
import { paramsIn, substituted } from "../blocks/values";
import { type Doc, patched, Refusal } from "../doc";
import { castOf, hostOf, OWN_NODE, targetOf, textUnitAt, withTargets } from "./aiming";
import { withClipAdded } from "./clips";
import { paramsOf } from "./params";

/** The container around a block that loops it, bends its time or runs it elsewhere, if any does. */
const barrierOf = (spot: Spot): Spot | undefined =>
  ancestorsOf(spot).find(({ action }) => !holdsMany(action) || action.ease || action.disabled);

/** They share a Spawn, or follow each other in a Sequence. */
export function standTogether(spots: Spot[]): boolean {
  const parent = spots[0]!.parent;
  if (spots.length === 1) return true;
  if (!parent || !holdsMany(parent.action) || spots.some((spot) => spot.parent !== parent)) return false;
  const indexes = spots.map(({ index }) => index).sort((a, b) => a - b);
  const run = parent.action.children.slice(indexes[0], indexes.at(-1)! + 1);
  return (
    parent.action.type === "Spawn" || run.every((action, i) => isWait(action) || indexes.includes(indexes[0]! + i))
  );
}

/** Adds a clip of these tracks, and gives the block that plays it with the parameters that they had. */
function withSubclip(doc: Doc, name: string, tracks: Track[]): [Doc, Action<"Clip">] {
  const used = new Set(tracks.flatMap(({ action }) => paramsIn(action)));
  const names = Object.keys(paramsOf(doc)).filter((each) => used.has(each));
  const params = <Held>(held: (param: string) => Held) =>
    names.length ? { params: Object.fromEntries(names.map((param) => [param, held(param)])) } : {};
  return [
    withClipAdded(doc, { name, ...params((param) => paramsOf(doc)[param]!), tracks }),
    withId({ type: "Clip", clip: name, ...params((param) => ({ param })) }),
  ];
}

function fromSiblings(doc: Doc, spots: Spot[], name: string): [Doc, BlockId[]] {
  const first = spots[0]!;
  const ids = spots.map(({ action }) => idOf(action));
  const [wrapped, [id]] =
    spots.length > 1 ? wrap(doc, ids, group(first.parent!.action.type as "Spawn", [])) : [doc, ids];
  const isEach = hostOf(first) === OWN_NODE;
  // A part of a text is no node, so its clip is made on the whole text.
  const target = textUnitAt(first) ? nodeAt(first) : runnerOf(doc, first);
  const [added, block] = withSubclip(wrapped, name, [{ target, action: locate(wrapped, id!).action }]);
  return [replace(added, id!, [isEach ? withTargets(block, [[target, OWN_NODE]]) : block], "ripple"), [idOf(block)]];
}

/** Moves blocks into a new clip, and leaves a Clip block that plays them at the same times. */
export function makeClip(doc: Doc, blocks: Timed[], name: string): [Doc, BlockId[]] {
  const spots = blocks.map(({ action }) => locate(doc, idOf(action)));
  if (standTogether(spots)) return fromSiblings(doc, spots, name);
  const barrier = spots.map(barrierOf).find(Boolean)?.action;
  if (barrier)
    throw new Refusal(`Some blocks are inside a ${barrier.type}. Select all of it, or only neighbours in it`);

  const earliest = (list: Timed[]): number => list.reduce((first, { start }) => Math.min(first, start), Infinity);
  const origin = earliest(blocks);
  const tracks = doc.project.clips[doc.clipIndex]!.tracks.flatMap((track) => {
    const own = blocks.filter((_, index) => spots[index]!.track === track);
    return own.length
      ? { target: track.target, action: series([...wait(earliest(own) - origin), ...bundle(own)]) }
      : [];
  });
  const [added, block] = withSubclip(lift(doc, spots), name, tracks);
  const node = castOf(added.project, name)[0] ?? tracks[0]!.target;
  return [insert(added, placeAtTime(added, node, origin, lengthOf(added, node, [block])), [block]), [idOf(block)]];
}

/** A clip's tracks as one block plays them: with its parameters, and on its targets. */
function tracksPlayedBy(doc: Doc, block: Action<"Clip">, host: string): Track[] {
  const { params = {}, tracks } = doc.project.clips.find(({ name }) => name === block.clip)!;
  const uses = tracks.flatMap(({ action }) => paramsIn(action));
  for (const [name, value] of Object.entries(block.params ?? {})) {
    if (typeof value === "object" && "random" in value && uses.indexOf(name) !== uses.lastIndexOf(name))
      throw new Refusal(`"${name}" is random and used more than once, so inlined its uses would differ`);
  }
  const here = (id: string): string => id && (targetOf(block, id) || host);
  const named = (id: string): string => {
    if (here(id) === OWN_NODE) throw new Refusal(`The clip names "${id}", which here is each child of the Stagger`);
    return here(id);
  };
  const moved = (action: Action): Action => {
    if (action.type === "Clip") {
      const inner = castOf(doc.project, action.clip).map((id): [string, string] => [id, here(targetOf(action, id))]);
      return withTargets(action, inner);
    }
    if (action.type === "Emit") return mapChildren({ ...action, template: named(action.template) }, moved);
    const names = action.type === "Targeted" || action.type === "Follow";
    return mapChildren(names ? { ...action, target: named(action.target) } : action, moved);
  };
  return tracks.map(({ target, action }) => ({
    target: here(target),
    action: withNewIds(moved(substituted(action, { ...params, ...block.params }))),
  }));
}

/** One action that does what a Clip block does on the node `host`. */
export function expanded(doc: Doc, block: Action<"Clip">, host: string): Action {
  const { name, ease, disabled } = block;
  const lanes = tracksPlayedBy(doc, block, host).map(({ target, action }) =>
    target === host ? action : withId<Action>({ type: "Targeted", target, child: action }),
  );
  const isBare = lanes.length === 1 && !name && !ease && !disabled;
  return isBare ? lanes[0]! : patched(group("Spawn", lanes), { name, ease, disabled });
}

const rowOf = (action: Action): Action[] =>
  isPlain(action) && action.type === "Sequence" ? action.children : [action];

/**
 * Replaces a Clip block, which starts at `start`, with copies of the blocks that it plays.
 * `inPlace` keeps them all in its track, where they keep their order and their random numbers.
 */
export function inlineClip(doc: Doc, id: BlockId, start: number, inPlace = false): [Doc, BlockId[]] {
  const spot = locate(doc, id);
  const block = spot.action as Action<"Clip">;
  const host = hostOf(spot);
  const tracks = tracksPlayedBy(doc, block, host);
  const { ease, disabled } = block;
  if (inPlace || barrierOf(spot) || ease || disabled || tracks.every(({ target }) => target === host)) {
    const whole = expanded(doc, block, host);
    return [replace(doc, id, [whole], "ripple"), [idOf(whole)]];
  }
  // Where nothing bends its time, each node's blocks go back to that node's rows.
  const result = tracks.reduce(
    (partial, { target, action }) =>
      insert(partial, { kind: "track", node: target, offset: 0 }, mergeWaits([...wait(start), ...rowOf(action)])),
    lift(doc, [spot]),
  );
  return [result, tracks.flatMap(({ action }) => rowOf(action).filter((each) => !isWait(each))).map(idOf)];
}
