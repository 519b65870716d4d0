import * as A from "@actionline/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importClips } from "../../renderer/src/edits/clips/code";
import { clipOf, Refusal } from "../../renderer/src/edits/doc";
import { CHANNELS, channelOfProperty, looksAlike } from "../../renderer/src/edits/poses/channels";
import { assertValid } from "../../renderer/src/edits/validate";
import { closeLoop } from "../../renderer/src/preview/poses/close-loop";
import { deletePoses } from "../../renderer/src/preview/poses/delete-pose";
import { marksOf } from "../../renderer/src/preview/poses/marks";
import { offsetPhase } from "../../renderer/src/preview/poses/phase";
import { retimePoses } from "../../renderer/src/preview/poses/retime";
import { holdPose } from "../../renderer/src/preview/poses/set-pose";
import { byFamily, actions as graphs, pick, projectOf, runs } from "../core/graphs";
import { blocksOf, box, docOf, id, plain, shape } from "./helpers";
import { blank, expectPoses, looping, posed, shown } from "./posed";

const turned = (...pairs) => posed(blank(), ...pairs.map(([time, rotation]) => [time, { rotation }]));
const swing = A.repeatForever(A.sequence(A.rotateBy(0.5, 40), A.rotateBy(0.5, -40)));
const markTimes = (doc) => marksOf(doc, "a").map(({ time }) => Number(time.toFixed(6)));

describe("a pose", () => {
  test("inside a block splits it, and the node never snaps", () => {
    const doc = turned([1, 90], [0.5, -30]);
    expect(plain(clipOf(doc).tracks)).toEqual([
      { target: "a", action: plain(A.sequence(A.rotateBy(0.5, -30), A.rotateBy(0.5, 120))) },
    ]);
  });

  test("that changes leaves the later ones, unless they are to follow", () => {
    const doc = turned([1, 10], [2, 20], [3, 30]);
    expectPoses(posed(doc, [1, { rotation: 15 }]), "rotation", { 1: 15, 2: 20, 3: 30 });
    expectPoses(posed(doc, [1, { rotation: 15 }, { shiftLater: true }]), "rotation", { 0: 0, 1: 15, 2: 25, 3: 35 });
  });

  test("of another property gets a lane of the same track", () => {
    const doc = posed(blank(), [1, { x: 50 }], [0.5, { opacity: 0 }], [2, { x: 0, y: 10 }]);
    expect(shape(doc)).toBe("Spawn[Sequence[MoveBy 1, MoveBy 1], FadeTo 0.5]");
  });

  test("in a wait leads there and back", () => {
    const doc = posed(docOf(A.sequence(A.moveBy(1, 10, 0), A.delayTime(1), A.moveBy(1, 10, 0))), [1.5, { y: 8 }]);
    expect(shape(doc)).toBe("Sequence[MoveBy 1, MoveBy 0.5, MoveBy 0.5, MoveBy 1]");
    expectPoses(doc, "y", { 1: 0, 1.5: 8, 2: 0 });
    expect(shape(posed(doc, [1.5, { y: 0 }]))).toBe("Sequence[MoveBy 1, DelayTime 1, MoveBy 1]");
  });

  test("at time 0 is this clip's own, and goes when it is the rest pose again", () => {
    const before = turned([1, 90]);
    const doc = posed(before, [0, { rotation: 20, x: 5, visible: false }]);
    expect(doc.project.nodes).toBe(before.project.nodes);
    expect(shape(doc)).toBe("Spawn[MoveBy 0, RotateTo 0, Hide] | RotateBy 1");
    expectPoses(doc, "rotation", { 0: 20, 1: 90 });
    expect(shape(posed(doc, [0, { rotation: 0, x: 0, visible: true }]))).toBe("RotateBy 1");
  });

  test("can be whole turns away", () => {
    expectPoses(turned([1, 90], [2, 0], [1, 450]), "rotation", { 0.5: 225, 1: 450, 2: 0 });
  });

  test.each([
    [A.jumpBy(1, 100, 0, 40, 3)],
    [A.bezierTo(1, [0, 50], [200, 50], [300, 0], "SineInOut")],
    [A.moveBy(1, 100, 30, "QuadOut")],
  ])("that only holds what %j shows keeps its path", (action) => {
    const before = docOf(action);
    const doc = holdPose(before, "a", channelOfProperty("x"), 0.4);
    expect(markTimes(doc)).toContain(0.4);
    for (let time = 0; time <= 1; time += 0.05) {
      const [old, now] = [shown(before, time), shown(doc, time)];
      expect(Math.hypot(old.x - now.x, old.y - now.y)).toBeLessThan(1.5);
    }
  });

  test("inside a path through places becomes one of them", () => {
    const doc = posed(
      docOf(
        A.catmullRomTo(1, [
          [0, 0],
          [100, 50],
          [200, 0],
        ]),
      ),
      [0.25, { x: 20, y: 70 }],
    );
    expectPoses(doc, "y", { 0: 0, 0.2499999: 70, 0.25: 70, 0.625: 50, 1: 0 });
  });

  test("keeps the parameter that a later pose ends at", () => {
    const tracks = [{ target: "a", action: A.moveTo(1, { param: "far" }, 0) }];
    const doc = posed(blank({ clips: [{ name: "main", params: { far: 300 }, tracks }] }), [0.5, { x: 20 }]);
    expect(box(doc, "MoveTo", 1).action.x).toEqual({ param: "far" });
    expect(clipOf(posed(doc, [1, { x: 250 }])).params).toEqual({ far: 250 });
  });

  test("before a Place keeps where the move arrives", () => {
    const doc = posed(docOf(A.sequence(A.moveBy(1, 100, 0), A.place(0, 0))), [0.5, { x: 20 }]);
    expectPoses(doc, "x", { 0.5: 20, 0.999999: 100, 1: 0 });
  });

  test("at the end of a From leaves the rest pose alone", () => {
    const before = docOf(A.sequence(A.delayTime(1), A.fadeFrom(1, 0, "SineOut")));
    const doc = posed(before, [2, { opacity: 200 }]);
    expectPoses(doc, "opacity", { 0: 0, 1: 0, 2: 200 });
    expect(doc.project.nodes).toBe(before.project.nodes);
    expect(box(doc, "FadeTo", 1).action.ease).toBe("SineOut");
    expect(shape(posed(before, [0.3, { opacity: 50 }]))).toBe(shape(before));
  });

  test("of a frame is an instant, or changes the frame that an Animate shows", () => {
    const nodes = [{ id: "a", frame: "idle" }];
    const doc = posed(blank({ nodes }), [0.5, { frame: "hurt" }], [1, { frame: "idle" }]);
    expect([0.4, 0.5, 1].map((time) => shown(doc, time).frame)).toEqual(["idle", "hurt", "idle"]);
    const run = posed(docOf(A.animate(["r1", "r2", "r3"], 0.1), { nodes }), [0.15, { frame: "x" }]);
    expect(blocksOf(run)[0].frames).toEqual(["r1", "x", "r3"]);
  });

  test("on one child of a Stagger leaves the others", () => {
    const nodes = [{ id: "row", children: [{ id: "a" }, { id: "b" }] }];
    const doc = posed(docOf({ target: "row", action: A.stagger(0.5, A.scaleTo(1, 2, 2)) }, { nodes }), [
      0.5,
      { scaleX: 3 },
    ]);
    expectPoses(doc, "scaleX", { 0: 1, 0.5: 3, 1: 2 });
    expectPoses(doc, "scaleX", { 0.5: 1, 1: 1.5, 1.5: 2 }, "b");
  });

  test("that another block decides is refused", () => {
    expect(() => posed(docOf(A.follow("b")), [1, { x: 5 }])).toThrow(/Another block decides the position of “a” at 1/);
  });
});

describe("in a loop", () => {
  test.each([0.25, 3.25])("a pose at %d s is in every lap, which still closes", (time) => {
    const doc = posed(docOf(swing), [time, { rotation: -10 }]);
    expect(shape(doc)).toBe("RepeatForever[Sequence[RotateBy 0.25, RotateBy 0.25, RotateBy 0.5]]");
    expectPoses(doc, "rotation", { 0.25: -10, 0.5: 40, 1: 0, 7.25: -10, 8: 0 });
  });

  test.each([0, 1, 2])("the pose at %d s is both its ends", (time) => {
    expectPoses(posed(docOf(swing), [time, { rotation: 5 }]), "rotation", { 0: 5, 0.5: 40, 1: 5, 9: 5 });
  });

  test("shifting later poses stops at its end", () => {
    const doc = posed(docOf(swing), [0.25, { rotation: 30 }, { shiftLater: true }]);
    expectPoses(doc, "rotation", { 0.25: 30, 0.5: 50, 1: 0 });
  });

  test("that travels, the end of a lap says how far each gets", () => {
    const doc = posed(docOf(A.repeat(A.moveBy(1, 10, 0), 3)), [2, { x: 50 }]);
    expectPoses(doc, "x", { 1: 25, 2: 50, 3: 75 });
  });

  test("beside an entrance, a pose is the entrance's while that runs", () => {
    const hover = A.repeatForever(A.sequence(A.moveBy(0.5, 0, 10), A.moveBy(0.5, 0, -10)));
    const before = docOf([hover, A.moveBy(3, 300, 0)]);
    const doc = posed(before, [3, { x: 200 }]);
    expect(clipOf(doc).tracks[0]).toBe(clipOf(before).tracks[0]);
    expectPoses(posed(doc, [4.5, { y: 30 }]), "y", { 4: 0, 4.5: 30, 5: 0 });
  });

  test("of a whole clip, a new property comes back too", () => {
    const doc = posed(looping(swing.child), [0.25, { y: 12 }]);
    expectPoses(doc, "y", { 0.25: 12, 0.999999: 0, 1.25: 12 });
    expectPoses(posed(doc, [1, { rotation: 7 }]), "rotation", { 0: 7, 0.5: 40, 0.999999: 7 });
  });
});

describe("retiming", () => {
  const at = (time, properties) => [{ node: "a", time, properties }];

  test("moves one pose, and no other", () => {
    const doc = retimePoses(turned([1, 10], [2, 20], [3, 30]), at(2), -0.5);
    expectPoses(doc, "rotation", { 1: 10, 1.5: 20, 3: 30 });
  });

  test("takes all of its properties and its events along, or only those asked for", () => {
    const steps = A.sequence(A.moveBy(1, 10, 0), A.callFunc("step"), A.moveBy(1, 10, 0));
    const before = docOf(A.spawn(steps, A.sequence(A.delayTime(1), A.fadeOut(1))));
    expect(shape(retimePoses(before, at(1), 0.25))).toBe(
      "Spawn[Sequence[MoveBy 1.25, CallFunc, MoveBy 0.75], Sequence[DelayTime 1.25, FadeOut 0.75]]",
    );
    expect(markTimes(retimePoses(before, at(1, ["opacity"]), -1))).toEqual([0, 1, 2]);
  });

  test("takes a marker along with a whole column only", () => {
    const tracks = ["a", "b"].map((target) => ({ target, action: A.moveBy(1, 10, 0) }));
    const doc = blank({ clips: [{ name: "main", tracks, markers: [{ name: "step", time: 1 }] }] });
    const timeAfter = (poses) => clipOf(retimePoses(doc, poses, 0.5)).markers[0].time;
    expect([timeAfter(at(1)), timeAfter([...at(1), { node: "b", time: 1 }])]).toEqual([1, 1.5]);
  });

  test("holds the starting pose for longer", () => {
    const doc = retimePoses(turned([1, 90], [0, 10]), at(0), 0.25);
    expectPoses(doc, "rotation", { 0: 10, 0.25: 10, 1: 90 });
  });

  test("of a lap's end changes the lap, and what follows the loop", () => {
    const doc = retimePoses(docOf(A.sequence(A.repeat(swing.child, 2), A.fadeOut(1))), at(1), 0.5);
    expect(shape(doc)).toBe("Sequence[Repeat×2[Sequence[RotateBy 0.5, RotateBy 1]], FadeOut 1]");
  });

  test.each([
    [A.speed(A.sequence(A.rotateBy(1, 10), A.rotateBy(1, 10)), 2)],
    [{ ...A.sequence(A.rotateBy(0.25, 10), A.rotateBy(0.75, 10)), ease: "QuadIn" }],
    [A.reverseTime(A.sequence(A.rotateBy(0.5, 10), A.rotateBy(0.5, 10)))],
  ])("is in real time inside %j", (action) => {
    expect(markTimes(retimePoses(docOf(action), at(0.5), 0.2))).toEqual([0, 0.7, 1]);
  });

  test("moves the setters of code that was pasted later in the clip", () => {
    const setters = { ...A.spawn(A.scaleTo(0, 0, 0)), name: "Starting pose" };
    const clips = [{ name: "pop", tracks: [{ target: "a", action: A.sequence(setters, A.scaleTo(1, 1, 1)) }] }];
    const [doc] = importClips(blank(), { clips, nodes: [], time: 1 });
    expect(box(doc, "Spawn").action.name).toBeUndefined();
    expectPoses(retimePoses(doc, at(1), -0.5), "scaleX", { 0.4: 1, 0.5: 0, 2: 1 });
  });

  test("does not pass another pose", () => {
    expect(() => retimePoses(turned([1, 10], [2, 20]), at(1), 1)).toThrow(/cannot pass/);
  });
});

describe("deleting a pose", () => {
  const without = (doc, time) => deletePoses(doc, [{ node: "a", time }]);

  test("joins its blocks", () => {
    const doc = without(turned([1, 90], [0.5, -30]), 0.5);
    expect(plain(blocksOf(doc))).toEqual([plain(A.rotateBy(1, 90))]);
  });

  test("in a loop keeps it closed", () => {
    const doc = without(posed(docOf(swing), [0.25, { rotation: -10 }]), 0.5);
    expectPoses(doc, "rotation", { 0.25: -10, 0.625: -5, 1: 0, 5: 0 });
  });

  test("at the end, or at the start, takes its block away", () => {
    const before = turned([0, 5], [1, 10], [2, 20]);
    expect(markTimes(without(before, 2))).toEqual([0, 1]);
    expectPoses(without(before, 0), "rotation", { 0: 0, 1: 10, 2: 20 });
    expect(clipOf(without(before, 0)).tracks).toHaveLength(1);
  });

  test("keeps the id and the ease of the block that stays", () => {
    const before = docOf(A.sequence(A.moveBy(1, 10, 0), A.moveBy(1, 0, 10, "BackOut")));
    const doc = without(before, 1);
    expect(box(doc, "MoveBy")).toMatchObject({
      id: id(before, "MoveBy", 1),
      action: { x: 10, y: 10, ease: "BackOut" },
    });
  });
});

const VALUES = {
  x: fc.integer({ min: -200, max: 200 }),
  y: fc.integer({ min: -200, max: 200 }),
  rotation: fc.integer({ min: -500, max: 500 }),
  scaleX: pick(0, 0.5, -1, 2),
  skewY: fc.integer({ min: -60, max: 60 }),
  opacity: fc.integer({ min: 0, max: 255 }),
  g: fc.integer({ min: 0, max: 255 }),
};
const gridTime = fc.integer({ min: 0, max: 16 }).map((step) => step / 8);

test("any posing and deleting plays as keyframes do, in one track and a starting pose", () => {
  const step = fc.tuple(
    gridTime,
    fc.option(fc.oneof(...Object.entries(VALUES).map(([key, value]) => fc.record({ [key]: value })))),
  );
  fc.assert(
    fc.property(fc.array(step, { minLength: 4, maxLength: 12 }), (steps) => {
      let doc = blank();
      for (const [time, values] of steps) {
        const others = marksOf(doc, "a").filter((mark) => Math.abs(mark.time - time) > 1e-6);
        const before = doc;
        doc = values ? posed(doc, [time, values]) : deletePoses(doc, [{ node: "a", time }]);
        for (const [key, value] of Object.entries(values ?? {})) expect(shown(doc, time)[key]).toBeCloseTo(value, 3);
        for (const mark of others) {
          const [old, now] = [shown(before, mark.time), shown(doc, mark.time)];
          for (const key of mark.channels.flatMap(({ properties }) => properties))
            expect(now[key]).toBeCloseTo(old[key], 3);
        }
      }
      expect(clipOf(doc).tracks.length).toBeLessThanOrEqual(2);
    }),
    runs(60),
  );
});

test("on any graph a pose shows as it was asked for, or is refused, and other nodes stay", () => {
  let [made, refused] = [0, 0];
  const property = pick(...Object.keys(VALUES));
  fc.assert(
    fc.property(
      byFamily((leaves) => graphs(leaves, { removals: false, depth: 3 }).any),
      gridTime,
      property.chain((key) => fc.record({ [key]: VALUES[key] })),
      (action, time, values) => {
        const before = docOf([], projectOf([{ target: "a", action }]));
        let doc;
        try {
          doc = posed(before, [time, values]);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          refused++;
          return;
        }
        made++;
        expect(looksAlike(values, shown(doc, time))).toBe(true);
        const untouched = CHANNELS.flatMap(({ properties }) =>
          properties.some((key) => key in values) ? [] : properties,
        );
        for (const when of [0, 0.3, 0.77, 1.3, 2.9]) {
          const [old, now] = [shown(before, when), shown(doc, when)];
          expect(looksAlike(Object.fromEntries(untouched.map((key) => [key, old[key]])), now)).toBe(true);
          expect(looksAlike(shown(before, when, "b"), shown(doc, when, "b"))).toBe(true);
        }
      },
    ),
    runs(300),
  );
  expect(refused / made).toBeLessThan(0.02);
});

test("on any graph, poses are retimed, deleted, held and looped, or that is refused", () => {
  const edits = [
    (doc, pose) => retimePoses(doc, [pose], 0.04),
    (doc, pose) => retimePoses(doc, [pose], -0.04),
    (doc, pose) => deletePoses(doc, [pose]),
    (doc, { time, channels }) => holdPose(doc, "a", channels[0], time + 0.03),
    (doc) => offsetPhase(closeLoop(doc, 0), ["a"], 0.07),
  ];
  fc.assert(
    fc.property(
      byFamily((leaves) => graphs(leaves, { removals: false, depth: 3 }).any),
      fc.nat(),
      fc.nat(edits.length - 1),
      (action, place, edit) => {
        const before = docOf([], { ...projectOf([{ target: "a", action }]), version: 2 });
        const marks = marksOf(before, "a");
        fc.pre(marks.length > 0);
        const mark = marks[place % marks.length];
        let doc;
        try {
          doc = edits[edit](before, mark);
        } catch (error) {
          if (error instanceof Refusal) return;
          throw error;
        }
        assertValid(before.project, doc.project);
        if (edit < 2 && doc !== before && mark.time)
          expect(markTimes(doc)).toContainEqual(expect.closeTo(mark.time + (edit ? -0.04 : 0.04), 4));
      },
    ),
    runs(200),
  );
});
