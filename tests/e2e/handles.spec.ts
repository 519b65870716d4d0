import { bezierBy, catmullRomTo, jumpBy, moveBy, moveTo, rotateBy, scaleTo, sequence, spawn } from "@actionline/core";
import { expect, test } from "./fixtures";

const stage = { width: 960, height: 640, background: "#000000" };
const box = (id, x, y, more) => ({ id, x, y, kind: "rect", width: 100, height: 100, ...more });
const near = (value) => expect.closeTo(value, -0.7);
const nodesOf = async (editor) => (await editor.exported()).nodes;
const actionOf = async (editor) => (await editor.exported()).clips[0].tracks[0].action;

/** The rotation handle stands 22 screen pixels beyond the middle of a node's top. */
async function rotateHandle(editor, [x, y], [upX, upY]) {
  const top = await editor.onStage(x, y);
  return { x: top.x + 22 * upX, y: top.y - 22 * upY };
}

test("move, rotate and scale follow the pointer under a rotated, mirrored and scaled parent", async ({
  editor,
  page,
}) => {
  // In this parent, a child's right is the stage's up and its top is the stage's right, both at twice the size.
  const parent = {
    id: "parent",
    x: 300,
    y: 300,
    rotation: 90,
    scaleX: -2,
    scaleY: 2,
    children: [box("a", 0, 0, { width: 60, height: 100 })],
  };
  await editor.open([], { stage, nodes: [parent] });
  await page.getByRole("button", { name: "Setup" }).click();
  const child = async () => (await nodesOf(editor))[0].children[0];

  await editor.dragOnStage([300, 300], [400, 360], "ControlOrMeta");
  expect(await child()).toMatchObject({ x: near(30), y: near(50) });
  await editor.dragOnStage([500, 360], [600, 360]);
  expect(await child()).toMatchObject({ scaleX: 1, scaleY: expect.closeTo(2, 1) });
  await editor.expectPixels([580, 340, "W"], [620, 340, "K"]);
  await editor.drag(await rotateHandle(editor, [600, 360], [1, 0]), await editor.onStage(400, 600), "Shift");
  expect((await child()).rotation).toBe(90);
  await editor.expectPixels([420, 540, "W"], [560, 340, "K"]);
});

test("the anchor moves without moving the art", async ({ editor }) => {
  await editor.open([], { stage, nodes: [box("a", 300, 300, { rotation: 90 })] });
  await editor.row("a").click();
  await editor.stage.getByRole("button", { name: "Drag to place the anchor" }).click();
  await editor.dragOnStage([300, 300], [347, 348]);
  expect((await nodesOf(editor))[0]).toMatchObject({ x: 350, y: 350, anchorX: 0, anchorY: 1 });
});

test("posing at a later time makes the block that gets there, and posing again changes it", async ({ editor }) => {
  await editor.open([], { stage, nodes: [box("a", 200, 200)] });
  await editor.seek(1);
  await editor.dragOnStage([200, 200], [300, 400], "ControlOrMeta");
  await editor.dragOnStage([300, 400], [600, 400], "ControlOrMeta");
  await editor.dragOnStage([650, 450], [700, 500]);
  await editor.drag(await rotateHandle(editor, [600, 500], [0, 1]), await editor.onStage(800, 400), "Shift");
  const twice = expect.closeTo(2, 0.7);
  expect(await actionOf(editor)).toEqual(
    spawn(moveBy(1, near(400), near(200)), scaleTo(1, twice, twice), rotateBy(1, 90)),
  );
  expect(await nodesOf(editor)).toEqual([box("a", 200, 200)]);
});

test("dragging a node changes the end of the selected block", async ({ editor }) => {
  await editor.open(moveTo(1, 200, 450), { stage, nodes: [box("a", 200, 200)] });
  await editor.click(editor.block("MoveTo"));
  await editor.dragOnStage([220, 200], [420, 200], "ControlOrMeta");
  expect(await actionOf(editor)).toEqual(moveTo(1, near(400), near(450)));
  await expect(editor.timeline.getByRole("timer")).toContainText("frame 60");
});

test("once the playhead leaves the selected block, a pose is for the new time", async ({ editor }) => {
  await editor.open(moveBy(1, 100, 0), { stage, nodes: [box("a", 200, 200)] });
  await editor.click(editor.block("MoveBy"));
  await editor.seek(1.05);
  await editor.dragOnStage([320, 220], [320, 420], "ControlOrMeta");
  expect(await actionOf(editor)).toEqual(sequence(moveBy(1, 100, 0), moveBy(0.05, 0, near(200))));
});

test("an end that is dragged nearly level stays level", async ({ editor }) => {
  await editor.open(jumpBy(1, 400, 0, 200, 1), { stage, nodes: [box("a", 200, 200)] });
  await editor.click(editor.block("JumpBy"));
  await editor.dragOnStage([600, 200], [700, 204]);
  expect(await actionOf(editor)).toEqual(jumpBy(1, near(500), 0, 200, 1));
});

test("a jump keeps its height under a scaled parent, and a new node steps aside", async ({ editor }) => {
  const nodes = [box("a", 480, 320), box("b", 0, 0, { scaleY: -2 })];
  await editor.open(jumpBy(1, 400, 0, 200, 1), { stage, nodes });
  await editor.search("add ellipse");
  await editor.drag(await editor.point(editor.row("a")), await editor.point(editor.row("b")));
  expect(await actionOf(editor)).toEqual(jumpBy(1, 400, 0, -100, 1));
  expect((await nodesOf(editor)).at(-1)).toMatchObject({ kind: "ellipse", x: 520, y: 280 });
});

test("end points, Bézier handles, spline points and jump height drag on the canvas", async ({ editor, page }) => {
  const cases = [
    [bezierBy(1, [0, 200], [300, 200], [300, 0]), [200, 400], bezierBy(1, [near(60), near(240)], [300, 200], [300, 0])],
    [
      bezierBy(1, [0, 200], [300, 200], [300, 0]),
      [500, 200],
      bezierBy(1, [0, 200], [near(360), near(240)], [near(360), near(40)]),
    ],
    [
      catmullRomTo(1, [
        [200, 200],
        [400, 400],
        [600, 200],
      ]),
      [400, 400],
      catmullRomTo(1, [
        [200, 200],
        [near(460), near(440)],
        [600, 200],
      ]),
    ],
    [jumpBy(1, 400, 0, 200, 2), [300, 400], jumpBy(1, 400, 0, near(240), 2)],
  ];
  for (const [action, [x, y], result] of cases) {
    await editor.open(action, { stage, nodes: [box("a", 200, 200)] });
    await editor.click(editor.block(action.type));
    await editor.dragOnStage([x, y], [x + 60, y + 40]);
    expect(await actionOf(editor)).toEqual(result);
    await editor.keys("ControlOrMeta+z", "ControlOrMeta+n");
    await expect(page).toHaveTitle(/^Untitled/);
  }
});

test("the path has a dot for each frame, and the onion skin shows before and after", async ({ editor }) => {
  await editor.open(moveBy(1, 800, 0, "QuadIn"), {
    stage,
    editor: { frameRate: 10 },
    nodes: [box("a", 50, 300, { width: 20, anchorY: -1 })],
  });
  await editor.seek(0.5);
  await editor.row("a").click();
  const brightest = async (x) => Math.max(...(await editor.pixel(x, 300)));
  await expect.poll(() => brightest(122)).toBeGreaterThan(100);
  for (const frame of [3, 7, 9])
    expect([(await brightest(50 + 8 * frame ** 2)) > 100, await brightest(62 + 8 * frame ** 2)]).toEqual([true, 0]);
  await editor.expectPixels([178, 450, "K"]);
  await editor.keys("o");
  await editor.expectPixels([178, 450, [97, 44, 44]], [338, 450, [44, 97, 44]]);
});

test("box select, align, distribute, nudge, and snap to nodes and the grid", async ({ editor, page }) => {
  await editor.open([], {
    stage,
    nodes: [
      box("a", 100, 100),
      box("b", 250, 300),
      box("c", 700, 400, { width: 200 }),
      box("d", 850, 120, { editor: { locked: true } }),
    ],
  });
  const places = async () => (await nodesOf(editor)).map(({ x, y }) => [x, y]);
  await page.getByRole("button", { name: "Setup" }).click();
  await editor.dragOnStage([940, 20], [20, 500]);
  await expect(editor.inspector.getByRole("heading", { name: "3 nodes" })).toBeVisible();
  await editor.search("align top");
  await editor.search("distribute across");
  await editor.keys("ControlOrMeta+Shift+ArrowUp", "ControlOrMeta+ArrowLeft");
  expect(await places()).toEqual([
    [99, 410],
    [374, 410],
    [699, 410],
    [850, 120],
  ]);

  await editor.keys("Escape");
  await editor.dragOnStage([374, 410], [203, 205]);
  expect((await places())[1]).toEqual([199, near(205)]);
  await editor.stage.getByRole("button", { name: "Grid" }).click();
  await editor.dragOnStage([199, 205], [349, 243]);
  expect((await places())[1]).toEqual([352, 240]);
  await editor.keys("ArrowDown");
  expect((await places())[1]).toEqual([352, 239]);
});

test("the stage zooms at the cursor, pans and fits", async ({ editor, page }) => {
  await editor.open([], { stage, nodes: [box("a", 300, 300)] });
  const at = await editor.onStage(260, 300);
  await page.mouse.move(at.x, at.y);
  await page.keyboard.down("ControlOrMeta");
  await page.mouse.wheel(0, -300);
  await page.keyboard.up("ControlOrMeta");
  await editor.expectPixels([260, 300, "W"], [460, 300, "W"], [220, 300, "K"]);
  await page.mouse.wheel(-200, 0);
  await editor.expectPixels([460, 300, "K"], [600, 300, "W"]);
  await editor.keys("Shift+f");
  await editor.expectPixels([300, 300, "W"], [370, 300, "K"]);
});

test("the node tree: reparent, reorder, duplicate, lock, hide and delete", async ({ editor }) => {
  await editor.open(moveBy(1, 100, 0), {
    stage,
    nodes: [box("a", 200, 200, { color: "#ff0000" }), box("b", 240, 200, { rotation: 90, color: "#00ff00" })],
  });
  const names = editor.timeline.locator(".row-name");
  await editor.expectPixels([220, 200, "G"]);
  await editor.drag(await editor.point(editor.row("a")), await editor.point(editor.row("b")));
  await expect(names).toHaveText(["b", "a"]);
  await editor.expectPixels([220, 200, "R"], [160, 200, "R"]);
  expect([(await nodesOf(editor))[0].children, await actionOf(editor)]).toEqual([
    [box("a", 0, -40, { color: "#ff0000", rotation: -90 })],
    moveBy(1, 0, 100),
  ]);
  await editor.drag(await editor.point(editor.row("a")), await editor.point(editor.row("b"), 0.5, 0.05));
  await editor.expectPixels([220, 200, "G"]);

  await editor.row("b").hover();
  await editor.row("Lock b").click();
  const overlap = await editor.onStage(220, 200);
  await editor.page.mouse.click(overlap.x, overlap.y);
  await editor.keys("ControlOrMeta+d");
  expect(await editor.tracks()).toEqual(["a: MoveBy 1", "a2: MoveBy 1"]);
  await editor.keys("Delete");
  await expect(names).toHaveText(["a", "b"]);
  await editor.row("b").hover();
  await editor.row("Hide b").click();
  await editor.expectPixels([230, 220, "R"], [270, 200, "K"]);
});
