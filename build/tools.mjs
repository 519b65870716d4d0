// Uses only Node's own modules: it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string} path */
export const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/**
 * Runs a program, or one of the installed packages' commands, and exits as it did if it fails.
 * @param {string} name
 * @param {string[]} args fixed words only, never a user's text: Windows needs a shell for npm's commands
 */
export const runTool = (name, ...args) => run(name, args, "inherit");

/**
 * @param {string} name
 * @param {string[]} args
 * @param {"inherit" | NodeJS.WriteStream} output
 */
function run(name, args, output) {
  const { status, error } = spawnSync(name, args, {
    cwd: fromRoot(""),
    stdio: ["inherit", output, "inherit"],
    shell: process.platform === "win32",
    env: { ...process.env, PATH: `${fromRoot("node_modules/.bin")}${delimiter}${process.env.PATH}` },
  });
  if (error) console.error(`Could not run ${name}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const OUTER_FLAGS = /^npm_config_(workspaces?|dry_run|json|global|location|prefix)$/i;

/** Installs the packages of the lock file, unless they already are. */
export function ensureInstalled() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Actionline needs Node 20.19 or later; this is ${process.version}.`);
    process.exit(1);
  }
  const installed = packagesIn("node_modules/.package-lock.json");
  const wanted = Object.entries(packagesIn("package-lock.json"));
  if (
    wanted.every(
      ([path, { version, optional }]) =>
        !path || optional || (path in installed && installed[path]?.version === version),
    )
  )
    return;
  console.error("Installing packages…");
  // Under another npm command, such as `npm pack -w core --json`, that command's flags would apply here too.
  for (const name in process.env) if (OUTER_FLAGS.test(name)) delete process.env[name];
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"], process.stderr);
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return existsSync(fromRoot(lockFile)) ? JSON.parse(readFileSync(fromRoot(lockFile), "utf8")).packages : {};
}
