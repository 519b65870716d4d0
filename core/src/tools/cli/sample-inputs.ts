import { mustBe, quote } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import type { TimedInput } from "../../model/machine.js";
import type { Params } from "../../model/project.js";
import { fitOf, type Screen } from "../../model/screen.js";
import { UsageError } from "./command.js";

// The values of `sample`'s flags.

/** `Number` alone would take "" for 0 and "0x10" for 16. */
export function numberIn(text: string, what: string): number {
  const value = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i.test(text) ? Number(text) : Number.NaN;
  if (Math.abs(value) <= LIMITS.magnitude) return value;
  throw new UsageError(`${what} ${mustBe("a number within ±1e15", text)}`);
}

function timeIn(text: string, what: string): number {
  const time = numberIn(text, what);
  if (time < 0) throw new UsageError(`${what} ${mustBe("0 or more", time)}`);
  return time;
}

export const timesIn = (lists: string[]): number[] =>
  lists.flatMap((list) => list.split(",")).map((text) => timeIn(text, "each time of --at"));

/** A value is a number where the parameter's default is one. */
function paramIn(pair: string, defaults: Params, refusal: string): [name: string, value: number | string] {
  const [, name, text] = /^(.*?)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined || text === undefined) throw new UsageError(refusal);
  return [name, typeof defaults[name] === "number" ? numberIn(text, `parameter ${quote(name)}`) : text];
}

export const paramsIn = (pairs: string[], defaults: Params = {}): Params =>
  Object.fromEntries(pairs.map((pair) => paramIn(pair, defaults, `--param ${mustBe("NAME=VALUE", pair)}`)));

/** Of those at one time, the parameters come first, so that a signal's conditions see them. */
export function inputsIn(sets: string[], sends: string[], defaults: Params): TimedInput[] {
  const timed = (flag: string, form: string, value: string): [time: number, rest: string, refusal: string] => {
    const refusal = `${flag} ${mustBe(form, value)}`;
    const [, time, rest] = /^(.*?):(.*)$/s.exec(value) ?? [];
    if (time === undefined || rest === undefined) throw new UsageError(refusal);
    return [timeIn(time, `the time of ${flag}`), rest, refusal];
  };
  return [
    ...sets.map((each) => {
      const [time, pair, refusal] = timed("--set", "TIME:NAME=VALUE", each);
      const [set, value] = paramIn(pair, defaults, refusal);
      return { time, set, value };
    }),
    ...sends.map((each) => {
      const [time, send] = timed("--send", "TIME:SIGNAL", each);
      return { time, send };
    }),
  ];
}

export function screenIn(size: string | undefined, insets: string | undefined): Screen | undefined {
  if (size === undefined && insets !== undefined) throw new UsageError("--safe-area needs --screen");
  if (size === undefined) return undefined;
  const [sides, edges] = [size.split(/[x×]/i), insets?.split(",") ?? ["0", "0", "0", "0"]];
  if (sides.length !== 2) throw new UsageError(`--screen ${mustBe("WIDTHxHEIGHT, such as 390x844", size)}`);
  if (edges.length !== 4) throw new UsageError(`--safe-area ${mustBe("TOP,RIGHT,BOTTOM,LEFT", insets)}`);
  const [width = 0, height = 0] = sides.map((side) => numberIn(side, "each side of --screen"));
  const [top = 0, right = 0, bottom = 0, left = 0] = edges.map((edge) => numberIn(edge, "each inset of --safe-area"));
  const screen = { width, height, safeArea: { top, right, bottom, left } };
  try {
    fitOf(screen, screen);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
  return screen;
}
