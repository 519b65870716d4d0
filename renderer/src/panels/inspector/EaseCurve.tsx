import type { Ease } from "@actionline/core";
import { easing } from "@actionline/core/authoring";
import type { ReactElement } from "react";

/** An SVG path in a unit square, with y down. */
export function curvePath(ease: Ease<number>, steps: number): string {
  const at = easing(ease);
  return Array.from(
    { length: steps + 1 },
    (_, i) => `${i ? "L" : "M"}${(i / steps).toFixed(4)} ${(1 - at(i / steps)).toFixed(4)}`,
  ).join("");
}

export function EaseIcon({ ease }: { ease: Ease<number> }): ReactElement {
  return (
    <svg className="ease-icon" viewBox="-0.05 -0.4 1.1 1.8" preserveAspectRatio="none" aria-hidden>
      <path d={curvePath(ease, 44)} />
    </svg>
  );
}
