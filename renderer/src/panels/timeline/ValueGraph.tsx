import type { ReactNode } from "react";
import type { Scale } from "../../layout/scale";

export function ValueGraph(_: { scale: Scale }): ReactNode {
  return null;
}
