import { LINE, LINE_FROM, TURN } from "../math/curves.js";
import type { Actor } from "../model/actor.js";
import type { Property } from "../model/properties.js";

/** What one leaf action does to one property, as plain data. */
export interface Motion {
  property: Property;
  /** It ends at gain × start + shift. That form is what lets a seek skip whole laps. */
  gain: number;
  shift: number;
  /** One of math/curves.ts, and the numbers that it takes. */
  curve: number;
  numbers: readonly number[];
  /** It is a From action's, and its first number shows from time 0 if nothing writes the property earlier. */
  holds?: boolean;
  /** It gives the start value back when it stops, whichever way time runs. */
  restores?: boolean;
  /** The node that a Follow follows. */
  follows?: Actor;
  /** Where a compiled clip holds its numbers, if they can differ from play to play. */
  addresses?: number[];
}

const NONE: number[] = [];

export const newMotion = (property: Property, gain: number, shift: number, curve = LINE, numbers = NONE): Motion => ({
  property,
  gain,
  shift,
  curve,
  numbers,
});

type Maker = (property: Property, amount: number) => Motion | undefined;

export const to: Maker = (property, goal) => newMotion(property, 0, goal);

export const by: Maker = (property, amount) => {
  // Positions add up, so an offset of 0 is no motion at all, and overlaps nothing.
  if (property.additive && !amount) return undefined;
  return property.multiplies ? newMotion(property, amount, 0) : newMotion(property, 1, amount);
};

export const from: Maker = (property, start) => ({ ...newMotion(property, 1, 0, LINE_FROM, [start]), holds: true });

export const turnTo: Maker = (property, angle) => newMotion(property, 0, angle, TURN, [property.wrap!]);
export const turnBy: Maker = (property, angle) => newMotion(property, 1, angle, TURN, [property.wrap!]);
