import { clamp, EPSILON } from "../math/time.js";
import type { Definition, Definitions } from "./definition.js";
import { count, field, optional, seconds } from "./fields.js";
import { to } from "./motion.js";

const Animate: Definition<"Animate"> = {
  drives: { frame: "" },
  curve: "frames",
  fields: {
    frames: field("frames", []),
    frameDuration: seconds(0.1),
    loops: optional(count(1), 1),
    restoreOriginalFrame: optional(field("boolean"), false),
  },
  shape(plan, { frames, frameDuration, loops = 1, restoreOriginalFrame: restores = false }, { world, speed }) {
    const codes: number[] = [];
    const ends: number[] = [];
    let units = 0;
    for (const entry of frames) {
      const held = typeof entry === "string" ? { frame: entry } : entry;
      units += held.units ?? 1;
      codes.push(world.frames.encode(held.frame));
      ends.push(units);
    }
    const last = codes.length - 1;
    plan.length = (units * frameDuration * loops) / speed;
    if (!units || !loops) return;
    plan.motions = {
      frame: {
        gain: +restores,
        shift: restores ? 0 : codes[last]!,
        restores,
        curve: (s) => {
          const elapsed = clamp(s.u, 0, 1) * units * loops + EPSILON / frameDuration;
          const unit = elapsed < units * loops ? elapsed % units : Infinity;
          let index = 0;
          while (index < last && ends[index]! <= unit) index++;
          s.value = codes[index]!;
        },
      },
    };
  },
};

const flip = (property: string): Definition<"FlipX" | "FlipY"> => ({
  drives: { [property]: "flip" },
  mode: "to",
  instant: true,
  fields: { flip: field("boolean", true) },
  motions: (action) => ({ [property]: to(+action.flip) }),
});

export const SPRITE: Definitions<
  "Animate" | "SetText" | "Blink" | "Show" | "Hide" | "ToggleVisibility" | "FlipX" | "FlipY" | "RemoveSelf"
> = {
  Animate,
  SetText: {
    drives: { text: "text" },
    mode: "to",
    instant: true,
    fields: { text: field("label", "Text") },
    motions: ({ text }, { world }) => ({ text: to(world.frames.encode(text)) }),
  },
  Blink: {
    drives: { visible: "" },
    curve: "blink",
    fields: { duration: seconds(1), times: count(3) },
    motions: ({ times }) => ({
      visible: {
        gain: 1,
        shift: 0,
        restores: true,
        curve: (s) => {
          s.value = (s.u * times + EPSILON) % 1 > 0.5 + 2 * EPSILON ? 1 : 0;
        },
      },
    }),
  },
  Show: { drives: { visible: "" }, mode: "to", instant: true, fields: {}, motions: () => ({ visible: to(1) }) },
  Hide: { drives: { visible: "" }, mode: "to", instant: true, fields: {}, motions: () => ({ visible: to(0) }) },
  ToggleVisibility: {
    drives: { visible: "" },
    instant: true,
    fields: {},
    motions: () => ({ visible: { gain: -1, shift: 1 } }),
  },
  FlipX: flip("flipX"),
  FlipY: flip("flipY"),
  RemoveSelf: {
    drives: { removed: "" },
    mode: "to",
    instant: true,
    fields: {},
    motions(_, { world, actor }) {
      if (actor.node?.children?.length) world.linked.add(actor);
      return { removed: to(1) };
    },
  },
};
