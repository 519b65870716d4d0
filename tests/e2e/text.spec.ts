// Fonts and texts, as an animator uses them. Takes the picture of docs/text.md when SCREENSHOTS=1.
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { installApp, temporaryFolder } from "../electron/desktop";
import { WindowedDesktop } from "../electron/windowed";
import { CYRILLIC, FNT, fontAsset, ITALIC, PAGES, SCORE_ASSETS } from "../text/fonts";
import { expect, test } from "./fixtures";
import { exportFromDialog, newDecoder } from "./media";

const STAGE = { width: 960, height: 640, background: "#000000" };
const label = (id, text, more = {}) => ({ id, kind: "text", text, x: 480, y: 320, ...more });

const fontItem = ({ page }, name) => page.getByRole("button", { name: `The font ${name}`, exact: true });

async function expectWarnings({ page, timeline }, ...messages) {
  await timeline.getByRole("button", { name: new RegExp(`^${messages.length} warning`) }).click();
  for (const message of messages) await expect(page.getByRole("menu")).toContainText(message);
  await page.keyboard.press("Escape");
}

test("a dropped font is given to a text, which gets a box that is resized and warned of", async ({ editor, page }) => {
  const { inspector } = editor;
  await editor.open([], { stage: STAGE, nodes: [label("title", "Go", { fontSize: 80 })] });
  await editor.dropFiles({ "Slanted.woff2": ITALIC, "cut.ttf": ITALIC.subarray(0, 500) });
  await expect(page.getByRole("dialog")).toContainText("cut.ttf: it is damaged, or is not a TTF");
  await editor.keys("Escape");
  await editor.row("title").click();
  await fontItem(editor, "Slanted").click();
  await expect(inspector.getByRole("combobox", { name: "Font" })).toHaveValue("Slanted");

  for (const name of ["Outline", "Shadow", "Wrap"]) await inspector.getByRole("checkbox", { name }).check();
  const width = Number.parseFloat(await editor.field("Width").inputValue());
  await editor.seek(0.5);
  await editor.dragOnStage([480 + width / 2, 320], [580 + width / 2, 320]);
  await editor.field("Text").click();
  await page.keyboard.type("Level");
  await editor.keys("Shift+Enter");
  await page.keyboard.type("Да");
  await editor.keys("Enter");
  await expectWarnings(editor, 'the font "Slanted" lacks Д а', '"Level Да" is 96 px too tall for its box');
  await inspector.getByRole("checkbox", { name: "Shrink to fit" }).check();
  await expectWarnings(editor, "lacks");

  const { version, nodes, assets, clips } = await editor.exported();
  expect([version, assets, clips[0].tracks]).toEqual([2, [fontAsset("Slanted", ITALIC)], []]);
  expect(nodes[0]).toMatchObject({ text: "Level\nДа", font: "Slanted", shadow: {}, wrap: true, shrink: true });
  expect([nodes[0].width, nodes[0].height]).toEqual([expect.closeTo(width + 200, -1), 96]);
});

test("a bitmap font's glyphs lie where its file says, on the stage and in a preview", async ({ editor, page }) => {
  // At ten times its size, a cell of the pages is 40 pixels. "AV" is 290 wide, and its line begins at 335, 440.
  const text = label("score", "AV", { font: "score", fontSize: 200, color: "#00ffff" });
  await editor.open([], { version: 2, stage: STAGE, nodes: [text] });
  await expectWarnings(editor, 'the font "score" is not among the assets');
  await editor.dropFiles({ "score.fnt": FNT });
  await expect(page.getByRole("region", { name: "Assets" })).toContainText("Cannot read caps & co.png");
  await editor.dropFiles(PAGES);
  const points = [
    [365, 400, [0, 0, 0]],
    [405, 400, [0, 255, 255]],
    [365, 240, [0, 255, 0]],
    [495, 400, [0, 255, 255]],
    [535, 240, [0, 255, 0]],
    [575, 240, [0, 0, 0]],
  ];
  await editor.expectPixels(...points);

  const decoder = await newDecoder(page);
  await editor.search("Export GIF");
  const [{ at }] = await decoder.images(await exportFromDialog(page), "image/gif");
  for (const [x, y, colour] of points)
    expect(at(x, 640 - y).slice(0, 3)).toEqual(colour.map((level) => expect.closeTo(level, -1.3)));
});

test("on the desktop, fonts are linked, follow their files, and go into an export", async ({ context }) => {
  const [app, folder] = await Promise.all([installApp(), temporaryFolder()]);
  const write = (name, contents) => writeFile(join(folder, name), contents);
  const nodes = [label("title", "Да", { font: "title" }), label("score", "3", { font: "score" })];
  const assets = [
    { id: "title", uri: "title.woff2", font: { name: "title" } },
    ...SCORE_ASSETS.map((page) => ({ ...page, uri: `${page.id}.png`, sheet: "score.fnt" })),
  ];
  const project = { format: "actionline", version: 2, nodes, clips: [{ name: "main", tracks: [] }], assets };
  const files = { ...PAGES, "score.fnt": FNT, "title.woff2": ITALIC, "menu.actionline": JSON.stringify(project) };
  for (const [name, contents] of Object.entries(files)) await write(name, contents);
  const desktop = new WindowedDesktop(context, app, folder, { args: ["menu.actionline"] });
  try {
    await desktop.loads.take();
    const { page, editor } = desktop;
    await expectWarnings(editor, 'the font "title" lacks Д а', 'the font "score" lacks 3');
    await write("title.woff2", "half written");
    await write("score.fnt", FNT.replace("id=50", "id=51"));
    await expectWarnings(editor, "Texts in title show in the built-in font. Cannot read title.woff2: it is damaged");
    await write("title.woff2", CYRILLIC);
    await expect(editor.timeline.getByRole("button", { name: /^\d+ warning/ })).toBeHidden();

    await desktop.choose("File", "Export JSON as…");
    await page.getByLabel("Folder with a packed atlas").check();
    await editor.keys("Enter");
    await desktop.pick(folder);
    await expect(editor.toast).toContainText("Exported");
    const exported = JSON.parse(await readFile(join(folder, "menu.json"))).assets;
    const contents = await Promise.all(exported.map(({ uri }) => readFile(join(folder, uri))));
    expect([exported[0].uri, ...contents]).toEqual(["menu-title.woff2", CYRILLIC, ...Object.values(PAGES)]);
    expect([...desktop.errors, ...desktop.dialogs.items]).toEqual([]);
  } finally {
    await desktop.kill();
    await Promise.all([app, folder].map((path) => rm(path, { recursive: true })));
  }
});

test("the manual's picture", async ({ editor, page }) => {
  test.skip(!process.env.SCREENSHOTS, "it only takes a picture");
  const stops = (...colors) => colors.map((color, index) => ({ at: index / (colors.length - 1), color }));
  const box = { wrap: true, shrink: true, width: 280, height: 150, fontSize: 38, fontWeight: 600, y: 0, x: 0 };
  const card = (id, x, text) => ({
    ...{ id: `${id} card`, kind: "rect", x, y: 150, width: 300, height: 180, cornerRadius: 24, color: "#1b2a5c" },
    children: [label(id, text, box)],
  });
  const nodes = [
    label("title", "VICTORY!", {
      ...{ y: 490, font: "Slanted", fontSize: 150, fontWeight: 900, letterSpacing: 4 },
      ...{ gradient: { stops: stops("#fffbd0", "#ffd23c", "#ff7a00") }, outline: { width: 10, color: "#7a2400" } },
      shadow: { y: -12, blur: 4 },
    }),
    label("score", "12 020", { y: 335, font: "score", fontSize: 60, outline: { width: 6, color: "#10183a" } }),
    card("english", 165, "You found every star!"),
    card("german", 480, "Herzlichen Glückwunsch, du hast alle Sterne gefunden!"),
    card("japanese", 795, "おめでとう！すべての「スター」を見つけました。"),
  ];
  const stage = { ...STAGE, background: "#3556b8", pixelArt: false };
  await page.setViewportSize({ width: 1440, height: 1000 });
  await editor.open([], { version: 2, stage, nodes });
  await editor.dropFiles({ "Slanted.woff2": ITALIC, "score.fnt": FNT, ...PAGES });
  await editor.row("title").click();
  await editor.inspector.getByRole("checkbox", { name: "Shrink to fit" }).check();
  await editor.field("Text").evaluate((field) => field.scrollIntoView());
  await page.waitForTimeout(500);
  const { y, height } = await editor.stage.boundingBox();
  await page.screenshot({ path: "docs/images/text.png", clip: { x: 0, y, width: 1440, height } });
});
