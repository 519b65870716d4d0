// What the tests of posing share.
import { createPlayer } from "@actionline/core";
import { expect } from "vitest";
import { seedOf } from "../../renderer/src/edits/doc";
import { assertValid } from "../../renderer/src/edits/validate";
import { setPose } from "../../renderer/src/preview/poses/set-pose";
import { docOf } from "./helpers";

/** As a game plays the saved project. */
export function shown({ project, clipIndex }, time, node = "a") {
  const player = createPlayer(JSON.parse(JSON.stringify(project)), {
    clip: project.clips[clipIndex].name,
    seed: seedOf(project),
  });
  player.seek(time);
  return { ...player.pose(node) };
}

/** `wanted` has a value for each time. */
export function expectPoses(doc, property, wanted, node = "a") {
  const found = Object.keys(wanted).map((time) => [
    time,
    Number(Number(shown(doc, +time, node)[property]).toFixed(3)) + 0,
  ]);
  expect(Object.fromEntries(found)).toEqual(wanted);
}

/** Each pose is `[time, values, options?]`, for node "a". */
export function posed(doc, ...poses) {
  return poses.reduce((before, [time, values, options]) => {
    const after = setPose(before, "a", time, values, options);
    assertValid(before.project, after.project);
    return after;
  }, doc);
}

export const blank = (more) => docOf([], { version: 2, ...more });

export const looping = (tracks, more) => {
  const doc = docOf(tracks, { version: 2, ...more });
  return { ...doc, project: { ...doc.project, clips: [{ ...doc.project.clips[0], loop: true }] } };
};
