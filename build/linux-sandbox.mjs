// On Linux, Chromium's sandbox needs a user namespace, or else a helper that root owns. With neither, it aborts.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Ubuntu 24.04 and later set this, and then only a program with an AppArmor profile gets a user namespace. */
const RESTRICTION = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";

export const isAppArmorRestricting = () => existsSync(RESTRICTION) && readFileSync(RESTRICTION, "utf8").trim() === "1";

/** @param {string} log what Electron wrote to stderr */
export const lackedSandbox = (log) => /SUID sandbox helper binary|No usable sandbox/.test(log);

/** @param {string} text */
const forShell = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * Why Electron aborted, and the commands that let it start with its sandbox.
 * @param {string} binary
 * @param {boolean} isAppArmor
 */
export function sandboxRemedy(binary, isAppArmor) {
  if (!isAppArmor) {
    const helper = forShell(join(dirname(binary), "chrome-sandbox"));
    return `This system gives Electron no user namespace for its sandbox. Its helper can stand in, if root owns it:

  sudo chown root ${helper}
  sudo chmod 4755 ${helper}

Repeat that whenever Electron is installed anew.`;
  }
  // Each copy of Electron needs a profile of its own.
  const name = `actionline-${createHash("sha256").update(binary).digest("hex").slice(0, 8)}`;
  const pattern = binary.replace(/["\\*?[\]{}^@]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`);
  const profile = `abi <abi/4.0>, profile ${name} "${pattern}" flags=(unconfined) { userns, }`;
  return `AppArmor denies Electron the user namespace that its sandbox needs, as it does on Ubuntu 24.04 and later.
To allow it for this copy of Electron alone, run this once, and start the editor again:

  printf '%s\\n' ${forShell(profile)} | sudo tee /etc/apparmor.d/${name}
  sudo apparmor_parser --replace /etc/apparmor.d/${name}
`;
}
