import { type ReactElement, useEffect, useMemo } from "react";
import { BLOCK_MENU, SPACE_MENU } from "../../commands/registry";
import type { BlockId } from "../../edits/blocks/blocks";
import { impliedBy } from "../../edits/blocks/covered";
import { lockOn } from "../../edits/blocks/lock";
import { hasOnlyRestPose } from "../../edits/nodes/templates";
import { foldedLine } from "../../layout/folded-line";
import type { Row } from "../../layout/rows";
import type { Scale } from "../../layout/scale";
import { isAudible } from "../../state/clock";
import { useDocument } from "../../state/document";
import { useFeedback } from "../../state/feedback";
import { usePlayback } from "../../state/playback";
import { useSelection } from "../../state/selection";
import { surface } from "../../state/view";
import { useWarnings } from "../../state/warnings";
import { WithContextMenu } from "../common/CommandMenu";
import { elementIdOf } from "./BlockView";
import { barsInSight, FoldedView } from "./FoldedView";
import { flashPins } from "./flash";
import { Overlay } from "./Overlay";
import { PoseMarks } from "./PoseMarks";
import { doubleClickInLanes, pressInLanes, selectForMenu } from "./press";
import { boxesInSight, TrackView } from "./TrackView";

const menuEntries = () => (useSelection.getState().blocks.size ? BLOCK_MENU : SPACE_MENU);

/** Always the same set, so that an edit does not draw every track again. */
const NONE: ReadonlySet<BlockId> = new Set();

function keepLanes(element: HTMLElement | null): void {
  surface.lanes = element;
}

/** The blocks of the rows in sight. */
export function Lanes({ rows, scale }: { rows: Row[]; scale: Scale }): ReactElement {
  const { blocks, active, node } = useSelection();
  const doc = useDocument(({ committed }) => committed);
  const implied = useMemo(() => {
    const ids = impliedBy(doc, blocks);
    return ids.size ? ids : NONE;
  }, [doc, blocks]);
  const flagged = useWarnings((warnings) => warnings.flagged);
  const lifted = useFeedback((feedback) => feedback.lifted);
  useEffect(
    () => usePlayback.subscribe(({ fresh }, before) => fresh !== before.fresh && flashPins(rows, fresh)),
    [rows],
  );

  const draws = ({ layout, folded }: Row, id: BlockId): boolean =>
    folded
      ? barsInSight(foldedLine(folded), scale).some(({ box, isEcho }) => box.id === id && !isEcho)
      : !!layout?.byId.has(id) && boxesInSight(layout, scale, blocks).some((box) => box.id === id);
  const isActiveDrawn = active !== undefined && rows.some((row) => draws(row, active));
  return (
    <div className="lanes" ref={keepLanes}>
      <div aria-hidden>
        {rows.map((row) => (
          <div
            key={row.top}
            className="lane"
            data-node={row.node.id}
            data-current={row.node.id === node || undefined}
            style={{ top: row.top, height: row.height }}
          >
            {!row.layout && !row.folded && (
              <span className="lane-hint">
                {lockOn(doc, row.node.id) !== undefined
                  ? "Locked"
                  : hasOnlyRestPose(doc.project, row.node.id)
                    ? "A template’s blocks go inside its Emit"
                    : "Drop a block here"}
              </span>
            )}
          </div>
        ))}
      </div>
      <WithContextMenu entries={menuEntries}>
        <div
          role="tree"
          aria-label="Blocks of this clip"
          aria-multiselectable
          aria-activedescendant={isActiveDrawn ? elementIdOf(active!) : undefined}
          tabIndex={0}
          className="block-tree"
          data-lifted={lifted || undefined}
          onPointerDown={pressInLanes}
          onDoubleClick={doubleClickInLanes}
          onContextMenu={selectForMenu}
        >
          {rows.map(({ layout, folded, top, node: { id } }) => {
            const locked = lockOn(doc, id) !== undefined;
            const state = { scale, top, selected: blocks, implied, locked, active, flagged, silent: !isAudible(id) };
            if (folded) return <FoldedView key={`node ${id}`} {...state} node={id} line={foldedLine(folded)} />;
            return layout && <TrackView key={layout.root.id} {...state} layout={layout} />;
          })}
        </div>
      </WithContextMenu>
      <PoseMarks rows={rows} scale={scale} />
      <Overlay scale={scale} />
    </div>
  );
}
