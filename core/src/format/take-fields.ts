import { type Field, field, optional, seconds } from "../actions/fields.js";
import { PLAY_FIELDS } from "./machine-fields.js";

const text = field("text");
const time = seconds(0);
const mix = optional(time);
const onLayer = { layer: optional(text), mix, additive: optional(field("boolean")), ...PLAY_FIELDS };

export const TAKE_FIELDS = { name: text, duration: optional(time), params: optional(field("params")) };

/** By the key that says which call an input is. A `set` also has a `value`. */
export const INPUT_FIELDS: Record<string, Record<string, Field>> = {
  send: { time, send: text },
  set: { time, set: text },
  play: { time, play: text, ...onLayer },
  queue: { time, queue: text, ...onLayer },
  clear: { time, clear: text, mix },
};
