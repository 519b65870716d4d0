import { spawn, spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";

/** Starts a script of build/ with no display, and gives what it printed once it names its address. */
async function started(script, ...flags) {
  const { DISPLAY: _x, WAYLAND_DISPLAY: _wayland, NODE_ENV: _mode, ...env } = process.env;
  const child = spawn(process.execPath, [`build/${script}.mjs`, "--no-open", "--port", "0", ...flags], { env });
  onTestFinished(() => child.kill());
  let printed = "";
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    printed += chunk;
    if (/http:.*\n/.test(printed)) break;
  }
  return { lines: printed.trim().split("\n"), url: printed.match(/http:\S+/)[0] };
}

// Elsewhere there is always a display, and the desktop app would open.
const isLinux = process.platform === "linux";

test("without a display, npm start says so in one line and serves only the editor", async () => {
  const { lines, url } = await started("start", ...(isLinux ? [] : ["--browser"]));
  if (isLinux) expect(lines[0]).toContain("there is no display");
  expect(lines.slice(+isLinux)).toEqual([expect.stringMatching(/^Actionline is at http:\/\/127\.0\.0\.1:\d+\/$/)]);
  expect(await (await fetch(url)).text()).toContain("Content-Security-Policy");
  expect((await fetch(`${url}..%2f..%2fpackage.json`)).status).toBe(404);
});

test("npm run dev serves the sources, with reloading", async () => {
  const { url } = await started("dev", "--browser");
  expect(await (await fetch(url)).text()).toContain("@vite/client");
  expect(await (await fetch(`${url}src/app/App.tsx`)).text()).toContain("import.meta.hot");
});

test("a wrong flag is named", () => {
  const { status, stderr } = spawnSync(process.execPath, ["build/start.mjs", "--port", "web"], { encoding: "utf8" });
  expect([status, stderr.split("\n")[0]]).toEqual([1, '--port takes a number from 0 to 65535, not "web"']);
});
