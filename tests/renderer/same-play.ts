import { createPlayer, loadProject } from "@actionline/core";
import { expect } from "vitest";
import { clipOf } from "../../renderer/src/edits/doc";
import { nodeIndex } from "../../renderer/src/edits/nodes/node-tree";
import { expectSamePose } from "../core/helpers";

/** Both documents' current clips show the same poses at many times. */
export function expectSamePlay(before, after, steps = 40) {
  const [one, other] = [before, after].map((doc) => createPlayer(loadProject(doc.project), { clip: clipOf(doc).name }));
  expect(other.duration).toBeCloseTo(one.duration, 6);
  for (let step = 0; step <= steps; step++) {
    const time = (Math.min(one.duration, 8) * (step + 0.137)) / steps;
    for (const player of [one, other]) player.seek(time);
    for (const id of nodeIndex(before.project.nodes).keys())
      expectSamePose(other.pose(id), one.pose(id), `${id} at ${time}`);
  }
}
