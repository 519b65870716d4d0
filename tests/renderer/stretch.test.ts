import * as A from "@actionline/core";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { markersOf, withMarkers } from "../../renderer/src/edits/clips/clips";
import { withMarkersAlong } from "../../renderer/src/layout/markers";
import { stretchBlocks, stretchBy } from "../../renderer/src/layout/retime";
import { trackLayouts } from "../../renderer/src/layout/rows";
import { runs } from "../core/graphs";
import { withSelected } from "./block-commands";
import { box, docOf, id } from "./helpers";

vi.mock("../../renderer/src/host/current", () => ({ host: {} }));
vi.mock("../../renderer/src/state/navigation");

const { sequence, spawn, repeat, delayTime: wait } = A;
const move = (frames) => A.moveBy(frames / 60, 100, 0);
const inFrames = (time) => Number((time * 60).toFixed(4)) + 0;
const boxesOf = (doc) => trackLayouts(doc).flatMap(({ boxes }) => boxes);
const rootsOf = (doc) => trackLayouts(doc).map(({ root }) => root);
const leafEnds = (doc) => boxesOf(doc).flatMap(({ shape, end }) => (shape === "leaf" ? inFrames(end) : []));
const markerFrames = (doc) => markersOf(doc).map(({ time }) => inFrames(time));
const marked = (doc, ...frames) =>
  withMarkers(
    doc,
    frames.map((frame) => ({ name: `m${frame}`, time: frame / 60 })),
  );

const frames = fc.integer({ min: 1, max: 40 });
const { tree } = fc.letrec((tie) => {
  const children = fc.array(tie("tree"), { minLength: 1, maxLength: 4 });
  return {
    tree: fc.oneof(
      { maxDepth: 3 },
      frames.map(move),
      fc.tuple(frames, tie("tree")).map(([delay, child]) => sequence(wait(delay / 60), child)),
      children.map((list) => sequence(...list)),
      tie("tree").map((child) => A.reverseTime(child)),
      children.map((list) => spawn(...list)),
      fc.tuple(tie("tree"), fc.integer({ min: 2, max: 5 })).map(([child, times]) => repeat(child, times)),
    ),
  };
});

test("a stretch puts every edge on a frame, and loses no block", () => {
  fc.assert(
    fc.property(fc.array(tree, { minLength: 1, maxLength: 3 }), fc.integer({ min: 20, max: 300 }), (trees, percent) => {
      const doc = docOf(trees);
      const result = stretchBlocks(doc, rootsOf(doc), 0, percent / 100, "ripple", { edge: -1 });
      expect(leafEnds(result)).toHaveLength(leafEnds(doc).length);
      for (const { start, end } of boxesOf(result)) {
        expect([inFrames(start) % 1, inFrames(end) % 1]).toEqual([0, 0]);
        expect(inFrames(end - start)).toBeGreaterThanOrEqual(1);
      }
    }),
    runs(200),
  );
});

test("a row of blocks ends where it was stretched to, also when its edges fall midway between frames", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 2, max: 12 }), { minLength: 2 }), (lengths) => {
      const doc = docOf(sequence(...lengths.map(move)));
      const ends = leafEnds(doc).map((end) => Math.round(end * 1.5));
      expect(leafEnds(stretchBlocks(doc, rootsOf(doc), 0, 1.5, "ripple", { edge: -1 }))).toEqual(ends);
    }),
    runs(50),
  );
});

test("edges that were together on two nodes are together after it, and so are their markers", () => {
  const tracks = [sequence(move(7), move(7), move(16)), { target: "b", action: sequence(move(14), move(16)) }];
  const doc = marked(docOf(tracks), 0, 14, 20, 30, 40);
  const roots = rootsOf(doc);
  const stretched = stretchBlocks(doc, roots, 0, 41 / 30, "ripple", { edge: 41 / 60 });
  const result = withMarkersAlong(
    doc,
    stretched,
    roots.map((root) => root.id),
    true,
  );
  expect(leafEnds(result)).toEqual([10, 19, 41, 19, 41]);
  expect(markerFrames(result)).toEqual([0, 19, 27, 41, 51]);
});

test("a reversed block keeps its proportions", () => {
  const doc = docOf(sequence(move(10), A.reverseTime(sequence(move(5), move(15)))));
  expect(leafEnds(stretchBy(doc, box(doc, "Sequence"), 1.3))).toEqual([13, 39, 32]);
});

test("a marker stays with a block that was not stretched", () => {
  const doc = marked(docOf([sequence(move(10), move(20)), { target: "b", action: move(25) }]), 10, 20);
  const result = stretchBy(doc, box(doc, "Sequence"), 2);
  expect(markerFrames(result)).toEqual([20, 20]);
});

test("a typed length is kept exactly, with the edges inside it on frames", () => {
  const doc = docOf(sequence(move(10), move(10), move(10)));
  expect(leafEnds(stretchBy(doc, box(doc, "Sequence"), 40.5 / 30))).toEqual([14, 27, 40.5]);
});

test("lengthening a frame at a time shares the frames among the blocks", () => {
  const doc = marked(docOf(sequence(move(10), move(10), move(10))), 10);
  const result = withSelected(doc, [id(doc, "Sequence")], ...Array(6).fill("longer"));
  expect([leafEnds(result), markerFrames(result)]).toEqual([[12, 24, 36], [12]]);
});
