import * as A from "@actionline/core";
import { explain, lintClip, traceValues } from "@actionline/core/lint";
import { expect, test } from "vitest";
import { documentOf } from "./helpers";

function looping(actions, version = 2) {
  const tracks = [actions].flat().map((action) => ({ target: "a", action }));
  return A.loadProject(documentOf([], { version, clips: [{ name: "main", loop: true, tracks }] }));
}

const loopWarnings = (project) => lintClip(project, "main").filter(({ code }) => /open-loop|endless-lap/.test(code));
const out = A.moveBy(1, 100, 0);

test.each([
  ["goes out and back", A.sequence(out, A.moveBy(1, -100, 0))],
  ["turns right round", A.rotateBy(1, -720)],
  ["returns to its starting pose", A.sequence(A.place(5, 5), out, A.moveTo(1, 5, 5))],
  ["ends on another frame", A.animate(["one", "two"], 0.1)],
  ["changes its order on the way", A.sequence(A.setOrder(1), A.delayTime(1), A.setOrder(-1))],
  ["is unseen at both ends", [A.moveBy(2, 100, 0), A.sequence(A.fadeFrom(1, 0), A.fadeOut(1))]],
  ["is brighter than white at its end", A.tintBy(1, 50, 0, 0)],
  ["shakes", A.shake(1, { x: 9 })],
  ["has no length", A.place(5, 5)],
])("no warning for a loop that %s", (_, actions) => {
  expect(loopWarnings(looping(actions))).toEqual([]);
});

test.each([
  [A.sequence(out, A.moveTo(1, 20, 0)), "MoveTo", "x from 20 to 0"],
  [[out, A.rotateBy(0.5, 180)], "MoveBy", "x from 100 to 0, rotation from 180 to 0"],
  [A.sequence(A.scaleTo(0, 2, undefined), A.scaleTo(1, 1, undefined)), "ScaleTo", "scaleX from 1 to 2"],
  [A.fadeOut(1), "FadeOut", "opacity from 0 to 255"],
])("%#: a loop that does not close is told at its last block", (actions, type, jumps) => {
  const message = `The loop does not close: as a lap ends, it jumps in ${jumps}`;
  expect(loopWarnings(looping(actions))).toMatchObject([{ code: "open-loop", node: "a", action: { type }, message }]);
  expect(loopWarnings(looping(actions, 1))).toEqual([]);
});

test("an endless block keeps a clip from going round", () => {
  const project = looping([out, A.sequence(A.delayTime(1), A.repeatForever(A.rotateBy(1, 90)))]);
  expect(loopWarnings(project)).toMatchObject([{ code: "endless-lap", action: { type: "RepeatForever" } }]);
});

test("a later lap is explained as the first is", () => {
  const project = looping(A.sequence(A.rotateTo(1, 40), A.rotateTo(1, 0)));
  const roles = (causes) => causes.map(({ action, role }) => `${action.angle} ${role}`);
  expect(roles(explain(project, "main", "a", "rotation", 6.5))).toEqual(["40 sets"]);
  expect(roles(traceValues(project, "main", 6.5)("a", "rotation"))).toEqual(["40 sets"]);
});
