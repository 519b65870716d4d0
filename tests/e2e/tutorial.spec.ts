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

async function addClip(editor, name) {
  await editor.timeline.getByRole("button", { name: "New clip" }).click();
  await editor.keys("Escape");
  await editor.type("Clip name", name);
}

async function pose(editor, node, label, value) {
  await editor.pick(node);
  await editor.type(label, value);
}

async function pickEase({ inspector, page }, name) {
  await inspector.getByRole("button", { name: /^Ease/ }).click();
  await page.getByRole("button", { name, exact: true }).click();
}

async function poseTheWalk(editor, tutorial) {
  const { page } = editor;
  const angles = [...tutorial.matchAll(/\| `(\w+)` \| (\S+) /g)].map(([, node, angle]) => [
    node,
    angle.replace("−", "-"),
  ]);
  expect(angles).toHaveLength(8);
  for (const [node, angle] of angles) await pose(editor, node, "Rotation", angle);
  await pose(editor, "body", "Y", "-8");
  if (process.env.SCREENSHOTS) await editor.pick("legNear");
  await picture(editor, "tutorial-pose");

  await editor.seek(0.4);
  await editor.pick("body");
  await editor.keys("x");
  await page.getByRole("menuitem", { name: "Pose" }).click();
  await page.getByRole("menuitem", { name: "Close the loop" }).click();

  for (const [time, shin] of [
    [0.2, "shinFar"],
    [0.6, "shinNear"],
  ]) {
    await editor.seek(time);
    await pose(editor, shin, "Rotation", "65");
    await pose(editor, "body", "Y", "2");
  }
  await editor.keys("f");
  await picture(editor, "tutorial-between");

  await editor.pick("armNear");
  await editor.keys("ControlOrMeta+Shift+a");
  await pickEase(editor, "SineInOut");
  await pose(editor, "armFar", "Loop later by", "3f");
}

async function buildTheFlip(editor) {
  await editor.pick("fox");
  await editor.drop("JumpBy", await editor.onRow("fox", 0.01));
  await editor.type("X", "60");
  await editor.type("Height", "170");
  await editor.seek(0.3);
  await editor.hold(await editor.paletteItem("RotateBy"), await editor.point(editor.block("JumpBy"), 0.6, 0.8));
  await picture(editor, "tutorial-drop");
  await editor.page.mouse.up();
  await editor.type("Angle", "360");
  await editor.drop("Repeat", await editor.point(editor.block("Spawn"), 30, 5));

  await editor.drop("ScaleTo", { ...(await editor.point(editor.block("JumpBy"))), x: await editor.xOf(1.53) });
  await editor.type("Duration", "6f");
  await editor.type("X", "1.5");
  await editor.type("Y", "0.9");
  await editor.keys("r");
  await editor.type("Duration", "600ms");
  await pickEase(editor, "ElasticOut");

  await editor.drop("CallFunc", { ...(await editor.point(editor.block("JumpBy"))), x: await editor.xOf(2.5) });
  await editor.type("Event", "landed");
  await editor.seek(0.65);
  await editor.click(editor.block("ScaleTo", 1));
  await picture(editor, "tutorial-done");
}

test("the tutorial can be followed, and its game prints what it says", async ({ editor, page }, testInfo) => {
  const tutorial = await readFile("docs/tutorial.md", "utf8");
  await editor.search("sample Fox");
  await expect(page).toHaveTitle(/^fox/);
  await addClip(editor, "stroll");
  await poseTheWalk(editor, tutorial);
  await addClip(editor, "flip");
  await buildTheFlip(editor);

  expect(await editor.tracks(3)).toEqual(
    expect.arrayContaining([
      "body: Sequence[MoveBy 0.2, MoveBy 0.2, MoveBy 0.2, MoveBy 0.2]",
      "legNear: Sequence[RotateBy 0.4, RotateBy 0.4]",
      "armFar: Sequence[RotateBy 0.05, RotateBy 0.4, RotateBy 0.35]",
    ]),
  );
  expect(await editor.tracks(4)).toEqual([
    "fox: Sequence[Repeat×3[Spawn[JumpBy 0.5, RotateBy 0.5]], ScaleTo 0.1, ScaleTo 0.6, DelayTime 0.3, CallFunc]",
  ]);

  const file = testInfo.outputPath("fox.json");
  await writeFile(file, await editor.download("ControlOrMeta+e"));
  const [, game, printed] = tutorial.match(/```js\n(.*?)```\s+It prints `(.*?)`/s);
  const script = game.replace('"fox.json"', "process.argv[1]");
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script, file], { encoding: "utf8" }).trim()).toBe(
    printed,
  );
});
