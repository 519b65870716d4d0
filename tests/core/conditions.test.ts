import {
  ActionManager,
  callFunc,
  clip,
  createPlayer,
  delayTime,
  eased,
  fadeFrom,
  ifElse,
  loadProject,
  moveBy,
  moveTo,
  repeatForever,
  reverse,
  reverseTime,
  sequence,
  sound,
  spawn,
  speed,
  stagger,
} from "@actionline/core";
import {
  exportDeclarations,
  exportProject,
  jsonSchema,
  saveProject,
  trackTimer,
  version2Features,
} from "@actionline/core/authoring";
import { lintClip } from "@actionline/core/lint";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { namesOf, playProject, projectWith } from "./helpers";

const nodes = [{ id: "a", children: [{ id: "b" }, { id: "c" }, { id: "d", children: [{ id: "e" }, { id: "f" }] }] }];
const fileOf = (action, more = {}) =>
  projectWith(action, { version: 2, nodes, params: { stars: 2, mode: "easy" }, ...more });
const play = (action, params = {}, more = {}) => playProject(fileOf(action, more), { params });

const stars = { param: "stars" };
const index = { builtin: "index" };
const starsAre = (is, value) => ({ param: "stars", is, value });
const enough = starsAre(">=", 2);
const across = (player, time, ids = ["b", "c", "d"]) => ids.map((id) => player.at(time, id).x);

describe("If", () => {
  const choice = ifElse(enough, sequence(fadeFrom(2, 0), callFunc("yes")), sequence(moveBy(1, 10, 0), callFunc("no")));

  test.each([
    [3, 2, "yes", 0, 0],
    [1, 1, "no", 255, 10],
  ])("with %d stars has the length, events and From values of one branch", (given, duration, event, opacity, x) => {
    const player = play(choice, { stars: given });
    expect([player.duration, player.pose("a").opacity]).toEqual([duration, opacity]);
    player.step(5);
    expect([namesOf(player.fired), player.pose("a").x]).toEqual([[event], x]);
  });

  test("compares text, and has no length without a branch", () => {
    const hard = ifElse({ param: "mode", is: "==", value: "hard" }, delayTime(1));
    expect([play(hard).duration, play(hard, { mode: "hard" }).duration]).toEqual([0, 1]);
  });

  test("chooses for each child of a Stagger", () => {
    const lit = stagger(0, ifElse(starsAre(">", index), moveBy(1, 10, 0), moveBy(1, -10, 0)));
    expect(across(play(lit), 1)).toEqual([10, 10, -10]);
  });

  test("can guard a number that would break its field's rules", () => {
    const guarded = ifElse(starsAre(">", 0), speed(delayTime(1), stars));
    expect([0, 2].map((given) => play(guarded, { stars: given }).duration)).toEqual([0, 0.5]);
    expect(() => play(speed(delayTime(1), stars), { stars: 0 })).toThrow("must be above 0");
  });

  test("is shared by the plays that take one branch", () => {
    const project = loadProject(fileOf(choice));
    const [two, three, one] = [2, 3, 1].map(
      (given) => createPlayer(project, { params: { stars: given } }).instance.clip,
    );
    expect([two === three, two === one]).toEqual([true, false]);
  });

  test("runs in a manager, and has an opposite", () => {
    const action = ifElse(enough, moveBy(1, 10, 0), moveBy(1, 0, 10));
    const [manager, one, other] = [new ActionManager(), { x: 0, y: 0 }, { x: 0, y: 0 }];
    manager.run(one, action, { params: { stars: 2 } });
    manager.run(other, reverse(action), { params: { stars: 0 } });
    manager.update(1);
    expect([one, other]).toEqual([
      { x: 10, y: 0 },
      { x: 0, y: -10 },
    ]);
    expect(() => reverse(spawn(action, delayTime(1)))).toThrow("lengths are not fixed");
  });

  test("times the branch that is not taken apart from the other", () => {
    const project = loadProject(fileOf(choice));
    const { parts, skipped } = trackTimer(project, project.clips[0])(project.clips[0].tracks[0]);
    expect([parts, skipped].map((list) => list.map(({ length }) => length))).toEqual([[2], [1]]);
  });
});

describe("a Stagger's count", () => {
  test.each([
    [0, 0, [0, 0, 0]],
    [2, 2, [10, 10, 0]],
    [1.5, 2, [10, 10, 0]],
    [9, 3, [10, 10, 10]],
  ])("of %d takes that many children from the first", (given, duration, ends) => {
    const player = play(stagger(1, moveBy(1, 10, 0), "first", stars), { stars: given });
    expect([player.duration, across(player, 9)]).toEqual([duration, ends]);
  });

  test("from the last starts with the last that takes part", () => {
    expect(across(play(stagger(1, moveBy(1, 10, 0), "last", 2)), 1)).toEqual([0, 10, 0]);
  });

  test("leaves the game's other objects alone", () => {
    const children = [{ x: 0 }, { x: 0 }, { x: 0 }, { x: 0 }];
    const action = stagger(0, moveTo(1, { builtin: "count", plus: 0.5 }, undefined), "first", stars);
    playProject(fileOf(action), { targets: { a: { children } } }).step(1);
    expect(children.map(({ x }) => x)).toEqual([2.5, 2.5, 0, 0]);
  });
});

test("index and count are those of the innermost Stagger, through a Clip too", () => {
  const place = moveTo(1, { builtin: "index", times: 10, plus: 1 }, { builtin: "count" });
  const nested = play(stagger(0, spawn(place, stagger(0, place))));
  expect(["b", "d", "e", "f"].map((id) => [nested.at(1, id).x, nested.pose(id).y])).toEqual([
    [1, 3],
    [21, 3],
    [1, 2],
    [11, 2],
  ]);
  const clips = [{ name: "place", tracks: [{ target: "b", action: place }] }];
  expect(across(play(stagger(0, clip("place", { targets: { b: "" } })), {}, { clips }), 1)).toEqual([1, 11, 21]);
  expect(play(place).at(1)).toMatchObject({ x: 1, y: 1 });
});

test("no parameter changes the random numbers of what follows", () => {
  const anywhere = moveTo(0, { random: [0, 1000] }, undefined);
  const action = sequence(
    ifElse(enough, sequence(anywhere, anywhere), anywhere),
    stagger(0, anywhere, "first", stars),
    anywhere,
  );
  expect(new Set([0, 1, 2, 3].map((given) => play(action, { stars: given }).at(1).x)).size).toBe(1);
});

const wait = delayTime(1);

test.each([
  [ifElse({ ...enough, param: "star" }, wait), '.if.param: unknown parameter "star"'],
  [ifElse(starsAre("=", 1), wait), '.if.is: unknown is "="'],
  [ifElse(starsAre("==", "two"), wait), '.if.param: "stars" must hold a string here'],
  [ifElse({ param: "mode", is: "<", value: "hard" }, wait), ".if.value: must be a number for <"],
  [ifElse({ param: "stars", is: "==" }, wait), ".if.value: is missing"],
  [ifElse(true, wait), ".if: must be an object"],
  [ifElse(enough, wait, delayTime({ param: "slow" })), '.else.duration.param: unknown parameter "slow"'],
  [ifElse(enough, wait, clip("main")), 'cycle: clip "main" plays itself'],
  [eased(ifElse(enough, wait, repeatForever(wait)), "SineIn"), ".ease: an endless action cannot have an ease"],
  [reverseTime(stagger(0, repeatForever(wait), "first", 0)), "ReverseTime cannot hold an endless action"],
  [stagger(0, wait, "first", -1), ".count: must be 0 or more"],
  [delayTime({ builtin: "weather" }), '.duration.builtin: unknown built-in value "weather" (known: "index", "count"'],
  [delayTime({ builtin: "index", times: stars }), ".duration.times: must be a number"],
  [stagger(0, delayTime({ builtin: "index", times: -1 })), ".child.duration: must be 0 or more"],
])("a fault is named on loading: %#", (action, message) => {
  expect(() => loadProject(fileOf(action))).toThrow(message);
});

describe("versions", () => {
  const fits = new Ajv({ strictTypes: false }).compile(jsonSchema());
  const frames = { type: "Animate", frames: [{ frame: "f", units: index }], frameDuration: 1 };

  test.each([
    [["If"], ifElse(enough, wait)],
    [["If", "builtin"], ifElse(starsAre(">", index), wait)],
    [["If", "SetOrder"], ifElse(enough, wait, { type: "SetOrder", order: 1 })],
    [["builtin"], moveBy(1, index, 0)],
    [["builtin"], frames],
    [["builtin"], moveBy(1, 1, 0, { type: "In", rate: { builtin: "count" } })],
  ])("%s needs version 2", (used, action) => {
    const [project, older] = [fileOf(action), fileOf(action, { version: 1 })];
    expect(version2Features(project)).toEqual(used);
    expect(JSON.parse(exportProject(project))).toEqual(project);
    expect([fits(project), fits(older)]).toEqual([true, false]);
    expect(() => loadProject(older)).toThrow('needs "version": 2');
  });

  test("a count needs it too, and in version 1 is an unknown field", () => {
    expect(JSON.parse(saveProject(fileOf(stagger(0, wait, "first", 1)))).version).toBe(2);
    for (const count of [1, { param: "none" }, index]) {
      const older = fileOf({ ...stagger(0, moveBy(1, 10, 0)), count }, { version: 1 });
      expect(across(playProject(older), 1)).toEqual([10, 10, 10]);
      expect(JSON.parse(exportProject(older))).toEqual(older);
    }
  });

  test("a field called builtin elsewhere changes nothing", () => {
    const action = sequence(callFunc("e", index), moveBy(1, { ...stars, builtin: "a note" }, 0));
    expect(version2Features(fileOf(action))).toEqual([]);
    expect(play(action, {}, { version: 1 }).at(1).x).toBe(2);
  });
});

test("tools see into the branch that is not taken", () => {
  const project = loadProject(fileOf(ifElse(enough, wait, sequence(sound("boo"), callFunc("lost")))));
  expect(lintClip(project, "main").map(({ code }) => code)).toEqual(["missing-sound"]);
  expect(exportDeclarations(project)).toContain('"lost"');
});

test.each([
  [moveBy(1, index, 0), ["MoveBy uses index with no Stagger around it, so that is 0"]],
  [stagger(0, moveBy(1, index, 0), "first", 0), ["Stagger never starts: its count is 0"]],
  [stagger(0, moveBy(1, index, 0), "first", { param: "stars", plus: -2 }), []],
])("lint: %#", (action, messages) => {
  expect(lintClip(loadProject(fileOf(action)), "main").map(({ message }) => message)).toEqual(messages);
});
