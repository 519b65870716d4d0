// Animators, pointer signals and reloading, on the real engines with frames turned by hand.
import { expect, test } from "./fixtures";
import { ENGINES, Site } from "./games/site";
import { clip, statesProject } from "./games/states.js";
import { tone } from "./media";
import { embedded } from "./png";

test.use({ hasTouch: true });

async function start(page, url, engine) {
  const site = new Site(page);
  await site.startGame(url, engine);
  await page.evaluate(async (project) => {
    window.project = project;
    window.loaded = await game.adapter.loadExport(structuredClone(project));
    game.setStage(loaded.stage);
    document.body.append(game.render());
    window.heard = [];
    window.scene = game.adapter.buildScene(game.host, loaded, {
      onSwitch: ({ signal }) => signal && heard.push(signal),
      onEvent: ({ event }) => heard.push(event),
    });
    window.run = (seconds) => {
      for (let frame = 0; frame < Math.round(seconds * 20); frame++) game.tick(50);
      return game.render();
    };
    window.colourAt = (x, y) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(run(0), -x, -y);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)].join();
    };
    window.interactive = (object) =>
      object.setInteractive ? object.setInteractive() : Object.assign(object, { eventMode: "static" });
    run(0.05);
  }, statesProject());
  return site;
}

for (const engine of ENGINES) {
  test(`${engine}: the pointer sends a node's signals`, async ({ page, url }) => {
    const site = await start(page, url, engine);
    const { mouse, touchscreen } = page;
    const heard = (change = "") => page.evaluate(`${change}; run(0); run(0.3); heard.splice(0).join(" ")`);
    await mouse.move(88, 68);
    await mouse.down();
    expect(await heard()).toBe("over down");
    await mouse.up();
    expect(await heard(), "it has shrunk from under the pointer").toBe("up click");
    await mouse.down();
    await mouse.move(600, 500);
    await mouse.up();
    expect(await heard(), "released off the canvas").toBe("down up out");
    await mouse.click(60, 50, { button: "right" });
    expect(await heard()).toBe("over");
    expect(await heard("scene.node('button').x += 100")).toBe("out");
    expect(await heard("scene.root.x -= 100")).toBe("over");
    await mouse.down();
    expect(await heard("scene.root.visible = false")).toBe("down up out");
    await mouse.up();
    await mouse.move(600, 500);
    expect(await heard("scene.root.visible = true; scene.root.x = 0; scene.reset()")).toBe("");
    await touchscreen.tap(60, 50);
    expect(await heard()).toBe("over down up click out");
    expect(await page.evaluate(() => [scene.pose("button").scaleX, scene.node("button").x])).toEqual([1, 60]);

    await heard("Object.assign(scene.pose('rock'), { x: 60 }); interactive(scene.node('rock'))");
    await touchscreen.tap(60, 50);
    expect(await heard(), "a node of the scene's own lets it through").toBe("over down up click out");
    await heard("window.above = game.adapter.buildScene(game.host, loaded)");
    await mouse.click(60, 50);
    expect([await heard(), await page.evaluate(() => above.animator.state("button"))]).toEqual(["", "hover"]);
    expect(await heard("above.pose('button').visible = false")).toBe("over");
    expect(await heard("above.pose('rock').x = 60; interactive(above.node('rock')); run(0.05)")).toBe("out");
    await heard("above.destroy(); scene.destroy()");
    await mouse.click(61, 50);
    site.expectQuiet();
  });

  test(`${engine}: animators follow the clock, and end with their objects`, async ({ page, url }) => {
    const site = await start(page, url, engine);
    const results = await page.evaluate(async () => {
      const results = {};
      scene.destroy();
      run(0.05);
      const idle = game.listeners();
      const hero = Object.assign(game.container(), { x: 10 });
      const animator = game.adapter.bindAnimator(game.host, loaded, { targets: { hero } });
      const walk = animator.play("walk");
      game.setTimeScale(0.5);
      run(0.5);
      results.slowed = hero.x;
      game.setTimeScale(1);
      animator.speed = 0;
      run(0.5);
      results.paused = hero.x;
      animator.speed = 1;
      hero.destroy();
      run(0.1);
      results.ended = [await walk.finished, game.listeners() - idle];

      // As a game does that was written before its file had machines.
      project.machines[0].start = "hover";
      const old = game.adapter.buildScene(game.host, await game.adapter.loadExport(project));
      old.play("grow");
      run(0.2);
      results.byHand = [old.pose("button").scaleX, old.animator.layers()];
      return results;
    });
    const near = expect.closeTo(35, 6);
    expect(results).toEqual({ slowed: near, paused: near, ended: [false, 0], byHand: [1.2, []] });
    site.expectQuiet();
  });

  test(`${engine}: a reload keeps what the game has, and shows what the file has`, async ({ page, url }) => {
    const site = await start(page, url, engine);
    await page.evaluate(() => {
      const { animator } = scene;
      window.rock = scene.node("rock");
      window.sword = game.container(rock);
      scene.node("button").y = 60;
      animator.send("over");
      animator.set("far", 40);
      const walk = animator.play("walk", { layer: "body" });
      const next = animator.queue("walk", { layer: "body" });
      window.drift = scene.play("drift", { params: { far: -20 } });
      window.promises = [walk.finished, walk.reached("half"), next.finished, drift.finished];
      window.own = Object.assign(game.container(), { x: 0 });
      game.adapter.bindAnimator(game.host, loaded, { targets: { hero: own } }).play("walk");
      run(0.5);
      heard.length = 0;
    });
    const reload = (project) => page.evaluate((each) => scene.reload(each).catch(({ message }) => message), project);
    const look = () =>
      page.evaluate(() => {
        const { animator } = scene;
        const places = [scene.node("hero").x, scene.node("cloud").x, own.x, scene.node("button").y, animator.time];
        return [animator.state("button"), animator.save().params, ...places.map((value) => +value.toFixed(6))];
      });
    const before = await look();
    expect(before).toEqual(["hover", { far: 40 }, 100, 140, 50, 60, 0.55]);
    const edited = statesProject();
    expect(await reload(JSON.stringify(edited).slice(0, 200))).toMatch(/JSON/);
    expect(await reload({ ...edited, assets: [{ id: "a", uri: "data:image/png;base64,AAAA" }] })).toMatch(/damaged/);
    expect(await reload(undefined)).toMatch(/not loaded from an address/);
    expect([await reload(edited), await look()]).toEqual([undefined, before]);

    const [button, hero, , cloud] = edited.nodes;
    edited.stage.height = 220;
    edited.assets = [embedded("art", ["G"])];
    edited.nodes = [cloud, { id: "new", frame: "art", x: 140, y: 100, width: 20, height: 20 }, button, hero];
    button.children[0].color = "#ffff00";
    hero.x = 30;
    edited.clips[2].tracks[0].action.children[0].x = 200;
    edited.clips[3] = clip(
      "drift",
      "cloud",
      { type: "MoveBy", duration: 2, x: { param: "far" }, y: 0 },
      { params: { far: 1 } },
    );
    expect([await reload(edited), await look()]).toEqual([undefined, ["hover", { far: 40 }, 130, 145, 100, 80, 0.55]]);
    const colours = () => page.evaluate(() => [colourAt(60, 80), colourAt(140, 120), colourAt(250, 70)]);
    expect(await colours()).toEqual(["255,255,0", "0,255,0", "0,0,0"]);

    // The rock comes back, in front of which the cloud now lies.
    const again = statesProject();
    again.nodes.push(edited.nodes[1]);
    again.nodes.reverse();
    await reload({ ...again, stage: edited.stage, assets: edited.assets });
    expect(await colours()).toEqual(["0,0,255", "255,255,255", "0,255,0"]);
    const end = await page.evaluate(async () => {
      run(1.6);
      const parent = sword.parent ?? sword.parentContainer;
      return [await Promise.all(promises), heard, parent === rock && rock === scene.node("rock")];
    });
    expect(end).toEqual([[true, true, true, true], ["beep", "beep"], true]);
    const counts = await page.evaluate(async (project) => {
      const counts = [];
      for (let round = 0; round < 3; round++) {
        await scene.reload(project);
        run(0.05);
        counts.push([game.textures(), game.listeners()].join());
      }
      return counts;
    }, edited);
    expect(new Set(counts).size).toBe(1);
    site.expectQuiet();
  });
}

test("phaser: the pointer follows the camera and the scene's pause, and sounds reload", async ({ page, url }) => {
  const site = await start(page, url, "phaser");
  // A camera's matrix follows its scroll only as a frame is rendered.
  const after = (change) => page.evaluate(`${change}; run(0); run(0); run(0.3); heard.splice(0).join(" ")`);
  await page.mouse.move(170, 50);
  expect(await after("game.host.cameras.main.setScroll(-110, 0)")).toBe("over");
  expect(await after("scene.root.setScrollFactor(0)")).toBe("out");
  expect(await after("scene.root.setScrollFactor(1); game.host.sys.pause(); window.time = scene.animator.time")).toBe(
    "",
  );
  expect(await page.evaluate(() => scene.animator.time - time)).toBe(0);
  expect(await after("game.host.sys.resume()")).toBe("over");

  const assets = [{ id: "tap", uri: "tap.wav" }];
  site.files.set("sounding.json", JSON.stringify({ ...statesProject(), assets })).set("tap.wav", tone(0.1));
  await page.evaluate(async () => {
    const { Game, HEADLESS } = await import("phaser");
    window.host = await new Promise((resolve) => {
      const scene = {
        preload() {
          game.adapter.preloadExport(this, "key", "sounding.json");
        },
        create() {
          resolve(this);
        },
      };
      new Game({ type: HEADLESS, banner: false, scene });
    });
  });
  const length = () => page.evaluate(() => host.cache.audio.get("key/tap").duration);
  expect(await length()).toBeCloseTo(0.1);
  site.files.set("tap.wav", tone(0.3));
  await page.evaluate(() => game.adapter.buildScene(host, "key").reload());
  await expect.poll(length).toBeCloseTo(0.3);
  site.expectQuiet();
});
