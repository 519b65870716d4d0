import type { Action, Value } from "@actionline/core";
import { scaledValue } from "@actionline/core/authoring";
import { type Doc, patched, tidyNumber } from "../doc";
import { type BlockId, fieldOf, fieldsOf, mapChildren, wait, withId } from "./blocks";
import { lineOf, locate } from "./locate";
import { type Later, replace, replaceLine, waitsFrom } from "./replace";
import { lengthOf, nodeAt } from "./timing";
import { isRange, mappedValue } from "./values";

/** `action` with every time in it multiplied by `factor`. */
export function stretched(action: Action, factor: number): Action {
  // A clip's times are shared with its other uses, so only a Speed can change them.
  if (action.type === "Clip") return withId({ type: "Speed", speed: tidyNumber(1 / factor), child: action });
  if (action.type === "Speed" && action.child.type === "Clip") {
    return { ...action, speed: tidy(scaledValue(action.speed, 1 / factor)) };
  }
  const times = Object.entries(fieldsOf(action))
    .filter(([key, field]) => field.unit === "s" && fieldOf(action, key) !== undefined)
    .map(([key]) => [key, tidy(scaledValue(fieldOf(action, key) as Value, factor))]);
  const inside = mapChildren(action, (child) => onSamePath(stretched(child, factor), factor));
  return { ...inside, ...Object.fromEntries(times) };
}

/** A Launch that is stretched alone flies on for longer. With the blocks around it, it slows down as they do. */
function onSamePath(action: Action, factor: number): Action {
  if (action.type !== "Launch") return action;
  const over = (value: Value | undefined, power: number) => value && mappedValue(value, factor ** -power);
  return patched(action, {
    speed: over(action.speed, 1),
    gravity: over(action.gravity, 2),
    drag: over(action.drag, 1),
  });
}

const tidy = (value: Value): Value =>
  typeof value === "number"
    ? tidyNumber(value)
    : isRange(value)
      ? { ...value, random: [tidyNumber(value.random[0]), tidyNumber(value.random[1])] }
      : value;

/** Stretches a block from its start. */
export function stretchEnd(doc: Doc, id: BlockId, factor: number, later: Later): Doc {
  return replace(doc, id, [stretched(locate(doc, id).action, factor)], later);
}

/** Stretches a block from its end. It grows only as far as the wait before it allows. */
export function stretchStart(doc: Doc, id: BlockId, factor: number): Doc {
  const spot = locate(doc, id);
  const { line, index } = lineOf(spot);
  const room = waitsFrom(spot, -1);
  const length = lengthOf(doc, nodeAt(spot), [spot.action]);
  if (!(length > 0 && length < Infinity)) return doc;
  const next = Math.min(length * factor, length + room.length);
  const resized = [...wait(room.length + length - next), stretched(spot.action, next / length)];
  return replaceLine(doc, spot, line.toSpliced(index - room.count, room.count + 1, ...resized), "absorb");
}

/**
 * For a block inside ReverseTime: moves its left edge on the timeline, which is its own end, by `seconds`.
 * "move" takes the whole block along, and "trim" leaves its right edge. `slack` is empty space to its left that is no wait.
 */
export function retimeBackwards(doc: Doc, id: BlockId, seconds: number, how: "move" | "trim", slack: number): Doc {
  const spot = locate(doc, id);
  const { line, index } = lineOf(spot);
  const [onRight, onLeft] = [waitsFrom(spot, -1), waitsFrom(spot, 1)];
  const length = lengthOf(doc, nodeAt(spot), [spot.action]);
  const shift = Math.max(seconds, -onLeft.length - slack);
  const after = how === "move" ? onRight.length - shift : onRight.length;
  // Slack that only gets wider needs no wait to hold it open.
  const before = slack && !onLeft.count && after >= 0 ? 0 : onLeft.length + shift + slack;
  const block = how === "move" ? spot.action : stretched(spot.action, 1 - shift / length);
  const changed = line.toSpliced(
    index - onRight.count,
    onRight.count + 1 + onLeft.count,
    ...wait(after),
    block,
    ...wait(before),
  );
  return replaceLine(doc, spot, changed, "ripple");
}
