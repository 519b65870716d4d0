// Packs a copy of the checkout, as packing builds anew, and installs it in folders of its own.
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { runInNewContext } from "node:vm";
import { exportDeclarations } from "@actionline/core/authoring";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { coreEntries } from "../../build/core-entries.mjs";
import { bundleOf } from "../bench/size.mjs";
import { sampleProject, snippetsIn } from "../snippets";
import { started } from "../started";

vi.setConfig({ testTimeout: 400_000, hookTimeout: 400_000 });

const folder = mkdtempSync(join(tmpdir(), "actionline install "));
const clone = join(folder, "clone");
const isWindows = process.platform === "win32";

// What `npm test` and Vitest set would change the builds. The user's own npm settings, such as the registry, stay.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|GIT_\w+|npm_config_local_prefix)$/.test(name)),
  ),
  ...{ npm_config_prefer_offline: "true", npm_config_audit: "false", npm_config_fund: "false" },
};

/** Windows has the commands of npm and of packages as scripts, which need a shell. */
async function run(cwd, command, ...args) {
  const shell = isWindows && command !== process.execPath;
  const words = [command, ...args].map((word) => (shell && word.includes(" ") ? `"${word}"` : word));
  return (await promisify(execFile)(words[0], words.slice(1), { cwd, env, shell })).stdout;
}

async function installed(name, ...specs) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  await run(project, "npm", "install", ...specs);
  return project;
}

async function packed(...flags) {
  const printed = await run(clone, "npm", "pack", "--pack-destination", folder, ...flags);
  return join(folder, printed.trim().split(/\r?\n/).at(-1));
}

function link(name, project) {
  mkdirSync(dirname(join(project, name)), { recursive: true });
  symlinkSync(resolve(name), join(project, name), "junction");
}

beforeAll(async () => {
  const made = /^(\.git|node_modules|dist|release|test-results|tests)$/;
  cpSync(".", clone, { recursive: true, filter: (path) => !made.test(basename(path)) });
  const git = ["git", "-c", "user.name=Test", "-c", "user.email=test", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "--all"], ["commit", "--no-verify", "-m", "Copy"]])
    await run(clone, ...git, ...args);
  link("node_modules", clone);
});

afterAll(() => rmSync(folder, { recursive: true, maxRetries: 5 }));

describe("the core tarball", () => {
  const FILE = JSON.stringify({
    ...{ format: "actionline", version: 1, nodes: [{ id: "a" }] },
    clips: [{ name: "go", tracks: [{ target: "a", action: { type: "MoveBy", duration: 2, x: 100 } }] }],
  });
  const PLAY = `const player = core.createPlayer(core.loadProject(${JSON.stringify(FILE)})); player.step(1);`;
  const NEEDS_NO_ENGINE = Object.keys(coreEntries)
    .filter((name) => !/pixi|phaser|cocos/.test(name))
    .map((name) => `@actionline/core/${name}`.replace("/index", ""));
  let game;
  const node = async (type, code, ...flags) =>
    JSON.parse(await run(game, process.execPath, ...flags, `--input-type=${type}`, "-e", code));

  beforeAll(async () => {
    game = await installed("game", await packed("-w", "core"));
    // One folder up, where the game finds them but npm has not put them.
    for (const name of ["pixi.js", "phaser", "@cocos/creator-types"]) link(`node_modules/${name}`, folder);
  });

  test("brings no other package", () => {
    expect(readdirSync(join(game, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["@actionline"]);
  });

  test("has the same classes under import and require, and the same exports in its CommonJS copy", async () => {
    const exportsBy = (load) => `[${NEEDS_NO_ENGINE.map((name) => `Object.keys(${load}("${name}")).sort()`)}]`;
    const imported = await node(
      "module",
      `import * as core from "@actionline/core"; import { createRequire } from "node:module"; ${PLAY}
      const isShared = createRequire(import.meta.url)("@actionline/core").FormatError === core.FormatError;
      console.log(JSON.stringify([player.pose("a").x, isShared, ${exportsBy("await import")}]));`,
    );
    const required = await node(
      "commonjs",
      `const core = require("@actionline/core"); ${PLAY} let isShared;
      try { require("@actionline/core/authoring").checkScene({ nodes: [{ kind: 1 }] }); }
      catch (error) { isShared = error instanceof core.FormatError; }
      console.log(JSON.stringify([player.pose("a").x, isShared, ${exportsBy("require")}]));`,
      "--no-experimental-require-module",
    );
    expect(imported.slice(0, 2)).toEqual([50, true]);
    expect(required).toEqual(imported);
  });

  test("gives an adapter the engine and the runtime that the game required", async () => {
    const code = `globalThis.navigator ??= { userAgent: "" };
      const { Container } = require("pixi.js"), core = require("@actionline/core"), a = new Container();
      const { bindClip } = require("@actionline/core/pixi");
      bindClip({}, core.loadProject(${JSON.stringify(FILE)}), { targets: { a } }).seek(1);
      const copies = Object.keys(require.cache).filter((path) => path.endsWith("index.cjs") && path.includes("@actionline"));
      console.log(JSON.stringify([a.x, copies]));`;
    expect(await node("commonjs", code)).toEqual([50, []]);
  });

  test("plays from a script tag", () => {
    const script = readFileSync(join(game, "node_modules/@actionline/core/dist/actionline.min.js"), "utf8");
    expect(runInNewContext(`${script}; const core = Actionline; ${PLAY} player.pose("a").x`)).toBe(50);
  });

  test("has the command, with what it loads on demand", async () => {
    writeFileSync(join(game, "go.json"), FILE);
    const actionline = (...args) => run(game, join(game, "node_modules/.bin/actionline"), ...args);
    expect(await actionline("sample", "go.json", "--at", "0.74")).toContain("37");
    writeFileSync(join(game, "go.cpp"), "hero->runAction(MoveBy::create(1, Vec2(12, 34)));");
    expect(JSON.parse(await actionline("import", "go.cpp")).clips[0].tracks[0].action).toMatchObject({ x: 12, y: 34 });
    await expect(actionline("validate", "none.json")).rejects.toMatchObject({ code: 1 });
  });

  test("gives a game that imports the player nothing of the tools or the adapters", async () => {
    const { code } = await bundleOf(
      ["loadProject", "createPlayer"],
      join(game, "node_modules/@actionline/core/dist/index.js"),
    );
    expect(code).toContain("not an Actionline file");
    expect(code).not.toMatch(/OffscreenCanvas|plist|never starts|runAction|\$defs/);
  });

  test("has one set of types for ES modules and CommonJS, which compiles the docs and the examples", async () => {
    cpSync("docs/examples", join(game, "examples"), { recursive: true });
    const files = {
      "shared.cts": `import { ActionManager } from "@actionline/core"; export const manager = new ActionManager();
        export { buildScene } from "@actionline/core/phaser";
        // @ts-expect-error
        manager.update("soon");`,
      "main.mts": `import type { ActionManager } from "@actionline/core"; import { manager } from "./shared.cjs";
        ${NEEDS_NO_ENGINE.map((name, index) => `export * as entry${index} from "${name}";`).join("")}
        export const same: ActionManager = manager;`,
      "level-complete.d.ts": exportDeclarations(sampleProject("level-complete")),
      "reward-chest.d.ts": exportDeclarations(sampleProject("reward-chest")),
      ...Object.fromEntries(snippetsIn("ts").map((code, index) => [`snippet${index}.mts`, code])),
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(game, name), text);
    const compile = (...args) =>
      run(
        game,
        resolve("node_modules/.bin/tsc"),
        "--noEmit",
        "--strict",
        "--skipLibCheck",
        "--types",
        "@cocos/creator-types/engine",
        ...args,
      ).catch(({ stdout, message }) => stdout || message);
    expect(await compile("--module", "node16", ...Object.keys(files))).toBe("");
    const creator = snippetsIn("ts", "docs/creator.md").map((code, index) => [`creator${index}.ts`, code]);
    for (const [name, text] of creator) writeFileSync(join(game, name), text);
    const examples = ["pixi", "phaser", "creator/Actionline", "creator/Forest"].map((name) => `examples/${name}.ts`);
    const inCreator = ["--experimentalDecorators", ...creator.map(([name]) => name)];
    expect(await compile("--module", "preserve", ...examples, ...inCreator)).toBe("");
  });
});

describe("actionline-editor", () => {
  async function expectToOpen(project) {
    const home = join(project, "node_modules/actionline");
    const command = join(project, "node_modules/.bin/actionline-editor");
    const { main, bin } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
    expect([join(home, main), join(project, "node_modules/electron")].map(existsSync)).toEqual([true, true]);
    expect(readdirSync(home).sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
    expect(await run(project, command, "--help")).toMatch(
      /^Usage: actionline-editor \[FILE\].*--browser.*--no-open.*--port/s,
    );
    await expect(run(project, command, "lost.json")).rejects.toThrow(/Cannot open .*lost.json: there is no such file/);

    const file = "my 动画.actionline";
    cpSync("assets/samples/menu.actionline", join(project, file));
    const script = join(home, bin["actionline-editor"]);
    const { url, stop } = await started(process.execPath, [script, file, "--browser"], { cwd: project });
    onTestFinished(stop);
    const page = await (await fetch(url)).text();
    expect(page).toContain(readFileSync(join(project, file), "base64"));
    expect((await fetch(new URL(page.match(/<script[^>]* src="(.*?)"/)[1], url))).status).toBe(200);
  }

  test("opens a file when installed from its tarball", async () => {
    const project = await installed("from-tarball", await packed());
    await expectToOpen(project);
    if (isWindows) return;

    // As Electron's installer leaves it, so that nothing is downloaded. This binary prints its arguments.
    const electron = join(project, "node_modules/electron");
    mkdirSync(join(electron, "dist"), { recursive: true });
    writeFileSync(join(electron, "dist/electron.sh"), '#!/bin/sh\nprintf "%s\\n" "$@"\n', { mode: 0o755 });
    writeFileSync(join(electron, "path.txt"), "electron.sh");
    const printed = await run(project, "env", "DISPLAY=:0", "node_modules/.bin/actionline-editor", "package.json");
    const args = printed.split("\n").filter((line) => line.startsWith("/"));
    expect(args).toEqual(["node_modules/actionline/", "package.json"].map((path) => join(realpathSync(project), path)));
  });

  test("opens a file when installed from git", async () => {
    await expectToOpen(await installed("from-git", `git+${pathToFileURL(clone)}`));
  });
});
