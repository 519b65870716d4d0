import type { ActionType } from "@actionline/core";
import { type BlockId, isContainer } from "../edits/blocks/blocks";
import type { Place } from "../edits/blocks/insert";
import { copyBlocks, moveBlocks } from "../edits/blocks/move";
import { type Maker, placeNew } from "../edits/blocks/place-new";
import { wrap } from "../edits/blocks/structure";
import { newBlock } from "../edits/create";
import type { Doc } from "../edits/doc";
import { type Box, LEAF } from "../layout/boxes";
import { type Carry, dropTarget, type Target } from "../layout/drop-target";
import { slideBlocks } from "../layout/retime";
import { boxOf, outerBoxes, type Row, rowsBetween } from "../layout/rows";
import { attempt, commit, currentDoc, type Edit } from "../state/document";
import { type Feedback, showFeedback } from "../state/feedback";
import { notify } from "../state/notices";
import { currentRows } from "../state/rows";
import { useSelection } from "../state/selection";
import { useViewport } from "../state/view";
import type { Gesture, Pointer } from "./drag";
import { edgeScroller, isWithin, type LanePoint, lanePoint, shownTime, snapper } from "./lanes";

// Dragging blocks: new ones from the palette, and ones already on the timeline.

/** What letting go would do. */
interface Proposal {
  label: string;
  text: string;
  edit: Edit;
  ghosts: (result: Doc, ids: BlockId[]) => Feedback["ghosts"];
}

/** The row under a point. Below the last row is still that row. */
function rowAt({ y }: LanePoint): Row | undefined {
  const rows = currentRows();
  return rowsBetween(rows, y, y)[0] ?? rows.rows.at(-1);
}

function ghostAt(row: Row, { place, top }: Target): Proposal["ghosts"] {
  return (result, ids) => {
    const boxes = ids.flatMap((id) => boxOf(result, id) ?? []);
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
      showFeedback({ hint: hint(`Drop: ${offer.text}`), ghosts, lifted, guide: isOnGuide ? guide : undefined });
    },
    release() {
      if (typeof accepted === "string") notify(accepted, true);
      else if (accepted) commit(accepted.label, accepted.edit);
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
  carryBlock(type, (doc, node) => newBlock(doc, type, node), { wraps: isContainer({ type } as never) });

/** Carries a block that `make` makes for the node under the pointer. `idle` is the hint while it is elsewhere. */
export function carryBlock(
  name: string,
  make: Maker,
  { wraps = false, idle = `${name}: drop it on the timeline` } = {},
): Gesture {
  const snap = snapper();
  return carrying((pointer, point) => {
    const { time, guide } = snap(point.time, pointer);
    const aim = aimAt(point, { start: time, length: 0, moving: new Set(), isNew: true, wraps });
    if (typeof aim === "string") return { lifted: false, offer: aim };
    const [row, target] = aim;
    const { blocks } = useSelection.getState();
    const wrapsSelection = target.place.kind === "around" && blocks.size > 1 && blocks.has(target.place.anchor);
    const text = wrapsSelection ? `wrap the ${blocks.size} selected blocks` : target.text;
    const edit: Edit = (doc) =>
      wrapsSelection ? wrap(doc, blocks, make(doc, row.node.id)) : placeNew(doc, target.place, row.node.id, make);
    return {
      guide,
      lifted: false,
      offer: { label: `Add ${name}`, text, edit, ghosts: ghostAt(row, target) },
    };
  }, idle);
}

/** True if the place is the empty space around where a block already is. */
function isOwnSpace(place: Place, row: Row, grabbed: Box): boolean {
  const anchor = place.kind === "at" ? row.layout?.byId.get(place.anchor) : undefined;
  if (!anchor) return false;
  const siblings = anchor.parent?.children ?? [anchor];
  const ends = [siblings.indexOf(anchor), siblings.findIndex(({ id }) => id === grabbed.id)].sort((a, b) => a - b) as [
    number,
    number,
  ];
  const { blocks } = useSelection.getState();
  return (
    ends[0] >= 0 && siblings.slice(ends[0], ends[1] + 1).every((box) => box.shape === "wait" || blocks.has(box.id))
  );
}

/** A drag that stays within this many pixels of its height is a move in time, even over the next block. */
const LEVEL = 5;

/** The pointer is on a block of the same row, but not on the far edge, which means a reorder. */
function runsIntoNeighbour(place: Place, row: Row, held: Box): boolean {
  const anchor = place.kind === "track" ? undefined : row.layout?.byId.get(place.anchor);
  if (!anchor) return false;
  const nearEdge = anchor.start >= held.start !== held.flipped ? "before" : "after";
  const siblings = held.parent?.children.filter(({ shape }) => shape !== "wait") ?? [];
  const indexOf = ({ id }: Box): number => siblings.findIndex((box) => box.id === id);
  const isNext = indexOf(anchor) >= 0 && Math.abs(indexOf(anchor) - indexOf(held)) === 1;
  return place.kind === "above" || place.kind === "below" || (place.kind === nearEdge && isNext);
}

/** Carries the selected blocks, held by `grabbed` at the point `from`. */
export function carrySelection(grabbed: Box, from: LanePoint): Gesture {
  const boxes = outerBoxes(currentDoc(), useSelection.getState().blocks);
  const ids = boxes.map(({ id }) => id);
  const moving = new Set(ids);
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
    return rowsBetween(currentRows(), scrollTop, scrollTop + height).flatMap(({ layout, top }) =>
      (layout?.boxes ?? []).flatMap((old) => {
        const box = moving.has(old.id) ? boxOf(result, old.id) : undefined;
        return box
          ? {
              key: box.id,
              start: box.start,
              end: box.end,
              type: box.action.type,
              top: top + old.top,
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
    const [row, target] = aim;
    const { place, text } = target;
    const ghosts = ghostAt(row, target);
    if (!lifted)
      return {
        guide,
        lifted,
        offer: { label: "Copy", text: `a copy ${text}`, edit: (doc) => copyBlocks(doc, boxes, place), ghosts },
      };
    if (isOwnSpace(place, row, held) || (Math.abs(point.y - from.y) < LEVEL && runsIntoNeighbour(place, row, held))) {
      const edit: Edit = (doc) => [slideBlocks(doc, boxes, time - start), ids];
      return { guide, lifted, offer: { label: "Move", text: `start at ${shownTime(time)}`, edit, ghosts: inPlace } };
    }
    return {
      guide,
      lifted,
      offer: { label: "Move", text, edit: (doc) => [moveBlocks(doc, boxes, place), ids], ghosts },
    };
  }, "Drop it on the timeline, or press Esc");
}
