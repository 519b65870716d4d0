import * as A from "@actionline/core";
import fc from "fast-check";
import { test } from "vitest";
import { openDoc } from "../../renderer/src/edits/create";
import { narrowed } from "../../renderer/src/preview/narrow";
import { projects, runs, times } from "../core/graphs";
import { expectSamePose, playProject } from "../core/helpers";
import { docOf } from "./helpers";

function expectSamePositions(project, node, list) {
  const [whole, narrow] = [project, narrowed(project, node, ["x", "y"])].map((each) => each && playProject(each));
  const rest = playProject({ ...project, clips: [{ name: "main", tracks: [] }] });
  for (const time of list) {
    const { x, y } = whole.at(time, node);
    expectSamePose((narrow ?? rest).at(time, node), { x, y }, `${node} at ${time}:`);
  }
}

test("a narrowed project gives a node the same positions", () => {
  fc.assert(
    fc.property(projects(), fc.constantFrom("a", "b"), times, (project, node, list) =>
      expectSamePositions(openDoc(project).project, node, list),
    ),
    runs(300),
  );
});

test("narrowing keeps random draws, a Stagger's turns, a followed node and a removal", () => {
  const random = { random: [50, 150] };
  const nodes = [{ id: "a", children: [{ id: "one" }, { id: "two" }] }, { id: "camera" }];
  const tracks = [
    {
      type: "Stagger",
      each: 0.3,
      child: A.sequence(A.rotateBy({ random: [0.1, 0.5] }, random), A.moveBy(2, random, 9)),
    },
    { target: "camera", action: { type: "Follow", target: "two" } },
    A.sequence(A.delayTime(1.5), A.removeSelf()),
  ];
  const { project } = docOf(tracks, { nodes });
  for (const node of ["one", "two", "camera"]) expectSamePositions(project, node, [0.5, 1, 1.4, 2, 3]);
});
