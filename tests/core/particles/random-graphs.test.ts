import { createAnimator } from "@actionline/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runs, times } from "../graphs";
import { expectSamePose, playProject } from "../helpers";
import { interpret } from "../reference/interpreter";
import { emitProjects, nestedEmitProjects } from "./graphs";

const HORIZON = 4;

const NODES = ["a", "b", "t", "u"];

const listed = (source) =>
  NODES.flatMap((node) =>
    source
      .copies(node)
      .map((pose) => ({ node, index: pose.index, poses: [pose, ...Object.values(pose.children ?? {})] })),
  );

/** Runs of an Emit that are alive together may be listed in either order, so each expected copy takes any that matches. */
function expectSameCopies(actual, expected, label) {
  const names = (copies) => copies.map(({ node, index }) => `${node} ${index}`).sort();
  expect(names(actual), label).toEqual(names(expected));
  const left = [...actual];
  for (const { node, index, poses } of expected) {
    const compare = (copy) =>
      poses.forEach(
        ({ children, age, index, template, ...pose }, at) =>
          void expectSamePose(copy.poses[at], pose, `${label}, copy ${index} on ${node}:`),
      );
    const candidates = left.filter(
      (copy) => copy.node === node && copy.index === index && copy.poses.length === poses.length,
    );
    const match = candidates.find((copy) => {
      try {
        return compare(copy) ?? true;
      } catch {
        return false;
      }
    });
    if (!match) compare(candidates[0]);
    left.splice(left.indexOf(match), 1);
  }
}

const eventNames = (events) =>
  events
    .map(
      ({ time, event, target, index, data }) =>
        `${(time + 1e-7).toFixed(4)} ${event} ${target} ${index} ${data?.volume.toFixed(6)}`,
    )
    .sort();

const early = times.map((list) => list.map((time) => time % HORIZON));

test.each([
  ["any child", emitProjects, 150],
  ["an Emit inside", nestedEmitProjects, 50],
])("with %s, the slow interpreter agrees on copies and their events, and so does an animator", (_, projects, count) => {
  let seen = 0;
  fc.assert(
    fc.property(projects, early, (project, list) => {
      const slow = interpret(project, HORIZON + 1, { seed: 3 });
      const player = playProject(project, { seed: 3 });
      expect(player.duration).toBeCloseTo(slow.duration, 9);
      for (const time of list) {
        player.seek(time);
        const expected = slow.copies(time);
        seen += expected.length;
        expectSameCopies(listed(player), expected, `at ${time}`);
      }

      const stepped = playProject(project, { seed: 3 });
      const animator = createAnimator(project, { seed: 3 });
      animator.play("main");
      for (const time of list.toSorted((a, b) => a - b)) {
        stepped.step(Math.max(0, time - stepped.time));
        animator.step(Math.max(0, time - animator.time));
        player.seek(time);
        expectSameCopies(listed(stepped), listed(player), `stepped to ${time}`);
        expectSameCopies(listed(animator), listed(player), `an animator at ${time}`);
      }
      expect(eventNames(stepped.fired)).toEqual(eventNames(slow.events(stepped.time)));
      expect(stepped.fired.filter(({ time }, at) => time < stepped.fired[at - 1]?.time - 1e-9)).toEqual([]);
    }),
    runs(count),
  );
  expect(seen).toBeGreaterThan(count);
});
