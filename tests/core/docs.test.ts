import { readFileSync } from "node:fs";
import * as core from "@actionline/core";
import * as authoring from "@actionline/core/authoring";
import * as lint from "@actionline/core/lint";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const blocksOf = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
const format = read("docs/format.md");
const rowsUnder = (heading) =>
  format
    .split(`# ${heading}`)[1]
    .split(/^#/m)[0]
    .split(/\r?\n/)
    .filter((line) => line.startsWith("| `"));

test("the table of actions follows the definitions", () => {
  const describeField = ([name, { optional, fallback }]) =>
    `\`${name}${optional ? "?" : ""}\`${fallback === undefined ? "" : ` = ${JSON.stringify(fallback)}`}`;
  const rows = [...authoring.ACTIONS.values()].map(
    ({ type, fields, summary }) =>
      `| \`${type}\` | ${Object.entries(fields).map(describeField).join(", ") || "none"} | ${summary} |`,
  );
  expect(rowsUnder("Actions")).toEqual(rows);
});

test("the table of limits follows the code", () => {
  const stated = rowsUnder("Limits").map((row) =>
    row
      .split("|")
      .slice(1, 3)
      .map((cell) => cell.replace(/[`, ]/g, "")),
  );
  expect(stated.map(([name, value]) => [name, Number(value)])).toEqual(Object.entries(authoring.LIMITS));
});

test("every field of a node is listed", () => {
  expect(
    Object.keys(authoring.NODE_FIELDS).filter((name) => !rowsUnder("Nodes").join().includes(`\`${name}\``)),
  ).toEqual([]);
});

const MODULES = { "": core, "/authoring": authoring, "/lint": lint };
/** Each page, and the one whose first file its examples call `text`. */
const PAGES = {
  "docs/runtime.md": format,
  "core/README.md": format,
  "docs/animator.md": read("docs/animator.md"),
  "docs/particles.md": read("docs/particles.md"),
};
const examples = Object.entries(PAGES).flatMap(([path, page]) =>
  blocksOf(read(path), "js").map((example) => [example, blocksOf(page, "json")[0]]),
);

test.each(examples)("example %# gives what its comments say", async (example, text) => {
  const body = example
    .replace(/^import (\{.*?\}) from "@actionline\/core(.*?)";/gms, 'const $1 = modules["$2"];')
    .replace(/^(.*); \/\/ → (.*)$/gm, "expect($1).toEqual($2);");
  const run = new Function("modules", "expect", "text", `return (async () => {${body}\n})()`);
  expect.hasAssertions();
  await run(MODULES, expect, text);
});

test("the pipeline page shows the table and the buffer that its example gives", () => {
  const page = read("docs/pipeline.md");
  const rows = [...page.matchAll(/^\| (\d+) \| `([-\d. ]+)` \|/gm)];
  const cellsOf = (list) => list.flatMap(([, , cells]) => cells.split(" ").map((cell) => expect.closeTo(+cell, 6)));
  const player = core.createPlayer(core.loadProject(blocksOf(page, "json")[0]));
  player.seek(3.5);
  expect(player.instance.table.slice(1)).toEqual(cellsOf(rows.slice(0, 5)));
  expect(player.instance.buffer).toEqual(cellsOf(rows.slice(5)));
});
