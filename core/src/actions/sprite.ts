import { BLINK, FRAMES } from "../math/curves.js";
import { lastOf } from "../model/builtins.js";
import { encode } from "../model/properties.js";
import type { Definition, Definitions, Resolved } from "./definition.js";
import { count, field, number, optional, seconds } from "./fields.js";
import { newMotion, to } from "./motion.js";

const VISIBLE = { visible: "" };

const unitsOf = (entry: Resolved<"Animate">["frames"][number]): number =>
  typeof entry === "string" ? 1 : (entry.units ?? 1);

const Animate: Definition<"Animate"> = {
  drives: { frame: "" },
  curve: "frames",
  fields: {
    frames: field("frames", []),
    frameDuration: seconds(0.1),
    loops: optional(count(1), 1),
    restoreOriginalFrame: optional(field("boolean"), false),
  },
  length: ({ frames, frameDuration, loops = 1 }) =>
    frames.reduce((sum, entry) => sum + unitsOf(entry), 0) * frameDuration * loops,
  motion(property, _, { frames, frameDuration, loops = 1, restoreOriginalFrame: restores = false }, { world }) {
    let units = 0;
    const reel = frames.flatMap((entry) => [
      (units += unitsOf(entry)),
      encode(property, typeof entry === "string" ? entry : entry.frame, world.strings),
    ]);
    if (!units || !loops) return undefined;
    const numbers = [units, loops, frameDuration, frames.length - 1, ...reel];
    return { ...newMotion(property, +restores, restores ? 0 : lastOf(reel)!, FRAMES, numbers), restores };
  },
};

/** An instant that switches a flag on or off. */
const setFlag = (name: string, value: 0 | 1): Definition<"Show" | "Hide" | "RemoveSelf"> => ({
  drives: { [name]: "" },
  mode: "to",
  instant: true,
  fields: {},
  motion: (property) => to(property, value),
});

const flip = (name: string): Definition<"FlipX" | "FlipY"> => ({
  drives: { [name]: "flip" },
  mode: "to",
  instant: true,
  fields: { flip: field("boolean", true) },
});

export const SPRITE: Definitions<
  "Animate" | "SetText" | "Blink" | "Show" | "Hide" | "ToggleVisibility" | "FlipX" | "FlipY" | "SetOrder" | "RemoveSelf"
> = {
  Animate,
  SetText: {
    drives: { text: "text" },
    mode: "to",
    instant: true,
    fields: { text: field("label", "Text") },
    motion: (property, _, { text }, { world }) => to(property, encode(property, text, world.strings)),
  },
  Blink: {
    drives: VISIBLE,
    curve: "blink",
    fields: { duration: seconds(1), times: count(3) },
    motion: (property, _, { times }) => ({ ...newMotion(property, 1, 0, BLINK, [times]), restores: true }),
  },
  Show: setFlag("visible", 1),
  Hide: setFlag("visible", 0),
  ToggleVisibility: { drives: VISIBLE, instant: true, fields: {}, motion: (property) => newMotion(property, -1, 1) },
  FlipX: flip("flipX"),
  FlipY: flip("flipY"),
  SetOrder: {
    since: 2,
    drives: { drawOrder: "order" },
    mode: "to",
    instant: true,
    fields: { order: number(1, { step: 1 }) },
  },
  RemoveSelf: setFlag("removed", 1),
};
