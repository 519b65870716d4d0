import { Fragment, type ReactElement, useEffect, useRef } from "react";
import { valueText } from "../../layout/labels";
import { unitOf } from "../../preview/curves/axes";
import type { Curve } from "../../preview/curves/curves";
import { onFrame } from "../../state/clock";
import { filePose } from "../../state/file-pose";
import { chooseCurve, toggleCurve, useValueGraph } from "../../state/value-graph";

function ValueAtPlayhead({ node, property }: Pick<Curve, "node" | "property">): ReactElement {
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const unit = unitOf(property);
    let shown: unknown = null;
    return onFrame(() => {
      const value = filePose(node)?.[property];
      if (value !== shown) element.current!.textContent = typeof value === "number" ? valueText(value) + unit : "";
      shown = value;
    });
  }, [node, property]);
  return <span className="curve-value" ref={element} />;
}

interface Props {
  curves: Curve[];
  active: string | undefined;
}

export function CurveList({ curves, active }: Props): ReactElement {
  const hidden = useValueGraph((graph) => graph.hidden);
  return (
    <ul className="curve-list" aria-label="Properties">
      {curves.map(({ key, node, property, tone, nth }, index) => (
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
              <ValueAtPlayhead node={node} property={property} />
            </button>
          </li>
        </Fragment>
      ))}
    </ul>
  );
}
