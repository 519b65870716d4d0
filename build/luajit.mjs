import { spawnSync } from "node:child_process";
import { installFromDebian } from "./debian.mjs";
import { fail } from "./launch.mjs";

const MISSING = "The tests of written Lua need LuaJIT. Install it, or set ACTIONLINE_LUAJIT to its path.";

/** @param {string} command */
const works = (command) => spawnSync(command, ["-e", "assert(jit)"]).status === 0;

/** The command that runs LuaJIT, installing it if need be. Without one, CI fails, and elsewhere this says so and gives "". */
export function findLuajit() {
  const chosen = process.env.ACTIONLINE_LUAJIT;
  if (chosen) return works(chosen) ? chosen : fail(`ACTIONLINE_LUAJIT is "${chosen}", which does not run as LuaJIT.`);
  installFromDebian(["luajit"], () => works("luajit"));
  if (works("luajit")) return "luajit";
  if (process.env.CI) fail(MISSING);
  console.warn(`${MISSING} They are skipped.`);
  return "";
}
