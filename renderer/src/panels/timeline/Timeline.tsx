import { Activity, ChevronsDownUp, ChevronsUpDown, Plus } from "lucide-react";
import { type CSSProperties, type ReactElement, useLayoutEffect, useMemo, useRef } from "react";
import { ADD_NODE_MENU } from "../../commands/registry";
import { clipOf } from "../../edits/doc";
import { lanePoint } from "../../gestures/lanes";
import { MARKER_LINE, markerFlags } from "../../layout/markers";
import { rowsBetween } from "../../layout/rows";
import { type Scale, xOf } from "../../layout/scale";
import { useDocument } from "../../state/document";
import { ROWS_FOOT } from "../../state/folding";
import { panBy, panTo, zoomAt } from "../../state/navigation";
import { useRows } from "../../state/rows";
import { applyDueScroll, noteScroll, resizeViewport, setFilter, surface, useView, useViewport } from "../../state/view";
import { CommandButton } from "../common/CommandButton";
import { MenuButton } from "../common/CommandMenu";
import { Lanes } from "./Lanes";
import { PoseColumns } from "./PoseColumns";
import { holdRows } from "./press";
import { RowLabels } from "./RowLabels";
import { Playhead, Ruler, useTicks } from "./Ruler";
import { TimeScrollbar } from "./TimeScrollbar";
import { Transport } from "./Transport";
import { ValueGraph } from "./ValueGraph";
import { followWheel } from "./wheel";
import "./timeline.css";
import "./labels.css";
import "./blocks.css";
import "./containers.css";
import "./folded.css";

/** Rows this far out of sight are drawn too, so that scrolling shows no blank. */
const OVERSCAN = 80;

function Corner({ hasUnfolded }: { hasUnfolded: boolean }): ReactElement {
  const { filter, animatedOnly } = useView();
  return (
    <div className="corner">
      <input
        type="search"
        aria-label="Filter nodes"
        placeholder="Filter nodes"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
        onKeyDown={(event) => (event.key === "Enter" || event.key === "Escape") && event.currentTarget.blur()}
      />
      <CommandButton id="animated-only" label="Animated nodes only" className="button flat icon" pressed={animatedOnly}>
        <Activity size={14} />
      </CommandButton>
      {hasUnfolded ? (
        <CommandButton id="fold-all" label="Fold all" className="button flat icon">
          <ChevronsDownUp size={14} />
        </CommandButton>
      ) : (
        <CommandButton id="unfold-all" label="Unfold all" className="button flat icon">
          <ChevronsUpDown size={14} />
        </CommandButton>
      )}
      <MenuButton label="Add a node" entries={ADD_NODE_MENU}>
        <Plus size={14} />
      </MenuButton>
    </div>
  );
}

function Grid({ scale, duration, loops }: { scale: Scale; duration: number; loops: boolean }): ReactElement {
  const markers = useDocument(({ doc }) => clipOf(doc).markers);
  return (
    <div className="time-layer" aria-hidden>
      {duration > 0 && xOf(scale, duration) < scale.width && (
        <div
          className="past-end"
          data-loops={loops || undefined}
          style={{ left: Math.max(-2, xOf(scale, duration)) }}
        />
      )}
      {useTicks(scale).map(
        ({ time, label }) => label && <div key={time} className="grid-line" style={{ left: xOf(scale, time) }} />,
      )}
      {markers?.map(
        ({ name, time }) =>
          xOf(scale, time) < scale.width && (
            <div key={name} className="grid-line marked" style={{ left: xOf(scale, time) }} />
          ),
      )}
    </div>
  );
}

function emptyText(filter: string, animatedOnly: boolean): string {
  if (filter) return `No ${animatedOnly ? "animated " : ""}node has that name.`;
  if (animatedOnly)
    return "No node is animated in this clip. Pick one on the stage, or turn off “Animated nodes only”.";
  return "Add a node with + to have something to animate.";
}

export function Timeline(): ReactElement {
  const body = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const { zoom, origin, width, scrollTop, height, labels } = useViewport();
  const scale = useMemo(() => ({ zoom, origin, width }), [zoom, origin, width]);
  const rows = useRows();
  const { filter, animatedOnly, folded } = useView();
  const loops = useDocument(({ doc }) => !!clipOf(doc).loop);
  const markers = useDocument(({ doc }) => clipOf(doc).markers);
  const flags = useMemo(() => markerFlags(markers ?? [], zoom), [markers, zoom]);
  const ruler = MARKER_LINE * (2 + flags.reduce((lowest, { line }) => Math.max(lowest, line), 0));
  const inSight = useMemo(
    () => rowsBetween(rows, scrollTop - OVERSCAN, scrollTop + height + OVERSCAN),
    [rows, scrollTop, height],
  );

  useLayoutEffect(applyDueScroll);
  useLayoutEffect(() => {
    const [element, area] = [scroller.current!, body.current!];
    surface.scroller = element;
    const measure = (): void => resizeViewport(surface.lanes?.clientWidth ?? 0, element.clientHeight);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    const stop = followWheel(area, (event, factor) => zoomAt(Math.max(0, lanePoint(event).x), factor), panBy);
    return () => {
      observer.disconnect();
      stop();
    };
  }, []);

  return (
    <section className="panel timeline" aria-label="Timeline">
      <Transport />
      <div
        className="timeline-body"
        ref={body}
        style={{ "--labels": `${labels}px`, "--ruler": `${ruler}px` } as CSSProperties}
        onPointerDownCapture={holdRows}
      >
        <Corner hasUnfolded={rows.rows.some(({ layout, node }) => layout && !folded.has(node.id))} />
        <Ruler scale={scale} flags={flags} lapEnd={loops && rows.duration ? rows.duration : undefined} />
        <div className="pose-strip-label">Poses</div>
        <div className="pose-strip">
          <PoseColumns scale={scale} />
        </div>
        <Grid scale={scale} duration={rows.duration} loops={loops} />
        <div
          className="timeline-scroller"
          ref={scroller}
          onScroll={(event) => noteScroll(event.currentTarget.scrollTop)}
        >
          <div className="timeline-rows" style={{ height: rows.height + ROWS_FOOT }}>
            <RowLabels rows={inSight} />
            <Lanes rows={inSight} scale={scale} />
          </div>
        </div>
        <div className="timeline-foot">
          <ValueGraph scale={scale} />
        </div>
        <div className="time-layer front">
          {!rows.rows.length && <p className="timeline-empty">{emptyText(filter, animatedOnly)}</p>}
          <Playhead scale={scale} />
          <TimeScrollbar scale={scale} extent={rows.extent} panTo={panTo} />
        </div>
      </div>
    </section>
  );
}
