import type { ReactNode } from "react";
import type { Row } from "../../layout/rows";
import type { Scale } from "../../layout/scale";

export function PoseMarks(_: { rows: Row[]; scale: Scale }): ReactNode {
  return null;
}
