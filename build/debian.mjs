import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

/** @param {string[]} args */
function aptGet(...args) {
  spawnSync("apt-get", args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

/**
 * As root on Debian, installs one package after another until `isInstalled` says that it is enough.
 * @param {string[]} names
 * @param {() => unknown} isInstalled
 */
export function installFromDebian(names, isInstalled) {
  if (isInstalled() || process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return;
  console.log(`Installing Debian's ${names[0]}…`);
  aptGet("update", "-qq");
  for (const name of names) if (!isInstalled()) aptGet("install", "-y", "-qq", "--no-install-recommends", name);
}
