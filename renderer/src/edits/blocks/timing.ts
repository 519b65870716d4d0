import type { Action, Track, Value } from "@actionline/core";
import { DEFAULT_STAGE, type Surroundings, type Timing, trackTimer } from "@actionline/core/authoring";
import { fitOf } from "@actionline/core/scene";
import { reachOf } from "../clips/reach";
import { clipOf, type Doc, seedOf } from "../doc";
import { sameItems } from "../same";
import { textInputsOf, textOptionsOf } from "../texts/text-options";
import { hasItems, idOf, series, withChildren } from "./blocks";
import { ancestorsOf, find, type Spot } from "./locate";
import { builtinsIn, edgeValue, isEdge, typicalIn } from "./values";

type Timer = ReturnType<typeof trackTimer>;
type Item = Surroundings["item"];

let last: { inputs: unknown[]; timer: Timer } | undefined;

export function timeTrack(doc: Doc, track: Track, nth = 0, around?: Surroundings): Timing {
  const { project } = doc;
  const clip = clipOf(doc);
  // Making a timer walks all nodes, so the last one serves as long as it can.
  const inputs = [
    project.nodes,
    clip.params,
    reachOf(track.action).clips.length || reachOf(track.action).descends ? project.clips : last?.inputs[2],
    seedOf(project),
    ...textInputsOf(project),
    project.stage,
  ];
  if (!last || !sameItems(inputs, last.inputs)) {
    last = {
      inputs: inputs.with(2, project.clips),
      timer: trackTimer(project, clip, seedOf(project), textOptionsOf(project)),
    };
  }
  return last.timer(track, nth, around);
}

/** The node that a block runs on. Inside a Stagger, the one whose children it runs on; inside an Emit, the template. */
export function nodeAt(spot: Spot): string {
  for (const { action } of ancestorsOf(spot)) {
    if (action.type === "Targeted") return action.target;
    if (action.type === "Emit") return action.template;
  }
  return spot.track.target;
}

/** An action by itself. It may be from a branch that is not taken, whose numbers need not keep their rules. */
export const timeApart = (doc: Doc, node: string, action: Action, item?: Item): Timing =>
  timeTrack(doc, { target: node, action }, 0, { item });

/** The `index` and `count` of the run that the timeline draws, for a block inside a Stagger or an Emit. */
function itemShown(doc: Doc, spot: Spot | undefined): Item {
  const around = spot && ancestorsOf(spot).find(({ action }) => hasItems(action));
  if (!around) return undefined;
  if (around.action.type === "Emit")
    return { index: 0, count: Math.round(typicalValue(doc, around.action.count ?? 0)) };
  const { parts } = timeApart(doc, nodeAt(around), withChildren(around.action, [series([])]), itemShown(doc, around));
  return {
    index: Math.max(
      0,
      parts.findIndex(({ start }) => !start),
    ),
    count: parts.length,
  };
}

/** The length of actions in a row, in their own seconds: before any Speed around them. */
export function lengthOf(doc: Doc, node: string, actions: Action[]): number {
  return actions.reduce((sum, action) => {
    const needsItem = reachOf(action).clips.length || builtinsIn(action).length;
    const item = needsItem ? itemShown(doc, find(doc, idOf(action))) : undefined;
    return sum + timeApart(doc, node, action, item).length;
  }, 0);
}

export const typicalValue = (doc: Doc, value: Value): number =>
  isEdge(value) ? edgeValue(fitOf(doc.project.stage ?? DEFAULT_STAGE), value) : typicalIn(clipOf(doc).params, value);
