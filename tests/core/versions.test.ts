import { readFileSync } from "node:fs";
import * as A from "@actionline/core";
import {
  chooseClips,
  easing,
  exportProject,
  inNewestVersion,
  inOldestVersion,
  jsonSchema,
  renamedInVersion2,
  saveProject,
  version2Features,
} from "@actionline/core/authoring";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { documentOf, namesOf, playProject, projectWith } from "./helpers";

// Saved in their formats, and never to be changed: every later release has to play them the same.
const [one, two, screen] = [1, 2, "2-screen"].map((version) =>
  readFileSync(`tests/fixtures/format-${version}.actionline`, "utf8"),
);

const fitsSchema = new Ajv({ strictTypes: false }).compile(jsonSchema());
const back = (overshoot, type = "BackOut") => A.moveBy(1, 100, 0, { type, overshoot });
const withClip = (project, fields) => ({ ...project, clips: [{ ...project.clips[0], ...fields }] });
const newer = (tracks, more) => projectWith(tracks, { version: 2, ...more });
const written = (project) => [saveProject, exportProject].map((write) => JSON.parse(write(project)));

test("a file of format 1 plays as it did, and is written as it was", () => {
  const [hero, heard] = [{ x: 200, y: 300, rotation: 0, opacity: 255 }, []];
  const onEvent = ({ event }) => heard.push(event);
  A.createPlayer(A.loadProject(one), { clip: "hop", targets: { 英雄: hero }, onEvent }).step(1.5);
  expect([hero, heard]).toMatchObject([{ x: 500, y: 300, rotation: 90, opacity: 127.5 }, ["landed"]]);
  expect(saveProject(A.loadProject(one))).toBe(one);
  expect(saveProject(inNewestVersion(A.loadProject(one)))).toBe(one);
});

test("so does a file of format 2", () => {
  const player = playProject(two);
  player.step(4.5);
  expect([player.duration, namesOf(player.fired)]).toEqual([Infinity, ["waved", "waved"]]);
  expect(player.pose("arm")).toMatchObject({ rotation: 112.5, drawOrder: -1 });
  expect(player.pose("label")).toMatchObject({ drawOrder: 0, drawOrder_v1: 4 });
  expect(player.at(1.5, "arm")).toMatchObject({ rotation: 45, drawOrder: 1 });
  expect([saveProject(A.loadProject(two)), fitsSchema(JSON.parse(two))]).toEqual([two, true]);
});

test("and one with pins, a translation, colour effects and particles", () => {
  const player = A.createPlayer(A.loadProject(screen), { language: "de" });
  player.resize(800, 400, { right: 30 });
  player.seek(0.5);
  expect(player.pose("card")).toMatchObject({ x: 550, y: 200, flash: 0.5, saturation: 0.75 });
  expect([player.text("title"), player.pose("title.words[1]").y]).toEqual(["Hallo, Ada!", 10]);
  expect(player.copies("card").map(({ x, y }) => [x, y].map((value) => Number(value.toFixed(6)) + 0))).toEqual([
    [50, -10],
    [25, -2.5],
    [0, 0],
  ]);
  expect([saveProject(A.loadProject(screen)), fitsSchema(JSON.parse(screen))]).toEqual([screen, true]);
});

test("a project that a program put together without a version still plays", () => {
  const { nodes, clips } = projectWith(A.moveBy(1, 100, 0));
  expect(A.createPlayer({ nodes, clips }).duration).toBe(1);
});

describe("the version that is written", () => {
  test.each([
    ["loop", withClip(newer(A.show()), { loop: true })],
    ["drawOrder", newer([], { nodes: [{ id: "a", children: [{ id: "b", drawOrder: -1 }] }] })],
    ["drawOrder", newer(A.tween(1, "drawOrder", 0, 1))],
    ["SetOrder", newer(A.repeat(A.sequence(A.setOrder(0)), 2))],
    ["overshoot", newer(back(0))],
    ["overshoot", newer(back({ random: [1, 2] }))],
  ])("is 2 for %s", (feature, project) => {
    expect([version2Features(project), ...written(project)]).toEqual([[feature], project, project]);
  });

  test("is 1, without them, where the new fields only say what is meant anyway", () => {
    const idle = withClip(newer(back(1.70158), { nodes: [{ id: "a", drawOrder: 0 }] }), { loop: false });
    const plain = projectWith(back(undefined), { nodes: [{ id: "a" }] });
    expect(written(idle)).toEqual([plain, plain]);
  });

  test("goes by the clips that are chosen", () => {
    const project = newer(A.show(), { clips: [{ name: "idle", loop: true, tracks: [] }] });
    const versionOf = (name) => JSON.parse(exportProject(chooseClips(project, [name]))).version;
    expect(["main", "idle"].map(versionOf)).toEqual([1, 2]);
  });

  test("is 2 for a SetOrder that a program put in a version 1 project, which does not play until then", () => {
    const project = projectWith(A.setOrder(1));
    const fault = '$.clips[0].tracks[0].action.type: SetOrder needs "version": 2';
    expect(() => A.loadProject(project)).toThrow(fault);
    expect(() => A.createPlayer(project)).toThrow(fault);
    expect([fitsSchema(project), playProject(saveProject(project)).pose("a").drawOrder]).toEqual([false, 1]);
  });

  test("is found for a project that is not valid", () => {
    const odd = documentOf([{ action: { type: "Wobble" } }, { action: { type: "Spawn" } }, 7], { assets: "none" });
    expect(JSON.parse(saveProject({ ...odd, version: 2 }))).toEqual(odd);
  });
});

describe.each([true, 3, 0, "top", null, [1], { random: [0, 9] }, { param: "none" }])(
  "with %j under a new name",
  (own) => {
    const action = A.sequence(back(own), A.moveBy(1, { random: [0, 9] }, 0));
    const old = withClip(projectWith(action, { nodes: [{ id: "a", drawOrder: own }] }), { loop: own });
    const plain = projectWith(A.sequence(back(undefined), action.children[1]));

    test("a version 1 file plays as it would without, before and after it becomes version 2", () => {
      expect(fitsSchema(old)).toBe(true);
      for (const time of [0.5, 2.5]) {
        const pose = playProject(plain).at(time);
        expect(playProject(old).at(time)).toStrictEqual(pose);
        expect(playProject(inNewestVersion(old)).at(time)).toStrictEqual({
          ...pose,
          drawOrder: 0,
          flash: 0,
          saturation: 1,
        });
      }
    });

    test("it is written as it was", () => {
      expect(saveProject(inNewestVersion(old))).toBe(saveProject(old));
      expect(written(old)).toEqual([old, old]);
    });
  },
);

test.each([
  [withClip(newer([]), { loop: "yes" }), "$.clips[0].loop: must be true or false"],
  [newer([], { nodes: [{ id: "a", drawOrder: "top" }] }), "$.nodes[0].drawOrder: must be a number"],
  [newer(back(-1)), "action.ease.overshoot: must be 0 or more"],
  [newer({ type: "SetOrder" }), "action.order: is missing"],
])("%#: version 2 checks its fields", (project, message) => {
  expect(() => A.loadProject(project)).toThrow(message);
  expect(fitsSchema(project)).toBe(false);
});

describe("a version 1 Tween of drawOrder", () => {
  const nodes = [
    { id: "a", drawOrder: 2, drawOrder_v1: 7, text: "{drawOrder:1} of {drawOrder_v1}", fillBy: "drawOrder" },
  ];
  const actions = [
    A.tween(1, "drawOrder", undefined, 4),
    A.setText("drawOrder {drawOrder}"),
    A.callFunc("e", { loop: 1 }),
  ];
  const old = projectWith(actions, { nodes, params: { label: "{drawOrder}", drawOrder: 1 } });
  const upgraded = inNewestVersion(old);

  test("drives a number of the game's own", () => {
    const target = {};
    expect([playProject(old, { targets: { a: target } }).at(0.5).drawOrder, target.drawOrder]).toEqual([3, 3]);
  });

  test("has another name in version 2, wherever it is named, and gets its own back", () => {
    expect(upgraded.nodes).toEqual([
      {
        id: "a",
        drawOrder_v1: 2,
        drawOrder_v1_v1: 7,
        text: "{drawOrder_v1:1} of {drawOrder_v1_v1}",
        fillBy: "drawOrder_v1",
      },
    ]);
    expect(upgraded.clips[0]).toMatchObject({
      params: { label: "{drawOrder_v1}", drawOrder: 1 },
      tracks: [{ property: "drawOrder_v1" }, { text: "drawOrder {drawOrder_v1}" }, actions[2]].map((action) => ({
        action,
      })),
    });
    expect(playProject(upgraded).at(0.5)).toMatchObject({ drawOrder: 0, drawOrder_v1: 3 });
    expect(renamedInVersion2(old).get("drawOrder")).toBe("drawOrder_v1");
    expect(JSON.stringify(inOldestVersion(upgraded))).toBe(JSON.stringify(old));
  });

  test("keeps that name in a file that uses version 2", () => {
    const looping = withClip(upgraded, { loop: true });
    expect(written(looping)).toEqual([looping, looping]);
  });
});

describe("overshoot", () => {
  test.each(["BackIn", "BackOut", "BackInOut"])("of %s is 1.70158 if left out, and at 0 it is a cubic", (type) => {
    for (const u of [0.2, 0.7]) {
      expect(easing({ type, overshoot: 1.70158 })(u)).toBe(easing(type)(u));
      expect(easing({ type, overshoot: 0 })(u)).toBeCloseTo(easing(type.replace("Back", "Cubic"))(u), 12);
    }
  });

  test("may be a parameter, and is kept by reverse", () => {
    const project = newer(back({ param: "spring" }), { params: { spring: 3 } });
    expect([undefined, { spring: 7 }].map((params) => playProject(project, { params }).at(0.5).x)).toEqual([125, 175]);
    expect(A.reverse(back(3)).ease).toEqual({ type: "BackIn", overshoot: 3 });
  });

  test("follows the version of a project that shares its clips with another", () => {
    const project = newer(back(7));
    expect([2, 1, 2].map((version) => playProject({ ...project, version }).at(0.5).x > 170)).toEqual([
      true,
      false,
      true,
    ]);
  });

  test("counts in a manager's own action, and not in the version 1 clip that this plays", () => {
    const [manager, own, played] = [new A.ActionManager(), { x: 0 }, { x: 0 }];
    const project = projectWith(back(7));
    manager.run(own, A.spawn(back(7), A.setOrder(2)), { project });
    manager.run(played, A.clip("main", { targets: { a: "" } }), { project });
    manager.update(0.5);
    expect([own, played.x]).toMatchObject([{ x: 175, drawOrder: 2 }, expect.closeTo(100 * easing("BackOut")(0.5))]);
  });
});

describe("a clip with loop", () => {
  const lap = A.sequence(A.callFunc("go"), A.moveBy(1, 100, 0), A.callFunc("end"));
  const project = newer(A.clip("lap"), {
    clips: [{ name: "lap", loop: true, tracks: [{ target: "a", action: lap }] }],
  });

  test("plays once inside a Clip, and when the game says so", () => {
    for (const options of [{ clip: "main" }, { clip: "lap", loop: false }]) {
      const player = playProject(project, options);
      player.step(5);
      expect([player.duration, player.done, player.pose("a").x, `${namesOf(player.fired)}`]).toEqual([
        1,
        true,
        100,
        "go,end",
      ]);
    }
  });

  test("has a removed node back in every lap", () => {
    const player = playProject(
      withClip(newer([A.sequence(A.delayTime(1), A.removeSelf()), A.moveBy(2, 100, 0)]), { loop: true }),
    );
    expect([1.5, 2.5, 2e9 + 1.5].map((time) => player.at(time))).toMatchObject([
      { x: expect.closeTo(50), removed: true },
      { x: 25, removed: false },
      { x: expect.closeTo(50), removed: true },
    ]);
  });

  test("refuses a step through too many laps' events, and stays where it was", () => {
    const player = playProject(project, { clip: "lap" });
    expect(() => player.step(1e9)).toThrow("past the limit of 1000000 events");
    expect([player.time, player.fired]).toEqual([0, []]);
  });
});
