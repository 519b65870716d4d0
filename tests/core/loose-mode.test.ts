// Cocos Creator compiles a game's packages with Babel, in loose mode if the project says so, and runs them on phones
// in a V8 without ICU.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { createContext, runInContext } from "node:vm";
import { transformAsync } from "@babel/core";
import { parse } from "acorn";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bundleCore } from "../../build/build-core.mjs";
import { nodesIn, withArraySpreads } from "../../build/loose-spreads.mjs";
import { CLOCK_CASES, gameOn } from "../engines/clock-cases.js";
import * as cc from "../engines/fake-cc";
import { sampleProject } from "../snippets";
import { checkTrace } from "./conformance/check-trace.mjs";
import { traces } from "./helpers";
import { shippedOf } from "./shipped";

const folder = mkdtempSync(join(tmpdir(), "actionline-loose-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function loosely(code) {
  const presets = [["@babel/preset-env", { loose: true, modules: false }]];
  return (await transformAsync(code, { presets, configFile: false, babelrc: false, compact: true })).code;
}

/** Built entries as one script, which defines `game`. */
function scriptOf(...entries) {
  const entry = join(folder, "game.js");
  writeFileSync(entry, entries.map((name) => `export * from "./dist/${name}.js";`).join("\n"));
  return shippedOf(entry, "iife");
}

const reported = [];
let [plain, loose] = [];

beforeAll(async () => {
  await bundleCore(join(folder, "dist"));
  const script = await scriptOf("index", "cocos");
  [plain, loose] = [script, `delete globalThis.Intl; ${await loosely(script)}`].map((code) =>
    runInContext(
      `${code}; game`,
      createContext({ cc, console, Promise, reportError: ({ message }) => reported.push(message) }),
    ),
  );
}, 180_000);

test.each([
  ["[...new Set([1, 2])]", [1, 2]],
  ["[0, ...Uint8Array.of(1), ...new Set([3])]", [0, 1, 3]],
  ["[...[...[...new Set([1])], ...(0, 'a😀')]]", [1, "a", "😀"]],
  ["[...Array(2)].map((_, index) => index)", [0, 1]],
  ["Math.max(...new Set([1, 2]))", 2],
  ["(() => { return[...new Set([1])].length + 1 + [...new Set([1, 2])].length })()", 4],
])("the build mends %s, which loose mode gets wrong", async (code, wanted) => {
  const result = async (text) => runInContext(await loosely(text), createContext());
  expect(await result(code).catch(String)).not.toEqual(wanted);
  expect(await result(withArraySpreads(code))).toEqual(wanted);
});

test("the loose runtime plays the traces", () => {
  for (const trace of traces()) expect(() => checkTrace(loose, trace), trace.name).not.toThrow();
});

test.each(["fox", "level-complete"])("its animator plays the machines of %s as the plain one does", (name) => {
  const text = JSON.stringify(sampleProject(name));
  const { machines, nodes } = JSON.parse(text);
  const signals = machines.flatMap((machine) => [machine, ...machine.states].flatMap(({ on = {} }) => Object.keys(on)));
  const idsOf = (list = []) => list.flatMap(({ id, children }) => [id, ...idsOf(children)]);
  const [wanted, got] = [plain, loose].map(({ createAnimator, loadProject }) => {
    const log = [];
    const animator = createAnimator(loadProject(text), { seed: 1, onEvent: ({ event }) => log.push(event) });
    for (const signal of signals) {
      animator.step(0.4);
      log.push(JSON.stringify(idsOf(nodes).map((id) => animator.pose(id))));
      animator.send(signal);
    }
    return log;
  });
  expect(new Set(wanted).size).toBeGreaterThan(2);
  expect(got).toEqual(wanted);
});

test.each(CLOCK_CASES)("its adapter: %s", async (_, run, expected) => {
  reported.length = 0;
  const rules = gameOn({ ...cc.clockCaseHooks, bindClip: loose.bindClip, reported });
  const result = await run(rules);
  rules.stopAll();
  expect([result, reported]).toEqual([expected, []]);
});

/** What the build does not mend, wherever it is, since the tests above do not reach every line. */
function trapsIn(code) {
  const nodes = [...nodesIn(parse(code, { ecmaVersion: "latest" }))];
  const called = new Set(nodes.map(({ callee }) => callee));
  const has = (node, isIt) => node.type === "ObjectExpression" && node.properties.some(isIt);
  return nodes.flatMap((node) =>
    (node.object?.type === "Super" && !called.has(node)) ||
    (has(node, ({ type }) => type === "SpreadElement") && has(node, ({ kind }) => kind === "get" || kind === "set")) ||
    /\\p\{/i.test(node.regex?.pattern ?? "")
      ? [code.slice(node.start, node.end).slice(0, 80)]
      : [],
  );
}

test("no entry for games reads a getter of super, spreads beside a getter, or has a pattern that needs ICU", async () => {
  expect(trapsIn("({ ...a, get b() { return super.b + super.c() } }); /\\p{L}/u")).toHaveLength(3);
  for (const entry of ["index", "cocos", "pixi", "phaser"]) expect(trapsIn(await scriptOf(entry)), entry).toEqual([]);
}, 60_000);

test("nor does one destructure what has no indices, such as a Set", () => {
  const api = new API();
  try {
    const [{ program, checker }] = api
      .createSnapshot({ openProjects: [resolve("core/tsconfig.dom.json")] })
      .getProjects();
    const patterns = [];
    const visit = (node) => {
      if (node.kind === SyntaxKind.ArrayBindingPattern) patterns.push(node);
      node.forEachChild(visit);
    };
    for (const name of program.getSourceFileNames())
      if (name.includes("/core/src/")) visit(program.getSourceFile(name));
    const hasIndices = (type) =>
      type.isUnionType()
        ? type.getTypes().every(hasIndices)
        : checker.isArrayLikeType(type) || /^(Float|Int|Uint)\w+Array|^undefined$/.test(checker.typeToString(type));
    const types = checker.getTypeAtLocation(patterns);
    const wrong = patterns.filter((_, index) => !hasIndices(types[index]));
    expect(patterns.length).toBeGreaterThan(20);
    expect(wrong.map((node) => `${relative(".", node.getSourceFile().fileName)}: ${node.parent.getText()}`)).toEqual(
      [],
    );
  } finally {
    api.close();
  }
}, 60_000);
