import type { Definitions } from "./definition.js";
import { duration, level, number } from "./fields.js";
import { by, from, to } from "./motion.js";

const tint = { duration, r: level(255), g: level(90), b: level(90) };

export const COLOUR: Definitions<"FadeTo" | "FadeFrom" | "FadeIn" | "FadeOut" | "TintTo" | "TintBy" | "TintFrom"> = {
  FadeTo: {
    drives: { opacity: "opacity" },
    mode: "to",
    fields: { duration, opacity: level(128) },
    motions: ({ opacity }) => ({ opacity: to(opacity) }),
  },
  FadeFrom: {
    drives: { opacity: "opacity" },
    mode: "from",
    fields: { duration, opacity: level(0) },
    motions: ({ opacity }) => ({ opacity: from(opacity) }),
  },
  FadeIn: { drives: { opacity: "" }, mode: "to", fields: { duration }, motions: () => ({ opacity: to(255) }) },
  FadeOut: { drives: { opacity: "" }, mode: "to", fields: { duration }, motions: () => ({ opacity: to(0) }) },
  TintTo: {
    drives: { r: "r", g: "g", b: "b" },
    mode: "to",
    fields: tint,
    motions: ({ r, g, b }) => ({ r: to(r), g: to(g), b: to(b) }),
  },
  TintBy: {
    drives: { r: "r", g: "g", b: "b" },
    mode: "by",
    fields: { duration, r: number(0), g: number(-100), b: number(-100) },
    motions: ({ r, g, b }) => ({ r: by(r), g: by(g), b: by(b) }),
  },
  TintFrom: {
    drives: { r: "r", g: "g", b: "b" },
    mode: "from",
    fields: tint,
    motions: ({ r, g, b }) => ({ r: from(r), g: from(g), b: from(b) }),
  },
};
