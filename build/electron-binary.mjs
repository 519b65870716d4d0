import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fromRoot } from "./tools.mjs";

const load = createRequire(fromRoot("package.json"));

/** Runs Electron's installer, which by itself reports any fault of the network as "fetch failed". */
const INSTALL = `
require("node:diagnostics_channel").subscribe("undici:request:error", ({ request, error }) =>
  console.error("The request to " + request.origin + " failed: " + (error.message || error.code)));
require("./install.js");`;

const ADVICE = `To try again, start the editor again. Behind a proxy, set ELECTRON_GET_USE_PROXY=1 and HTTPS_PROXY.
To download from another server, set ELECTRON_MIRROR.`;

/** @param {string} folder of the package */
function isDownloaded(folder) {
  const record = join(folder, "path.txt");
  return existsSync(record) && existsSync(join(folder, "dist", readFileSync(record, "utf8")));
}

/** @param {string} folder of the package */
function download(folder) {
  const { version } = load("electron/package.json");
  console.error(
    `Downloading Electron ${version}. This happens once, and can take some minutes; --browser needs no download.`,
  );
  // The installer draws its progress bar only on a terminal, so its output is not captured.
  const { status } = spawnSync(process.execPath, ["--input-type=commonjs", "--eval", INSTALL], {
    cwd: folder,
    stdio: ["ignore", "inherit", "inherit"],
  });
  console.error(status === 0 ? "Electron is downloaded." : ADVICE);
  return status === 0;
}

/**
 * The path of Electron's binary, which is downloaded on first use, or why there is none.
 * @returns {{ path: string } | { fault: string }}
 */
export function electronBinary() {
  let folder;
  try {
    folder = dirname(load.resolve("electron/package.json"));
  } catch {
    return { fault: "the package electron is not installed" };
  }
  const isThere = process.env.ELECTRON_OVERRIDE_DIST_PATH || isDownloaded(folder) || download(folder);
  return isThere ? { path: load("electron") } : { fault: "Electron could not be downloaded" };
}
