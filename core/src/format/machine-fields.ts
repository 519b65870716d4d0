import { choice, type Field, field, number, optional, seconds } from "../actions/fields.js";
import { COMPARISONS } from "../model/condition.js";
import { DEFAULT_MIX, POINTER_EVENTS, START_POSES } from "../model/machine.js";

// The plain fields of each record. What nests is added by the loader, the schema and the export.

const text = field("text");
const mix = optional(seconds(DEFAULT_MIX));

/** How a state, or a take's `play`, plays its clip. */
export const PLAY_FIELDS = {
  loop: optional(field("boolean")),
  params: optional(field("params")),
  from: optional(choice(START_POSES), "rest"),
};

export const CONDITION_FIELDS = { param: text, is: choice(COMPARISONS) };
export const TRANSITION_FIELDS = { to: text, mix, wait: optional(text) };
export const STATE_FIELDS = {
  name: text,
  clip: optional(field("clip")),
  ...PLAY_FIELDS,
  final: optional(field("boolean"), false),
};
export const MACHINE_FIELDS = {
  name: text,
  start: text,
  mix: optional(mix, DEFAULT_MIX),
  additive: optional(field("boolean"), false),
};
export const GRAPH_PLACE_FIELDS = { x: optional(number()), y: optional(number()) };
export const SIGNAL_FIELDS: Record<string, Field> = Object.fromEntries(
  POINTER_EVENTS.map((event) => [event, optional(text)]),
);
