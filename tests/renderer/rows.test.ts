import * as A from "@actionline/core";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { placeAtTime } from "../../renderer/src/edits/blocks/insert";
import { STARTING_POSE } from "../../renderer/src/edits/poses/starting-pose";
import { BRACKET, HEADER, isPoint } from "../../renderer/src/layout/boxes";
import { boxAt } from "../../renderer/src/layout/drop-target";
import { foldedLine } from "../../renderer/src/layout/folded-line";
import { headerLabels, sharesHeader } from "../../renderer/src/layout/headers";
import { markerFlags } from "../../renderer/src/layout/markers";
import { indentOf, LEAST_LABELS, labelsWidth } from "../../renderer/src/layout/names";
import { LINE, layOutRows, trackLayouts } from "../../renderer/src/layout/rows";
import { placeForWait } from "../../renderer/src/layout/wait-place";
import { runs } from "../core/graphs";
import { docs } from "./block-commands";
import { box, docOf, id } from "./helpers";

vi.mock("../../renderer/src/host/current", () => ({ host: {} }));

const { sequence, spawn, repeat, delayTime: wait } = A;
const [move, turn] = [A.moveBy(1, 100, 0), A.rotateBy(1, 90)];
const startingPose = { ...spawn(A.rotateTo(0, 30)), name: STARTING_POSE };
const SCALE = { zoom: 400, origin: 0, width: 1e7 };
const namesOf = (doc, options) => layOutRows(doc, options).rows.map(({ node, depth }) => "·".repeat(depth) + node.id);

test("five containers around one block cost one header, and a plain Sequence a bracket", () => {
  const chain = docOf(sequence(wait(1), repeat(A.speed(A.reverseTime(spawn(move, turn)), 2), 2)));
  expect(box(chain, "MoveBy").top - box(chain, "Sequence").top).toBe(HEADER);
  const plain = docOf(sequence(move, turn));
  expect(box(plain, "MoveBy").top - box(plain, "Sequence").top).toBe(BRACKET);
});

test("each container on a shared header has a label of its own to take it by", () => {
  let checked = 0;
  fc.assert(
    fc.property(docs, (doc) => {
      for (const layout of trackLayouts(doc)) {
        for (const each of layout.boxes.filter((box) => sharesHeader(box) && !box.never && !isPoint(box))) {
          const labels = headerLabels(SCALE, each);
          const { left, width } = labels.find((label) => label.box === each);
          expect(width).toBeGreaterThan(0);
          expect(boxAt(SCALE, layout, left + width / 2, each.top + 5).id).toBe(each.id);
          checked++;
        }
      }
    }),
    runs(150),
  );
  expect(checked).toBeGreaterThan(20);
});

test("the labels of a short chain run on past its end, and can be dropped on there", () => {
  const doc = docOf(repeat(spawn(A.fadeOut(0.02), A.rotateBy(0.02, 5)), 2));
  const [, { left, width }] = headerLabels(SCALE, box(doc, "Spawn"));
  expect(width).toBeGreaterThan(50);
  expect(boxAt(SCALE, trackLayouts(doc)[0], left + width - 1, box(doc, "Spawn").top + 5).action.type).toBe("Spawn");
});

test("a folded line has each block at its time, and blocks that run together share its height", () => {
  const doc = docOf([repeat(sequence(spawn(move, turn), wait(1)), 3), sequence(wait(1), A.fadeOut(0.5))]);
  const [row] = layOutRows(doc, { folded: new Set(["a"]) }).rows;
  const { bars, start, end } = foldedLine(row.folded);
  expect([row.height, start, end]).toEqual([LINE, 0, 6]);
  expect(bars.map((bar) => [bar.box.action.type, bar.start, bar.end, bar.top - bars[0].top, bar.height])).toEqual([
    ["MoveBy", 0, 1, 0, 7],
    ["RotateBy", 0, 1, 8, 7],
    ["Repeat", 2, 6, 0, 15],
    ["FadeOut", 1, 1.5, 0, 15],
  ]);
});

test("animated nodes only keeps the nodes with tracks, those aimed at, and the selected one", () => {
  const nodes = [
    { id: "root", children: [{ id: "a", children: [{ id: "x", children: [{ id: "b" }] }] }] },
    { id: "c" },
  ];
  const doc = docOf(A.targeted("b", move), { nodes });
  expect(namesOf(doc, { animatedOnly: true })).toEqual(["a", "·b"]);
  expect(namesOf(doc, { animatedOnly: true, opened: new Set(["c"]) })).toEqual(["a", "·b", "c"]);
});

test("a starting pose has no row, and nothing is added to its track", () => {
  const doc = docOf([startingPose, move, { target: "b", action: startingPose }]);
  const { rows } = layOutRows(doc);
  expect(rows.map(({ layout }) => layout?.root.action.type)).toEqual(["MoveBy", undefined]);
  expect(rows[0].layout.root.top).toBeGreaterThan(rows[0].poseY);
  expect(placeAtTime(doc, "a", 2, 1)).toEqual({ kind: "at", anchor: id(doc, "MoveBy"), offset: 2 });
  expect(placeAtTime(doc, "b", 0, 1)).toEqual({ kind: "track", node: "b", offset: 0 });
  expect(placeForWait(doc, "a", 0)).toEqual({ kind: "before", anchor: id(doc, "MoveBy") });
});

test("close markers take lines of their own, and none covers another", () => {
  const markersAt = (times) => times.map((time, index) => ({ name: `footfall ${index}`, time }));
  expect(markerFlags(markersAt([1, 1.01, 1.02, 2]), 300).map(({ line }) => line)).toEqual([0, 1, 2, 0]);
  const flags = markerFlags(markersAt(Array.from({ length: 12 }, (_, frame) => frame / 30)), 300);
  for (const [index, flag] of flags.entries()) {
    const next = flags.slice(index + 1).find(({ line }) => line === flag.line);
    if (next) expect(flag.time * 300 + flag.width).toBeLessThanOrEqual(next.time * 300);
  }
});

test("the column of names grows for a deep rig", () => {
  const deep = (depth) => (depth < 12 ? [{ id: `left_index_finger_${depth}`, children: deep(depth + 1) }] : []);
  expect(labelsWidth([{ id: "a" }])).toBe(LEAST_LABELS);
  expect(labelsWidth(deep(0)) - indentOf(11)).toBeGreaterThan(170);
});
