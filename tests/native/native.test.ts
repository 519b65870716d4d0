// The C++ runtime, under the sanitizers, against the traces and against the TypeScript runtime.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { callFunc, emit, launch, repeatForever, sequence, spawn, staggerText } from "@actionline/core";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { buildNativeTests, setUpNativeTools } from "../../build/cmake.mjs";
import { project as workload } from "../bench/workload.mjs";
import { workspace } from "../cli/program";
import { finiteActions, runs } from "../core/graphs";
import { projectWith, traces } from "../core/helpers";
import { emitProjects, nestedEmitProjects } from "../core/particles/graphs";
import { ACTION_PROJECTS, brokenScripts, FIELD_NAMES, fieldScripts } from "./broken";
import { difference, expectSame, programAt, runNatively } from "./compare";
import { AT_LIMITS, ENCODINGS, FOLLOWED, NOT_JSON, PAST_LIMITS } from "./extremes";
import {
  animatorScripts,
  emittingActions,
  plainPlays,
  playerScripts,
  reusingPlays,
  sceneActions,
  scenePlayers,
} from "./plays";
import { checkTracesNatively } from "./traces";

// `npm test` has said what is missing, and in CI has failed for it.
const missing = process.env.ACTIONLINE_NATIVE_MISSING ?? setUpNativeTools();

const some = (scripts, count) => fc.sample(scripts, { ...runs(count), unbiased: true });
const seeded = (projects) => projects.map((project) => ({ project, options: { seed: 3 } }));
const errorsIn = (seen) => seen.flatMap((each) => each?.error ?? []);
const fixture = (name) => readFileSync(`tests/fixtures/${name}.actionline`, "utf8");
const STATES = animatorScripts(emittingActions);

const sparks = emit(
  "b",
  spawn(launch({ random: [0.3, 0.6] }, { random: [0, 360] }, 200, { drag: 1 }), callFunc("born")),
  { each: 0.01 },
);
const title = { id: "a", kind: "text", text: "Hi {far}!" };
const inputs = [
  { time: 0.1, play: "main", layer: "top", mix: 0.5 },
  { time: 0.2, send: "gone" },
  { time: 0.3, queue: "main", layer: "top" },
];
const { folder, run } = workspace({
  "1.json": fixture("format-1"),
  "2.json": projectWith([staggerText("letters", 0.1, { type: "FadeOut", duration: 1 }), { ...sparks, each: 0.2 }], {
    version: 2,
    params: { far: 1 },
    nodes: [
      { ...title, pin: { x: "right", safe: true } },
      { id: "b", children: [{ id: "c" }] },
    ],
    machines: [
      {
        name: "m",
        start: "s",
        states: [
          { name: "s", on: { go: "t" } },
          { name: "t", clip: "main" },
        ],
      },
    ],
    editor: { takes: [{ name: "take", inputs }] },
  }),
  "bad.json": projectWith({ type: "MoveBy", duration: -1, x: 1 }),
});

describe.skipIf(missing)("the C++ runtime", () => {
  beforeAll(buildNativeTests, 600_000);

  test("passes every trace", async () => {
    expect(await checkTracesNatively(traces())).toEqual([]);
  });

  test.each([
    ["players of plain graphs", playerScripts(plainPlays), 150],
    ["players of Clips, Staggers, parameters and ranges", playerScripts(reusingPlays), 60],
    ["players of pins and texts", scenePlayers(sceneActions), 60],
    ["players of Emits", playerScripts(seeded(emitProjects)), 50],
    ["players of Emits within Emits", playerScripts(seeded(nestedEmitProjects)), 20],
    ["animators of plain graphs", animatorScripts(finiteActions({ depth: 2 })), 50],
    ["animators of pins and texts", animatorScripts(sceneActions), 40],
    ["animators of Emits", STATES, 30],
  ])("sees what TypeScript does, with random calls on %s", async (_, scripts, count) => {
    const seen = await expectSame(some(scripts, count));
    expect(seen.filter(({ length }) => length > 20).length).toBeGreaterThan(seen.length / 2);
  });

  test("refuses a file with random mistakes as TypeScript does, or else plays it alike", async () => {
    const projects = fc.oneof(
      reusingPlays.map(({ project }) => project),
      emitProjects,
      STATES.map(({ file }) => JSON.parse(file)),
    );
    const seen = await expectSame(some(brokenScripts(projects), 300));
    expect(new Set(seen.flatMap(errorsIn)).size).toBeGreaterThan(100);
  });

  test("knows every action type and property that TypeScript does", async () => {
    const calls = [["player", {}], ["step", 0.05], ["pose", "a"], ["pose", "b"], ["status"]];
    const seen = await expectSame(ACTION_PROJECTS.map((project) => ({ file: JSON.stringify(project), calls })));
    expect(seen.flatMap(errorsIn)).toEqual([]);
  });

  test("knows every field that TypeScript does, with its limits, its choices and its version", async () => {
    const { scripts, names } = fieldScripts();
    // A field of a new kind of record is found here, until RECORDS has one. A CallFunc's data may be anything.
    expect(FIELD_NAMES.filter((name) => !names.has(name))).toEqual(["data"]);
    await expectSame(scripts);
  });

  test("gives a followed node its own starting pose", async () => {
    const [seen] = await expectSame([FOLLOWED]);
    expect(seen.slice(-2).map(({ x }) => x)).toEqual([480 - 705, 705]);
  });

  test("has the same limits", async () => {
    const seen = await expectSame([...PAST_LIMITS.map(([script]) => script), ...AT_LIMITS]);
    expect(seen.map(errorsIn)).toEqual([
      ...PAST_LIMITS.map(([, part]) => [expect.stringContaining(part)]),
      ...AT_LIMITS.map(() => []),
    ]);
  });

  test("reads a file however it was saved, and refuses what is not JSON", async () => {
    const seen = await expectSame([...ENCODINGS, ...NOT_JSON]);
    expect(seen.slice(0, ENCODINGS.length)).toEqual(ENCODINGS.map(() => seen[0]));
    expect(seen.map((each) => errorsIn(each).length)).toEqual([...ENCODINGS.map(() => 0), ...NOT_JSON.map(() => 1)]);
    expect(await runNatively([{ file: '{\n  "é": 1 2' }])).toEqual([
      [{ error: expect.stringContaining("at line 2, column 10") }],
    ]);
  });

  test("plays what the fuzzer has found as TypeScript does", async () => {
    const calls = [["player", {}], ...[0, 0.016, 0.016, 0.3].flatMap((dt) => [["step", dt], ["status"]])];
    const finds = readdirSync("tests/native/finds").map((name) => [...readFileSync(`tests/native/finds/${name}`)]);
    const seen = await expectSame(finds.map((bytes) => ({ bytes, calls })));
    expect(seen.flatMap(errorsIn)).toContain("this step goes past the limit of 1000000 events");
  });

  test("lets a handler drop the player or the animator that calls it", async () => {
    const file = JSON.stringify(projectWith(sequence(callFunc("first"), callFunc("second"))));
    const starts = [
      [["player", {}]],
      [
        ["animator", {}],
        ["play", "main"],
      ],
    ];
    const seen = await runNatively(
      starts.map((start) => ({ file, calls: [...start, ["step", 1]], reactions: [["drop"]] })),
    );
    expect(seen.map((each) => each.flatMap(({ event }) => event ?? []))).toEqual(starts.map(() => ["first", "second"]));
  });

  test("allocates nothing in a steady frame", async () => {
    const ticking = repeatForever(sequence({ type: "RotateTo", duration: 0.1, angle: 9 }, callFunc("tick")));
    const counts = [workload(20), projectWith([ticking, sparks], { version: 2 })].flatMap((project) =>
      [
        [["player", {}]],
        [
          ["animator", {}],
          ["play", "main"],
        ],
      ].map((start) => ({
        file: JSON.stringify(project),
        calls: [...start, ["allocations", 180], ["allocations", 60]],
      })),
    );
    const seen = await runNatively(counts);
    // The first frames with an Emit make room for its copies, which shows that allocations are counted.
    expect(seen.map((each) => each.slice(-2).map(Math.sign))).toEqual([
      [0, 0],
      [0, 0],
      [1, 0],
      [1, 0],
    ]);
  });

  test("runs the program of the manual", () => {
    const input = JSON.stringify(projectWith(sequence({ type: "MoveBy", duration: 0.05, x: 30 }, callFunc("landed"))));
    const { stdout } = spawnSync(programAt("example"), { input, encoding: "utf8" });
    expect(stdout).toBe("a is at 0, 0\na is at 10, 0\na is at 20, 0\na is at 30, 0\nlanded\n");
  });

  const sample = (...args) => spawnSync(programAt("actionline-sample"), args, { cwd: folder, encoding: "utf8" });

  test.each([
    "1.json --at 0.7,0 --at=2 --seed=-1.5",
    "2.json --at 0.45 --param far=1234.5 --language de --screen 390x844 --safe-area 0,9,0,0",
    "2.json --at 0.35,0.15 --take take --send 0.1:go --set 0:far=7 --node a",
  ])("actionline-sample %s prints what `actionline sample` does", (line) => {
    const args = line.split(" ");
    const [native, wanted] = [sample(...args, "--json"), run("sample", ...args, "--json")];
    expect(difference(JSON.parse(native.stdout), JSON.parse(wanted.stdout))).toBeUndefined();
    // The same fields in the same order. The last digits of a number may differ.
    expect(native.stdout.replace(/-?\d[\d.e+-]*/g, "0")).toBe(wanted.stdout.replace(/-?\d[\d.e+-]*/g, "0"));
    expect(native.stderr).toBe(wanted.stderr);
    expect(sample(...args).stdout).toBe(run("sample", ...args).stdout);
  });

  test.each([
    "bad.json --at 0",
    "none.json --at 0",
    "1.json --at 0,x",
    "1.json --at 0 --clpi a",
    "2.json --at 0 --send 9:og",
  ])("actionline-sample %s fails as `actionline sample` does", (line) => {
    const [native, wanted] = [sample(...line.split(" ")), run("sample", ...line.split(" "))];
    expect([native.status, native.stderr.replace("actionline-sample", "actionline").split("\n")[0]]).toEqual([
      wanted.status,
      wanted.stderr.split("\n")[0],
    ]);
    expect(native.status).toBeGreaterThan(0);
  });

  test("actionline-sample has every flag of `actionline sample`", () => {
    const flagsIn = ({ stdout }) => stdout.match(/^ +--.*/gm).map((line) => line.replace(/ +/g, " "));
    expect(flagsIn(sample("--help"))).toEqual(flagsIn(run("sample", "--help")));
  });
});
