import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { callFunc, sequence } from "@actionline/core";
import { exportDeclarations } from "@actionline/core/authoring";
import { expect, test } from "vitest";
import { workspace } from "../cli/program";
import { documentOf, projectWith } from "../core/helpers";

const ODD = '"; */ ` \\ \n\u2028 宝';

const project = projectWith(
  sequence(callFunc("landed"), callFunc(ODD), callFunc("paid", { coins: 3, [ODD]: [1, "a"] }), {
    type: "Sound",
    asset: "ding",
  }),
  {
    nodes: [{ id: "a", children: [{ id: "sword" }, { id: ODD }, { id: "__proto__" }] }],
    params: { far: 1, label: "hi" },
    clips: [
      {
        name: "idle",
        markers: [
          { name: "blink", time: 0 },
          { name: ODD, time: 0 },
        ],
        tracks: [],
      },
      { name: ODD, params: { [ODD]: 2 }, tracks: [] },
    ],
    version: 2,
    machines: [
      {
        name: "button",
        start: "up",
        on: { [ODD]: "up" },
        states: [{ name: "up", on: { press: { to: ODD, if: { param: "lives", is: ">", value: 0 } } } }, { name: ODD }],
      },
    ],
  },
);

const PREAMBLE = [
  'import { createAnimator, createPlayer, loadProject, type Player, type PlayerEvent, type PlayerOptions, type Project } from "@actionline/core";',
  'import type { ClipName, ClipParams, EventName, Names, NodeId, ParamName } from "./game.js";',
  'import type { Names as Nothing } from "./empty.js";',
  `declare const text: string; const odd = ${JSON.stringify(ODD).replace("\u2028", "\\u2028")};`,
  "const game = loadProject<Names>(text);",
  "const animator = createAnimator(game, { params: { lives: 1 }, targets: { sword: {} } });",
];

const RIGHT = [
  'animator.send("press"); animator.send(odd); animator.set("lives", 2); animator.set("label", "x");',
  'export const isUp = animator.state("button") === "up" || animator.state("button") === odd;',
  'animator.play("idle", { layer: "any name" }).reached("blink"); animator.queue("main", { params: { far: 1 } });',
  'createAnimator(game, { onEvent: (event) => event.event === "paid" && event.data.coins > 1 && event.layer });',
  'createPlayer(game, { onEvent: ({ event, data }) => event === "sound" && data.volume > 0 });',
  "createAnimator(loadProject(text)).play(text, { params: { [text]: 1 } }).reached(text);",
  "createAnimator(loadProject(text)).set(createAnimator(loadProject(text)).state(text), 1);",
  "createAnimator(loadProject<Omit<Names, 'signal' | 'states' | 'markers' | 'data' | 'params'>>(text)).send(text);",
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
  'animator.send("pres");',
  'animator.state("buton");',
  'export const isDown = animator.state("button") === "down";',
  'animator.set("lifes", 2);',
  'animator.set("lives", "two");',
  'animator.play("idel");',
  'animator.play("idle").reached("blnik");',
  'animator.play("main").reached("blink");',
  'animator.queue("idle", { params: { far: 1 } });',
  "createAnimator(game, { params: { lifes: 1 } });",
  'createAnimator(loadProject<Nothing>(text)).set("lives", 1);',
  'createAnimator(game, { onEvent: (event) => event.event === "paid" && event.data.cions });',
  'createPlayer(game, { onEvent: (event) => event.event === "landed" && event.data.coins });',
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
