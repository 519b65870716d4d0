import { ensureInstalled, runTool } from "./tools.mjs";

ensureInstalled();
const { buildCore } = await import("./build-core.mjs");
const { buildElectron, buildRenderer } = await import("./build-app.mjs");
const { buildCommand } = await import("./build-command.mjs");
await buildCore();
// npm cannot link the actionline command while its file does not exist.
runTool("npm", "rebuild", "@actionline/core", "--silent");
await buildRenderer();
await buildElectron();
await buildCommand();
