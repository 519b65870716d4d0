// A sheet is one texture in the real engines, and its frames do not bleed into each other.
import { expect, test } from "./fixtures";
import { gridOf, sheet } from "./games/sheets";
import { ENGINES, Site } from "./games/site";
import { png } from "./png";

/** Like a chessboard, so that every green frame has red ones on all sides. */
const SHEET = sheet((index) => index % 2 === 0);

const CROWD = gridOf(
  SHEET,
  SHEET.frames.map(({ name }, index) => ({ frame: name, next: `${(index + 7) % 500}` })),
  24,
);

const GREEN_SPRITES = [0.125, 0.3, 0.75, 1, 2.6].flatMap((scale) =>
  Array.from({ length: 25 }, (_, index) => ({
    ...{ frame: `${26 + 2 * index}`, scaleX: scale, scaleY: scale },
    ...{ rotation: index < 10 ? 0 : 17 * index, flipX: index % 3 === 0, flipY: index % 4 === 0 },
  })),
);

const GREEN_PANELS = Array.from({ length: 25 }, (_, index) => ({
  ...{ kind: "panel", frame: `${26 + 2 * index}`, slice: [4, 5, 3, 4] },
  ...{ width: 9.5 + 2 * index, height: 50.5 - index, rotation: index < 10 ? 0 : 17 * index },
}));

/**
 * Runs in the game's page: shows a project in place of the last, as a built scene or on the game's own sprites.
 * Those take their frames from the export, or if `how` is "naive", from plain parts of the sheet's texture.
 */
async function show([project, how]) {
  const { adapter, host } = game;
  window.shown?.root.destroy({ children: true });
  const loaded = await adapter.loadExport(project);
  game.setStage(loaded.stage);
  if (how === "built") {
    const scene = adapter.buildScene(host, loaded);
    scene.play();
    window.shown = { root: scene.root, objects: project.nodes.map(({ id }) => scene.node(id)) };
    return;
  }
  if (how === "naive") await game.addAtlas("sheet", project.assets[0].uri, project.assets[0].frames);
  const root = game.container();
  const targets = {};
  for (const { id, x, y, scaleX = 1, rotation = 0 } of project.nodes) {
    targets[id] = game.sprite("own", [0.5, 0.5], root);
    Object.assign(targets[id], { x, y: loaded.stage.height - y, scale: scaleX, angle: rotation });
  }
  if (how === "naive") for (const { id, frame } of project.nodes) game.setFrame(targets[id], "sheet", frame);
  else adapter.bindClip(host, loaded, { targets });
  window.shown = { root, objects: Object.values(targets) };
}

/** Runs before the game's page does. */
function countDrawCalls() {
  window.drawCalls = 0;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext])
    for (const name of Object.keys(prototype).filter((name) => /^draw(Arrays|Elements|RangeElements)/.test(name)))
      prototype[name] = new Proxy(prototype[name], {
        apply(...call) {
          drawCalls++;
          return Reflect.apply(...call);
        },
      });
}

/** Runs in the game's page: how many pixels of the next frame have any red, and any green. */
function countColours() {
  const canvas = game.render();
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  const count = (channel) => data.filter((level, at) => at % 4 === channel && level > 0).length;
  return { red: count(0), green: count(1) };
}

/** The same frames, each cut out as an image of its own, which is how the editor draws them. */
async function cutApart(project) {
  const [{ uri, frames }] = project.assets;
  const image = await createImageBitmap(await (await fetch(uri)).blob());
  const assets = frames.map(({ name, x, y, w, h, rotated, counterClockwise, sourceW, sourceH, trimLeft, trimTop }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: sourceW, height: sourceH });
    const context = canvas.getContext("2d");
    context.translate(trimLeft + w / 2, trimTop + h / 2);
    if (rotated) context.transform(0, counterClockwise ? 1 : -1, counterClockwise ? -1 : 1, 0, 0, 0);
    context.drawImage(image, x, y, w, h, -w / 2, -h / 2, w, h);
    return { id: name, uri: canvas.toDataURL() };
  });
  return { ...project, assets };
}

for (const engine of ENGINES) {
  test.describe(engine, () => {
    let site;

    test.beforeEach(async ({ page, url }) => {
      site = new Site(page);
      site.files.set("own.png", png(["B"], 8));
      await page.addInitScript(countDrawCalls);
      await site.startGame(url, engine);
      await page.evaluate(() => game.addTexture("own", "own.png"));
    });

    test.afterEach(() => site.expectQuiet());

    for (const how of ["built", "bound"]) {
      test(`500 ${how} sprites with 500 frames take one texture and one draw call`, async ({ page }) => {
        const costAfter = (milliseconds) => {
          game.tick(milliseconds);
          drawCalls = 0;
          game.render();
          return { calls: drawCalls, textures: game.textures() };
        };
        // Phaser spends a call on the background.
        await page.evaluate((stage) => game.setStage(stage), CROWD.stage);
        const empty = await page.evaluate(costAfter, 0);
        await page.evaluate(show, [CROWD, how]);
        for (const milliseconds of [0, 60])
          expect(await page.evaluate(costAfter, milliseconds)).toEqual({
            calls: empty.calls + 1,
            textures: empty.textures + 1,
          });
        const { red, green } = await page.evaluate(countColours);
        expect(Math.min(red, green)).toBeGreaterThan(250 * 15 * 15);
      });
    }

    test("no frame bleeds into its neighbour, as it does from a plain part of the sheet", async ({ page }) => {
      const coloursOf = async (looks, how, stage) => {
        await page.evaluate(show, [gridOf(SHEET, looks, 64, stage), how]);
        return page.evaluate(countColours);
      };
      const looks = { built: [...GREEN_SPRITES, ...GREEN_PANELS], bound: GREEN_SPRITES };
      for (const how of ["built", "bound"])
        for (const pixelArt of [false, true]) {
          const { red, green } = await coloursOf(looks[how], how, { pixelArt });
          expect(red, `${how}, pixelArt ${pixelArt}`).toBe(0);
          expect(green).toBeGreaterThan(40_000);
        }
      expect((await coloursOf(GREEN_SPRITES, "naive")).red).toBeGreaterThan(1000);
    });

    test("a frame of a sheet has the pixels and the bounds of the same picture in a file of its own", async ({
      page,
    }) => {
      const rows = Array.from({ length: 4 }, (_, row) => "RGBYWhK".repeat(4).slice(2 * row, 2 * row + 20));
      const patterned = {
        ...{ id: "sheet", uri: `data:image/png;base64,${png(rows, 4).toString("base64")}` },
        frames: SHEET.frames.slice(0, 5),
      };
      const each = (look) => patterned.frames.map(({ name }) => ({ frame: name, ...look }));
      const sprites = [{}, { scaleX: 2.3, scaleY: 2.3, rotation: 20 }].flatMap(each);
      const drawn = [
        { flipX: true, flipY: true, anchorX: 0.3 },
        { kind: "panel", slice: [4, 2, 12, 5], width: 61.5, height: 40 },
        { fillBy: "share", share: 0.6, fillFrom: "right", scaleX: 2, scaleY: 2 },
        { fillBy: "share", share: 0.1, scaleX: 2, scaleY: 2 },
      ].flatMap(each);
      const bounds = () =>
        shown.objects.flatMap((object) => ["x", "y", "width", "height"].map((side) => object.getBounds()[side]));
      for (const [how, looks] of Object.entries({ built: [...sprites, ...drawn], bound: sprites })) {
        const project = gridOf(patterned, looks, 72);
        await page.evaluate(show, [await page.evaluate(cutApart, project), how]);
        const uri = await page.evaluate(() => game.render().toDataURL());
        const wanted = await page.evaluate(bounds);
        await page.evaluate(show, [project, how]);
        const { worst, at } = await page.evaluate(
          async (uri) => (await import("/game/tests/e2e/games/compare.js")).compare(game.render(), uri),
          uri,
        );
        // A trimmed quad has other corners, so a sample on a slanted edge may fall on its other side. Each is 1 level.
        expect(worst, `${how}, at ${at}`).toBeLessThan(3);
        expect(await page.evaluate(bounds)).toEqual(wanted.map((value) => expect.closeTo(value, 3)));
      }
    });

    test("the frames of a vector sheet keep their size, and do not bleed either", async ({ page }) => {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="96" height="48"><path d="M0 0h96v48H0z" fill="#f00"/><path d="M16 16h64v16H16z" fill="#0f0"/></svg>`;
      const frames = SHEET.frames.slice(26, 30);
      const asset = { id: "sheet", uri: `data:image/svg+xml,${encodeURIComponent(svg)}`, frames };
      const looks = frames.map(({ name }) => ({ frame: name, scaleX: 3, scaleY: 3 }));
      for (const how of ["built", "bound"]) {
        await page.evaluate(show, [gridOf(asset, looks, 96), how]);
        const { red, green } = await page.evaluate(countColours);
        expect(red, how).toBe(0);
        expect(Math.sqrt(green / frames.length) / 48, how).toBeCloseTo(1, 1);
      }
    });

    test("a bound nine-slice shows a frame, trimmed or not, as it shows a file of its own", async ({ page }) => {
      const looks = GREEN_PANELS.slice(0, 5);
      const project = gridOf({ ...SHEET, frames: SHEET.frames.slice(26, 36) }, looks, 64);
      const showPanels = async (project) => {
        window.shown?.destroy({ children: true });
        const loaded = await game.adapter.loadExport(project);
        game.setStage(loaded.stage);
        window.shown = game.container();
        const panels = project.nodes.map(({ id, x }) => [id, Object.assign(game.panel("own", shown), { x, y: 8.3 })]);
        game.adapter.bindClip(game.host, loaded, { targets: Object.fromEntries(panels) });
      };
      await page.evaluate(showPanels, await page.evaluate(cutApart, project));
      const wanted = await page.evaluate(countColours);
      await page.evaluate(showPanels, project);
      const { red, green } = await page.evaluate(countColours);
      expect(red).toBe(0);
      expect(green / wanted.green).toBeCloseTo(1, 2);
    });

    test("a sheet that outgrows a texture, or has a frame that does, still shows every frame", async ({ page }) => {
      const frame = (name, w, h) => ({ ...SHEET.frames[0], name, w, h, sourceW: w, sourceH: h });
      const frames = [frame("a", 2100, 2100), frame("b", 2101, 2100), frame("wide", 4200, 16), frame("none", 0, 0)];
      const asset = { id: "sheet", uri: `data:image/png;base64,${png(["GG"], 2100).toString("base64")}`, frames };
      const project = gridOf(
        asset,
        frames.map(({ name }) => ({ frame: name, width: 10, height: 10 })),
        16,
      );
      for (const node of project.nodes) Object.assign(node, { x: Math.floor(node.x), y: 8 });
      await page.evaluate(show, [project, "built"]);
      expect(await page.evaluate(countColours)).toEqual({ red: 0, green: 300 });
    });
  });
}
