import type { Definitions } from "./definition.js";
import { duration, field, number, optional } from "./fields.js";
import { to } from "./motion.js";

/** Actions whose effect is the game's to decide. */
export const GAME: Definitions<"CallFunc" | "Sound" | "Tween"> = {
  CallFunc: {
    instant: true,
    fields: { event: field("text", "event"), data: optional(field("json")) },
    shape(plan, { event, data }) {
      plan.signal = { event, data };
    },
  },
  Sound: {
    instant: true,
    fields: { asset: field("asset"), volume: optional(number(1, { min: 0 }), 1) },
    shape(plan, { asset, volume = 1 }) {
      plan.signal = { event: "sound", data: { asset, volume } };
    },
  },
  Tween: {
    mode: "to",
    fields: { duration, property: field("text", "value"), from: optional(number()), to: number(1) },
    motions: ({ property, from, to: end }) => ({
      [property]:
        from === undefined
          ? to(end)
          : {
              gain: 0,
              shift: end,
              curve: (s) => {
                s.value = from + (end - from) * s.u;
              },
            },
    }),
  },
};
