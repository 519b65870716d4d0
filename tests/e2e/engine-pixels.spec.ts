// Plays exports in the real engines, and compares what they draw with the editor's stage.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createPlayer, loadProject } from "@actionline/core";
import { exportProject } from "@actionline/core/authoring";
import { fontAsset, ITALIC, UPRIGHT } from "../text/fonts";
import { expect, test } from "./fixtures";
import {
  EVERY_LOOK,
  IN_COLOUR,
  IN_ORDER,
  PIXEL_ART,
  SPRITES,
  SPRITES_IN_COLOUR,
  SPRITES_IN_ORDER,
  WITH_MASKS,
  WITH_OLD_NAMES,
} from "./games/looks";
import { COPIES_OF_SPRITES, EVERY_COPY } from "./games/particles";
import { SHEET_DETAILS, SHEET_DETAILS_ON_SPRITES } from "./games/sheets";
import { ENGINES, Site } from "./games/site";
import { IN_PARTS } from "./games/text-parts";
import { EVERY_TEXT } from "./games/texts";
import { exportFromDialog } from "./media";

/** In levels of 255; see games/compare.js. docs/games.md states these. */
const TOLERANCE = { mean: 1, worst: 28 };

test.use({ viewport: { width: 1600, height: 1150 } });

/** Frames across a clip, or across the first three seconds of an endless one. The editor steps ten at a key. */
function framesOf(project, clip, count) {
  const { duration } = createPlayer(project, { clip, loop: false });
  const tens = (duration < Infinity ? duration : 3) * 6;
  return [...new Set(Array.from({ length: count }, (_, index) => 10 * Math.floor((tens * (index + 0.7)) / count)))];
}

/** The editor's stage at 100%: `count` pictures of the first clip, and half as many of each other one. */
async function shotsOf(editor, name, text, count = 4) {
  const { page } = editor;
  const project = loadProject(text);
  // Nothing on the page says when its art has loaded, so the images that it makes are noted.
  await page.evaluate(() => {
    const images = (window.images = []);
    window.Image = new Proxy(Image, { construct: (Kind) => images[images.push(new Kind()) - 1] });
  });
  await editor.chooseFile(`${name}.actionline`, text);
  await expect(page).toHaveTitle(new RegExp(`^${name}`));
  await page.waitForFunction(() => images.every(({ complete }) => complete) && document.fonts.status === "loaded");
  const shots = [];
  for (const [index, { name: clip }] of project.clips.entries()) {
    await page.getByRole("navigation", { name: "Clips" }).getByRole("button", { name: clip, exact: true }).click();
    if (await page.getByRole("button", { name: "Pause" }).isVisible()) await editor.keys("Space");
    await editor.keys("Home", "Escape", "1");
    // This tool hides the handles that show even with nothing selected.
    if (await editor.stage.getByRole("button", { name: "anchor", pressed: false }).isVisible()) await editor.keys("a");
    let frame = 0;
    for (const wanted of framesOf(project, clip, index ? count / 2 : count)) {
      for (; frame < wanted; frame += 10) await editor.keys("Shift+ArrowRight");
      await expect(page.getByRole("timer")).toContainText(`frame ${frame}`);
      await editor.settle();
      const uri = await editor.stage.locator("canvas").evaluate((canvas, { width, height }) => {
        if (canvas.width < width || canvas.height < height) throw new Error("The stage does not fit in the window");
        const copy = Object.assign(document.createElement("canvas"), { width, height });
        const corner = [Math.round((canvas.width - width) / 2), Math.round((canvas.height + height) / 2) - height];
        copy.getContext("2d").drawImage(canvas, -corner[0], -corner[1]);
        return copy.toDataURL();
      }, project.stage);
      shots.push({ name, clip, time: frame / 60, uri });
    }
  }
  return shots;
}

/** Each project's export and shots. The one called `bound` is played on the game's own sprites. */
async function exportsOf(editor, projects) {
  const [files, shots] = [{}, []];
  for (const [name, project] of Object.entries(projects)) {
    files[`${name}/export.json`] = exportProject(project);
    for (const shot of await shotsOf(editor, name, JSON.stringify(project)))
      shots.push({ ...shot, isBound: name === "bound" });
  }
  return { files, shots };
}

/** Exports the open project, which is called `name`, with a packed atlas. */
async function addFolderExport(editor, files, name) {
  await editor.keys("ControlOrMeta+Shift+E");
  await editor.page.getByLabel("Folder with a packed atlas").check();
  for (const [path, bytes] of Object.entries(await exportFromDialog(editor.page)))
    files[`folder/${path.replace(`${name}.json`, "export.json")}`] = bytes;
}

/**
 * Runs in the game's page: plays a clip up to a time on the engine's clock, and compares the frame.
 * A scene is reset between its pictures, so whatever lingers from the last one shows.
 */
async function playAndCompare({ name, clip, time, uri, isBound, shift = 0 }) {
  const { adapter, host } = game;
  const { compare } = await import("/game/tests/e2e/games/compare.js");
  if (window.shown?.name !== name || isBound) {
    window.shown?.root.destroy({ children: true });
    const loaded = await adapter.loadExport(`${name}/export.json`);
    game.setStage(loaded.stage);
    const scene = isBound ? undefined : adapter.buildScene(host, loaded);
    window.shown = { name, loaded, scene, root: scene?.root ?? game.container() };
  }
  const { loaded, scene, root } = shown;
  if (scene) {
    scene.reset();
    scene.play(clip);
  } else {
    const targets = {};
    const make = ({ id, x = 0, y = 0, frame, anchorX = 0.5, anchorY = 0.5, children = [] }, parent, floor) => {
      targets[id] = frame ? game.sprite(frame, [anchorX, 1 - anchorY], parent) : game.container(parent);
      Object.assign(targets[id], { x, y: floor - y });
      for (const child of children) make(child, targets[id], 0);
    };
    // The other frames come from the export.
    for (const { id, uri } of loaded.project.assets.filter(({ id }) => id === "flag" || id === "square"))
      await (game[id] ??= game.addTexture(id, uri));
    for (const node of loaded.project.nodes) make(node, root, loaded.stage.height);
    adapter.bindClip(host, loaded, { clip, targets });
  }
  root.x = shift;
  for (let tick = 0; tick < Math.round(time * 12); tick++) game.tick(1000 / 12);
  return compare(game.render(), uri);
}

const isWithin = ({ mean, worst }) => mean <= TOLERANCE.mean && worst <= TOLERANCE.worst;

async function expectSame({ context, url }, files, shots, more) {
  for (const engine of ENGINES) {
    const site = new Site(await context.newPage());
    for (const [path, contents] of Object.entries(files)) site.files.set(path, contents);
    await site.startGame(url, engine);
    for (const shot of shots) {
      const result = await site.page.evaluate(playAndCompare, shot);
      const label = `${engine} ${shot.name} ${shot.clip} ${shot.time.toFixed(2)}`;
      if (process.env.SHOW_PIXELS) console.log(label, JSON.stringify(result));
      if (isWithin(result)) continue;
      const drawn = await site.page.evaluate(() => (game.host.canvas ?? game.host.game.canvas).toDataURL());
      for (const [who, uri] of Object.entries({ editor: shot.uri, game: drawn }))
        writeFileSync(test.info().outputPath(`${label} ${who}.png`), uri.split(",")[1], "base64");
      expect.soft(result, `${label} s; both pictures are in test-results`).toBe("within the tolerance");
    }
    await more?.(site);
    site.expectQuiet();
    await site.page.close();
  }
}

test("every sample looks in PixiJS and in Phaser as it does in the editor", async ({ editor, context, url }) => {
  test.slow();
  await editor.page.setViewportSize({ width: 1300, height: 1400 });
  const [files, shots] = [{}, []];
  for (const file of readdirSync("assets/samples")) {
    const [name, text] = [file.replace(/\.\w+$/, ""), readFileSync(`assets/samples/${file}`, "utf8")];
    // The editor shows one clip, while a scene would also run the machines that do not play it.
    files[`${name}/export.json`] = exportProject({ ...loadProject(text), machines: [] });
    // Software WebGL takes a second over each of these frames.
    shots.push(...(await shotsOf(editor, name, text, process.env.SHOW_PIXELS ? 4 : 2)));
  }
  expect(Object.keys(files).length).toBeGreaterThanOrEqual(5);
  await expectSame({ context, url }, files, shots);
});

test("so does every look, in one file, in a folder, and on the game's own sprites", async ({
  editor,
  context,
  url,
}) => {
  test.slow();
  const { files, shots } = await exportsOf(editor, { pixels: PIXEL_ART, bound: SPRITES, looks: EVERY_LOOK });
  await addFolderExport(editor, files, "looks");
  const looks = shots.filter(({ name }) => name === "looks");
  shots.push({ ...looks[2], name: "folder" });
  await expectSame({ context, url }, files, shots, async ({ page }) => {
    const shifted = await page.evaluate(playAndCompare, { ...looks[0], shift: 1 });
    expect(isWithin(shifted), "a scene that is one pixel off must fail").toBe(false);
  });
});

test("so does the draw order, and a version 1 file that has its name for something else", async ({
  editor,
  context,
  url,
}) => {
  test.slow();
  const { files, shots } = await exportsOf(editor, { order: IN_ORDER, bound: SPRITES_IN_ORDER, old: WITH_OLD_NAMES });
  files["unordered/export.json"] = files["order/export.json"].replace(/"drawOrder": -?\d/g, '"drawOrder": 0');
  await expectSame({ context, url }, files, shots, async ({ page }) => {
    const unordered = await page.evaluate(playAndCompare, { ...shots[0], name: "unordered" });
    expect(isWithin(unordered), "a scene in the file's order must fail").toBe(false);
  });
});

test("so do a text's letters, words and lines, and its parameters", async ({ editor, context, url }) => {
  test.slow();
  const { files, shots } = await exportsOf(editor, { parts: IN_PARTS });
  files["whole/export.json"] = files["parts/export.json"].replaceAll('"over"', '"unknown"');
  await expectSame({ context, url }, files, shots, async ({ page }) => {
    expect(isWithin(await page.evaluate(playAndCompare, { ...shots[1], name: "whole" })), "whole texts must fail").toBe(
      false,
    );
  });
});

test("so do flashes, greys, gradients and outlines", async ({ editor, context, url }) => {
  test.slow();
  const { files, shots } = await exportsOf(editor, { colour: IN_COLOUR, bound: SPRITES_IN_COLOUR });
  const without = { unflashed: /"FlashTo"/g, flat: /"gradient"/g };
  files["unflashed/export.json"] = files["colour/export.json"].replace(without.unflashed, '"DelayTime"');
  files["flat/export.json"] = files["colour/export.json"].replace(without.flat, '"unknown"');
  await expectSame({ context, url }, files, shots, async ({ page }) => {
    for (const name of Object.keys(without))
      expect(isWithin(await page.evaluate(playAndCompare, { ...shots[2], name })), `${name} must fail`).toBe(false);
  });
});

test("so do an Emit's copies", async ({ editor, context, url }) => {
  test.slow();
  const { files, shots } = await exportsOf(editor, { copies: EVERY_COPY, bound: COPIES_OF_SPRITES });
  files["in front/export.json"] = files["copies/export.json"].replace(/"drawOrder": -1/g, '"drawOrder": 0');
  await expectSame({ context, url }, files, shots, async ({ page }) => {
    const inFront = await page.evaluate(playAndCompare, { ...shots[1], name: "in front" });
    expect(isWithin(inFront), "a trail in front of its node must fail").toBe(false);
  });
});

test("so do masks", async ({ editor, context, url }) => {
  test.slow();
  const { files, shots } = await exportsOf(editor, { masks: WITH_MASKS });
  files["unmasked/export.json"] = files["masks/export.json"].replace('"mask": "button"', '"was": "button"');
  await expectSame({ context, url }, files, shots, async ({ page }) => {
    const unmasked = await page.evaluate(playAndCompare, { ...shots[0], name: "unmasked" });
    expect(isWithin(unmasked), "a shine that spills over its button must fail").toBe(false);
    const counts = await page.evaluate(async () => {
      const loaded = await game.adapter.loadExport("masks/export.json");
      return [0, 1, 2].map(() => {
        const scene = game.adapter.buildScene(game.host, loaded);
        game.render();
        scene.destroy();
        game.render();
        return game.textures();
      });
    });
    expect(counts[2], "a scene frees its masks' textures").toBe(counts[1]);
  });
});

test("so does all that a sheet says of its frames, which means nothing in a version 1 file", async ({
  editor,
  context,
  url,
}) => {
  test.slow();
  const old = { ...SHEET_DETAILS, version: 1 };
  const { files, shots } = await exportsOf(editor, { old, bound: SHEET_DETAILS_ON_SPRITES, details: SHEET_DETAILS });
  await addFolderExport(editor, files, "details");
  const last = shots.at(-1);
  await expectSame({ context, url }, files, [...shots, { ...last, name: "folder" }], async ({ page }) => {
    const plain = await page.evaluate(playAndCompare, { ...last, name: "old" });
    expect(isWithin(plain), "a scene of plain boxes must fail").toBe(false);
  });
});

test("so does every text, in its own export's font, and one whose font is damaged falls back", async ({
  editor,
  context,
  url,
}) => {
  test.slow();
  const { files, shots } = await exportsOf(editor, { texts: EVERY_TEXT });
  await addFolderExport(editor, files, "texts");
  const [, ...pages] = EVERY_TEXT.assets;
  const withFont = (bytes) => exportProject({ ...EVERY_TEXT, assets: [fontAsset("slanted", bytes), ...pages] });
  files["namesake/export.json"] = withFont(UPRIGHT);
  files["damaged/export.json"] = withFont(ITALIC.subarray(0, 2000));
  await expectSame({ context, url }, files, [...shots, { ...shots[1], name: "folder" }], async (site) => {
    const compared = (name, uri = shots[0].uri) => site.page.evaluate(playAndCompare, { ...shots[0], name, uri });
    expect(isWithin(await compared("namesake")), "another font of the same name must fail").toBe(false);
    const upright = await site.page.evaluate(() => {
      game.render();
      return (game.host.canvas ?? game.host.game.canvas).toDataURL();
    });
    expect(isWithin(await compared("texts"))).toBe(true);
    expect(isWithin(await compared("damaged", upright))).toBe(true);
    await site.page.evaluate(() => shown.scene.reload("texts/export.json"));
    expect(isWithin(await compared("damaged")), "a reload brings the mended font").toBe(true);
    expect(site.complaints.splice(0).filter((text) => text.startsWith("Actionline"))).toEqual([
      expect.stringMatching(/the font "slanted" is replaced by the default one: it is damaged/),
    ]);
  });
});
