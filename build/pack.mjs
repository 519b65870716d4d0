// Builds what a tarball holds: core's with the argument "core", or else the editor's.
import { realpathSync } from "node:fs";
import { sep } from "node:path";
import { ensureInstalled, fromRoot } from "./tools.mjs";

// An install from git runs only "prepare". So does every install in the checkout, where there is nothing to pack.
const { INIT_CWD = ".", npm_command: command = "" } = process.env;
const isInCheckout = (realpathSync(INIT_CWD) + sep).startsWith(realpathSync(fromRoot("")) + sep);
const isForOthers = /^(pack|publish|link)$/.test(command) || process.env.npm_config_global === "true" || !isInCheckout;

if (process.argv[2] === "core") {
  ensureInstalled();
  const { buildCore } = await import("./build-core.mjs");
  await buildCore();
} else if (isForOthers) {
  ensureInstalled();
  const { buildElectron, buildRenderer } = await import("./build-app.mjs");
  const { buildCommand } = await import("./build-command.mjs");
  await buildRenderer();
  await buildElectron();
  await buildCommand();
}
