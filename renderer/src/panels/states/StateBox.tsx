import type { State } from "@actionline/core";
import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { Infinity as Endless, Play, TriangleAlert } from "lucide-react";
import type { KeyboardEvent, ReactElement } from "react";
import { runCommand } from "../../commands/registry";
import { clipOfState, updateMachine } from "../../edits/machines/machines";
import { GRID, moveBox, positionsOf } from "../../edits/machines/positions";
import { commit, useDocument } from "../../state/document";
import { selectPart, useSelection } from "../../state/selection";
import { useLitStates } from "../../state/states-view";
import { useWarnings } from "../../state/warnings";
import { useFocusFollows } from "./use-focus-follows";

/** Without a state, it is the box "Any state". */
export type BoxNode = Node<{ machine: string; state: State | undefined; isStart: boolean }, "box">;

const NUDGES: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function StateBox({ data: { machine, state, isStart } }: NodeProps<BoxNode>): ReactElement {
  const name = state?.name;
  const isSelected = useSelection(({ part }) => part?.machine === machine && !part.arrow && part.state === name);
  const isLit = useLitStates(({ lit }) => !!state && lit.get(machine) === name);
  const loops = useDocument(({ doc }) => !!(state?.clip && (state.loop ?? clipOfState(doc.project, state)?.loop)));
  const warning = useWarnings(
    ({ problems }) => problems.find(({ part }) => state && part?.machine === machine && part.state === name)?.message,
  );
  const select = (): void => selectPart({ machine, state: name });

  // The same keys nudge a node on the stage.
  function nudge(event: KeyboardEvent): void {
    const step = (event.ctrlKey || event.metaKey) && NUDGES[event.key];
    if (!step) return;
    event.preventDefault();
    const pixels = GRID * (event.shiftKey ? 5 : 1);
    commit("Move state", (doc) =>
      updateMachine(doc, machine, (old) => {
        const { x, y } = positionsOf(old).get(name)!;
        return moveBox(old, name, { x: x + step[0] * pixels, y: y + step[1] * pixels });
      }),
    );
  }

  const plays = state?.clip ?? "rest pose";
  const facts = [plays, loops && "loops", isStart && "the start", warning].filter(Boolean).join(", ");
  return (
    <>
      <button
        ref={useFocusFollows(isSelected)}
        type="button"
        className="state-box"
        aria-label={state ? `${name}: ${facts}` : "Any state"}
        aria-pressed={isSelected}
        aria-current={isLit}
        data-any={!state || undefined}
        title={warning ?? (state ? `${name}: ${facts}` : "Arrows from here are taken in every state")}
        onPointerDown={select}
        onClick={select}
        onFocus={select}
        onDoubleClick={() => runCommand("state-clip")}
        onKeyDown={nudge}
      >
        <b>
          {isStart && <Play size={9} fill="currentColor" />}
          <span>{name ?? "Any state"}</span>
          {warning && <TriangleAlert size={12} className="state-warning" />}
        </b>{" "}
        {state && (
          <small>
            <span>{plays}</span>
            {loops && <Endless size={12} />}
          </small>
        )}
      </button>
      <Handle type="source" position={Position.Right} title="Drag to another state, or to where a new one goes" />
    </>
  );
}
