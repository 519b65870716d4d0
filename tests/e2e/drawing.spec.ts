import { flipX, follow, moveBy, tween } from "@actionline/core";
import { expect, test } from "./fixtures";
import { embedded, png } from "./png";

const stage = { width: 960, height: 640, background: "#000000" };
const QUARTERS = embedded("quarters", ["RG", "BY"]);
const show = (editor, nodes, more = {}, tracks = []) =>
  editor.open(tracks, { stage, nodes, assets: [QUARTERS], ...more });
const sprite = (id, x, y, more) => ({ id, x, y, frame: "quarters", ...more });
const box = (id, x, y, more) => ({ id, x, y, kind: "rect", width: 100, height: 100, ...more });

/** Expects the four quarters around a point: top left, top right, bottom left, bottom right. */
const around = (x, y, letters) =>
  [...letters].map((letter, i) => [x + (i % 2 ? 20 : -20), y + (i < 2 ? 20 : -20), letter]);

test("anchors, flips, rotation and scale", async ({ editor }) => {
  await show(editor, [
    sprite("plain", 100, 500),
    sprite("corner", 300, 500, { anchorX: 0, anchorY: 1 }),
    sprite("flipped", 500, 500, { anchorX: 0, flipX: true }),
    sprite("upside", 700, 500, { anchorY: 0, flipY: true }),
    sprite("turned", 100, 200, { rotation: 90 }),
    sprite("mirrored", 300, 200, { anchorX: 0, scaleX: -1 }),
  ]);
  await editor.expectPixels(
    ...around(100, 500, "RGBY"),
    ...around(340, 460, "RGBY"),
    ...around(540, 500, "GRYB"),
    ...around(700, 540, "BYRG"),
    ...around(100, 200, "BRYG"),
    ...around(260, 200, "GRYB"),
  );
});

test("trimmed frames, and frames turned either way in their sheet", async ({ editor }) => {
  // Each is "RGW" over "BYW", 1 cell from the left and 2 from the top of a picture of 5 × 4 cells.
  const rows = ["RGW.BR.WW", "BYW.YG.GY", "....WW.RB"];
  const frame = (name, x, more) => ({
    name,
    x,
    y: 0,
    w: 120,
    h: 80,
    rotated: false,
    sourceW: 200,
    sourceH: 160,
    trimLeft: 40,
    trimTop: 80,
    ...more,
  });
  const frames = [
    frame("flat", 0),
    frame("clockwise", 160, { rotated: true }),
    frame("counter", 280, { rotated: true, counterClockwise: true }),
  ];
  const nodes = frames.map(({ name }, i) => ({ id: name, frame: name, x: 150 + 300 * i, y: 300 }));
  await show(editor, nodes, { assets: [embedded("sheet", rows, { frames })] });
  await editor.expectPixels(
    ...nodes.flatMap(({ x }) => [
      ...around(x - 20, 260, "RGBY"),
      [x + 40, 280, "W"],
      [x - 80, 280, "K"],
      [x + 80, 280, "K"],
      [x, 320, "K"],
    ]),
  );
});

test("tint multiplies translucent pixels without corrupting them", async ({ editor }) => {
  const nodes = [
    box("white", 400, 300),
    { id: "over black", frame: "half", x: 200, y: 300, r: 128, g: 255, b: 0 },
    { id: "over white", frame: "half", x: 400, y: 300, r: 128, g: 255, b: 0 },
  ];
  await show(editor, nodes, { assets: [embedded("half", ["h."])] });
  await editor.expectPixels([180, 300, [50, 50, 0]], [220, 300, "K"], [380, 300, [177, 177, 127]], [420, 300, "W"]);
});

test("skew is in degrees, and leans as in cocos2d-x", async ({ editor }) => {
  await show(editor, [box("x", 200, 300, { skewX: 45 }), box("y", 600, 300, { skewY: 45 })]);
  await editor.expectPixels(
    [280, 340, "W"],
    [180, 340, "K"],
    [120, 260, "W"],
    [640, 380, "W"],
    [640, 280, "K"],
    [560, 220, "W"],
  );
});

test("a parent's transform, opacity, colour and visibility carry down", async ({ editor }) => {
  const inner = {
    id: "inner",
    x: 100,
    rotation: 90,
    opacity: 128,
    children: [box("leaf", 50, 0, { width: 40, height: 20, b: 0 })],
  };
  await show(editor, [
    { id: "outer", x: 200, y: 400, scaleX: 2, scaleY: 2, r: 128, children: [inner] },
    { id: "hidden", visible: false, children: [box("unseen", 700, 300)] },
  ]);
  await editor.expectPixels([400, 330, [64, 128, 0]], [400, 270, [64, 128, 0]], [430, 300, "K"], [700, 300, "K"]);
});

test("draw order, blending and clipping", async ({ editor }) => {
  const blends = ["normal", "add", "multiply", "screen"];
  await show(editor, [
    box("under", 480, 500, { width: 900, color: "#808080" }),
    ...blends.map((blend, i) => box(blend, 150 + 200 * i, 500, { color: "#804000", blend })),
    {
      id: "window",
      kind: "group",
      x: 300,
      y: 200,
      width: 100,
      height: 100,
      rotation: 45,
      clipChildren: true,
      children: [box("big", 0, 0, { scaleX: 4, scaleY: 4 })],
    },
    box("later", 700, 200),
  ]);
  await editor.expectPixels(
    [150, 500, [128, 64, 0]],
    [350, 500, [255, 192, 128]],
    [550, 500, [64, 32, 0]],
    [750, 500, [192, 160, 128]],
  );
  await editor.expectPixels([360, 200, "W"], [345, 245, "K"], [700, 200, "W"]);
});

test("a mask is picked in the inspector, and keeps as much as it is opaque", async ({ editor }) => {
  const nodes = [
    box("card", 400, 300, { width: 400, height: 200, color: "#00ff00" }),
    box("disc", 400, 300, { kind: "ellipse", width: 300, height: 300, color: "#ff0000", opacity: 128 }),
    { id: "list", x: 800, y: 300, children: [box("row", 30, 0)] },
  ];
  await show(editor, nodes, { version: 2 });
  const check = (name) => editor.inspector.getByRole("checkbox", { name, exact: true });
  const mask = editor.inspector.getByRole("combobox", { name: "Mask", exact: true });
  await editor.pick("card");
  await mask.selectOption("disc");
  await editor.expectPixels([450, 320, [128, 64, 0]], [570, 320, "K"]);
  await check("Draw mask").uncheck();
  await editor.expectPixels([450, 320, [0, 128, 0]], [570, 320, "K"], [450, 420, "K"]);
  await check("Invert mask").check();
  await editor.expectPixels([450, 320, [0, 127, 0]], [570, 320, "G"]);
  await editor.pick("disc");
  await mask.selectOption("card");
  await expect(editor.toast).toContainText("depends on itself");
  await expect(mask).toHaveValue("");
  await editor.pick("list");
  await check("Clip children").check();
  expect((await editor.exported()).nodes[2]).toMatchObject({ width: 100, height: 100, anchorX: 0.2 });
});

test("the picture of docs/masks.md", async ({ editor, page }) => {
  test.skip(!process.env.SCREENSHOTS, "it only takes a picture");
  const label = (id, text, more) => ({ id, kind: "text", text, ...more });
  const disc = (id, x, size, more) => box(id, x, 320, { kind: "ellipse", width: size, height: size, ...more });
  const bar = (id, x, more) => box(id, x, 0, { width: 50, height: 300, rotation: 25, ...more });
  const shine = bar("shine", -30, { blend: "add", opacity: 90, mask: "button" });
  const colours = ["#ff5a5f", "#ffb400", "#ffe95c", "#5fd068", "#40c0ff", "#b07cff"];
  const stripes = colours.map((color, at) => bar(color, 52 * at - 130, { color }));
  const nodes = [
    disc("button", 160, 180, { color: "#2f9e44", children: [label("play", "PLAY", { fontSize: 44 }), shine] }),
    label("word", "WIN", { x: 450, y: 320, fontSize: 130, visible: false }),
    { id: "stripes", x: 450, y: 320, mask: "word", children: stripes },
    box("card", 780, 320, { width: 240, height: 180, color: "#ffd98a" }),
    label("hint", "Tap here", { x: 780, y: 320, fontSize: 48, color: "#5c3b00" }),
    disc("hole", 815, 130, { visible: false }),
    box("dimmer", 780, 320, {
      width: 240,
      height: 180,
      color: "#000000",
      opacity: 170,
      mask: "hole",
      maskInverted: true,
    }),
  ];
  await page.setViewportSize({ width: 1600, height: 1150 });
  await show(editor, nodes, { version: 2, stage: { width: 960, height: 640 } });
  await editor.keys("Escape");
  await editor.settle();
  const [from, to] = [await editor.onStage(20, 440), await editor.onStage(940, 200)];
  await page.screenshot({
    path: "docs/images/masks.png",
    clip: { ...from, width: to.x - from.x, height: to.y - from.y },
  });
});

test("a nine-slice panel keeps its borders", async ({ editor }) => {
  const panel = {
    id: "panel",
    kind: "panel",
    frame: "nine",
    x: 400,
    y: 300,
    width: 400,
    height: 300,
    slice: [40, 40, 40, 40],
  };
  await show(editor, [panel], { assets: [embedded("nine", ["RGR", "BWB", "RYR"])] });
  await editor.expectPixels(
    [230, 420, "R"],
    [260, 420, "G"],
    [230, 390, "B"],
    [260, 390, "W"],
    [540, 180, "Y"],
    [570, 180, "R"],
  );
});

test("a Tween fills a sprite and rolls up a text", async ({ editor, page }) => {
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.lastText = text;
      fillText.call(this, text, ...rest);
    };
  });
  const nodes = [
    sprite("a", 300, 300, { scaleX: 4, fillBy: "health", health: 1 }),
    { id: "b", kind: "text", text: "{score} / {score:1}", x: 700, y: 300 },
  ];
  await show(editor, nodes, {}, [tween(1, "health", undefined, 0), { target: "b", action: tween(1, "score", 0, 99) }]);
  await editor.seek(0.75);
  await editor.expectPixels([200, 320, "R"], [240, 320, "K"]);
  expect(await page.evaluate(() => window.lastText)).toBe("74 / 74.3");
});

test("Follow is a camera", async ({ editor }) => {
  const world = { id: "world", children: [box("tree", 1300, 100, { color: "#00ff00" }), sprite("a", 100, 100)] };
  await show(editor, [world], {}, [moveBy(1, 1000, 0), flipX(true), { target: "world", action: follow("a") }]);
  await editor.seek(1);
  await editor.expectPixels(...around(480, 320, "GRYB"), [680, 320, "G"]);
});

test("pixel art is not smoothed", async ({ editor }) => {
  await show(editor, [sprite("a", 480, 320, { scaleX: 40, scaleY: 40 })]);
  await editor.expectPixels([440, 400, "R"]);
  expect((await editor.pixel(472, 400))[1]).toBeGreaterThan(40);
  await editor.inspector.getByRole("checkbox", { name: "Pixel art" }).check();
  await editor.expectPixels([472, 400, "R"], [488, 400, "G"]);
});

test("an enlarged sprite keeps the colours of its edges", async ({ editor }) => {
  const assets = [{ id: "quarters", uri: `data:image/png;base64,${png(["RG", "BY"], 1).toString("base64")}` }];
  await show(editor, [sprite("a", 480, 320, { scaleX: 200, scaleY: 200 })], { assets });
  await editor.expectPixels([290, 510, "R"], [670, 510, "G"], [290, 130, "B"], [670, 130, "Y"], [270, 510, "K"]);
});

test("a large picture is placed as a small one is", async ({ editor }) => {
  const assets = [{ id: "quarters", uri: `data:image/png;base64,${png(["RG", "BY"], 150).toString("base64")}` }];
  await show(editor, [sprite("a", 100, 200, { anchorX: 0, anchorY: 0, flipX: true })], { assets });
  await editor.expectPixels(...around(250, 350, "GRYB"), [90, 350, "K"], [250, 190, "K"]);
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("the canvas has all of its pixels", async ({ editor }) => {
    await show(editor, [sprite("a", 300, 300)]);
    await editor.expectPixels(...around(300, 300, "RGBY"));
    expect(await editor.stage.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth)).toBe(2);
  });
});
