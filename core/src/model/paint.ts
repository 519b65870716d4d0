export const GRADIENT_TYPES = ["linear", "radial"] as const;

export interface GradientStop {
  /** From 0 at the gradient's start to 1 at its end. */
  at: number;
  /** `#rrggbb`. */
  color: string;
  /** From 0 to 255. */
  opacity?: number;
}

/** Fills a shape or a text in place of its `color`. It spans the node's box. */
export interface Gradient {
  /** A radial one runs from the middle of the box to the ellipse that fits in it. */
  type?: (typeof GRADIENT_TYPES)[number];
  /** Where a linear one runs to, in degrees clockwise from up. Left out, it is 180: from the top to the bottom. */
  angle?: number;
  stops: GradientStop[];
}

/** A line along the edge: inside a shape, so that it keeps its size, and around the letters of a text. */
export interface Outline {
  width: number;
  /** `#rrggbb`. Black if left out. */
  color?: string;
  /** From 0 to 255. */
  opacity?: number;
}
