import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { buildWithFakeElectron } from "./built";

const SAVE_ONCE = `
  import { state } from "electron";
  await import("./main.js");
  await new Promise(setImmediate);
  state.picks.push("saved.json");
  const event = { senderFrame: { url: "app://editor/" } };
  const { value } = await state.handlers.get("file:pick-target")(event, "export", "a");
  const { error } = await state.handlers.get("file:write")(event, value.key, "whole");
  console.log(JSON.stringify(error ?? value.name));`;

test("the built main process needs nothing but Electron, and the preload nothing but its module", async () => {
  const folder = await mkdtemp(join(tmpdir(), "actionline-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await buildWithFakeElectron(folder);
  const preload = await readFile(join(folder, "preload.cjs"), "utf8");
  expect(preload.match(/require\(.*?\)|\bimport\b/g)).toEqual(['require("electron")']);

  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", SAVE_ONCE], { cwd: folder });
  expect([JSON.parse(printed), await readFile(join(folder, "saved.json"), "utf8")]).toEqual(["saved.json", "whole"]);
});
