import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "./program";

const button = JSON.parse(/^```json\r?\n(.*?)^```/ms.exec(readFileSync("docs/animator.md", "utf8"))[1]);
const [machine] = button.machines;
const locked = { to: "pressed", if: { param: "lives", is: ">", value: 0 } };

const { run } = workspace({
  "button.json": button,
  "more.json": {
    ...button,
    nodes: [{ id: "hero" }, { id: "button", signals: { down: "tap" } }],
    machines: [
      {
        ...machine,
        states: [
          { name: "idle", on: { press: locked } },
          { name: "pressed", clip: "sink" },
        ],
      },
    ],
    editor: {
      takes: [
        {
          name: "mash",
          params: { lives: 1 },
          inputs: [
            { time: 0, send: "old" },
            { time: 1, send: "press" },
          ],
        },
      ],
    },
  },
});

test("sample prints what the manual shows", () => {
  const [, call, output] = /^\$ actionline (sample button\.json.*?)\r?\n(.*?)^```/ms.exec(
    readFileSync("docs/command-line.md", "utf8"),
  );
  expect(run(...call.split(" ")).stdout).toBe(output.replaceAll("\r", ""));
});

test("sample sets a parameter before the signal of the same time, and plays a clip above the machines", () => {
  const { stdout } = run(
    ..."sample more.json --send 0:press --send 1:press --set 1:lives=2 --clip hit --at 2,0.25 --json".split(" "),
  );
  const seen = JSON.parse(stdout).map(({ layers, poses }) => [layers[0].state, poses.button.y, poses.hero.x]);
  expect(seen).toEqual([
    ["pressed", -6, 0],
    ["idle", 0, -30],
  ]);
});

test("sample replays a take, and warns of an input that no longer fits", () => {
  const { stdout, stderr, status } = run(..."sample more.json --take mash --at 2 --node button".split(" "));
  expect([status, stdout.split("\n")[2]]).toEqual([0, "  button: x=0 y=-6"]);
  expect(stderr).toContain('the take\'s input at 0 s is skipped: unknown signal "old"');
});

test.each([
  ["--send 1:pres", 1, 'more.json: unknown signal "pres" (known: "press"); did you mean "press"?'],
  ["--send press", 2, '--send must be TIME:SIGNAL, but is "press"'],
  ["--set 1:lives", 2, "--set must be TIME:NAME=VALUE"],
  ["--take msah", 1, 'did you mean "mash"?'],
  ["--machines --param lifes=1", 1, 'unknown parameter "lifes"'],
])("sample refuses %s", (flags, code, message) => {
  const { status, stderr } = run("sample", "more.json", "--at", "1", ...flags.split(" "));
  expect([status, stderr]).toEqual([code, expect.stringContaining(message)]);
});

test("info lists machines and takes", () => {
  expect(run("info", "more.json").stdout).toContain(
    "machine button: 2 states, starts in idle\n  signals: press\n  state idle: no clip, goes to pressed\n  state pressed: clip sink\n1 take: mash\n",
  );
});

test("validate gives a machine's warnings their paths", () => {
  const [{ warnings }] = JSON.parse(run("validate", "more.json", "--json").stdout);
  expect(warnings.map(({ code, path }) => `${code} ${path}`)).toEqual([
    "dead-end $.machines[0].states[1]",
    "unused-signal $.nodes[1].signals",
  ]);
});

test("export says when the chosen clips leave a machine out", () => {
  const { stdout, stderr } = run(..."export button.json --to json --clip hit".split(" "));
  expect([JSON.parse(stdout).version, stderr]).toEqual([
    1,
    expect.stringContaining('the machine "button" is left out'),
  ]);
});
