import type { Action, Track } from "@actionline/core";
import { turnOf } from "@actionline/core/authoring";
import {
  childrenOf,
  fieldsOf,
  group,
  hasItems,
  holdsMany,
  inPlaceOf,
  isContainer,
  isPause,
  isPlain,
  mapChildren,
  mergeWaits,
  series,
  wait,
  withId,
  withNewIds,
} from "../blocks/blocks";
import { testing } from "../blocks/conditions";
import { lengthOf, typicalValue } from "../blocks/timing";
import { asItem, builtinsIn, isParam, mappedValue, varies } from "../blocks/values";
import { type ClipBlock, castOf, OWN_NODE, targetOf } from "../clips/cast";
import { keepsToItself, reachOf } from "../clips/reach";
import { expanded } from "../clips/subclips";
import { clipOf, type Doc, patched, Refusal } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { quotedList, type Tell } from "../tell";
import { textUnitOf } from "../texts/text-options";

/** What the project that is pasted into has to do with one clip of the clipboard. */
export interface Destination {
  /** For each copied node, the outermost copied node that it is in. */
  rootOf: ReadonlyMap<string, string>;
  /** The block's clip can come along as it is. */
  takesClip(block: ClipBlock): boolean;
  /** A Clip block or a Stagger of the project's own will do to the pasted nodes what this one did. */
  hasEquivalent(action: Action, node: string): boolean;
  hasNode(id: string): boolean;
}

const targeted = (target: string, child: Action): Action => withId({ type: "Targeted", target, child });

const untargeted = (action: Action<"Targeted">): Action => inPlaceOf(action, action.child);

/** Drops each Targeted that names the node that it is on already. */
function simplified(action: Action, node: string): Action {
  if (keepsToItself(action) || hasItems(action)) return action;
  if (action.type !== "Targeted") return mapChildren(action, (child) => simplified(child, node));
  const inside = { ...action, child: simplified(action.child, action.target) };
  return action.target === node ? untargeted(inside) : inside;
}

const isIdle = (action: Action): boolean => (isContainer(action) ? childrenOf(action).every(isIdle) : isPause(action));

/** Cuts one clip's tracks down to what they do to the copied nodes. All that is kept plays at the time that it did. */
class Narrower {
  private readonly idled = new Map<Action, Action>();
  private readonly reached = new Map<Action, Set<string>>();
  /** The waits that stand for something that is left out, and so belong to no node. */
  private readonly spacers = new Set<Action>();

  constructor(
    private readonly source: Doc,
    private readonly destination: Destination,
    private readonly tell: Tell,
  ) {}

  /** A copied node's track stays its own. Of another's, each of the outermost copied nodes gets its part. */
  tracksFrom(track: Track): Track[] {
    const { rootOf } = this.destination;
    const action = this.spelledOut(track.action, track.target, track.target);
    const nodes = [...this.nodesOf(action, track.target)];
    if (rootOf.has(track.target)) {
      const left = nodes.filter((id) => !rootOf.has(id));
      if (left.length) this.leaveOut(`the blocks of “${track.target}” that run on ${quotedList(left)}`, "not copied");
      const kept = this.narrowed(action, track.target, (id) => rootOf.has(id), true);
      return kept !== track.action && isIdle(kept) ? [] : [{ ...track, action: kept }];
    }
    const hosts = new Map(nodes.toReversed().map((id) => [rootOf.get(id), id]));
    return [...hosts].toReversed().flatMap(([root, target]) => {
      if (root === undefined) return [];
      const kept = this.narrowed(action, track.target, (id) => rootOf.get(id) === root, true);
      return { ...track, target, action: simplified(kept, target) };
    });
  }

  private leaveOut(what: string, why: string): void {
    this.tell(`In “${clipOf(this.source).name}”, ${what} would be left out (${why}).`);
  }

  /** Writes out in plain containers each Stagger and Clip block that reaches beyond the copied nodes. */
  private spelledOut(action: Action, node: string, host: string): Action {
    if (keepsToItself(action) || action.type === "Emit") return action;
    const { rootOf, takesClip, hasEquivalent, hasNode } = this.destination;
    if (hasEquivalent(action, node)) return this.idle(action, node);
    if (action.type === "Targeted")
      return mapChildren(action, (child) => this.spelledOut(child, action.target, action.target));
    if (action.type === "Stagger" && !rootOf.has(node)) return this.spelledOut(this.asSpawn(action, node), node, host);
    if (action.type === "Follow" && rootOf.has(node) && !rootOf.has(action.target) && !hasNode(action.target)) {
      this.leaveOut(`the Follow of “${node}”`, `there is no “${action.target}” here`);
      return this.idle(action, node);
    }
    if (action.type !== "Clip")
      return mapChildren(action, (child) => this.spelledOut(child, node, action.type === "Stagger" ? OWN_NODE : host));
    const played = this.playedBy(action, node);
    if (played.length && played.every((id) => rootOf.has(id)) && takesClip(action)) return action;
    try {
      return this.spelledOut(expanded(this.source, action, host), node, host);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (played.some((id) => rootOf.has(id))) this.leaveOut(`the Clip block of “${action.clip}”`, error.message);
      return this.idle(action, node);
    }
  }

  private playedBy(block: ClipBlock, node: string): string[] {
    return castOf(this.source.project, block.clip).map((inner) => targetOf(block, inner) || node);
  }

  private asSpawn(stagger: Action<"Stagger">, node: string): Action {
    if (textUnitOf(stagger)) {
      // Its parts are no nodes, so all that can stand for it is its length.
      const length = lengthOf(this.source, node, [stagger]);
      const wait = withId<Action>({ type: "DelayTime", duration: length < Infinity ? length : 1 });
      return length < Infinity ? wait : withId({ type: "RepeatForever", child: wait });
    }
    const { each, from = "first", count: most, child, name, ease, disabled } = stagger;
    const all = nodeIndex(this.source.project.nodes).get(node)!.node.children ?? [];
    const isConditional = isParam(most) && from === "first" && !this.builtinsThrough(child).includes("count");
    const limit = most === undefined || isConditional ? Infinity : Math.round(typicalValue(this.source, most));
    const count = Math.min(all.length, limit);
    if (typeof most === "object" && !isConditional)
      this.tell(`In “${clipOf(this.source).name}”, the count of the Stagger of “${node}” would be fixed at ${count}.`);
    const lanes = all.slice(0, count).map(({ id }, index) => {
      const turn = turnOf(from, { index, count });
      const delay = turn ? [withId<Action>({ type: "DelayTime", duration: mappedValue(each, turn) })] : [];
      const lane = series([...delay, targeted(id, withNewIds(asItem(this.opened(child, id), { index, count })))]);
      if (!isConditional) return lane;
      // A count is rounded, halves up.
      const test = { param: most.param, is: ">=", value: index + 0.5 } as const;
      return testing(withId({ type: "If", if: test, child: lane }), most, test.is, test.value);
    });
    return patched(group("Spawn", lanes), { name, ease, disabled });
  }

  /** `builtinsIn`, with those of the clips that it plays. */
  private builtinsThrough(action: Action): string[] {
    const { clips } = this.source.project;
    const played = clips.filter(({ name }) => reachOf(action).clips.includes(name)).flatMap(({ tracks }) => tracks);
    return [...new Set([...builtinsIn(action), ...played.flatMap((track) => this.builtinsThrough(track.action))])];
  }

  /** Writes out the Clip blocks whose clips use `index` or `count`, so that one item's numbers can be put in. */
  private opened(action: Action, node: string): Action {
    if (hasItems(action) || keepsToItself(action)) return action;
    if (action.type !== "Clip")
      return mapChildren(action, (child) => this.opened(child, action.type === "Targeted" ? action.target : node));
    if (!this.builtinsThrough({ type: "Clip", clip: action.clip }).length) return action;
    try {
      return this.opened(expanded(this.source, action, node), node);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.leaveOut(`the index and count in the Clip block of “${action.clip}”`, error.message);
      return action;
    }
  }

  /** Something that does nothing for as long as `action` lasts. A length that is a parameter or a range stays one. */
  private idle(action: Action, node: string): Action {
    if (!this.idled.has(action)) {
      const spacer = this.spacerFor(action, node);
      this.idled.set(action, spacer);
      this.spacers.add(spacer);
    }
    return this.idled.get(action)!;
  }

  private spacerFor(action: Action, node: string): Action {
    if (varies(action) && action.type !== "Emit") {
      if (action.type === "Targeted") return this.idle(action.child, action.target);
      if (action.type === "Stagger") return this.idle(this.asSpawn(action, node), node);
      if (isContainer(action)) return mapChildren(action, (child) => this.idle(child, node));
      const duration = fieldsOf(action).duration && (action as Action<"DelayTime">).duration;
      if (duration) return withId({ type: "DelayTime", duration });
    }
    const length = lengthOf(this.source, node, [action]);
    return length < Infinity ? series(wait(length)) : withId({ type: "RepeatForever", child: series([]) });
  }

  /** The nodes that a spelled-out action runs on, in order. A Clip block counts for the first node that it plays. */
  private nodesOf(action: Action, node: string): Set<string> {
    if (this.spacers.has(action)) return new Set();
    if (action.type === "Emit" || (keepsToItself(action) && !isContainer(action))) return new Set([node]);
    if (!this.reached.has(action)) {
      const inner = action.type === "Targeted" ? action.target : node;
      const children = childrenOf(action);
      const own = action.type === "Clip" ? this.playedBy(action, node).slice(0, 1) : children.length ? [] : [node];
      this.reached.set(action, new Set([...own, ...children.flatMap((child) => [...this.nodesOf(child, inner)])]));
    }
    return this.reached.get(action)!;
  }

  /** `isLast`: nothing that is kept depends on its length. */
  private narrowed(action: Action, node: string, isOwn: (id: string) => boolean, isLast: boolean): Action {
    const isWanted = (each: Action): boolean => [...this.nodesOf(each, node)].some(isOwn);
    if (!isWanted(action)) return this.spacers.has(action) ? action : this.idle(action, node);
    if (action.type === "Emit") return action;
    if (action.type === "Targeted") {
      const inside = mapChildren(action, (child) => this.narrowed(child, action.target, isOwn, isLast && !action.ease));
      return isOwn(action.target) ? inside : untargeted(inside as Action<"Targeted">);
    }
    if (!holdsMany(action)) return mapChildren(action, (child) => this.narrowed(child, node, isOwn, false));
    const isOpen = isLast && !action.ease;
    const isSpawn = action.type === "Spawn";
    const all = action.children;
    const kept = !isOpen ? all : isSpawn ? all.filter(isWanted) : all.slice(0, all.findLastIndex(isWanted) + 1);
    const children = kept.map((child) =>
      this.narrowed(child, node, isOwn, isOpen && (isSpawn || child === kept.at(-1))),
    );
    if (children.length === all.length && children.every((child, index) => child === all[index])) return action;
    const tidy = isSpawn ? withOneWait(children) : mergeWaits(children.flatMap(inLine));
    return isPlain(action) && tidy.length === 1 ? tidy[0]! : { ...action, children: tidy };
  }
}

const inLine = (action: Action): Action[] =>
  isPlain(action) && action.type === "Sequence" ? action.children : [action];

/** Of a Spawn's plain waits, only the longest says anything. */
function withOneWait(lanes: Action[]): Action[] {
  const lengthOfWait = (lane: Action): number =>
    lane.type === "DelayTime" && typeof lane.duration === "number" && isPause(lane) ? lane.duration : -1;
  const longest = lanes.reduce((most, lane) => Math.max(most, lengthOfWait(lane)), 0);
  return [...lanes.filter((lane) => lengthOfWait(lane) < 0 && inLine(lane).length), ...wait(longest)];
}

/** The tracks of the current clip of `source` as the copied nodes need them: they run on no other node. */
export function narrowedTracks(source: Doc, destination: Destination, tell: Tell): Track[] {
  const narrower = new Narrower(source, destination, tell);
  return clipOf(source).tracks.flatMap((track) => narrower.tracksFrom(track));
}
