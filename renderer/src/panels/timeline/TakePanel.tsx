import { type PointerEvent, type ReactElement, useEffect, useLayoutEffect, useRef } from "react";
import { TAKE_MENU } from "../../commands/takes";
import { machinesOf } from "../../edits/machines/machines";
import { lengthOf } from "../../edits/takes";
import { followPress, pointerOf } from "../../gestures/drag";
import { moveTakeRangeEnd, scrubTake } from "../../gestures/take";
import { type Scale, timeAt, xOf } from "../../layout/scale";
import { flagsOf } from "../../layout/take-lanes";
import { onFrame } from "../../state/clock";
import { useDocument } from "../../state/document";
import { currentTakePlayer, takeClock, takeEnd, useTakeRun } from "../../state/take-clock";
import { panTakeBy, panTakeTo, resizeTakeView, takeSurface, useTakeView, zoomTakeAt } from "../../state/take-view";
import { useShownTake, useTakes } from "../../state/takes";
import { WithContextMenu } from "../common/CommandMenu";
import { Playhead, RangeBar, Ticks } from "./Ruler";
import { TakeBar } from "./TakeBar";
import { TakeEvents, TakeLayer } from "./TakeLayers";
import { TakeMarks } from "./TakeMarks";
import { TimeScrollbar } from "./TimeScrollbar";
import { followWheel } from "./wheel";
import "./take.css";

function scrubFrom(event: PointerEvent): void {
  if (event.button !== 0) return;
  const gesture = scrubTake();
  gesture.move(pointerOf(event));
  followPress(event, "ew-resize", () => gesture);
}

const menuEntries = () => [
  ...(useTakes.getState().mark ? ["to-playhead", "delete", "-"] : []),
  "range-start",
  "range-end",
  "range-clear",
  "-",
  ...TAKE_MENU,
];

/** What lies under it is what would follow if nothing more were done. */
function PastEnd({ scale }: { scale: Scale }): ReactElement {
  const shade = useRef<HTMLDivElement>(null);
  useEffect(
    () =>
      onFrame(() => {
        shade.current!.style.transform = `translateX(${Math.max(0, Math.min(xOf(scale, takeEnd()), scale.width))}px)`;
      }),
    [scale],
  );
  return <div className="take-past-end" ref={shade} />;
}

/** The take in place of the timeline: its marks on a ruler, and under them a band for each layer. */
export function TakePanel(): ReactElement {
  const body = useRef<HTMLDivElement>(null);
  const ruler = useRef<HTMLDivElement>(null);
  const scale = useTakeView();
  const take = useShownTake();
  const mark = useTakes((state) => state.mark);
  const project = useDocument(({ doc }) => doc.project);
  const { failure, from, to } = useTakeRun();

  useLayoutEffect(() => {
    const element = ruler.current!;
    takeSurface.ruler = element;
    const observer = new ResizeObserver(() => resizeTakeView(element.clientWidth));
    observer.observe(element);
    const zoom = ({ clientX }: WheelEvent, factor: number): void =>
      zoomTakeAt(Math.max(0, clientX - element.getBoundingClientRect().left), factor);
    const stop = followWheel(body.current!, zoom, panTakeBy);
    return () => {
      observer.disconnect();
      stop();
    };
  }, []);

  const player = currentTakePlayer();
  const [left, right] = [timeAt(scale, 0), timeAt(scale, scale.width)];
  const byLayer = Map.groupBy(player.switches(right), ({ layer }) => layer);
  const layers = [...new Set([...machinesOf(project).map(({ name }) => name), ...byLayer.keys()])];
  const events = player.events(left, right);
  const flags = flagsOf(take.inputs, scale, mark);
  return (
    <section className="panel take" aria-label="Take">
      <TakeBar />
      <div className="take-body" ref={body}>
        <div className="take-corner quiet">{take.inputs.length === 1 ? "1 mark" : `${take.inputs.length} marks`}</div>
        <WithContextMenu entries={menuEntries}>
          <div className="ruler" data-testid="take-ruler" ref={ruler} onPointerDown={scrubFrom}>
            <Ticks scale={scale} />
            <RangeBar scale={scale} from={from} to={to} moveEnd={moveTakeRangeEnd} />
            <TakeMarks flags={flags} selected={mark} skipped={player.skipped()} />
          </div>
        </WithContextMenu>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys have to reach whatever scrolls */}
        <section className="take-rows" aria-label="Layers" tabIndex={0}>
          {layers.toReversed().map((name) => (
            <TakeLayer key={name} name={name} switches={byLayer.get(name) ?? []} scale={scale} />
          ))}
          {events.length > 0 && <TakeEvents events={events} scale={scale} />}
          {failure && (
            <p className="take-note failure" role="alert">
              The take cannot be played: {failure}
            </p>
          )}
        </section>
        <div className="time-layer front">
          {flags
            .filter((flag) => flag.line !== undefined || flag.mark === mark)
            .map(({ index, x, mark: each }) => (
              <div key={index} className="take-stem" data-selected={each === mark || undefined} style={{ left: x }} />
            ))}
          <PastEnd scale={scale} />
          {!take.inputs.length && !failure && (
            <p className="take-note">What you do on the stage, or in the list on the left, lies here as marks.</p>
          )}
          <Playhead scale={scale} clock={takeClock} />
          <TimeScrollbar scale={scale} extent={lengthOf(take)} panTo={panTakeTo} />
        </div>
      </div>
    </section>
  );
}
