// Flash and saturation in the real engines: what they cost, and that they reach the game's own objects.
import { expect, test } from "./fixtures";
import { ENGINES, Site } from "./games/site";
import { png } from "./png";

const RED = `data:image/png;base64,${Buffer.from(png(["R"], 8)).toString("base64")}`;
const fileOf = (nodes, clips) =>
  JSON.stringify({
    ...{ format: "actionline", version: 2, stage: { width: 200, height: 200, background: "#000000" } },
    ...{ nodes, clips, assets: [{ id: "red", uri: RED }] },
  });
const act = (target, type, amount, duration = 1) => ({ target, action: { type, duration, amount } });

const crowd = Array.from({ length: 400 }, (_, index) => ({
  ...{ id: `n${index}`, frame: "red", flashColor: "#00ff00" },
  ...{ x: 5 + 10 * (index % 20), y: 195 - 10 * Math.floor(index / 20) },
}));
// Every other sprite, each by an amount of its own: the worst case for a batch.
const everyOther = (type) => crowd.flatMap(({ id }, index) => (index % 2 ? act(id, type, (index + 1) / 400) : []));

const FILES = {
  "crowd.json": fileOf(crowd, [
    { name: "flash", tracks: everyOther("FlashTo") },
    { name: "both", tracks: [...everyOther("FlashTo"), ...everyOther("SaturateTo")] },
  ]),
  "masked.json": fileOf(
    [{ id: "outer", mask: "hole" }, { id: "hole" }],
    [{ name: "flash", tracks: [act("outer", "FlashTo", 1)] }],
  ),
  "own.json": fileOf(
    [{ id: "outer", kind: "group", flashColor: "#0000ff" }, { id: "inner" }],
    [
      { name: "flash", tracks: [act("outer", "FlashTo", 1)] },
      { name: "grey", tracks: [act("outer", "SaturateTo", 0, 0), act("inner", "FlashTo", 1, 0)] },
    ],
  ),
};

/** Runs in the game's page. `look` renders a frame, and gives what that took and the colours at some points. */
async function prepare(file) {
  const loaded = await game.adapter.loadExport(file);
  game.setStage(loaded.stage);
  const { gl } = game.host.renderer;
  let calls = {};
  for (const name of ["drawElements", "drawArrays", "createFramebuffer", "framebufferTexture2D"]) {
    const call = gl[name];
    gl[name] = (...all) => {
      calls[name] = (calls[name] ?? 0) + 1;
      return call.apply(gl, all);
    };
  }
  window.loaded = loaded;
  window.look = (...points) => {
    calls = {};
    const context = new OffscreenCanvas(200, 200).getContext("2d", { willReadFrequently: true });
    context.drawImage(game.render(), 0, 0);
    const { drawElements = 0, drawArrays = 0, ...targets } = calls;
    const colours = points.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)]);
    return { draws: drawElements + drawArrays, targets, colours };
  };
}

const near = (...colours) => colours.map((colour) => colour.map((level) => expect.closeTo(level, -0.7)));

for (const engine of ENGINES) {
  const start = async ({ page, url }, file) => {
    const site = new Site(page);
    site.files.set(file, FILES[file]);
    await site.startGame(url, engine);
    await page.evaluate(prepare, file);
    return site;
  };

  test(`${engine}: 200 flashing sprites take no render target, and at most one more draw call`, async ({
    page,
    url,
  }) => {
    const site = await start({ page, url }, "crowd.json");
    const [plain, half, full, both, reset, grey, reloaded] = await page.evaluate(async () => {
      const scene = game.adapter.buildScene(game.host, loaded);
      const after = (change) => {
        change();
        return look([185, 195], [195, 195], [195, 95]);
      };
      look();
      let playback;
      const looks = [
        after(() => {}),
        after(() => (playback = scene.play("flash")).seek(0.5)),
        after(() => playback.seek(1)),
        after(() => {
          scene.reset();
          scene.play("both").seek(1);
        }),
        after(() => scene.reset()),
      ];
      // The editor writes version 1 again when the last grey node gets its colour back.
      const { nodes, ...file } = { ...loaded.project, clips: [] };
      for (const [version, saturation] of [[2, 0], [1]]) {
        await scene.reload({ ...file, version, nodes: nodes.map((node) => ({ ...node, saturation })) });
        looks.push(after(() => {}));
      }
      return looks;
    });
    const red = [255, 0, 0];
    expect(half.colours).toEqual(near(red, [128, 128, 0], [191, 64, 0]));
    expect(full.colours).toEqual(near(red, [0, 255, 0], [128, 128, 0]));
    expect(both.colours).toEqual(near(red, [0, 255, 0], [83, 147, 19]));
    expect(plain.draws).toBeGreaterThan(0);
    for (const { draws, targets } of [half, full, both]) {
      expect(targets).toEqual({});
      expect(draws).toBeLessThanOrEqual(plain.draws + 1);
    }
    expect(grey.colours[0]).toEqual(near([77, 77, 77])[0]);
    expect([reset, reloaded]).toEqual([plain, plain]);
    site.expectQuiet();
  });

  test(`${engine}: a bound object that cannot be masked, or cannot flash, is named once`, async ({ page, url }) => {
    const site = await start({ page, url }, "masked.json");
    await page.evaluate((isPhaser) => {
      const outer = game.container();
      if (isPhaser) {
        const { add } = game.host;
        const ramp = [0xff0000, 0x0000ff].map((color, offset) => ({ color, offset }));
        const filled = add.graphics().fillLinearGradient(0, 0, 50, 0, ramp).fillRect(0, 0, 50, 50);
        game.container(outer).add([add.gradient({}, 50, 50, 20, 20), filled]);
      }
      for (const time of [0.5, 1]) {
        game.adapter.bindClip(game.host, loaded, { targets: { outer } }).seek(time);
        look();
      }
    }, engine === "phaser");
    const kinds = engine === "phaser" ? ["batches: a Gradient", "batches: a gradient fill"] : [];
    const wanted = ['mask the object that plays "outer" yourself', ...kinds];
    await expect.poll(() => site.complaints).toEqual(wanted.map((text) => expect.stringContaining(text)));
  });

  test(`${engine}: they reach the game's own objects of any kind, and revert takes them back`, async ({
    page,
    url,
  }) => {
    const site = await start({ page, url }, "own.json");
    const [plain, half, reverted, grey, last] = await page.evaluate(async (uri) => {
      await game.addTexture("mine", uri);
      const outer = game.container();
      const [inner, tinted, beside] = [outer, outer, undefined].map((parent) => game.sprite("mine", [0, 0], parent));
      const kinds = [inner, tinted, game.panel("mine", outer), game.button(outer), beside];
      for (const [index, object] of kinds.entries()) object.y = [0, 10, 20, 70, 150][index];
      tinted.tint = 0x800000;
      const play = (clip) => game.adapter.bindClip(game.host, loaded, { clip, targets: { outer, inner } });
      const after = (change) => {
        change();
        return look([4, 4], [4, 14], [25, 40], [50, 100], [4, 154]).colours;
      };
      let playback;
      return [
        after(() => {}),
        after(() => (playback = play("flash")).seek(0.5)),
        after(() => playback.revert()),
        after(() => (playback = play("grey"))),
        after(() => playback.revert()),
      ];
    }, RED);
    const [red, purple, dull] = [
      [255, 0, 0],
      [128, 0, 128],
      [77, 77, 77],
    ];
    expect(plain).toEqual(near(red, [128, 0, 0], red, red, red));
    expect(half).toEqual(near(purple, [64, 0, 128], purple, purple, red));
    expect(grey).toEqual(near([255, 255, 255], [38, 38, 38], dull, dull, red));
    expect([reverted, last]).toEqual([plain, plain]);
    site.expectQuiet();
  });
}
