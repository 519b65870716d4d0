import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const FOLDERS = ["core/src/tools/code", "renderer/src"];

/** `type.endsWith("By")`, `/^Move/.test(step.type)`, `type[4]`, and a family with "To" after it in a template. */
const READS_SPELLING =
  /\btype\.(startsWith|endsWith|replace|match|slice)\(|\.(test|exec)\([\w.]*\btype\)|\btype\[\d|\}(By|To|From)`/;

test.each(FOLDERS)("%s reads an action's traits, and never the spelling of its type", (folder) => {
  const root = new URL(`../${folder}/`, import.meta.url);
  const files = readdirSync(root, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  const found = files.flatMap((name) =>
    readFileSync(new URL(name, root), "utf8")
      .split("\n")
      .flatMap((line, index) => (READS_SPELLING.test(line) ? `${name}:${index + 1}: ${line.trim()}` : [])),
  );
  expect(files.length).toBeGreaterThan(0);
  expect(found).toEqual([]);
});
