// Written code is run: Lua under LuaJIT, and Creator's TypeScript in this process, each on a stand-in for `cc`.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadProject } from "@actionline/core";
import { ACTIONS, EASE_NAMES, newAction } from "@actionline/core/authoring";
import { describe, expect, onTestFinished, test } from "vitest";
import { projectWith } from "../core/helpers";
import { ping, sequence, turn, wait } from "./blocks";
import { caseOf, describeCase, differences, randomCases } from "./engines/cases";
import { recordCreator, shownInCreator } from "./engines/creator";
import * as cc from "./engines/fake-tween";
import { lacksLuajit, recordLua } from "./engines/lua";
import { write, writeAll } from "./helpers";

const ENGINES = {
  lua: { record: async (cases) => recordLua(cases), shown: () => undefined, isMissing: lacksLuajit },
  creator: {
    async record(cases) {
      const recordings = [];
      for (const each of cases) recordings.push(await recordCreator(each, cc, cc.engine));
      return recordings;
    },
    shown: shownInCreator,
    isMissing: false,
  },
};

for (const [engine, { record, shown, isMissing }] of Object.entries(ENGINES)) {
  describe.skipIf(isMissing)(engine, () => {
    /** The poses of node "a" after some frames of 1/16 s. The first frame shows time 0. */
    async function posesAfter(project, ticks) {
      const [{ error, poses }] = await record([caseOf(project, engine, { ticks, dt: 1 / 16 })]);
      expect(error).toBeUndefined();
      return poses.map(({ a }) => a);
    }

    test("a random graph without cautions plays as the player does", async () => {
      const cases = randomCases(engine, 400);
      expect(cases.length).toBeGreaterThan(120);
      const recordings = await record(cases);
      for (const [index, each] of cases.entries()) {
        expect(differences(each, recordings[index], { shown: shown(each.nodes) }), describeCase(each)).toEqual([]);
      }
    });

    test("one function takes the branch and the count that its arguments ask for", async () => {
      const move = {
        type: "MoveBy",
        duration: 0.25,
        x: { builtin: "index", times: 10, plus: 5 },
        y: { builtin: "count" },
      };
      const choose = (param, is, value, child, other) => ({ type: "If", if: { param, is, value }, child, else: other });
      const action = sequence(
        { type: "Stagger", each: 0.25, from: "last", count: { param: "stars", times: -1, plus: 3 }, child: move },
        choose("stars", ">=", 2, ping, choose("mode", "!=", "easy", turn)),
      );
      const nodes = [{ id: "a", children: [{ id: "b" }, { id: "c" }, { id: "d" }] }];
      const cases = [0, 1, 1.6, 2, 3].flatMap((stars) =>
        ["easy", "hard"].map((mode) => caseOf(projectWith(action, { nodes, params: { stars, mode } }), engine)),
      );
      const withoutDefaults = ({ code }) => code.replace(/\b(stars|mode) = .*/g, "");
      expect(new Set(cases.map(withoutDefaults)).size).toBe(1);
      const recordings = await record(cases);
      for (const [index, each] of cases.entries())
        expect(differences(each, recordings[index], { shown: shown(each.nodes) }), describeCase(each)).toEqual([]);
    });

    test("code that plays otherwise is told apart", async () => {
      const right = caseOf(projectWith(sequence(turn, ping)), engine);
      const [recording] = await record([{ ...right, code: right.code.replace("(1, ", "(1.1, ") }]);
      expect(differences(right, recording, { shown: shown(right.nodes) })).toEqual(
        expect.arrayContaining([expect.stringMatching(/^ping on a at/), expect.stringMatching(/^a.rotation at/)]),
      );
    });

    test("a looping clip starts each lap from where the first did, at its Speed", async () => {
      const move = { type: "MoveBy", duration: 0.5, x: 80, y: 0 };
      const project = projectWith({ type: "Speed", speed: 0.5, child: move }, { nodes: [{ id: "a", x: 5 }] });
      project.clips[0].loop = true;
      const poses = await posesAfter(project, [1 + 4, 1 + 16 + 4, 1 + 48 + 12]);
      expect(poses.map(({ x }) => Math.round(x))).toEqual([25, 25, 65]);
    });

    test.each([
      ["BackIn", 3, -25],
      ["BackOut", 3, 125],
      ["BackOut", 0, 87.5],
    ])("%s with an overshoot of %d is at %d of 100 halfway", async (type, overshoot, x) => {
      const project = projectWith({ type: "MoveBy", duration: 1, x: 100, y: 0, ease: { type, overshoot } });
      const [pose] = await posesAfter(project, [1 + 8]);
      expect(pose.x).toBeCloseTo(x, 1);
    });
  });
}

const reordering = projectWith(sequence({ type: "SetOrder", order: 2 }, wait, { type: "SetOrder", order: -1 }), {
  version: 2,
  nodes: [{ id: "row", children: [{ id: "b" }, { id: "a" }, { id: "c" }] }],
});

test.skipIf(lacksLuajit)("in Lua, SetOrder sets the node's order", () => {
  const [{ poses }] = recordLua([caseOf(reordering, "lua", { times: [0.5, 1.5] })]);
  expect(poses.map(({ a }) => a.drawOrder)).toEqual([2, -1]);
});

test.each([
  [0.5, ["b", "c", "a"]],
  [1.5, ["a", "b", "c"]],
])("in Creator, SetOrder sorts the siblings: at %d s they are %j", async (time, order) => {
  const { nodes } = await recordCreator(caseOf(reordering, "creator", { times: [time] }), cc, cc.engine);
  const idOf = (node) => [...nodes].find(([, each]) => each === node)[0];
  expect(nodes.get("row").children.map(idOf)).toEqual(order);
});

test("Creator code for whole scenes, every type and ease, and random graphs passes the engine's own types", () => {
  const folder = new URL("../fixtures/plain/", import.meta.url);
  const samples = readdirSync(folder)
    .filter((name) => name.endsWith(".actionline"))
    .map((name) => writeAll(loadProject(readFileSync(new URL(name, folder), "utf8")), "creator"));
  const clips = [{ name: "inner", tracks: [{ target: "a", action: turn }] }];
  const actions = [
    ...[...ACTIONS.keys()]
      .filter((type) => !/^(Skew|Flip|Follow|Emit|Launch|FlashTo|SaturateTo)/.test(type))
      .map((type) => newAction(type, { node: "b", clip: "inner", asset: "ding.wav" })),
    sequence(...EASE_NAMES.map((ease) => ({ ...turn, ease }))),
  ];
  const written = [
    ...samples,
    ...actions.map((action) => write("creator", action, { clips, version: 2, params: { value: 1 } })),
    ...randomCases("creator", 200),
  ];
  // The types are found from inside the project.
  mkdirSync("test-results", { recursive: true });
  const scratch = mkdtempSync(join("test-results", "creator-"));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  for (const [index, { code }] of written.entries()) writeFileSync(join(scratch, `${index}.ts`), code);
  const compilerOptions = {
    noEmit: true,
    strict: true,
    skipLibCheck: true,
    target: "es2015",
    module: "preserve",
    types: ["@cocos/creator-types/engine"],
  };
  writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const { status, stdout } = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", scratch], {
    encoding: "utf8",
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
