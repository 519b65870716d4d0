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
}

/** A pose together with the numbers that Tween actions drive. */
export type FullPose = Pose & Record<string, unknown>;
