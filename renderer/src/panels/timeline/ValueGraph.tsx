import {
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { followPress, pointerOf } from "../../gestures/drag";
import { resizeGraph } from "../../gestures/value-graph";
import type { Scale } from "../../layout/scale";
import { MOST_NODES } from "../../preview/curves/curves";
import type { Plot } from "../../preview/curves/plot";
import { isAudible } from "../../state/clock";
import { followCurves, useCurves } from "../../state/curves";
import { useSelection } from "../../state/selection";
import { setValueGraphHeight, useValueGraph } from "../../state/value-graph";
import { CurveList } from "./CurveList";
import { CurvePlot } from "./CurvePlot";
import "./value-graph.css";

const LEAST_HEIGHT = 90;
/** The ruler and about one row stay in sight above the graph. */
const ROOM_ABOVE = 90;
const KEY_STEP = 20;

function Note(): ReactNode {
  const { curves, plots, leftOut } = useCurves();
  const hidden = useValueGraph((graph) => graph.hidden);
  const node = useSelection((selection) => selection.node);
  const refused = curves.find(({ key }) => !hidden.has(key) && typeof plots.get(key) === "string");
  if (refused) {
    return (
      <p className="graph-note" role="alert">
        Cannot draw {refused.property} of “{refused.node}”: {plots.get(refused.key) as string}
      </p>
    );
  }
  const isCrowded = [...plots.values()].some((plot) => typeof plot === "object" && plot.isCrowded);
  if (isCrowded) return <p className="graph-note">Zoom in to see all the points.</p>;
  if (leftOut)
    return <p className="graph-note">{`Only ${MOST_NODES} of the ${MOST_NODES + leftOut} nodes are shown.`}</p>;
  if (curves.some(({ emit }) => emit !== undefined))
    return <p className="graph-note">This is the first copy. Change its blocks in the inspector.</p>;
  if (curves.length) return null;
  return (
    <p className="graph-empty">
      {node === undefined
        ? "Select a node or a block to see its values."
        : isAudible(node)
          ? "Nothing that is selected changes a number in this clip."
          : `“${node}” is muted, or another node plays solo.`}
    </p>
  );
}

const varies = ({ values }: Plot): boolean => values.some((value) => Math.abs(value - values[0]!) > 1e-6);

function OpenGraph({ scale }: { scale: Scale }): ReactElement {
  const root = useRef<HTMLElement>(null);
  const { height: wanted, hidden, front } = useValueGraph();
  const { curves, plots, isBusy } = useCurves();
  const [room, setRoom] = useState(Infinity);
  useEffect(followCurves, []);
  useLayoutEffect(() => {
    const body = root.current!.closest(".timeline-body")!;
    const observer = new ResizeObserver(() => setRoom(body.clientHeight - ROOM_ABOVE));
    observer.observe(body);
    return () => observer.disconnect();
  }, []);

  const limited = (height: number): number => Math.max(LEAST_HEIGHT, Math.min(height, room));
  const height = limited(wanted);
  const shown = curves.flatMap(({ key }) => {
    const plot = plots.get(key);
    return typeof plot === "object" && !hidden.has(key) ? plot : [];
  });
  const active = shown.find(({ curve }) => curve.key === front) ?? shown.find(varies) ?? shown[0];
  const onKeyDown = (event: KeyboardEvent): void => {
    const sense = event.key === "ArrowUp" ? 1 : event.key === "ArrowDown" ? -1 : 0;
    if (!sense) return;
    event.preventDefault();
    setValueGraphHeight(limited(height + sense * KEY_STEP));
  };
  return (
    <section className="value-graph" aria-label="Value graph" aria-busy={isBusy} style={{ height }} ref={root}>
      <hr
        className="graph-divider"
        aria-label="Value graph height"
        aria-valuenow={height}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          event.preventDefault();
          if (!event.button) followPress(event, "ns-resize", () => resizeGraph(height, limited, pointerOf(event)));
        }}
      />
      <CurveList curves={curves} active={active?.curve.key} />
      <div className="graph-area">
        <CurvePlot plots={shown} active={active} scale={scale} height={height} />
        <Note />
      </div>
    </section>
  );
}

export function ValueGraph({ scale }: { scale: Scale }): ReactNode {
  return useValueGraph(({ open }) => open) && <OpenGraph scale={scale} />;
}
