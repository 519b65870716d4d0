import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { NATIVE_TESTS } from "../../build/cmake.mjs";
import { runScript } from "./script";

export const programAt = (name) => resolve(NATIVE_TESTS, name);

let kept = 0;

/** Keeps a script that went wrong, to be given to the driver again. */
function keep(script) {
  const path = programAt(`failed-${kept++}.json`);
  writeFileSync(path, `${JSON.stringify(script)}\n`);
  return `the script in ${path}`;
}

/** What each script sees on the C++ runtime. One process runs them all. */
export async function runNatively(scripts) {
  const driver = spawn(programAt("driver"));
  const closed = new Promise((done) => driver.on("close", (status, signal) => done(signal ?? status)));
  // A driver that has crashed reads no more, and its report says why.
  driver.stdin.on("error", () => {});
  driver.stdin.end(scripts.map((script) => JSON.stringify(script)).join("\n"));
  const [output, report, status] = await Promise.all([text(driver.stdout), text(driver.stderr), closed]);
  const answers = output.split("\0").slice(0, -1);
  if (status !== 0) expect.fail(`The driver ended with ${status} at ${keep(scripts[answers.length])}:\n${report}`);
  return answers.map((answer) => JSON.parse(answer));
}

/** Where two values first differ. The C library's `pow` and `cos` may round otherwise than JavaScript's. */
export function difference(native, wanted, path = "") {
  if (
    typeof native === "number" &&
    typeof wanted === "number" &&
    Math.abs(native - wanted) <= 1e-7 * (1 + Math.abs(wanted))
  )
    return undefined;
  if (native && wanted && typeof native === "object" && typeof wanted === "object") {
    for (const key of new Set([...Object.keys(wanted), ...Object.keys(native)])) {
      const found = difference(native[key], wanted[key], `${path}.${key}`);
      if (found) return found;
    }
    return undefined;
  }
  return native === wanted
    ? undefined
    : `${path} is ${JSON.stringify(native)} in C++, and ${JSON.stringify(wanted)} in TypeScript`;
}

/** Each JSON parser has its own words for a syntax error. */
const withoutSyntax = (seen) => (/^\$: not valid JSON/.test(seen[0]?.error) ? [{ error: "not valid JSON" }] : seen);

/** Expects both runtimes to see the same, and returns that. */
export async function expectSame(scripts) {
  const answers = runNatively(scripts);
  const wanted = [];
  for (const script of scripts) {
    wanted.push(withoutSyntax(await runScript(script)));
    // Lets the driver be fed meanwhile.
    await new Promise(setImmediate);
  }
  const faults = (await answers).flatMap((answer, index) => {
    const found = difference(withoutSyntax(answer), wanted[index], "seen");
    return found ? [{ found, script: scripts[index] }] : [];
  });
  const [shortest] = faults.sort((a, b) => JSON.stringify(a.script).length - JSON.stringify(b.script).length);
  if (shortest)
    expect.fail(`${faults.length} of ${scripts.length} differ. With ${keep(shortest.script)}, ${shortest.found}`);
  return wanted;
}
