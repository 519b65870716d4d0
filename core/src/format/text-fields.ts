import { choice, field, inVersion2, level, number, optional, record, records } from "../actions/fields.js";
import { SHADOW_DEFAULTS, TEXT_DEFAULTS, VERTICAL_ALIGNS } from "../model/text.js";

const { fontWeight, lineHeight, minFontSize } = TEXT_DEFAULTS;
const flag = inVersion2(field("boolean"), false);
const offset = (fallback: number, min = -1000) => optional(number(fallback, { min, max: 1000, unit: "px" }), fallback);

export const TEXT_FIELDS = {
  font: inVersion2(field("text")),
  fontWeight: inVersion2(number(fontWeight, { min: 1, max: 1000, step: 100 }), fontWeight),
  letterSpacing: inVersion2(offset(0), 0),
  lineHeight: inVersion2(number(lineHeight, { positive: true, max: 100, unit: "×" }), lineHeight),
  shadow: inVersion2(
    record({
      color: optional(field("color"), SHADOW_DEFAULTS.color),
      opacity: optional(level(SHADOW_DEFAULTS.opacity), SHADOW_DEFAULTS.opacity),
      x: offset(SHADOW_DEFAULTS.x),
      y: offset(SHADOW_DEFAULTS.y),
      blur: offset(SHADOW_DEFAULTS.blur, 0),
    }),
  ),
  wrap: flag,
  shrink: flag,
  minFontSize: inVersion2(number(minFontSize, { min: 1, unit: "px" }), minFontSize),
  verticalAlign: inVersion2(choice(VERTICAL_ALIGNS), "middle"),
};

const pixels = number(0, { min: 0, max: 16_384 });
const extent = optional(number(1, { positive: true }));

export const ASSET_FONT = record({
  name: field("text"),
  size: extent,
  lineHeight: extent,
  glyphs: optional(
    records({
      code: number(0, { min: 0, max: 0x10ffff, whole: true }),
      ...{ x: pixels, y: pixels, w: pixels, h: pixels, left: number(), top: number(), advance: number() },
      kerning: optional(field("points")),
    }),
  ),
});
