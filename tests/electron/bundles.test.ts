import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { buildElectron } from "../../build/build-app.mjs";

const SAVE_ONCE = `
  import { state } from "electron";
  await import("./main.js");
  await new Promise(setImmediate);
  state.picks.push("saved.json");
  const event = { senderFrame: { url: "app://editor/" } };
  const outcome = await state.handlers.get("file:save")(event, { text: "whole", kind: "export", suggestedName: "a" });
  console.log(JSON.stringify(outcome.error ?? outcome.value.name));`;

test("the built main process needs nothing but Electron, and the preload nothing but its module", async () => {
  const folder = await mkdtemp(join(tmpdir(), "actionline-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await buildElectron(folder);
  const preload = await readFile(join(folder, "preload.cjs"), "utf8");
  expect(preload.match(/require\(.*?\)|\bimport\b/g)).toEqual(['require("electron")']);

  const electron = join(folder, "node_modules", "electron");
  await mkdir(electron, { recursive: true });
  await writeFile(join(electron, "index.js"), await readFile("tests/electron/fake-electron.ts"));
  for (const root of [folder, electron])
    await writeFile(join(root, "package.json"), '{ "type": "module", "main": "index.js" }');
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", SAVE_ONCE], { cwd: folder });
  expect([JSON.parse(printed), await readFile(join(folder, "saved.json"), "utf8")]).toEqual(["saved.json", "whole"]);
});
