import type { CompiledClip } from "../compile/compiled-clip.js";
import { CHILD, COUNT, KIND, KIND_BITS, LENGTH, SERIES, STARTS } from "../compile/table.js";
import { BEZIER, JUMP, LINE } from "../math/curves.js";
import { EPSILON } from "../math/time.js";
import { VISIBLE } from "../model/properties.js";

/** At time 0 the entry still shows its start value. */
function keepsStart(table: number[], entry: number): boolean {
  const kind = table[entry + KIND]! & KIND_BITS;
  if (kind !== SERIES) return table[entry + LENGTH]! > 0 && (kind === LINE || kind === JUMP || kind === BEZIER);
  const count = table[entry + COUNT]! | 0;
  return !count || table[entry + STARTS]! > EPSILON || keepsStart(table, table[entry + STARTS + count + CHILD]! | 0);
}

/** Time 0 would write to an engine's objects only what they hold already, so a play need not show it. */
export function opensAtRest({ table, addresses, properties, emitters }: CompiledClip): boolean {
  if (emitters.length) return false;
  for (let channel = 0; channel < addresses.length; channel++)
    if (properties[channel]!.index >= VISIBLE || !keepsStart(table, addresses[channel]!)) return false;
  return true;
}
