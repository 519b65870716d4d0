import {
  animate,
  delayTime,
  fadeOut,
  moveBy,
  repeatForever,
  rotateBy,
  rotateTo,
  sequence,
  spawn,
} from "@actionline/core";
import { expect, test } from "./fixtures";

const move = moveBy(1, 100, 0);
const firstAction = async (editor) => (await editor.exported()).clips[0].tracks[0].action;

test("numbers take units, sums and a comma, scrub by dragging, and refuse nonsense in place", async ({ editor }) => {
  await editor.open(move);
  await editor.click(editor.block("MoveBy"));
  for (const [typed, shown] of [
    ["12f", "0.20 s"],
    ["250ms", "0.25 s"],
    ["1,5", "1.50 s"],
    ["3/4", "0.75 s"],
  ]) {
    await editor.type("Duration", typed);
    await expect(editor.field("Duration")).toHaveValue(shown);
  }
  for (const [typed, reason] of [
    ["fast", "“fast” is not a number"],
    ["-1", "Duration must be 0 or more"],
  ]) {
    await editor.type("Duration", typed);
    await expect(editor.inspector.getByRole("alert")).toContainText(reason);
    await editor.keys("Escape");
    await expect(editor.field("Duration")).toHaveValue("0.75 s");
    await expect(editor.field("Duration")).not.toBeFocused();
  }
  const from = await editor.point(editor.field("X"));
  await editor.drag(from, { x: from.x + 40, y: from.y });
  await editor.type("Y", " ");
  expect(await firstAction(editor)).toEqual({ type: "MoveBy", duration: 0.75, x: 140 });
  await editor.keys("ControlOrMeta+z", "ControlOrMeta+z");
  await expect(editor.field("X")).toHaveValue("100");
});

test("keys do not fire while typing, and clicking away enters the value", async ({ editor, page }) => {
  await editor.open(sequence(move, fadeOut(1)));
  await editor.click(editor.block("MoveBy"));
  await editor.field("Name").click();
  await page.keyboard.type("mr d c");
  await editor.keys("Backspace");
  await editor.click(editor.block("FadeOut"));
  expect((await editor.exported()).clips[0]).toEqual({
    name: "main",
    tracks: [{ target: "a", action: sequence({ ...move, name: "mr d " }, fadeOut(1)) }],
  });
});

test("several blocks edit together", async ({ editor }) => {
  await editor.open(sequence(move, rotateBy(2, 90)));
  await editor.keys("ControlOrMeta+a");
  await expect(editor.field("Duration")).toHaveAttribute("placeholder", "mixed");
  await expect(editor.field("X")).toHaveCount(0);
  await editor.type("Duration", "0.4");
  expect(await editor.tracks()).toEqual(["a: Sequence[MoveBy 0.4, RotateBy 0.4]"]);
});

test("the ease picker previews on hover, and CubicBezier's handles drag", async ({ editor, page }) => {
  await editor.open(moveBy(1, 400, 0));
  await editor.seek(0.5);
  await editor.click(editor.block("MoveBy"));
  await editor.inspector.getByRole("button", { name: /^Ease/ }).click();
  await page.getByRole("button", { name: "QuadIn", exact: true }).hover();
  await expect(page.getByTestId("why-value")).toHaveText("300");
  await page.keyboard.press("s");
  await expect(page.getByRole("button", { name: "SineIn", exact: true })).toBeFocused();
  await editor.keys("Escape");
  await expect(page.getByTestId("why-value")).toHaveText("400");
  await expect(page).toHaveTitle(/^test/);

  await editor.inspector.getByRole("button", { name: /^Ease/ }).click();
  await page.getByRole("button", { name: "CubicBezier" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await editor.drag(
    await editor.point(page.getByTestId("ease-handle-1")),
    await editor.point(editor.inspector.locator(".ease-graph rect"), 0.75, 0.5),
  );
  const { points } = (await firstAction(editor)).ease;
  expect(points.map((value) => Math.round(value * 20) / 20)).toEqual([0.75, 0.5, 0.2, 1]);
});

test("“Why is it here?” lists what sets a property and what is overridden", async ({ editor, page }) => {
  await editor.open(spawn(rotateBy(2, 90), rotateTo(1, 40), move));
  await editor.seek(0.5);
  await editor.timeline.getByRole("button", { name: "a", exact: true }).click();
  await editor.inspector.getByRole("combobox", { name: "Property to explain" }).selectOption("Rotation");
  const reasons = editor.inspector.getByRole("listitem");
  await expect(reasons).toHaveText([/^RotateBy.*is overridden$/, /^RotateTo.*sets it$/]);
  await expect(page.getByTestId("why-value")).toHaveText("20");
  await editor.seek(1.5);
  await expect(reasons).toHaveText([/^RotateBy.*sets it$/]);
  await reasons.getByRole("button").click();
  await expect(editor.block("RotateBy")).toHaveAttribute("aria-selected", "true");
});

test("each warning leads to its block, and goes when it is mended", async ({ editor, page }) => {
  const cases = [
    [spawn(rotateBy(2, 90), rotateTo(1, 40)), /overridden/, "RotateBy"],
    [sequence(repeatForever(rotateBy(1, 90)), fadeOut(1)), /never starts/, "FadeOut"],
    [repeatForever(sequence(moveBy(1, 0, 20), moveBy(1, 0, -18))), /drifts/, "RepeatForever"],
    [animate(["walk1"], 1), /"walk1"/, "Animate"],
    [sequence(delayTime(30), rotateTo(1, 360)), /turns by 0°/, "RotateTo"],
  ];
  const nodes = cases.map((_, i) => ({ id: `n${i}` }));
  await editor.open(
    cases.map(([action], i) => ({ target: `n${i}`, action })),
    { nodes },
  );
  await editor.keys(...Array(5).fill("="));
  for (const [, message, type] of cases) {
    await editor.timeline.getByRole("button", { name: "5 warnings" }).click();
    await page.getByRole("menuitem", { name: message }).click();
    const selected = editor.timeline.getByRole("treeitem", { selected: true });
    await expect(selected).toHaveAccessibleName(new RegExp(`^${type}\\b.*has a warning`));
    await expect(selected).toBeInViewport();
  }
  await editor.type("Angle", "90");
  await expect(editor.timeline.getByRole("button", { name: "4 warnings" })).toBeVisible();
});
