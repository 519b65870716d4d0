import { choice, type Field, field, level, number, optional, size } from "../actions/fields.js";
import { DEFAULT_POSE } from "../model/pose.js";
import { BLEND_MODES, NODE_KINDS } from "../model/project.js";

const text = field("text");
const extent = number(0, { positive: true });

/** Every field of a node but `children`. `frame` may also be null. */
export const NODE_FIELDS: Record<string, Field> = {
  id: text,
  kind: optional(choice(NODE_KINDS)),
  width: optional(size),
  height: optional(size),
  anchorX: optional(number()),
  anchorY: optional(number()),
  color: optional(field("color")),
  cornerRadius: optional(size),
  text: optional(text),
  fontSize: optional(size),
  blend: optional(choice(BLEND_MODES)),
};
for (const [name, value] of Object.entries(DEFAULT_POSE)) {
  if (value === null || name === "removed") continue;
  NODE_FIELDS[name] = optional(
    typeof value === "boolean" ? field("boolean") : value === 255 ? level(255) : number(),
    value,
  );
}

export const STAGE_FIELDS = { width: extent, height: extent, background: optional(field("color")) };
export const ASSET_FIELDS = { id: text, uri: text };
export const CLIP_FIELDS = { name: text, params: optional(field("params")) };
export const MARKER_FIELDS = { name: text, time: size };
export const TRACK_FIELDS = { target: field("node"), action: field("action") };
export const EDITOR_FIELDS = { frameRate: optional(number(60, { min: 1, max: 240, whole: true }), 60) };
