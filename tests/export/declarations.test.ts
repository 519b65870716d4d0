import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { callFunc, sequence } from "@actionline/core";
import { exportDeclarations } from "@actionline/core/authoring";
import { expect, test } from "vitest";
import { workspace } from "../cli/program";
import { documentOf, projectWith } from "../core/helpers";

const ODD = '"; */ ` \\ \n\u2028 宝';

const project = projectWith(sequence(callFunc("landed"), callFunc(ODD), { type: "Sound", asset: "ding" }), {
  nodes: [{ id: "a", children: [{ id: "sword" }, { id: ODD }, { id: "__proto__" }] }],
  params: { far: 1, label: "hi" },
  clips: [
    { name: "idle", tracks: [] },
    { name: ODD, params: { [ODD]: 2 }, tracks: [] },
  ],
});

const PREAMBLE = [
  'import { createPlayer, loadProject, type Player, type PlayerEvent, type PlayerOptions, type Project } from "@actionline/core";',
  'import type { ClipName, ClipParams, EventName, Names, NodeId, ParamName } from "./game.js";',
  'import type { Names as Nothing } from "./empty.js";',
  `declare const text: string; const odd = ${JSON.stringify(ODD).replace("\u2028", "\\u2028")};`,
  "const game = loadProject<Names>(text);",
];

const RIGHT = [
  'createPlayer(game, { clip: "main", params: { far: 2, label: "x" }, targets: { sword: {} } }).pose("sword");',
  'createPlayer(game, { params: { far: 2 } }).pose("a[3]");',
  "createPlayer(game, { clip: odd, params: { [odd]: 1 }, targets: { [odd]: {} } }).pose(odd);",
  'createPlayer(game, { onEvent: ({ event, target }) => (event === "landed" || event === "sound") && target === "a" });',
  "createPlayer(game, { onEvent: (event: PlayerEvent) => event.event === text });",
  "export const play = (clip: ClipName) => createPlayer(game, { clip });",
  "export const playWith = <C extends ClipName>(clip: C, params: ClipParams[C]) => createPlayer(game, { clip, params });",
  'export const names: [NodeId, EventName, ParamName] = ["__proto__", odd, "label"];',
  "export const plain: [Project, Player] = [game, createPlayer(game)];",
  "export const named: Player<Names> = createPlayer(game);",
  "createPlayer(game).restart({ params: { far: 3 }, seed: 1 });",
  "export const empty = loadProject<Nothing>(text);",
  "createPlayer(loadProject(text), { clip: text, params: { [text]: 1 }, targets: { [text]: {} } }).pose(text);",
  "export const untyped = (options: PlayerOptions): Player => createPlayer(loadProject(text), options);",
];

const WRONG = [
  'createPlayer(game, { clip: "idel" });',
  'createPlayer(game).pose("swrod");',
  "createPlayer(game, { targets: { sword: {}, swrod: {} } });",
  'createPlayer(game, { onEvent: ({ event }) => event === "lnaded" });',
  'createPlayer(game, { onEvent: ({ target }) => target === "swrod" });',
  'createPlayer(game, { clip: "main", params: { far: 1, lable: "x" } });',
  'createPlayer(game, { clip: "main", params: { far: "near" } });',
  'createPlayer(game, { clip: "idle", params: { far: 1 } });',
  "createPlayer(game, { clip: odd, params: { far: 1 } });",
  "createPlayer(game, { params: { fra: 1 } });",
  "createPlayer(game).restart({ params: { fra: 1 } });",
  'export const param: ParamName = "fra";',
];

const { folder } = workspace({
  "game.d.ts": exportDeclarations(project),
  "empty.d.ts": exportDeclarations(documentOf([], { nodes: [], clips: [] })),
  "main.ts": [...PREAMBLE, ...RIGHT, ...WRONG].join("\n"),
  "package.json": { type: "module" },
  "tsconfig.json": { compilerOptions: { strict: true, noEmit: true, module: "nodenext", lib: ["es2022"], types: [] } },
});

test("with the declarations, tsc refuses every misspelt name and nothing else", () => {
  mkdirSync(join(folder, "node_modules/@actionline"), { recursive: true });
  symlinkSync(resolve("core"), join(folder, "node_modules/@actionline/core"), "junction");
  const tsc = resolve("node_modules/typescript/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: folder, encoding: "utf8" });
  const lines = [...PREAMBLE, ...RIGHT, ...WRONG];
  const refused = stdout
    .split("\n")
    .filter((line) => line.includes("error TS"))
    .map((error) => lines[Number(/^main\.ts\((\d+),/.exec(error)?.[1]) - 1] ?? error);
  expect([...new Set(refused)]).toEqual(WRONG);
});
