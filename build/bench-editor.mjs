import { ensureInstalled, runTool } from "./tools.mjs";

ensureInstalled();
const { buildRenderer } = await import("./build-app.mjs");
await buildRenderer();
runTool("node", "tests/bench/editor.mjs", ...process.argv.slice(2).filter((part) => /^\w+$/.test(part)));
