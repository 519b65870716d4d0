import { clipOf, type Doc } from "../edits/doc";
import type { Box } from "./boxes";
import { trackLayouts } from "./rows";

/** The blocks of `doc`, apart from waits and what containers hold, in tracks that `other` does not have. */
function leavesOnlyIn(doc: Doc, other: Doc): Box[] {
  const shared = new Set(clipOf(other).tracks);
  return trackLayouts(doc)
    .filter(({ track }) => !shared.has(track))
    .flatMap(({ boxes }) =>
      boxes.filter(({ children, shape, never }) => !children.length && shape !== "wait" && !never),
    );
}

/** The blocks that an edit added, changed or moved, and those that it removed, each where it is or was. */
export function changedLeaves(before: Doc, after: Doc): Box[] {
  const old = new Map(leavesOnlyIn(before, after).map((box) => [box.id, box]));
  const changed = leavesOnlyIn(after, before).filter(({ id, action, start, end }) => {
    const was = old.get(id);
    old.delete(id);
    return was?.action !== action || was.start !== start || was.end !== end;
  });
  return [...changed, ...old.values()];
}
