import type { Blend } from "../model/blends.js";
import type { CopyBatch } from "../model/copies.js";
import { CUSTOM, propertyOf } from "../model/properties.js";
import type { Wording } from "../model/wording.js";
import type { Part, Shade } from "./art.js";
import { type Figure, newFigure, newPose } from "./figure.js";
import { measure, partsOf } from "./kinds/index.js";
import type { Pictures } from "./kinds/kind.js";
import { identity } from "./matrix.js";
import type { Space } from "./space.js";
import { textOf } from "./text.js";

const [FLIP_X, FLIP_Y, FRAME, TEXT] = ["flipX", "flipY", "frame", "text"].map((name) => propertyOf(name).index) as [
  number,
  number,
  number,
  number,
];

/** What changes a node's parts, and not only their place or their colour. */
const LOOK = (1 << FLIP_X) | (1 << FLIP_Y) | (1 << FRAME) | (1 << TEXT) | (1 << CUSTOM);

/** A Tween can give a node a new look in every frame. */
const MOST_LOOKS = 1024;

export interface CopyStyle {
  pictures: Pictures;
  wording: Wording | undefined;
  /** What the editor hides inside a template is hidden in its copies. */
  isEditor?: boolean;
}

/** A node of a template, placed for one copy at a time. */
export class CopyNode implements Space {
  readonly matrix = identity();
  shown = true;
  alpha = 0.5;
  red = 0.5;
  green = 0.5;
  blue = 0.5;
  effect: Shade["effect"] = undefined;
  order = 0;
  /** From back to front. */
  readonly children: CopyNode[] = [];
  /** Of its pose, among a copy's. */
  readonly offset: number;
  readonly figure: Figure;
  readonly blend: Blend;
  readonly flashColor: string | undefined;
  readonly isHidden: boolean;
  /** What a sink last made of its parts, which saves it a search for each copy. */
  kept: unknown = undefined;
  private parts: readonly Part[] | undefined = undefined;
  private readonly looks = new Map<number | string, readonly Part[]>();
  private revision: number | undefined = undefined;

  constructor(
    private readonly batch: CopyBatch,
    private readonly index: number,
    readonly parent: CopyNode | undefined,
    private readonly style: CopyStyle,
  ) {
    const node = batch.actors[index]!.node!;
    this.offset = index * batch.width;
    this.figure = newFigure(node, newPose(node));
    this.figure.wording = style.wording;
    this.blend = node.blend ?? "normal";
    this.flashColor = node.flashColor;
    this.isHidden = !!(style.isEditor && parent && node.editor?.hidden);
    parent?.children.push(this);
  }

  /** What it draws in the pose at `at`. One look gives one array, so a frame animation allocates nothing. */
  partsAt(at: number): readonly Part[] {
    const { parts } = this;
    if (parts && !(this.batch.driven[this.index]! & LOOK) && this.revision === this.style.wording?.revision)
      return parts;
    return (this.parts = this.lookAt(at));
  }

  private lookAt(at: number): readonly Part[] {
    const { figure, looks, batch, style } = this;
    const { cells } = batch;
    if (this.revision !== style.wording?.revision && figure.kind === "text") looks.clear();
    this.revision = style.wording?.revision;
    const strings = (cells[at + FRAME]! | 0) + ((cells[at + TEXT]! | 0) << 14);
    let key: number | string = 4 * strings + (cells[at + FLIP_X] ? 1 : 0) + (cells[at + FLIP_Y] ? 2 : 0);
    const isTweened = batch.driven[this.index]! >> CUSTOM;
    if (isTweened) {
      const { node, pose } = this.figureAt(at);
      const text = figure.kind === "text" ? textOf(node, pose, style.wording) : "";
      key = `${key} ${pose.width} ${pose.height} ${node.fillBy && pose[node.fillBy]} ${text}`;
    }
    let parts = looks.get(key);
    if (parts) return parts;
    if (looks.size >= MOST_LOOKS) looks.clear();
    measure(this.figureAt(at), style.pictures);
    looks.set(key, (parts = partsOf(figure)));
    return parts;
  }

  /** Null on an object of the game's own, until an Animate gives it a frame. */
  frameAt(at: number): string | null {
    return this.batch.strings[this.batch.cells[at + FRAME]!] ?? null;
  }

  /** Its figure, with those fields of the pose at `at` that decide its look. */
  figureAt(at: number): Figure {
    const { cells, strings, customs, driven } = this.batch;
    const { node, pose } = this.figure;
    pose.flipX = !!cells[at + FLIP_X];
    pose.flipY = !!cells[at + FLIP_Y];
    pose.frame = this.frameAt(at) ?? node.frame ?? null;
    if (driven[this.index]! & (1 << TEXT)) pose.text = strings[cells[at + TEXT]!];
    if (driven[this.index]! >> CUSTOM)
      for (const [index, name] of customs.entries()) {
        const value = cells[at + CUSTOM + index]!;
        // A size that is tweened on another node of the template rests at 0 on one that takes it from its art.
        const isUnset = !value && (name === "width" || name === "height") && node[name] === undefined;
        pose[name] = isUnset ? undefined : value;
      }
    return this.figure;
  }
}
