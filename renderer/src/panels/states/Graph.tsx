import type { Machine } from "@actionline/core";
import {
  Background,
  type ConnectionLineComponentProps,
  ConnectionMode,
  getViewportForBounds,
  type OnConnectEnd,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from "@xyflow/react";
import { useDragKeys } from "./use-drag-keys";
import "@xyflow/react/dist/base.css";
import { Plus, Scan } from "lucide-react";
import { type MouseEvent, type ReactElement, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { graphMenu } from "../../commands/machines";
import { isSameArrow } from "../../edits/machines/arrows";
import { updateMachine } from "../../edits/machines/machines";
import { BOX, GRID, moveBox, type Position, positionsOf } from "../../edits/machines/positions";
import { addState } from "../../edits/machines/states";
import { addTransition } from "../../edits/machines/transitions";
import { boundsOf, boxAt, edgeOf, headAt, layOut } from "../../layout/state-graph";
import { commit } from "../../state/document";
import { commitPart } from "../../state/machines";
import { selectPart, useSelection } from "../../state/selection";
import { CommandButton } from "../common/CommandButton";
import { WithContextMenu } from "../common/CommandMenu";
import { type ArrowEdge, ArrowView } from "./ArrowView";
import { type BoxNode, StateBox } from "./StateBox";

const NODE_TYPES = { box: StateBox };
const EDGE_TYPES = { arrow: ArrowView };
const MIDDLE: [number, number] = [0.5, 0.5];
const SNAP: [number, number] = [GRID, GRID];
const LEAST_ZOOM = 0.1;

function NewArrow({ fromNode, pointer }: ConnectionLineComponentProps<BoxNode>): ReactElement {
  const { x, y, zoom } = useReactFlow().getViewport();
  const tip = { x: (pointer.x - x) / zoom, y: (pointer.y - y) / zoom };
  const tail = edgeOf(fromNode.position, tip);
  return (
    <g className="state-arrow" data-selected>
      <path className="line" d={`M${tail.x} ${tail.y}L${tip.x} ${tip.y}`} />
      <path className="head" d={headAt(tip, tail)} />
    </g>
  );
}

function Canvas({ machine }: { machine: Machine }): ReactElement {
  const flow = useReactFlow<BoxNode, ArrowEdge>();
  const frame = useRef<HTMLDivElement>(null);
  /** Until it is panned or zoomed, the view keeps the whole machine in sight. */
  const isAimed = useRef(false);
  const [dragged, setDragged] = useState<[string | undefined, Position]>();
  const { isCancelled, begin, end } = useDragKeys();
  const { name } = machine;

  const { positions, drawn, nodes, edges } = useMemo(() => {
    const positions = positionsOf(machine);
    if (dragged && !isCancelled) positions.set(...dragged);
    const drawn = layOut(machine, positions);
    // React Flow puts ids into selectors, so they cannot be the user's names.
    const ids = new Map([undefined, ...machine.states].map((state, index) => [state?.name, `${index}`]));
    const nodes = [...machine.states, undefined].map(
      (state): BoxNode => ({
        id: ids.get(state?.name)!,
        type: "box",
        position: positions.get(state?.name)!,
        ...BOX,
        measured: BOX,
        data: { machine: machine.name, state, isStart: state?.name === machine.start },
      }),
    );
    const edges = drawn.map(
      (each, index): ArrowEdge => ({
        id: `${index}`,
        type: "arrow",
        source: ids.get(each.arrow.from)!,
        target: ids.get(each.arrow.route.to)!,
        // Its label is what a screen reader gets.
        domAttributes: { "aria-hidden": true },
        data: { machine: machine.name, ...each },
      }),
    );
    return { positions, drawn, nodes, edges };
  }, [machine, dragged, isCancelled]);

  function showAll(): void {
    const { clientWidth, clientHeight } = frame.current!;
    isAimed.current = false;
    const padding = { x: "18px", top: "18px", bottom: "44px" } as const;
    void flow.setViewport(
      getViewportForBounds(boundsOf(positions, drawn), clientWidth, clientHeight, LEAST_ZOOM, 1, padding),
    );
  }

  const keepFitted = useEffectEvent(() => isAimed.current || showAll());
  const [isReady, setReady] = useState(false);
  useEffect(() => {
    if (!isReady) return undefined;
    const observer = new ResizeObserver(() => keepFitted());
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [isReady]);

  const part = useSelection((selection) => selection.part);
  const reveal = useEffectEvent((shown: typeof part) => {
    if (shown?.machine !== name || !isReady) return;
    const { arrow, state } = shown;
    const point = arrow ? drawn.find((each) => isSameArrow(each.arrow, arrow))?.shape.label : positions.get(state);
    if (!point || (!arrow && state === undefined)) return;
    const { x, y } = flow.flowToScreenPosition(point);
    const { left, right, top, bottom } = frame.current!.getBoundingClientRect();
    if (x > left && x < right && y > top && y < bottom) return;
    if (isAimed.current) void flow.setCenter(point.x, point.y, { zoom: flow.getZoom() });
    else showAll();
  });
  useEffect(() => reveal(part), [part]);

  const onConnectEnd: OnConnectEnd = (event, { fromNode }) => {
    const { clientX: x, clientY: y } = "changedTouches" in event ? event.changedTouches[0]! : event;
    end();
    if (isCancelled || !fromNode || !frame.current!.contains(document.elementFromPoint(x, y))) return;
    const from = (fromNode.data as BoxNode["data"]).state?.name;
    const at = flow.screenToFlowPosition({ x, y });
    const box = boxAt(positions, at);
    const to = box?.[0];
    if (to !== undefined) commitPart("New transition", (doc) => addTransition(doc, name, from, to));
    else if (!box)
      commitPart("New state", (doc) => {
        const [grown, added] = addState(doc, name, { name: "state" }, at);
        return [addTransition(grown, name, from, added.state!)[0], added];
      });
  };

  function addAtPointer({ target, clientX: x, clientY: y }: MouseEvent): void {
    if ((target as Element).matches(".react-flow__pane"))
      commitPart("New state", (doc) => addState(doc, name, { name: "state" }, flow.screenToFlowPosition({ x, y })));
  }

  function drop(_: unknown, { data, position }: BoxNode): void {
    setDragged(undefined);
    end();
    if (isCancelled) return;
    commit("Move state", (doc) => updateMachine(doc, name, (old) => moveBox(old, data.state?.name, position)));
  }

  const selectMachine = (): void => selectPart({ machine: name });
  return (
    <WithContextMenu entries={graphMenu}>
      <div className="state-graph" ref={frame} data-cancelled={isCancelled || undefined}>
        <ReactFlow<BoxNode, ArrowEdge>
          aria-label={`States of ${name}`}
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          nodeOrigin={MIDDLE}
          snapToGrid
          snapGrid={SNAP}
          minZoom={LEAST_ZOOM}
          panOnScroll
          zoomOnDoubleClick={false}
          connectionMode={ConnectionMode.Loose}
          connectionLineComponent={NewArrow}
          connectOnClick={false}
          connectionDragThreshold={8}
          nodeDragThreshold={3}
          // Selection and keys are the editor's, so that they work as they do everywhere else.
          elementsSelectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          disableKeyboardA11y
          deleteKeyCode={null}
          selectionKeyCode={null}
          multiSelectionKeyCode={null}
          panActivationKeyCode={null}
          // The page may open no link.
          proOptions={{ hideAttribution: true }}
          onInit={() => setReady(true)}
          onMove={(event) => (isAimed.current ||= !!event)}
          onNodeDragStart={begin}
          onConnectStart={begin}
          onNodeDrag={(_, { data, position }) => setDragged([data.state?.name, position])}
          onNodeDragStop={drop}
          onConnectEnd={onConnectEnd}
          onPaneClick={selectMachine}
          onContextMenu={({ target }) => (target as Element).matches(".react-flow__pane") && selectMachine()}
          onDoubleClick={addAtPointer}
        >
          <Background gap={20} color="var(--rule)" />
        </ReactFlow>
        <div className="state-tools">
          <CommandButton id="state-add">
            <Plus size={13} /> State
          </CommandButton>
          <button
            type="button"
            className="button icon"
            aria-label="Fit the states"
            title="Fit the states"
            onClick={showAll}
          >
            <Scan size={14} />
          </button>
          <span className="quiet">Drag from a box’s dot to make a transition.</span>
        </div>
      </div>
    </WithContextMenu>
  );
}

export function Graph({ machine }: { machine: Machine }): ReactElement {
  return (
    <ReactFlowProvider>
      <Canvas machine={machine} />
    </ReactFlowProvider>
  );
}
