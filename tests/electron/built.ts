import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buildElectron } from "../../build/build-app.mjs";

/** Builds the main process and the preload into `folder`, where `electron` is the fake. */
export async function buildWithFakeElectron(folder) {
  await buildElectron(folder);
  const electron = join(folder, "node_modules", "electron");
  await mkdir(electron, { recursive: true });
  await writeFile(join(electron, "index.js"), await readFile("tests/electron/fake-electron.ts"));
  for (const root of [folder, electron])
    await writeFile(join(root, "package.json"), '{ "type": "module", "main": "index.js" }');
}
