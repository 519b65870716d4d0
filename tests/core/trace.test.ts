import * as A from "@actionline/core";
import { lintClip, traceValues } from "@actionline/core/lint";
import fc from "fast-check";
import { expect, test } from "vitest";
import { projects, runs, times } from "./graphs";
import { documentOf } from "./helpers";
import { onlyWith } from "./only-with";
import { reusePlays } from "./reuse-graphs";

const named = (name, action) => ({ ...action, name });
const later = (seconds, action) => A.sequence(A.delayTime(seconds), action);
const projectOf = (tracks) =>
  A.loadProject(
    documentOf(
      [tracks].flat().map((each) => (each.action ? each : { target: "a", action: each })),
      { nodes: [{ id: "a" }, { id: "b" }] },
    ),
  );
const turn = (name) => named(name, A.rotateBy(1, 10));
const size = (name) => named(name, A.scaleTo(1, 2, 2));

test.each([
  [A.sequence(turn("1"), turn("2"), turn("3")), "rotation", 2.5, ["3 sets", "2 left", "1 left"]],
  [A.sequence(turn("1"), A.rotateTo(1, 5), turn("3")), "rotation", 9, ["3 left", "RotateTo left"]],
  [A.sequence(size("1"), size("2"), size("3")), "scaleX", 2.5, ["3 sets", "2 left"]],
  [A.sequence(size("1"), size("2"), A.scaleBy(1, 2, 2)), "scaleX", 3, ["ScaleBy left", "2 left"]],
  [[A.rotateBy(3, 90), later(1, A.rotateTo(1, 5))], "rotation", 2.5, ["RotateBy sets"]],
  [[A.fadeTo(3, 0), A.fadeOut(1)], "opacity", 0.5, ["FadeTo overridden", "FadeOut sets"]],
  [later(1, turn("1")), "rotation", 0.5, []],
  [later(1, A.moveFrom(1, 9, 9)), "x", 0.5, ["MoveFrom holds"]],
  [A.sequence(A.moveBy(1, 5, 0), A.place(0, 0), A.moveBy(1, 9, 0)), "x", 1.5, ["MoveBy adds", "Place left"]],
  [A.sequence(A.jumpBy(1, 5, 0, 9, 1), A.moveTo(1, 9, 0)), "x", 1.5, ["MoveTo sets", "JumpBy left"]],
  [A.sequence(A.jumpBy(1, 5, 0, 9, 1), A.moveTo(1, 9, 0)), "x", 2, ["MoveTo left"]],
  [[A.moveBy(9, 5, 0), later(1, A.removeSelf())], "x", 2, ["MoveBy stopped"]],
  [[A.follow("b"), { target: "b", action: A.moveBy(2, 9, 0) }], "x", 1, ["Follow sets", "MoveBy adds"]],
  [A.reverseTime(A.sequence(turn("1"), A.delayTime(1))), "rotation", 0.5, ["ReverseTime reverses", "1 left"]],
  [A.eased(A.sequence(turn("1"), turn("2")), "BackOut"), "rotation", 1.5, ["2 sets", "1 left"]],
  [
    A.sequence(turn("1"), A.rotateTo(1, 5), A.repeatForever(turn("lap"))),
    "rotation",
    1e6 + 0.5,
    ["lap sets", "RotateTo left"],
  ],
  [
    [named("slow", A.moveBy(2e6, 9, 0)), A.repeatForever(A.moveBy(0.1, 1, 0))],
    "x",
    1e6 + 0.05,
    ["slow adds", "MoveBy adds"],
  ],
])("%#: $1 at $2", (tracks, property, time, expected) => {
  const causes = traceValues(projectOf(tracks), "main", time)("a", property);
  expect(causes.map(({ action, role }) => `${action.name ?? action.type} ${role}`)).toEqual(expected);
});

const PROPERTIES = ["x", "y", "rotation", "scaleX", "skewX", "opacity", "r", "visible", "frame"];

function valueAt(project, node, property, time) {
  const player = A.createPlayer(project);
  player.seek(time);
  return player.pose(node)[property];
}

test("the actions that are listed give the value by themselves", () => {
  const anyProject = fc.oneof(
    projects(),
    reusePlays().map(({ project }) => project),
  );
  let listed = 0;
  fc.assert(
    fc.property(anyProject, fc.constantFrom("a", "a", "b"), times, (drawn, node, list) => {
      const project = A.loadProject(JSON.stringify(drawn));
      for (const time of list.slice(0, 3)) {
        const causesOf = traceValues(project, "main", time);
        for (const property of PROPERTIES) {
          const causes = causesOf(node, property).filter(({ role }) => role !== "overridden");
          const actions = causes.map(({ action }) => action);
          const [whole, part] = [project, onlyWith(project, actions)].map((each) =>
            valueAt(each, node, property, time),
          );
          listed += causes.length;
          // Which whole turn a RotateTo ends on does not show.
          const wrap = { rotation: 360, skewX: 180 }[property] ?? Infinity;
          const apart = typeof whole === "number" ? Math.abs(whole - part) % wrap : +(whole !== part);
          expect(Math.min(apart, wrap - apart), `${property} at ${time}`).toBeLessThan(1e-6);
        }
      }
    }),
    runs(250),
  );
  expect(listed).toBeGreaterThan(300);
});

test("an event without a name is a warning", () => {
  const warnings = lintClip(projectOf([A.callFunc(" "), A.callFunc("hit")]), "main");
  expect(warnings.map(({ code, message }) => [code, message])).toEqual([["empty-name", "CallFunc has no event name"]]);
});
