import * as A from "@actionline/core";
import { explain, lintClip } from "@actionline/core/lint";
import { expect, test } from "vitest";
import { documentOf } from "./helpers";

const projectOf = (action, node) =>
  A.loadProject(documentOf([{ target: "a", action }], { nodes: [{ id: "a", ...node }] }));

test.each([
  [A.fadeIn(1), {}, ["FadeIn"]],
  [A.fadeIn(1), { opacity: 0 }, []],
  [A.sequence(A.fadeOut(1), A.fadeIn(1)), {}, []],
  [A.repeatForever(A.sequence(A.fadeIn(1), A.fadeOut(1))), {}, []],
  [A.repeat(A.rotateTo(1, 40), 3), {}, ["Repeat"]],
  [A.repeatForever(A.scaleTo(1, 2, 2)), {}, ["RepeatForever"]],
  [A.repeat(A.jumpTo(1, 0, 0, 50, 1), 3), {}, []],
  [A.repeat(A.sequence(A.rotateTo(1, 40), A.rotateTo(1, 0)), 3), {}, []],
])("%#: a block that does nothing", (action, node, types) => {
  const warnings = lintClip(projectOf(action, node), "main");
  expect(warnings.map(({ code, action }) => `${code} ${action.type}`)).toEqual(
    types.map((type) => `no-effect ${type}`),
  );
});

test("a ReverseTime accounts for a value whose block has yet to play", () => {
  const project = projectOf(A.reverseTime(A.sequence(A.rotateBy(1, 90), A.delayTime(1))));
  const at = (time) =>
    explain(project, "main", "a", "rotation", time).map(({ action, role }) => `${action.type} ${role}`);
  expect([at(0.5), at(1.5)]).toEqual([["ReverseTime sets"], ["RotateBy sets"]]);
});
