import { type Clip, FormatError, type Params, type Project, type SceneNode } from "@actionline/core";
import { holds } from "@actionline/core/authoring";
import { walk } from "../edits/blocks/blocks";
import { drawsNumbers, isRange, typicalIn } from "../edits/blocks/values";
import { runsOf } from "../edits/clips/runs";
import { seedOf } from "../edits/doc";
import { clipsOfMachine } from "../edits/machines/machines";
import { machinesOwnedBy } from "../edits/machines/owned";
import { identity, unapply } from "../edits/nodes/matrix";
import { familyOf, nodeIndex } from "../edits/nodes/node-tree";
import { ownMatrix } from "../edits/nodes/space";
import { sameItems } from "../edits/same";
import { compareMotion, type Difference, type Pair, type Trial } from "./compare-motion";
import { type Group, groupTracks } from "./groups";

// Finds the nodes whose motion on the stage an edit has changed, by playing every clip before and after it.

export interface MotionChange extends Difference {
  clip: string;
  node: string;
  /** The node that it is a copy of, and should move as. */
  original: string | undefined;
  /** It shows only with other values for the parameters, or it is only that other random numbers are drawn. */
  only: "parameters" | "draws" | undefined;
}

const childIds = ({ children = [] }: SceneNode): string[] => children.map(({ id }) => id);

function isSameBesidesChildren(one: SceneNode, other: SceneNode): boolean {
  const keys = Object.keys({ ...one, ...other }) as (keyof SceneNode)[];
  return keys.every((key) => key === "children" || one[key] === other[key]);
}

/** The nodes that have another parent or rest pose, and those that have other children. */
function treeChanges(before: Project, after: Project): { moved: Set<string>; regrouped: Set<string> } {
  const [moved, regrouped] = [new Set<string>(), new Set<string>()];
  for (const [id, { node, parent }] of nodeIndex(after.nodes)) {
    const old = nodeIndex(before.nodes).get(id);
    if (!old || old.parent?.node.id !== parent?.node.id || !isSameBesidesChildren(old.node, node)) moved.add(id);
    if (old && !sameItems(childIds(old.node), childIds(node))) regrouped.add(id);
  }
  return { moved, regrouped };
}

/** A node that gets another x and y while its parent stays as it was has had its anchor moved. */
function pairOf(before: Project, after: Project, old: string, now: string): Pair {
  const [was, is] = [nodeIndex(before.nodes).get(old)!, nodeIndex(after.nodes).get(now)!];
  if (!(["id", "x", "y"] as const).every((key) => was.parent?.node[key] === is.parent?.node[key]))
    return { old, now, anchor: [0, 0] };
  const [x, y] = unapply(ownMatrix(is.node, identity()), was.node.x ?? 0, was.node.y ?? 0);
  return { old, now, anchor: [x || 0, y || 0] };
}

/** A project whose first clip has only the tracks that bear on these nodes, so that a small edit is quick to check. */
function narrowed(project: Project, clip: Clip, groups: Group[], ids: string[]): Project {
  const needed = new Set<string>();
  for (const id of ids)
    for (let entry = nodeIndex(project.nodes).get(id); entry; entry = entry.parent) needed.add(entry.node.id);
  const kept = groups.filter(({ nodes }) => nodes.some(({ id }) => needed.has(id)));
  const clips = new Set(kept.flatMap((group) => group.clips));
  return { ...project, clips: [{ ...clip, tracks: kept.flatMap(({ tracks }) => tracks) }, ...clips] };
}

/** With a fixed number in place of each range, and no Shake. What still differs is not a matter of draws. */
function withoutChance(project: Project): Project {
  const fixed = (_: string, value: { type?: unknown }): unknown => {
    if (isRange(value)) return value.random[0] + 0.37 * (value.random[1] - value.random[0]);
    return value?.type === "Shake" ? { ...value, disabled: true } : value;
  };
  return { ...project, clips: JSON.parse(JSON.stringify(project.clips), fixed) };
}

const MOST_BRANCH_TRIALS = 12;

/** Values on both sides of what each If tests for, which scaling a parameter may never reach. */
function branchTrials({ tracks, params = {} }: Clip): [name: string, value: number | string][] {
  const trials = new Map<string, [string, number | string]>();
  for (const action of tracks.flatMap((track) => [...walk(track.action)])) {
    if (action.type !== "If") continue;
    const { param, is, value: written } = action.if;
    const value = typeof written === "string" ? written : typicalIn(params, written);
    const passes = (given: number | string): boolean => holds({ param, is, value }, { [param]: given });
    const near = typeof value === "string" ? [value, `${value}?`] : [value, value + 1, value - 1];
    const other = near.find((each) => passes(each) !== passes(params[param]!));
    if (other !== undefined) trials.set(JSON.stringify([param, other]), [param, other]);
  }
  return [...trials.values()].slice(0, MOST_BRANCH_TRIALS);
}

/** The preview's own values first. Then smaller and larger ones, each by its own factor, so that no two stay in step. */
function trialsFor(old: Clip, now: Clip, seed: number): Trial[] {
  const shared = Object.entries(old.params ?? {}).filter(([name]) => Object.hasOwn(now.params ?? {}, name));
  const varied = (change: (value: number, index: number) => number): Params =>
    Object.fromEntries(shared.map(([name, value], i) => [name, typeof value === "number" ? change(value, i) : value]));
  return [
    { params: {}, seed },
    { params: varied((value, i) => value * (0.45 + 0.4 / (i + 1))), seed: seed + 1 },
    { params: varied((value, i) => value * (1.2 + 0.3 / (i + 1)) + 0.83), seed: seed + 2 },
    ...branchTrials(old).flatMap(([name, value]) =>
      Object.hasOwn(now.params ?? {}, name) ? { params: { [name]: value }, seed } : [],
    ),
  ];
}

/** For each node of the first clip, where its blocks take their random numbers from: which track's series, and how far in. */
function drawsByNode(project: Project): Map<string, string[]> {
  const [draws, tracks] = [new Map<string, string[]>(), new Map<string, number>()];
  let [series, turn] = ["", 0];
  for (const { action, node, played, outer, isOff } of runsOf(project)) {
    if (played !== project.clips[0]) break;
    if (!outer) {
      tracks.set(node, (tracks.get(node) ?? 0) + 1);
      [series, turn] = [`${node} ${tracks.get(node)}`, 0];
    }
    if (!drawsNumbers(action)) continue;
    turn++;
    if (!isOff) (draws.get(node) ?? draws.set(node, []).get(node)!).push(`${series} ${turn}`);
  }
  return draws;
}

/** Playing can miss other draws in a block that is short or seldom shows, so these are read off the graph. */
function redrawn(before: Project, after: Project, pairs: Pair[]): Map<string, Difference> {
  const [old, now] = [drawsByNode(before), drawsByNode(after)];
  const differs = (pair: Pair): boolean => {
    const [was = [], is = []] = [old.get(pair.old), now.get(pair.now)];
    return was.length === is.length && !sameItems(was.toSorted(), is.toSorted());
  };
  return new Map(pairs.filter(differs).map((pair) => [pair.now, { distance: 0, aspects: new Set() }]));
}

function changesIn(before: Project, after: Project, pairs: Pair[]): MotionChange[] {
  const [own, ...others] = trialsFor(before.clips[0]!, after.clips[0]!, seedOf(before));
  const measure = (one: Project, other: Project, list: Pair[], trials: Trial[]): Map<string, Difference> => {
    const found = new Map<string, Difference>();
    for (const trial of list.length ? trials : []) compareMotion(one, other, list, trial, found);
    return found;
  };
  const seen = measure(before, after, pairs, [own!]);
  const unseen = measure(
    before,
    after,
    pairs.filter(({ now }) => !seen.has(now)),
    others,
  );
  const drawn = redrawn(before, after, pairs);
  const changed = pairs.filter(({ now }) => seen.has(now) || unseen.has(now) || drawn.has(now));
  if (!changed.length) return [];
  const [one, other] = [withoutChance(before), withoutChance(after)];
  const always = measure(one, other, changed, [own!]);
  const sometimes = measure(
    one,
    other,
    changed.filter(({ now }) => !always.has(now)),
    others,
  );
  return changed.map(({ old, now }) => ({
    ...(always.get(now) ?? sometimes.get(now) ?? seen.get(now) ?? unseen.get(now) ?? drawn.get(now)!),
    clip: before.clips[0]!.name,
    node: now,
    original: old === now ? undefined : old,
    only: always.has(now) ? undefined : sometimes.has(now) ? "parameters" : "draws",
  }));
}

/** `copies` has the ids of new nodes by those of the nodes that they should move as. `unplayable` are clips past a limit. */
export function motionChanges(
  before: Project,
  after: Project,
  copies: ReadonlyMap<string, string> = new Map(),
): { changes: MotionChange[]; unplayable: string[] } {
  const { moved, regrouped } = treeChanges(before, after);
  const [oldNodes, newNodes] = [nodeIndex(before.nodes), nodeIndex(after.nodes)];
  const [changes, unplayable]: [MotionChange[], string[]] = [[], []];
  // A clip that the copies play through Clip blocks or a machine of their own is, by itself, still about the originals alone.
  const made = new Set(copies.values());
  const isTemplate = (name: string): boolean =>
    made.size > 0 &&
    before.clips.some((clip) => clip.name === name && after.clips.includes(clip)) &&
    (machinesOwnedBy(before, copies).some((machine) => clipsOfMachine(machine).includes(name)) ||
      runsOf(after).some(({ home, played, node }) => home.name === name && played !== home && made.has(node)));
  for (const old of before.clips) {
    const now = after.clips.find(({ name }) => name === old.name);
    if (!now) continue;
    const oldGroups = [...groupTracks({ project: before, clipIndex: 0 }, old.tracks).values()];
    const newGroups = [...groupTracks({ project: after, clipIndex: 0 }, now.tracks).values()];
    const touched = (groups: Group[], others: Group[]): string[] => {
      const byTrack = new Map(others.map((group) => [group.tracks[0], group]));
      return groups.flatMap(({ tracks, clips, nodes }) => {
        const twin = byTrack.get(tracks[0]);
        const ids = nodes.map(({ id }) => id);
        const isSame = sameItems(tracks, twin?.tracks) && sameItems(clips, twin?.clips);
        return isSame && (ids.length === 1 || !ids.some((id) => moved.has(id) || regrouped.has(id))) ? [] : ids;
      });
    };
    const roots = new Set([...moved, ...touched(oldGroups, newGroups), ...touched(newGroups, oldGroups)]);
    const suspects = new Set([...roots].flatMap((id) => (newNodes.has(id) ? familyOf(newNodes.get(id)!.node) : [])));
    const pairs = [
      ...[...newNodes.keys()].flatMap((id) =>
        suspects.has(id) && oldNodes.has(id) ? pairOf(before, after, id, id) : [],
      ),
      ...(isTemplate(old.name) ? [] : [...copies]).map(([original, copy]) => pairOf(before, after, original, copy)),
    ];
    try {
      const one = narrowed(
        before,
        old,
        oldGroups,
        pairs.map((pair) => pair.old),
      );
      const other = narrowed(
        after,
        now,
        newGroups,
        pairs.map((pair) => pair.now),
      );
      for (const change of changesIn(one, other, pairs)) changes.push(change);
    } catch (error) {
      if (!(error instanceof FormatError || error instanceof RangeError)) throw error;
      unplayable.push(old.name);
    }
  }
  return { changes, unplayable };
}
