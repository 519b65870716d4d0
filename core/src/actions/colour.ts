import type { Definitions } from "./definition.js";
import { duration, level, number } from "./fields.js";
import { by, from, to } from "./motion.js";

const tint = { duration, r: level(255), g: level(90), b: level(90) };

export const COLOUR: Definitions<"FadeTo" | "FadeFrom" | "FadeIn" | "FadeOut" | "TintTo" | "TintBy" | "TintFrom"> = {
  FadeTo: {
    fields: { duration, opacity: level(128) },
    motions: ({ opacity }) => ({ opacity: to(opacity) }),
  },
  FadeFrom: {
    fields: { duration, opacity: level(0) },
    motions: ({ opacity }) => ({ opacity: from(opacity) }),
  },
  FadeIn: {
    fields: { duration },
    motions: () => ({ opacity: to(255) }),
  },
  FadeOut: {
    fields: { duration },
    motions: () => ({ opacity: to(0) }),
  },
  TintTo: { fields: tint, motions: ({ r, g, b }) => ({ r: to(r), g: to(g), b: to(b) }) },
  TintBy: {
    fields: { duration, r: number(0), g: number(-100), b: number(-100) },
    motions: ({ r, g, b }) => ({ r: by(r), g: by(g), b: by(b) }),
  },
  TintFrom: { fields: tint, motions: ({ r, g, b }) => ({ r: from(r), g: from(g), b: from(b) }) },
};
