import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import { NODE_MENU, runCommand } from "../../commands/registry";
import type { Row } from "../../layout/rows";
import { selectNode, useSelection } from "../../state/selection";
import { toggleNode, useView } from "../../state/view";
import { WithContextMenu } from "../common/CommandMenu";

const INDENT = 13;
const DEEPEST_INDENT = 6;

function RowLabel({ row: { node, depth, top, height, leads } }: { row: Row }): ReactElement {
  const { id } = node;
  const view = useView();
  const isCurrent = useSelection((selection) => selection.node === id);
  const folded = view.folded.has(id);
  const style = { top, height, paddingLeft: 4 + Math.min(depth, DEEPEST_INDENT) * INDENT };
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
    <div className="row-label" data-current={isCurrent || undefined} style={style} onContextMenu={() => selectNode(id)}>
      {leads && node.children?.length ? (
        <button
          type="button"
          className="row-fold"
          aria-label={`Rows inside ${id}`}
          aria-expanded={!folded}
          onClick={() => toggleNode("folded", id)}
        >
          {folded ? <ChevronRight size={13} /> : <ChevronDown size={13} />}
        </button>
      ) : (
        <span className="row-fold" />
      )}
      {leads ? (
        <>
          <button
            type="button"
            className="row-name"
            title={id}
            onClick={() => selectNode(id)}
            onDoubleClick={() => runCommand("rename-node")}
          >
            {id}
          </button>
          {toggle("muted", "Mute")}
          {toggle("soloed", "Solo")}
        </>
      ) : (
        <span className="row-name quiet">{id}, another track</span>
      )}
    </div>
  );
}

export function RowLabels({ rows }: { rows: Row[] }): ReactElement {
  return (
    <WithContextMenu entries={() => NODE_MENU}>
      <div className="row-labels">
        {rows.map((row) => (
          <RowLabel key={row.leads ? `node ${row.node.id}` : row.layout!.root.id} row={row} />
        ))}
      </div>
    </WithContextMenu>
  );
}
