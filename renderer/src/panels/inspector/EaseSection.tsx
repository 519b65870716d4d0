import type { Ease, Value } from "@actionline/core";
import { easeFields, easing, type Field } from "@actionline/core/authoring";
import { type PointerEvent, type ReactElement, useRef } from "react";
import { typicalValue } from "../../edits/blocks/timing";
import { drafting } from "../../gestures/drafting";
import { followPress } from "../../gestures/drag";
import { easeName } from "../../layout/labels";
import { currentDoc } from "../../state/document";
import { type Binding, isMixed, within } from "./binding";
import { curvePath } from "./EaseCurve";
import { EasePicker } from "./EasePicker";
import { FieldRows } from "./FieldRows";
import { NumberField } from "./NumberField";
import { Row } from "./Row";

/** The graph's size, and where the unit square lies in it. */
const [WIDTH, HEIGHT, LEFT, TOP, ACROSS, DOWN] = [256, 132, 28, 30, 200, 72];

/** The number that shapes an ease, if it has one. Any named ease may hold a period, but only the Elastic ones use it. */
function settingOf(name: string): Record<string, Field> {
  const { rate, overshoot, period } = easeFields(name);
  return rate ? { rate } : overshoot ? { overshoot } : period && name.startsWith("Elastic") ? { period } : {};
}

/** Where the unit square lies. It shrinks for a curve that would leave the graph, unless handles are placed by it. */
function squareFor(ease: Ease<number>): [top: number, down: number] {
  if (typeof ease === "object" && "points" in ease) return [TOP, DOWN];
  const at = easing(ease);
  const levels = Array.from({ length: 65 }, (_, step) => at(step / 64));
  const room = (TOP - 2) / DOWN;
  const [low, high] = [Math.min(-room, ...levels), Math.max(1 + room, ...levels)];
  const down = (HEIGHT - 4) / (high - low);
  return [2 + (high - 1) * down, down];
}

function withPlainNumbers(ease: Ease): Ease<number> {
  if (typeof ease === "string") return ease;
  const plain = (value: Value): number => typicalValue(currentDoc(), value);
  if ("points" in ease) return { ...ease, points: ease.points.map(plain) } as Ease<number>;
  if ("rate" in ease) return { ...ease, rate: plain(ease.rate) };
  const { period, overshoot } = ease;
  return { ...ease, period: period && plain(period), overshoot: overshoot && plain(overshoot) };
}

function Graph({ ease, binding }: { ease: Ease<number>; binding: Binding }): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const points = typeof ease === "object" && "points" in ease ? ease.points : undefined;
  const [top, down] = squareFor(ease);
  const dragHandle = (index: number) => (event: PointerEvent) =>
    followPress(event, "grabbing", () =>
      drafting("Shape the ease", ({ clientX, clientY }) => {
        const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current!.getScreenCTM()!.inverse());
        const moved = [Math.min(1, Math.max(0, (x - LEFT) / ACROSS)), 1 - (y - TOP) / DOWN].map(
          (value) => Number(value.toFixed(2)) + 0,
        );
        return { edit: within(binding, "points").edit((old) => (old as number[]).toSpliced(index, 2, ...moved)) };
      }),
    );
  return (
    <svg
      ref={svg}
      className="ease-graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`The curve of ${easeName(ease)}`}
    >
      <rect x={LEFT} y={top} width={ACROSS} height={down} />
      <path d={curvePath(ease, 132)} transform={`translate(${LEFT} ${top}) scale(${ACROSS} ${down})`} />
      {points &&
        [0, 2].map((index) => {
          const x = LEFT + points[index]! * ACROSS;
          const y = Math.min(HEIGHT - 6, Math.max(6, TOP + (1 - points[index + 1]!) * DOWN));
          return (
            <g key={index}>
              <line x1={index ? LEFT + ACROSS : LEFT} y1={index ? TOP : TOP + DOWN} x2={x} y2={y} />
              <circle
                cx={x}
                cy={y}
                r={5}
                data-testid={`ease-handle-${index / 2 + 1}`}
                onPointerDown={dragHandle(index)}
              />
            </g>
          );
        })}
    </svg>
  );
}

/** An ease seen in its object form, so that a named one can be given a period or an overshoot. */
function asObject({ values, edit }: Binding): Binding {
  const long = (ease: unknown): unknown => (typeof ease === "string" ? { type: ease } : ease);
  return { values: values.map(long), edit: (change) => edit((old) => change(long(old))) };
}

export function EaseSection({ binding }: { binding: Binding }): ReactElement {
  const ease = binding.values[0] as Ease | undefined;
  const name = binding.values.every((each) => easeName(each as Ease) === easeName(ease)) ? easeName(ease) : "";
  const handle = (index: number, axis: "x" | "y"): ReactElement => (
    <NumberField
      label={`Handle ${index + 1} ${axis.toUpperCase()}`}
      mark={axis}
      step={0.01}
      field={axis === "x" ? { min: 0, max: 1 } : {}}
      binding={within(within(binding, "points"), 2 * index + +(axis === "y"))}
    />
  );
  return (
    <>
      <Row label="Ease">
        <EasePicker binding={binding} />
      </Row>
      <FieldRows fields={settingOf(name)} owner={asObject(binding)} />
      {ease && !isMixed(binding) && <Graph ease={withPlainNumbers(ease)} binding={binding} />}
      {name === "CubicBezier" &&
        [0, 1].map((index) => (
          <Row key={index} label={`Handle ${index + 1}`}>
            {handle(index, "x")}
            {handle(index, "y")}
          </Row>
        ))}
    </>
  );
}
