import { box, choice, type Field, field, inVersion2, number, optional, size } from "../actions/fields.js";
import { BLEND_MODES, FILL_SIDES, NODE_KINDS } from "../model/project.js";
import { PLAYED_NODE_FIELDS, PLAYED_STAGE_FIELDS } from "./document-fields.js";
import { GRADIENT, OUTLINE } from "./paint-fields.js";
import { ASSET_FONT, TEXT_FIELDS } from "./text-fields.js";

// How a scene is drawn. The player reads none of it, so `loadProject` leaves it to `checkScene`.

const text = field("text");
const flag = optional(field("boolean"), false);

const borders = box(size, size, size, size);

export const LOOK_FIELDS: Record<string, Field> = {
  kind: optional(choice(NODE_KINDS)),
  width: optional(size),
  height: optional(size),
  anchorX: optional(number(), 0.5),
  anchorY: optional(number(), 0.5),
  color: optional(field("color"), "#ffffff"),
  gradient: inVersion2(GRADIENT),
  outline: inVersion2(OUTLINE),
  flashColor: inVersion2(field("color"), "#ffffff"),
  cornerRadius: optional(size, 0),
  text: optional(text),
  fontSize: optional(size, 32),
  align: optional(choice(["left", "center", "right"]), "center"),
  ...TEXT_FIELDS,
  blend: optional(choice(BLEND_MODES), "normal"),
  slice: optional(borders),
  clipChildren: flag,
  mask: inVersion2(text),
  maskInverted: inVersion2(field("boolean"), false),
  fillBy: optional(text),
  fillFrom: optional(choice(FILL_SIDES), "left"),
};

/** Every field of a node but `children`, `frame` and `editor`. */
export const NODE_FIELDS: Record<string, Field> = { ...PLAYED_NODE_FIELDS, ...LOOK_FIELDS };

export const NODE_EDITOR_FIELDS = { locked: flag, hidden: flag };
export const STAGE_LOOK_FIELDS = { background: optional(field("color")), pixelArt: flag };
export const STAGE_FIELDS = { ...PLAYED_STAGE_FIELDS, ...STAGE_LOOK_FIELDS };
export const EDITOR_FIELDS = {
  frameRate: optional(number(60, { min: 1, max: 240, whole: true }), 60),
  seed: optional(number(0, { min: 0, whole: true }), 0),
  gridSize: optional(number(16, { min: 1, unit: "px" }), 16),
};
export const ASSET_FIELDS = {
  id: text,
  uri: text,
  sheet: optional(text),
  prefix: optional(text),
  font: inVersion2(ASSET_FONT),
};

const pixels = number(0, { min: 0, max: 16_384 });

export const SHEET_FRAME_FIELDS = {
  ...{ name: text, x: pixels, y: pixels, w: pixels, h: pixels, rotated: field("boolean"), counterClockwise: flag },
  ...{ sourceW: pixels, sourceH: pixels, trimLeft: number(), trimTop: number() },
  upsideDown: inVersion2(field("boolean"), false),
  scale: inVersion2(number(1, { min: 0.01, max: 100 }), 1),
  anchorX: inVersion2(number(), 0.5),
  anchorY: inVersion2(number(), 0.5),
  slice: inVersion2(borders),
  outline: inVersion2(field("points")),
  premultiplied: inVersion2(field("boolean"), false),
};

export const ANIMATION_FIELDS = { name: text, frames: field("frames"), frameDuration: size };
