import { createPlayer, type Project } from "@actionline/core";
import { playOptionsOf } from "../../edits/texts/text-options";
import { narrowed } from "../narrow";
import { firstCopyValue } from "./first-copy";

/** The runtime bounds each seek, but a thousand slow ones would keep a core busy for minutes. */
const MOST_SECONDS = 3;

interface CurveQuestion {
  project: Project;
  node: string;
  property: string;
  times: Float64Array;
  /** The node is a template or a part of one, and its first copy is meant. */
  isCopy?: boolean;
}

/** What the player shows for one property of a node at each of the times. */
export function sampleCurve({ project, node, property, times, isCopy }: CurveQuestion): Float64Array {
  const deadline = performance.now() + 1000 * MOST_SECONDS;
  const player = createPlayer(narrowed(project, node, [property]) ?? project, { ...playOptionsOf(project) });
  const values = times.map((time) => {
    if (performance.now() > deadline) throw new RangeError(`it takes more than ${MOST_SECONDS} s to work out`);
    player.seek(time);
    return isCopy ? (firstCopyValue(player, node, property) ?? Number.NaN) : Number(player.pose(node)[property] ?? 0);
  });
  // Before and after a copy's life, the line is level.
  let last = values.find((value) => !Number.isNaN(value)) ?? 0;
  return values.map((value) => (last = Number.isNaN(value) ? last : value));
}
