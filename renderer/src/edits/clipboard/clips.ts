import type { Action, Clip, Params, Project, Track } from "@actionline/core";
import { series, wait } from "../blocks/blocks";
import { mapParams, paramsIn } from "../blocks/values";
import { castOf, targetOf } from "../clips/cast";
import { runsAround, runsOf } from "../clips/runs";
import { patched, unusedName } from "../doc";
import { clipsPlayedBy, usesIn } from "../nodes/casting";
import { nodeIndex } from "../nodes/node-tree";
import type { Tell } from "../tell";
import { trackLengths } from "./copy";
import { narrowedTracks } from "./narrow";
import { PlayedClips } from "./played-clips";

// Which clip each pasted track goes to.

/** The nodes of a paste, by their ids on the clipboard. */
export interface PastedNodes {
  newIds: ReadonlyMap<string, string>;
  /** The outermost copied node that each is in. */
  rootOf: ReadonlyMap<string, string>;
  /** The nodes that are not copied, and that get their copied children back. */
  sameParents: ReadonlySet<string>;
}

/** The clips that are somewhere played with two of their nodes on one, and those that play them. They cannot be made anew there. */
function doubledClips(source: Project): Set<string> {
  const names = new Set<string>();
  for (const run of runsOf(source)) {
    const { action, node, find } = run;
    if (action.type !== "Clip") continue;
    const played = castOf(source, action.clip).map((id) => (targetOf(action, id) ? find(targetOf(action, id)) : node));
    if (new Set(played).size === played.length) continue;
    for (const outer of [run, ...runsAround(run)]) if (outer.action.type === "Clip") names.add(outer.action.clip);
  }
  return names;
}

/** What a Clip block or a Stagger is known by, among those of one clip. */
const keyOf = (clip: string, action: Action, node: string): string =>
  JSON.stringify([clip, action.type, action.type === "Clip" ? action.clip : node]);

/** Adds tracks to a clip. A parameter that it has with another value stays, and the tracks get one of their own. */
function merged(clip: Clip, from: Clip, tracks: Track[], note: Tell): Clip {
  const params = new Map(Object.entries(clip.params ?? {}));
  const names = new Map<string, string>();
  const reserved = Object.keys(from.params ?? {});
  for (const name of new Set(tracks.flatMap(({ action }) => paramsIn(action)))) {
    const value = from.params![name]!;
    const isTaken = params.has(name) && params.get(name) !== value;
    // An earlier paste may have numbered it.
    const others = [...params].filter(([, held]) => held !== value).map(([other]) => other);
    names.set(name, isTaken ? unusedName(name, [...others, ...reserved, ...names.values()]) : name);
    if (isTaken)
      note(`The parameter “${name}” of “${clip.name}” differs here, so the pasted one is “${names.get(name)}”.`);
    params.set(names.get(name)!, value);
  }
  const bound = tracks.map((track) => ({
    ...track,
    action: mapParams(track.action, (use) => ({ ...use, param: names.get(use.param)! })),
  }));
  const all: Params | undefined =
    params.size > Object.keys(clip.params ?? {}).length ? Object.fromEntries(params) : clip.params;
  return patched(clip, { params: all, tracks: [...clip.tracks, ...bound] });
}

/** A lap lasts as long as the longest track, which may have been left behind. */
function withLapKept(source: Project, clip: Clip, tracks: Track[]): Track[] {
  const longest = (list: number[]): number => list.reduce((most, each) => Math.max(most, each), 0);
  const own = trackLengths(source, { ...clip, tracks });
  const lap = longest(trackLengths(source, clip));
  const [first, rest] = [tracks[0]!, wait(lap - own[0]!)];
  return longest(own) < lap - 1e-9 ? tracks.with(0, { ...first, action: series([first.action, ...rest]) }) : tracks;
}

/** The clips of `project`, which has the pasted nodes already, with their animation. `note` takes news that is no loss. */
export function withAnimationPasted(
  project: Project,
  source: Project,
  { newIds, rootOf, sameParents }: PastedNodes,
  tell: Tell,
  note: Tell,
): Clip[] {
  const own = new Map(project.clips.map((clip) => [clip.name, clip]));
  // Tracks that were added to one of these would play once for each of its uses.
  const templates = clipsPlayedBy(
    project,
    usesIn(project).filter(({ action }) => action.targets),
  );
  const takesTracks = (name: string): boolean =>
    own.has(name) && !(templates.has(name) && own.get(name)!.tracks.length);
  const staysApart = (name: string): boolean =>
    own.get(name)!.tracks.length > 0 && castOf(source, name).every((id) => newIds.has(id));
  const existing = new Set(
    runsOf(project).flatMap(({ action, node, played, isOff }) =>
      !isOff && (action.type === "Clip" || action.type === "Stagger") ? keyOf(played.name, action, node) : [],
    ),
  );
  const doubled = doubledClips(source);
  const narrowed = source.clips.map((clip, clipIndex) => {
    const told: string[] = [];
    const hasEquivalent = (action: Action, node: string): boolean =>
      takesTracks(clip.name) &&
      existing.has(keyOf(clip.name, action, node)) &&
      (action.type === "Clip"
        ? !action.targets && takesTracks(action.clip) && !staysApart(action.clip)
        : sameParents.has(node));
    const hasNode = (id: string): boolean => nodeIndex(project.nodes).has(id) && ![...newIds.values()].includes(id);
    const tracks = narrowedTracks(
      { project: source, clipIndex },
      { rootOf, hasEquivalent, hasNode, takesClip: (block) => !doubled.has(block.clip) },
      (reason) => told.push(reason),
    );
    const isFirst = !takesTracks(clip.name) || !own.get(clip.name)!.tracks.length;
    return { clip, told, tracks: clip.loop && isFirst && tracks.length ? withLapKept(source, clip, tracks) : tracks };
  });

  const played = new PlayedClips(source, project, newIds);
  const carried = narrowed.map((each) => ({ ...each, tracks: each.tracks.map((track) => played.track(track)) }));
  const clips = new Map(own);
  const put = (clip: Clip, wanted: string): void => {
    if (clip.name !== wanted) note(`The clip “${wanted}” is another one here, so the pasted one is “${clip.name}”.`);
    clips.set(clip.name, clip);
  };
  for (const { clip, told, tracks } of carried) {
    const whole = played.added.get(clip.name);
    if (whole) put(own.has(whole.name) ? withSettingsOf(own.get(whole.name)!, whole) : whole, clip.name);
    if (played.coversClip(clip.name)) continue;
    for (const reason of told) tell(reason);
    if (!tracks.length) continue;
    const old = takesTracks(clip.name) && whole?.name !== clip.name ? own.get(clip.name) : undefined;
    const name = old || !clips.has(clip.name) ? clip.name : played.freeName(clip.name);
    const blank = patched(clip, { name, params: undefined, tracks: [] });
    const host = !old ? blank : old.tracks.length ? old : withSettingsOf(old, blank);
    if (!host.loop !== !clip.loop)
      tell(`“${name}” ${host.loop ? "loops" : "does not loop"} here, unlike where it was copied.`);
    put(merged(host, clip, tracks, note), clip.name);
  }
  return [...clips.values()];
}

/** A clip without tracks takes the pasted clip's loop switch and markers, and keeps the rest of what it has. */
function withSettingsOf(empty: Clip, pasted: Clip): Clip {
  const markers = empty.markers ?? pasted.markers;
  const params = (empty.params || pasted.params) && { ...empty.params, ...pasted.params };
  return patched({ ...empty, ...pasted }, { loop: pasted.loop, markers, params });
}
