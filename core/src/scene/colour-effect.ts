import type { Pose } from "../model/pose.js";

/** The flashes and saturations of a node and of its ancestors, as one. It is never changed, so it can be shared. */
export interface ColourEffect {
  readonly saturation: number;
  /** How much of a colour is replaced. */
  readonly flash: number;
  /** What replaces it, from 0 to 1, already multiplied by `flash`. */
  readonly red: number;
  readonly green: number;
  readonly blue: number;
}

/** The weights of a canvas's "saturation" blend mode, so that the stage and the shaders agree. */
export const LUMA = [0.3, 0.59, 0.11] as const;

export const NO_EFFECT: ColourEffect = { saturation: 1, flash: 0, red: 0, green: 0, blue: 0 };

/** What applies to a node whose parent has `outer`. Undefined, at no cost, where neither has any. */
export function effectOf(
  outer: ColourEffect | undefined,
  pose: Pick<Pose, "flash" | "saturation">,
  flashColor = "#ffffff",
): ColourEffect | undefined {
  if (!(pose.flash! > 0 || pose.saturation! < 1)) return outer;
  const own = Math.max(0, Math.min(pose.flash || 0, 1));
  const under = outer ?? NO_EFFECT;
  const rgb = Number.parseInt(flashColor.slice(1), 16);
  const added = recoloured(scaled(rgb, own), under);
  return {
    saturation: under.saturation * Math.max(0, Math.min(pose.saturation ?? 1, 1)),
    flash: 1 - (1 - under.flash) * (1 - own),
    red: (added >> 16) / 255,
    green: ((added >> 8) & 255) / 255,
    blue: (added & 255) / 255,
  };
}

const packed = (red: number, green: number, blue: number): number =>
  (Math.min(Math.round(red), 255) << 16) | (Math.min(Math.round(green), 255) << 8) | Math.min(Math.round(blue), 255);

/** A colour, 0xrrggbb, times a factor. */
export const scaled = (rgb: number, factor: number): number =>
  packed(((rgb >> 16) & 255) * factor, ((rgb >> 8) & 255) * factor, (rgb & 255) * factor);

/** A colour, 0xrrggbb, greyed and then flashed. What it makes of black is the colour that the effect adds. */
export function recoloured(rgb: number, effect: ColourEffect): number {
  const red = (rgb >> 16) & 255;
  const green = (rgb >> 8) & 255;
  const blue = rgb & 255;
  const kept = (1 - effect.flash) * effect.saturation;
  const grey = (1 - effect.flash - kept) * (LUMA[0] * red + LUMA[1] * green + LUMA[2] * blue);
  return packed(
    red * kept + grey + 255 * effect.red,
    green * kept + grey + 255 * effect.green,
    blue * kept + grey + 255 * effect.blue,
  );
}
