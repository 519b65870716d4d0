import { expect, test } from "./fixtures";
import { png } from "./png";

const near = (value) => expect.closeTo(value, -0.7);

function sheetOf(names, frameTags = []) {
  const frames = names.map((filename, i) => ({
    filename,
    frame: { x: 80 * i, y: 0, w: 80, h: 80 },
    duration: 100 * (i + 1),
  }));
  return JSON.stringify({ frames, meta: { image: "hero.png", frameTags } });
}

async function startEmpty(editor) {
  await editor.open([], { stage: { width: 960, height: 640, background: "#000000" }, nodes: [] });
}

const assetsOf = (editor) => editor.page.getByRole("region", { name: "Assets" });
const frame = (editor, name) => assetsOf(editor).getByRole("button", { name, exact: true });

test("a tag dropped on the stage plays there, and a second sheet scrolls into sight", async ({ editor }) => {
  await startEmpty(editor);
  const names = Array.from({ length: 40 }, (_, i) => `step${i}`);
  await editor.dropFiles({
    "hero.json": sheetOf(names, [{ name: "run", from: 0, to: 1 }]),
    "hero.png": png(["BG".repeat(20)], 80),
  });
  await editor.drag(await editor.point(frame(editor, "run")), await editor.onStage(300, 300));
  await editor.seek(0.2);
  await editor.expectPixels([320, 320, "G"]);
  await editor.dropFiles({ "other.json": sheetOf(["late.png"]).replace("hero.png", "other.png") });
  await expect(frame(editor, "late.png")).toBeInViewport();
  await expect(frame(editor, "late.png")).toHaveText("late");
});

test("drop a sheet, build a walking, jumping character on the stage, save, and reopen it the same", async ({
  editor,
  page,
}) => {
  await startEmpty(editor);
  const tags = [{ name: "leap", from: 2, to: 3, direction: "reverse" }];
  await editor.dropFiles({
    "hero.json": sheetOf(["walk10", "walk2", "walk1", "jump"], tags),
    "hero.png": png(["BGRY"], 80),
  });
  await editor.drag(await editor.point(frame(editor, "walk1")), await editor.onStage(150, 200));
  await editor.expectPixels([165, 215, "R"]);

  await frame(editor, "walk10").click();
  await frame(editor, "walk1").click({ modifiers: ["Shift"] });
  await editor.drag(await editor.point(frame(editor, "walk2")), await editor.onRow("walk", 0.02));
  await editor.type("Loops", "2");
  await editor.keys("End", "Escape");
  await editor.dragOnStage([150, 200], [450, 200], "ControlOrMeta");

  await page.getByRole("tab", { name: "Blocks" }).click();
  await editor.drop("JumpBy", await editor.onRow("walk", 1.22));
  await editor.dragOnStage([550, 200], [750, 200]);
  await editor.dragOnStage([600, 280], [600, 480]);
  await page.getByRole("tab", { name: "Assets" }).click();
  await editor.drag(await editor.point(frame(editor, "leap")), await editor.point(editor.block("JumpBy"), 0.5, 0.8));

  const saved = await editor.download("ControlOrMeta+s");
  const [walk, leap] = JSON.parse(saved).clips[0].tracks[0].action.children;
  expect(walk.children).toEqual([
    {
      type: "Animate",
      frames: [{ frame: "walk1", units: 3 }, { frame: "walk2", units: 2 }, "walk10"],
      frameDuration: 0.1,
      loops: 2,
    },
    { type: "MoveBy", duration: 1.2, x: near(300), y: near(0) },
  ]);
  expect(leap.children).toEqual([
    { type: "JumpBy", duration: 0.5, x: near(300), y: near(0), height: near(280), jumps: 1 },
    {
      type: "Animate",
      name: "leap",
      frames: [{ frame: "jump", units: expect.closeTo(4 / 3) }, "walk1"],
      frameDuration: 0.3,
    },
  ]);

  await editor.reloadAfterSave();
  await expect(page).toHaveTitle(/^star-hop/);
  await editor.chooseFile("hero.actionline", saved);
  await expect(page).toHaveTitle(/^hero/);
  for (const [time, x, y, colour] of [
    [0.35, 237, 200, "G"],
    [0.55, 287, 200, "B"],
    [1.45, 600, 480, "Y"],
    [1.85, 750, 200, "R"],
  ]) {
    await editor.seek(time);
    await editor.expectPixels([x, y, colour]);
  }
  expect(await editor.download("ControlOrMeta+s")).toBe(saved);
});

test("a missing or damaged image is named, saves whole, and can be relinked", async ({ editor, page }) => {
  const assets = [
    { id: "hero", uri: "art/hero.png" },
    { id: "torn", uri: "data:image/png;base64,AAAA" },
  ];
  const nodes = [
    { id: "a", frame: "hero", x: 200, y: 300 },
    { id: "b", frame: "torn", x: 400, y: 300 },
  ];
  await editor.open([], { assets, nodes });
  await editor.expectPixels([200, 290, [0x7a, 0x3b, 0x78]]);
  await editor.timeline.getByRole("button", { name: "2 warnings" }).click();
  await page.getByRole("menuitem", { name: /Cannot show hero\.png/ }).click();
  await expect(assetsOf(editor)).toContainText("Cannot show torn: it is damaged");
  expect(JSON.parse(await editor.download("ControlOrMeta+s"))).toMatchObject({ assets, nodes });

  await editor.dropFiles({ "HERO.png": png(["R"]) });
  const choosing = page.waitForEvent("filechooser");
  await frame(editor, "Relink torn").click();
  await (await choosing).setFiles({ name: "whole.png", mimeType: "image/png", buffer: png(["G"]) });
  await editor.expectPixels([200, 300, "R"], [400, 300, "G"]);
  await expect(editor.timeline.getByRole("button", { name: /warning/ })).toHaveCount(0);
});

test("PNG, JPEG, WebP and SVG images become sprites where they are dropped", async ({ editor, page }) => {
  await startEmpty(editor);
  const encoded = (type) =>
    page.evaluate(async (type) => {
      const context = new OffscreenCanvas(60, 60).getContext("2d");
      context.fillStyle = "#fff";
      context.fillRect(0, 0, 60, 60);
      return [...new Uint8Array(await (await context.canvas.convertToBlob({ type })).arrayBuffer())];
    }, type);
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60"><script>top.ran = 1</script><rect width="60" height="60" fill="#fff"/></svg>';
  const files = {
    "a.png": png(["W"], 60),
    "b.JPG": await encoded("image/jpeg"),
    "c.webp": await encoded("image/webp"),
    "d.svg": svg,
  };
  for (const [i, [name, content]] of Object.entries(files).entries()) {
    await editor.dropFiles({ [name]: content }, await editor.onStage(150 + 200 * i, 300));
    await editor.expectPixels([165 + 200 * i, 285, "W"], [190 + 200 * i, 285, "."]);
  }
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("bad art is refused with its cause, and the rest is added", async ({ editor, page }) => {
  await startEmpty(editor);
  await editor.dropFiles({
    "wide.png": png(["R".repeat(8193)], 1),
    "torn.png": "text",
    "a.psd": "",
    "odd.json": '{"frames":[{}]}',
    "fine.png": png(["R"]),
  });
  for (const cause of [
    "wide.png: it is 8193 × 1, past the limit of 8192",
    "torn.png: it is damaged",
    "a.psd: it is not a PNG",
    'odd.json: "filename" must be text',
  ]) {
    await expect(page.getByRole("dialog")).toContainText(cause);
  }
  await editor.keys("Enter");
  await expect(frame(editor, "fine")).toBeVisible();
  await assetsOf(editor).getByRole("searchbox").fill("coarse");
  await expect(frame(editor, "fine")).toHaveCount(0);
});
