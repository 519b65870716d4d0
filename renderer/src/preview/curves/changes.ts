import type { Ease } from "@actionline/core";
import { clamped, propertyOf } from "@actionline/core/scene";
import { type EaseHandle, withHandle } from "../../edits/blocks/ease-shape";
import { updateBlocks } from "../../edits/blocks/replace";
import { clipOf, type Doc, frameRateOf, patched, Refusal } from "../../edits/doc";
import { sameItems } from "../../edits/same";
import { valueText } from "../../layout/labels";
import { deletePoses } from "../poses/delete-pose";
import { MOMENT } from "../poses/marks";
import { retimePoses } from "../poses/retime";
import { setPose } from "../poses/set-pose";
import type { Curve } from "./curves";
import { type CurvePoint, gripsOf, type Span } from "./points";

// The edits that the value graph makes, by a drag or by keys.

/** The nearest value that the property can have. */
export function possible(property: string, value: number): number {
  if (property === "drawOrder") return Math.round(value);
  return clamped(propertyOf(property), value);
}

export function withPointValue(doc: Doc, curve: Curve, point: CurvePoint, value: number, shiftLater = false): Doc {
  const { time, field, fixedValue } = point;
  if (fixedValue) throw new Refusal(fixedValue);
  if (field) return updateBlocks(doc, [field.block], (action) => patched(action, { [field.key]: value }));
  return setPose(doc, curve.node, time, { [curve.property]: value }, { shiftLater });
}

/** It stops at its neighbour: on it where that only closes a wait, and else a frame short. */
export function withPointTime(doc: Doc, curve: Curve, { time, fixedTime }: CurvePoint, to: number): Doc {
  if (fixedTime) throw new Refusal(fixedTime);
  const by = (seconds: number): Doc =>
    retimePoses(doc, [{ node: curve.node, time, properties: [curve.property] }], seconds);
  const sense = Math.sign(to - time);
  const room = gripsOf(doc, curve, 0, 0)
    .pointTimes.map((other) => sense * (other - time))
    .reduce((least, distance) => (distance > MOMENT ? Math.min(least, distance) : least), Infinity);
  if (Math.abs(to - time) < room - MOMENT) return by(to - time);
  try {
    return by(sense * room);
  } catch (error) {
    const short = room - 1 / frameRateOf(doc);
    if (!(error instanceof Refusal) || short < MOMENT) throw error;
    return by(sense * short);
  }
}

export function withoutPoint(doc: Doc, { node, property }: Curve, { time, isPose }: CurvePoint): Doc {
  if (!isPose) throw new Refusal("This point is no pose. Delete its block instead");
  const result = deletePoses(doc, [{ node, time, properties: [property] }]);
  if (!time && sameItems(clipOf(result).tracks, clipOf(doc).tracks))
    throw new Refusal("The clip starts here, so this point stays");
  return result;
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
