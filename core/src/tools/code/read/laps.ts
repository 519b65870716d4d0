import type { Action } from "../../../model/action.js";
import { tidy } from "../sum.js";
import { block, sizeOf, together } from "./blocks.js";
import type { Call } from "./reader.js";
import { constantOf, type Known, type Link, numeric, type TweenState } from "./values.js";

/** How many laps of a tween are worked out, and so the most that are written out. */
const MOST_LAPS = 20;

const snapshotOf = ({ values }: TweenState): string =>
  [...values].map(([name, value]) => `${name} ${tidy(value)}`).join();

/**
 * A tween's `repeat`. Creator's `by` adds where a block multiplies or sets, and its `to` may have a long way
 * to turn in one lap and a short way in the next, so the laps are not always the same blocks.
 */
export function repeating(link: Link, times: Known | undefined, state: TweenState, call: Call): Action {
  const { syntax, reader } = call;
  const count = constantOf(times);
  const wanted = Math.min(count ?? Infinity, MOST_LAPS);
  const loop = (child: Action, done = 0): Action =>
    count === Infinity
      ? { type: "RepeatForever", child }
      : block("Repeat", { times: done ? numeric(count! - done) : times }, call, { child });
  let before = { ...state, values: new Map(state.values) };
  const laps = [link(state)];
  const { guesses } = reader.draft;
  const guessCount = guesses.length;
  const isSteady = (): boolean => snapshotOf(before) === snapshotOf(state);
  while (!isSteady() && laps.length + 1 <= wanted) {
    reader.spend(sizeOf(laps.at(-1)!)[0]);
    if (reader.isSpent) break;
    before = { ...state, values: new Map(state.values) };
    laps.push(link(state));
  }
  guesses.length = guessCount;
  const isKnown = isSteady() || laps.length === count;
  const rest = Number.isFinite(count) ? count! - laps.length : 0;
  for (const [name, value] of state.values)
    state.values.set(name, value + rest * (value - (before.values.get(name) ?? value)));
  const texts = laps.length > 1 ? laps.map((lap) => JSON.stringify(lap)) : [];
  const leadingLaps = texts.findLastIndex((text) => text !== texts.at(-1)) + 1;
  const isCutShort = !isKnown && laps.length + 1 <= wanted;
  if (!leadingLaps && !isCutShort) return loop(laps[0]!);
  if (count !== undefined && !isCutShort && (isKnown || leadingLaps < laps.length - 1)) {
    return together("Sequence", [
      ...laps.slice(0, leadingLaps),
      count - leadingLaps === 1 ? laps[leadingLaps]! : loop(laps[leadingLaps]!, leadingLaps),
    ]);
  }
  reader.guess(syntax, "in Creator each lap starts from other values than the last, but here every lap is the first");
  return loop(laps[0]!);
}
