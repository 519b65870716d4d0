import { createPlayer, delayTime, moveBy, repeatForever, sequence } from "@actionline/core";
import { readSheet } from "@actionline/core/atlas";
import { SCORE_ASSETS } from "../text/fonts";
import { expect, test } from "./fixtures";
import { exportFromDialog, newDecoder, textOf, tone, videoTrackOf } from "./media";

const [RED, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const near = (colour, margin = 12) => colour.map((level) => expect.closeTo(level, -Math.log10(2 * margin)));

/** A red box of 20 pixels crosses a stage of odd size, under a green veil that is half clear. */
const SCENE = {
  stage: { width: 201, height: 81, background: "#0000ff" },
  nodes: [
    { id: "a", x: 20, y: 21, width: 20, height: 20, color: "#ff0000" },
    { id: "veil", x: 40, y: 61, width: 40, height: 20, color: "#00ff00", opacity: 153 },
  ],
};

/** The middle of the red box, or NaN. */
function boxX({ width, at }, y = 60) {
  const reds = Array.from({ length: width }, (_, x) => x).filter((x) => at(x, y)[0] > 128 && at(x, y)[3] > 128);
  return (reds[0] + reds.at(-1) + 1) / 2;
}

async function choose(editor, format, fields = {}) {
  await editor.search("Export GIF");
  const dialog = editor.page.getByRole("dialog");
  await dialog.getByRole("radio", { name: format }).check();
  for (const [name, value] of Object.entries(fields)) {
    if (typeof value === "boolean") await dialog.getByRole("checkbox", { name }).setChecked(value);
    else await dialog.getByRole("textbox", { name, exact: true }).fill(value);
  }
  return dialog;
}

async function render(editor, format, fields) {
  await choose(editor, format, fields);
  return exportFromDialog(editor.page);
}

test("a GIF has the player's frames, exact colours, and delays that add up", async ({ editor }) => {
  const decoder = await newDecoder(editor.page);
  await editor.open(sequence(moveBy(0.5, 150, 0), delayTime(0.5)), SCENE);

  const frames = await decoder.images(await render(editor, "GIF", { "Frame rate": "30" }), "image/gif");
  expect(frames.map((frame) => boxX(frame))).toEqual(Array.from({ length: 16 }, (_, index) => 20 + 10 * index));
  expect(frames.map(({ delay }) => delay)).toEqual([...Array(5).fill([30, 40, 30]).flat(), 500]);
  const { width, height, at } = frames[15];
  expect([width, height, at(170, 60), at(20, 60), at(40, 20)]).toEqual([201, 81, RED, BLUE, [0, 153, 102, 255]]);

  const fields = { Start: "0.1", End: "200 ms", "Hold the end": "1", Scale: "200%", Transparent: true };
  const clear = await decoder.images(await render(editor, "GIF", fields), "image/gif");
  expect(clear.map((frame) => [boxX(frame, 120), frame.delay])).toEqual([
    [100, 30],
    [120, 40],
    [140, 30],
    [160, 1000],
  ]);
  expect([clear[3].width, clear[3].at(100, 120), clear[3].at(160, 120)]).toEqual([402, CLEAR, RED]);
});

test("a preview has masks, a bitmap font among them, and flashes and greys", async ({ editor }) => {
  const decoder = await newDecoder(editor.page);
  const box = (id, x, more) => ({ id, kind: "rect", x, y: 40, width: 60, height: 60, color: "#ff0000", ...more });
  const nodes = [
    box("hole", 30, { kind: "ellipse", visible: false }),
    box("a", 30, { mask: "hole", flashColor: "#00ff00" }),
    { id: "zero", kind: "text", text: "0", font: "score", fontSize: 40, x: 100, y: 40, visible: false },
    box("filled", 100, { mask: "zero" }),
    box("grey", 170, { saturation: 0 }),
  ];
  await editor.open({ type: "FlashTo", duration: 1, amount: 1 }, { ...SCENE, version: 2, nodes, assets: SCORE_ASSETS });
  const frames = await decoder.images(await render(editor, "GIF", { "Frame rate": "2" }), "image/gif");
  expect([frames[0].at(30, 41), frames[1].at(30, 41), frames[1].at(3, 14)]).toEqual([
    RED,
    near([128, 128, 0, 255]),
    BLUE,
  ]);
  // Beside the 0, on its left stroke, in its hole and on its right stroke.
  expect([76, 90, 98, 106].map((x) => frames[0].at(x, 41))).toEqual([BLUE, RED, BLUE, RED]);
  expect(frames[0].at(170, 41)).toEqual(near([77, 77, 77, 255]));
});

test("a WebM keeps soft alpha, an MP4 gets an even size, and both have the sound", async ({ editor }) => {
  const decoder = await newDecoder(editor.page);
  const assets = [{ id: "beep", uri: `data:audio/wav;base64,${tone(0.25).toString("base64")}` }];
  const beep = sequence(delayTime(0.4), { type: "Sound", asset: "beep", volume: 0.5 });
  await editor.open([moveBy(1, 150, 0), beep], { ...SCENE, assets });

  for (const [format, codec, size, background, veil] of [
    ["WebM", "vp9", [201, 81], CLEAR, [0, 255, 0, 153]],
    ["MP4", "avc", [200, 80], BLUE, [0, 153, 102, 255]],
  ]) {
    const video = await render(editor, format, { "Frame rate": "10" });
    const times = Array.from({ length: 10 }, (_, index) => expect.closeTo(index / 10, 3));
    expect(await videoTrackOf(video)).toEqual({ codec, times });
    const still = await decoder.still(video, 0.65);
    expect([still.width, still.height, boxX(still)]).toEqual([...size, 110]);
    expect([still.at(110, 60), still.at(180, 20), still.at(40, 20)]).toEqual(
      [RED, background, veil].map((c) => near(c)),
    );
    // An AAC encoder may put 45 ms of silence first.
    const heard = { from: expect.closeTo(0.42, 1), to: expect.closeTo(0.67, 1), level: expect.closeTo(0.5, 1) };
    expect(await decoder.sound(video)).toEqual(heard);
  }
});

test("a video holds its end for a sound that outlasts the clip, and says when one is cut off", async ({ editor }) => {
  const decoder = await newDecoder(editor.page);
  const assets = [{ id: "beep", uri: `data:audio/wav;base64,${tone(0.5).toString("base64")}` }];
  await editor.open(sequence(moveBy(0.3, 150, 0), { type: "Sound", asset: "beep" }), { ...SCENE, assets });
  const dialog = await choose(editor, "WebM", { "Frame rate": "10" });
  await expect(dialog).toContainText("The end is held while “beep” plays out.");
  const video = await exportFromDialog(editor.page);
  expect((await videoTrackOf(video)).times).toHaveLength(8);
  expect(await decoder.sound(video)).toMatchObject({ from: expect.closeTo(0.3, 1), to: expect.closeTo(0.8, 1) });
  await choose(editor, "WebM", { "Hold the end": "0.1" });
  await expect(dialog).toContainText("The last 0.40 s of “beep” is cut off.");
});

test("a clip that loops exports one lap or more, and ends with a lap's last pose and sound", async ({ editor }) => {
  const decoder = await newDecoder(editor.page);
  const assets = [{ id: "beep", uri: `data:audio/wav;base64,${tone(0.5).toString("base64")}` }];
  const action = sequence(moveBy(0.3, 150, 0), { type: "Sound", asset: "beep" });
  const clips = [{ name: "pass", loop: true, tracks: [{ target: "a", action }] }];
  await editor.open([], { ...SCENE, version: 2, clips, assets, editor: { frameRate: 10 } });
  const places = async (fields) =>
    (await decoder.images(await render(editor, "GIF", fields), "image/gif")).map((frame) => boxX(frame));
  expect(await places()).toEqual([20, 70, 120]);
  expect(await places({ End: "0.6", "Hold the end": "1" })).toEqual([20, 70, 120, 20, 70, 120, 170]);
  await expect(await choose(editor, "WebM")).toContainText("The last 0.50 s of “beep” is cut off.");
});

test("frames follow the preview's seed and parameters, and a sheet holds the same pixels", async ({ editor }) => {
  const decoder = await newDecoder(editor.page);
  const lap = sequence(
    moveBy(0.2, { param: "far", times: 2 }, 0),
    delayTime(0.1),
    moveBy(0.2, { random: [-80, 0] }, 0),
  );
  const clips = [{ name: "a/b: ?", params: { far: 50 }, tracks: [{ target: "a", action: repeatForever(lap) }] }];
  await editor.open([], { ...SCENE, clips, editor: { seed: 7, frameRate: 10 } });
  const player = createPlayer({ ...SCENE, clips }, { seed: 7 });
  player.seek(0.4);

  const files = await render(editor, "PNG sequence");
  expect(Object.keys(files)).toEqual([0, 1, 2, 3, 4].map((index) => `a-b-000${index}.png`));
  const frames = (await Promise.all(Object.values(files).map((png) => decoder.images(png)))).flat();
  expect(frames.map((frame) => boxX(frame))).toEqual([20, 70, 120, 120, Math.round(player.pose("a").x)]);
  expect([frames[0].at(100, 5), frames[0].at(40, 20)]).toEqual([CLEAR, [0, 255, 0, 153]]);

  const sheet = await render(editor, "Sprite sheet");
  const cells = readSheet(sheet["a-b.json"], "a-b.json").frames;
  const [page] = await decoder.images(sheet[cells[0].image]);
  expect(JSON.parse(textOf(sheet["a-b.json"])).animations).toEqual({ "a/b: ?": cells.map(({ name }) => name) });
  expect(new Set(cells.map(({ x, y }) => `${x} ${y}`)).size).toBe(4);
  const rebuilt = cells.map(({ x, y, w, h, sourceW, sourceH, trimLeft, trimTop }) => {
    const bytes = Buffer.alloc(4 * sourceW * sourceH);
    for (let row = 0; row < h; row++) {
      const start = 4 * ((y + row) * page.width + x);
      page.bytes.copy(bytes, 4 * ((trimTop + row) * sourceW + trimLeft), start, start + 4 * w);
    }
    return bytes;
  });
  expect(rebuilt.map((bytes, index) => bytes.equals(frames[index].bytes))).toEqual(Array(5).fill(true));
  expect(cells.every(({ w, durationMs }) => w < 120 && durationMs === 100)).toBe(true);
});

test("the dialog starts from the play range and says what cannot be done; an export can be cancelled", async ({
  editor,
  page,
}) => {
  const downloads = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await page.evaluate(() => {
    VideoEncoder.isConfigSupported = async () => ({ supported: false });
  });
  const nodes = [...SCENE.nodes, { id: "hero", frame: "hero" }];
  await editor.open(repeatForever(moveBy(2, 150, 0)), { nodes, assets: [{ id: "hero", uri: "gone.png" }] });
  await editor.seek(1);
  await editor.keys("b");

  const dialog = await choose(editor, "MP4");
  await expect(dialog).toContainText("960 × 640 pixels, 60 frames, 1.00 s");
  await expect(dialog).toContainText("“hero” could not be loaded");
  await expect(dialog.getByRole("alert")).toContainText("cannot encode H.264");
  await dialog.getByRole("radio", { name: "GIF" }).check();
  for (const [name, wrong, message, right] of [
    ["Frame rate", "60", "Frame rate must be at most 50", "50"],
    ["Scale", "9", "8640 × 5760 is past the limit", "3"],
    ["End", "0.5", "The end is before the start", "2"],
    ["End", "soon", "“soon” is not a number", "2"],
    ["End", "10 min", "29950 frames are past the limit", "70"],
  ]) {
    await dialog.getByRole("textbox", { name, exact: true }).fill(wrong);
    await expect(dialog.getByRole("alert")).toContainText(message);
    await expect(dialog.getByRole("button", { name: "Export" })).toBeDisabled();
    await dialog.getByRole("textbox", { name, exact: true }).fill(right);
  }

  await editor.keys("Enter");
  await expect(page.getByRole("progressbar")).not.toHaveAttribute("value", "0");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(editor.toast).toHaveText("The export was cancelled");
  await expect(page.getByRole("dialog")).toBeHidden();
  await editor.exported();
  expect(downloads).toEqual(["test.json"]);
});

test("a play range past the clip's end gives way to the whole clip", async ({ editor }) => {
  await editor.open(moveBy(1, 100, 0));
  await editor.seek(1.05);
  await editor.keys("b");
  await editor.search("Export GIF");
  await expect(editor.toast).toContainText("past the clip’s end");
  const field = (name) => editor.page.getByRole("dialog").getByRole("textbox", { name, exact: true });
  await expect(field("Start")).toHaveValue(/^0( s)?$/);
  await expect(field("End")).toHaveValue(/^1( s)?$/);
});
