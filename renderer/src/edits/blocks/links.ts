import type { Action, Value } from "@actionline/core";
import { patched, unusedName } from "../doc";
import { fieldOf, infoOf, walk } from "./blocks";
import { emitsAround, type Spot } from "./locate";
import { isRange, rangesIn } from "./values";

// Random ranges that share one draw.

export const linkOf = (value: unknown): string | undefined => (isRange(value) ? value.link : undefined);

export const withLink = (value: Value, link: string | undefined): Value =>
  isRange(value) ? patched(value, { link }) : value;

/** The blocks that have each link, among those that can share a draw with this one: its copy's, or else its track's. */
export function linksNear(spot: Spot): Map<string, Action[]> {
  const links = new Map<string, Action[]>();
  for (const action of walk(emitsAround(spot)[0]?.action ?? spot.track.action))
    for (const link of new Set(rangesIn(action).flatMap((range) => range.link ?? [])))
      links.set(link, [...(links.get(link) ?? []), action]);
  return links;
}

const isSameRange = (one: unknown, other: unknown): boolean =>
  isRange(one) && isRange(other) && one.link === other.link && one.random.join() === other.random.join();

/** A scale that was even stays so when one axis gets a range. Separate draws would squash each copy by another amount. */
export function withScaleEven(old: Action, now: Action, taken: Iterable<string>): Action {
  if (!infoOf(now).drives?.scaleX) return now;
  const [x, y] = [fieldOf(old, "x"), fieldOf(old, "y")];
  const [changed, other] = ["x", "y"].filter((key) => fieldOf(now, key) !== fieldOf(old, key));
  const range = changed && !other ? fieldOf(now, changed) : undefined;
  const wasEven = typeof x === "number" ? x === y : isSameRange(x, y) && linkOf(x) !== undefined;
  if (!wasEven || !isRange(range)) return now;
  // Taking the link off one axis is how the two are parted.
  if (isRange(x) && range.link === undefined) return now;
  const both = withLink(range, range.link ?? unusedName("size", taken));
  return patched(now, { x: both, y: both });
}
