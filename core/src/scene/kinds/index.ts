import type { NodeKind } from "../../model/project.js";
import type { Metrics, Part } from "../art.js";
import type { Drawn, Figure } from "../figure.js";
import { fillOf } from "../parts.js";
import { givenFrame, panel, sprite } from "./frame.js";
import { group } from "./group.js";
import type { Kind, Pictures } from "./kind.js";
import { ellipse, rect } from "./shape.js";
import { text } from "./text.js";

/** In the order of the editor's menu. */
export const KINDS: Readonly<Record<NodeKind, Kind>> = { rect, ellipse, text, sprite, panel, group };

/** Any node shows a frame once an Animate gives it one. */
export function shownKind({ kind, pose }: Pick<Figure, "kind" | "pose">): Kind {
  const own = KINDS[kind];
  return pose.frame === null || own.isFramed ? own : givenFrame;
}

/** Brings a figure's size, anchor and content up to date with its pose. */
export function measure<Picture extends Metrics>(figure: Figure<Picture>, pictures: Pictures<Picture>): void {
  shownKind(figure).measure(figure, pictures);
}

const isCurrent = (drawn: Drawn | undefined, figure: Figure): boolean =>
  drawn !== undefined &&
  drawn.content === figure.content &&
  drawn.width === figure.width &&
  drawn.height === figure.height &&
  drawn.anchorX === figure.anchorX &&
  drawn.anchorY === figure.anchorY &&
  drawn.flipX === figure.pose.flipX &&
  drawn.flipY === figure.pose.flipY &&
  drawn.fill === fillOf(figure);

/** What a measured figure draws. Each frame's parts are kept, so an animation allocates nothing after its first lap. */
export function partsOf(figure: Figure): readonly Part[] {
  const { drawn: last, content, width, height, anchorX, anchorY, pose } = figure;
  const posed = pose.textParts && shownKind(figure).posedParts?.(figure);
  if (posed) return posed as Part[];
  if (isCurrent(last, figure)) return last!.parts;
  const { frame, flipX, flipY } = pose;
  if (last?.frame) (figure.drawnFrames ??= new Map()).set(last.frame, last);
  let drawn = frame === null ? undefined : figure.drawnFrames?.get(frame);
  if (!isCurrent(drawn, figure)) {
    const parts = shownKind(figure).parts(figure);
    drawn = { parts, frame, content, width, height, anchorX, anchorY, flipX, flipY, fill: fillOf(figure) };
  }
  figure.drawn = drawn;
  return drawn!.parts;
}
