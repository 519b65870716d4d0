import * as A from "@actionline/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldOf, infoOf } from "../../renderer/src/edits/blocks/blocks";
import { drivesPosition } from "../../renderer/src/edits/blocks/positions";
import { paramsIn } from "../../renderer/src/edits/blocks/values";
import { Refusal, seedOf } from "../../renderer/src/edits/doc";
import { boxOf, trackLayouts } from "../../renderer/src/layout/rows";
import { pathPoints, pointMover } from "../../renderer/src/preview/path-points";
import { poser } from "../../renderer/src/preview/posing";
import { poseAt } from "../../renderer/src/preview/probe";
import { pathHandles } from "../../renderer/src/scene/handles";
import { arrange, sceneOf } from "../../renderer/src/scene/scene";
import { runs, smoothEases } from "../core/graphs";
import { blocksOf, box, docOf, id, plain, shape } from "./helpers";
import { stagedDocs } from "./stages";

const near = (spot, digits = 3) => spot.map((value) => expect.closeTo(value, digits));
const pointsOf = (doc, type) => Object.fromEntries(pathPoints(doc, id(doc, type)).map(({ key, at }) => [key, at]));
const drag = (doc, type, key, dx, dy) => pointMover(doc, box(doc, type), key)(doc, dx, dy);
const rise = A.moveBy(2, 0, 120);
const curve = A.bezierBy(1, [0, 50], [200, 50], [300, 0]);

test.each([
  [A.jumpBy(1, 300, 0, 80, 1), { end: [300, 60], height: [150, 110] }],
  [A.moveTo(1, 300, 0, "BackOut"), { end: [300, 60] }],
  [curve, { c1: [0, 70], c2: [200, 90], end: [300, 60] }],
  [
    A.catmullRomBy(
      1,
      [
        [0, 0],
        [50, 0],
        [90, 0],
      ],
      "QuadIn",
    ),
    { 0: [0, 0], 1: [50, 60 * Math.SQRT1_2], 2: [90, 60] },
  ],
])("beside another move, the handles of $type are where the node goes", (action, expected) => {
  const wanted = Object.entries(expected).map(([key, spot]) => [key, near(spot)]);
  expect(pointsOf(docOf([action, rise]), action.type)).toEqual(Object.fromEntries(wanted));
});

test("a Place that follows, here or in the next lap, does not take the end's handle along", () => {
  for (const action of [A.sequence(curve, A.place(7, 7)), A.repeat(A.sequence(A.place(0, 0), curve), 2)]) {
    expect(pointsOf(docOf(action), "BezierBy").end).toEqual(near([300, 0]));
  }
  expect(pointsOf(docOf(A.sequence(A.place(7, 8), A.place(1, 1))), "Place").end).toEqual([7, 8]);
});

test("a Bézier's control follows its end, whether the handle or the node is dragged", () => {
  const doc = docOf(curve);
  for (const result of [drag(doc, "BezierBy", "end", 10, 20), poser(doc, ["a"], "move", 1).apply(doc, [[10, 20]])]) {
    expect(plain(blocksOf(result)[0])).toEqual(A.bezierBy(1, [0, 50], [210, 70], [310, 20]));
  }
});

test("a control that is bound like the end moves by its offset, and leaves the end alone", () => {
  const action = A.bezierTo(1, [0, 0], [{ param: "far" }, 50], [{ param: "far" }, 0]);
  const doc = docOf([], { clips: [{ name: "main", params: { far: 300 }, tracks: [{ target: "a", action }] }] });
  expect(pointsOf(drag(doc, "BezierTo", "c2", -40, 0), "BezierTo")).toMatchObject({
    c2: near([260, 50]),
    end: [300, 0],
  });
});

test("a handle that another block overrides says so", () => {
  const doc = docOf([curve, A.follow("b")]);
  expect(() => drag(doc, "BezierBy", "end", 10, 20)).toThrow(/Another block decides/);
});

/** The whole project as a game plays it, carried down the tree. */
function stageAt({ project }, time) {
  const player = A.createPlayer(project, { seed: seedOf(project) });
  player.seek(Math.max(0, time));
  const scene = sceneOf(project, new Map([..."abcdef"].map((node) => [node, player.pose(node)])), new Map());
  arrange(scene);
  return scene;
}

const moversOf = (doc) =>
  trackLayouts(doc)
    .flatMap(({ boxes }) => boxes)
    .filter(({ action, never, off, timing }) => drivesPosition(action) && !never && !off && timing.length)
    .slice(0, 3);

const moving = (settings) => stagedDocs(settings).filter((doc) => moversOf(doc).length > 0);

test("in any clip, a block's last handle is where the node is on the stage as the block ends", () => {
  fc.assert(
    fc.property(moving({ depth: 3, eases: smoothEases }), (doc) => {
      for (const block of moversOf(doc)) {
        const { start, end, flipped, action, timing } = block;
        const isLate = (infoOf(action).mode === "from") === flipped;
        // An ease may be flat or steep there, so the node is looked for at several distances from the edge.
        const misses = [0, 1e-8, 1e-6, 1e-4, 1e-3, 0.01, 0.03].map((inset) => {
          const item = stageAt(doc, isLate ? end - inset : start + inset).byId.get(timing.node);
          const handles = pathHandles(item, block, pathPoints(doc, block.id));
          const [x, y] = handles.findLast(({ key }) => key !== "height").at;
          return Math.hypot(x - item.matrix.e, y - item.matrix.f);
        });
        expect(Math.min(...misses)).toBeLessThan(0.5);
      }
    }),
    runs(100),
  );
});

test("in any clip, a dragged handle goes with the pointer along each axis that it can move on", () => {
  let moved = 0;
  fc.assert(
    fc.property(moving({ depth: 3 }), fc.nat(), (doc, pick) => {
      // A parameter may be used in any way elsewhere, so that nothing follows from changing it.
      for (const block of moversOf(doc).filter(({ action }) => !paramsIn(action).length)) {
        const points = pathPoints(doc, block.id);
        const { key, at } = points[pick % points.length];
        let result;
        try {
          result = pointMover(doc, block, key)(doc, 30, -20);
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
          continue;
        }
        const after = pathPoints(result, block.id).find((point) => point.key === key).at;
        for (const [axis, wanted] of [30, -20].entries()) {
          const went = after[axis] - at[axis];
          if (Math.abs(went) > 0.01) expect(went).toBeCloseTo(wanted, 0);
          moved += +(Math.abs(went) > 0.01);
        }
        expect(boxOf(result, block.id).end).toBe(block.end);
      }
    }),
    runs(100),
  );
  expect(moved).toBeGreaterThan(50);
});

test("a RotateTo that is dragged any way round plays the turn that was made", () => {
  const angle = fc.integer({ min: -800, max: 800 });
  fc.assert(
    fc.property(angle, angle, angle, (rotation, goal, dragged) => {
      const doc = docOf(A.rotateTo(1, goal), { nodes: [{ id: "a", rotation }] });
      const turnIn = (each) => poseAt(each, "a", 1).rotation - poseAt(each, "a", 0).rotation;
      const result = poser(doc, ["a"], "rotate", 1).apply(doc, [[dragged, 0]]);
      expect(turnIn(result)).toBeCloseTo(turnIn(doc) + dragged, 6);
      if (Math.abs(turnIn(result)) <= 180) expect(shape(result)).toBe("RotateTo 1");
    }),
    runs(200),
  );
});

test("in a loop a RotateTo stays one, and says how far it turns", () => {
  const doc = docOf(A.repeat(A.sequence(A.rotateTo(1, 10), A.rotateTo(1, 0)), 2));
  const { apply, note } = poser(doc, ["a"], "rotate", 1);
  expect(fieldOf(box(apply(doc, [[260, 0]]), "RotateTo").action, "angle")).toBe(-90);
  expect(note([260, 0])).toBe("A RotateTo takes the short way, and turns by -90°");
});
