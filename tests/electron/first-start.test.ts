// The launcher and Electron's real installer, with a server here as the mirror and a shell script as the binary.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cp, readFile, rm, symlink } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join, resolve } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { isAppArmorRestricting, sandboxRemedy } from "../../build/linux-sandbox.mjs";
import { temporaryFolder } from "./desktop";

const { version } = JSON.parse(await readFile("node_modules/electron/package.json", "utf8"));
const ARCHIVE = `electron-v${version}-${process.platform}-${process.arch}.zip`;

/** A copy of the launcher, whose Electron has not been downloaded. */
async function freshInstall() {
  const root = await temporaryFolder();
  onTestFinished(() => rm(root, { recursive: true }));
  await cp("build", join(root, "build"), { recursive: true });
  const filter = (path) => !["dist", "path.txt"].includes(basename(path));
  await cp("node_modules/electron", join(root, "node_modules/electron"), { recursive: true, filter });
  for (const name of ["@electron", "@electron-internal", "sirv"])
    await symlink(resolve("node_modules", name), join(root, "node_modules", name));
  return root;
}

async function mirror(respond) {
  const server = createServer(respond);
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Offers an Electron that runs `script`. Nothing is sent until `before` settles. */
function mirrorOf(script, before = async () => {}) {
  const zip = zipSync({
    electron: [Buffer.from(`#!/bin/sh\n${script}\n`), { os: 3, attrs: 0o100755 << 16 }],
    version: Buffer.from(version),
  });
  const sums = `${createHash("sha256").update(zip).digest("hex")} *${ARCHIVE}\n`;
  return mirror(({ url }, response) => void before().then(() => response.end(url.endsWith(ARCHIVE) ? zip : sums)));
}

/** `done` gives all that was printed, once the editor has exited or is being served. */
function start(root, origin) {
  const env = {
    DISPLAY: "unused",
    ELECTRON_MIRROR: `${origin}/`,
    electron_config_cache: join(root, "cache"),
    electron_use_remote_checksums: "1",
  };
  const child = spawn(process.execPath, [join(root, "build/editor.mjs"), "--no-open", "--port", "0"], { env });
  onTestFinished(() => child.kill());
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      printed += text;
      if (printed.includes("Actionline is at")) child.kill();
    });
  }
  return { printed: () => printed, done: once(child, "close").then(() => printed) };
}

describe.runIf(process.platform === "linux")("the first start", () => {
  test("says that it downloads Electron while it does, and only once", async () => {
    const root = await freshInstall();
    const announced = () =>
      expect.poll(() => first.printed(), { timeout: 30_000 }).toContain(`Downloading Electron ${version}`);
    const origin = await mirrorOf("echo the app runs", announced);
    const first = start(root, origin);
    expect(await first.done).toContain("the app runs");
    const second = await start(root, origin).done;
    expect(second).toContain("the app runs");
    expect(second).not.toMatch(/download|browser/i);
  });

  test("shows why the download failed and what to try, and serves the editor instead", async () => {
    const root = await freshInstall();
    const cutOff = await mirror(({ socket }) => socket.destroy());
    const printed = await start(root, cutOff).done;
    for (const part of [
      `The request to ${cutOff} failed: `,
      "HTTPS_PROXY",
      "could not be downloaded",
      "Actionline is at",
    ])
      expect(printed).toContain(part);
    const forbidding = await mirror((_request, response) => response.writeHead(403).end());
    expect(await start(root, forbidding).done).toContain(`403 (Forbidden) for ${forbidding}`);
  });

  test("gives the remedy when Electron aborts for want of a sandbox", async () => {
    const root = await freshInstall();
    const fatal =
      "FATAL:setuid_sandbox_host.cc:166] The SUID sandbox helper binary was found, but is not configured correctly.";
    const printed = await start(root, await mirrorOf(`echo "${fatal}" >&2; exit 133`)).done;
    const remedy = sandboxRemedy(join(root, "node_modules/electron/dist/electron"), isAppArmorRestricting());
    for (const part of [fatal, remedy, "could not start its sandbox", "Actionline is at"])
      expect(printed).toContain(part);
  });

  test("the remedy for AppArmor names that one binary, whatever its path holds", () => {
    const remedy = sandboxRemedy(`/home/o'neil/$HOME [old] "动画"/electron`, true);
    expect(remedy).toContain("Ubuntu 24.04");
    const [, writeProfile, file] = remedy.match(/(printf .*) \| sudo tee (.*)/);
    expect(remedy).toContain(`sudo apparmor_parser --replace ${file}`);
    expect(spawnSync("sh", ["-c", writeProfile], { encoding: "utf8" }).stdout).toBe(
      `abi <abi/4.0>, profile ${basename(file)} "/home/o'neil/$HOME \\x5bold\\x5d \\x22动画\\x22/electron" flags=(unconfined) { userns, }\n`,
    );
  });
});
