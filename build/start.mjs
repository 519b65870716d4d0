import { readOptions } from "./launch.mjs";
import { ensureInstalled } from "./tools.mjs";

const options = readOptions("npm start --", process.env.INIT_CWD);
ensureInstalled();
console.error("Building the editor…");
const { buildElectron, buildRenderer } = await import("./build-app.mjs");
const { openEditor } = await import("./open-editor.mjs");
await buildRenderer();
if (!options.browser) await buildElectron();
await openEditor(options);
