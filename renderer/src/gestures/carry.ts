import type { ActionType } from "@actionline/core";
import { type BlockId, idOf, isContainer } from "../edits/blocks/blocks";
import { carriedBy } from "../edits/blocks/covered";
import type { Maker } from "../edits/blocks/place-new";
import { blockMaker } from "../edits/create";
import type { Doc } from "../edits/doc";
import { type Box, LEAF } from "../layout/boxes";
import { labelOf, type Plan, planCarry, planNew } from "../layout/drop-plan";
import { type Carry, dropTarget, type Target } from "../layout/drop-target";
import { type Bar, foldedLine } from "../layout/folded-line";
import { boxOf, outerBoxes, type Row, rowsBetween } from "../layout/rows";
import { attempt, commit, currentDoc } from "../state/document";
import { type Feedback, showFeedback } from "../state/feedback";
import { notify } from "../state/notices";
import { currentRows } from "../state/rows";
import { useSelection } from "../state/selection";
import { useViewport } from "../state/view";
import type { Gesture, Pointer } from "./drag";
import { edgeScroller, isWithin, type LanePoint, lanePoint, shownTime, snapper } from "./lanes";

// Dragging blocks: new ones from the palette, and ones already on the timeline.

/** What letting go would do. */
interface Proposal extends Plan {
  /** The blocks to select afterwards, if not the dropped ones. */
  select?: BlockId[];
  ghosts: (result: Doc, ids: BlockId[]) => Feedback["ghosts"];
}

/** The row under a point. Below the last row is still that row. */
function rowAt({ y }: LanePoint): Row | undefined {
  const rows = currentRows();
  return rowsBetween(rows, y, y)[0] ?? rows.rows.at(-1);
}

function ghostAt(row: Row, { place, top }: Target): Proposal["ghosts"] {
  return (result, ids) => {
    const boxes = ids.flatMap((id) => boxOf(result, id) ?? []).filter(({ shape }) => shape !== "wait" || !ids[1]);
    const wrapped = place.kind === "around" ? row.layout?.byId.get(place.anchor) : undefined;
    return boxes.slice(0, 50).map(({ start, end, action }, key) => ({
      key,
      start,
      end,
      type: action.type,
      top: row.top + top - (wrapped ? 3 : 0),
      height: wrapped ? wrapped.height + 6 : LEAF,
    }));
  };
}

/** The gesture for a drag whose `propose` says what a drop would do, or why there can be none. */
function carrying(
  propose: (pointer: Pointer, point: LanePoint) => { guide?: number; lifted: boolean; offer: Proposal | string },
  idle: string,
): Gesture {
  let accepted: Proposal | string | undefined;
  return {
    scroll: edgeScroller(),
    move(pointer) {
      const point = lanePoint(pointer);
      const hint = (text: string) => ({ text, x: pointer.clientX, y: pointer.clientY });
      if (!point.inside) {
        accepted = undefined;
        return showFeedback({ hint: hint(idle) });
      }
      const { guide, lifted, offer } = propose(pointer, point);
      let result = typeof offer === "string" ? offer : attempt(offer.edit);
      if (typeof result !== "string") {
        const { doc, select = [] } = result;
        const isStranded = (id: BlockId): boolean => !!boxOf(doc, id)?.never && !boxOf(currentDoc(), id)?.never;
        const stranded = select.filter(isStranded).map((id) => boxOf(doc, id)!);
        if (stranded.some(isAfterEndless)) result = "It would never start: it comes after an endless block";
      }
      if (typeof offer === "string" || typeof result === "string") {
        accepted = result as string;
        const ghost = {
          key: 0,
          start: point.time,
          end: point.time,
          top: point.y - LEAF / 2,
          height: LEAF,
          type: "Sequence" as const,
        };
        return showFeedback({ hint: hint(accepted), refused: true, lifted, ghosts: [ghost] });
      }
      accepted = offer;
      const ghosts = offer.ghosts(result.doc, result.select ?? []);
      const isOnGuide = ghosts.some(({ start, end }) =>
        [start, end].some((time) => Math.abs(time - (guide ?? -1)) < 1e-6),
      );
      const label = labelOf(offer, currentDoc(), result.doc, result.select ?? []);
      showFeedback({ hint: hint(label), ghosts, lifted, guide: isOnGuide ? guide : undefined });
    },
    release() {
      if (typeof accepted === "string") notify(accepted, true);
      else if (accepted) {
        const { name, edit, select } = accepted;
        commit(name, select ? (doc) => [edit(doc)[0], select] : edit);
      }
    },
    end: () => showFeedback(),
  };
}

const isAfterEndless = (box: Box | undefined): boolean =>
  !!box && (box.timing.start === Infinity || isAfterEndless(box.parent));

function aimAt(point: LanePoint, carry: Omit<Carry, "x" | "y">): [Row, Target] | string {
  const row = rowAt(point);
  if (!row) return "There is no node to animate. Add one with + above the rows";
  const target = dropTarget(useViewport.getState(), row, { ...carry, x: point.x, y: point.y - row.top });
  return typeof target === "string" ? target : [row, target];
}

export const carryNew = (type: ActionType): Gesture =>
  carryBlock(type, blockMaker(type), {
    wraps: isContainer({ type } as never),
    delays: type === "DelayTime",
  });

/** Carries a block that `make` makes for the node under the pointer. `idle` is the hint while it is elsewhere. */
export function carryBlock(
  name: string,
  make: Maker,
  { wraps = false, delays = false, idle = `${name}: drop it on the timeline` } = {},
): Gesture {
  const snap = snapper();
  return carrying((pointer, point) => {
    const { time, guide } = snap(point.time, pointer);
    const aim = aimAt(point, { start: time, length: 0, moving: new Set(), isNew: true, wraps, delays });
    if (typeof aim === "string") return { lifted: false, offer: aim };
    const plan = planNew(currentDoc(), { name, make }, aim, useSelection.getState().blocks, shownTime);
    return { guide, lifted: false, offer: { ...plan, ghosts: ghostAt(...aim) } };
  }, idle);
}

/** A drag that stays within this many pixels of its height is a move in time, even over the next block. */
const LEVEL = 5;

/** Carries the selected blocks, held by `grabbed` at the point `from`. */
export function carrySelection(grabbed: Box, from: LanePoint): Gesture {
  const chosen = useSelection.getState().blocks;
  const boxes = outerBoxes(currentDoc(), carriedBy(currentDoc(), chosen).map(idOf));
  const moving = new Set(boxes.map(({ id }) => id));
  let held = grabbed;
  while (held.parent && !moving.has(held.id)) held = held.parent;
  const start = boxes.reduce((first, box) => Math.min(first, box.start), Infinity);
  const length = boxes.reduce((last, box) => Math.max(last, box.end), 0) - start;
  const snap = snapper({
    ignore: (box) => isWithin(moving, box) || box.children.some(({ id }) => moving.has(id)),
    length,
  });

  const inPlace: Proposal["ghosts"] = (result) => {
    const { scrollTop, height } = useViewport.getState();
    const drawn = ({ layout, folded }: Row): Pick<Bar, "box" | "top" | "height">[] =>
      folded
        ? foldedLine(folded).bars.filter(({ box, isEcho }) => !isEcho && isWithin(moving, box))
        : (layout?.boxes ?? [])
            .filter(({ id, shape }) => moving.has(id) && shape !== "wait")
            .map((box) => ({ box, top: box.top, height: box.height }));
    return rowsBetween(currentRows(), scrollTop, scrollTop + height).flatMap((row) =>
      drawn(row).flatMap((old) => {
        const box = boxOf(result, old.box.id);
        return box
          ? {
              key: box.id,
              start: box.start,
              end: box.end,
              type: box.action.type,
              top: row.top + old.top,
              height: old.height,
            }
          : [];
      }),
    );
  };

  return carrying((pointer, point) => {
    const { time, guide } = snap(start + point.time - from.time, pointer);
    const lifted = !pointer.alt;
    const aim = aimAt(point, { start: time, length, moving: lifted ? moving : new Set(), isNew: false, wraps: false });
    if (typeof aim === "string") return { lifted, offer: aim };
    const level = Math.abs(point.y - from.y) < LEVEL;
    const plan = planCarry({ boxes, held, time, copies: !lifted, level }, aim, shownTime);
    const ghosts = plan.slides ? inPlace : ghostAt(...aim);
    return { guide, lifted, offer: { ...plan, ghosts, select: lifted ? [...chosen] : undefined } };
  }, "Drop it on the timeline, or press Esc");
}
