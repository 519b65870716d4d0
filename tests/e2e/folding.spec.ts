import { callFunc, delayTime, fadeOut, moveBy, repeat, rotateBy, rotateTo, sequence, spawn } from "@actionline/core";
import { project } from "../bench/workload.mjs";
import { expect, test } from "./fixtures";

const [move, turn] = [moveBy(1, 100, 0), rotateBy(1, 90)];
const button = (editor, name) => editor.timeline.getByRole("button", { name, exact: true });
const lineOf = (editor, node) => editor.timeline.getByRole("group", { name: node, exact: true });
const expectFolded = (editor, node, folded) =>
  expect(button(editor, `Blocks of ${node}`)).toHaveAttribute("aria-expanded", `${!folded}`);

test("a large clip opens folded with ten nodes in sight, and selecting unfolds one", async ({ editor, page }) => {
  await editor.open([], project(100));
  for (let node = 0; node < 10; node++) {
    await expect(editor.row(`n${node}`)).toBeInViewport({ ratio: 1 });
    await expect(lineOf(editor, `n${node}`)).toBeInViewport({ ratio: 1 });
  }
  const colours = await lineOf(editor, "n9")
    .getByRole("treeitem")
    .evaluateAll((bars) => bars.map((bar) => getComputedStyle(bar).backgroundColor));
  expect([colours.length, new Set(colours).size]).toEqual([7, 4]);

  await editor.click(lineOf(editor, "n3").getByRole("treeitem", { name: /^RotateBy/ }));
  await expectFolded(editor, "n3", false);
  await expect(page.getByRole("treeitem", { name: /^RotateBy.* on n3/, selected: true })).toBeInViewport();
  await editor.keys("Escape");
  await editor.row("n4").click();
  await expectFolded(editor, "n3", true);
  await expectFolded(editor, "n4", false);
  await editor.keys(".");
  await expectFolded(editor, "n3", false);
  await expect(editor.row("n4")).toBeInViewport({ ratio: 1 });
  await editor.keys(",");
  await expectFolded(editor, "n4", true);

  // A new clip over so many nodes would soon outgrow the panel.
  await button(editor, "New clip").click();
  await editor.search("add moveby");
  await expectFolded(editor, "n4", false);
  await editor.row("n1").click();
  await expectFolded(editor, "n4", true);
});

test("a folded line is dragged on, stretched with its markers, and dropped on", async ({ editor }) => {
  const tracks = [sequence(move, moveBy(0.35, 0, 10)), turn].map((action) => ({ target: "a", action }));
  tracks.push({ target: "b", action: sequence(delayTime(2), fadeOut(0.5)) });
  await editor.open([], { clips: [{ name: "main", tracks, markers: [{ name: "step", time: 1 }] }] });
  await editor.keys(",");
  await editor.dragBy(await editor.point(editor.block("FadeOut")), -0.5);
  const rail = lineOf(editor, "a").locator(".rail");
  await editor.dragBy(await editor.point(rail.locator(".rail-end")), 0.45);
  const frames = async () => {
    const [clip] = (await editor.exported()).clips;
    const times = [...clip.tracks[0].action.children.map(({ duration }) => duration), clip.markers[0].time];
    return times.map((time) => Number((time * 60).toFixed(3)));
  };
  expect(await frames()).toEqual([80, 28, 80]);
  await editor.keys("ControlOrMeta+z", ",");
  await editor.dragBy(await editor.point(rail, 0.3, 4), 0.25);
  await expectFolded(editor, "a", true);
  await editor.drop("ScaleTo", await editor.onRow("b", 0.5));
  expect(await editor.tracks()).toEqual([
    "a: Sequence[DelayTime 0.25, MoveBy 1, MoveBy 0.35]",
    "a: Sequence[DelayTime 0.25, RotateBy 1]",
    "b: Sequence[DelayTime 0.5, ScaleTo 0.5, DelayTime 0.5, FadeOut 0.5]",
  ]);
});

test("containers that share a header are each selected and dropped into by their label", async ({ editor }) => {
  await editor.open(repeat(spawn(move, turn), 2));
  const label = (type) => editor.block(type).locator("> .block-label");
  expect((await editor.block("Spawn").boundingBox()).y).toBe((await editor.block("Repeat").boundingBox()).y);
  for (const type of ["Spawn", "Repeat"]) {
    await editor.click(label(type), 0.7);
    await expect(editor.block(type)).toHaveAttribute("aria-selected", "true");
  }
  await editor.drop("FadeOut", await editor.point(label("Spawn"), 0.7));
  await editor.drop("ScaleTo", await editor.point(label("Repeat"), 0.7));
  expect(await editor.tracks()).toEqual([
    "a: Repeat×2[Sequence[Spawn[MoveBy 1, RotateBy 1, FadeOut 0.5], ScaleTo 0.5]]",
  ]);
});

test("the view follows a warning, an edit and its undo", async ({ editor, page }) => {
  await editor.open([move, { target: "b", action: sequence(delayTime(20), rotateTo(1, 360)) }]);
  await editor.keys("=", "=", "=", "=", ",");
  await expect(editor.block("RotateTo")).toHaveCount(0);
  await button(editor, "1 warning").click();
  await page.getByRole("menuitem", { name: /RotateTo/ }).click();
  await expect(editor.block("RotateTo")).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("timer")).toContainText("20.00 s");
  await editor.type("Start", "3");
  await expect(editor.block("RotateTo")).toHaveAccessibleName(/3.00 s to 4.00 s/);
  await expect(editor.block("RotateTo")).toBeInViewport({ ratio: 1 });
  await editor.keys("ControlOrMeta+z");
  await expect(editor.block("RotateTo")).toHaveAccessibleName(/20.00 s to 21.00 s/);
});

test("one of many clips is found, shows only its animated nodes, and loops", async ({ editor, page }) => {
  const tracks = [{ target: "b", action: sequence(callFunc("lap"), moveBy(0.1, 10, 0)) }];
  await editor.open([], { clips: Array.from({ length: 40 }, (_, index) => ({ name: `attack ${index}`, tracks })) });
  await button(editor, "All 40 clips").click();
  await page.keyboard.type("37");
  await editor.keys("Enter");
  await expect(button(editor, "attack 37")).toHaveAttribute("aria-current", "true");
  await expect(button(editor, "attack 37")).toBeInViewport({ ratio: 0.99 });
  await button(editor, "Animated nodes only").click();
  await expect(editor.timeline.locator(".row-name")).toHaveText(["b"]);

  await button(editor, "Loop the preview").click();
  await editor.timeline.getByRole("switch", { name: "Loop clip" }).click();
  const { version, clips } = await editor.exported();
  expect([version, clips[37].loop, clips[36].loop]).toEqual([2, true, undefined]);
  await button(editor, "Play").click();
  await expect.poll(() => editor.stage.getByText("lap").count()).toBeGreaterThan(2);
  await expect(page.getByRole("timer")).toContainText("of 0.10 s");
});
