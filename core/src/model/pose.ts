/** A node's local state, in the units of cocos2d-x: y up, degrees clockwise, colours 0–255. */
export interface Pose {
  x: number;
  y: number;
  rotation: number;
  scaleX: number;
  scaleY: number;
  skewX: number;
  skewY: number;
  opacity: number;
  r: number;
  g: number;
  b: number;
  visible: boolean;
  flipX: boolean;
  flipY: boolean;
  frame: string | null;
  removed: boolean;
  /** Siblings draw by it, then in the file's order. Below 0 it draws behind its parent. From format version 2 on. */
  drawOrder?: number;
  /** From 0 to 1. At 1 it and its children are flat shapes of its `flashColor`. From format version 2 on. */
  flash?: number;
  /** From 0 to 1. At 0 it and its children are grey. From format version 2 on. */
  saturation?: number;
}

/** A pose together with the numbers that Tween actions drive. */
export type FullPose = Pose & Record<string, unknown>;
