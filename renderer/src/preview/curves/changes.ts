import type { Ease } from "@actionline/core";
import { propertyOf } from "@actionline/core/scene";
import { type EaseHandle, withHandle } from "../../edits/blocks/ease-shape";
import { updateBlocks } from "../../edits/blocks/replace";
import { type Doc, patched, Refusal } from "../../edits/doc";
import { valueText } from "../../layout/labels";
import { deletePoses } from "../poses/delete";
import { retimePoses } from "../poses/retime";
import { setPose } from "../poses/set-pose";
import type { Curve } from "./curves";
import type { CurvePoint, Span } from "./points";

// The edits that the value graph makes, by a drag or by keys.

/** The nearest value that the property can have. */
export function possible(property: string, value: number): number {
  if (property === "drawOrder") return Math.round(value);
  return propertyOf(property).kind === "level" ? Math.max(0, Math.min(value, 255)) : value;
}

export function withPointValue(doc: Doc, curve: Curve, point: CurvePoint, value: number, shiftLater = false): Doc {
  const { time, field, fixedValue } = point;
  if (fixedValue) throw new Refusal(fixedValue);
  if (field) return updateBlocks(doc, [field.block], (action) => patched(action, { [field.key]: value }));
  return setPose(doc, curve.node, time, { [curve.property]: value }, { shiftLater });
}

export function withPointTime(doc: Doc, { node, property }: Curve, { time, fixedTime }: CurvePoint, to: number): Doc {
  if (fixedTime) throw new Refusal(fixedTime);
  return retimePoses(doc, [{ node, time, properties: [property] }], to - time);
}

export function withoutPoint(doc: Doc, { node, property }: Curve, { time, isPose }: CurvePoint): Doc {
  if (!isPose) throw new Refusal("This point is no pose. Delete its block instead");
  return deletePoses(doc, [{ node, time, properties: [property] }]);
}

export function withSpanHandle(doc: Doc, { box, ease, fixed }: Span, handle: EaseHandle): Doc {
  if (fixed) throw new Refusal(fixed);
  return updateBlocks(doc, [box.id], (action) => ({ ...action, ease: withHandle(ease, handle) }));
}

/** With its settings: “BackOut 3”. */
export function easeText(ease: Ease<number> = "Linear"): string {
  if (typeof ease === "string") return ease;
  const { type, ...settings } = ease;
  const numbers = Object.values(settings)
    .flat()
    .filter((value) => typeof value === "number");
  return `${type} ${numbers.map((value) => valueText(value)).join(", ")}`.trim();
}
