import type { Action, Clip, Project, Track, Value } from "@actionline/core";
import { type BlockId, fieldOf, idOf } from "../blocks/blocks";
import { emitsAround, locate, spotsOf } from "../blocks/locate";
import { updateBlocks } from "../blocks/replace";
import { isParam, mappedValue, paramsIn, roundedFinely } from "../blocks/values";
import { clipOf, type Doc, patched, unusedName, withProject } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { type ClipBlock, castOf, OWN_NODE, targetOf } from "./cast";

// A MoveFrom's position belongs to its node: it goes along when the node is moved, and when its clip plays on another.
// The format has only absolute places, so a clip that is shared gets a parameter for it. On a node at x = 200,
// "from x = 40" becomes "from startX − 160" with startX = 200, and a use on a node at 500 passes 500.

type Axis = 0 | 1;
const AXES = [0, 1] as const;
const KEYS = ["x", "y"] as const;

/** A MoveFrom or a Clip block, and the node that it runs on. */
interface Holder {
  action: Action;
  host: string;
}

const holders = new WeakMap<Track, Holder[]>();

function holdersOf(track: Track): Holder[] {
  if (!holders.has(track)) {
    const found: Holder[] = [];
    for (const spot of spotsOf(track).values()) {
      if (spot.action.type !== "MoveFrom" && spot.action.type !== "Clip") continue;
      // A copy inside its node goes along by itself.
      if (emitsAround(spot).some(({ action }) => fieldOf(action, "space") === "node")) continue;
      let outer = spot.parent;
      while (outer && outer.action.type !== "Targeted" && outer.action.type !== "Stagger") outer = outer.parent;
      const host = !outer ? track.target : outer.action.type === "Targeted" ? outer.action.target : OWN_NODE;
      found.push({ action: spot.action, host });
    }
    holders.set(track, found);
  }
  return holders.get(track)!;
}

const inTracks = new WeakMap<Track[], { froms: Holder[]; plays: Holder[] }>();

/** Kept, since dragging nodes asks many times a frame. */
function holdersIn({ tracks }: Clip): { froms: Holder[]; plays: Holder[] } {
  if (!inTracks.has(tracks)) {
    const [froms, plays]: [Holder[], Holder[]] = [[], []];
    for (const track of tracks)
      for (const holder of holdersOf(track)) (holder.action.type === "Clip" ? plays : froms).push(holder);
    inTracks.set(tracks, { froms, plays });
  }
  return inTracks.get(tracks)!;
}

const clipNamed = ({ clips }: Project, name: string): Clip => clips.find((clip) => clip.name === name)!;

const restOf = ({ nodes }: Project, id: string, axis: Axis): number => nodeIndex(nodes).get(id)?.node[KEYS[axis]] ?? 0;

/** The Clip blocks of a clip, once for each node of the clip that they play. */
const playsIn = (project: Project, clip: Clip): { block: ClipBlock; inner: string; node: string }[] =>
  holdersIn(clip).plays.flatMap(({ action: block, host }) =>
    block.type === "Clip"
      ? castOf(project, block.clip).map((inner) => ({ block, inner, node: targetOf(block, inner) || host }))
      : [],
  );

/** A field that says where a node comes from: a MoveFrom's, or what a Clip block passes for one. */
interface Start {
  id: BlockId;
  value: Value;
  /** The Clip block passes nothing, and plays on the node that its clip's value is for. */
  isInherited: boolean;
  set(action: Action, value: Value): Action;
}

function passedBy(
  project: Project,
  block: ClipBlock,
  inner: string,
  axis: Axis,
): (Omit<Start, "isInherited"> & { isGiven: boolean }) | undefined {
  const clip = clipNamed(project, block.clip);
  const param = startParamOf(project, clip, inner, axis);
  if (param === undefined) return undefined;
  const isGiven = Object.hasOwn(block.params ?? {}, param);
  return {
    id: idOf(block),
    isGiven,
    value: (isGiven ? block.params! : clip.params!)[param] as Value,
    set: (action, value) => patched(action, { params: { ...(action as ClipBlock).params, [param]: value } }),
  };
}

function startsIn(project: Project, clip: Clip, node: string, axis: Axis): Start[] {
  const own = holdersIn(clip)
    .froms.filter(({ host }) => host === node)
    .flatMap(({ action }): Start[] => {
      const value = action.type === "MoveFrom" ? action[KEYS[axis]] : undefined;
      const set: Start["set"] = (old, now) => patched(old, { [KEYS[axis]]: now });
      return value === undefined ? [] : [{ id: idOf(action), value, isInherited: false, set }];
    });
  const passed = playsIn(project, clip).flatMap((play) => {
    const start = play.node === node && passedBy(project, play.block, play.inner, axis);
    return start ? { ...start, isInherited: !start.isGiven && play.inner === node } : [];
  });
  return [...own, ...passed];
}

/** The parameter that the clip uses for where this node comes from, and for nothing else. */
function startParamOf(project: Project, clip: Clip, node: string, axis: Axis): string | undefined {
  if (!clip.params) return undefined;
  const names = startsIn(project, clip, node, axis).flatMap(({ value }) =>
    isParam(value) && (value.times ?? 1) === 1 ? value.param : [],
  );
  const uses = names.length ? clip.tracks.flatMap(({ action }) => paramsIn(action)) : [];
  const count = (list: string[], name: string): number => list.filter((each) => each === name).length;
  return names.find((name) => count(uses, name) === count(names, name));
}

function inClip(doc: Doc, name: string, edit: (inside: Doc) => Doc): Doc {
  const clipIndex = doc.project.clips.findIndex((clip) => clip.name === name);
  return { ...edit({ ...doc, clipIndex }), clipIndex: doc.clipIndex };
}

const withStart = (doc: Doc, clip: string, { id, set }: Pick<Start, "id" | "set">, value: Value): Doc =>
  inClip(doc, clip, (inside) => updateBlocks(inside, [id], (action) => set(action, value)));

const withDefault = (doc: Doc, name: string, param: string, value: number): Doc =>
  withProject(doc, {
    clips: doc.project.clips.map((clip) =>
      clip.name === name ? { ...clip, params: { ...clip.params, [param]: value } } : clip,
    ),
  });

/** Binds the plain numbers that a node comes from in a clip to one parameter. All plays as before. */
function bound(start: Doc, name: string, node: string, axis: Axis): Doc {
  const doc = playsIn(start.project, clipNamed(start.project, name))
    .filter((play) => play.node === node)
    .reduce((result, { block, inner }) => bound(result, block.clip, inner, axis), start);
  const clip = clipNamed(doc.project, name);
  const plain = startsIn(doc.project, clip, node, axis).filter(({ value }) => typeof value === "number");
  if (!plain.length) return doc;
  const known = startParamOf(doc.project, clip, node, axis);
  const param = known ?? unusedName(axis ? "startY" : "startX", Object.keys(clip.params ?? {}));
  const base = known === undefined ? restOf(doc.project, node, axis) : Number(clip.params![known]);
  return plain.reduce(
    (result, each) => withStart(result, name, each, mappedValue({ param }, 1, Number(each.value) - base)),
    withDefault(doc, name, param, base),
  );
}

/** After a Clip block of the current clip has been given other nodes: each comes from where the old one did, as seen from itself. */
export function withStartsFitted(start: Doc, id: BlockId, moves: { inner: string; from: string; to: string }[]): Doc {
  let doc = start;
  for (const { inner, from, to } of moves) {
    for (const axis of AXES) {
      const distance = restOf(doc.project, to, axis) - restOf(doc.project, from, axis);
      if (!distance) continue;
      const block = locate(doc, id).action as ClipBlock;
      doc = bound(doc, block.clip, inner, axis);
      const passed = passedBy(doc.project, block, inner, axis);
      // A parameter of the outer clip is a place that the game gives.
      if (passed && !isParam(passed.value))
        doc = withStart(doc, clipOf(doc).name, passed, mappedValue(passed.value, 1, distance));
    }
  }
  return doc;
}

/** Gives each use of a shared clip that involves this node a value of its own, so that one can change without the others. */
function parted(start: Doc, node: string, axis: Axis): Doc {
  const { project } = start;
  const plays = project.clips.flatMap((clip) => playsIn(project, clip).map((play) => ({ ...play, home: clip.name })));
  let doc = start;
  for (const play of plays.filter((each) => (each.inner === node) !== (each.node === node)))
    doc = bound(doc, play.block.clip, play.inner, axis);
  for (const { home, block } of plays.filter((each) => each.inner === node && each.node !== node)) {
    const clipIndex = project.clips.findIndex(({ name }) => name === home);
    const passed = passedBy(doc.project, locate({ ...doc, clipIndex }, idOf(block)).action as ClipBlock, node, axis);
    if (passed && !passed.isGiven) doc = withStart(doc, home, passed, passed.value);
  }
  return doc;
}

/** Moves the places that a node comes from, in every clip. Call it before the node itself is moved. */
export function withStartsMoved(start: Doc, node: string, offset: [number, number]): Doc {
  let doc = start;
  for (const axis of AXES.filter((each) => offset[each])) {
    doc = parted(doc, node, axis);
    const { project } = doc;
    for (const clip of project.clips) {
      const param = startParamOf(project, clip, node, axis);
      if (param !== undefined)
        doc = withDefault(doc, clip.name, param, roundedFinely(Number(clip.params![param]) + offset[axis]));
      for (const each of startsIn(project, clip, node, axis)) {
        if (!each.isInherited && !isParam(each.value))
          doc = withStart(doc, clip.name, each, mappedValue(each.value, 1, offset[axis]));
      }
    }
  }
  return doc;
}

/** The block comes from its clip's start parameter plus an offset. It is the offset that all uses share. */
export function isStartOffset(doc: Doc, id: BlockId, axis: Axis): boolean {
  const { action, track } = locate(doc, id);
  const value = action.type === "MoveFrom" && action[KEYS[axis]];
  if (!isParam(value) || value.plus === undefined) return false;
  const { host } = holdersOf(track).find((holder) => holder.action === action)!;
  return startParamOf(doc.project, clipOf(doc), host, axis) === value.param;
}
