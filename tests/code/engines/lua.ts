import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** `npm test` finds or installs it, and gives "" where it has said that there is none. */
const LUAJIT = process.env.ACTIONLINE_LUAJIT ?? "luajit";

/** In CI the tests run all the same, and fail. */
export const lacksLuajit = !process.env.CI && (!LUAJIT || spawnSync(LUAJIT, ["-v"]).status !== 0);

function asLua(value) {
  if (typeof value === "string") return `"${[...Buffer.from(value)].map((byte) => `\\${byte}`).join("")}"`;
  if (value === null || typeof value !== "object") return `${value ?? "nil"}`;
  if (Array.isArray(value)) return `{${value.map(asLua)}}`;
  return `{${Object.entries(value).map(([key, inner]) => `[${asLua(key)}]=${asLua(inner)}`)}}`;
}

/** What each of some cases does on the stand-in, all in one LuaJIT. */
export function recordLua(cases) {
  const input = `return ${asLua(cases.map(({ code, names, nodes, ticks, dt }) => ({ code, names, nodes, ticks, dt })))}`;
  const script = fileURLToPath(new URL("record.lua", import.meta.url));
  const output = execFileSync(LUAJIT, [script], { input, encoding: "utf8", maxBuffer: 1 << 28 });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
