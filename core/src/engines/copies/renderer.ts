import type { Blend, Box } from "../../scene/index.js";
import type { Space } from "../../scene/space.js";

/** A rectangle of a texture, placed in the space of a template's node. All copies share it. */
export interface Stamp<Source> {
  source: Source;
  blend: Blend;
  /** u and v of its top left, top right, bottom right and bottom left corners. The texture's top left is 0, 0. */
  uvs: Float32Array;
  /** Its top left corner, and the vectors along its top and down its left side, with y up. */
  place: Float64Array;
  alpha: number;
  red: number;
  green: number;
  blue: number;
}

/** What the copies of one layer draw, from back to front. Only the first `count` are in use. */
export interface Quads<Source> {
  readonly count: number;
  readonly stamps: readonly Stamp<Source>[];
  /** Six numbers each, as a stamp's `place`. */
  readonly places: Float32Array;
  /** 0xaarrggbb, not premultiplied. */
  readonly colours: Int32Array;
  /** Empty unless some quad has one. */
  readonly effects: readonly Space["effect"][];
}

/** The copies that one object of an engine draws. */
export interface LayerContent<Source> {
  /** Call before each frame, while the tree may still change. False if there is nothing to draw. */
  prepare(): boolean;
  /** `space` is that of the layer's parent, in whatever pixels the engine wants. One of those covers `zoom` of the canvas's. */
  quadsIn(space: Space, zoom: number): Quads<Source>;
}

/** A picture of the game's own. Its lengths are in its object's space, with y down. */
export interface Cut<Source> extends Pick<Stamp<Source>, "source" | "uvs"> {
  width: number;
  height: number;
  /** What is left of it after trimming. */
  box: Box;
  /** From its top left corner, as shares of its size. */
  anchorX: number;
  anchorY: number;
  blend: Blend | undefined;
}

/** How one engine draws copies. A layer is one object, which writes the vertices of any number of them. */
export interface CopyRenderer<Target extends object, Source> {
  /** The texture of a canvas, which lasts until all its users have dropped it. */
  hold(canvas: HTMLCanvasElement, smooth: boolean, user: object): Source;
  drop(canvas: HTMLCanvasElement, user: object): void;
  newLayer(content: LayerContent<Source>): Target;
  /** Makes a layer a child of an object, or a sibling, unless it is that already. The caller sees to its order. */
  attach(layer: Target, object: Target, isInside: boolean): void;
  /** The list that holds a layer was rewritten. */
  markReordered?(layer: Target): void;
  /** Sets what the engine sorts a list by. */
  setDepth(layer: Target, depth: number): void;
  destroy(layer: Target): void;
  canHoldChildren(object: Target): boolean;
  /** Keeps an object of the game's from being drawn, and leaves its pose as it is. */
  hide(object: Target): void;
  /** An object's own picture, or with a `frame` the game's picture of that name as that object would show it. */
  cutOf(object: Target | undefined, frame: string | null): Cut<Source> | undefined;
}
