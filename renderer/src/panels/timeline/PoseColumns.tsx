import type { ReactNode } from "react";
import type { Scale } from "../../layout/scale";

export function PoseColumns(_: { scale: Scale }): ReactNode {
  return null;
}
