import { mkdir, writeFile } from "node:fs/promises";
import { expect, test } from "./fixtures";

test("a pasted entrance has its starting pose, and takes an action from the game's folder", async ({
  editor,
  page,
}, info) => {
  const folder = info.outputPath("Classes");
  await mkdir(folder, { recursive: true });
  await writeFile(`${folder}/Fx.cpp`, "Action* Fx::pop(float time) { return ScaleTo::create(time, 1); }");
  await editor.open([]);
  const text =
    "a->setScale(0);\na->setOpacity(0);\na->runAction(Spawn::create(Fx::pop(0.4f), FadeIn::create(0.2f), nullptr));";
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await editor.keys("ControlOrMeta+v");
  const dialog = page.getByRole("dialog", { name: "Blocks from pasted code" });
  await expect(dialog).toContainText("with 1 placeholder");
  const choosing = page.waitForEvent("filechooser");
  await dialog.getByRole("button", { name: "Choose the game’s folder…" }).click();
  await (await choosing).setFiles(folder);
  await expect(dialog).toContainText("pop is read from Fx.cpp");
  await expect(dialog.getByRole("status")).toHaveText("Looked in 1 file of Classes.");
  await dialog.getByRole("button", { name: "Add blocks" }).click();
  const { nodes, clips } = await editor.exported();
  expect(nodes[0]).not.toHaveProperty("scaleX");
  expect(clips[0].tracks.map(({ action }) => action)).toMatchObject([
    {
      name: "Starting pose",
      children: [
        { type: "ScaleTo", x: 0 },
        { type: "FadeTo", opacity: 0 },
      ],
    },
    { children: [{ type: "ScaleTo", duration: 0.4, x: 1 }, { type: "FadeIn" }] },
  ]);
});
