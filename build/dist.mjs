// Makes this system's installers in release/. Arguments go to electron-builder.
import { spawnSync } from "node:child_process";
import { ensureInstalled, fromRoot } from "./tools.mjs";

ensureInstalled();
const { buildElectron, buildRenderer } = await import("./build-app.mjs");
await buildRenderer();
await buildElectron();

const builder = [fromRoot("node_modules/electron-builder/cli.js"), "--config", "build/electron-builder.yml"];
const { status } = spawnSync(process.execPath, [...builder, ...process.argv.slice(2)], {
  cwd: fromRoot(""),
  stdio: "inherit",
});
process.exit(status ?? 1);
