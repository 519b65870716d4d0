import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { callFunc, createPlayer, moveBy, repeatForever, rotateBy, rotateTo, sequence } from "@actionline/core";
import { exportDeclarations, exportProject } from "@actionline/core/authoring";
import { writeCode } from "@actionline/core/code";
import { describe, expect, test } from "vitest";
import { projectWith } from "../core/helpers";
import { PROGRAM, workspace } from "./program";

const game = projectWith(sequence(moveBy(1, { param: "far" }, { random: [0, 100] }), callFunc("landed")), {
  params: { far: 100, label: "hi" },
  clips: [
    {
      name: "idle",
      markers: [{ name: "top", time: 0.5 }],
      tracks: [{ target: "b", action: repeatForever(rotateBy(1, 90)) }],
    },
    { name: "both", tracks: [{ target: "a", action: { type: "Clip", clip: "main" } }] },
  ],
  assets: [
    { id: "hero", uri: "art\\my hero.png" },
    { id: "ding", uri: "data:audio/wav;base64,AAAA" },
  ],
  editor: { frameRate: 30 },
});

const { folder, run, pipe } = workspace({
  "game.actionline": game,
  "art/my hero.png": "?PNG pixels",
  "pointer.png": "version https://git-lfs.github.com/spec/v1",
  "pointer.json": projectWith([], { assets: [{ id: "art", uri: "pointer.png" }] }),
  "windows.json": Buffer.from(`\uFEFF${JSON.stringify(game, null, 2).replaceAll("\n", "\r\n")}`, "utf16le"),
  "walk.json": {
    ...game,
    version: 2,
    clips: [{ name: "walk", loop: true, tracks: [{ target: "a", action: moveBy(2, 100, 0) }] }],
    assets: [],
  },
  "old.json": projectWith([], { clips: [{ name: "walk", loop: true, tracks: [] }] }),
  "typo.json": projectWith({ ...moveBy(1, 1, 1), ease: "BakOut" }),
  "look.json": projectWith([], { nodes: [{ id: "a", color: "red" }] }),
  "doubtful.json": projectWith(sequence(rotateTo(1, 720)), {
    nodes: [{ id: "a", children: [{ id: "b", frame: "gone" }] }],
    clips: [{ name: "again", tracks: [{ target: "a", action: { type: "Clip", clip: "main" } }] }],
    assets: [{ id: "lost", uri: "lost.png" }],
  }),
  "odd.json": projectWith([], { nodes: [{ id: "__proto__", x: 3 }, { id: "\u001b[2J\nforged" }] }),
  "crowd.json": projectWith([], { nodes: Array.from({ length: 5000 }, (_, i) => ({ id: `n${i}` })) }),
});
const json = (...args) => JSON.parse(run(...args, "--json").stdout);

describe("validate", () => {
  test("passes sound files, however they were saved", () => {
    expect(run("validate", "game.actionline", "windows.json")).toMatchObject({
      status: 0,
      stdout: "game.actionline: valid\nwindows.json: valid\n",
      stderr: "",
    });
  });

  test("checks every file, and names the file, the place and the cause", () => {
    const { status, stdout, stderr } = run("validate", "typo.json", "gone.json", "art", "look.json", "game.actionline");
    expect([status, stdout]).toEqual([1, "game.actionline: valid\n"]);
    expect(stderr.trimEnd().split("\n")).toEqual([
      'typo.json: error: unknown ease "BakOut"; did you mean "BackOut"? (at $.clips[0].tracks[0].action.ease)',
      "gone.json: error: there is no such file",
      "art: error: it is a folder",
      expect.stringContaining('look.json: error: "color" must be a colour'),
    ]);
  });

  test("gives each warning once, with its path, and fails on them only when strict", () => {
    const [doubtful, typo] = json("validate", "doubtful.json", "typo.json");
    expect(doubtful.warnings.map(({ code, path }) => [code, path])).toEqual([
      ["missing-frame", "$.nodes[0].children[0]"],
      ["short-turn", "$.clips[0].tracks[0].action.children[0]"],
      ["missing-file", "$.assets[0].uri"],
    ]);
    expect(typo).toMatchObject({ valid: false, errors: [{ path: "$.clips[0].tracks[0].action.ease" }] });
    expect(run("validate", "doubtful.json")).toMatchObject({
      status: 0,
      stdout: "doubtful.json: valid, with 3 warnings\n",
      stderr: expect.stringContaining('warning: there is no file "lost.png" (at $.assets[0].uri) [missing-file]'),
    });
    expect(run("validate", "doubtful.json", "--strict")).toMatchObject({ status: 1, stdout: "" });
  });

  test("notes a name of version 2 in a version 1 file, and still passes it", () => {
    expect(run("validate", "old.json", "--strict")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^old.json: note: .*"loop".*"version": 2\n$/),
    });
  });

  test("warns of a linked file that is no image, and so does export", () => {
    const stderr = expect.stringContaining('"pointer.png" is damaged, or is not an image or a sound');
    expect(run("validate", "pointer.json", "--strict")).toMatchObject({ status: 1, stderr });
    expect(run("export", "pointer.json", "--to", "json")).toMatchObject({ status: 0, stderr });
  });
});

test("info lists what a file holds", () => {
  expect(run("info", "game.actionline").stdout).toBe(`stage: 960 × 640
2 nodes: a, b
clip main: 1 s, 1 track
  parameters: far = 100, label = "hi"
  events: landed
clip idle: endless, 1 track
  markers: top at 0.5 s
clip both: 1 s, 1 track
  events: landed
image hero: art\\my hero.png
sound ding: embedded
`);
  expect(json("info", "game.actionline").clips.map(({ duration }) => duration)).toEqual([1, null, 1]);
});

test("a clip that loops is listed with its lap, sampled in any lap, and warned of if it does not close", () => {
  expect(run("info", "walk.json").stdout).toMatch(/^version 2: loop\n.*clip walk: 2 s, loops, 1 track\n/s);
  expect(json("info", "walk.json")).toMatchObject({ version: 2, uses: ["loop"], clips: [{ duration: 2, loop: true }] });
  expect(run("sample", "walk.json", "--at", "41", "--node", "a").stdout).toBe("at 41 s\n  a: x=50 y=0\n");
  expect(run("validate", "walk.json").stderr).toContain(
    "jumps in x from 100 to 0 (at $.clips[0].tracks[0].action) [open-loop]",
  );
});

describe("sample", () => {
  test("gives the player's poses, with parameters and a seed", () => {
    const player = createPlayer(game, { params: { far: -40, label: "7" }, seed: 9 });
    const expected = [0.5, 0, 3].map((time) => {
      player.seek(time);
      return { time, poses: { a: player.pose("a"), b: player.pose("b") } };
    });
    const flags = ["--at", "0.5,0", "--at=3", "--param", "far=-40", "--param", "label=7", "--seed", "9"];
    expect(json("sample", "game.actionline", ...flags)).toEqual(expected);
    expect(expected[0].poses.a.x).toBe(-20);
  });

  test("reads standard input, and prints chosen nodes as text", () => {
    const { stdout } = pipe(JSON.stringify(game), "sample", "-", "--clip", "idle", "--at", "2.5", "--node", "b");
    expect(stdout).toBe("at 2.5 s\n  b: x=0 y=0 rotation=225\n");
  });

  test("takes any text for an id, and lets none reach the terminal as a code", () => {
    expect(run("sample", "odd.json", "--at", "0").stdout).toBe(
      "at 0 s\n  __proto__: x=3 y=0\n  \uFFFD[2J\uFFFDforged: x=0 y=0\n",
    );
  });

  test("is quiet when its reader leaves early", async () => {
    const child = spawn(process.execPath, [PROGRAM, "sample", "crowd.json", "--at", "0,1", "--json"], { cwd: folder });
    child.stdout.once("data", () => child.stdout.destroy());
    const [complaints, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([complaints.join(), status]).toEqual(["", 0]);
  });
});

describe("export", () => {
  test("prints what the editor exports", () => {
    expect(run("export", "game.actionline", "--to", "json").stdout).toBe(exportProject(game));
    expect(json("export", "game.actionline", "--to", "dts")).toEqual({ format: "dts", text: exportDeclarations(game) });
  });

  test("writes chosen clips into a new folder, from where links still work", () => {
    const flags = ["--to", "json", "--clip", "both", "--out", "out/data/game.json"];
    expect(run("export", "game.actionline", ...flags)).toMatchObject({ status: 0, stdout: "", stderr: "" });
    const { clips, assets } = JSON.parse(readFileSync(join(folder, "out/data/game.json"), "utf8"));
    expect([clips.map(({ name }) => name), assets[0].uri]).toEqual([["both", "main"], "../../art/my hero.png"]);
  });

  test.each(["cpp", "axmol", "lua", "js"])("prints %s, with its cautions on stderr", (engine) => {
    const { code, cautions } = writeCode(game, [game.clips[2]], engine);
    expect(run("export", "game.actionline", "--to", engine, "--clip", "both")).toMatchObject({
      status: 0,
      stdout: code,
      stderr: `game.actionline: warning: ${cautions[0].message}\n`,
    });
  });

  test("embeds linked files", () => {
    const { assets } = json("export", "game.actionline", "--to", "json", "--embed");
    expect(assets.map(({ uri }) => uri)).toEqual([`data:image/png;base64,${btoa("?PNG pixels")}`, game.assets[1].uri]);
  });
});

test("help lists the commands, and a command's flags", () => {
  expect(run("--help")).toMatchObject({ status: 0, stdout: expect.stringMatching(/validate.*info.*sample.*export/s) });
  expect(run("sample", "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--param NAME=VALUE") });
});

test.each([
  ["", 2, "no command given"],
  ["validate", 2, "at least one file"],
  ["info typo.json --json", 1, "typo.json: unknown ease"],
  ["sample game.actionline", 2, "needs --at"],
  ["sample game.actionline --at 0,,1", 2, 'must be a number within ±1e15, but is ""'],
  ["sample game.actionline --at=-1", 2, "0 or more"],
  ["sample game.actionline --at 0 --clip idel", 1, 'did you mean "idle"?'],
  ["sample game.actionline --at 0 --clip idle --clip main", 2, "--clip is given twice"],
  ["sample game.actionline --at 0 --param fra=1", 1, 'unknown parameter "fra" (known: "far", "label")'],
  ["sample game.actionline --at 0 --param far=near", 2, 'parameter "far" must be a number'],
  ["export game.actionline --to jsno", 2, 'did you mean "json"?'],
  ["export game.actionline --to json --otu x", 2, 'did you mean "--out"?'],
  ["export game.actionline --to json --out ./game.actionline", 1, "it is the file being read"],
  ["export game.actionline --to json --out art", 1, "art: it is a folder"],
  ["export doubtful.json --to json --embed", 1, "lost.png: there is no such file"],
])("“%s” fails on stderr, with no stack trace", (line, status, message) => {
  const result = run(...line.split(" ").filter(Boolean));
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});
