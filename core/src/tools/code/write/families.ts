import type { ActionType } from "../../../model/action.js";
import { propertyOf } from "../../../model/properties.js";
import { type Axis, axesOfType } from "../axes.js";
import type { Step } from "./step.js";
import { drivenBy, tweenedProperty } from "./traits.js";

/** Properties that the engine always sets together: its ScaleTo cannot leave `scaleY` alone. */
export type Family = "Move" | "Rotate" | "Scale" | "Skew" | "Fade" | "Tint";

interface EngineFamily {
  /** The action that takes them to a goal in a straight line. Its definition says which properties they are. */
  to: ActionType;
  /** The action that adds offsets to them. */
  by?: ActionType;
  /** The node's method that makes its children inherit them. */
  cascade?: string;
}

export const FAMILIES: Record<Family, EngineFamily> = {
  Move: { to: "MoveTo", by: "MoveBy" },
  Rotate: { to: "RotateTo", by: "RotateBy" },
  Scale: { to: "ScaleTo" },
  Skew: { to: "SkewTo", by: "SkewBy" },
  Fade: { to: "FadeTo", cascade: "setCascadeOpacityEnabled" },
  Tint: { to: "TintTo", by: "TintBy", cascade: "setCascadeColorEnabled" },
};

export const axesOf = (family: Family): Axis[] => axesOfType(FAMILIES[family].to);

const BY_PROPERTY = new Map(
  (Object.keys(FAMILIES) as Family[]).flatMap((family) => axesOf(family).map(([, property]) => [property, family])),
);

export const familyOfProperty = (property: string): Family | undefined => BY_PROPERTY.get(property);

/** A Shake has none, since it spans two. */
export function familyOf(step: Step): Family | undefined {
  if (step.type === "Shake") return undefined;
  return familyOfProperty(drivenBy(step)[0] ?? tweenedProperty(step));
}

/** The smallest angle that the family's actions wrap as they start. */
export const wrapOf = (family: Family): number =>
  Math.min(...axesOf(family).map(([, property]) => propertyOf(property).wrap ?? Infinity));
