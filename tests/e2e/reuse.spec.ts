import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./fixtures";

const [RED, BACK] = [
  [255, 0, 0],
  [35, 42, 66],
];
const red = (id, x, y, more) => ({ id, kind: "rect", x, y, width: 40, height: 40, color: "#ff0000", ...more });
const moveBy = (duration, x, y) => ({ type: "MoveBy", duration, x, y });
const firstAction = async (editor, clip = 0) => (await editor.exported()).clips[clip].tracks[0].action;

async function answer(page, text) {
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function bind(editor, label, choice) {
  await editor.inspector.getByRole("button", { name: `Bind ${label}`, exact: true }).click();
  await editor.page.getByRole("menuitem", { name: choice }).click();
}

test("a destination is bound, scrubbed, dragged on the stage and made random", async ({ editor, page }) => {
  await editor.open({ type: "MoveTo", duration: 1, x: 500, y: 300 }, { nodes: [red("a", 200, 300)] });
  await editor.click(editor.block("MoveTo"));
  await bind(editor, "X", "New parameter…");
  await answer(page, "hudX");
  await editor.type("Y", "hudX / 2 + 50");
  await editor.keys("End", "Escape");
  await editor.expectPixels([515, 315, RED]);

  const value = page.getByRole("region", { name: "Parameters" }).getByRole("textbox", { name: "hudX", exact: true });
  const from = await editor.point(value);
  await editor.hold(from, { x: from.x + 100, y: from.y });
  await editor.expectPixels([615, 365, RED], [515, 315, BACK]);
  await page.mouse.up();

  await editor.keys("Home");
  await editor.dragOnStage([600, 350], [700, 350]);
  const { params, tracks } = (await editor.exported()).clips[0];
  expect(params.hudX).toBeCloseTo(700, -0.7);
  expect(tracks[0].action).toMatchObject({ x: { param: "hudX" }, y: { param: "hudX", times: 0.5, plus: 50 } });

  await editor.click(editor.block("MoveTo"));
  await editor.type("X", "hudY");
  await expect(editor.inspector.getByRole("alert")).toContainText("“hudY” is not a number or a parameter (hudX)");
  await editor.keys("Escape");
  await editor.type("X", "100..900");
  await editor.keys("End");
  const shown = editor.inspector.locator(".why-value b");
  await expect(shown).not.toHaveText("200");
  const before = await shown.textContent();
  await page.evaluate(() => Object.assign(Math, { random: () => 0.5 }));
  await page.getByRole("button", { name: "Roll" }).click();
  await expect(shown).not.toHaveText(before);
  await editor.keys("ControlOrMeta+z");
  await expect(shown).toHaveText(before);
});

test("a node's text is bound to a parameter", async ({ editor, page }) => {
  await editor.open([], {
    nodes: [{ id: "a", kind: "text", x: 480, y: 320, text: "i", fontSize: 200, color: "#ff0000" }],
  });
  await editor.row("a").click();
  await bind(editor, "Text", "New parameter…");
  await answer(page, "title");
  await editor.keys("Escape");
  await editor.expectPixels([380, 320, BACK]);
  await page.getByRole("textbox", { name: "title", exact: true }).fill("███");
  await editor.keys("Enter");
  await editor.expectPixels([380, 320, RED]);
  expect(await firstAction(editor)).toEqual({ type: "SetText", text: { param: "title" } });
});

test("one clip is made, copied to another enemy, edited inside and inlined", async ({ editor, page }) => {
  const enemy = (id, y) => red(id, 200, y, { children: [red(`${id}Tag`, 0, 60)] });
  const tracks = [moveBy(1, 100, 0), { target: "aTag", action: moveBy(1, 0, 40) }];
  await editor.open(tracks, { nodes: [enemy("a", 400), enemy("b", 100)] });
  await editor.keys("ControlOrMeta+a");
  await editor.click(editor.block("MoveBy"), 0.5, 0.5, { button: "right" });
  await page.getByRole("menuitem", { name: "Make clip from selection" }).click();
  await answer(page, "hit");
  await editor.drag(await editor.point(editor.block("Clip")), await editor.onRow("b", 0.5), "Alt");
  await expect(editor.inspector.getByRole("combobox", { name: "Play aTag on" })).toHaveValue("bTag");

  await editor.block("Clip", 1).dblclick();
  await editor.click(editor.block("MoveBy"));
  await editor.type("X", "300");
  await bind(editor, "X", "New parameter…");
  await answer(page, "push");
  await page.getByRole("tab", { name: "Blocks" }).click();
  await expect(editor.palette.getByRole("button", { name: "The clip main" })).toHaveCount(0);
  await page.getByRole("button", { name: "Back to main" }).click();
  await editor.type("push", "500");
  await editor.keys("End", "Escape");
  const ends = [
    [510, 410, RED],
    [510, 510, RED],
    [710, 110, RED],
    [710, 210, RED],
  ];
  await editor.expectPixels(...ends);

  await editor.click(editor.block("Clip", 1));
  await editor.inspector.getByRole("button", { name: "Inline" }).click();
  expect(await editor.tracks()).toEqual(["a: Clip", "b: MoveBy 1", "bTag: MoveBy 1"]);
  await editor.keys("Escape");
  await editor.expectPixels(...ends);
});

test("a menu is built from a Stagger and a preset, spaced by its stairs, and saved as a preset", async ({
  editor,
  page,
}) => {
  const children = [0, 1, 2, 3].map((index) => red(`button${index}`, 0, -80 * index));
  await editor.open([], { nodes: [{ id: "a", x: 400, y: 450, children }] });
  await editor.row("a").click();
  await editor.search("Stagger");
  const slide = editor.palette.getByRole("button", { name: "Slide in preset", exact: true });
  await slide.hover();
  const demo = page.locator(".preset-demo canvas").first();
  const picture = () => demo.evaluate((canvas) => canvas.toDataURL());
  await expect.poll(picture).not.toBe(await picture());
  await slide.click();
  await editor.keys("Escape");
  await editor.expectPixels([400, 210, BACK], [240, 210, BACK]);

  const stairs = page.getByTestId("stair");
  await expect(stairs).toHaveCount(3);
  await editor.dragBy(await editor.point(stairs.last()), 0.42);
  const stagger = await firstAction(editor);
  expect(stagger).toMatchObject({
    each: 0.2,
    child: { name: "Slide in", children: [{ type: "MoveFrom", x: { builtin: "screenLeft" } }, {}] },
  });
  await editor.keys("End", "Escape");
  await editor.expectPixels([400, 450, RED], [400, 210, RED]);

  await editor.click(editor.block("Stagger"), 40, 8);
  await editor.search("Save as a preset");
  await answer(page, "<b>Cascade");
  await editor.download("ControlOrMeta+s");
  await editor.reloadAfterSave();
  await expect(page).toHaveTitle(/^star-hop/);
  await editor.open([], { nodes: [{ id: "a", children }] });
  const own = editor.palette.getByRole("button", { name: "<b>Cascade preset" });
  await editor.drag(await editor.point(own), await editor.onRow("a", 0));
  expect(await firstAction(editor)).toEqual({ ...stagger, name: "<b>Cascade" });
  await editor.palette.getByRole("button", { name: "Delete the preset <b>Cascade" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(own).toHaveCount(0);
});

function wav(seconds) {
  const header = Buffer.from(
    "RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data....",
    "latin1",
  );
  header.writeUInt32LE(36 + seconds * 8000, 4);
  header.writeUInt32LE(seconds * 8000, 40);
  return Buffer.concat([
    header,
    Buffer.from(Array.from({ length: seconds * 8000 }, (_, i) => 128 + 90 * Math.sin(i / 4))),
  ]);
}

test("sounds are imported, drawn, and played from wherever play starts", async ({ editor, page }) => {
  await page.evaluate(() => {
    window.heard = [];
    for (const call of ["start", "stop"]) {
      const real = AudioBufferSourceNode.prototype[call];
      AudioBufferSourceNode.prototype[call] = function (...args) {
        window.heard.push({ call, offset: args[1], seconds: this.buffer.duration, rate: this.playbackRate.value });
        real.apply(this, args);
      };
    }
  });
  const heard = () => page.evaluate(() => window.heard);
  const fixture = (name) => readFileSync(new URL(`../fixtures/sounds/${name}`, import.meta.url));
  await editor.open({ type: "RotateBy", duration: 40, angle: 9 });
  await editor.dropFiles({
    "a.ogg": fixture("tone.ogg"),
    "b.MP3": fixture("tone.mp3"),
    "song.wav": wav(30),
    "bad.wav": "RIFF",
  });
  await expect(page.getByRole("dialog")).toContainText("bad.wav: it is damaged, or is not a WAV, OGG or MP3 sound");
  await editor.keys("Enter");
  await expect(page.getByRole("button", { name: /^The sound (a|b|song)$/ })).toHaveCount(3);

  await editor.drag(
    await editor.point(page.getByRole("button", { name: "The sound song" })),
    await editor.onRow("b", 5),
    "ControlOrMeta",
  );
  await editor.type("Start", "5");
  const drawn = await page.getByTestId("waveform").boundingBox();
  expect([drawn.x, drawn.x + drawn.width]).toEqual([
    expect.closeTo(await editor.xOf(5), -0.5),
    expect.closeTo(await editor.xOf(35), -0.5),
  ]);

  await editor.seek(15);
  const at = Number.parseFloat(await page.getByRole("timer").textContent());
  await page.getByRole("combobox", { name: "Preview speed" }).selectOption("0.5");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect
    .poll(async () => (await heard())[0])
    .toEqual({ call: "start", offset: expect.closeTo(at - 5, 1), seconds: expect.closeTo(30, 2), rate: 0.5 });
  await editor.keys("Space");
  expect((await heard()).at(-1).call).toBe("stop");

  const count = (await heard()).length;
  await page.getByRole("button", { name: "Play sounds" }).click();
  await editor.keys("Space");
  await editor.settle();
  await editor.settle();
  expect(await heard()).toHaveLength(count);
  const { assets } = await editor.exported();
  expect(assets.map(({ uri }) => uri.split(";")[0])).toEqual(["data:audio/ogg", "data:audio/mpeg", "data:audio/wav"]);
});

test("the welcome screen shows the samples, opens one, and gets out of the way", async ({ editor, page }) => {
  await page.evaluate(() => localStorage.setItem("actionline.settings", "{}"));
  await page.reload();
  const welcome = page.getByRole("region", { name: "Welcome" });
  await expect(welcome.locator("canvas")).toHaveCount(readdirSync("assets/samples").length);
  await welcome.getByRole("button", { name: /^Level complete/ }).click();
  await expect(page).toHaveTitle(/^level-complete/);
  await expect(welcome).toBeHidden();
  await editor.keys("Home", "Shift+End", "Shift+End");
  await expect(page.getByRole("log", { name: "Events" }).locator("b")).toHaveText(["star", "star", "star", "reward"]);

  await editor.search("Welcome");
  await welcome.getByRole("checkbox").uncheck();
  await editor.seek(1);
  await expect(welcome).toBeHidden();
  await page.reload();
  await expect(page).toHaveTitle(/^star-hop/);
  await expect(welcome).toBeHidden();
});

test("skipping an endless clip fires its events and ends the lap, and Why follows the block", async ({
  editor,
  page,
}) => {
  const intro = [
    { type: "Tween", duration: 1, property: "score", to: 9 },
    { type: "CallFunc", event: "reward" },
  ];
  await editor.open([
    { type: "Sequence", children: intro },
    { type: "RepeatForever", child: moveBy(0.75, 10, 0) },
  ]);
  await editor.click(editor.block("MoveBy"));
  await editor.keys("Home", "Shift+End");
  await expect(page.getByTestId("why-value")).toHaveText("220");
  await expect(editor.stage.getByText("reward")).toBeVisible();

  await editor.keys("f");
  await editor.click(editor.block("Tween"));
  await editor.type("Property", "coins");
  await expect(editor.inspector.getByLabel("Property to explain")).toHaveValue("coins");
  await expect(page.getByTestId("why-value")).toHaveText("9");
});

test("a run of nodes goes into a group at once, and a click in the palette adds inside its Stagger", async ({
  editor,
}) => {
  const nodes = [{ id: "row", kind: "group" }, ...["a", "b", "c"].map((id, at) => red(id, 200 + 100 * at, 300))];
  await editor.open({ target: "row", action: { type: "Stagger", each: 0.1, child: moveBy(1, 0, 50) } }, { nodes });
  await editor.row("a").click();
  await editor.row("c").click({ modifiers: ["Shift"] });
  await editor.drag(await editor.point(editor.row("b")), await editor.point(editor.row("row")));
  await expect(editor.page.getByRole("dialog")).toContainText("would run on “a”, “b” and “c” too");
  await editor.keys("Enter");
  await editor.keys("Home");
  await editor.click(editor.block("MoveBy"));
  await editor.palette.getByRole("button", { name: "FadeFrom", exact: true }).click();
  const {
    nodes: [row, ...others],
    clips,
  } = await editor.exported();
  expect([row.children.map(({ id }) => id), others]).toEqual([["a", "b", "c"], []]);
  expect(clips[0].tracks.map(({ action }) => action.child.children.map(({ type }) => type))).toEqual([
    ["MoveBy", "FadeFrom"],
  ]);
});

test("Delete in the Assets tab removes the picked image, and leaves the timeline alone", async ({ editor, page }) => {
  const uri = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>')}`;
  await editor.open(moveBy(1, 10, 0), { assets: ["one", "two"].map((id) => ({ id, uri })) });
  await editor.click(editor.block("MoveBy"));
  await page.getByRole("tab", { name: "Assets" }).click();
  await page.getByRole("button", { name: "one", exact: true }).click();
  await editor.keys("Delete");
  const { assets, clips } = JSON.parse(await editor.download("ControlOrMeta+s"));
  expect([assets.map(({ id }) => id), clips[0].tracks.length]).toEqual([["two"], 1]);
});

test("presets stay whole in a clip made of everything, and deleting their node says so", async ({ editor, page }) => {
  await editor.open([]);
  await editor.row("a").click();
  for (const preset of ["Hit flash", "Shake"]) await editor.search(`Preset ${preset}`);
  await editor.keys("ControlOrMeta+a", "Shift+C");
  await answer(page, "hit");
  const { clips } = await editor.exported();
  expect(clips[0].tracks.map(({ action }) => action)).toEqual([{ type: "Clip", clip: "hit" }]);
  expect(clips[1].tracks[0].action.children.map(({ name }) => name)).toEqual(["Hit flash", "Shake"]);
  await editor.row("a").click();
  await editor.keys("Delete");
  await expect(editor.toast).toContainText("This also changed “hit”");
});
