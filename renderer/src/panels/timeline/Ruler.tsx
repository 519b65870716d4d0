import { Undo2 } from "lucide-react";
import { type CSSProperties, type PointerEvent, type ReactElement, useEffect, useRef } from "react";
import { MARKER_MENU, runCommand, SPACE_MENU } from "../../commands/registry";
import { frameRateOf } from "../../edits/doc";
import { followPress, type Gesture, pointerOf } from "../../gestures/drag";
import { lanePoint } from "../../gestures/lanes";
import { moveMarker, moveRangeEnd, scrub } from "../../gestures/ruler";
import { numberText } from "../../layout/labels";
import { MARKER_LINE, type MarkerFlag } from "../../layout/markers";
import { type Scale, xOf } from "../../layout/scale";
import { type Tick, ticksOf } from "../../layout/ticks";
import { clock as clipClock, onFrame } from "../../state/clock";
import { useDocument } from "../../state/document";
import { revealTime } from "../../state/navigation";
import { goTo, type Range, setScrubbing, usePlayback } from "../../state/playback";
import { selectMarker, useSelection } from "../../state/selection";
import { useSettings } from "../../state/settings";
import { WithContextMenu } from "../common/CommandMenu";

export function useTicks(scale: Scale): Tick[] {
  const unit = useSettings((settings) => settings.ruler);
  return ticksOf(
    scale,
    unit,
    useDocument(({ doc }) => frameRateOf(doc)),
  );
}

function scrubFrom(event: PointerEvent): void {
  if (event.button !== 0) return;
  const gesture = scrub();
  gesture.move(pointerOf(event));
  followPress(event, "ew-resize", () => {
    setScrubbing(true);
    return { ...gesture, end: () => setScrubbing(false) };
  });
}

const dragging = (begin: () => Gesture) => (event: PointerEvent) => {
  event.stopPropagation();
  if (event.button === 0) followPress(event, "ew-resize", begin);
};

function Markers({ scale, flags }: { scale: Scale; flags: MarkerFlag[] }): ReactElement {
  const selected = useSelection((selection) => selection.marker);
  const shown = flags.filter(({ time, width }) => xOf(scale, time) > -width && xOf(scale, time) < scale.width);
  return (
    <>
      {shown.map(({ name, time, line }) => (
        <span key={name} className="marker-stem" style={{ left: xOf(scale, time), top: line * MARKER_LINE }} />
      ))}
      {shown.map(({ name, time, line, width }) => (
        <button
          key={name}
          type="button"
          className="marker"
          aria-label={`Marker ${name}`}
          aria-pressed={name === selected}
          style={{ left: xOf(scale, time), top: line * MARKER_LINE, "--width": `${width}px` } as CSSProperties}
          onPointerDown={(event) => {
            selectMarker(name);
            const heldAfter = lanePoint(event).time - time;
            dragging(() => moveMarker(name, heldAfter))(event);
          }}
          onClick={() => {
            selectMarker(name);
            goTo(time);
          }}
          onDoubleClick={() => runCommand("rename")}
        >
          {name}
        </button>
      ))}
    </>
  );
}

export function RangeBar({
  scale,
  from,
  to,
  moveEnd,
}: Range & { scale: Scale; moveEnd: (end: "from" | "to") => Gesture }): ReactElement | null {
  if (from === undefined && to === undefined) return null;
  const left = Math.max(xOf(scale, from ?? 0), -20);
  const right = Math.min(to === undefined ? Infinity : xOf(scale, to), scale.width + 20);
  return (
    <div className="play-range" title="Play range" style={{ left, width: Math.max(0, right - left) }}>
      <span data-end="from" onPointerDown={dragging(() => moveEnd("from"))} />
      <span data-end="to" onPointerDown={dragging(() => moveEnd("to"))} />
    </div>
  );
}

function PlayRange({ scale }: { scale: Scale }): ReactElement {
  const from = usePlayback((playback) => playback.from);
  const to = usePlayback((playback) => playback.to);
  return <RangeBar scale={scale} from={from} to={to} moveEnd={moveRangeEnd} />;
}

const menuEntries = () => (useSelection.getState().marker === undefined ? SPACE_MENU : MARKER_MENU);

interface RulerProps {
  scale: Scale;
  flags: MarkerFlag[];
  /** Where a looping clip starts again. */
  lapEnd: number | undefined;
}

export function Ticks({ scale }: { scale: Scale }): ReactElement[] {
  return useTicks(scale).map(({ time, label }) => (
    <span key={time} className="tick" data-major={label && true} style={{ left: xOf(scale, time) }} aria-hidden>
      {label}
    </span>
  ));
}

export function Ruler({ scale, flags, lapEnd }: RulerProps): ReactElement {
  return (
    <WithContextMenu entries={menuEntries}>
      <div className="ruler" data-testid="ruler" onPointerDown={scrubFrom}>
        <Ticks scale={scale} />
        <PlayRange scale={scale} />
        {lapEnd !== undefined && xOf(scale, lapEnd) < scale.width && (
          <span className="lap-end" style={{ left: xOf(scale, lapEnd) }}>
            <Undo2 size={11} /> Lap ends
          </span>
        )}
        <Markers scale={scale} flags={flags} />
      </div>
    </WithContextMenu>
  );
}

/** Follows the clock by itself, so that a frame costs React nothing. */
export function Playhead({ scale, clock = clipClock }: { scale: Scale; clock?: { time: number } }): ReactElement {
  const line = useRef<HTMLDivElement>(null);
  const flag = useRef<HTMLSpanElement>(null);
  const unit = useSettings((settings) => settings.ruler);
  const frameRate = useDocument(({ doc }) => frameRateOf(doc));
  useEffect(() => {
    let wasInSight = false;
    return onFrame(() => {
      const x = xOf(scale, clock.time);
      const isInSight = x >= 0 && x <= scale.width;
      // The view turns the page as play leaves it, unless the user has scrolled away.
      if (wasInSight && !isInSight && usePlayback.getState().playing) revealTime(clock.time);
      wasInSight = isInSight;
      line.current!.style.transform = `translateX(${Math.max(-99, Math.min(x, scale.width + 99))}px)`;
      flag.current!.textContent = unit === "frames" ? numberText(clock.time * frameRate, 0) : clock.time.toFixed(2);
    });
  }, [scale, clock, unit, frameRate]);
  return (
    <div className="playhead" ref={line} aria-hidden>
      <span ref={flag} />
    </div>
  );
}
