// Here rather than with Vitest, some of whose tests build dist/ again while others run.
import { execFile } from "node:child_process";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { promisify } from "node:util";
import { extractFile, listPackage, statFile } from "@electron/asar";
import { expect, test } from "@playwright/test";
import { temporaryFolder } from "../electron/desktop";

/** How Electron's binary marks its fuses. A version, a count and a digit for each follow. */
const SENTINEL = "dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX";
const FUSES = "runAsNode cookies nodeOptions inspect asarIntegrity onlyAsar snapshot fileProtocol".split(" ");

/** Each installer is stopped once its settings are worked out, before it would download the tools that make it. */
const PACK = `
const { readFileSync } = require("node:fs");
const folder = process.argv[1];
const made = {};
require("electron-builder").build({
  linux: [],
  config: { extends: "build/electron-builder.yml", electronDist: folder + "/stand-in", directories: { output: folder } },
  async effectiveOptionComputed(options) {
    if (options.desktop) made.appImageEntry = options.desktop;
    else if (Array.isArray(options)) Object.assign(made, { debArguments: options[0], debEntry: readFileSync(options[1], "utf8") });
    else return false;
    return true;
  },
}).then(() => console.log(JSON.stringify(made)));`;

test("packaged around a stand-in for Electron, the app holds what it needs and no more, and its fuses are set", async () => {
  test.skip(process.platform !== "linux", "It packs for Linux. Other systems make their real installers.");
  const folder = await temporaryFolder();
  await mkdir(join(folder, "stand-in/resources"), { recursive: true });
  await writeFile(join(folder, "stand-in/electron"), `${SENTINEL}\x01\x0810110001`, { mode: 0o755 });
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=commonjs", "--eval", PACK, folder]);
  const { appImageEntry, debEntry, debArguments } = JSON.parse(stdout.trim().split("\n").at(-1));
  expect(appImageEntry).toMatch(/^Exec=AppRun %U$/m);
  expect(debEntry).toMatch(/^Exec=\/opt\/Actionline\/actionline-editor %U$/m);
  for (const entry of [appImageEntry, debEntry]) expect(entry).toContain("MimeType=application/x-actionline;");
  expect(debArguments.join(" ")).toMatch(/--depends libgbm1 --depends libasound2t64 \| libasound2 /);
  // The deb installs it, and so has a sandbox on Ubuntu.
  expect(await readFile(join(folder, "linux-unpacked/resources/apparmor-profile"), "utf8")).toContain("userns");

  const archive = join(folder, "linux-unpacked/resources/app.asar");
  const read = (path) => extractFile(archive, path).toString();
  const files = listPackage(archive, { isPack: false })
    .map((path) => path.slice(sep.length))
    .filter((path) => !statFile(archive, path).files);
  const isBundled = (path) => /^dist\/renderer\/assets\/[\w.-]+\.(js|css|woff2|wasm|svg|png|webp)$/.test(path);
  expect(files.filter((path) => !isBundled(path)).sort()).toEqual([
    "LICENSE",
    "dist/electron/main.js",
    "dist/electron/preload.cjs",
    "dist/renderer/icon.png",
    "dist/renderer/index.html",
    "dist/renderer/third-party-licenses.md",
    "package.json",
  ]);
  expect(files).toContain(JSON.parse(read("package.json")).main);
  expect(await readFile(`${archive}.unpacked/dist/renderer/icon.png`)).toEqual(await readFile("assets/icon/icon.png"));
  const linked = [...read("dist/renderer/index.html").matchAll(/"\.\/(assets\/.+?)"/g)];
  expect(linked.length).toBeGreaterThan(1);
  for (const [, path] of linked) expect(files).toContain(`dist/renderer/${path}`);

  // The bundler quotes a sample's text in its own way, so only letters and digits are compared.
  const bare = (text) => text.replace(/\\n|[^a-z\d]/gi, "");
  const scripts = bare(
    files
      .filter((path) => path.endsWith(".js"))
      .map(read)
      .join(),
  );
  const samples = (await readdir("assets/samples")).filter((name) => name.endsWith(".actionline"));
  expect(samples).toContain("star-hop.actionline");
  for (const name of samples)
    expect(scripts.includes(bare(await readFile(join("assets/samples", name), "utf8"))), name).toBe(true);

  const wire = (await readFile(join(folder, "linux-unpacked/actionline-editor"), "latin1")).slice(-FUSES.length);
  expect(FUSES.filter((_, index) => wire[index] === "1")).toEqual(["asarIntegrity", "onlyAsar"]);
  await rm(folder, { recursive: true });
});
