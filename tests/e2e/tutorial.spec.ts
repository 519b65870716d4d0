// Follows docs/tutorial.md, and takes its pictures when SCREENSHOTS=1.
import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { expect, test } from "./fixtures";

async function picture({ page }, name) {
  if (!process.env.SCREENSHOTS) return;
  await page.waitForTimeout(400);
  await page.screenshot({ path: `docs/images/${name}.png` });
}

test("the README's picture", async ({ editor }) => {
  await editor.seek(2.3);
  await editor.click(editor.block("JumpBy", 1));
  await expect(editor.field("Height")).toHaveValue("190");
  await picture(editor, "editor");
});

test("the tutorial can be followed, and its game prints what it says", async ({ editor, page }, testInfo) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole("menuitem", { name: "File" }).click();
  await page.getByRole("menuitem", { name: "New project" }).click();
  await expect(page).toHaveTitle(/^Untitled/);
  await editor.settle();
  await editor.drag(await editor.onStage(480, 320), await editor.onStage(200, 220));

  await editor.drop("JumpBy", await editor.onRow("box", 0.03));
  await editor.type("X", "180");
  await editor.seek(0.35);
  await picture(editor, "tutorial-jump");

  await editor.hold(await editor.paletteItem("RotateBy"), await editor.point(editor.block("JumpBy"), 0.6, 0.8));
  await picture(editor, "tutorial-drop");
  await page.mouse.up();
  await editor.type("Angle", "360");
  await editor.drop("Repeat", await editor.point(editor.block("Spawn"), 0.5, 8));

  await editor.drop("ScaleTo", { ...(await editor.point(editor.block("JumpBy"))), x: await editor.xOf(1.53) });
  await editor.type("Duration", "6f");
  await editor.type("X", "1.4");
  await editor.type("Y", "0.6");
  await editor.keys("r");
  await editor.type("Duration", "600ms");
  await editor.inspector.getByRole("button", { name: /^Ease/ }).click();
  await page.getByRole("button", { name: "ElasticOut" }).click();

  await editor.drop("CallFunc", { ...(await editor.point(editor.block("JumpBy"))), x: await editor.xOf(2.5) });
  await editor.type("Event", "landed");
  await editor.seek(1.2);
  await editor.click(editor.block("ScaleTo", 1));
  await picture(editor, "tutorial-done");
  expect(await editor.tracks()).toEqual([
    "box: Sequence[Repeat×3[Spawn[JumpBy 0.5, RotateBy 0.5]], ScaleTo 0.1, ScaleTo 0.6, DelayTime 0.3, CallFunc]",
  ]);

  // The squash is wide and low only if the box lands upright.
  const [laps] = (await editor.exported()).clips[0].tracks[0].action.children;
  expect((laps.times * laps.child.children[1].angle) % 360).toBe(0);

  const file = testInfo.outputPath("hop.json");
  await writeFile(file, await editor.download("ControlOrMeta+e"));
  const [, game, printed] = (await readFile("docs/tutorial.md", "utf8")).match(/```js\n(.*?)```\s+It prints `(.*?)`/s);
  const script = game.replace('"hop.json"', "process.argv[1]");
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script, file], { encoding: "utf8" }).trim()).toBe(
    printed,
  );
});
