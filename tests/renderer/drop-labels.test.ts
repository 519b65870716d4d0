import * as A from "@actionline/core";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { selectedBoxes } from "../../renderer/src/commands/context";
import { idOf, isContainer } from "../../renderer/src/edits/blocks/blocks";
import { ancestorsOf, find, locate } from "../../renderer/src/edits/blocks/locate";
import { newBlock } from "../../renderer/src/edits/create";
import { HEADER } from "../../renderer/src/layout/boxes";
import { labelOf, planCarry, planNew } from "../../renderer/src/layout/drop-plan";
import { dropTarget } from "../../renderer/src/layout/drop-target";
import { secondsText } from "../../renderer/src/layout/labels";
import { boxOf, layOutRows } from "../../renderer/src/layout/rows";
import { xOf } from "../../renderer/src/layout/scale";
import { attempt } from "../../renderer/src/state/document";
import { runs } from "../core/graphs";
import { docs, isDelay, nth, withSelected } from "./block-commands";
import { blocksOf, box, docOf, id, shape } from "./helpers";

vi.mock("../../renderer/src/host/current", () => ({ host: {} }));
vi.mock("../../renderer/src/state/navigation");

const { sequence, repeat, delayTime: wait } = A;
const [move, turn] = [A.moveBy(1, 100, 0), A.rotateBy(1, 90)];
const SCALE = { zoom: 200, origin: 0, width: 1200 };
const rowsOf = (doc) => layOutRows(doc, { collapsed: new Set(), folded: new Set(), filter: "" }).rows;

/** Drags the selection, or a new block of `type`, to a point of a row. Undefined if the drop is refused. */
function drop(doc, row, { x, y, time, type, copies = false, level = false }) {
  const boxes = type ? [] : selectedBoxes();
  const moving = new Set(copies ? [] : boxes.map((each) => each.id));
  const length = type ? 0 : Math.max(...boxes.map(({ end }) => end)) - Math.min(...boxes.map(({ start }) => start));
  const kind = { isNew: !!type, wraps: !!type && isContainer({ type }), delays: type === "DelayTime" };
  const target = dropTarget(SCALE, row, { x, y, start: time, length, moving, ...kind });
  if (typeof target === "string") return undefined;
  const make = (old, node) => newBlock(old, type, node);
  const plan = type
    ? planNew(doc, { name: type, make }, [row, target], new Set(), secondsText)
    : planCarry({ boxes, held: boxes[0], time, copies, level }, [row, target], secondsText);
  const done = attempt(plan.edit);
  if (typeof done === "string") return undefined;
  return { label: labelOf(plan, doc, done.doc, done.select), result: done.doc, ids: done.select, place: target.place };
}

test.each([
  [sequence(move, turn), 0, "No change: it stays at 1.00 s, as the block before it is in the way"],
  [sequence(move, wait(1), turn), 0, "Drop: start at 1.00 s, as the block before it is in the way"],
  [sequence(wait(2), repeat(turn, 2)), 1.9, "No change: it stays at 2.00 s, as its Repeat starts there"],
  [sequence(wait(1), turn), 0, "Drop: start at 0.00 s"],
  [sequence(turn, move), 0.25, "Drop: start at 0.25 s · other blocks start later"],
])("%#: a level drag says where the block really starts", (action, time, label) => {
  const doc = docOf(action);
  withSelected(doc, [id(doc, "RotateBy")]);
  const point = { x: xOf(SCALE, time + 0.5), y: box(doc, "RotateBy").top + 5 };
  expect(drop(doc, rowsOf(doc)[0], { ...point, time, level: true }).label).toBe(label);
});

test("a wait that is dropped on the middle of a block goes before or after it", () => {
  const doc = docOf(sequence(move, turn));
  withSelected(doc, []);
  const { label, result } = drop(doc, rowsOf(doc)[0], {
    x: xOf(SCALE, 0.7),
    y: HEADER + 20,
    time: 0.7,
    type: "DelayTime",
  });
  expect([label, shape(result)]).toEqual([
    "Drop: after MoveBy, in Sequence · other blocks start later",
    "Sequence[MoveBy 1, DelayTime 0.5, RotateBy 1]",
  ]);
});

const lineage = (doc, block) => [locate(doc, block), ...ancestorsOf(locate(doc, block))];

/** The innermost container of two blocks, and the places in it of the children that hold them. */
function meeting(doc, one, other) {
  for (const mine of lineage(doc, one)) {
    const theirs = lineage(doc, other).find(({ parent }) => parent && parent === mine.parent);
    if (theirs) return { type: mine.parent.action.type, order: Math.sign(mine.index - theirs.index) };
  }
  return undefined;
}

/** Each is a phrase of a label, and a check of what it promises. */
const PROMISES = [
  [/(?:start|stays|space,) at ([\d.]+) s/, ({ start }, time) => expect(start).toBeCloseTo(Number(time), 2)],
  [
    /(before|after) (\w+), in Sequence/,
    ({ result, first, anchor }, side, type) => {
      expect(anchor.type).toBe(type);
      if (find(result, idOf(anchor)) && !isDelay(anchor) && anchor.children?.length !== 0)
        expect(meeting(result, first, idOf(anchor))).toEqual({ type: "Sequence", order: side === "after" ? 1 : -1 });
    },
  ],
  [
    /with a wait of ([\d.]+) s/,
    ({ result, start, anchor }, gap) => expect(start - boxOf(result, idOf(anchor)).end).toBeCloseTo(Number(gap), 2),
  ],
  [
    /run together, in Spawn/,
    ({ result, first, anchor }) => {
      if (anchor.type !== "Spawn" && find(result, idOf(anchor)))
        expect(meeting(result, first, idOf(anchor)).type).toBe("Spawn");
    },
  ],
  [
    /into (\w+)/,
    ({ result, first, anchor }, type) => {
      // An If's empty branch gives way to what is dropped on it.
      const branch = lineage(result, first).find(({ parent }) => parent?.action.type === "If");
      if (anchor.type === "Sequence" && type !== "Sequence") expect(branch.index).toBe(["If", "else"].indexOf(type));
      else expect(anchor.type).toBe(type);
      if (find(result, idOf(anchor)))
        expect(lineage(result, first).map(({ action }) => idOf(action))).toContain(idOf(anchor));
    },
  ],
  [/wrap (\w+)/, ({ result, first }, type) => expect(locate(result, first).action.child.type).toBe(type)],
  [/ on (\w+)/, ({ result, first }, node) => expect(locate(result, first).track.target).toBe(node)],
  [
    /a wait until ([\d.]+) s/,
    ({ result, first }, time) => expect(boxOf(result, first).end).toBeCloseTo(Number(time), 2),
  ],
  [/after a wait of ([\d.]+) s/, ({ start }, time) => expect(start).toBeCloseTo(Number(time), 2)],
];

test("every drop's label says what then happens", () => {
  const drags = fc.record({
    picks: fc.array(fc.nat(), { minLength: 1, maxLength: 2 }),
    near: fc.nat(),
    across: fc.integer({ min: -30, max: 160 }),
    down: fc.integer({ min: -3, max: 28 }),
    grip: fc.nat(10),
    type: fc.constantFrom(undefined, undefined, undefined, "RotateBy", "Repeat", "DelayTime"),
    copies: fc.constantFrom(false, false, true),
    level: fc.boolean(),
  });
  const checked = new Set();
  fc.assert(
    fc.property(docs, fc.array(drags, { minLength: 12, maxLength: 12 }), (doc, list) => {
      const blocks = blocksOf(doc).filter((action) => !isDelay(action) && boxOf(doc, idOf(action)));
      const spots = rowsOf(doc).flatMap((row) =>
        (row.layout?.boxes ?? [{ start: 1, top: 4 }]).map((each) => [row, each]),
      );
      for (const { picks, near, across, down, grip, ...drag } of list) {
        withSelected(
          doc,
          picks.map((number) => idOf(nth(blocks, number))),
        );
        const [row, { start, top }] = nth(spots, near);
        const time = Math.max(0, Number((start + across / SCALE.zoom - (drag.type ? 0 : grip / 20)).toFixed(2)));
        const dropped = drop(doc, row, { ...drag, x: xOf(SCALE, start) + across, y: top + down, time });
        if (!dropped) continue;
        const { label, result, ids, place } = dropped;
        expect(label.startsWith("No change"), label).toBe(JSON.stringify(result) === JSON.stringify(doc));
        const boxes = ids.flatMap((each) => boxOf(result, each) ?? []);
        const outcome = {
          result,
          start: Math.min(...boxes.map((each) => each.start)),
          first: boxes[0].id,
          anchor: place.anchor && locate(doc, place.anchor).action,
        };
        for (const [phrase, check] of PROMISES) {
          const found = label.match(phrase);
          if (!found) continue;
          checked.add(phrase);
          check(outcome, ...found.slice(1));
        }
      }
    }),
    runs(80),
  );
  expect(checked.size).toBe(PROMISES.length);
});
