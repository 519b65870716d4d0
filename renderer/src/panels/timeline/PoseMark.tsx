import type { ReactElement } from "react";
import { runCommand } from "../../commands/registry";
import { pressOnPoses } from "../../gestures/pose-marks";
import { type Scale, xOf } from "../../layout/scale";
import type { PoseRef } from "../../preview/poses/marks";
import "./poses.css";

const [HALF_WIDTH, LEAST_GAP] = [6, 3];

/** Those that are in sight, and that no other covers. */
export function drawnOf<Item>(items: readonly Item[], timeOf: (item: Item) => number, scale: Scale): Item[] {
  let last = -Infinity;
  return items.filter((item) => {
    const x = xOf(scale, timeOf(item));
    const isDrawn = x > -HALF_WIDTH && x < scale.width + HALF_WIDTH && x - last >= LEAST_GAP;
    if (isDrawn) last = x;
    return isDrawn;
  });
}

interface Props {
  label: string;
  /** What it stands for. It is asked for on a press, as a column may hold a thousand. */
  poses: () => PoseRef[];
  left: number;
  top?: number;
  /** No block leads to it: it only says until when an earlier pose is held. */
  isHold?: boolean;
  isSelected: boolean;
}

export function PoseMark({ label, poses, left, top, isHold, isSelected }: Props): ReactElement {
  return (
    <div
      role="option"
      tabIndex={-1}
      className="pose-mark"
      aria-label={label}
      aria-selected={isSelected}
      title={label}
      data-hold={isHold || undefined}
      style={{ left, top }}
      onPointerDown={(event) => pressOnPoses(event, poses())}
      onDoubleClick={() => runCommand("pose-blocks")}
    />
  );
}
