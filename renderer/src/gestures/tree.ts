import { moveInTree, type TreePlace } from "../edits/nodes/hierarchy";
import { rowsBetween } from "../layout/rows";
import { attempt, commit, type Edit } from "../state/document";
import { showFeedback } from "../state/feedback";
import { currentRows } from "../state/rows";
import type { Gesture } from "./drag";
import { edgeScroller, lanePoint } from "./lanes";

/** The height of a row's name. Its top and bottom mean before and after; its middle means inside. */
const NAME_HEIGHT = 30;
const EDGE = 8;

/** Drags the names of nodes, given in drawing order, to another place in the tree. */
export function carryNodes(ids: string[]): Gesture {
  let edit: Edit | undefined;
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
      const where: TreePlace["where"] =
        down < EDGE ? "before" : down < NAME_HEIGHT - EDGE && under ? "inside" : "after";
      const place = { where, node: row.node.id };
      const order = where === "after" ? ids.toReversed() : ids;
      const move: Edit = (doc) => order.reduce((moved, id) => moveInTree(moved, id, place), doc);
      const result = ids.includes(place.node) ? undefined : attempt(move);
      edit = typeof result === "object" ? move : undefined;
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
        treeMark: edit && { top: top - +(where !== "inside"), height: where === "inside" ? NAME_HEIGHT : 2 },
      });
    },
    release: () => edit && commit("Move node", edit),
    end: () => showFeedback(),
  };
}
