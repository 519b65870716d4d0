import type { GameObjects } from "../model/actor.js";
import type { Instance } from "./instance.js";
import { restChange } from "./pins.js";

/** Takes the objects and the starting pose of a play of the same clip, compiled another way or for another screen. */
export function carryOn<Target>(next: Instance<Target>, old: Instance<Target>): void {
  next.rows.forEach(({ actor, firstChannel, endChannel }, index) => {
    const before = old.clip.rowsById.get(actor.id)!;
    const row = old.rows[before];
    if (!row) return;
    next.targets[index] = old.targets[before];
    for (let channel = firstChannel; channel < endChannel; channel++) {
      const property = next.properties[channel]!;
      const same = old.properties
        .slice(row.firstChannel, row.endChannel)
        .findIndex(({ name }) => name === property.name);
      if (same < 0) continue;
      const start = old.startOf(row.firstChannel + same);
      next.buffer[next.clip.size + channel] =
        property.kind === "string"
          ? next.strings.push(old.strings[start]!) - 1
          : start + (next.layout ? restChange(actor, property, old.layout, next.layout) : 0);
    }
  });
}

/** For planning a play again: a Stagger finds the children that it began with, whatever the game has added or removed. */
export function withSameChildren<Game extends GameObjects, Target>(game: Game, { cast }: Instance<Target>): Game {
  if (!cast) return game;
  const found = new Map<unknown, unknown[]>();
  for (const [parent, children] of cast.families)
    found.set(
      cast.objectOf(parent),
      children.map((child) => cast.objectOf(child)),
    );
  const childrenOf = (object: object): unknown =>
    found.get(object)?.every(Boolean) ? found.get(object) : game.childrenOf(object);
  return Object.assign(Object.create(game), { childrenOf });
}
