export const VERTICAL_ALIGNS = ["top", "middle", "bottom"] as const;

export interface Shadow {
  /** `#rrggbb`. */
  color?: string;
  /** From 0 to 255. */
  opacity?: number;
  /** Its offset, with y up. */
  x?: number;
  y?: number;
  blur?: number;
}

/** What version 2 added to the look of a text. */
export interface TextLook {
  /** The `name` of a font among the assets. */
  font: string;
  fontWeight: number;
  /** Pixels added between letters. */
  letterSpacing: number;
  /** From one line to the next, in font sizes. */
  lineHeight: number;
  shadow: Shadow;
  /** Lines break at the node's `width`. */
  wrap: boolean;
  /** The letters get smaller, down to `minFontSize`, until they fit the node's `width` and `height`. */
  shrink: boolean;
  minFontSize: number;
  verticalAlign: (typeof VERTICAL_ALIGNS)[number];
}

export const TEXT_DEFAULTS = { fontWeight: 700, lineHeight: 1.2, minFontSize: 8 };

export const SHADOW_DEFAULTS: Required<Shadow> = { color: "#000000", opacity: 128, x: 0, y: -4, blur: 0 };

/** Only then do its `width` and `height` count. In version 1 they never did, and a file may have them left over. */
export const hasTextBox = ({ wrap, shrink }: Partial<TextLook>): boolean => !!(wrap || shrink);

/** One letter of a bitmap font. Its lengths are in the pixels of its page. */
export interface Glyph {
  /** Its Unicode code point. */
  code: number;
  x: number;
  y: number;
  w: number;
  h: number;
  /** Where it is drawn, from the pen and from the top of the line. */
  left: number;
  top: number;
  advance: number;
  /** What is added to `advance` before each of these letters. */
  kerning?: [code: number, amount: number][];
}

/** Makes an asset a font. With a `size` it is an image: one page of a bitmap font, whose pages share a name. */
export interface AssetFont {
  name: string;
  /** The font size at which its glyphs are shown pixel for pixel. */
  size?: number;
  lineHeight?: number;
  glyphs?: Glyph[];
}
