import { readFile } from "node:fs/promises";
import { loadProject, moveBy } from "@actionline/core";
import { checkScene, exportDeclarations } from "@actionline/core/authoring";
import { unzipSync } from "fflate";
import { fontAsset, ITALIC } from "../text/fonts";
import { expect, test } from "./fixtures";
import { exportFromDialog, newDecoder, textOf, tone } from "./media";
import { COLOURS, embedded } from "./png";

const clip = (name, action) => ({ name, tracks: [{ target: "a", action }] });
const names = ({ clips }) => clips.map(({ name }) => name);

test("chosen clips bring what they play, and Ctrl+E repeats the choice", async ({ editor, page }) => {
  const clips = [
    clip("step", moveBy(0.1 + 0.2, 1, 0)),
    clip("walk", { type: "Clip", clip: "step" }),
    clip("rest", moveBy(1, 0, 1)),
  ];
  await editor.open([], { clips });
  await editor.keys("ControlOrMeta+Shift+E");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Chosen clips").check();
  await dialog.getByRole("checkbox", { name: "step" }).uncheck();
  await expect(dialog.getByRole("alert")).toHaveText("Choose at least one clip.");
  await dialog.getByRole("checkbox", { name: "walk" }).check();
  await expect(dialog.getByRole("checkbox", { name: "step played by a chosen clip" })).toBeChecked();
  const text = textOf(await exportFromDialog(page));
  expect([names(JSON.parse(text)), text.includes('"duration": 0.3,')]).toEqual([["walk", "step"], true]);
  expect(await editor.download("ControlOrMeta+e")).toBe(text);

  const downloading = page.waitForEvent("download");
  await editor.search("Export TypeScript");
  const declarations = await downloading;
  expect(declarations.suggestedFilename()).toBe("test.d.ts");
  expect(await readFile(await declarations.path(), "utf8")).toBe(exportDeclarations(JSON.parse(text)));

  await editor.chooseFile("other.json", JSON.stringify({ ...JSON.parse(text), clips }));
  await expect(page).toHaveTitle(/^other/);
  expect(names(await editor.exported())).toEqual(["step", "walk", "rest"]);
});

test("a folder has the art in an atlas, the sounds in files, and the same bytes each time", async ({
  editor,
  page,
}) => {
  const decoder = await newDecoder(editor.page);
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><path d="M0 0h30v20H0" fill="#0f0"/></svg>';
  const turned = {
    name: "turned",
    x: 0,
    y: 0,
    w: 80,
    h: 40,
    rotated: true,
    sourceW: 80,
    sourceH: 40,
    trimLeft: 0,
    trimTop: 0,
  };
  const beep = tone(0.01);
  const assets = [
    embedded("hero", ["...", ".Rh"]),
    embedded("twin", ["...", ".Rh"]),
    embedded("sheet", ["B", "Y"], { frames: [turned] }),
    { id: "vector", uri: `data:image/svg+xml,${encodeURIComponent(svg)}` },
    { id: "lost", uri: "art/lost.png" },
    ...["Atlas-0", "../Beep.wav", "BEEP"].map((id) => ({
      id,
      uri: `data:audio/x-wav;base64,${beep.toString("base64")}`,
    })),
  ];
  await editor.open(moveBy(1, 1, 1), { assets });
  await editor.keys("ControlOrMeta+Shift+E");
  await page.getByLabel("Folder with a packed atlas").check();
  const files = await exportFromDialog(page);
  await expect(editor.toast).toContainText("Exported test.zip without “lost”");

  const project = loadProject(textOf(files["test.json"]));
  checkScene(project);
  const [atlas, lost, ...sounds] = project.assets;
  expect([lost, Object.keys(files).length]).toEqual([assets[4], 6]);
  expect(sounds.map(({ uri }) => beep.equals(files[uri]))).toEqual([true, true, true]);
  const [pixels] = await decoder.images(files[atlas.uri]);
  const frames = Object.fromEntries(atlas.frames.map((frame) => [frame.name, frame]));
  const at = (name, x, y) =>
    pixels.at(frames[name].x + x - frames[name].trimLeft, frames[name].y + y - frames[name].trimTop);
  expect(frames.hero).toMatchObject({ sourceW: 120, sourceH: 80, w: 81, h: 41, trimLeft: 39, trimTop: 39 });
  expect(frames.twin).toEqual({ ...frames.hero, name: "twin" });
  const { R, G, B, Y, h } = COLOURS;
  expect([at("hero", 39, 39), at("hero", 40, 40), at("hero", 119, 79)]).toEqual([
    COLOURS["."],
    R,
    h.map((level) => expect.closeTo(level, -0.5)),
  ]);
  // One pixel past an edge is that edge again.
  expect([at("turned", -1, -1), at("turned", 80, 40), at("vector", 29, 19)]).toEqual([B, Y, G]);

  const downloading = page.waitForEvent("download");
  await editor.keys("ControlOrMeta+e");
  expect(unzipSync(await readFile(await (await downloading).path()))).toEqual(files);

  await expect(page.getByRole("dialog")).toBeHidden();
  await editor.keys("ControlOrMeta+Shift+E");
  await page.getByLabel("Keep SVG art").check();
  expect(textOf((await exportFromDialog(page))["test-vector.svg"])).toBe(svg);
});

test("a folder for cocos2d-x has the default font as TTF, and vector art at twice its size", async ({
  editor,
  page,
}) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="2100" height="20"><rect width="9" height="9"/></svg>';
  const assets = [
    { id: "wide", uri: `data:image/svg+xml,${encodeURIComponent(svg)}` },
    { id: "small", uri: `data:image/svg+xml,${encodeURIComponent(svg.replace("2100", "30"))}` },
    fontAsset("slanted", ITALIC),
  ];
  const text = (id, look) => ({ id, kind: "text", text: "Hi", ...look });
  const nodes = [text("a"), text("b", { fontWeight: 380 }), text("c", { fontWeight: 900, font: "slanted" })];
  await editor.open([], { version: 2, assets, nodes });
  await editor.keys("ControlOrMeta+Shift+E");
  await page.getByLabel("Folder with a packed atlas").check();
  await page.getByLabel("Keep SVG art").check();
  await page.getByLabel("For cocos2d-x or Axmol").check();
  await expect(page.getByRole("dialog")).toContainText(
    "cannot read WOFF2, and will show the default font for “slanted”",
  );
  const files = await exportFromDialog(page);
  expect(Object.keys(files).filter((name) => /ttf|svg/.test(name))).toEqual([
    "test-inter-400.ttf",
    "test-inter-700.ttf",
  ]);
  const bold = await readFile("node_modules/@expo-google-fonts/inter/700Bold/Inter_700Bold.ttf");
  expect(bold.equals(files["test-inter-700.ttf"])).toBe(true);
  const frames = loadProject(textOf(files["test.json"])).assets.flatMap(({ frames = [] }) => frames);
  expect(Object.fromEntries(frames.map(({ name, sourceW, scale }) => [name, [sourceW, scale]]))).toEqual({
    wide: [2100, undefined],
    small: [60, 2],
  });
});

test("Ctrl+E writes to the last place without asking, until a chosen clip is gone", async ({ editor, page }) => {
  await page.addInitScript(() => {
    window.picks = 0;
    // The driver takes the picker away; this stands in for its dialog, over the browser's private disk.
    const pick = async () => (await navigator.storage.getDirectory()).getFileHandle("game.json", { create: true });
    Object.defineProperty(window, "showSaveFilePicker", { get: () => () => ++window.picks && pick(), set() {} });
  });
  await page.reload();
  const clips = [clip("step", moveBy(1, 5, 0)), clip("rest", moveBy(1, 0, 1))];
  await editor.open([], { clips });
  const written = () =>
    page.evaluate(async () => {
      const file = await (await navigator.storage.getDirectory()).getFileHandle("game.json");
      return [window.picks, JSON.parse(await (await file.getFile()).text()).clips];
    });

  await editor.keys("ControlOrMeta+Shift+E");
  await page.getByLabel("Chosen clips").check();
  await editor.keys("Enter");
  await expect(editor.toast).toHaveText("Exported game.json");
  await editor.click(editor.block("MoveBy"));
  await editor.type("Duration", "2");
  await editor.keys("ControlOrMeta+e");
  await expect(async () => expect(await written()).toEqual([1, [clip("step", moveBy(2, 5, 0))]])).toPass();

  await editor.search("Delete clip");
  await editor.keys("ControlOrMeta+e");
  await expect(editor.toast).toContainText("There is no clip “step”");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("Choose at least one clip.");
});
