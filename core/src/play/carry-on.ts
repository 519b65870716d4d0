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
