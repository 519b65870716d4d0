import { ensureInstalled, runTool } from "./tools.mjs";

ensureInstalled();
const { buildCore } = await import("./build-core.mjs");
await buildCore();
runTool(
  "node",
  "--expose-gc",
  "tests/bench/runtime.mjs",
  ...process.argv.slice(2).filter((part) => /^\w+$/.test(part)),
);
