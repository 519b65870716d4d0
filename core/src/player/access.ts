import { sample } from "../math/sample.js";
import type { Fields, FrameNames } from "../model/actor.js";
import { POSE_FIELDS } from "../model/pose.js";

// A fixed name is several times faster to read or write than a computed one, and allocates nothing.

/** A field's index in POSE_FIELDS, or −1 for a number of the game's own. Text is held as a frame's name is. */
export const codeOf = (field: string): number => POSE_FIELDS.indexOf(field === "text" ? "frame" : field);

const level = (value: number): number => (value < 0 ? 0 : value > 255 ? 255 : value);

/** A property's value as a pose holds it. */
export function decode(code: number, value: number, frames: FrameNames): unknown {
  if (code < 7) return value;
  if (code < 11) return level(value);
  return code === 14 ? frames.names[value] : value !== 0;
}

/** Writes `sample.value` to a game's object. */
export function writeField(object: Fields, code: number, field: string, frames: FrameNames): void {
  const { value } = sample;
  if (code === 0) object.x = value;
  else if (code === 1) object.y = value;
  else if (code === 2) object.rotation = value;
  else if (code === 3) object.scaleX = value;
  else if (code === 4) object.scaleY = value;
  else if (code === 7) object.opacity = level(value);
  else if (code === 5) object.skewX = value;
  else if (code === 6) object.skewY = value;
  else if (code === 8) object.r = level(value);
  else if (code === 9) object.g = level(value);
  else if (code === 10) object.b = level(value);
  else object[field] = decode(code, value, frames);
}

export function readField(object: Fields, code: number, field: string): unknown {
  if (code === 0) return object.x;
  if (code === 1) return object.y;
  if (code === 2) return object.rotation;
  if (code === 3) return object.scaleX;
  if (code === 4) return object.scaleY;
  return code === 7 ? object.opacity : object[field];
}
