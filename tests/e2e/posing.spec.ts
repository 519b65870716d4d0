import { createPlayer, moveBy, rotateBy, sequence } from "@actionline/core";
import { expect, test } from "./fixtures";

const mark = (editor, name) => editor.timeline.getByRole("option", { name });

async function played(editor, node, property, times) {
  const player = createPlayer(await editor.exported());
  return times.map((time) => {
    player.seek(time);
    return Number(player.pose(node)[property].toFixed(2));
  });
}

test("typing poses at the playhead, says so, and only Setup edits the rest pose", async ({ editor, page }) => {
  await editor.open([]);
  await editor.row("a").click();
  const state = (text) => editor.inspector.getByRole("button", { name: `The rotation is ${text}` });
  await expect(state("at rest")).toBeVisible();
  for (const [time, angle] of [
    [1, "90"],
    [0.5, "-30"],
    [0, "10"],
  ]) {
    await editor.seek(time);
    await editor.type("Rotation", angle);
    await expect(state("posed here")).toBeVisible();
  }
  await editor.seek(0.75);
  await expect(editor.field("Rotation")).toHaveValue("30°");
  await expect(state("animated")).toBeVisible();
  await expect(mark(editor, /^Starting pose of a/)).toBeVisible();
  expect(await played(editor, "a", "rotation", [0, 0.5, 1])).toEqual([10, -30, 90]);

  await editor.seek(0.5);
  await editor.field("Rotation").fill("-20");
  await editor.keys("Alt+Enter");
  await expect(editor.field("Rotation")).not.toBeFocused();
  await editor.inspector.getByRole("checkbox", { name: "Visible" }).click();
  expect(await played(editor, "a", "rotation", [0, 0.5, 1])).toEqual([10, -20, 100]);
  await expect(editor.block("Hide")).toBeVisible();
  expect((await editor.exported()).nodes[0]).toEqual({ id: "a", x: 200, y: 300 });

  await page.getByRole("button", { name: "Setup" }).click();
  await expect(editor.field("Rotation")).toHaveValue("0°");
  await editor.type("X", "250");
  expect((await editor.exported()).nodes[0].x).toBe(250);
});

test("a drag on the stage keeps later poses, and with Alt takes them along", async ({ editor }) => {
  await editor.open(moveBy(1, 600, 0));
  await editor.seek(0.5);
  await editor.dragOnStage([500, 300], [500, 450], "Alt");
  expect(await played(editor, "a", "y", [0, 0.5, 1])).toEqual([300, 450, 450]);
  await editor.dragOnStage([500, 450], [500, 150]);
  expect(await played(editor, "a", "y", [0, 0.5, 1])).toEqual([300, 150, 450]);
});

test("marks retime, copy and delete poses, one node's or a column", async ({ editor, page }) => {
  const swing = sequence(rotateBy(1, 90), rotateBy(1, -60));
  await editor.open([swing, { target: "b", action: swing }]);
  await editor.dragBy(await editor.point(mark(editor, "All poses at 1.00 s")), -0.5);
  await editor.keys("Escape");
  await editor.dragBy(await editor.point(mark(editor, /^Pose of b at 0.50 s/)), 1);
  expect(await editor.tracks()).toEqual([
    "a: Sequence[RotateBy 0.5, RotateBy 1.5]",
    "b: Sequence[RotateBy 1.5, RotateBy 0.5]",
  ]);

  await editor.hold(await editor.point(mark(editor, /^Pose of b at 1.50 s/)), await editor.onRow("b", 2.1));
  await expect(editor.hint).toContainText("cannot pass");
  await editor.keys("Escape");
  await page.mouse.up();

  await mark(editor, /^Pose of a at 0.50 s/).click();
  await expect(editor.field("Rotation")).toHaveValue("90°");
  await editor.keys("ControlOrMeta+c");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("actionline-poses");
  await editor.keys("Delete");
  expect((await editor.tracks())[0]).toBe("a: RotateBy 2");
  await editor.seek(1);
  await editor.keys("ControlOrMeta+v");
  await expect(mark(editor, /^Pose of a at 1.00 s/)).toBeVisible();
  expect(await played(editor, "a", "rotation", [0, 1, 2])).toEqual([0, 90, 30]);
});

test("a layout reaches the second clip, whether it was made after adding a node or in Animate", async ({
  editor,
  page,
}) => {
  await editor.open([]);
  await editor.dragOnStage([200, 300], [200, 500]);
  await editor.search("Add ellipse");
  await expect(editor.inspector.getByRole("heading", { name: "Rest pose" })).toBeVisible();
  await editor.type("X", "700");
  await editor.timeline.getByRole("button", { name: "New clip" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Use it in all clips" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  const { nodes, clips } = await editor.exported();
  expect(nodes).toMatchObject([{ y: 500 }, {}, { x: 700 }]);
  expect(clips.map(({ tracks }) => tracks)).toEqual([[], []]);
});
