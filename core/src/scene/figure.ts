import type { FullPose } from "../model/pose.js";
import {
  DEFAULT_STAGE,
  FORMAT_VERSION,
  type NodeKind,
  type Project,
  type SceneNode,
  type Stage,
  type Version,
} from "../model/project.js";
import { DEFAULT_POSE, poseFields } from "../model/properties.js";
import type { Metrics } from "./frames.js";
import { drivenValue, LINE_HEIGHT, textOf, widthOf } from "./text.js";

export const DEFAULT_BACKGROUND = "#232a42";

export const stageOf = ({ stage }: Project): Stage => stage ?? DEFAULT_STAGE;

const DEFAULT_SIZE = 64;

/** What one node shows in one pose, apart from where. A group has a size only if it clips its children. */
export interface Figure<Picture extends Metrics = Metrics> extends Metrics {
  /** The node's own, or else its frame's. So is `slice`. */
  anchorX: number;
  anchorY: number;
  node: SceneNode;
  kind: NodeKind;
  pose: FullPose;
  /** What `picture` or `lines` were worked out for. */
  content: string | null | undefined;
  picture: Picture | undefined;
  lines: string[];
}

/** A node that says nothing of its look is a sprite if it has a frame, a group if it has children, else a box to animate. */
export const kindOf = ({ kind, frame, children }: SceneNode): NodeKind =>
  kind ?? (frame ? "sprite" : children?.length ? "group" : "rect");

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
    width: 0,
    height: 0,
    anchorX,
    anchorY,
    slice,
    content: undefined,
    picture: undefined,
    lines: [],
  };
}

/** Any node shows a frame once an Animate gives it one. */
export const showsFrame = ({ kind, pose }: Figure): boolean =>
  pose.frame !== null || kind === "sprite" || kind === "panel";

/** A flip mirrors a frame about its pivot, as in Phaser, or frames of unlike sizes would no longer line up. */
const mirrored = (pivot: number | undefined, isFlipped: boolean): number =>
  pivot === undefined ? 0.5 : isFlipped ? 1 - pivot : pivot;

/** Brings a figure's size and anchor, and its picture or lines, up to date with its pose. */
export function measure<Picture extends Metrics>(
  figure: Figure<Picture>,
  pictures: { get(frame: string): Picture | undefined },
): void {
  const { node, pose, kind } = figure;
  if (kind === "text" && pose.frame === null) {
    const text = textOf(node, pose);
    if (text === figure.content) return;
    const { fontSize = 32 } = node;
    figure.content = text;
    figure.anchorX = node.anchorX ?? 0.5;
    figure.anchorY = node.anchorY ?? 0.5;
    figure.lines = text.split(/\r?\n/);
    figure.width = widthOf(figure.lines, fontSize);
    figure.height = figure.lines.length * fontSize * LINE_HEIGHT;
    return;
  }
  if (pose.frame !== figure.content) figure.picture = pose.frame === null ? undefined : pictures.get(pose.frame);
  figure.content = pose.frame;
  const { picture } = figure;
  figure.anchorX = node.anchorX ?? mirrored(picture?.anchorX, pose.flipX);
  figure.anchorY = node.anchorY ?? mirrored(picture?.anchorY, pose.flipY);
  figure.slice = node.slice ?? picture?.slice;
  const isBare = kind === "group" && !node.clipChildren && pose.frame === null;
  // A shape's size is not its frame's. A Tween may drive either.
  const sized = pose.frame === null || kind === "sprite" || kind === "panel" ? node : undefined;
  figure.width = isBare
    ? 0
    : Math.max(0, (pose.width as number | undefined) ?? sized?.width ?? (picture?.width || DEFAULT_SIZE));
  figure.height = isBare
    ? 0
    : Math.max(0, (pose.height as number | undefined) ?? sized?.height ?? (picture?.height || DEFAULT_SIZE));
}

/** The part of a figure that its `fillBy` lets show, from the top left of its art. */
export function fillBox({ node, pose, width, height }: Figure): [x: number, y: number, width: number, height: number] {
  const share = Math.min(1, Math.max(0, drivenValue(node, pose, node.fillBy ?? "") ?? 1));
  const side = node.fillFrom ?? "left";
  const [across, down] = side === "left" || side === "right" ? [width * share, height] : [width, height * share];
  return [side === "right" ? width - across : 0, side === "bottom" ? height - down : 0, across, down];
}
