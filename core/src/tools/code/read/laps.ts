import type { Action } from "../../../model/action.js";
import { tidy } from "../sum.js";
import { block, sizeOf, together } from "./blocks.js";
import { type Call, MOST_STEPS } from "./reader.js";
import { type Course, constantOf, type Known, type Link, numeric } from "./values.js";

/** How many laps of a tween are worked out, and so the most that are written out. */
const MOST_LAPS = 20;

const levelsOf = ({ levels }: Course): string => [...levels].map(([name, level]) => `${name} ${tidy(level)}`).join();

/**
 * A tween's `repeat`. Creator's `by` adds where a block multiplies or sets, and its `to` may have a long way
 * to turn in one lap and a short way in the next, so the laps are not always the same blocks.
 */
export function repeating(link: Link, times: Known | undefined, course: Course, call: Call): Action {
  const { syntax, reader } = call;
  const count = constantOf(times);
  const wanted = Math.min(count ?? Infinity, MOST_LAPS);
  const loop = (child: Action, done = 0): Action =>
    count === Infinity
      ? { type: "RepeatForever", child }
      : block("Repeat", { times: done ? numeric(count! - done) : times }, call, { child });
  let before = { ...course, levels: new Map(course.levels) };
  const laps = [link(course)];
  const { guesses } = reader.draft;
  const said = guesses.length;
  const isSteady = (): boolean => levelsOf(before) === levelsOf(course);
  while (!isSteady() && laps.length + 1 <= wanted && (reader.steps += sizeOf(laps.at(-1)!)[0]) < MOST_STEPS) {
    before = { ...course, levels: new Map(course.levels) };
    laps.push(link(course));
  }
  guesses.length = said;
  const isKnown = isSteady() || laps.length === count;
  const rest = Number.isFinite(count) ? count! - laps.length : 0;
  for (const [name, level] of course.levels)
    course.levels.set(name, level + rest * (level - (before.levels.get(name) ?? level)));
  const texts = laps.length > 1 ? laps.map((lap) => JSON.stringify(lap)) : [];
  const odd = texts.findLastIndex((text) => text !== texts.at(-1)) + 1;
  const isCutShort = !isKnown && laps.length + 1 <= wanted;
  if (!odd && !isCutShort) return loop(laps[0]!);
  if (count !== undefined && !isCutShort && (isKnown || odd < laps.length - 1)) {
    return together("Sequence", [...laps.slice(0, odd), count - odd === 1 ? laps[odd]! : loop(laps[odd]!, odd)]);
  }
  reader.guess(syntax, "in Creator each lap starts from other values than the last, but here every lap is the first");
  return loop(laps[0]!);
}
