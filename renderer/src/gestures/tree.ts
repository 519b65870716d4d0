import { moveInTree, moveWithSpace, type TreePlace } from "../edits/nodes/hierarchy";
import { LINE, rowsBetween } from "../layout/rows";
import { attempt } from "../state/document";
import { showFeedback } from "../state/feedback";
import { type Restructure, restructure } from "../state/restructure";
import { currentRows } from "../state/rows";
import type { Gesture } from "./drag";
import { edgeScroller, lanePoint } from "./lanes";

/** This near the top or the bottom of a name's line means before or after; its middle means inside. */
const EDGE = 8;

/** For where a block cannot be rewritten for the new parent. */
export const inOwnSpace = (edit: Restructure) => ({
  choice: "Keep the motion",
  about: "To keep the motion, it can go inside a new group that stands as its old parent does.",
  edit,
});

const drop = (ids: string[], place: TreePlace): Promise<boolean> =>
  restructure("Move node", "Move", (doc, tell) => moveInTree(doc, ids, place, tell), {
    otherwise: inOwnSpace((doc) => moveWithSpace(doc, ids, place)),
  });

/** Drags the names of nodes, given in drawing order, to another place in the tree. */
export function carryNodes(ids: string[]): Gesture {
  let accepted: TreePlace | undefined;
  return {
    scroll: edgeScroller("down"),
    move(pointer) {
      const { y } = lanePoint(pointer);
      const { rows } = currentRows();
      const [under] = rowsBetween(currentRows(), y, y);
      // Below all rows is the end of the top level.
      const row = under
        ? rows.find(({ node }) => node === under.node)!
        : y < 0
          ? rows[0]!
          : (rows.findLast(({ depth, leads }) => !depth && leads) ?? rows.at(-1)!);
      const down = y - row.top;
      const where: TreePlace["where"] = down < EDGE ? "before" : down < LINE - EDGE && under ? "inside" : "after";
      const place = { where, node: row.node.id };
      const result = ids.includes(place.node) ? undefined : attempt((doc) => moveInTree(doc, ids, place));
      accepted = typeof result === "object" ? place : undefined;
      const done = { before: "Drop: behind", inside: "Drop: inside", after: "Drop: in front of" }[where];
      const text =
        typeof result === "string"
          ? result
          : result
            ? `${done} ${place.node}`
            : ids.length > 1
              ? `${ids.length} nodes`
              : ids[0]!;
      const top = where === "after" ? (under ? under.top + under.height : currentRows().height) : row.top;
      showFeedback({
        hint: { text, x: pointer.clientX, y: pointer.clientY },
        refused: typeof result === "string",
        treeMark: accepted && { top: top - +(where !== "inside"), height: where === "inside" ? LINE : 2 },
      });
    },
    release: () => accepted && void drop(ids, accepted),
    end: () => showFeedback(),
  };
}
