import type { Action } from "@actionline/core";
import { clipOf, type Doc } from "../doc";
import { type BlockId, childrenOf, idOf, isPause, isPlain, isWait } from "./blocks";
import { find } from "./locate";

// What a selection stands for. Every command and drag asks here.

/** The outermost blocks under `action` that `chosen` covers, in order. */
function coveredIn(action: Action, chosen: ReadonlySet<BlockId>): Action[] {
  if (chosen.has(idOf(action))) return [action];
  const children = childrenOf(action);
  const found = children.map((child) => coveredIn(child, chosen));
  const isCovered = (index: number): boolean => found[index]![0] === children[index];
  // A drag or a Shift+click passes over waits, so they need not be chosen to be covered.
  const content = children.flatMap((child, index) => (isPause(child) ? [] : index));
  const needed = content.length ? content : [...children.keys()];
  if (needed.length && needed.every(isCovered)) return [action];
  if (action.type === "Sequence") {
    for (const [place, from] of content.entries()) {
      const to = content[place + 1];
      if (to === undefined || !isCovered(from) || !isCovered(to)) continue;
      for (let index = from + 1; index < to; index++) found[index] = [children[index]!];
    }
  }
  return found.flat();
}

/**
 * Chosen blocks with each container whose content they cover in its content's place, and with the waits between
 * chosen neighbours. They come in the order of the clip, and none is inside another.
 */
export function coveredBy(doc: Doc, chosen: ReadonlySet<BlockId>): Action[] {
  const tracks = new Set([...chosen].map((id) => find(doc, id)?.track));
  return clipOf(doc).tracks.flatMap((track) => (tracks.has(track) ? coveredIn(track.action, chosen) : []));
}

/** `coveredBy`, except that one block alone is itself. Otherwise the only block in a Repeat could never be reached. */
export function meantBy(doc: Doc, chosen: ReadonlySet<BlockId>): Action[] {
  return chosen.size > 1 ? coveredBy(doc, chosen) : [...chosen].flatMap((id) => find(doc, id)?.action ?? []);
}

/**
 * Covered blocks as something to put at another time. In a plain Sequence that was not itself chosen, a first wait only
 * says when the rest starts: Sequence(wait 2, A, B) gives A and B, so that pasted at 5 s they start at 5 s and not at 7.
 */
export function withoutLeadIn(covered: Action[], chosen: ReadonlySet<BlockId>): Action[] {
  return covered.flatMap((action) => {
    if (chosen.has(idOf(action)) || action.type !== "Sequence" || !isPlain(action)) return [action];
    const first = action.children.findIndex((child) => !isWait(child) || chosen.has(idOf(child)));
    const row = action.children.slice(first);
    return row.length === 1 ? withoutLeadIn(row, chosen) : row;
  });
}

/** What a selection moves, copies, wraps or repeats. */
export const carriedBy = (doc: Doc, chosen: ReadonlySet<BlockId>): Action[] =>
  withoutLeadIn(meantBy(doc, chosen), chosen);

/** The containers and waits that a selection takes in although they were not chosen. */
export function impliedBy(doc: Doc, chosen: ReadonlySet<BlockId>): Set<BlockId> {
  const implied = new Set<BlockId>();
  const visit = (action: Action): void => {
    if (chosen.has(idOf(action))) return;
    implied.add(idOf(action));
    for (const child of childrenOf(action)) visit(child);
  };
  for (const action of carriedBy(doc, chosen)) visit(action);
  return implied;
}
