import type { FullPose } from "../model/pose.js";
import {
  DEFAULT_STAGE,
  FORMAT_VERSION,
  kindOf,
  type NodeKind,
  type Project,
  type SceneNode,
  type Stage,
  type Version,
} from "../model/project.js";
import { DEFAULT_POSE, poseFields } from "../model/properties.js";
import type { Wording } from "../model/wording.js";
import type { Metrics, Part } from "./art.js";
import type { Font } from "./text/fonts.js";
import type { TextLayout } from "./text/layout.js";

export const DEFAULT_BACKGROUND = "#232a42";

export const stageOf = ({ stage }: Project): Stage => stage ?? DEFAULT_STAGE;

/** A figure's parts, and what they were made for. */
export interface Drawn extends Pick<FullPose, "frame" | "flipX" | "flipY"> {
  parts: Part[];
  content: Figure["content"];
  width: number;
  height: number;
  anchorX: number;
  anchorY: number;
  fill: number;
}

/** What one node shows in one pose, apart from where. A group has a size only if it clips its children. */
export interface Figure<Picture extends Metrics = Metrics> extends Metrics {
  /** The node's own, or else its frame's. So is `slice`. */
  anchorX: number;
  anchorY: number;
  node: SceneNode;
  kind: NodeKind;
  pose: FullPose;
  /** The language and the parameters of its text. */
  wording: Wording | undefined;
  /** What `picture` or `layout` were worked out for. */
  content: string | null | undefined;
  picture: Picture | undefined;
  layout: TextLayout<Font> | undefined;
  /** Its latest parts. Clear this to have them made again. */
  drawn: Drawn | undefined;
  /** Those of the other frames that it has shown. */
  drawnFrames: Map<string, Drawn> | undefined;
}

export { kindOf };

const DEFAULT_POSES = {
  1: Object.fromEntries(poseFields(1).map((field) => [field, DEFAULT_POSE[field as "x"]])) as FullPose,
  2: DEFAULT_POSE,
};

/** A node's pose before any action. */
export function newPose(node: SceneNode, version: Version = FORMAT_VERSION): FullPose {
  const pose: FullPose = { ...DEFAULT_POSES[version] };
  for (const field in pose) pose[field] = node[field as "x"] ?? pose[field];
  pose.removed = false;
  return pose;
}

/** It has no size until it is measured. */
export function newFigure<Picture extends Metrics>(node: SceneNode, pose: FullPose): Figure<Picture> {
  const { anchorX = 0.5, anchorY = 0.5, slice } = node;
  return {
    node,
    kind: kindOf(node),
    pose,
    wording: undefined,
    width: 0,
    height: 0,
    anchorX,
    anchorY,
    slice,
    content: undefined,
    picture: undefined,
    layout: undefined,
    drawn: undefined,
    drawnFrames: undefined,
  };
}
