import type { Ease, Value } from "@actionline/core";
import { easeFields } from "@actionline/core/authoring";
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

/** The eases that take a rate or a period. */
const ADJUSTABLE = new Set(["In", "Out", "InOut", "ElasticIn", "ElasticOut", "ElasticInOut"]);

function withPlainNumbers(ease: Ease): Ease<number> {
  if (typeof ease === "string") return ease;
  const plain = (value: Value): number => typicalValue(currentDoc(), value);
  if ("points" in ease) return { ...ease, points: ease.points.map(plain) } as Ease<number>;
  return (
    "rate" in ease ? { ...ease, rate: plain(ease.rate) } : { ...ease, period: ease.period && plain(ease.period) }
  ) as Ease<number>;
}

function Graph({ ease, binding }: { ease: Ease<number>; binding: Binding }): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const points = typeof ease === "object" && "points" in ease ? ease.points : undefined;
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
      <rect x={LEFT} y={TOP} width={ACROSS} height={DOWN} />
      <path d={curvePath(ease, 132)} transform={`translate(${LEFT} ${TOP}) scale(${ACROSS} ${DOWN})`} />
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

/** An ease seen in its object form, so that a named Elastic can be given a period. */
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
      {ADJUSTABLE.has(name) && <FieldRows fields={easeFields(name)} owner={asObject(binding)} />}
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
