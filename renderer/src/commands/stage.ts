import { identity } from "../edits/nodes/matrix";
import { offsetsFor, posing } from "../gestures/pose";
import { framesOf } from "../preview/screens";
import { type Bounds, boundsAround, cornersOf, stageBounds } from "../scene/bounds";
import { currentAim, fitStage, zoomStage } from "../state/camera";
import { commit, currentDoc } from "../state/document";
import { currentScene, movableNodes } from "../state/scene";
import { currentScreen } from "../state/screen";
import { toggleAnchoring, useView } from "../state/view";
import type { Command } from "./command";
import { settingSwitch } from "./context";

type Offset = [dx: number, dy: number];

/** Moves the selected nodes by offsets on the stage, worked out from their boxes. */
function shift(label: string, offsetsOf: (boxes: Bounds[]) => Offset[]): void {
  const { apply } = posing(movableNodes(), "move");
  const items = movableNodes();
  const offsets = offsetsOf(items.map((item) => stageBounds(currentScene(), item)));
  commit(label, (doc) =>
    apply(
      doc,
      items.map((item, i) => offsetsFor([item])(...offsets[i]!)[0]!),
    ),
  );
}

const along = (axis: number, distance: number): Offset => (axis ? [0, distance] : [distance, 0]);

/** `share` is 0 for a box's left or bottom, and 1 for its right or top. */
const edgeOf = (box: Bounds, axis: number, share: number): number => box[axis]! + share * (box[axis + 2]! - box[axis]!);

/** Several nodes line up with each other, and one lines up with the stage, or with the screen if it is pinned. */
function align(boxes: Bounds[], axis: number, share: number): Offset[] {
  const { pin } = movableNodes()[0]!.node;
  const frames = framesOf(currentDoc().project, pin?.[axis ? "y" : "x"] && currentScreen());
  const whole: Bounds =
    boxes.length > 1
      ? boundsAround(boxes.flatMap((box) => cornersOf(box, identity())))
      : frames[pin?.safe ? "safe" : "whole"];
  return boxes.map((box) => along(axis, edgeOf(whole, axis, share) - edgeOf(box, axis, share)));
}

/** Equal gaps, with the outer two staying put. */
function distribute(boxes: Bounds[], axis: number): Offset[] {
  const ordered = boxes.toSorted((a, b) => edgeOf(a, axis, 0.5) - edgeOf(b, axis, 0.5));
  const sizeOf = (box: Bounds): number => box[axis + 2]! - box[axis]!;
  let next = ordered[0]![axis]!;
  const gap =
    (ordered.at(-1)![axis + 2]! - next - boxes.reduce((sum, box) => sum + sizeOf(box), 0)) / (boxes.length - 1);
  const starts = new Map<Bounds, number>();
  for (const box of ordered) {
    starts.set(box, next);
    next += sizeOf(box) + gap;
  }
  return boxes.map((box) => along(axis, starts.get(box)! - box[axis]!));
}

const atLeast = (count: number) => (): boolean => movableNodes().length >= count;

export const ALIGN_COMMANDS: Command[] = [
  ...[
    ["left", "centres", "right"],
    ["bottom", "middles", "top"],
  ].flatMap((names, axis) =>
    names.map((name, index) => ({
      id: `align-${name}`,
      label: `Align ${name}`,
      enabled: atLeast(1),
      run: () => shift(`Align ${name}`, (boxes) => align(boxes, axis, index / 2)),
    })),
  ),
  ...["across", "up and down"].map((name, axis) => ({
    id: `distribute-${axis}`,
    label: `Distribute ${name}`,
    enabled: atLeast(3),
    run: () => shift("Distribute", (boxes) => distribute(boxes, axis)),
  })),
];

const DIRECTIONS: Record<string, Offset> = { Left: [-1, 0], Right: [1, 0], Up: [0, 1], Down: [0, -1] };

const NUDGE_COMMANDS: Command[] = Object.entries(DIRECTIONS).flatMap(([name, [x, y]]) =>
  [1, 10].map((pixels) => ({
    id: `nudge-${name}-${pixels}`,
    label: `Nudge ${name.toLowerCase()}${pixels > 1 ? " ten pixels" : ""}`,
    keys: [`Ctrl+${pixels > 1 ? "Shift+" : ""}Arrow${name}`],
    enabled: atLeast(1),
    run: () => shift("Nudge", (boxes) => boxes.map(() => [x * pixels, y * pixels])),
  })),
);

export const STAGE_COMMANDS: Command[] = [
  { id: "stage-fit", label: "Fit the stage", keys: ["Shift+F"], run: fitStage },
  { id: "stage-actual", label: "Show the stage at 100%", keys: ["1"], run: () => zoomStage(1 / currentAim().zoom) },
  { id: "stage-in", label: "Zoom the stage in", keys: ["Z"], run: () => zoomStage(2) },
  { id: "stage-out", label: "Zoom the stage out", keys: ["Shift+Z"], run: () => zoomStage(0.5) },
  settingSwitch("grid", "Grid", ["Shift+G"]),
  settingSwitch("onion", "Onion skin", ["O"]),
  {
    id: "anchor",
    label: "Drag to place the anchor",
    keys: ["A"],
    checked: () => useView.getState().anchoring,
    run: toggleAnchoring,
  },
  ...ALIGN_COMMANDS,
  ...NUDGE_COMMANDS,
];
