import type { Action } from "@actionline/core";
import { reaimed } from "../clips/aiming";
import type { Doc } from "../doc";
import { type BlockId, idOf } from "./blocks";
import { insert, type Place } from "./insert";
import { locate } from "./locate";
import { refitted, runnerOf } from "./runner";
import { wrap } from "./structure";

/** Makes a block that suits the node that it is to run on. */
export interface Maker {
  (doc: Doc, node: string): Action;
  /** Adds to the project what the block needs. */
  prepare?(doc: Doc): Doc;
  /** Wraps blocks, for a container that needs more than to be put around them. */
  wrap?(doc: Doc, ids: BlockId[]): [Doc, BlockId[]];
}

/** Wraps blocks in new containers. */
export function wrapInNew(start: Doc, ids: BlockId[], node: string, make: Maker): [Doc, BlockId[]] {
  if (make.wrap) return make.wrap(start, ids);
  const doc = make.prepare?.(start) ?? start;
  return wrap(doc, ids, make(doc, node));
}

/** Adds a new block at a place on the rows of `node`. Inside a Targeted, a Stagger or an Emit it runs on another node, and is made for that. */
export function placeNew(start: Doc, place: Place, node: string, make: Maker): [Doc, BlockId[]] {
  if (make.wrap && place.kind === "around") return make.wrap(start, [place.anchor]);
  const doc = make.prepare?.(start) ?? start;
  let block = make(doc, node);
  let result = insert(doc, place, [block]);
  const runner = runnerOf(doc, locate(result, idOf(block)));
  if (runner !== node) {
    block = make(doc, runner);
    result = insert(doc, place, [block]);
  }
  const ids = [idOf(block)];
  if (place.kind !== "around") return [reaimed(result, ids), ids];
  return [reaimed(refitted(result, [place.anchor], doc), [place.anchor], doc), ids];
}
