import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { electronBinary } from "./electron-binary.mjs";
import { isAppArmorRestricting, lackedSandbox, sandboxRemedy } from "./linux-sandbox.mjs";
import { fromRoot } from "./tools.mjs";

const FLAGS = `Options:
  --browser   serve the editor to a browser instead of opening the desktop app
  --no-open   do not open the browser
  --port N    the port to serve on, on 127.0.0.1 (0 picks a free one)
  --help      print this`;

/** The port is fixed by default because a browser keeps settings by origin. */
export const DEFAULT_PORT = 4817;

/** @param {string} message */
export function fail(message) {
  console.error(message);
  return process.exit(1);
}

/** @typedef {{ browser: boolean, open: boolean, port: number | undefined, file: string | undefined }} Options */

/** @param {string} path */
function checkedFile(path) {
  try {
    return statSync(path).isFile() ? path : fail(`Cannot open ${path}: it is not a file`);
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    return fail(`Cannot open ${path}: ${code === "ENOENT" ? "there is no such file" : message}`);
  }
}

/**
 * @param {string} command as the usage line gives it
 * @param {string} [folder] where the command was typed. npm runs its scripts elsewhere
 * @returns {Options}
 */
export function readOptions(command, folder = "") {
  const usage = `Usage: ${command} [FILE] [options]\n\n${FLAGS}`;
  try {
    const flag = /** @type {const} */ ({ type: "boolean" });
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { browser: flag, "no-open": flag, help: { ...flag, short: "h" }, port: { type: "string" } },
    });
    if (values.help) {
      console.log(usage);
      process.exit(0);
    }
    const port = values.port === undefined ? undefined : Number(values.port);
    if (port !== undefined && !(/^\d+$/.test(`${values.port}`) && port < 65536)) {
      throw new Error(`--port takes a number from 0 to 65535, not "${values.port}"`);
    }
    if (positionals.length > 1) throw new Error(`The editor opens one file, but was given ${positionals.length}`);
    const [file] = positionals.map((path) => checkedFile(resolve(folder, path)));
    return { browser: !!values.browser, open: !values["no-open"], port, file };
  } catch (error) {
    return fail(`${error instanceof Error ? error.message : error}\n${usage}`);
  }
}

const hasDisplay = () => process.platform !== "linux" || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** A start that fails, for want of a library say, does so within this time. */
const STARTUP_MS = 8000;

/** Of Electron's stderr, enough to hold a fatal error and a stack trace. */
const LOG_LENGTH = 20_000;

/**
 * Runs the desktop app until it is closed. If it cannot run here, says why and gives false.
 * @param {object} how
 * @param {string | undefined} [how.file] to open
 * @param {Record<string, string>} [how.environment]
 * @param {(app: import("node:child_process").ChildProcess) => void} [how.onStart]
 */
export async function runDesktop({ file, environment, onStart }) {
  /** @param {string} why */
  const unavailable = (why) => {
    console.log(`The desktop app cannot run here (${why}), so the editor is served to a browser instead.`);
    return false;
  };
  if (!hasDisplay()) return unavailable("there is no display");
  const binary = electronBinary();
  if ("fault" in binary) return unavailable(binary.fault);
  const began = Date.now();
  const { ELECTRON_RUN_AS_NODE: _, ...inherited } = process.env;
  const flags = process.platform === "linux" && process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  if (flags.length) console.error("Electron has no sandbox when root runs it. Open only projects that you trust.");
  const app = spawn(binary.path, [fromRoot(""), ...flags, ...(file ? [file] : [])], {
    stdio: ["inherit", "inherit", "pipe"],
    env: { ...inherited, ...environment },
  });
  onStart?.(app);
  let log = "";
  app.stderr.pipe(process.stderr);
  app.stderr.on("data", (text) => (log = (log + text).slice(-LOG_LENGTH)));
  app.on("error", ({ message }) => console.error(message));
  // A program that Electron started can outlive it, and hold the pipe open.
  app.on("exit", () => setTimeout(() => app.stderr.destroy(), 2000).unref());
  const code = await new Promise((done) => app.on("close", done));
  if (code === 0 || app.killed) return true;
  if (lackedSandbox(log)) {
    console.error(`\n${sandboxRemedy(binary.path, isAppArmorRestricting())}\n`);
    return unavailable("Electron could not start its sandbox");
  }
  return Date.now() - began > STARTUP_MS || unavailable("Electron did not start");
}

/**
 * @param {string} url
 * @param {boolean} open
 */
export function announce(url, open) {
  console.log(`Actionline is at ${url}`);
  if (!open || !hasDisplay()) return;
  const opener = process.platform === "darwin" ? "open" : process.platform === "win32" ? "explorer" : "xdg-open";
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => console.log("Open that address in a browser."))
    .unref();
}
