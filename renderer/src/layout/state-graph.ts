import type { Machine } from "@actionline/core";
import { type Arrow, arrowsOf } from "../edits/machines/arrows";
import { BOX, type Position, type Positions } from "../edits/machines/positions";
import { conditionText, textWidth } from "./labels";

// Where the arrows of the States view run. They leave and enter a box on whichever side faces the other.

export interface ArrowShape {
  /** As SVG paths. */
  line: string;
  head: string;
  tip: Position;
  label: Position;
}

export const LABEL = { height: 18, widest: 190 };

const CLEARANCE = 3;

/** Such as "2. press, stars ≥ 2, at end". Only alternatives have a number. */
export function arrowText({ from, signal, index, route }: Arrow, arrows: Arrow[]): string {
  const hasRivals = arrows.some((other) => other.from === from && other.signal === signal && other.index !== index);
  const parts = [signal ?? "clip ends", route.if && conditionText(route.if), route.wait && `at ${route.wait}`];
  return (hasRivals ? `${index + 1}. ` : "") + parts.filter(Boolean).join(", ");
}

const labelWidth = (text: string): number => Math.min(textWidth(text, 11) + 14, LABEL.widest);

const between = (a: Position, b: Position, share: number): Position => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** Where the line from a box's middle to `toward` leaves it. */
export function edgeOf(middle: Position, toward: Position): Position {
  const across = Math.abs(toward.x - middle.x) / (BOX.width / 2 + CLEARANCE);
  const down = Math.abs(toward.y - middle.y) / (BOX.height / 2 + CLEARANCE);
  return between(middle, toward, 1 / Math.max(across, down, 1));
}

const pointText = ({ x, y }: Position): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

export function headAt(tip: Position, behind: Position): string {
  const angle = Math.atan2(behind.y - tip.y, behind.x - tip.x);
  const barb = (turn: number): string =>
    pointText({ x: tip.x + 10 * Math.cos(angle + turn), y: tip.y + 10 * Math.sin(angle + turn) });
  return `M${pointText(tip)}L${barb(0.4)}L${barb(-0.4)}Z`;
}

/** A curve whose middle lies `aside` to the left of the straight line. */
function curve(from: Position, to: Position, aside: number): ArrowShape {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const middle = between(from, to, 0.5);
  const bend = {
    x: middle.x + (1.6 * aside * (to.y - from.y)) / length,
    y: middle.y - (1.6 * aside * (to.x - from.x)) / length,
  };
  const [tail, tip] = [edgeOf(from, bend), edgeOf(to, bend)];
  const label = between(between(tail, tip, 0.5), bend, 0.5);
  return { line: `M${pointText(tail)}Q${pointText(bend)} ${pointText(tip)}`, head: headAt(tip, bend), tip, label };
}

function loopAbove({ x, y }: Position, lane: number): ArrowShape {
  const [top, half, rise] = [y - BOX.height / 2 - CLEARANCE, 16 + 8 * lane, 44 + 30 * lane];
  const [tip, behind] = [
    { x: x + half, y: top },
    { x: x + 2 * half, y: top - rise },
  ];
  const line = `M${x - half} ${top}C${x - 2 * half} ${behind.y} ${pointText(behind)} ${pointText(tip)}`;
  return { line, head: headAt(tip, behind), tip, label: { x, y: top - 0.75 * rise - 4 } };
}

/** Arrows between the same two boxes bend apart, far enough for their labels. */
function arrowShapes(arrows: Arrow[], texts: string[], positions: Positions): ArrowShape[] {
  const pairs = new Map<string, number[]>();
  const keys = arrows.map(({ from, route }) => JSON.stringify([from ?? null, route.to].sort()));
  for (const [index, key] of keys.entries()) if (!pairs.get(key)?.push(index)) pairs.set(key, [index]);
  return arrows.map(({ from, route }, index) => {
    const [start, end] = [positions.get(from)!, positions.get(route.to)!];
    const pair = pairs.get(keys[index]!)!;
    const lane = pair.indexOf(index);
    if (from === route.to) return loopAbove(start, lane);
    const widest = pair.reduce((most, each) => Math.max(most, labelWidth(texts[each]!)), 0);
    const angle = Math.atan2(Math.abs(end.y - start.y), Math.abs(end.x - start.x));
    const gap = Math.min((widest + 6) / Math.sin(angle), (LABEL.height + 12) / Math.cos(angle));
    const side = arrows[pair[0]!]!.from === from ? 1 : -1;
    return curve(start, end, side * gap * ((pair.length - 1) / 2 - lane));
  });
}

/** The box at a point, as `[name]`, since the name of "Any state" is undefined. */
export function boxAt(positions: Positions, { x, y }: Position): [string | undefined] | undefined {
  const reach = 6;
  const found = [...positions].findLast(
    ([, box]) => Math.abs(box.x - x) <= BOX.width / 2 + reach && Math.abs(box.y - y) <= BOX.height / 2 + reach,
  );
  return found && [found[0]];
}

export interface DrawnArrow {
  arrow: Arrow;
  text: string;
  shape: ArrowShape;
}

export function layOut(machine: Machine, positions: Positions): DrawnArrow[] {
  const arrows = arrowsOf(machine);
  const texts = arrows.map((arrow) => arrowText(arrow, arrows));
  const shapes = arrowShapes(arrows, texts, positions);
  return arrows.map((arrow, index) => ({ arrow, text: texts[index]!, shape: shapes[index]! }));
}

/** Around all boxes and labels. */
export function boundsOf(positions: Positions, drawn: DrawnArrow[]): Position & typeof BOX {
  const items = [
    ...[...positions.values()].map((middle) => ({ ...middle, ...BOX })),
    ...drawn.map(({ text, shape }) => ({ ...shape.label, width: labelWidth(text), height: LABEL.height })),
  ];
  const span = (axis: "x" | "y", size: "width" | "height"): [number, number] => {
    const low = items.reduce((least, item) => Math.min(least, item[axis] - item[size] / 2), Infinity);
    return [low, items.reduce((most, item) => Math.max(most, item[axis] + item[size] / 2), low) - low];
  };
  const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
  return { x, y, width, height };
}
