// A particle system's settings, with the meanings that cocos2d-x's ParticleSystem gives them.
import type { Value } from "../../model/action.js";
import { mustBe } from "../../model/fault.js";
import { type Dictionary, SheetFault } from "../atlas/sheet.js";

/** Each particle takes a number from `mean − variance` to `mean + variance`, all equally likely. */
export interface Spread {
  mean: number;
  variance: number;
}

const LARGEST = 1e6;

export class Settings {
  constructor(readonly entries: Dictionary) {}

  /** As in the engine, a missing or empty number is 0. */
  number(key: string, missing = 0): number {
    const entry = this.entries[key] ?? missing;
    // Some editors write the decimal comma of their user's language.
    const value =
      typeof entry === "object" ? Number.NaN : Number(typeof entry === "string" ? entry.replace(",", ".") : entry);
    if (!(Math.abs(value) <= LARGEST)) throw new SheetFault(key, mustBe("a number within a million of 0", entry));
    return value;
  }

  spread(key: string, varianceKey = `${key}Variance`): Spread {
    return { mean: this.number(key), variance: Math.abs(this.number(varianceKey)) };
  }

  /** −1 mirrors the motion. */
  get flip(): number {
    return this.number("yCoordFlipped", 1) < 0 ? -1 : 1;
  }
}

/** The files hold single-precision numbers, so 0.3 reads as 0.300000012. */
export const rounded = (value: number): number => Number(Number(value.toPrecision(5)).toFixed(5)) + 0;

/** `variance` keeps its sign, so that a linked range can run the other way. */
export const scaled = ({ mean, variance }: Spread, times: number, plus = 0): Spread => ({
  mean: mean * times + plus,
  variance: variance * times,
});

export function rangeOf({ mean, variance }: Spread, link?: string): Value {
  const [low, high] = [rounded(mean - variance), rounded(mean + variance)];
  return low === high ? low : { random: [low, high], ...(link && { link }) };
}

/**
 * The engine clamps a draw, so with an alpha of 1 ± 0.5 half of the particles have exactly 1. A range cannot do that.
 * This one has the same mean, and is as wide as the limits allow.
 */
export function within({ mean, variance }: Spread, least: number, most = Infinity): Spread {
  const clamp = (value: number): number => Math.min(most, Math.max(least, value));
  const [low, high] = [mean - variance, mean + variance];
  const [from, to] = [clamp(low), clamp(high)];
  if (from === to) return { mean: from, variance: 0 };
  const middle = ((from - low) * from + ((to - from) * (from + to)) / 2 + (high - to) * to) / (high - low);
  return { mean: middle, variance: Math.min(middle - from, to - middle) };
}

/** The standard deviation that `within` loses. */
export function spreadLost(spread: Spread, least: number, most = Infinity): number {
  const { mean, variance } = within(spread, least, most);
  const STEPS = 100;
  let squares = 0;
  for (let step = 0; step < STEPS; step++) {
    const draw = spread.mean + spread.variance * ((2 * step + 1) / STEPS - 1);
    squares += (Math.min(most, Math.max(least, draw)) - mean) ** 2;
  }
  return Math.sqrt(squares / STEPS) - variance / Math.sqrt(3);
}
