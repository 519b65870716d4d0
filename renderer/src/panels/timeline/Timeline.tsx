import { Plus } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactElement, useLayoutEffect, useMemo, useRef } from "react";
import { ADD_NODE_MENU } from "../../commands/registry";
import { lanePoint } from "../../gestures/lanes";
import { rowsBetween } from "../../layout/rows";
import { type Scale, xOf } from "../../layout/scale";
import { useDocument } from "../../state/document";
import { panBy, zoomAt } from "../../state/navigation";
import { useRows } from "../../state/rows";
import { noteScroll, resizeViewport, setFilter, surface, useView, useViewport } from "../../state/view";
import { MenuItems } from "../common/CommandMenu";
import { Lanes } from "./Lanes";
import { PoseColumns } from "./PoseColumns";
import { RowLabels } from "./RowLabels";
import { Playhead, Ruler, useTicks } from "./Ruler";
import { TimeScrollbar } from "./TimeScrollbar";
import { Transport } from "./Transport";
import { ValueGraph } from "./ValueGraph";
import "./timeline.css";
import "./blocks.css";

/** Rows this far out of sight are drawn too, so that scrolling shows no blank. */
const OVERSCAN = 80;

function onWheel(event: WheelEvent): void {
  const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
  const pixels = event.deltaMode ? 20 : 1;
  if (ctrlKey || metaKey) zoomAt(Math.max(0, lanePoint(event).x), Math.exp(-deltaY * pixels * 0.003));
  else if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) panBy((deltaX || deltaY) * pixels);
  else return;
  event.preventDefault();
}

function Corner(): ReactElement {
  const filter = useView((view) => view.filter);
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
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger className="button flat icon" aria-label="Add a node" title="Add a node">
          <Plus size={14} />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="menu" align="start">
            <MenuItems kit="dropdown" entries={ADD_NODE_MENU} />
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </div>
  );
}

function Grid({ scale, duration }: { scale: Scale; duration: number }): ReactElement {
  const markers = useDocument(({ doc }) => doc.project.clips[doc.clipIndex]!.markers);
  return (
    <div className="time-layer" aria-hidden>
      {duration > 0 && xOf(scale, duration) < scale.width && (
        <div className="past-end" style={{ left: Math.max(0, xOf(scale, duration)) }} />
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

export function Timeline(): ReactElement {
  const body = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const { zoom, origin, width, scrollTop, height } = useViewport();
  const scale = useMemo(() => ({ zoom, origin, width }), [zoom, origin, width]);
  const rows = useRows();
  const isFiltered = useView((view) => view.filter !== "");
  const inSight = useMemo(
    () => rowsBetween(rows, scrollTop - OVERSCAN, scrollTop + height + OVERSCAN),
    [rows, scrollTop, height],
  );

  useLayoutEffect(() => {
    const [element, area] = [scroller.current!, body.current!];
    surface.scroller = element;
    const measure = (): void => resizeViewport(surface.lanes?.clientWidth ?? 0, element.clientHeight);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    // React's wheel listeners are passive, and could not keep Ctrl+wheel from zooming the page.
    area.addEventListener("wheel", onWheel, { passive: false });
    return () => {
      observer.disconnect();
      area.removeEventListener("wheel", onWheel);
    };
  }, []);

  return (
    <section className="panel timeline" aria-label="Timeline">
      <Transport />
      <div className="timeline-body" ref={body}>
        <Corner />
        <Ruler scale={scale} />
        <div className="pose-strip-label">Poses</div>
        <div className="pose-strip">
          <PoseColumns scale={scale} />
        </div>
        <Grid scale={scale} duration={rows.duration} />
        <div
          className="timeline-scroller"
          ref={scroller}
          onScroll={(event) => noteScroll(event.currentTarget.scrollTop)}
        >
          <div className="timeline-rows" style={{ height: rows.height + 24 }}>
            <RowLabels rows={inSight} />
            <Lanes rows={inSight} scale={scale} />
          </div>
        </div>
        <div className="timeline-foot">
          <ValueGraph scale={scale} />
        </div>
        <div className="time-layer front">
          {!rows.rows.length && (
            <p className="timeline-empty">
              {isFiltered ? "No node has that name." : "Add a node with + to have something to animate."}
            </p>
          )}
          <Playhead scale={scale} />
          <TimeScrollbar scale={scale} extent={rows.extent} />
        </div>
      </div>
    </section>
  );
}
