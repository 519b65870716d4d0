import { ensureInstalled } from "./tools.mjs";

ensureInstalled();
const { buildCore } = await import("./build-core.mjs");
const { buildElectron, buildRenderer } = await import("./build-app.mjs");
await buildCore();
await buildRenderer();
await buildElectron();
