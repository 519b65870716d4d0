import type { BlockId } from "../edits/blocks/blocks";
import { gridSizeOf } from "../edits/create";
import { moveAnchor } from "../edits/nodes/hierarchy";
import { apply, identity, unapply, unapplyOffset } from "../edits/nodes/matrix";
import { hasOnlyRestPose } from "../edits/nodes/templates";
import { numberText } from "../layout/labels";
import { boxOf } from "../layout/rows";
import { type Amount, type Change, type Poser, poser } from "../preview/posing";
import { framesOf } from "../preview/screens";
import { type Bounds, boundsAround, cornersOf, handleBounds, ownBounds, stageBounds } from "../scene/bounds";
import { isInside, type Placed, spaceOf } from "../scene/scene";
import { currentAim, stagePoint } from "../state/camera";
import { clock } from "../state/clock";
import { currentDoc } from "../state/document";
import { shownShift } from "../state/file-pose";
import { goTo, pause, usePlayback } from "../state/playback";
import { type Restructure, restructure } from "../state/restructure";
import { currentScene, movableNodes } from "../state/scene";
import { currentScreen } from "../state/screen";
import { useSelection } from "../state/selection";
import { useSettings } from "../state/settings";
import { useView } from "../state/view";
import { drafting, type Step } from "./drafting";
import type { Gesture, Pointer } from "./drag";
import { onFrameGrid } from "./lanes";

// Moving, turning and scaling nodes by hand.

/** Taking the playhead away from a selected block says that the pose is meant for the new time. */
function blocksMeantAt(time: number): Set<BlockId> {
  const isMeant = (id: BlockId): boolean => {
    const box = boxOf(currentDoc(), id);
    return time === clock.selectedAt || (!!box && time > box.start && time <= box.end);
  };
  return new Set([...useSelection.getState().blocks].filter(isMeant));
}

/** Stops playing, on a frame, and gives the time that a pose is made at. Undefined outside Animate. */
export function posingTime(): number | undefined {
  if (usePlayback.getState().playing) goTo(onFrameGrid(clock.time));
  return useView.getState().mode === "animate" ? clock.time : undefined;
}

/** Gets ready to change nodes, and takes the playhead to where the change shows, unless it is to stay. */
export function posing(items: Placed[], change: Change, stays = false): Poser {
  const isAtRest = items.every(({ node }) => hasOnlyRestPose(currentDoc().project, node.id));
  const time = isAtRest ? undefined : posingTime();
  const selected = items.length === 1 && !stays && time !== undefined ? blocksMeantAt(time) : undefined;
  const result = poser(
    currentDoc(),
    items.map(({ node }) => node.id),
    change,
    time,
    selected,
  );
  if (time !== undefined && !stays) goTo(result.time);
  return result;
}

/** What a drag shows at a pointer. Alt takes later poses along. */
function stepOf({ apply, text, note }: Poser, amounts: Amount[], { alt }: Pointer, figure?: string): Step {
  return {
    edit: (doc) => apply(doc, amounts, alt),
    text: () => [figure ? `${text}: ${figure}` : text, note(amounts[0] ?? [0, 0], alt) ?? []].flat().join(". "),
  };
}

/** An offset on the stage, in each node's parent's pixels. */
export function offsetsFor(items: Placed[]): (dx: number, dy: number) => Amount[] {
  const spaces = items.map(spaceOf);
  return (dx, dy) =>
    spaces.map((space) => unapplyOffset(space, dx, dy).map((value) => Number(value.toFixed(2)) + 0) as Amount);
}

const SNAP_DISTANCE = 6;
const thirds = (bounds: Bounds, axis: number): number[] => [
  bounds[axis]!,
  (bounds[axis]! + bounds[axis + 2]!) / 2,
  bounds[axis + 2]!,
];

/** How far pins, its own and its ancestors', have moved a node on the stage. */
function pinnedBy(item: Placed | undefined): [number, number] {
  if (!item) return [0, 0];
  const [[x, y], [e, f]] = [shownShift(item.node.id), pinnedBy(item.parent)];
  return apply({ ...spaceOf(item), e, f }, x, y);
}

/** Makes a function that snaps an offset along one axis: to other nodes, the stage and the screen, else to the grid, else to a pixel. */
function stageSnapper(items: Placed[]): (axis: number, offset: number) => { offset: number; guide?: number } {
  const scene = currentScene();
  const { project } = currentDoc();
  const frames = [framesOf(project, undefined).whole, ...Object.values(framesOf(project, currentScreen()))];
  const own = boundsAround(items.flatMap((item) => cornersOf(stageBounds(scene, item), identity())));
  const others = scene.placed
    .filter((other) => other.shown && other.alpha > 0 && other.width && !items.some((item) => isInside(other, item)))
    .map((other) => boundsAround(cornersOf(ownBounds(other), other.matrix)));
  // The grid is the file's, so what pins have added does not count.
  const origin = [items[0]?.matrix.e ?? 0, items[0]?.matrix.f ?? 0].map((at, axis) => at - pinnedBy(items[0])[axis]!);
  return (axis, wanted) => {
    const grid = useSettings.getState().grid ? gridSizeOf(currentDoc().project) : undefined;
    let best: { offset: number; guide?: number } = {
      offset: grid ? Math.round((origin[axis]! + wanted) / grid) * grid - origin[axis]! : Math.round(wanted),
    };
    let least = SNAP_DISTANCE / currentAim().zoom;
    for (const guide of [...frames, ...others].flatMap((bounds) => thirds(bounds, axis))) {
      for (const edge of thirds(own, axis)) {
        const miss = Math.abs(guide - edge - wanted);
        if (miss < least) [best, least] = [{ offset: guide - edge, guide }, miss];
      }
    }
    return best;
  };
}

/** Shift keeps to one axis. */
export function moveNodes(press: Pointer): Gesture {
  const moving = posing(movableNodes(), "move");
  const items = movableNodes();
  const [from, offsets, snap] = [stagePoint(press), offsetsFor(items), stageSnapper(items)];
  return drafting("Move", (pointer) => {
    const to = stagePoint(pointer);
    const wanted = [to.x - from.x, to.y - from.y];
    const [x, y] = wanted.map((offset, axis) => {
      if (pointer.shift && Math.abs(offset) < Math.abs(wanted[1 - axis]!)) return { offset: 0, guide: undefined };
      return pointer.free || !useSettings.getState().snap
        ? { offset: Math.round(offset), guide: undefined }
        : snap(axis, offset);
    });
    return { ...stepOf(moving, offsets(x!.offset, y!.offset), pointer), stageGuides: [x!.guide, y!.guide] };
  });
}

/** The node as it stands once `posing` has moved the playhead. */
export const afresh = ({ node }: Placed): Placed => currentScene().byId.get(node.id)!;

/** Any number of turns. Shift goes in steps of 15°. */
export function rotateNode(held: Placed, press: Pointer): Gesture {
  const space = spaceOf(held);
  const { x, y } = held.pose;
  const turning = posing([held], "rotate");
  const { rotation } = afresh(held).pose;
  // Measured in the parent's pixels, where clockwise means what the pose means even if the parent is mirrored.
  const bearing = (pointer: Pointer): number => {
    const point = stagePoint(pointer);
    const [px, py] = unapply(space, point.x, point.y);
    return (Math.atan2(px - x, py - y) * 180) / Math.PI;
  };
  const start = bearing(press);
  let turned = 0;
  return drafting("Rotate", (pointer) => {
    const raw = bearing(pointer) - start;
    turned = raw + 360 * Math.round((turned - raw) / 360);
    const step = pointer.shift ? 15 : 1;
    const result = Math.round((rotation + turned) / step) * step;
    return stepOf(turning, [[result - rotation, 0]], pointer, `${result}°`);
  });
}

/** About the anchor. A corner keeps the proportions unless Shift is held. */
export function scaleNode(held: Placed, [sideX, sideY]: [number, number], press: Pointer): Gesture {
  const own = { ...held.matrix };
  const inOwn = (pointer: Pointer): [number, number] => {
    const { x, y } = stagePoint(pointer);
    return unapply(own, x, y);
  };
  const [left, bottom, right, top] = handleBounds(currentScene(), held);
  const [gripX, gripY] = [sideX && (sideX > 0 ? right : left), sideY && (sideY > 0 ? top : bottom)];
  const [fromX, fromY] = inOwn(press);
  const scaling = posing([held], "scale");
  return drafting("Scale", (pointer) => {
    const [x, y] = inOwn(pointer);
    const [dx, dy] = [x - fromX, y - fromY];
    const both = 1 + (dx * gripX + dy * gripY) / (gripX * gripX + gripY * gripY || Infinity);
    // A side that passes through the anchor cannot move.
    const free = [gripX ? 1 + dx / gripX : 1, gripY ? 1 + dy / gripY : 1];
    const factors = (sideX && sideY && !pointer.shift ? [both, both] : free).map(
      (factor) => Number(factor.toFixed(2)) || 0.01,
    ) as Amount;
    return stepOf(scaling, [factors], pointer, `× ${factors.map((factor) => numberText(factor)).join(", ")}`);
  });
}

/** Puts the anchor under the pointer. It snaps to the corners, the sides' middles and the centre. */
export function placeAnchor(item: Placed): Gesture {
  pause();
  const { node, width, height, anchorX, anchorY } = item;
  const [, , wider, taller] = shownShift(node.id);
  const box = { width: width && width - wider, height: height && height - taller, anchorX, anchorY };
  // On a stretched node it is the same share of the file's size.
  const inFile = (x: number, y: number): [number, number] => [
    width && wider ? (x * box.width) / width : x,
    height && taller ? (y * box.height) / height : y,
  ];
  const own = { ...item.matrix };
  const bounds = handleBounds(currentScene(), item);
  let last: Restructure | undefined;
  const gesture = drafting("Move the anchor", (pointer) => {
    const { x, y } = stagePoint(pointer);
    const spots = thirds(bounds, 0).flatMap((across) => thirds(bounds, 1).map((up): [number, number] => [across, up]));
    const isNear = (spot: [number, number]): boolean => {
      const [spotX, spotY] = apply(own, ...spot);
      return Math.hypot(spotX - x, spotY - y) * currentAim().zoom < 1.5 * SNAP_DISTANCE;
    };
    const [toX = 0, toY = 0] =
      (pointer.free ? undefined : spots.find(isNear)) ?? unapply(own, x, y).map((value) => Math.round(value) || 0);
    last = (doc, tell) => moveAnchor(doc, node.id, ...inFile(toX, toY), box, tell);
    return { edit: (doc) => moveAnchor(doc, node.id, ...inFile(toX, toY), box), text: () => "Anchor" };
  });
  return { ...gesture, release: () => last && void restructure("Move the anchor", "Move it", last) };
}
