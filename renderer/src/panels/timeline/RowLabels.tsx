import { templatesOf } from "@actionline/core/scene";
import { ChevronDown, ChevronRight, ChevronsDownUp, ChevronsUpDown, EyeOff, Lock, Sparkles } from "lucide-react";
import type { MouseEvent, ReactElement } from "react";
import { outerIds } from "../../commands/nodes";
import { NODE_MENU, runCommand } from "../../commands/registry";
import { setNodeFlag } from "../../edits/nodes/hierarchy";
import { followPress } from "../../gestures/drag";
import { carryNodes } from "../../gestures/tree";
import type { TrackLayout } from "../../layout/boxes";
import { toneOf } from "../../layout/labels";
import { indentOf } from "../../layout/names";
import type { Row } from "../../layout/rows";
import { commit, currentDoc, useDocument } from "../../state/document";
import { useFeedback } from "../../state/feedback";
import { setFolded } from "../../state/folding";
import { withRowsStill } from "../../state/following";
import { currentRows } from "../../state/rows";
import { pickNodes, selectNode, useSelection } from "../../state/selection";
import { toggled, toggleNode, useView } from "../../state/view";
import { WithContextMenu } from "../common/CommandMenu";
import { followsUnfolding } from "./press";

/** Names in a rig differ at their ends, so a long one is cut in its middle. */
const TAIL = 6;

/** Tells a node's further tracks apart, by the kind of block that they hold if that is only one. */
function subjectOf({ boxes }: TrackLayout): string {
  const tones = new Set(boxes.map(({ action }) => toneOf(action.type)));
  tones.delete("flow");
  const [only, other] = tones;
  return only && !other ? `${only} track` : "another track";
}

function pickRowsUpTo(id: string): void {
  const { node = id, nodes } = useSelection.getState();
  const ids = currentRows().rows.flatMap((row) => (row.leads ? row.node.id : []));
  const [from, to] = [ids.indexOf(ids.includes(node) ? node : id), ids.indexOf(id)];
  pickNodes([...nodes, ...(from < to ? ids.slice(from, to + 1) : ids.slice(to, from + 1).reverse())]);
}

function RowLabel({ row: { node, depth, top, height, leads, layout, folded } }: { row: Row }): ReactElement {
  const { id } = node;
  const view = useView();
  const isCurrent = useSelection((selection) => selection.node === id || selection.nodes.has(id));
  const isTemplate = useDocument(({ doc }) => templatesOf(doc.project).has(id));
  const closed = view.closed.has(id);
  const letters = [...id];
  const style = { top, height, paddingLeft: 4 + indentOf(depth) };
  const pick = ({ ctrlKey, metaKey, shiftKey }: MouseEvent): void =>
    shiftKey ? pickRowsUpTo(id) : pickNodes(ctrlKey || metaKey ? toggled(useSelection.getState().nodes, id) : [id]);
  const flag = (key: "locked" | "hidden", name: string, icon: ReactElement): ReactElement => (
    <button
      type="button"
      className="row-switch flag"
      aria-label={`${name} ${id}`}
      title={key === "locked" ? "Lock the node and its blocks" : "Hide on the stage"}
      aria-pressed={!!node.editor?.[key]}
      onClick={() => commit(`${name} node`, (doc) => setNodeFlag(doc, id, key, !node.editor?.[key]))}
    >
      {icon}
    </button>
  );
  const toggle = (key: "muted" | "soloed", name: string): ReactElement => (
    <button
      type="button"
      className={`row-switch ${key}`}
      aria-label={`${name} ${id}`}
      title={`${name} in the preview`}
      aria-pressed={view[key].has(id)}
      onClick={() => toggleNode(key, id)}
    >
      {name[0]}
    </button>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the menu key reaches this from the name's button
    <div
      className="row-label"
      data-current={isCurrent || undefined}
      data-node={id}
      style={style}
      onContextMenu={() => useSelection.getState().nodes.has(id) || withRowsStill(() => selectNode(id))}
    >
      {leads && node.children?.length && !view.animatedOnly ? (
        <button
          type="button"
          className="row-fold"
          aria-label={`Rows inside ${id}`}
          aria-expanded={!closed}
          onClick={() => toggleNode("closed", id)}
        >
          {closed ? <ChevronRight size={13} /> : <ChevronDown size={13} />}
        </button>
      ) : (
        <span className="row-fold" />
      )}
      {leads ? (
        <>
          <button
            type="button"
            className="row-name"
            title={isTemplate ? `${id}: an Emit’s template. Select it to see it` : id}
            aria-label={id}
            onPointerDown={(event) =>
              event.button === 0 &&
              followPress(
                event,
                "grabbing",
                () => carryNodes(useSelection.getState().nodes.has(id) ? outerIds(currentDoc()) : [id]),
                () => pick(event),
              )
            }
            onClick={(event) => event.detail === 0 && pick(event)}
          >
            <span className="row-name-text">
              {isTemplate && <Sparkles className="row-template" size={12} data-testid="template-mark" />}
              <span>{letters.slice(0, -TAIL).join("")}</span>
              {letters.slice(-TAIL).join("")}
            </span>
          </button>
          {flag("locked", "Lock", <Lock size={12} />)}
          {flag("hidden", "Hide", <EyeOff size={12} />)}
          {toggle("muted", "Mute")}
          {toggle("soloed", "Solo")}
          {layout || folded ? (
            <button
              type="button"
              className="row-fold blocks"
              aria-label={`Blocks of ${id}`}
              title={folded ? "Unfold, and keep it so" : "Fold to one line"}
              aria-expanded={!folded}
              onClick={() => setFolded([id], !folded)}
            >
              {folded ? <ChevronsUpDown size={13} /> : <ChevronsDownUp size={13} />}
            </button>
          ) : (
            <span className="row-fold blocks" />
          )}
        </>
      ) : (
        <span className="row-name quiet">
          {id}, {subjectOf(layout!)}
        </span>
      )}
    </div>
  );
}

/** For the whole column, since the first click may have moved the name from under the pointer. */
function renameOnDoubleClick(event: MouseEvent): void {
  if (followsUnfolding(event) || (event.target as Element).closest("button.row-name")) runCommand("rename-node");
}

export function RowLabels({ rows }: { rows: Row[] }): ReactElement {
  const mark = useFeedback((feedback) => feedback.treeMark);
  return (
    <WithContextMenu entries={() => NODE_MENU}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: F2 does the same */}
      <div className="row-labels" onDoubleClick={renameOnDoubleClick}>
        {rows.map((row) => (
          <RowLabel key={row.leads ? `node ${row.node.id}` : row.layout!.root.id} row={row} />
        ))}
        {mark && <div className="tree-mark" style={mark} />}
      </div>
    </WithContextMenu>
  );
}
