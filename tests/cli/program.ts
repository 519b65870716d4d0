import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";

export const PROGRAM = resolve("core/dist/cli.js");

/** A temporary folder with these files, and the built command line to run in it. Objects are written as JSON. */
export function workspace(files) {
  const folder = mkdtempSync(join(tmpdir(), "actionline-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof contents === "string" || contents instanceof Uint8Array;
    writeFileSync(join(folder, name), isRaw ? contents : JSON.stringify(contents));
  }
  const pipe = (input, ...args) =>
    spawnSync(process.execPath, [PROGRAM, ...args], { cwd: folder, encoding: "utf8", input });
  return { folder, pipe, run: (...args) => pipe("", ...args) };
}
