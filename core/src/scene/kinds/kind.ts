import type { Look, SceneNode } from "../../model/project.js";
import type { Metrics, Part } from "../art.js";
import type { Figure } from "../figure.js";
import type { Fonts } from "../text/fonts.js";

export interface Pictures<Picture extends Metrics = Metrics> {
  get(frame: string): Picture | undefined;
  /** Those that have loaded. They travel with the pictures, since a scene needs both wherever it needs one. */
  readonly fonts?: Fonts;
}

/** All that is particular to one kind of node. */
export interface Kind {
  /** As in "Add rectangle". */
  label: string;
  /** The fields of its look that the inspector lists, in that order. */
  fields: readonly (keyof Look)[];
  /** What the editor gives a new one. */
  fresh: Partial<SceneNode>;
  /** The editor offers `fillBy`. */
  canFill: boolean;
  /** It shows a frame, and has a placeholder in the editor while it has none. */
  isFramed?: boolean;
  /** Where the pointer finds it. */
  hit: "box" | "ellipse" | "none";
  /** Brings a figure's size, anchor and content up to date with its pose. It runs for every frame. */
  measure(figure: Figure, pictures: Pictures): void;
  /** What a measured figure draws, from back to front. */
  /** Parts that move by themselves, and so are made afresh each time. Asked for only if the pose has `textParts`. */
  posedParts?(figure: Figure): Part[] | undefined;
  parts(figure: Figure): Part[];
}

/** The fields of all that is drawn. */
export const DRAWN = ["anchorX", "anchorY", "blend"] as const;

const DEFAULT_SIZE = 64;

/** A flip mirrors a frame about its pivot, as in Phaser, or frames of unlike sizes would no longer line up. */
const mirrored = (pivot: number | undefined, isFlipped: boolean): number =>
  pivot === undefined ? 0.5 : isFlipped ? 1 - pivot : pivot;

/** Its size is the one that a Tween drives, else that of `sized`, else its frame's. */
export function measureBox(figure: Figure, pictures: Pictures, sized: Partial<Metrics> = figure.node): void {
  const { node, pose } = figure;
  if (pose.frame !== figure.content) figure.picture = pose.frame === null ? undefined : pictures.get(pose.frame);
  figure.content = pose.frame;
  const { picture } = figure;
  figure.anchorX = node.anchorX ?? mirrored(picture?.anchorX, pose.flipX);
  figure.anchorY = node.anchorY ?? mirrored(picture?.anchorY, pose.flipY);
  figure.slice = node.slice ?? picture?.slice;
  figure.width = Math.max(0, (pose.width as number | undefined) ?? sized.width ?? (picture?.width || DEFAULT_SIZE));
  figure.height = Math.max(0, (pose.height as number | undefined) ?? sized.height ?? (picture?.height || DEFAULT_SIZE));
}
