import type { Action, Track, Value } from "@actionline/core";
import { type Timing, trackTimer } from "@actionline/core/authoring";
import { reachOf } from "../clips/reach";
import { clipOf, type Doc, seedOf } from "../doc";
import { sameItems } from "../same";
import { fieldOf } from "./blocks";
import { ancestorsOf, type Spot } from "./locate";

type Timer = ReturnType<typeof trackTimer>;

let last: { inputs: unknown[]; timer: Timer } | undefined;

export function timeTrack(doc: Doc, track: Track, nth = 0): Timing {
  const { project } = doc;
  const clip = clipOf(doc);
  // Making a timer walks all nodes, so the last one serves as long as it can.
  const inputs = [
    project.nodes,
    clip.params,
    reachOf(track.action).clips.length ? project.clips : last?.inputs[2],
    seedOf(project),
  ];
  if (!last || !sameItems(inputs, last.inputs)) {
    last = { inputs: inputs.with(2, project.clips), timer: trackTimer(project, clip, seedOf(project)) };
  }
  return last.timer(track, nth);
}

/** The node that a block runs on. Inside a Stagger, the one whose children it runs on. */
export function nodeAt(spot: Spot): string {
  const targeted = ancestorsOf(spot).find(({ action }) => action.type === "Targeted");
  return targeted ? (fieldOf(targeted.action, "target") as string) : spot.track.target;
}

/** The length of actions in a row, in their own seconds: before any Speed around them. */
export function lengthOf(doc: Doc, node: string, actions: Action[]): number {
  return actions.reduce((sum, action) => sum + timeTrack(doc, { target: node, action }).length, 0);
}

/** A number to show or aim with: a parameter's default, or the middle of a random range. */
export function typicalValue(doc: Doc, value: Value): number {
  if (typeof value === "number") return value;
  if ("random" in value) return (value.random[0] + value.random[1]) / 2;
  return Number(clipOf(doc).params?.[value.param]) * (value.times ?? 1) + (value.plus ?? 0);
}
