// What the editor shows or is told is what happens.
import * as A from "@actionline/core";
import { expect, test } from "./fixtures";
import { png } from "./png";

const stage = { width: 960, height: 640, background: "#000000" };
const near = (value) => expect.closeTo(value, -0.7);
const actionOf = async (editor) => (await editor.exported()).clips[0].tracks[0].action;
const image = (id, rows, cell = 40) => ({ id, uri: `data:image/png;base64,${png(rows, cell).toString("base64")}` });

test("a handle beside another move is where the node goes, and a turn past 180° plays as shown", async ({
  editor,
  page,
}) => {
  const curve = A.bezierBy(1, [0, 100], [300, 100], [300, 0]);
  const nodes = [{ id: "a", x: 200, y: 200, width: 100, height: 100 }];
  await editor.open(A.spawn(curve, A.moveBy(1, 0, 150), A.rotateTo(1, 0)), { stage, nodes });
  await editor.click(editor.block("BezierBy"));
  await editor.dragOnStage([500, 350], [600, 390]);
  expect((await actionOf(editor)).children[0]).toEqual(
    A.bezierBy(1, [0, 100], [near(400), near(140)], [near(400), near(40)]),
  );

  await editor.click(editor.block("RotateTo"));
  await editor.keys("End");
  const top = await editor.onStage(600, 440);
  await page.keyboard.down("Shift");
  await editor.hold({ x: top.x, y: top.y - 22 }, await editor.onStage(750, 390));
  for (const { x, y } of [await editor.onStage(600, 240), await editor.onStage(450, 390)]) await page.mouse.move(x, y);
  await expect(editor.hint).toHaveText(/270°.*RotateBy/);
  await page.mouse.up();
  await page.keyboard.up("Shift");
  expect((await actionOf(editor)).children[2]).toEqual(A.rotateBy(1, 270));
});

test("a panel's handles resize it and keep its corners, at rest and in time", async ({ editor }) => {
  const assets = [image("frame", Array(30).fill(`${"R".repeat(17)}${"G".repeat(26)}${"R".repeat(17)}`), 1)];
  const panel = {
    id: "a",
    kind: "panel",
    frame: "frame",
    x: 480,
    y: 320,
    width: 200,
    height: 200,
    slice: [20, 5, 20, 5],
  };
  await editor.open([], { stage, assets, nodes: [panel] });
  await editor.search("Setup");
  await editor.row("a").click();
  await editor.dragOnStage([580, 420], [780, 440]);
  expect((await editor.exported()).nodes).toEqual([{ ...panel, width: near(600), height: near(240) }]);
  await editor.expectPixels([770, 280, "R"], [748, 280, "G"]);
  await editor.seek(1);
  await editor.dragOnStage([780, 440], [680, 540]);
  await editor.dragOnStage([680, 320], [630, 320]);
  expect((await actionOf(editor)).children).toEqual([
    { type: "Tween", duration: 1, property: "width", to: near(300) },
    { type: "Tween", duration: 1, property: "height", to: near(440) },
  ]);
  await editor.expectPixels([620, 280, "R"], [598, 280, "G"]);
});

test("fields step from what was typed, say what they refuse, and keep their lines", async ({ editor }) => {
  const nodes = [{ id: "a", kind: "text", text: "Level\ndone", x: 480, y: 320 }];
  await editor.open(A.sequence(A.moveBy(1, 100, 0), A.callFunc("hit")), { nodes });
  await editor.click(editor.block("MoveBy"));
  for (const [typed, stepped] of [
    ["99", "100"],
    ["250", "251"],
  ]) {
    await editor.field("X").fill(typed);
    await editor.keys("ArrowUp");
    await expect(editor.field("X")).toHaveValue(stepped);
  }
  await editor.field("Y").fill("1,000");
  await editor.click(editor.block("CallFunc"));
  await expect(editor.toast).toContainText("Y was not changed to “1,000”. 1,000 could mean two things");
  await editor.type("Event", " ");
  await expect(editor.inspector.getByRole("alert")).toHaveText("Event needs a name");
  await editor.row("a").click();
  await editor.field("Text").click();
  await editor.keys("ControlOrMeta+a", "ArrowRight", "!", "Shift+Enter", "x");
  await editor.keys("Enter");
  const saved = await editor.exported();
  expect(saved.nodes[0].text).toBe("Level\ndone!\nx");
  expect(saved.clips[0].tracks[0].action).toEqual(A.sequence(A.moveBy(1, 251, 0), A.callFunc("hit")));
});

test("an Animate's frames show whole and with pictures, and reorder by dragging and by keys", async ({ editor }) => {
  const [one, two, three] = [1, 2, 3].map((n) => `characters/knight/walk_cycle_left_000${n}`);
  const assets = [image(one, ["R"]), image(two, ["G"]), image(three, ["B"])];
  await editor.open(A.animate([one, { frame: two, units: 2 }, three], 0.3), { assets });
  await editor.click(editor.block("Animate"));
  const name = editor.inspector.locator(".frame-name span").first();
  await expect(name).toHaveText(one);
  expect(await name.evaluate((span) => span.offsetWidth <= span.parentElement.clientWidth)).toBe(true);
  const grip = (n) => editor.inspector.getByRole("button", { name: `Move frame ${n}`, exact: true });
  const colour = (canvas) => [...canvas.getContext("2d").getImageData(9, 9, 1, 1).data];
  await expect.poll(() => grip(1).locator("canvas").evaluate(colour)).toEqual([255, 0, 0, 255]);
  await editor.drag(await editor.point(grip(1)), await editor.point(grip(3)));
  await grip(1).focus();
  await editor.keys("ArrowDown");
  await expect(grip(2)).toBeFocused();
  expect((await actionOf(editor)).frames).toEqual([three, { frame: two, units: 2 }, one]);
});

test("“Why is it here?” is in sight, goes through the parents, lists all, and knows of mute", async ({
  editor,
  page,
}) => {
  const steps = A.sequence(...Array(35).fill(A.moveBy(0.05, 10, 0)));
  await editor.open(steps, { nodes: [{ id: "a", x: 100, y: 300, children: [{ id: "b", x: 5 }] }] });
  await editor.row("b").click();
  await editor.keys("End");
  const reasons = editor.inspector.getByRole("list", { name: "Reasons" });
  await expect(page.getByTestId("why-on-stage")).toHaveText("455");
  await expect(page.getByTestId("why-on-stage")).toBeInViewport();
  await reasons.getByRole("button", { name: "Show 5 more" }).click();
  await expect(reasons.getByRole("button", { name: /^MoveBy.*still counts/ })).toHaveCount(35);
  await editor.row("a").click();
  await editor.keys("Shift+m");
  await expect(reasons.getByRole("button", { name: /^MoveBy/ }).first()).toHaveText(/is muted$/);
  await expect(page.getByTestId("why-value")).toHaveText("100");
});

test("Play with a range past the clip's end plays the clip, and says so", async ({ editor }) => {
  await editor.open(A.sequence(A.callFunc("begun"), A.moveBy(1, 100, 0)));
  await editor.seek(1.05);
  await editor.keys("b", "Space");
  await expect(editor.toast).toContainText("past the clip’s end");
  await expect(editor.stage.getByRole("log")).toContainText("begun");
  await expect(editor.timeline.locator(".play-range")).toHaveCount(0);
});

test("the search knows the interface's words, and deletes nothing by chance", async ({ editor, page }) => {
  await editor.open(A.spawn(A.rotateBy(2, 90), A.rotateTo(1, 40)));
  await expect(editor.block("RotateBy")).toHaveAccessibleName(/has a warning/);
  await editor.search("warning");
  await expect(editor.block("RotateBy")).toHaveAttribute("aria-selected", "true");
  await editor.search("ease");
  await expect(page.getByRole("dialog", { name: "Eases" })).toBeVisible();
  await editor.keys("Escape");
  await editor.search("Save as a preset");
  await page.getByRole("dialog").getByRole("textbox").fill("Twirl");
  await editor.keys("Enter");

  await editor.keys("ControlOrMeta+k");
  const first = page.getByRole("dialog").getByRole("option", { selected: true });
  for (const [typed, found] of [
    ["my presets", /^Preset: Twirl/],
    ["del", /^Add DelayTime/],
    ["delete", /^DeleteDelete$/],
    ["delete wait", /^Delete and leave a wait/],
    ["wait", /^Add DelayTime/],
  ]) {
    await page.getByRole("dialog").getByRole("combobox").fill(typed);
    await expect(first).toHaveText(found);
  }
  await page.getByRole("dialog").getByRole("combobox").fill("and leave");
  await expect(page.getByRole("dialog")).toContainText("Nothing matches");
  await editor.keys("Escape");
  await editor.search("why");
  await expect(editor.inspector.getByLabel("Property to explain")).toBeFocused();
});
