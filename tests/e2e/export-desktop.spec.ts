import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { documentOf } from "../core/helpers";
import { installApp, temporaryFolder } from "../electron/desktop";
import { WindowedDesktop } from "../electron/windowed";
import { tone, videoTrackOf } from "./media";
import { png } from "./png";

test("on the desktop, exports take linked art and sounds along", async ({ context }) => {
  const [app, folder] = await Promise.all([installApp(), temporaryFolder()]);
  const read = (name) => readFile(join(folder, name));
  const assetsIn = async (name) => JSON.parse(await read(name)).assets;
  const [hero, beep] = [png(["R"]), tone(0.1)];
  const assets = ["英雄.png", "beep.wav", "gone.png"].map((uri) => ({ id: uri, uri }));
  const project = documentOf([], { stage: { width: 64, height: 64 }, assets });
  await mkdir(join(folder, "out"));
  for (const [name, contents] of [
    ["英雄.png", hero],
    ["beep.wav", beep],
    ["hero.actionline", JSON.stringify(project)],
  ]) {
    await writeFile(join(folder, name), contents);
  }
  const desktop = new WindowedDesktop(context, app, folder, { args: ["hero.actionline"] });
  try {
    await desktop.loads.take();
    const { page, editor } = desktop;
    await expect(page).toHaveTitle(/^hero/);
    await editor.keys("ControlOrMeta+e");
    await desktop.pick(join(folder, "out/one.json"));
    await expect(editor.toast).toContainText("Exported one.json without “gone.png”");
    expect((await assetsIn("out/one.json")).map(({ uri }) => uri)).toEqual([
      `data:image/png;base64,${hero.toString("base64")}`,
      `data:audio/wav;base64,${beep.toString("base64")}`,
      "../gone.png",
    ]);

    await desktop.choose("File", "Export JSON as…");
    await page.getByLabel("Folder with a packed atlas").check();
    await editor.keys("Enter");
    await desktop.pick(join(folder, "out"));
    await expect(editor.toast).toContainText("Exported out");
    const [atlas, sound] = await assetsIn("out/hero.json");
    expect([atlas.frames[0].name, await read(`out/${sound.uri}`)]).toEqual(["英雄.png", beep]);
    await editor.keys("m", "ControlOrMeta+e");
    await expect(async () => expect(JSON.parse(await read("out/hero.json")).clips[0].markers).toHaveLength(1)).toPass();

    await desktop.choose("File", "Export GIF, video or frames…");
    await page.getByRole("radio", { name: "WebM" }).check();
    await editor.keys("Enter");
    await desktop.pick(join(folder, "out/clip.webm"));
    await expect(editor.toast).toHaveText("Exported clip.webm");
    expect(await videoTrackOf(await read("out/clip.webm"))).toEqual({ codec: "vp9", times: [0] });
    expect([...desktop.errors, ...desktop.dialogs.items]).toEqual([]);
  } finally {
    await desktop.kill();
    await Promise.all([app, folder].map((path) => rm(path, { recursive: true })));
  }
});
