// Copies in the real engines: what they cost, where they stay, and that nothing is left of them.
import * as A from "@actionline/core";
import { expect, test } from "./fixtures";
import { ENGINES, Site } from "./games/site";
import { png } from "./png";

const image = (rows) => `data:image/png;base64,${Buffer.from(png(rows, 8)).toString("base64")}`;
const frame = (name, x) => ({
  ...{ name, x, y: 0, w: 8, h: 8, rotated: false },
  ...{ sourceW: 8, sourceH: 8, trimLeft: 0, trimTop: 0 },
});
const clip = (name, action) => ({ name, tracks: [{ target: "gun", action }] });
const anyWay = A.launch(1, { random: [0, 360] }, 4000);

const FILE = JSON.stringify({
  ...{ format: "actionline", version: 2, stage: { width: 200, height: 200, background: "#000000" } },
  assets: [{ id: "sheet", uri: image(["RG"]), frames: [frame("red", 0), frame("green", 8)] }],
  nodes: [
    { id: "gun", kind: "group", x: 50, y: 150 },
    { id: "dot", frame: "red", x: 150, y: 50 },
    { id: "score", kind: "text", text: "{n}" },
  ],
  clips: [
    clip("trail", A.emit("dot", A.delayTime(1), { each: 0.2 })),
    clip("crowd", A.emit("dot", A.spawn(anyWay, A.animate(["red", "green"], 0.5)), { each: 0.0001 })),
    clip("count", A.emit("score", A.tween(1, "n", 0, 1e6), { each: 0.05 })),
    clip("rest", A.delayTime(1)),
  ],
});

const [RED, BLUE, BLACK] = ["255,0,0", "0,0,255", "0,0,0"];

/** Runs in the game's page. `look` renders a frame, and gives the colours at the gun, further right and at the template. */
async function prepare(uri) {
  window.loaded = await game.adapter.loadExport("file.json");
  game.setStage(loaded.stage);
  await game.addTexture("mine", uri);
  // A frame in which nothing at all is drawn keeps the last picture.
  game.sprite("mine", [0, 0]);
  const { gl } = game.host.renderer;
  const { drawElements } = gl;
  gl.drawElements = (...all) => {
    window.draws.push(all[1] / 6);
    return drawElements.apply(gl, all);
  };
  window.look = () => {
    window.draws = [];
    const context = new OffscreenCanvas(200, 200).getContext("2d", { willReadFrequently: true });
    context.drawImage(game.render(), 0, 0);
    const points = [50, 50, 120, 50, 150, 150];
    return [0, 2, 4].map((at) => `${context.getImageData(points[at], points[at + 1], 1, 1).data.slice(0, 3)}`);
  };
  window.pass = (seconds) => {
    for (let left = Math.round(seconds * 20); left; left--) game.tick(50);
    return look();
  };
  window.countObjects = (object = game.host.stage ?? game.host.children) =>
    (object.list ?? object.children ?? []).reduce((sum, child) => sum + countObjects(child), 1);
}

for (const engine of ENGINES)
  test(`${engine}: copies take one draw call, stay behind, live out their lives and leave nothing`, async ({
    page,
    url,
  }) => {
    const site = new Site(page);
    site.files.set("file.json", FILE);
    await site.startGame(url, engine);
    await page.evaluate(prepare, image(["B"]));

    await test.step("10,000 copies of two frames", async () => {
      const quads = await page.evaluate(() => {
        const scene = game.adapter.buildScene(game.host, loaded);
        scene.play("crowd").seek(2.00005);
        look();
        scene.destroy();
        return draws.filter((count) => count > 1);
      });
      // Phaser draws the game's own sprite in the same call.
      expect(quads).toEqual([engine === "phaser" ? 10_001 : 10_000]);
    });

    await test.step("a scene's animator, and a piece's", async () => {
      for (const isPiece of [false, true]) {
        const looks = await page.evaluate((isPiece) => {
          const { buildScene, buildPiece } = game.adapter;
          const scene = isPiece ? buildPiece(game.host, loaded, "gun") : buildScene(game.host, loaded);
          if (isPiece) scene.root.x = scene.root.y = 50;
          const seen = [look()];
          scene.animator.play("trail");
          seen.push(pass(0.1));
          scene.node("gun").x += 70;
          seen.push(pass(0.2));
          scene.animator.play("rest");
          seen.push(pass(0.6), pass(0.2), pass(0.2));
          scene.destroy();
          return seen.map((colours) => colours.map((colour) => +(colour !== "0,0,0")).join(""));
        }, isPiece);
        expect(looks).toEqual(["000", "100", "110", "110", "010", "000"]);
      }
    });

    await test.step("stop, reset, reload, resize and destroy", async () => {
      const [idle, playing, resized, reloaded, stopped, reset, before, counting, after] = await page.evaluate(
        async () => {
          const state = () => ({ colour: look()[0], objects: countObjects(), listeners: game.listeners() });
          const whole = () => ({ ...state(), textures: game.textures() });
          const empty = whole();
          const scene = game.adapter.buildScene(game.host, loaded);
          const seen = [state()];
          scene.play("trail");
          seen.push(state());
          scene.resize(200, 200);
          seen.push(state());
          await scene.reload();
          seen.push(state());
          scene.stop();
          seen.push(state());
          scene.animator.play("trail");
          pass(0.1);
          scene.reset();
          seen.push(state(), empty);
          scene.play("count");
          for (let frame = 0; frame < 45; frame++) pass(0.05);
          seen.push(game.textures() - empty.textures);
          scene.destroy();
          return [...seen, whole()];
        },
      );
      expect([idle.colour, playing.colour, playing.objects]).toEqual([BLACK, RED, idle.objects + 1]);
      expect([resized, reloaded, stopped, reset, after]).toEqual([playing, playing, idle, idle, before]);
      expect(counting, "of some 700 texts").toBeLessThan(300);
    });
    site.expectQuiet();

    await test.step("the game's own objects", async () => {
      const looks = await page.evaluate(() => {
        const [gun, dot] = [game.container(), game.sprite("mine", [0.5, 0.5])];
        gun.x = gun.y = 50;
        dot.x = dot.y = 150;
        const played = (source, targets) => {
          const playback = game.adapter.bindClip(game.host, source, { clip: "trail", targets });
          const seen = look();
          playback.stop();
          return seen;
        };
        const seen = [played(loaded, { gun }), played(loaded, { gun, dot }), played(loaded.project, { gun })];
        return [...seen, played(loaded, { gun, dot: game.button(game.detached()) }), look()];
      });
      const only = (colour) => [colour, BLACK, BLACK];
      expect(looks).toEqual([[RED, BLACK, BLUE], only(BLUE), only(BLACK), only(RED), only(BLACK)]);
      expect(site.complaints).toEqual([
        expect.stringContaining('the copies of "dot" are not drawn: there is no sprite frame "red"'),
        expect.stringContaining('only sprites can be copied, and the object that plays "dot"'),
      ]);
    });
  });
