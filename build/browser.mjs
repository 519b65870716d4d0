import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { installFromDebian } from "./debian.mjs";
import { fail } from "./launch.mjs";
import { fromRoot } from "./tools.mjs";

// The headless shell is the same engine without a window to build for each test, which takes a third of the time.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function installedBrowser() {
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

/** The path of a Chromium for the tests, installing one if need be. Exits rather than let tests be skipped. */
export function findBrowser() {
  const chosen = process.env.ACTIONLINE_BROWSER;
  if (chosen)
    return existsSync(chosen) ? chosen : fail(`ACTIONLINE_BROWSER is "${chosen}", but there is no such file.`);
  installFromDebian(NAMES.slice(0, 2), installedBrowser);
  if (!installedBrowser()) {
    const args = [fromRoot("node_modules/playwright/cli.js"), "install", "--no-shell", "chromium"];
    spawnSync(process.execPath, args, { stdio: "inherit" });
  }
  return (
    installedBrowser() ??
    fail("The browser tests need Chromium or Chrome. Install one, or set ACTIONLINE_BROWSER to its path.")
  );
}

/** Keeps Chromium from calling home, which stalls it on a closed network. */
export const BROWSER_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];
