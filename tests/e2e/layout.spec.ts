// Pins, screens and pieces, in the editor and in the real engines. Takes the picture of docs/layout.md when SCREENSHOTS=1.
import { exportProject } from "@actionline/core/authoring";
import { expect, test } from "./fixtures";
import { screensProject } from "./games/screens.js";
import { ENGINES, Site } from "./games/site";
import { embedded } from "./png";

const PHONE = [390, 844, { top: 47, bottom: 34 }];

async function openOn(editor, screen, project = screensProject()) {
  const { page } = editor;
  await editor.chooseFile("screens.actionline", JSON.stringify(project));
  await expect(page).toHaveTitle(/^screens/);
  if (await page.getByRole("button", { name: "Pause" }).isVisible()) await editor.keys("Space");
  await editor.stage.getByRole("button", { name: "Preview on a screen" }).click();
  await page.getByRole("menuitemcheckbox", { name: screen }).click();
  await editor.settle();
}

/** Where a point of the stage is on the page, while all of a screen of this height is in view. */
async function onScreen(editor, x, y, height = 844) {
  const box = await editor.stage.locator("canvas").boundingBox();
  const zoom = (box.height - 28) / height;
  return { x: box.x + box.width / 2 + (x - 195) * zoom, y: box.y + box.height / 2 - (y - 200) * zoom, zoom };
}

test.describe(() => {
  test.use({ viewport: { width: 1400, height: 1750 } });

  test("a portrait phone looks in PixiJS and in Phaser as it does in the editor", async ({ editor, context, url }) => {
    await openOn(editor, "Phone, portrait");
    await editor.search("Safe area and stage outline");
    await editor.keys("Home", "Escape", "1", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight");
    await expect(editor.page.getByRole("timer")).toContainText("frame 30");
    await editor.page.waitForFunction(() => document.fonts.status === "loaded");
    await editor.settle();
    const uri = await editor.stage.locator("canvas").evaluate((canvas, [width, height]) => {
      if (canvas.height < height) throw new Error("The screen does not fit in the window");
      const copy = Object.assign(document.createElement("canvas"), { width, height });
      const corner = [Math.round((canvas.width - width) / 2), Math.round((canvas.height + height) / 2) - height];
      copy.getContext("2d").drawImage(canvas, -corner[0], -corner[1]);
      return copy.toDataURL();
    }, PHONE);
    for (const engine of ENGINES) {
      const site = new Site(await context.newPage());
      site.files.set("export.json", exportProject(screensProject()));
      await site.startGame(url, engine);
      const [right, unsafe] = await site.page.evaluate(
        async ([[width, height, safeArea], uri]) => {
          const { compare } = await import("/game/tests/e2e/games/compare.js");
          const loaded = await game.adapter.loadExport("export.json");
          game.setStage({ ...loaded.stage, width, height });
          const scene = game.adapter.buildScene(game.host, loaded, { screen: { width: 900, height: 300 } });
          scene.play("enter");
          for (let frame = 0; frame < 5; frame++) game.tick(50);
          scene.resize(width, height, safeArea);
          for (let frame = 0; frame < 5; frame++) game.tick(50);
          const right = await compare(game.render(), uri);
          scene.resize(width, height);
          return [right, await compare(game.render(), uri)];
        },
        [PHONE, uri],
      );
      if (process.env.SHOW_PIXELS) console.log(engine, right);
      expect(right.mean, engine).toBeLessThanOrEqual(1);
      expect(right.worst, engine).toBeLessThanOrEqual(28);
      expect(unsafe.worst, "a scene without the safe area must fail").toBeGreaterThan(28);
      site.expectQuiet();
      await site.page.close();
    }
  });
});

test("edits on another screen write the file's own numbers, and its frame is dragged in play", async ({
  editor,
  page,
}) => {
  await openOn(editor, "Phone, portrait");
  const saved = async (id) => (await editor.exported()).nodes.find((node) => node.id === id);
  await editor.search("Setup");
  // On this phone the button rests 222 − 34 lower than in the file.
  const from = await onScreen(editor, 135, 44 - 188);
  await editor.drag(from, { x: from.x, y: from.y - 60 * from.zoom }, "ControlOrMeta");
  expect(await saved("next")).toMatchObject({ x: 195, y: expect.closeTo(104, -0.8) });
  await editor.keys("ControlOrMeta+z");

  await editor.pick("card");
  await editor.inspector.getByRole("button", { name: "Pin to the top" }).click();
  await editor.inspector.getByRole("checkbox", { name: "Safe area" }).check();
  expect(await saved("card")).toMatchObject({ y: 210, pin: { y: "top", safe: true } });
  await editor.keys("Escape");
  const title = await onScreen(editor, 195, 262 + 175);
  await page.mouse.click(title.x, title.y);
  await editor.inspector.getByRole("button", { name: "Pin to the left" }).click();
  await editor.inspector.getByRole("button", { name: "Stretch it" }).click();
  expect((await saved("card")).pin).toEqual({ x: "stretch", y: "top", safe: true });

  await editor.seek(1);
  await editor.pick("heart");
  await expect(editor.field("Y")).toHaveValue("174");
  const heart = await onScreen(editor, 195 + 128, 374 + 175);
  await editor.drag(heart, { x: heart.x, y: heart.y + 80 * heart.zoom }, "ControlOrMeta");
  const { tracks } = (await editor.exported()).clips[0];
  expect(tracks[2].action).toMatchObject({ type: "MoveTo", x: 128, y: expect.closeTo(94, -0.8) });

  await editor.keys("Escape", "Space");
  const grip = await editor.point(page.locator('[data-grip="width"]'));
  await editor.drag(grip, { x: grip.x + 305 * heart.zoom, y: grip.y });
  await expect(page.locator(".screen-name")).toHaveText(/^Custom: (99\d|100\d) × 844$/);
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();

  await editor.keys("Shift+D");
  await editor.search("GIF");
  await expect(page.getByRole("dialog")).toContainText("390 × 844 pixels");
});

test("on a phone, a stretched panel is resized, an anchor is dragged, and a drag snaps to the safe area", async ({
  editor,
  page,
}) => {
  const panel = { id: "panel", kind: "panel", frame: "red", x: 195, y: 200, width: 200, height: 200 };
  const dot = { id: "dot", kind: "rect", x: 350, y: 40, width: 60, height: 60, pin: { y: "bottom" } };
  await openOn(editor, "Phone, portrait", {
    ...{ ...screensProject(), machines: [], clips: [{ name: "main", tracks: [] }], translations: { de: {} } },
    ...{ assets: [embedded("red", ["R"])], nodes: [{ ...panel, pin: { y: "stretch" } }, dot] },
  });
  const drag = async (from, to, modifier) =>
    editor.drag(await onScreen(editor, ...from), await onScreen(editor, ...to), modifier);
  const near = (number) => expect.closeTo(number, -0.8);
  const nodes = async () => (await editor.exported()).nodes;
  await editor.search("Setup");
  // The phone adds 222 above and below, so the panel reaches from −122 to 522. It is resized about its anchor.
  await editor.pick("panel");
  await drag([195, 522], [195, 462]);
  expect((await nodes())[0]).toMatchObject({ y: 200, width: 200, height: near(80) });
  await editor.keys("ControlOrMeta+z");

  await editor.keys("a");
  await drag([195, 200], [195, 361], "ControlOrMeta");
  expect((await nodes())[0]).toMatchObject({ anchorY: expect.closeTo(0.75, 1.8), y: near(250), height: 200 });

  if (await page.getByRole("button", { name: "Drag to place the anchor", pressed: true }).count())
    await editor.keys("a");
  await editor.keys("Escape");
  // Its bottom is at −212, and comes within 3 of the safe area's, at −188.
  await drag([350, -182], [350, -161]);
  expect((await nodes())[1].y).toBe(64);

  await editor.keys("Shift+D");
  await page.setViewportSize({ width: 1100, height: 900 });
  await editor.settle();
  const left = async (locator) => (await locator.boundingBox()).x;
  await expect
    .poll(
      async () =>
        (await left(page.getByLabel("Language on the stage"))) - (await left(page.locator('[data-grip="width"]'))),
    )
    .toBeGreaterThan(4);
});

async function startGame(page, url, engine) {
  const site = new Site(page);
  await site.startGame(url, engine);
  await page.evaluate(async (project) => {
    window.project = project;
    window.loaded = await game.adapter.loadExport(structuredClone(project));
    game.setStage({ ...loaded.stage, width: 600, height: 200 });
    document.body.append(game.render());
    window.run = (seconds) => {
      for (let frame = 0; frame < Math.round(seconds * 20); frame++) game.tick(50);
      game.render();
    };
    window.rounded = (...numbers) => numbers.map((number) => Math.round(number * 1000) / 1000 + 0);
  }, screensProject());
  return site;
}

for (const engine of ENGINES) {
  test(`${engine}: a scene keeps to its screen through input, a mix, a reset and a reload`, async ({ page, url }) => {
    const site = await startGame(page, url, engine);
    await page.evaluate(() => {
      window.scene = game.adapter.buildScene(game.host, loaded, {});
      scene.resize(600, 200, { bottom: 20 });
      scene.resize(0, 0);
      run(0.05);
    });
    // At half size, 22 above the safe area.
    await page.mouse.click(300, 200 - 20 - 22);
    const results = await page.evaluate(async () => {
      const pose = (id) => scene.pose(id);
      const results = { state: scene.animator.state("button") };
      run(1);
      scene.animator.send("press");
      run(0.5);
      scene.play("leave");
      scene.resize(600, 200, { bottom: 30 });
      results.mixing = rounded(pose("next").y);
      run(1);
      scene.resize(800, 200);
      results.left = rounded(pose("card").x, pose("next").y, pose("sky").width, pose("heart").x);
      scene.reset();
      results.reset = rounded(pose("card").x, pose("sky").width, pose("heart").x);
      scene.play("enter");
      run(0.5);
      project.nodes[0].width = 380;
      delete project.nodes[1].children[2].pin;
      await scene.reload(project);
      results.reloaded = rounded(
        pose("sky").width,
        pose("heart").x,
        pose("next").x,
        scene.root.x,
        scene.root.scaleX ?? scene.root.scale.x,
      );
      const [next, coin] = [0, 1].map(() => Object.assign(game.container(), { x: 0, y: 0 }));
      const screen = { width: 390, height: 600 };
      const own = [
        game.adapter.bindClip(game.host, loaded, { clip: "hop", targets: { next }, screen }),
        game.adapter.bindAnimator(game.host, loaded, { targets: { coin }, screen }),
      ];
      results.bound = rounded(next.y, coin.y);
      run(0.5);
      for (const each of own) each.resize(390, 800);
      run(0.5);
      results.bound.push(...rounded(next.y, coin.y));
      return results;
    });
    expect(results).toEqual({
      bound: [100, -100, 400 - 64 + 200, -200],
      state: "up",
      mixing: [44 + 60 + 10],
      left: [995 + 140, 44, 1600, 164 + 605],
      reset: [195, 1600, 164 + 605],
      reloaded: [1590, 146, (-605 - 85 + 195) / 2, 302.5, 0.5],
    });
    site.expectQuiet();
  });

  test(`${engine}: pieces play, take the pointer, reload and end, each by itself`, async ({ page, url }) => {
    const site = await startGame(page, url, engine);
    await page.evaluate(() => {
      run(0.05);
      window.idle = game.listeners();
      window.shelf = Object.assign(game.container(), { x: 100, y: 100 });
      window.pieces = [0, 200, 400].map((x) => {
        const piece = game.adapter.buildPiece(game.host, loaded, "next", { parent: shelf });
        piece.root.x = x;
        return piece;
      });
      run(0.05);
    });
    await page.mouse.click(300, 100);
    const results = await page.evaluate(async () => {
      const refusal = (work) => {
        try {
          return work();
        } catch ({ message }) {
          return message;
        }
      };
      const [first] = pieces;
      const places = () => pieces.flatMap((piece) => rounded(piece.node("next").x, piece.node("next").y));
      first.play();
      run(0.5);
      const results = { states: pieces.map(({ animator }) => animator.state("button")), places: places() };
      results.refusals = [
        refusal(() => first.node("card")),
        refusal(() => first.play("leave")),
        refusal(() => game.adapter.buildPiece(game.host, loaded, "nxet")),
      ];
      project.nodes[3].y = 24;
      await first.reload(project);
      run(1);
      results.reloaded = places();
      const star = game.adapter.buildPiece(game.host, loaded, "star3", { screen: { width: 600, height: 200 } });
      results.star = rounded(star.root.x, star.root.y);
      star.destroy();
      first.destroy();
      results.others = pieces[1].animator.state("button");
      shelf.destroy({ children: true });
      run(0.05);
      results.ended = [refusal(() => pieces[2].node("next")), game.listeners() - idle];
      return results;
    });
    expect(results).toEqual({
      states: ["idle", "up", "idle"],
      places: [-140, 0, 0, -10, 0, 0],
      refusals: [
        'unknown node "card"',
        expect.stringContaining('unknown clip "leave"'),
        expect.stringContaining('"next"'),
      ],
      reloaded: [0, 0, 0, -40, 0, 0],
      star: [334, 104],
      others: "up",
      ended: ["this scene has been destroyed", 0],
    });
    site.expectQuiet();
  });
}

test("the manual's picture", async ({ editor, page }) => {
  test.skip(!process.env.SCREENSHOTS, "it only takes a picture");
  await page.setViewportSize({ width: 1280, height: 900 });
  await openOn(editor, "Phone, landscape");
  await editor.search("Setup");
  await editor.pick("heart");
  await editor.inspector.getByRole("checkbox", { name: "Safe area" }).scrollIntoViewIfNeeded();
  await editor.settle();
  await page.screenshot({ path: "docs/images/layout.png" });
});
