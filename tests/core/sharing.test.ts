// All plays of a clip share one compiled form. Nothing may show that they do.
import {
  ActionManager,
  clip,
  createPlayer,
  delayTime,
  loadProject,
  moveBy,
  moveTo,
  sequence,
  stagger,
} from "@actionline/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runs, times } from "./graphs";
import { expectSameEvents, expectSamePose, playProject, projectWith } from "./helpers";
import { allNodes } from "./reference/expand";
import { reusePlays } from "./reuse-graphs";

const compiledOf = (player) => player.instance.clip;

function expectSamePlay(player, fresh, list, { nodes }) {
  expect(player.duration).toBe(fresh.duration);
  for (const time of list)
    for (const { id } of allNodes(nodes)) expectSamePose(player.at(time, id), fresh.at(time, id), `${id} at ${time}:`);
  for (const each of [player, fresh]) {
    each.seek(0);
    each.step(3);
  }
  expectSameEvents(player.fired, fresh.fired);
}

test("a play after others, or a restart, shows what a first play does, for any parameters and seed", () => {
  fc.assert(
    fc.property(reusePlays(), reusePlays(), times, ({ project, options }, { options: others }, list) => {
      const wanted = { seed: 0, params: {}, ...options };
      const first = (given) => playProject(structuredClone(project), given);
      const earlier = playProject(project, others);
      earlier.seek(list[0]);
      expectSamePlay(playProject(project, wanted), first(wanted), list, project);
      expectSamePlay(earlier, first(others), list, project);
      earlier.fired.length = 0;
      earlier.restart(wanted);
      expectSamePlay(earlier, first(wanted), list, project);
    }),
    runs(150),
  );
});

test("a compiled clip is plain data, which no play changes", () => {
  fc.assert(
    fc.property(reusePlays(), times, ({ project, options }, list) => {
      const player = playProject(project, options);
      // A function anywhere in it could not be cloned.
      const before = structuredClone(compiledOf(player));
      for (const time of list) player.seek(time);
      playProject(project, { seed: 99 }).step(2);
      expect(structuredClone(compiledOf(player))).toEqual(before);
    }),
    runs(60),
  );
});

describe("plays share it", () => {
  const action = sequence(delayTime({ param: "wait" }), moveTo(1, { param: "far" }, { random: [0, 100] }));
  const project = loadProject(projectWith(action, { params: { wait: 1, far: 10 } }));
  const first = createPlayer(project);

  test.each([
    ["the starting pose", { targets: { a: { x: 70 } } }],
    ["a destination", { params: { far: 500 } }],
    ["a random amount", { seed: 5 }],
  ])("whatever %s", (_, options) => {
    expect(compiledOf(createPlayer(project, options))).toBe(compiledOf(first));
  });

  test("with those that have the same timing", () => {
    const [late, again] = [2, 2].map((wait) => createPlayer(project, { params: { wait } }));
    expect([first.duration, late.duration]).toEqual([2, 3]);
    expect(compiledOf(again)).toBe(compiledOf(late));
    expect(compiledOf(createPlayer(project))).toBe(compiledOf(first));
  });
});

describe("a project that the program changes between plays", () => {
  const endOf = (project, id = "a") => playProject(project).at(99, id).x;
  const newProject = () =>
    projectWith([sequence(moveBy(1, { param: "far" }, 0), clip("more")), stagger(0, moveBy(1, 1, 0))], {
      params: { far: 10 },
      nodes: [{ id: "a", children: [{ id: "b" }] }],
      clips: [{ name: "more", tracks: [{ target: "a", action: moveBy(1, 100, 0) }] }],
    });
  const stepsOf = ({ clips }) => clips[0].tracks[0].action.children;

  test.each([
    ["a number", (project) => (stepsOf(project)[0].x = 20), 120],
    ["a new field", (project) => (stepsOf(project)[0].disabled = true), 100],
    ["a deleted field", (project) => delete stepsOf(project)[0].x, 100],
    ["a longer list", (project) => stepsOf(project).push(moveBy(1, 5, 0)), 115],
    ["a default", ({ clips }) => (clips[0].params.far = 30), 130],
    ["a clip that it plays", ({ clips }) => (clips[1].tracks[0].action.x = 200), 210],
    ["a replaced clip", ({ clips }) => (clips[1] = { name: "more", tracks: [] }), 10],
    ["a node's pose", ({ nodes }) => (nodes[0].x = 1000), 1110],
    ["a replaced node", ({ nodes }) => (nodes[0] = { id: "a", x: 2000 }), 2110],
    ["a new child", ({ nodes }) => nodes[0].children.push({ id: "c" }), 1, "c"],
  ])("plays with %s", (_, change, expected, id = "a") => {
    const project = newProject();
    expect(endOf(project)).toBe(110);
    change(project);
    expect(endOf(project, id)).toBe(expected);
  });

  test("and so does an action that a manager has run before", () => {
    const [manager, target, action] = [new ActionManager(), { x: 0, y: 0 }, moveBy(1, 10, 0)];
    for (const x of [10, 500]) {
      manager.run(target, Object.assign(action, { x }));
      manager.update(1);
    }
    expect(target.x).toBe(510);
    expect(() => manager.run(target, Object.assign(action, { duration: -1 }))).toThrow("duration");
  });
});
