import type { Definition, Definitions } from "./definition.js";
import { duration, level, number, seconds, share } from "./fields.js";
import { to } from "./motion.js";

const OPACITY = { opacity: "opacity" };
const TINT = { r: "r", g: "g", b: "b" };

const tint = { duration, r: level(255), g: level(90), b: level(90) };

const fade = (opacity: number): Definition<"FadeIn" | "FadeOut"> => ({
  drives: { opacity: "" },
  mode: "to",
  fields: { duration },
  motion: (property) => to(property, opacity),
});

export const COLOUR: Definitions<
  "FadeTo" | "FadeFrom" | "FadeIn" | "FadeOut" | "TintTo" | "TintBy" | "TintFrom" | "FlashTo" | "SaturateTo"
> = {
  FadeTo: { drives: OPACITY, mode: "to", fields: { duration, opacity: level(128) } },
  FadeFrom: { drives: OPACITY, mode: "from", fields: { duration, opacity: level(0) } },
  FadeIn: fade(255),
  FadeOut: fade(0),
  TintTo: { drives: TINT, mode: "to", fields: tint },
  TintBy: { drives: TINT, mode: "by", fields: { duration, r: number(0), g: number(-100), b: number(-100) } },
  TintFrom: { drives: TINT, mode: "from", fields: tint },
  FlashTo: { since: 2, drives: { flash: "amount" }, mode: "to", fields: { duration: seconds(0.1), amount: share(1) } },
  SaturateTo: { since: 2, drives: { saturation: "amount" }, mode: "to", fields: { duration, amount: share(0) } },
};
