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

export const DEFAULT_POSE: Readonly<Pose> = {
  x: 0,
  y: 0,
  rotation: 0,
  scaleX: 1,
  scaleY: 1,
  skewX: 0,
  skewY: 0,
  opacity: 255,
  r: 255,
  g: 255,
  b: 255,
  visible: true,
  flipX: false,
  flipY: false,
  frame: null,
  removed: false,
};

/** In the order above, which the player's field codes follow. */
export const POSE_FIELDS: readonly string[] = Object.keys(DEFAULT_POSE);
