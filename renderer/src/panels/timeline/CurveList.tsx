import { Fragment, type ReactElement, useEffect, useRef } from "react";
import { valueText } from "../../layout/labels";
import { unitOf } from "../../preview/curves/axes";
import type { Curve } from "../../preview/curves/curves";
import { type Plot, valueAt } from "../../preview/curves/plot";
import { clock, onFrame } from "../../state/clock";
import { useCurves } from "../../state/curves";
import { filePose } from "../../state/file-pose";
import { chooseCurve, toggleCurve, useValueGraph } from "../../state/value-graph";

/** A copy's value is in no pose, so it is read off its `plot`. */
function ValueAtPlayhead({ node, property, plot }: Pick<Curve, "node" | "property"> & { plot?: Plot }): ReactElement {
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const unit = unitOf(property);
    let shown: unknown = null;
    return onFrame(() => {
      const value = plot ? valueAt(plot, clock.time) : filePose(node)?.[property];
      if (value !== shown) element.current!.textContent = typeof value === "number" ? valueText(value) + unit : "";
      shown = value;
    });
  }, [node, property, plot]);
  return <span className="curve-value" ref={element} />;
}

interface Props {
  curves: Curve[];
  active: string | undefined;
}

export function CurveList({ curves, active }: Props): ReactElement {
  const hidden = useValueGraph((graph) => graph.hidden);
  const plots = useCurves((state) => state.plots);
  return (
    <ul className="curve-list" aria-label="Properties">
      {curves.map(({ key, node, property, tone, nth, emit }, index) => (
        <Fragment key={key}>
          {node !== curves[index - 1]?.node && <li className="curve-node">{node}</li>}
          <li aria-label={`${property} of ${node}`} aria-current={key === active} data-tone={tone}>
            <input
              type="checkbox"
              aria-label={`Show ${property} of ${node}`}
              checked={!hidden.has(key)}
              onChange={() => toggleCurve(key)}
            />
            <button
              type="button"
              title="Bring it to the front, with its handles"
              onClick={() => {
                if (hidden.has(key)) toggleCurve(key);
                chooseCurve(key);
              }}
            >
              <svg width="18" height="4" aria-hidden>
                <path className="curve-line" data-nth={nth % 4} d="M0 2H18" />
              </svg>
              <span>{property}</span>
              {emit === undefined ? (
                <ValueAtPlayhead node={node} property={property} />
              ) : (
                typeof plots.get(key) === "object" && (
                  <ValueAtPlayhead node={node} property={property} plot={plots.get(key) as Plot} />
                )
              )}
            </button>
          </li>
        </Fragment>
      ))}
    </ul>
  );
}
