// Particles in the editor. Takes the picture of docs/particles.md when SCREENSHOTS=1.
import { gzipSync } from "node:zlib";
import * as A from "@actionline/core";
import { emitterFile } from "../atlas/emitter-file";
import { expect, test } from "./fixtures";
import { exportFromDialog, newDecoder } from "./media";
import { png } from "./png";

const stage = { width: 960, height: 640, background: "#000000" };
const chest = { id: "a", kind: "rect", x: 480, y: 200, width: 90, height: 60, cornerRadius: 10, color: "#7a4a22" };
const near = (value) => expect.closeTo(value, -0.9);
const emitOf = async (editor) => (await editor.exported()).clips[0].tracks[0].action;

/** How many pixels of the stage are as bright and yellow as a sparkle. */
const sparkling = (editor) =>
  editor.stage.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += +(data[at] > 200 && data[at + 1] > 180 && data[at + 2] < 160);
    return count;
  });

test("a sparkle burst takes three steps, and scrubs backwards", async ({ editor }) => {
  await editor.open([], { stage, nodes: [chest] });
  await editor.keys("Home");
  await editor.row("a").click();
  await editor.palette.getByRole("button", { name: "Sparkle preset" }).click();
  await editor.seek(0.3);
  const shown = await sparkling(editor);
  expect(shown).toBeGreaterThan(300);
  await editor.keys("End");
  await expect.poll(() => sparkling(editor)).toBe(0);
  await editor.seek(0.3);
  await expect.poll(() => sparkling(editor)).toBe(shown);

  // With its Emit gone, the template must not appear.
  await editor.keys("Delete");
  await expect(editor.block("Emit")).toHaveCount(0);
  await expect.poll(() => sparkling(editor)).toBe(0);
});

test("a dropped Emit is shaped by its handles, its births and its inspector", async ({ editor, page }) => {
  await editor.open([], { stage: { ...stage, background: undefined }, nodes: [{ ...chest, id: "chest" }] });
  await editor.drop("Emit", await editor.onRow("chest", 0));
  await editor.seek(0.6);
  expect(await sparkling(editor)).toBeGreaterThan(300);

  // Handles stand at distances of the screen's pixels: 22 + 3.6 √speed, and the spread's and direction's 16 and 36 beyond.
  const origin = await editor.onStage(480, 200);
  const polar = (degrees, radius) => ({
    x: origin.x + radius * Math.sin((degrees * Math.PI) / 180),
    y: origin.y - radius * Math.cos((degrees * Math.PI) / 180),
  });
  await editor.drag(polar(0, 111.6), polar(0, 130));
  await editor.drag(polar(30, 146), polar(20, 146));
  await editor.drag(polar(0, 166), polar(15, 166));
  const corner = await editor.onStage(540, 190);
  await editor.drag({ x: origin.x + 11, y: origin.y + 11 }, { x: corner.x + 11, y: corner.y + 11 });
  const births = editor.timeline.getByTestId("births");
  await editor.dragBy({ x: await editor.xOf(0.5), y: (await editor.point(births)).y }, 0.2);
  await expect(births).toHaveText("24 born 35 ms apart");
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: "docs/images/particles.png", clip: { x: 0, y: 38, width: 1440, height: 750 } });
  const [area, flight] = (await emitOf(editor)).child.children;
  expect(area).toMatchObject({
    duration: 0,
    x: { random: [near(-60), near(60)] },
    y: { random: [near(-10), near(10)] },
  });
  expect(flight.children[0]).toMatchObject({
    angle: { random: [near(-5), near(35)] },
    speed: { random: [380, expect.closeTo(900, -1.7)] },
  });

  await editor.type("Each", "0");
  await editor.type("Count", "200000");
  await expect(editor.inspector.getByText(/alive at once.*100,?000/)).toBeVisible();
  await editor.keys("Escape");
  await editor.inspector.getByRole("checkbox", { name: "Endless" }).check();
  await expect(births).toHaveText(/^one born every \d+ ms, for ever/);

  await editor.click(editor.block("ScaleTo"));
  await editor.type("Duration", "0.5..1");
  await editor.type("X", "0.2..0.6");
  const size = { random: [0.2, 0.6], link: "size" };
  const scale = async () => (await emitOf(editor)).child.children[1].children[1];
  expect(await scale()).toMatchObject({ duration: { random: [0.5, 1], link: "life" }, x: size, y: size });
  await editor.inspector.getByRole("button", { name: "Bind Duration" }).click();
  await page.getByRole("menuitem", { name: "Unlink from “life”" }).click();
  expect((await scale()).duration).toEqual({ random: [0.5, 1] });
});

test("a template shows while it is selected and takes art, and its Emit has a target and saves as a preset", async ({
  editor,
  page,
}) => {
  const assets = [{ id: "gem", uri: `data:image/png;base64,${png(["G"], 40).toString("base64")}` }];
  const coin = { id: "coin", kind: "rect", x: 100, y: 100, width: 60, height: 60, color: "#ff0000" };
  const action = A.emit("coin", A.moveTo(2, 800, 500), { count: 2, each: 1 });
  await editor.open(action, { version: 2, stage, assets, nodes: [chest, coin] });
  await editor.click(editor.block("Emit"), 30, 6);
  await editor.dragOnStage([800, 500], [880, 200]);
  await editor.seek(1);
  await editor.expectPixels([680, 215, "R"], [115, 115, [0, 0, 0]]);
  await expect(editor.timeline.getByTestId("template-mark")).toHaveCount(1);

  await editor.inspector.getByRole("button", { name: "Edit the template" }).click();
  await editor.expectPixels([115, 115, "R"]);
  await editor.dragOnStage([115, 115], [215, 115]);
  await page.getByRole("tab", { name: "Assets" }).click();
  await editor.drag(
    await editor.point(page.getByRole("button", { name: /^gem/ }).first()),
    await editor.onStage(215, 115),
  );
  await editor.expectPixels([680, 212, "G"]);
  expect(await editor.tracks()).toHaveLength(1);

  await editor.inspector.getByRole("button", { name: "Emit on a" }).click();
  await editor.search("Save as a preset");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(editor.toast).toContainText("is in the palette");
  await editor.keys(...Array(3).fill("ControlOrMeta+z"));
  await editor.open([], { stage, nodes: [chest] });
  await editor.drag(await editor.paletteItem("My preset preset"), await editor.onRow("a", 0));
  await editor.seek(1);
  await editor.expectPixels([680, 212, "G"]);
});

test("the Template field and a template's row take art, which a copied Emit brings to another project", async ({
  editor,
  page,
}) => {
  const assets = [{ id: "gem", uri: `data:image/png;base64,${png(["G"], 40).toString("base64")}` }];
  const coin = { id: "coin", kind: "rect", width: 60, height: 60, color: "#ff0000" };
  const action = A.emit("coin", A.moveBy(2, 400, 400), { count: 1 });
  await editor.open(action, { version: 2, stage, assets, nodes: [chest, coin] });
  await editor.click(editor.block("Emit"), 30, 6);
  await editor.seek(1);
  await page.getByRole("tab", { name: "Assets" }).click();
  const gem = await editor.point(page.getByRole("button", { name: /^gem/ }).first());
  const field = await editor.point(editor.inspector.getByRole("combobox", { name: "Template" }));
  for (const place of [field, await editor.point(editor.row("coin"))]) {
    await editor.drag(gem, place);
    await editor.expectPixels([690, 390, "G"]);
    await editor.keys("ControlOrMeta+z");
    await editor.expectPixels([690, 390, "R"]);
  }
  await editor.dropFiles({ "drop.png": png(["B"], 40) }, field);
  await editor.expectPixels([690, 390, "B"]);
  expect((await editor.exported()).nodes).toHaveLength(2);

  await editor.click(editor.block("Emit"), 30, 6);
  await editor.keys("ControlOrMeta+c", "ControlOrMeta+z");
  await editor.open([], { stage, nodes: [chest] });
  await editor.row("a").click();
  await editor.keys("Home", "ControlOrMeta+v");
  await expect(editor.block("Emit")).toBeVisible();
  await editor.seek(1);
  await editor.expectPixels([690, 390, "B"]);
});

test("in Try and in its GIF, a copy outlives the state that bore it", async ({ editor, page }) => {
  const decoder = await newDecoder(page);
  const spark = { id: "spark", kind: "rect", width: 80, height: 80, color: "#ff0000" };
  const states = [
    { name: "idle", on: { down: "pressed" } },
    { name: "pressed", clip: "burst", on: { up: "idle" } },
  ];
  const inputs = [
    { time: 0.2, send: "down" },
    { time: 0.3, send: "up" },
  ];
  await editor.open([], {
    version: 2,
    stage,
    nodes: [{ id: "a", kind: "group", x: 80, y: 320 }, spark],
    clips: [{ name: "burst", tracks: [{ target: "a", action: A.emit("spark", A.moveBy(1, 400, 0), { each: 0.4 }) }] }],
    machines: [{ name: "button", start: "idle", states }],
    editor: { takes: [{ name: "tap", duration: 1, inputs }] },
  });
  await editor.keys("Shift+T");
  await page.getByRole("combobox", { name: "Take" }).selectOption({ label: "tap" });
  await editor.keys("End");
  await editor.expectPixels([400, 320, "R"], [240, 320, [0, 0, 0]]);

  await page.getByRole("button", { name: "GIF or video…" }).click();
  await page.getByRole("dialog").getByRole("textbox", { name: "Start" }).fill("0.8");
  await page.getByRole("dialog").getByRole("textbox", { name: "Scale" }).fill("0.25");
  const [{ at }] = await decoder.images(await exportFromDialog(page), "image/gif");
  expect([at(80, 80), at(40, 80)]).toEqual([
    [255, 0, 0, 255],
    [0, 0, 0, 255],
  ]);
});

test("a dropped particle file plays from where it was dropped, with its embedded image", async ({ editor }) => {
  await editor.open([], { stage, nodes: [chest] });
  const look = { startParticleSize: 40, finishColorAlpha: 1, textureFileName: "dot.png" };
  const file = emitterFile({ ...look, textureImageData: gzipSync(png(["W"], 8)).toString("base64") });
  await editor.dropFiles({ "jet.plist": file }, await editor.onStage(200, 500));
  await expect(editor.timeline.getByTestId("births")).toHaveText(/for ever$/);
  await editor.seek(1.5);
  await editor.expectPixels([340, 512, "R"], [400, 500, [0, 0, 0]], [150, 500, [0, 0, 0]]);
});
