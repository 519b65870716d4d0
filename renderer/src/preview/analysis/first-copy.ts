import type { CopyBatch, Player } from "@actionline/core";
import { COPY_INDEX, propertyOf } from "@actionline/core/scene";

export const batchOf = (player: Player, node: string): CopyBatch | undefined =>
  player.copyBatches().findLast(({ actors }) => actors.some(({ id }) => id === node));

/** A property of one node of the first copy. Undefined while that is not alive. */
export function firstCopyValue(player: Player, node: string, property: string): number | undefined {
  const batch = batchOf(player, node);
  const at = batch?.count ? batch.offsets[0]! : undefined;
  if (!batch || at === undefined || batch.cells[at + COPY_INDEX]) return undefined;
  const { index, kind } = propertyOf(property);
  const custom = Math.max(0, batch.customs.indexOf(property));
  const value = batch.cells[at + batch.actors.findIndex(({ id }) => id === node) * batch.width + index + custom]!;
  return kind === "level" ? Math.max(0, Math.min(255, value)) : value;
}
