import { choice, type Field, field, inVersion2, level, number, optional, share, size } from "../actions/fields.js";
import { PIN_X, PIN_Y } from "../model/project.js";
import { DEFAULT_POSE, propertyOf } from "../model/properties.js";

const text = field("text");
const extent = number(0, { positive: true });

/** What the player reads of a node, but for `children` and `frame`. */
export const PLAYED_NODE_FIELDS: Record<string, Field> = { id: text };
for (const [name, value] of Object.entries(DEFAULT_POSE)) {
  if (value === null || name === "removed") continue;
  const { since, max } = propertyOf(name);
  PLAYED_NODE_FIELDS[name] = (since ? inVersion2 : optional)(
    typeof value === "boolean" ? field("boolean") : max ? (max > 1 ? level : share)(value as number) : number(),
    value,
  );
}

PLAYED_NODE_FIELDS.drawOrder!.step = 1;

export const PIN_FIELDS = {
  x: optional(choice(PIN_X)),
  y: optional(choice(PIN_Y)),
  safe: optional(field("boolean"), false),
};
export const PLAYED_STAGE_FIELDS = { width: extent, height: extent };
export const CLIP_FIELDS = { name: text, loop: inVersion2(field("boolean"), false), params: optional(field("params")) };
export const MARKER_FIELDS = { name: text, time: size };
export const TRACK_FIELDS = { target: field("node"), action: field("action") };
