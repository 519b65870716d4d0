import type { Plan, StaggerItem } from "../../actions/definition.js";
import { newWorld, planTrack } from "../../actions/plan.js";
import { reachOf } from "../../math/reach.js";
import type { Action } from "../../model/action.js";
import { locatingFaults } from "../../model/fault.js";
import type { Clip, Project, Track } from "../../model/project.js";
import type { TextOptions } from "../../model/wording.js";
import { castOf, previewLanguage } from "./texts.js";

/** When an action plays. Times are in seconds, after every Speed. */
export interface Timing {
  action: Action;
  /** The id of the node that it runs on. */
  node: string;
  /** Where it runs on a letter, a word or a line: the text's node, and what the part says. `node` is then the part's id. */
  part: { of: string; text: string } | undefined;
  /** From the start of its parent's lap. Infinity if it never starts. */
  start: number;
  length: number;
  /** The length of one lap of `parts`. */
  period: number;
  laps: number;
  reversed: boolean;
  /** For an eased container: how long after its start its children's time first reaches `time`. */
  unease: ((time: number) => number) | undefined;
  /** For an eased leaf: how long after its start it is first `share` of its way, from 0 to 1. */
  reaches: ((share: number) => number) | undefined;
  /** The action with numbers in place of its own parameters and random ranges. */
  resolved: Action;
  /** A container's children. A Stagger has one for each child node or part of a text, a Clip one for each track. */
  parts: Timing[];
  /** What does not play, timed as if it did: the branch that an If does not take, or the children past a Stagger's `count`. */
  skipped: Timing[];
  /** The pose fields that a leaf drives. */
  drives: string[];
}

function timingOf(plan: Plan): Timing {
  const { action, resolved, actor, start, length, period, laps, reversed, ease, parts, motions } = plan;
  return {
    action,
    node: actor.id,
    part: actor.part && {
      of: actor.parent!.id,
      text: actor.part.whole.slice(actor.part.range.start, actor.part.range.end),
    },
    start,
    length,
    period,
    laps,
    reversed,
    unease: ease && parts && length ? (time) => length * reachOf(ease).first(time / length) : undefined,
    reaches: ease && !parts ? (share) => length * reachOf(ease).first(share) : undefined,
    resolved,
    parts: parts?.map(timingOf) ?? [],
    skipped: plan.skipped?.map(timingOf) ?? [],
    drives: motions.map(({ property }) => property.name),
  };
}

/** For an action that is timed apart from those around it. Its numbers then need not keep their fields' rules. */
export interface Surroundings {
  /** What `index` and `count` are. */
  item?: StaggerItem | undefined;
}

/**
 * A function that times tracks as if they were in `clip`. `nth` counts the clip's earlier tracks
 * on the same node, which random numbers depend on. It throws a FormatError for an invalid track.
 */
export function trackTimer(
  project: Project,
  clip: Clip,
  seed?: number,
  texts: TextOptions = { language: previewLanguage(project) },
): (track: Track, nth?: number, around?: Surroundings) => Timing {
  const world = newWorld(project, castOf(project, texts), seed);
  world.tracks = clip.tracks;
  return (track, nth = 0, around) => {
    world.expanded = 0;
    world.isSkipped = !!around;
    return locatingFaults(track, () =>
      timingOf(planTrack(world, track, clip.params, nth, world.version, around?.item)),
    );
  };
}
