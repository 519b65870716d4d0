import type { Action, Track } from "@actionline/core";
import { clipOf, type Doc, Refusal } from "../doc";
import { type BlockId, childrenOf, idOf } from "./blocks";

/** A block and its place in its track. */
export interface Spot {
  action: Action;
  parent: Spot | undefined;
  index: number;
  track: Track;
}

const indexes = new WeakMap<Track, Map<BlockId, Spot>>();

/** Every block of a track, parents before children. */
export function spotsOf(track: Track): ReadonlyMap<BlockId, Spot> {
  let spots = indexes.get(track);
  if (!spots) {
    const found = new Map<BlockId, Spot>();
    const visit = (action: Action, parent: Spot | undefined, index: number): void => {
      const spot = { action, parent, index, track };
      found.set(idOf(action), spot);
      for (const [position, child] of childrenOf(action).entries()) visit(child, spot, position);
    };
    visit(track.action, undefined, 0);
    indexes.set(track, (spots = found));
  }
  return spots;
}

/** Lookups come in runs on one track, so each starts where the last one ended. */
let lastTrack = 0;

export function find(doc: Doc, id: BlockId): Spot | undefined {
  const { tracks } = clipOf(doc);
  for (let step = 0; step < tracks.length; step++) {
    const index = (lastTrack + step) % tracks.length;
    const spot = spotsOf(tracks[index]!).get(id);
    if (spot) {
      lastTrack = index;
      return spot;
    }
  }
  return undefined;
}

export function locate(doc: Doc, id: BlockId): Spot {
  const spot = find(doc, id);
  if (!spot) throw new Refusal("That block is no longer there");
  return spot;
}

/** From the parent up to the track's root. */
export function ancestorsOf({ parent }: Spot): Spot[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** Those of `ids` that exist and are not inside another of them. */
export function outermost(doc: Doc, ids: Iterable<BlockId>): Spot[] {
  const chosen = new Set(ids);
  return [...chosen]
    .flatMap((id) => find(doc, id) ?? [])
    .filter((spot) => !ancestorsOf(spot).some(({ action }) => chosen.has(idOf(action))));
}

/** A block's siblings if it is in a Sequence; else it stands alone. */
export function lineOf({ action, parent, index }: Spot): { line: Action[]; index: number } {
  return parent?.action.type === "Sequence" ? { line: parent.action.children, index } : { line: [action], index: 0 };
}

/** The Emits whose copies a block runs on, from the innermost. */
export const emitsAround = (spot: Spot): Spot[] => ancestorsOf(spot).filter(({ action }) => action.type === "Emit");
