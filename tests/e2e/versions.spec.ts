import { moveBy, setOrder, tween } from "@actionline/core";
import { expect, test } from "./fixtures";

const box = (id, x, color, more) => ({ id, kind: "rect", x, y: 0, width: 200, height: 200, color, ...more });

test("the stage draws and picks by the draw order, with a child behind its parent", async ({ editor }) => {
  const children = [box("arm", 100, "#00ff00", { drawOrder: -1 }), box("hat", 200, "#0000ff")];
  const nodes = [box("a", 300, "#ff0000", { y: 300, children })];
  const raise = {
    type: "Sequence",
    children: [{ type: "DelayTime", duration: 1 }, setOrder(1), { type: "DelayTime", duration: 1 }],
  };
  await editor.open({ target: "arm", action: raise }, { version: 2, nodes });
  const pick = async (x) => {
    await editor.keys("Escape");
    const point = await editor.onStage(x, 300);
    await editor.page.mouse.click(point.x, point.y);
  };
  await editor.expectPixels([350, 300, [255, 0, 0]], [450, 300, [0, 0, 255]]);
  await pick(350);
  await expect(editor.field("Name")).toHaveValue("a");
  await editor.keys("Escape");
  await editor.seek(1.5);
  await editor.expectPixels([350, 300, [0, 255, 0]], [450, 300, [0, 255, 0]]);
  await pick(450);
  await expect(editor.field("Name")).toHaveValue("arm");
});

test("a version 1 file keeps its own names until an overshoot makes it version 2, and that is told", async ({
  editor,
  page,
}) => {
  const notice = page.getByRole("complementary", { name: "About this file" });
  const saved = async () => {
    const { version, clips } = JSON.parse(await editor.download("ControlOrMeta+s"));
    const [move, own] = clips[0].tracks.map(({ action }) => action);
    return [version, move.ease, own.property];
  };
  await editor.open([moveBy(1, 100, 0, "BackOut"), tween(1, "drawOrder", 0, 5)]);
  await expect(notice).toContainText("saved and exported as before");
  await editor.click(editor.block("MoveBy"));
  await editor.type("Duration", "2");
  expect(await saved()).toEqual([1, "BackOut", "drawOrder"]);

  await editor.type("Overshoot", "9");
  await expect(notice).toContainText("“drawOrder” is saved and exported as “drawOrder_v1”");
  const graph = editor.inspector.getByRole("img", { name: "The curve of BackOut" });
  const [frame, curve] = await Promise.all([graph.boundingBox(), graph.locator("path").boundingBox()]);
  expect(curve.y, "the whole curve is in the graph").toBeGreaterThanOrEqual(frame.y - 2);
  expect(await saved()).toEqual([2, { type: "BackOut", overshoot: 9 }, "drawOrder_v1"]);
  await expect(editor.toast).toContainText("version 2 of the format");

  await editor.keys("Escape", "ControlOrMeta+z");
  expect(await saved()).toEqual([1, "BackOut", "drawOrder"]);
});

test("a preset is stored in the oldest version that holds it, and an old one keeps its meaning", async ({
  editor,
  page,
}) => {
  const old = moveBy(1, 100, 0, { type: "BackOut", overshoot: "a note" });
  await page.evaluate((action) => localStorage.setItem("actionline.preset.Old", JSON.stringify(action)), old);
  await page.reload();
  await expect(editor.palette.getByRole("button", { name: "Old preset" })).toBeVisible();
  await editor.open([]);
  await editor.drop("SetOrder", await editor.onRow("a", 0));
  await editor.search("Save as a preset");
  await page.getByRole("dialog").getByRole("textbox").fill("Front");
  await editor.keys("Enter");
  await editor.palette.getByRole("button", { name: "Front preset" }).hover();
  await expect(page.locator(".preset-demo canvas").first()).toBeVisible();
  const stored = JSON.parse(await page.evaluate(() => localStorage.getItem("actionline.preset.Front")));
  expect(stored).toMatchObject({ version: 2, action: setOrder(1) });
  await editor.keys("Delete");
  await editor.search("Preset Old");
  expect(await editor.exported()).toMatchObject({ version: 1, clips: [{ tracks: [{ action: old }] }] });
});
