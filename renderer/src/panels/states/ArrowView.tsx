import { type Edge, EdgeLabelRenderer, type EdgeProps, useReactFlow } from "@xyflow/react";
import type { PointerEvent, ReactElement } from "react";
import { type Arrow, isSameArrow } from "../../edits/machines/arrows";
import { findMachine } from "../../edits/machines/machines";
import { positionsOf } from "../../edits/machines/positions";
import { updateRoute } from "../../edits/machines/transitions";
import { drafting } from "../../gestures/drafting";
import { followPress, type Pointer } from "../../gestures/drag";
import { type ArrowShape, boxAt, LABEL } from "../../layout/state-graph";
import { selectPart, useSelection } from "../../state/selection";
import { useFocusFollows } from "./use-focus-follows";

export type ArrowEdge = Edge<{ machine: string; arrow: Arrow; text: string; shape: ArrowShape }, "arrow">;

export function ArrowView({ data }: EdgeProps<ArrowEdge>): ReactElement {
  const { machine, arrow, text, shape } = data!;
  const { from, signal, index, route } = arrow;
  const flow = useReactFlow();
  const part = { machine, arrow: { from, signal, index } };
  const isSelected = useSelection(
    (selection) =>
      selection.part?.machine === machine && !!selection.part.arrow && isSameArrow(selection.part.arrow, arrow),
  );
  const select = (): void => selectPart(part);

  function dragHead(event: PointerEvent): void {
    if (event.button !== 0) return;
    const step = ({ clientX: x, clientY: y }: Pointer) => ({
      edit(doc: Parameters<typeof updateRoute>[0]) {
        const positions = positionsOf(findMachine(doc.project, machine)!);
        const [to = route.to] = boxAt(positions, flow.screenToFlowPosition({ x, y })) ?? [];
        return updateRoute(doc, part, { to });
      },
      text: () => "Drop it on the state that it leads to",
    });
    followPress(event, "crosshair", () => drafting("Change To", step));
  }

  const at = ({ x, y }: ArrowShape["tip"]): string => `translate(-50%, -50%) translate(${x}px, ${y}px)`;
  return (
    <>
      <g className="state-arrow" data-selected={isSelected || undefined} onPointerDown={select}>
        <path className="reach" d={shape.line} />
        <path className="line" d={shape.line} strokeDasharray={signal === undefined ? "5 4" : undefined} />
        <path className="head" d={shape.head} />
      </g>
      <EdgeLabelRenderer>
        <button
          ref={useFocusFollows(isSelected)}
          type="button"
          className="state-label nopan"
          style={{ transform: at(shape.label), height: LABEL.height, maxWidth: LABEL.widest }}
          aria-label={`${from ?? "Any state"} to ${route.to}: ${text}`}
          aria-pressed={isSelected}
          data-ends={signal === undefined || undefined}
          title={text}
          onPointerDown={select}
          onClick={select}
          onFocus={select}
        >
          {text}
        </button>
        {isSelected && (
          <div
            className="state-tip nopan"
            style={{ transform: at(shape.tip) }}
            title="Drag to another state"
            onPointerDown={dragHead}
          />
        )}
      </EdgeLabelRenderer>
    </>
  );
}
