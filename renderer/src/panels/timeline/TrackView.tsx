import { Fragment, memo, type ReactElement, type ReactNode } from "react";
import type { BlockId } from "../../edits/blocks/blocks";
import { type Box, sticksOut, type TrackLayout } from "../../layout/boxes";
import { hasPlacedLabel, headerLabels } from "../../layout/headers";
import { edgeOf } from "../../layout/retime";
import { type Scale, spanOf, xOf } from "../../layout/scale";
import { Births, RandomEnd } from "./Births";
import { BlockView } from "./BlockView";
import { Branches } from "./Branches";
import { Laps } from "./Laps";
import { Sounds } from "./Sounds";
import { Stairs } from "./Stairs";

/** How far past the view a block is drawn, so that its ends stay out of sight. */
export const BLEED = 12;
export const LEAST_GAP = 3;
/** Half of a wait's label. */
const WAIT_LABEL = 36;
const MOST_FREE = 240;

/** The boxes in sight. Of those too close together to tell apart, one stands for the rest. */
export function boxesInSight({ root }: TrackLayout, scale: Scale, selected: ReadonlySet<BlockId>): Box[] {
  const shown: Box[] = [];
  const lastLeft = new Map<number, number>();
  const visit = (box: Box): void => {
    const [left, right] = spanOf(scale, box);
    // A point at a container's end sticks out of it, so containers are given some slack.
    const isOutside = left > scale.width + BLEED || right < (box.children.length ? -160 : 0);
    if (isOutside && !sticksOut(box)) return;
    const isCrowded =
      (right - left < LEAST_GAP || box.shape === "pin") &&
      !sticksOut(box) &&
      Math.abs(left - (lastLeft.get(box.top) ?? -Infinity)) < LEAST_GAP;
    if (isCrowded && !(selected.size < 100 && selected.has(box.id))) return;
    lastLeft.set(box.top, left);
    if (right >= 0 && !isOutside) shown.push(box);
    for (const child of box.children) visit(child);
  };
  visit(root);
  return shown;
}

/** What a row's blocks need, folded or not. */
export interface RowState {
  scale: Scale;
  top: number;
  selected: ReadonlySet<BlockId>;
  /** Containers and waits that the selection covers. */
  implied: ReadonlySet<BlockId>;
  locked: boolean;
  active: BlockId | undefined;
  flagged: ReadonlySet<BlockId | undefined>;
  silent: boolean;
}

interface GroupProps {
  row: RowState;
  node: string;
  className: string;
  height: number;
  children: ReactNode;
}

export const RowGroup = ({ row, node, className, height, children }: GroupProps): ReactElement => (
  // biome-ignore lint/a11y/useSemanticElements: a tree's group, not a form's
  <div
    role="group"
    aria-label={node}
    className={className}
    data-silent={row.silent || undefined}
    data-locked={row.locked || undefined}
    style={{ top: row.top, height }}
  >
    {children}
  </div>
);

export const TrackView = memo(function TrackView({ layout, ...row }: RowState & { layout: TrackLayout }): ReactElement {
  const { scale, selected, implied, active, flagged } = row;
  return (
    <RowGroup row={row} node={layout.track.target} className="track" height={layout.height}>
      {boxesInSight(layout, scale, selected).map((box) => {
        const [left, right] = spanOf(scale, box);
        const cutLeft = Math.max(left, -BLEED);
        const cutRight = Math.min(right, scale.width + BLEED);
        const grip =
          box.end < Infinity && !sticksOut(box) ? cutRight : Math.min(xOf(scale, edgeOf(box, "right")), cutRight);
        const label = hasPlacedLabel(scale, box)
          ? headerLabels(scale, box).find((each) => each.box === box)
          : undefined;
        return (
          <Fragment key={box.id}>
            <BlockView
              box={box}
              left={cutLeft}
              right={cutRight}
              grip={grip - cutLeft}
              free={Math.min(
                xOf(scale, box.freeUntil) - right - (box.freeUntil < Infinity ? WAIT_LABEL : 0),
                MOST_FREE,
              )}
              labelLeft={label?.left}
              labelWidth={label?.width}
              selected={selected.has(box.id)}
              implied={implied.has(box.id)}
              active={box.id === active}
              warned={flagged.has(box.id)}
            />
            {box.timing.laps > 1 && <Laps box={box} scale={scale} />}
            {box.action.type === "If" && <Branches box={box} left={cutLeft} right={cutRight} />}
            {box.action.type === "Stagger" && <Stairs box={box} scale={scale} />}
            {box.action.type === "Emit" && <Births box={box} scale={scale} />}
            <RandomEnd box={box} scale={scale} />
          </Fragment>
        );
      })}
      <Sounds layout={layout} scale={scale} />
    </RowGroup>
  );
});
