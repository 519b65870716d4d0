import { hasTextBox } from "@actionline/core/scene";
import { infoOf } from "../edits/blocks/blocks";
import { unapply } from "../edits/nodes/matrix";
import { editNode } from "../edits/nodes/rest-pose";
import { hasOnlyRestPose } from "../edits/nodes/templates";
import { boxOf } from "../layout/rows";
import { posesSize } from "../preview/poses/marks";
import type { Amount } from "../preview/posing";
import { ownBounds } from "../scene/bounds";
import type { Placed } from "../scene/scene";
import { stagePoint } from "../state/camera";
import { currentDoc } from "../state/document";
import { shownShift } from "../state/file-pose";
import { useSelection } from "../state/selection";
import { useView } from "../state/view";
import { drafting } from "./drafting";
import type { Gesture, Pointer } from "./drag";
import { afresh, posing } from "./pose";

/** The handles of a panel or a text's box resize it, unless Ctrl or a selected Scale block asks for scale. */
export function resizes({ kind, node }: Placed, press: Pointer): boolean {
  const scales = [...useSelection.getState().blocks].some((id) => {
    const box = boxOf(currentDoc(), id);
    return box && "scaleX" in (infoOf(box.action).drives ?? {});
  });
  return (kind === "panel" || (kind === "text" && hasTextBox(node))) && !press.free && !scales;
}

/** About the anchor, and no smaller than its borders. At a corner, Shift keeps the proportions. */
export function resizePanel(held: Placed, [sideX, sideY]: [number, number], press: Pointer): Gesture {
  const own = { ...held.matrix };
  const inOwn = (pointer: Pointer): [number, number] => {
    const { x, y } = stagePoint(pointer);
    return unapply(own, x, y);
  };
  const [left, bottom, right, top] = ownBounds(held);
  const grips = [sideX && (sideX > 0 ? right : left), sideY && (sideY > 0 ? top : bottom)];
  const from = inOwn(press);
  const [first, second] = sideX ? (["width", "height"] as const) : (["height", "width"] as const);
  // A text's box is part of its look, the same in all clips, unless a Tween already drives it.
  const isLook = held.kind === "text" && !posesSize(currentDoc(), held.node);
  const posings = isLook ? {} : { [first]: posing([held], first), [second]: posing([held], second, true) };
  const { width, height, slice } = afresh(held);
  const [west = 0, north = 0, east = 0, south = 0] = slice ?? [];
  const least = [Math.min(width, west + east), Math.min(height, north + south)];
  const isPosed = useView.getState().mode === "animate" && !hasOnlyRestPose(currentDoc().project, held.node.id);
  /** A change of a shown size, as one of the file's. Stretch adds to the rest size, and scales a posed one. */
  const amountFor = (side: "width" | "height", from: number, to: number): Amount => {
    const growth = shownShift(held.node.id)[side === "width" ? 2 : 3];
    const own = held.node[side] ?? from - growth;
    const inFile = (size: number): number =>
      !growth ? size : Math.round(isPosed ? (size * own) / (own + growth) : size - growth);
    return [inFile(to) - inFile(from), inFile(from)];
  };
  return drafting("Resize", (pointer) => {
    const free = inOwn(pointer).map((value, axis) => (grips[axis] ? 1 + (value - from[axis]!) / grips[axis] : 1));
    const factors = pointer.shift && sideX && sideY ? free.map(() => Math.max(...free)) : free;
    const [across = 0, up = 0] = [width, height].map((size, axis) =>
      factors[axis] === 1 ? size : Math.max(1, least[axis]!, Math.round(size * factors[axis]!)),
    );
    return {
      edit(doc) {
        if (isLook)
          return editNode(doc, held.node.id, (node) => ({
            ...node,
            ...(sideX && { width: Math.max(1, (node.width ?? width) + across - width) }),
            ...(sideY && { height: Math.max(1, (node.height ?? height) + up - height) }),
          }));
        const wide = posings.width!.apply(doc, [amountFor("width", width, across)], pointer.alt);
        return posings.height!.apply(wide, [amountFor("height", height, up)], pointer.alt);
      },
      text: () => `${posings[first]?.text ?? "Box"}: ${across} × ${up} px`,
    };
  });
}
