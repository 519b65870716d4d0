import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { fromRoot } from "../build/tools.mjs";

/** Lints three files with the project's rules. `a` imports `b` and `b` imports `c`, by `.js` names as in core. */
function lint(lastLine: string) {
  const folder = mkdtempSync(join(tmpdir(), "actionline-cycle-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.ts"), 'import { b } from "./b.js";\nexport const a = b;\nexport type A = number;\n');
  writeFileSync(join(folder, "b.ts"), 'import { c } from "./c.js";\nexport const b = c;\n');
  writeFileSync(join(folder, "c.ts"), `export const c = 1;\n${lastLine}\n`);
  const { linter } = JSON.parse(readFileSync(fromRoot("biome.json"), "utf8"));
  writeFileSync(join(folder, "biome.json"), JSON.stringify({ linter }));
  const args = [fromRoot("node_modules/@biomejs/biome/bin/biome"), "lint"];
  return spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
}

test.each([
  'import { a } from "./a.js";',
  'import type { A } from "./a.js";',
  'import { type A } from "./a.js";',
  'export type { A } from "./a.js";',
])("the lint fails on a cycle that is closed by %s", (line) => {
  const { status, stderr } = lint(line);
  expect(stderr).toContain("noImportCycles");
  expect(status).toBe(1);
});

test("the same files pass without the cycle", () => {
  expect(lint("").status).toBe(0);
});
