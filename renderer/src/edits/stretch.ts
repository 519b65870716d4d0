import type { Action, Value } from "@actionline/core";
import { scaledValue } from "@actionline/core/authoring";
import { type BlockId, fieldOf, fieldsOf, mapChildren, wait, withId } from "./blocks";
import { type Doc, tidyNumber } from "./doc";
import { lineOf, locate } from "./locate";
import { type Later, replace, replaceLine, waitsFrom } from "./replace";
import { lengthOf, nodeAt } from "./timing";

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
  return { ...mapChildren(action, (child) => stretched(child, factor)), ...Object.fromEntries(times) };
}

const tidy = (value: Value): Value => (typeof value === "number" ? tidyNumber(value) : value);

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
