import type { Definitions } from "./definition.js";
import { duration, level, number } from "./fields.js";
import { by, from, to } from "./motion.js";

const tint = { duration, r: level(255), g: level(90), b: level(90) };

export const COLOUR: Definitions<"FadeTo" | "FadeFrom" | "FadeIn" | "FadeOut" | "TintTo" | "TintBy" | "TintFrom"> = {
  FadeTo: {
    group: "Colour",
    fields: { duration, opacity: level(128) },
    motions: ({ opacity }) => ({ opacity: to(opacity) }),
  },
  FadeFrom: {
    group: "Colour",
    fields: { duration, opacity: level(0) },
    motions: ({ opacity }) => ({ opacity: from(opacity) }),
  },
  FadeIn: {
    group: "Colour",
    fields: { duration },
    motions: () => ({ opacity: to(255) }),
    opposite: () => ({ type: "FadeOut" }),
  },
  FadeOut: {
    group: "Colour",
    fields: { duration },
    motions: () => ({ opacity: to(0) }),
    opposite: () => ({ type: "FadeIn" }),
  },
  TintTo: { group: "Colour", fields: tint, motions: ({ r, g, b }) => ({ r: to(r), g: to(g), b: to(b) }) },
  TintBy: {
    group: "Colour",
    fields: { duration, r: number(0), g: number(-100), b: number(-100) },
    motions: ({ r, g, b }) => ({ r: by(r), g: by(g), b: by(b) }),
    opposite: ({ r, g, b }, { negate }) => ({ r: negate(r), g: negate(g), b: negate(b) }),
  },
  TintFrom: { group: "Colour", fields: tint, motions: ({ r, g, b }) => ({ r: from(r), g: from(g), b: from(b) }) },
};
