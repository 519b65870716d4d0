import type { Action, Value } from "@actionline/core";
import { fieldOf, withId } from "../edits/blocks/blocks";
import { insert } from "../edits/blocks/insert";
import { drivesPosition, hasOffsets, pointKeysOf, pointOf } from "../edits/blocks/positions";
import { updateBlocks } from "../edits/blocks/replace";
import { typicalValue } from "../edits/blocks/timing";
import { isEdge, isRange, offsetValue } from "../edits/blocks/values";
import { movePoint, withParamShifted } from "../edits/clips/params";
import { type Doc, patched } from "../edits/doc";
import { apply, type Matrix, unapply } from "../edits/nodes/matrix";
import type { Box } from "../layout/boxes";
import { valueText } from "../layout/labels";
import type { Spot } from "../preview/path-points";
import { boundNames, type Handle } from "./handles";

// The handles of a Launch, of an Emit's area of birth, and of the places that its copies go to.

/** Where the blocks' numbers apply. */
export interface Frame {
  doc: Doc;
  /** From the pixels of their x and y to the stage's. */
  space: Matrix;
  /** Where the flight starts, in those pixels. */
  origin: Spot;
  /** One pixel of the screen, in those pixels. */
  unit: number;
}

export interface Guides {
  handles: Handle[];
  /** Outlines, in the stage's pixels. */
  lines: Spot[][];
}

const RADIANS = Math.PI / 180;

function endsOf(doc: Doc, value: Value = 0): [low: number, high: number] {
  const ends = isRange(value) ? value.random : [typicalValue(doc, value)];
  return [Math.min(...ends), Math.max(...ends)];
}

/** A range keeps its link and its direction, so that each copy keeps its place in it. */
function spanning(old: Value | undefined, low: number, high: number): Value {
  if (low === high) return low;
  return isRange(old) && old.random[0] > old.random[1]
    ? { ...old, random: [high, low] }
    : { ...(isRange(old) && old), random: [low, high] };
}

const canSpan = (value: unknown): boolean => typeof value !== "object" || isRange(value);

const setting =
  ({ id }: Box, changes: object) =>
  (doc: Doc) =>
    updateBlocks(doc, [id], (action) => patched(action, changes));

const shifting = (box: Box, key: string, amount: number) => (doc: Doc) => {
  const value = fieldOf(box.action, key) as Value;
  return withParamShifted(doc, value, amount) ?? setting(box, { [key]: offsetValue(value, amount) })(doc);
};

const shortTurn = (angle: number): number => angle - 360 * Math.round(angle / 360);

/** Pixels of the screen. Speeds run from 20 to 2,000, so the distance follows their root. */
const [NEAREST, PER_ROOT, SPREAD_BEYOND, DIRECTION_BEYOND] = [22, 3.6, 16, 36];

/** A fan: its arcs are the least and the most speed, and its sides the ends of the angle's range. */
export function launchGuides(box: Box, { doc, space, origin, unit }: Frame): Guides {
  const { angle, speed } = box.action as Action<"Launch">;
  const [[first, last], [slow, fast]] = [endsOf(doc, angle), endsOf(doc, speed)];
  const middle = (first + last) / 2;
  const reach = (value: number): number => NEAREST + PER_ROOT * Math.sqrt(Math.max(0, value));
  const at = (degrees: number, radius: number): Spot =>
    apply(
      space,
      origin[0] + Math.sin(degrees * RADIANS) * radius * unit,
      origin[1] + Math.cos(degrees * RADIANS) * radius * unit,
    );
  const polar = (to: Spot): { turn: number; radius: number } => {
    const [x, y] = unapply(space, ...to).map((value, axis) => value - origin[axis]!) as Spot;
    return { turn: shortTurn(Math.atan2(x, y) / RADIANS - middle), radius: Math.hypot(x, y) / unit };
  };
  const direction: Handle = {
    kind: "particle",
    name: "Direction",
    at: at(middle, reach(fast) + DIRECTION_BEYOND),
    from: at(0, 0),
    dragTo(to) {
      const turn = Math.round(polar(to).turn);
      return { edit: shifting(box, "angle", turn), text: `${valueText(offsetValue(angle, turn))}°` };
    },
  };
  const spread = (side: number): Handle => ({
    kind: "particle",
    name: "Spread",
    at: at(side, reach(fast) + SPREAD_BEYOND),
    dragTo(to) {
      const half = Math.abs(polar(to).turn) > 176 ? 180 : Math.round(Math.abs(polar(to).turn));
      return { edit: setting(box, { angle: spanning(angle, middle - half, middle + half) }), text: `${2 * half}°` };
    },
  });
  const speedEnd = (name: string, value: number, changed: (to: number) => Value | undefined): Handle => ({
    kind: "particle",
    name,
    at: at(middle, reach(value)),
    dragTo(to) {
      const wanted = 5 * Math.round((Math.max(0, polar(to).radius - NEAREST) / PER_ROOT) ** 2 / 5);
      const range = changed(wanted);
      const edit = range === undefined ? shifting(box, "speed", wanted - value) : setting(box, { speed: range });
      return { edit, text: `${valueText(range ?? wanted)} px/s` };
    },
  });
  const speeds = isRange(speed)
    ? [
        speedEnd("Least speed", slow, (to) => spanning(speed, Math.min(to, fast), fast)),
        speedEnd("Most speed", fast, (to) => spanning(speed, Math.min(slow, to), to)),
      ]
    : [speedEnd("Speed", fast, () => undefined)];
  const sweep = Math.min(360, last - first);
  const arc = (radius: number): Spot[] =>
    Array.from({ length: 49 }, (_, step) => at(middle + sweep * (step / 48 - 0.5), radius));
  const sides = [middle - sweep / 2, middle + sweep / 2];
  return {
    handles: [direction, ...(canSpan(angle) ? sides.map(spread) : []), ...speeds],
    lines: [
      arc(reach(slow)),
      arc(reach(fast)),
      ...sides.map((side) => [at(side, reach(slow)), at(side, reach(fast) + SPREAD_BEYOND)]),
    ],
  };
}

/** The blocks that the copy itself runs, as opposed to its parts and to the copies that it emits. */
export function leavesOfCopy(emit: Box): Box[] {
  const inside = (box: Box): Box[] =>
    box.off || box.action.type === "Emit" ? [] : box.children.length ? box.children.flatMap(inside) : [box];
  return emit.children.flatMap(inside).filter(({ timing }) => timing.node === fieldOf(emit.action, "template"));
}

/** Pixels of the screen between the area's corner and its handle, which would else lie on the node's anchor. */
const CORNER_BEYOND = 11;

/** The area of birth is a MoveBy of no length at the start of a copy's life. Dragging makes one if there is none. */
export function areaGuides(emit: Box, { doc, space, origin, unit }: Frame): Guides {
  const atBirth = leavesOfCopy(emit).filter(
    ({ timing, clock, action }) => !timing.length && clock(0) === emit.inside(0) && drivesPosition(action),
  );
  const block = atBirth.find(({ action }) => action.type === "MoveBy");
  const [x, y] = block ? pointOf(block.action, "end") : [];
  // With a Place, copies are not born around their node.
  if (atBirth.some(({ action }) => !hasOffsets(action)) || !canSpan(x) || !canSpan(y) || !emit.children.length)
    return { handles: [], lines: [] };
  const [[left, right], [bottom, top]] = [endsOf(doc, x), endsOf(doc, y)];
  const at = (across: number, up: number): Spot => apply(space, origin[0] + across, origin[1] + up);
  const [middleX, middleY, beyond] = [(left + right) / 2, (bottom + top) / 2, CORNER_BEYOND * unit];
  const handle: Handle = {
    kind: "particle",
    name: "Area of birth",
    at: at(right + beyond, bottom - beyond),
    from: at(right, bottom),
    dragTo(to) {
      const [toX, toY] = unapply(space, ...to);
      const across = Math.max(0, Math.round(toX - origin[0] - middleX - beyond));
      const down = Math.max(0, Math.round(origin[1] + middleY - toY - beyond));
      const area = {
        x: spanning(x, middleX - across, middleX + across),
        y: spanning(y, middleY - down, middleY + down),
      };
      const made = withId<Action>({ type: "MoveBy", name: "Area of birth", duration: 0, ...area });
      const [child] = emit.children as [Box];
      const first = child.action.type === "Sequence" && !child.action.ease ? (child.children[0] ?? child) : child;
      const edit = block
        ? setting(block, area)
        : (old: Doc) => insert(old, { kind: "before", anchor: first.id }, [made]);
      return { edit, text: `${2 * across} × ${2 * down}` };
    },
  };
  const outline = [at(left, bottom), at(right, bottom), at(right, top), at(left, top), at(left, bottom)];
  return { handles: [handle], lines: [outline] };
}

/** The places that a block takes a copy to or from. For a range, the handle is in its middle. */
export function placeHandles({ id, action }: Box, { doc, space }: Frame): Handle[] {
  if (!drivesPosition(action) || hasOffsets(action)) return [];
  return pointKeysOf(action).flatMap((key): Handle[] => {
    const point = pointOf(action, key);
    if (point.some((value) => value === undefined || isEdge(value))) return [];
    const [x, y] = point.map((value) => typicalValue(doc, value!)) as Spot;
    const dragTo = (to: Spot) => {
      const [toX, toY] = unapply(space, ...to).map(Math.round) as Spot;
      return { edit: (old: Doc) => movePoint(old, id, key, toX - x, toY - y), text: `${toX}, ${toY}` };
    };
    const label = boundNames(action, key) || (key === "end" ? action.type : undefined);
    return [{ kind: "particle", name: key === "end" ? "Target" : "Point", label, at: apply(space, x, y), dragTo }];
  });
}
