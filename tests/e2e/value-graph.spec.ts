// Takes the picture of docs/value-graph.md when SCREENSHOTS=1.
import { delayTime, moveBy, rotateBy, sequence } from "@actionline/core";
import axe from "axe-core";
import { expect, test } from "./fixtures";

async function openGraph(editor, tracks) {
  await editor.open(tracks);
  await editor.keys("v");
  const graph = editor.page.getByRole("region", { name: "Value graph" });
  await expect(graph.getByText("Select a node or a block")).toBeInViewport();
  await editor.row("a").click();
  const grip = (name) => graph.getByRole("slider", { name });
  const at = async (name) => {
    await expect(graph).toHaveAttribute("aria-busy", "false");
    return editor.point(grip(name).locator("circle").first());
  };
  const blocks = async () => (await editor.exported()).clips[0].tracks[0].action.children;
  return { graph, grip, at, blocks };
}

test("points and handles are dragged, each in one undo step", async ({ editor, page }) => {
  const { graph, grip, at, blocks } = await openGraph(editor, [
    sequence(moveBy(1, 200, 80, "BackOut"), moveBy(1, 200, -160, "SineInOut")),
    sequence(delayTime(0.25), rotateBy(1.5, 90, "BounceOut")),
  ]);
  await editor.seek(0.7);
  await expect(graph.getByRole("listitem", { name: "x of a" })).toContainText("416.04 px");
  const [low, middle] = [await at("x of a at 0.00 s: 200 px"), await at("x of a at 1.00 s: 400 px")];
  expect(middle.x).toBeCloseTo(await editor.xOf(1), -0.5);
  if (process.env.SCREENSHOTS) await editor.timeline.screenshot({ path: "docs/images/value-graph.png" });
  const original = await blocks();

  const halfway = { x: middle.x, y: (low.y + middle.y) / 2 };
  await editor.hold(middle, halfway);
  await expect(editor.hint).toContainText("x 300 px");
  await expect(grip("x of a at 1.00 s: 300 px")).toBeVisible();
  await editor.keys("Escape");
  await page.mouse.up();
  expect(await blocks()).toEqual(original);

  await editor.drag(await at("x of a at 1.00 s: 400 px"), halfway);
  expect(await blocks()).toMatchObject([{ x: 100, y: 80 }, { x: 300 }]);
  await editor.dragBy(await at("x of a at 1.00 s: 300 px"), -0.5);
  expect(await blocks()).toMatchObject([{ duration: 0.5 }, { duration: 1.5 }]);
  await editor.keys("ControlOrMeta+z", "ControlOrMeta+z");
  expect(await blocks()).toEqual(original);

  // A swing of half the block's way past its end takes an overshoot of 4.89.
  const [swing, end] = [await at("Overshoot of MoveBy"), await at("x of a at 1.00 s: 400 px")];
  await editor.drag(swing, { x: swing.x, y: end.y - (low.y - end.y) / 2 });
  const handle = await at("Start handle of MoveBy");
  await editor.drag(handle, { x: await editor.xOf(1.8), y: handle.y - 20 }, "Shift");
  const { version, clips } = await editor.exported();
  expect(version).toBe(2);
  expect(clips[0].tracks[0].action.children.map(({ ease }) => ease)).toEqual([
    { type: "BackOut", overshoot: expect.closeTo(4.89, 0.5) },
    { type: "CubicBezier", points: [expect.closeTo(0.8, 1.5), 0, expect.any(Number), expect.closeTo(1, 1)] },
  ]);

  await graph.getByRole("button", { name: /^rotation/ }).click();
  const bounce = await at("Ease of RotateBy");
  await editor.hold(bounce, { x: bounce.x, y: bounce.y + 20 });
  await expect(editor.hint).toContainText("No handle can shape BounceOut");
});

test("the graph works from the keyboard", async ({ editor, page }) => {
  const { graph, grip, at, blocks } = await openGraph(editor, sequence(rotateBy(1, 40), rotateBy(1, 40)));
  await at("rotation of a at 0.00 s");
  await graph.getByRole("button", { name: /^rotation/ }).focus();
  await editor.keys("Tab", "ArrowRight", "Shift+ArrowUp", "ArrowRight", "ArrowRight");
  await expect(page.getByRole("timer")).toContainText("1.00 s");
  await editor.keys("Shift+ArrowUp", "ArrowDown", "Alt+Shift+ArrowRight", "Alt+ArrowRight", "Alt+ArrowRight");
  await expect(grip("rotation of a at 1.20 s: 49°")).toHaveCSS("outline-style", "solid");
  expect(await blocks()).toMatchObject([
    { duration: 1.2, angle: 49, ease: { points: [0.333, 0.533, 0.667, 0.667] } },
    { duration: 0.8, angle: 31 },
  ]);

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(".value-graph"));
  expect(violations.map(({ id }) => id)).toEqual([]);

  await editor.keys("Delete");
  await expect(graph.getByRole("slider", { name: /^rotation of a/ })).toHaveCount(2);
  await expect(grip("rotation of a at 2.00 s: 80°")).toBeVisible();
  await editor.keys("Escape", "ArrowRight");
  await expect(page.getByRole("timer")).toContainText("frame 61");
  await editor.keys("v");
  await expect(graph).toHaveCount(0);
});
