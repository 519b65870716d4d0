import { type PointerEvent, type ReactElement, useState } from "react";
import { keysText } from "../../commands/keys";
import { followPress, type Gesture, type Pointer, pointerOf } from "../../gestures/drag";
import { isWithin, shownTime } from "../../gestures/lanes";
import { dragHandle, dragPoint } from "../../gestures/value-graph";
import { easeName, valueText } from "../../layout/labels";
import { type Scale, xOf } from "../../layout/scale";
import { type Axis, axesFor, axisNameOf, shareOn, unitOf } from "../../preview/curves/axes";
import { easeText } from "../../preview/curves/changes";
import { type Handle, handlesOf, type Plot, valueAt } from "../../preview/curves/plot";
import { type CurvePoint, nearestTime } from "../../preview/curves/points";
import { goTo } from "../../state/playback";
import { useSelection } from "../../state/selection";
import { chooseCurve, dropGrip, type Grip, useValueGraph } from "../../state/value-graph";
import { gripOf, gripPlayhead, isSameHandle, onCurveKey } from "./curve-keys";

/** Above the highest line is the axis's name, and below the lowest is the time scrollbar. */
const [TOP, BOTTOM] = [24, 16];
const LEAST_LINE_GAP = 26;
/** In a narrower block, handles would cover each other and its points. */
const LEAST_SPAN = 24;
const GRIP_ID = "value-graph-grip";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function tickText(value: number, step: number): string {
  if (Math.abs(value) >= 1e15) return value.toExponential(0);
  return step >= 1e4 ? compact.format(value).replace("-", "−") : valueText(value, 6);
}

const yOn = (axis: Axis, height: number, value: number): number =>
  height - BOTTOM - shareOn(axis, value) * (height - TOP - BOTTOM);

/** Only the front curve's: one for each curve would cover the clip's end. */
function AxisLabels({ axis, plot, x, height }: { axis: Axis; plot: Plot; x: number; height: number }): ReactElement {
  const values = Array.from({ length: axis.steps + 1 }, (_, step) => axis.low + step * axis.step);
  return (
    <g className="graph-axis" data-tone={plot.curve.tone}>
      <text className="axis-name" x={x} y={10}>
        {plot.curve.property}
      </text>
      {values.map((value) => (
        <text key={value} x={x} y={yOn(axis, height, value)}>
          {tickText(value, axis.step)}
        </text>
      ))}
    </g>
  );
}

function pointText(plot: Plot, { time, fixedValue, fixedTime }: CurvePoint): string {
  const { node, property } = plot.curve;
  const what = `${property} of ${node} at ${shownTime(time)}: ${valueText(valueAt(plot, time))}${unitOf(property)}`;
  return [...new Set([what, fixedValue, fixedTime])].filter(Boolean).join(". ");
}

const HANDLE_NAMES = { start: "Start handle", end: "End handle", overshoot: "Overshoot", none: "Ease" };

const handleText = ({ span: { box, ease }, kind, fixed }: Handle): string =>
  `${HANDLE_NAMES[kind]} of ${box.action.type}: ${ease ? easeText(ease) : easeName(box.action.ease)}${fixed ? `. ${fixed}` : ""}`;

/** What tells a screen reader about a point or a handle, and marks the one that the keys change. */
const gripProps = (label: string, value: number, isGripped: boolean, fixed: string | undefined) => ({
  role: "slider",
  id: isGripped ? GRIP_ID : undefined,
  "aria-label": label,
  "aria-valuenow": value,
  "data-fixed": fixed && "",
});

interface Props {
  plots: Plot[];
  /** It is drawn in front, and has handles. */
  active: Plot | undefined;
  scale: Scale;
  height: number;
}

export function CurvePlot({ plots, active, scale, height }: Props): ReactElement {
  const blocks = useSelection((selection) => selection.blocks);
  const grip = useValueGraph((graph) => (graph.front === active?.curve.key ? graph.grip : undefined));
  // An undo may have moved the point.
  const grippedTime = active && grip && !grip.handle ? nearestTime(active.pointTimes, grip.time) : undefined;
  // The axes stand still during a drag, or the point would run away from the pointer.
  const [held, hold] = useState<ReadonlyMap<string, Axis>>();
  const handles = (active?.spans ?? [])
    .filter(({ box }) => (box.end - box.start) * scale.zoom >= LEAST_SPAN && (!blocks.size || isWithin(blocks, box)))
    .flatMap((span) => handlesOf(active!, span));
  const steps = Math.max(2, Math.min(Math.floor((height - TOP - BOTTOM) / LEAST_LINE_GAP), 8));
  const reach = active ? [{ curve: active.curve, values: handles.map(({ value }) => value) }] : [];
  const axes = new Map([...axesFor([...plots, ...reach], steps), ...(held ?? [])]);
  const axisOf = ({ curve }: Plot): Axis => axes.get(axisNameOf(curve.property))!;
  // Far outside the graph, a browser draws lines wrongly or slowly.
  const bounded = (pixel: number): number => Math.round(10 * Math.max(-1e4, Math.min(pixel, 1e4))) / 10;
  const x = (time: number): number => bounded(xOf(scale, time));
  const y = (plot: Plot, value: number): number => bounded(yOn(axisOf(plot), height, value));

  const press =
    (plot: Plot, pressed: Grip, begin: (perPixel: number, press: Pointer) => Gesture) =>
    (event: PointerEvent): void => {
      if (event.button) return;
      event.stopPropagation();
      chooseCurve(plot.curve.key, pressed);
      const perPixel = (axisOf(plot).step * steps) / (height - TOP - BOTTOM);
      const start = (): Gesture => {
        const gesture = begin(perPixel, pointerOf(event));
        hold(axes);
        const end = (): void => {
          gesture.end?.();
          hold(undefined);
        };
        return { ...gesture, end };
      };
      followPress(event, "grabbing", start, () => pressed.handle || goTo(pressed.time));
    };

  const pointsOf = (plot: Plot): ReactElement => (
    <g key={plot.curve.key} data-tone={plot.curve.tone}>
      {plot.points.map((point) => {
        const { time, fixedValue } = point;
        const [label, value] = [pointText(plot, point), valueAt(plot, time)];
        return (
          <g
            key={time}
            className="curve-point"
            transform={`translate(${x(time)} ${y(plot, value)})`}
            {...gripProps(label, value, plot === active && time === grippedTime, fixedValue)}
            onPointerDown={press(plot, { time }, (perPixel, at) => dragPoint(plot, point, perPixel, at))}
          >
            <title>{label}</title>
            <circle r="7" />
            <circle r="3.5" />
          </g>
        );
      })}
    </g>
  );

  const isGripInSight =
    handles.some((handle) => isSameHandle(grip, handle)) || active?.points.some(({ time }) => time === grippedTime);
  const drawn = plots.filter(({ times }) => times.length).sort((a, b) => +(a === active) - +(b === active));
  const lines = Array.from(
    { length: axes.size && steps + 1 },
    (_, step) => TOP + (step * (height - TOP - BOTTOM)) / steps,
  );
  return (
    <>
      <svg
        className="curve-plot"
        width={scale.width}
        height={height}
        role="application"
        aria-label="Curves"
        aria-activedescendant={isGripInSight ? GRIP_ID : undefined}
        aria-describedby={grip && "value-graph-keys"}
        tabIndex={active ? 0 : undefined}
        onFocus={({ currentTarget }) =>
          active && !grip && currentTarget.matches(":focus-visible") && gripPlayhead(active)
        }
        onBlur={dropGrip}
        onPointerDown={dropGrip}
        onKeyDown={(event) => active && grip && onCurveKey(event, active.curve, grip, handles)}
      >
        <path className="graph-lines" d={lines.map((top) => `M0 ${Math.round(top) + 0.5}H${scale.width}`).join("")} />
        {drawn.map((plot) => {
          const { key, node, property, tone, nth } = plot.curve;
          const path = `M${Array.from(plot.times, (time, index) => `${x(time)} ${y(plot, plot.values[index]!)}`).join("L")}`;
          return (
            <g key={key} data-tone={tone} data-active={plot === active || undefined}>
              <path className="curve-line" data-nth={nth % 4} d={path} />
              <path className="curve-grip" d={path} onPointerDown={() => chooseCurve(key)}>
                <title>{`${property} of ${node}`}</title>
              </path>
            </g>
          );
        })}
        {active && drawn.includes(active) && (
          <AxisLabels axis={axisOf(active)} plot={active} x={scale.width - 8} height={height} />
        )}
        {drawn.filter((plot) => plot !== active).map(pointsOf)}
        {handles.map((handle) => {
          const { span, kind, time, value, ends, fixed } = handle;
          const [left, top] = [x(time), y(active!, value)];
          const edge = { start: [span.from, ends[0]], end: [span.to, ends[1]] }[kind as string];
          return (
            <g key={`${span.box.id} ${kind}`}>
              {edge && <path className="handle-arm" d={`M${x(edge[0]!)} ${y(active!, edge[1]!)}L${left} ${top}`} />}
              <g
                className="ease-handle"
                transform={`translate(${left} ${top})`}
                {...gripProps(handleText(handle), value, isSameHandle(grip, handle), fixed)}
                onPointerDown={press(active!, gripOf(handle), (perPixel, at) => dragHandle(handle, perPixel, at))}
              >
                <title>{handleText(handle)}</title>
                <circle r="7" />
                <path d={edge ? "M-3 -3h6v6h-6z" : "M0 -5l5 5l-5 5l-5 -5z"} />
              </g>
            </g>
          );
        })}
        {active && pointsOf(active)}
      </svg>
      {grip && (
        <p className="graph-keys" id="value-graph-keys">
          ← → choose · ↑ ↓ value · {keysText("Alt+ArrowLeft")} → time
          {grip.handle ? "" : " · Delete removes"} · Esc lets go
        </p>
      )}
    </>
  );
}
