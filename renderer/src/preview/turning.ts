import type { Action } from "@actionline/core";
import { roundedFinely } from "../edits/blocks/positions";
import { type Doc, patched } from "../edits/doc";
import type { Box } from "../layout/boxes";
import { numberText } from "../layout/labels";
import { startPoseOf } from "./probe";

// A RotateTo takes the short way: dragged from 0° round to 270°, it would play −90°.

/** How far a RotateTo turns from `start`, which is within one turn of 0. */
function sweepOf(start: number, angle: number): number {
  const apart = angle - start;
  return Math.abs(apart) > 180 + 1e-9 ? apart - 360 * Math.sign(apart) : apart;
}

const runsOnce = ({ parent }: Box): boolean =>
  !parent || (parent.timing.laps === 1 && parent.action.type !== "Stagger" && runsOnce(parent));

export interface Turned {
  action: Action;
  /** What the animator should know about it. */
  note?: string;
}

/** Makes the block that turns some degrees further than a RotateTo to `angle` does. */
export function turner(doc: Doc, box: Box, angle: number): (degrees: number) => Turned {
  const { action } = box;
  const start = startPoseOf(doc, box.id).rotation % 360;
  return (degrees) => {
    const wanted = sweepOf(start, angle) + degrees;
    const to = (goal: number): Action => patched(action, { angle: roundedFinely(goal) });
    const exact = [angle + degrees, start + wanted].find((goal) => Math.abs(sweepOf(start, goal) - wanted) < 1e-6);
    if (exact !== undefined) return { action: to(exact) };
    // A RotateBy would add up from lap to lap, and start from each child's own angle.
    if (runsOnce(box))
      return {
        action: patched(action, { type: "RotateBy", angle: roundedFinely(wanted) }),
        note: "It becomes a RotateBy, to turn all the way",
      };
    const short = wanted - 360 * Math.round(wanted / 360);
    return { action: to(start + short), note: `A RotateTo takes the short way, and turns by ${numberText(short, 0)}°` };
  };
}
