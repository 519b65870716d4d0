import { type Field, NODE_FIELDS } from "@actionline/core/authoring";

/** How the inspector shows fields whose definition gives only their rules. */
const SHOWN_AS: Record<string, Partial<Field>> = {
  rotation: { unit: "°" },
  skewX: { unit: "°" },
  skewY: { unit: "°" },
  scaleX: { unit: "×" },
  scaleY: { unit: "×" },
  ...Object.fromEntries(["x", "y", "width", "height", "cornerRadius", "fontSize"].map((key) => [key, { unit: "px" }])),
};

export const fieldsNamed = (keys: string): Record<string, Field> =>
  Object.fromEntries((keys.match(/\w+/g) ?? []).map((key) => [key, { ...NODE_FIELDS[key]!, ...SHOWN_AS[key] }]));
