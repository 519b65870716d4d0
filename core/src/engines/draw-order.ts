import { knownMemory, type Ordering, warnOnce } from "./driver.js";

// Engines draw the objects of a list from first to last, and their own sorts leave equals as they lie. An object that
// went to the front and back to 0 would so stay in front, and the picture would depend on what was played before.
// Here equals go by their places before any clip moved them. A Stagger counts by those too.

/** The objects whose order has ever been written. */
const written = new WeakSet<object>();

/** For each list that has been sorted: its objects' places in their own order then, and which have left them. */
const homes = new WeakMap<readonly object[], { places: WeakMap<object, number>; moved: WeakSet<object> }>();

/** Sorting waits until all is written, so that a list is sorted once however many of its objects changed. */
const unsorted = new Map<readonly object[], Ordering<never>>();

const isPart = (object: object): boolean => !!knownMemory(object)?.isPart;

/** A list as it would be if no clip had reordered it, without the sprites that draw a built node. */
export function inOwnOrder<Target extends object>(list: readonly Target[]): Target[] {
  const objects = list.filter((object) => !isPart(object));
  const home = homes.get(list);
  if (!home) return objects;
  // The game may have added and removed siblings since, so a moved object goes by its old neighbours, not by an index.
  const placeOf = (object: Target): number => home.places.get(object) ?? -1;
  const waiting = objects.filter((object) => home.moved.has(object)).sort((a, b) => placeOf(b) - placeOf(a));
  const result: Target[] = [];
  let afterOld = 0;
  for (const object of objects) {
    if (home.moved.has(object)) continue;
    while (waiting.length && placeOf(waiting[waiting.length - 1]!) < placeOf(object)) result.push(waiting.pop()!);
    result.push(object);
    if (placeOf(object) >= 0) afterOld = result.length;
  }
  return result.slice(0, afterOld).concat(waiting.reverse(), result.slice(afterOld));
}

/** Call after adding a sprite that draws a built node, which belongs between the children behind it and the rest. */
export function placePart<Target extends object>(ordering: Ordering<Target>, part: Target): void {
  const list = ordering.listOf(part);
  if (list && homes.has(list)) unsorted.set(list, ordering as never);
}

/** Puts some siblings in this order, in the places that they have among the rest. It shows after `sortSiblings`. */
export function setOwnOrder<Target extends object>(ordering: Ordering<Target>, wanted: readonly Target[]): void {
  const list = wanted[0] && ordering.listOf(wanted[0]);
  if (!list) return;
  const [moving, left] = [new Set(wanted), [...wanted].reverse()];
  const objects = inOwnOrder(list).map((object) => (moving.has(object) ? left.pop()! : object));
  ordering.rearrange(list, [...list.filter(isPart), ...objects]);
  homes.delete(list);
  unsorted.set(list, ordering as never);
}

export function sortSiblings(): void {
  if (!unsorted.size) return;
  for (const [list, { get, rearrange }] of unsorted as Map<readonly object[], Ordering<object>>) {
    const objects = inOwnOrder(list);
    homes.set(list, {
      places: new WeakMap(objects.map((object, place) => [object, place])),
      moved: new WeakSet(objects.filter((object) => written.has(object) && get(object))),
    });
    const sorted = [...list.filter(isPart), ...objects].sort((a, b) => get(a) - get(b));
    rearrange(list, sorted);
  }
  unsorted.clear();
}

/** For an engine whose list can simply be written. */
export const rewriteList = <Target>(list: readonly Target[], sorted: Target[]): void =>
  void Object.assign(list, sorted);

/** A pose's `drawOrder`. What is written to it shows after `sortSiblings`. */
export const drawOrderField = <Target extends object>(ordering: Ordering<Target>): Ordering<Target> => ({
  ...ordering,
  set(object, order) {
    if (order === ordering.get(object)) return;
    if (order < 0 && ordering.staysInFront?.(object))
      warnOnce("this engine cannot draw a child behind its parent; give the parent's art a child of its own");
    ordering.set(object, order);
    written.add(object);
    const list = ordering.listOf(object);
    if (list) unsorted.set(list, ordering as never);
  },
});
