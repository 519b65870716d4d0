import { type ReactElement, useEffect, useMemo } from "react";
import { BLOCK_MENU, SPACE_MENU } from "../../commands/registry";
import type { BlockId } from "../../edits/blocks/blocks";
import { impliedBy } from "../../edits/blocks/covered";
import { lockOn } from "../../edits/blocks/lock";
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

  const activeLayout = active === undefined ? undefined : rows.find(({ layout }) => layout?.byId.has(active))?.layout;
  const isActiveDrawn = !!activeLayout && boxesInSight(activeLayout, scale, blocks).some(({ id }) => id === active);
  return (
    <div className="lanes" ref={keepLanes}>
      <div aria-hidden>
        {rows.map((row) => (
          <div
            key={row.top}
            className="lane"
            data-current={row.node.id === node || undefined}
            style={{ top: row.top, height: row.height }}
          >
            {!row.layout && <span className="lane-hint">Drop a block here</span>}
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
          {rows.map(({ layout, top, node: { id } }) =>
            layout ? (
              <TrackView
                key={layout.root.id}
                {...scale}
                layout={layout}
                top={top}
                selected={blocks}
                implied={implied}
                locked={lockOn(doc, id) !== undefined}
                active={active}
                flagged={flagged}
                silent={!isAudible(id)}
              />
            ) : null,
          )}
        </div>
      </WithContextMenu>
      <PoseMarks rows={rows} scale={scale} />
      <Overlay scale={scale} />
    </div>
  );
}
