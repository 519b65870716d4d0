import * as A from "@actionline/core";
import { describe, expect, test } from "vitest";
import { clipOf } from "../../renderer/src/edits/doc";
import { otherSideOf } from "../../renderer/src/edits/poses/sides";
import { closeLoop } from "../../renderer/src/preview/poses/close-loop";
import { easePoses } from "../../renderer/src/preview/poses/ease";
import { clipLength, openChannels } from "../../renderer/src/preview/poses/loops";
import { marksOf } from "../../renderer/src/preview/poses/marks";
import { offsetPhase } from "../../renderer/src/preview/poses/phase";
import { setPoses } from "../../renderer/src/preview/poses/set-pose";
import { withLayoutAtRest } from "../../renderer/src/preview/poses/to-rest";
import { copyPoses, exchangeSides, pastePoses, rigOf } from "../../renderer/src/preview/poses/transfer";
import { docOf, shape } from "./helpers";
import { blank, expectPoses, looping, posed, shown } from "./posed";

const figure = (name, x) => ({
  id: name,
  x,
  children: [
    { id: `${name} legL`, x: -10, rotation: 5, frame: "l" },
    { id: `${name} legR`, x: 10, rotation: -5, frame: "r" },
  ],
});
const stride = setPoses(blank({ nodes: [figure("a", 100), figure("b", 300)] }), [
  { node: "a", time: 0, values: { x: 104, rotation: 3 } },
  { node: "a legL", time: 0, values: { rotation: 35 } },
  { node: "a legR", time: 0, values: { rotation: -25 } },
]);
const rigAt = (time) => rigOf(stride, ["a"]).map((node) => ({ node, time }));

test.each([
  ["legL", "legR"],
  ["leg_r", "leg_l"],
  ["Left Arm", "Right Arm"],
  ["L_thigh", "R_thigh"],
  ["armFront2", "armBack2"],
  ["near shin", "far shin"],
  ["front leg left", "front leg right"],
  ["ball", undefined],
  ["background", undefined],
])("the other side of %s is %s", (id, other) => {
  expect(otherSideOf(id, ["balr", "frontground", "back leg left", id, ...(other ? [other] : [])])).toBe(other);
});

describe("a rig's pose", () => {
  test("is pasted at another time", () => {
    const moved = setPoses(stride, [{ node: "a legL", time: 1, values: { rotation: -90 } }]);
    expectPoses(pastePoses(moved, copyPoses(moved, rigAt(0)), 2, []), "rotation", { 0: 35, 1: -90, 2: 35 }, "a legL");
  });

  test("is pasted onto another rig, from where that rests", () => {
    const doc = pastePoses(stride, copyPoses(stride, rigAt(0)), 1, rigOf(stride, ["b"]));
    expect(shown(doc, 1, "b")).toMatchObject({ x: 304, rotation: 3 });
    expect(shown(doc, 1, "b legR").rotation).toBe(-25);
    expect(() => pastePoses(stride, copyPoses(stride, rigAt(0)), 1, ["b legL"])).toThrow(/of 3 nodes/);
  });

  test("swaps its sides, each keeping its art", () => {
    const doc = exchangeSides(stride, rigAt(0.5), false);
    expect(shown(doc, 0.5, "a legL")).toMatchObject({ x: -10, rotation: -15, frame: "l" });
    expect(shown(doc, 0.5, "a legR")).toMatchObject({ x: 10, rotation: 25, frame: "r" });
    expect(shown(doc, 0.5)).toMatchObject({ x: 104, rotation: 3 });
  });

  test("stays whole when a part that stood still in it is posed earlier", () => {
    const doc = posed(exchangeSides(stride, rigAt(0.5), false), [0.25, { y: 8 }]);
    expectPoses(doc, "y", { 0: 0, 0.25: 8, 0.5: 0 });
  });

  test("is mirrored about its rest pose", () => {
    const doc = exchangeSides(stride, rigAt(0.5), true);
    expect(shown(doc, 0.5)).toMatchObject({ x: 96, rotation: -3 });
    expect(["a legL", "a legR"].map((node) => shown(doc, 0.5, node).rotation)).toEqual([25, -35]);
  });

  test("becomes the rest pose where nothing changes it later, and the clip plays as it did", () => {
    const before = setPoses(stride, [{ node: "a", time: 1, values: { x: 200 } }]);
    const doc = withLayoutAtRest(before, rigOf(stride, ["a"]));
    expect(doc.project.nodes[0]).toMatchObject({ x: 100, rotation: 3 });
    expect(shape(doc)).toBe("Spawn[MoveBy 0] | MoveBy 1");
    expect(shown(doc, 0.5)).toEqual(shown(before, 0.5));
  });
});

describe("closing the loop", () => {
  const walk = exchangeSides(stride, rigAt(0.4), false);

  test("adds a way back as long as the last step", () => {
    const doc = closeLoop(walk, 0.4);
    expect([clipOf(doc).loop, clipLength(doc), openChannels(doc)]).toEqual([true, 0.8, []]);
    expect(closeLoop(doc, 0.2).project).toEqual(doc.project);
  });

  test("keeps a part that was never posed where it is in the rig's poses", () => {
    const doc = setPoses(closeLoop(walk, 0.4), [{ node: "b", time: 0.2, values: { y: 8 } }]);
    expectPoses(doc, "y", { 0: 0, 0.2: 8, 0.4: 0, 0.6: 0 }, "b");
  });

  test("keeps its eases while a pose is swapped there and back", () => {
    const eased = easePoses(closeLoop(walk, 0.4), [...rigAt(0.4), ...rigAt(0.8)], () => "SineInOut");
    const twice = [1, 2].reduce((doc) => exchangeSides(doc, rigAt(0.4), false), eased);
    expect(shown(twice, 0.1, "a legL")).toEqual(shown(eased, 0.1, "a legL"));
  });

  test("ends at a playhead that is past the clip's end", () => expect(clipLength(closeLoop(walk, 1))).toBe(1));

  test("uses the time that is left, and keeps whole turns", () => {
    const doc = closeLoop(docOf([A.rotateBy(0.5, 350, "SineOut"), A.delayTime(2)], { version: 2 }), 0);
    expect(clipLength(doc)).toBe(2);
    expect(clipOf(doc).tracks[0].action.children[1]).toMatchObject({ angle: 10, duration: 1.5, ease: "SineOut" });
  });
});

describe("an offset of the phase", () => {
  const eased = A.sequence(A.rotateBy(0.5, 40, "SineInOut"), A.rotateBy(0.5, -40, "SineInOut"));
  const withRest = A.spawn(A.sequence(A.scaleTo(0.25, 2, 2), A.delayTime(0.25), A.scaleTo(0.25, 1, 1)), A.delayTime(1));
  const blinking = A.sequence(A.delayTime(0.6), A.hide(), A.delayTime(0.4));

  test.each([
    ["a clip", looping(eased), "rotation", 0.8],
    ["a Repeat", docOf(A.repeatForever(eased)), "rotation", 0.8],
    ["a spin", docOf(A.repeatForever(A.rotateBy(1, 360))), "rotation", 1e-6],
    ["a lap with waits", looping(withRest), "scaleX", 1e-6],
    ["visibility", looping(blinking), "visible", 1e-6],
  ])("plays the loop of %s later", (_, before, property, tolerance) => {
    for (const seconds of [0.1, -0.3, 0.5]) {
      const doc = offsetPhase(before, ["a"], seconds);
      for (let time = 1.01; time < 3; time += 0.07) {
        const miss = Math.abs(shown(doc, time + seconds)[property] - shown(before, time)[property]) % 360;
        expect(Math.min(miss, 360 - miss)).toBeLessThan(tolerance);
      }
    }
  });

  test("step by step leaves no more blocks than at once", () => {
    const stepped = [1, 2, 3, 4].reduce((doc) => offsetPhase(doc, ["a"], 0.05), looping(eased));
    expect(shape(stepped)).toBe(shape(offsetPhase(looping(eased), ["a"], 0.2)));
  });

  test("and an ease give the same loop in either order", () => {
    const lagging = offsetPhase(looping(A.sequence(A.rotateBy(0.5, 40), A.rotateBy(0.5, -40))), ["a"], 0.2);
    const doc = easePoses(lagging, marksOf(lagging, "a"), () => "SineInOut");
    for (const time of [0, 0.05, 0.3, 0.8, 0.95])
      expect(shown(doc, time).rotation).toBeCloseTo(shown(offsetPhase(looping(eased), ["a"], 0.2), time).rotation, 3);
  });

  test("says what is in its way", () => {
    expect(() => offsetPhase(posed(blank(), [1, { x: 5 }]), ["a"], 0.1)).toThrow(/Nothing of this node loops/);
    expect(() => offsetPhase(looping(A.moveBy(1, 5, 0)), ["a"], 0.1)).toThrow(/Close the loop first/);
  });
});
