import { delayTime, moveBy, moveTo, sequence } from "@actionline/core";
import axe from "axe-core";
import { expect, test } from "./fixtures";
import { exportFromDialog, newDecoder, tone } from "./media";

const [RED, BLUE] = [
  [255, 0, 0],
  [0, 0, 255],
];

/** The box is at 200 in "left", and jumps to 600 in "right". The mix of one second is all that moves it. */
const project = (takes) => ({
  version: 2,
  stage: { width: 960, height: 640, background: "#0000ff" },
  assets: [{ id: "beep", uri: `data:audio/wav;base64,${tone(0.25).toString("base64")}` }],
  nodes: [
    { id: "box", x: 200, y: 500, width: 40, height: 40, color: "#ff0000" },
    { id: "pad", x: 480, y: 200, width: 300, height: 200, signals: { over: "go", click: "back" } },
  ],
  clips: [
    { name: "lift", params: { high: 60 }, tracks: [{ target: "box", action: moveBy(0, 0, { param: "high" }) }] },
    {
      name: "jump",
      tracks: [
        { target: "box", action: sequence(moveTo(0, 600, 500), delayTime(5)) },
        { target: "box", action: { type: "Sound", asset: "beep" } },
      ],
    },
  ],
  machines: [
    {
      name: "slide",
      start: "left",
      states: [
        { name: "left", on: { go: { to: "right", mix: 1 } } },
        { name: "right", clip: "jump", on: { back: "left" } },
      ],
    },
  ],
  ...(takes && { editor: { takes } }),
});

const KEPT = [{ name: "once", duration: 3, inputs: [{ time: 1, send: "go" }] }];

async function start(editor, takes) {
  const { page } = editor;
  await editor.open([], project(takes));
  await page.getByRole("button", { name: "Try", exact: true }).click();
  // The ruler that the editor's helpers read.
  editor.timeline = page.getByRole("region", { name: "Take", exact: true });
  if (takes) await editor.timeline.getByRole("combobox", { name: "Take" }).selectOption(takes[0].name);
  const onRuler = async (time) => ({
    x: await editor.xOf(time),
    y: (await editor.point(page.getByTestId("take-ruler"), 0.5, -4)).y,
  });
  return {
    onRuler,
    marks: editor.timeline.getByRole("button", { name: /^Mark / }),
    lit: page.getByRole("navigation", { name: "Machines" }),
    async seek(time) {
      const { x, y } = await onRuler(time);
      await page.mouse.click(x, y);
    },
  };
}

test("the pointer and the list record marks, which leave the project alone until they are kept", async ({
  editor,
  page,
}) => {
  const { marks, lit } = await start(editor);
  await expect(lit).toHaveText("slideleft");
  await editor.settle();
  const [pad, beside] = [await editor.onStage(480, 200), await editor.onStage(50, 50)];
  await page.mouse.move(pad.x, pad.y);
  await expect(lit).toHaveText("slideright");
  await expect(page.getByRole("log", { name: "Events" })).toHaveText(/^sound beep · [\d.]+ s$/);
  await page.mouse.click(pad.x, pad.y);
  await expect(lit).toHaveText("slideleft");
  await page.getByRole("button", { name: "Send go" }).click();
  await expect(marks).toHaveText(["go", "back", "go"]);

  // In the past the pointer only selects, and the list adds a mark without dropping the later ones.
  await editor.keys("Home");
  await page.mouse.move(beside.x, beside.y);
  await page.mouse.click(pad.x, pad.y);
  await expect(editor.inspector.getByRole("heading", { name: /^pad/ })).toBeVisible();
  await page.getByRole("button", { name: "Send back" }).click();
  await expect(marks).toHaveText(["back", "go", "back", "go"]);
  await editor.keys("ControlOrMeta+z", "Shift+N");
  await expect(marks).toHaveCount(0);
  await editor.keys("ControlOrMeta+z", "f");
  await expect(marks).toHaveText(["go", "back", "go"]);
  await expect(page).toHaveTitle(/^test/);

  await editor.keys("Shift+K");
  await page.getByRole("dialog").getByRole("textbox").fill("<b>mash</b>");
  await editor.keys("Enter");
  await expect(page).toHaveTitle(/^• test/);
  const [take] = JSON.parse(await editor.download("ControlOrMeta+s")).editor.takes;
  expect(take).toMatchObject({ name: "<b>mash</b>", inputs: [{ send: "go" }, { send: "back" }, { send: "go" }] });

  // Playing on from a kept take goes to a copy.
  await editor.keys("End");
  await page.getByRole("button", { name: "Send back" }).click();
  await expect(editor.timeline).toContainText("4 marks");
  await expect(page).toHaveTitle(/^test/);
  // An undo shows the take that it changes.
  await editor.keys("Space");
  await editor.search("Show the next take");
  await editor.search("Delete take");
  await expect(editor.timeline).toContainText("4 marks");
  await editor.keys("ControlOrMeta+z");
  await expect(editor.timeline).toContainText("3 marks");
});

test("a moved mark, a changed mix and a changed block show at the playhead at once", async ({ editor, page }) => {
  const { marks, seek, lit } = await start(editor, KEPT);
  await seek(1.5);
  await editor.expectPixels([400, 500, RED], [200, 500, BLUE]);
  const box = await editor.onStage(400, 500);
  await page.mouse.click(box.x, box.y);
  const reasons = editor.inspector.getByRole("list", { name: "Reasons" });
  await expect(reasons).toContainText("Layer slide: rightsets 400");
  await expect(reasons).toContainText("Mix from left, at 0.50 s of 1.00 s: 50% of the gap is left, which adds -200");

  await reasons.getByRole("button", { name: /^MoveTo/ }).click();
  await editor.type("X", "800");
  await editor.expectPixels([500, 500, RED]);
  await editor.click(editor.timeline.getByRole("button", { name: /^Mix from left to right/ }), 4, -3);
  await editor.type("Mix", "0.5");
  await editor.expectPixels([800, 500, RED]);

  const from = await editor.point(marks);
  await editor.hold(from, { x: from.x + (await editor.xOf(1)) - (await editor.xOf(0)), y: from.y });
  await editor.expectPixels([200, 500, RED]);
  await expect(lit).toHaveText("slideleft");
  await page.mouse.up();
  await expect(marks).toHaveAccessibleName("Mark go at 2.00 s");
  await editor.type("Time", "1.25");
  await editor.expectPixels([500, 500, RED]);
  await editor.keys("Alt+ArrowRight", "Delete");
  await expect(marks).toHaveCount(0);
  await editor.keys("ControlOrMeta+z", "ControlOrMeta+z");
  await expect(marks).toHaveAccessibleName("Mark go at 1.25 s");

  // What needs the timeline says so, or leaves Try. The take waits where it was.
  await editor.keys("m");
  await expect(editor.toast).toContainText("“Add a marker” is off in Try");
  await editor.timeline.getByRole("button", { name: /^right from/ }).dblclick();
  await expect(page.getByRole("region", { name: "Timeline" })).toBeVisible();
  await expect(lit).toHaveText("slide");
  await editor.keys("Shift+T");
  await editor.settle();
  await editor.expectPixels([500, 500, RED]);

  await editor.keys("ArrowDown");
  await page.getByText("Clips", { exact: true }).click();
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
});

test("a take is exported with its mixes and its sound", async ({ editor, page }) => {
  const decoder = await newDecoder(page);
  await start(editor, KEPT);
  await editor.timeline.getByRole("button", { name: "GIF or video…" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("radio", { name: "MP4" }).check();
  await dialog.getByRole("textbox", { name: "Frame rate" }).fill("4");
  await dialog.getByRole("textbox", { name: "Scale" }).fill("0.25");
  const video = await exportFromDialog(page);
  const { at } = await decoder.still(video, 1.6);
  expect([at(50, 35)[0] > 128, at(100, 35)[0] > 128]).toEqual([false, true]);
  expect(await decoder.sound(video)).toMatchObject({ from: expect.closeTo(1.02, 1), to: expect.closeTo(1.27, 1) });

  await editor.timeline.getByRole("button", { name: "GIF or video…" }).click();
  await dialog.getByRole("radio", { name: "GIF" }).check();
  await dialog.getByRole("textbox", { name: "Frame rate" }).fill("4");
  await dialog.getByRole("textbox", { name: "Scale" }).fill("0.25");
  let shownUntil = 0;
  const frames = await decoder.images(await exportFromDialog(page), "image/gif");
  const frame = frames.find(({ delay }) => (shownUntil += delay) > 1600);
  expect([frame.at(50, 35)[0] > 128, frame.at(100, 35)[0] > 128]).toEqual([false, true]);
});

test("scrubbing a ten-minute take renders nothing while the state stays, and few of its marks are in the page", async ({
  editor,
  page,
}) => {
  await page.addInitScript(() => {
    window.commits = 0;
    const onCommitFiberRoot = () => window.commits++;
    window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = { supportsFiber: true, inject: () => 1, onCommitFiberRoot };
  });
  await page.reload();
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  const inputs = Array.from({ length: 3000 }, (_, index) => ({ time: index / 5, send: "go" }));
  const { marks } = await start(editor, [{ name: "long", duration: 600, inputs }]);
  await expect(editor.timeline).toContainText("3000 marks");
  expect(await marks.count()).toBeLessThan(500);
  const ruler = page.getByTestId("take-ruler");
  const [from, to] = [await editor.point(ruler, 0.9, -4), await editor.point(ruler, 0.1, -4)];
  await editor.hold(from, { ...from, x: from.x - 10 });
  await editor.settle();
  const before = await page.evaluate(() => window.commits);
  await page.mouse.move(to.x, to.y, { steps: 20 });
  await expect(editor.timeline.getByRole("timer")).toHaveText(/^\d\d\.\d\d s/);
  expect(before).toBeGreaterThan(0);
  expect(await page.evaluate(() => window.commits)).toBe(before);
});

test("with no machine, clips interrupt each other from the list, by keys alone", async ({ editor, page }) => {
  const { machines: _, ...plain } = project();
  await editor.open([], plain);
  await editor.keys("Shift+T");
  const inputs = page.getByRole("region", { name: "Inputs" });
  await expect(inputs).toContainText("This project has no machine");
  await editor.keys("Shift+I");
  await expect(inputs.getByRole("textbox", { name: "Parameter high" })).toBeFocused();
  await page.keyboard.type("-100");
  await editor.keys("Tab", "Tab", "Enter");
  await editor.expectPixels([200, 400, RED]);
  await editor.keys("Tab", "Tab", "Enter");
  await editor.expectPixels([600, 500, RED]);
  await editor.keys("ArrowUp", "Delete", "End");
  await editor.expectPixels([200, 400, RED]);
});

test("the picture of docs/try.md", async ({ editor, page }) => {
  test.skip(!process.env.SCREENSHOTS, "it only takes a picture");
  await editor.search("sample Fox");
  await expect(page).toHaveTitle(/^fox/);
  await editor.pick("body");
  await editor.keys("Shift+T");
  await page.getByRole("combobox", { name: "Take" }).selectOption("three hits mid-stride");
  await page
    .getByRole("button", { name: /^Mark stop/ })
    .first()
    .click();
  await editor.keys(...Array(6).fill("ArrowRight"));
  await expect(editor.inspector).toContainText("Mix from walk, at 0.10 s");
  await page.mouse.move(900, 10);
  await page.screenshot({ path: "docs/images/try.png" });
});
