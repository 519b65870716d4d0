import { LINE_FROM } from "../math/curves.js";
import type { Definitions } from "./definition.js";
import { duration, field, number, optional } from "./fields.js";
import { newMotion, to } from "./motion.js";

/** Actions whose effect is the game's to decide. */
export const GAME: Definitions<"CallFunc" | "Sound" | "Tween"> = {
  CallFunc: {
    instant: true,
    fields: { event: field("text", "event"), data: optional(field("json")) },
    signal: ({ event, data }) => ({ event, data }),
  },
  Sound: {
    instant: true,
    fields: { asset: field("asset"), volume: optional(number(1, { min: 0 }), 1) },
    signal: ({ asset, volume = 1 }) => ({ event: "sound", data: { asset, volume } }),
  },
  Tween: {
    mode: "to",
    fields: { duration, property: field("text", "value"), from: optional(number()), to: number(1) },
    motion: (property, end, { from }) =>
      from === undefined ? to(property, end) : newMotion(property, 0, end, LINE_FROM, [from]),
  },
};
