// The built files that games ship, against MDN's record of what the oldest browsers have.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "acorn";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bundleAllFormats, OLDEST_BROWSERS } from "../../build/build-core.mjs";
import { nodesIn } from "../../build/loose-spreads.mjs";
import { shippedOf } from "./shipped";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const { safari, ios, chrome, firefox } = OLDEST_BROWSERS;
const OLDEST = Object.entries({ safari, safari_ios: ios, chrome, webview_android: chrome, firefox });

const isEverywhere = ({ __compat }) =>
  OLDEST.every(([browser, oldest]) =>
    [__compat.support[browser]].flat().some(({ version_added: added, prefix, alternative_name, flags }) => {
      const isPlain = !prefix && !alternative_name && !flags;
      return isPlain && added && Number.parseFloat(added.replace("≤", "")) <= oldest;
    }),
  );

/** The names that only newer features have. */
function onlyNewer(features) {
  const older = new Set(features.filter(([, feature]) => isEverywhere(feature)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !older.has(name)));
}

const featuresOf = (owner) =>
  Object.entries(owner).flatMap(([name, feature]) =>
    feature.__compat ? [[name.replace(/_static$/, ""), feature]] : [],
  );
const classes = [javascript.builtins, api].flatMap(featuresOf);
const NEWER_GLOBALS = onlyNewer([...classes, ...featuresOf(api.Window)]);
const NEWER_METHODS = onlyNewer(classes.flatMap(([, owner]) => (isEverywhere(owner) ? featuresOf(owner) : [])));

/** Throws on syntax past ES2021, which is what the oldest browsers parse. */
const parsed = (code) => parse(code, { ecmaVersion: 2021, sourceType: "module" });

/**
 * What `code` calls that is too new. With no types to go by, it passes a name that the code itself defines, or that an
 * older class has too. For the language's own classes, `tsc` closes that gap: see `lib` in core/tsconfig.dom.json.
 */
function tooNewIn(code) {
  const nodes = [...nodesIn(parsed(code))];
  const ownMethods = new Set(nodes.filter(({ value }) => /Function/.test(value?.type)).map(({ key }) => key.name));
  const ownNames = new Set(nodes.map(({ id }) => id?.name));
  const found = nodes.flatMap(({ callee, operator, right, regex, arguments: given }) => {
    const global = (operator === "instanceof" ? right : (callee?.object ?? callee))?.name;
    const method = callee?.computed ? undefined : callee?.property?.name;
    // The bundler turns a pattern that it cannot lower into a call, which then throws.
    const pattern = regex?.pattern ?? (callee?.name === "RegExp" ? code.slice(given[0].start, given[0].end) : "");
    return [
      NEWER_GLOBALS.has(global) && !ownNames.has(global) && global,
      NEWER_METHODS.has(method) && !ownMethods.has(method) && `.${method}()`,
      /\(\?<[=!]/.test(pattern) && "lookbehind",
    ];
  });
  // It is called only where it exists. texts.test.ts plays without it.
  return [...new Set(found.filter((name) => name && name !== ".Segmenter()"))];
}

const folder = mkdtempSync(join(tmpdir(), "actionline-oldest-"));
beforeAll(() => bundleAllFormats(folder), 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ["Object.hasOwn(a, b)", ".hasOwn()"],
  ["list.at(-1)", ".at()"],
  ["list.findLast(f)", ".findLast()"],
  ["context.roundRect(0, 0, 1, 1)", ".roundRect()"],
  ["structuredClone(a)", "structuredClone"],
  ["new OffscreenCanvas(1, 1)", "OffscreenCanvas"],
  ["/(?<!a)b/.test(a)", "lookbehind"],
  ['new RegExp("(?<=a)b")', "lookbehind"],
])("the check finds %s", (code, name) => {
  expect(tooNewIn(code)).toEqual([name]);
});

test("every file that a game loads has only syntax that the oldest browsers parse", () => {
  expect(() => parsed("class A { static {} }")).toThrow(SyntaxError);
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.c?js$/.test(name) && name !== "cli.js");
  expect(files).toEqual(expect.arrayContaining(["index.js", join("cjs", "pixi.cjs"), "actionline-phaser.min.js"]));
  for (const file of files) expect(() => parsed(readFileSync(join(folder, file), "utf8")), file).not.toThrow();
});

test.each(["index.js", "pixi.js", "phaser.js", "cocos.js"])("%s calls nothing that they lack", async (entry) => {
  expect(tooNewIn(await shippedOf(join(folder, entry)))).toEqual([]);
});

test.each(["actionline", "actionline-pixi", "actionline-phaser"])("nor does %s.min.js", (name) => {
  expect(tooNewIn(readFileSync(join(folder, `${name}.min.js`), "utf8"))).toEqual([]);
});
