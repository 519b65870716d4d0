// What the adapters do, apart from how it looks, in the real engines.
import {
  callFunc,
  delayTime,
  fadeOut,
  moveBy,
  moveTo,
  removeSelf,
  rotateBy,
  rotateTo,
  sequence,
  spawn,
} from "@actionline/core";
import { expect, test } from "./fixtures";
import { ENGINES, Site } from "./games/site";
import { embedded, png } from "./png";

const clip = (name, tracks, params) => ({
  ...{ name, params },
  tracks: Object.entries(tracks).map(([target, action]) => ({ target, action })),
});

const PROJECT = {
  ...{ format: "actionline", version: 1, stage: { width: 400, height: 300 } },
  nodes: [
    { id: "hero", frame: "red", x: 50, y: 50, children: [{ id: "sword", x: 10, y: 5 }] },
    { id: "list", kind: "panel", frame: "red", slice: [4, 4, 4, 4], clipChildren: true, children: [{ id: "row" }] },
    { id: "__proto__", kind: "text", text: "{n} left", n: 3 },
    { id: "camera", kind: "group" },
  ],
  assets: [embedded("red", ["R"]), { id: "blue", uri: "art/blue #1 100%.png" }, { id: "pop", uri: "pop.wav" }],
  clips: [
    clip(
      "walk",
      { hero: sequence(moveTo(1, { param: "x" }, 100), callFunc("there"), { type: "Sound", asset: "pop" }) },
      { x: 150 },
    ),
    clip("raise", { sword: moveTo(1, 0, 40), hero: fadeOut(2) }),
    clip("spin", { hero: rotateBy(1, 350) }),
    clip("aim", { hero: rotateTo(1, 10) }),
    clip("deal", { list: { type: "Stagger", each: 0.5, child: spawn(moveBy(1, 0, 10), callFunc("dealt")) } }),
    clip("count", { ["__proto__"]: { type: "Tween", duration: 1, property: "n", to: 9 } }),
    clip("blink", {
      hero: { type: "Animate", frames: ["blue", "lost"], frameDuration: 1, restoreOriginalFrame: true },
    }),
    clip("die", { hero: sequence(delayTime(1), removeSelf()) }),
    clip("watch", { camera: { type: "Follow", target: "hero" } }),
  ],
};

/** Each runs in the game's page, and gives what is expected of it. `play(seconds)` turns the engine's clock. */
const CASES = [
  [
    "plays on the engine's clock with parameters and events, and leaves it at the end",
    async ({ scene, play }) => {
      const [heard, idle, hero] = [[], game.listeners(), scene.node("hero")];
      const walk = scene.play("walk", { params: { x: 250 }, onEvent: ({ event, data }) => heard.push([event, data]) });
      play(0.5);
      const places = [[hero.x, hero.y]];
      walk.speed = 0;
      play(0.5);
      walk.speed = 2;
      game.setTimeScale(0.25);
      play(0.5);
      game.setTimeScale(1);
      places.push([hero.x, hero.y]);
      play(0.5);
      const ended = [await walk.finished, game.listeners() - idle];
      walk.seek(0.5);
      play(0.125);
      return [places, heard, ended, hero.x];
    },
    [
      [
        [150, 225],
        [200, 212.5],
      ],
      [
        ["there", undefined],
        ["sound", { asset: "pop", volume: 1 }],
      ],
      [true, 0],
      200,
    ],
  ],
  [
    "plays clips side by side from where nodes are, and resets",
    async ({ scene, play }) => {
      const [hero, sword] = [scene.node("hero"), scene.node("sword")];
      hero.x = 350;
      const playbacks = [scene.play(), scene.play("raise"), scene.play("count")];
      play(0.5);
      const state = () => [hero.x, hero.alpha, sword.y, scene.pose("__proto__").n, hero.visible];
      const middle = state();
      scene.play("die").finish();
      scene.reset();
      play(0.5);
      return [middle, state(), await Promise.all(playbacks.map(({ finished }) => finished))];
    },
    [
      [250, 0.75, -22.5, 6, true],
      [50, 1, -5, 3, true],
      [false, false, false],
    ],
  ],
  [
    "reverts what it wrote, in mid-play or after the end, and leaves the rest",
    async ({ scene, play }) => {
      const state = () => JSON.stringify(["hero", "sword"].map(scene.pose));
      const before = state();
      const playbacks = ["walk", "raise", "count", "blink", "die"].map((clip) => scene.play(clip));
      play(1.5);
      const middle = JSON.parse(state())[0];
      scene.pose("hero").rotation = 5;
      for (const playback of playbacks) playback.revert();
      play(0.5);
      const turned = Math.round(scene.pose("hero").rotation);
      scene.pose("hero").rotation = 0;
      const endings = await Promise.all(playbacks.map(({ finished }) => finished));
      return [middle.x, middle.removed, turned, state() === before, scene.pose("__proto__").n, endings];
    },
    [150, true, 5, true, 3, [true, false, true, false, true]],
  ],
  [
    "keeps whole turns, and notices what the game changes",
    ({ scene }) => {
      scene.play("spin").finish();
      scene.play("aim").finish();
      const pose = scene.pose("hero");
      const turned = pose.rotation;
      Object.assign(scene.node("hero"), { angle: -20, scale: 3, tint: 0x102030 });
      Object.assign(pose, { skewX: 30, scaleY: 0 });
      pose.scaleY = 2;
      return [turned, pose.rotation, pose.scaleX, pose.scaleY, pose.skewX].map(Math.round);
    },
    [370, -20, 3, 2, 30],
  ],
  [
    "staggers over the children that a built node has now, and not over its own art",
    ({ scene }) => {
      const list = scene.node("list");
      const parts = (list.list ?? list.children).length - 1;
      game.empty(list);
      const rows = [0, 1, 2].map(() => game.container(list));
      game.render();
      const heard = [];
      const deal = scene.play("deal", { onEvent: ({ target }) => heard.push(target) });
      deal.step(1);
      return [deal.duration, rows.map(({ y }) => y), heard, (list.list ?? list.children).length - parts];
    },
    [2, [-10, -5, 0], ["list[0]", "list[1]", "list[2]"], 3],
  ],
  [
    "writes only what a clip drives on the game's objects, around any origin",
    ({ bind, play }) => {
      const [hero, label] = [game.container(), game.text("?")];
      bind({ clip: "walk", targets: { hero }, origin: { x: 1000, y: 500 } });
      bind({ clip: "count", targets: { ["__proto__"]: label } });
      const first = label.text;
      Object.assign(hero, { alpha: 0.5, angle: 45 });
      play(1);
      return [hero.x, hero.y, hero.alpha, Math.round(hero.angle), first, label.text, label.n];
    },
    [1150, 400, 0.5, 45, "3 left", "9 left", 9],
  ],
  [
    "reorders the game's objects in every lap of a loop, and puts them back among those that came and went",
    async ({ loaded, play }) => {
      const wait = { type: "DelayTime", duration: 0.5 };
      const children = [wait, { type: "SetOrder", order: 1 }, wait, { type: "CallFunc", event: "lap" }];
      const tracks = [{ target: "hero", action: { type: "Sequence", children } }];
      const clips = [{ name: "pass", loop: true, markers: [{ name: "front", time: 0.5 }], tracks }];
      const holder = game.container();
      const add = (name) => Object.assign(game.container(holder), { name });
      const [shot, , hero] = ["shot", "tree", "hero", "fog"].map(add);
      const [heard, drawn] = [[], []];
      const onEvent = ({ time }) => heard.push(time);
      const project = { ...loaded.project, version: 2, clips };
      const pass = game.adapter.bindClip(game.host, project, { targets: { hero }, onEvent });
      const look = (seconds) => {
        play(seconds);
        game.render();
        drawn.push((holder.list ?? holder.children).map(({ name }) => name).join(" "));
      };
      look(0.75);
      const nextLap = pass.reached("front");
      shot.destroy();
      add("coin");
      look(0.5);
      look(1.5);
      const running = [pass.duration, pass.done, await nextLap, hero.zIndex ?? hero.depth];
      pass.revert();
      look(0);
      return [drawn, heard, running, await pass.finished];
    },
    [
      ["shot tree fog hero", "tree hero fog coin", "tree fog coin hero", "tree hero fog coin"],
      [1, 2],
      [Infinity, false, true, 1],
      false,
    ],
  ],
  [
    "gives a sprite its own picture back, and hides a removed one until a seek or the game shows it",
    async ({ bind, loaded }) => {
      await game.addTexture("own", loaded.project.assets[0].uri);
      const hero = game.sprite("own", [0, 0]);
      const own = hero.texture;
      const blink = bind({ clip: "blink", targets: { hero } });
      const widths = [0, 1.5, 1.6, 2].map((time) => blink.seek(time) ?? hero.width);
      const die = bind({ clip: "die", targets: { hero } });
      const shown = [1, 0.5, 1].map((time) => die.seek(time) ?? hero.visible);
      hero.visible = true;
      bind({ clip: "die", targets: { hero } }).finish();
      return [widths, hero.texture === own, shown, hero.visible];
    },
    [[80, 80, 80, 40], true, [false, true, false], false],
  ],
  [
    "leaves a sprite's anchor alone when its atlas gives each frame one",
    async ({ loaded }) => {
      const frame = (name, w) => ({ name, x: 0, y: 0, w, h: w, anchor: { x: 0.5, y: 1 } });
      await game.addAtlas("moth", loaded.project.assets[0].uri, [frame("rest", 16), frame("flap", 32)]);
      await game.addTexture("blank", loaded.project.assets[0].uri);
      const hero = game.sprite("blank", [0, 0]);
      game.setFrame(hero, "moth", "rest");
      if (hero.anchor) hero.anchor.set(0.25, 0.5);
      else hero.setOrigin(0.25, 0.5);
      const action = { type: "Animate", frames: ["flap"], frameDuration: 1 };
      const project = { ...loaded.project, clips: [{ name: "flap", tracks: [{ target: "hero", action }] }] };
      // Phaser draws from this corner, which its bounds do not use.
      const corner = () =>
        hero.anchor ? [hero.bounds.minX, hero.bounds.minY] : [-hero.displayOriginX, -hero.displayOriginY];
      const flap = game.adapter.bindClip(game.host, project, { targets: { hero } });
      const playing = corner();
      flap.revert();
      return [playing, corner()];
    },
    [
      [-8, -16],
      [-4, -8],
    ],
  ],
  [
    "lets go of destroyed objects, one by one",
    async ({ bind, play }) => {
      const idle = game.listeners();
      const [hero, camera] = [game.container(), game.container()];
      const watch = bind({ clip: "watch", targets: { hero, camera } });
      hero.x = 120;
      play(0.125);
      hero.destroy();
      play(0.125);
      const alone = [camera.x, watch.done];
      camera.destroy();
      play(0.125);
      watch.seek(1);
      window.kept = { watch, objects: [new WeakRef(hero), new WeakRef(camera)] };
      return [alone, await watch.finished, game.listeners() - idle];
    },
    [[80, false], false, 0],
  ],
  [
    "frees all that a scene held when its root is destroyed, by a handler too, but not what another scene shows",
    async ({ scene, play, build }) => {
      game.render();
      const count = () => [game.textures(), game.listeners()];
      const before = count();
      const other = build();
      const heard = [];
      const counting = other.play("count", { speed: 0.5 });
      const onEvent = ({ event }) => heard.push(event) && other.root.destroy({ children: true });
      other.play("walk", { onEvent });
      for (let frame = 0; frame < 10; frame++) play(0.125) ?? game.render();
      const isSame = `${count()}` === `${before}`;
      scene.destroy();
      game.render();
      return [heard, await counting.finished, isSame, game.textures() < before[0]];
    },
    [["there"], false, true, true],
  ],
  [
    "names what is wrong",
    async ({ scene, bind, loaded }) => {
      const { loadExport, buildScene } = game.adapter;
      const attempts = [
        () => scene.play("wakl"),
        () => scene.play("walk", { params: { y: 1 } }),
        () => scene.play("walk", { speed: -1 }),
        () => scene.node("villain"),
        () => bind({ targets: { heor: game.container() } }),
        () => bind({ targets: { hero: { x: 0 } } }),
        () => buildScene(game.host, loadExport(loaded.project, { base: "files/" })),
        () => loadExport("files/bad.json"),
        () => loadExport("files/none.json"),
        () => loadExport(loaded.project),
        () => scene.destroy() ?? scene.play(),
      ];
      const messages = [];
      for (const attempt of attempts) await (async () => attempt())().catch(({ message }) => messages.push(message));
      return [...messages, loaded.sounds.get("pop")];
    },
    [
      /did you mean "walk"/,
      /unknown parameter "y"/,
      /speed must be/,
      /unknown node "villain"/,
      /did you mean "hero"/,
      /targets: "hero" is not an object of the engine/,
      /await it first/,
      /^files\/bad.json: \$\.nodes\[0\]\.blend: /,
      /^files\/none.json: the server answered 404/,
      /the image "blue" \(http.*\) is missing or damaged/,
      /has been destroyed/,
      /\/game\/files\/pop.wav$/,
    ].map((pattern) => expect.stringMatching(pattern)),
  ],
];

async function runCase(source) {
  const { adapter, host } = game;
  const loaded = await adapter.loadExport("files/export.json");
  const build = () => adapter.buildScene(host, loaded);
  const play = (seconds) => {
    for (let tick = 0; tick < seconds * 16; tick++) game.tick(62.5);
  };
  const scene = build();
  const bind = (options) => adapter.bindClip(host, loaded, options);
  const result = await new Function(`return ${source}`)()({ scene, loaded, build, play, bind });
  scene.destroy();
  return result;
}

for (const engine of ENGINES) {
  test(`the ${engine} adapter`, async ({ page, url }) => {
    const site = new Site(page);
    // As Windows tools save it.
    site.files.set("files/export.json", Buffer.from(`\uFEFF${JSON.stringify(PROJECT)}`, "utf16le"));
    site.files.set("files/art/blue #1 100%.png", png(["BB"]));
    site.files.set("files/bad.json", JSON.stringify({ ...PROJECT, nodes: [{ id: "a", blend: "glow" }], clips: [] }));
    await site.startGame(url, engine);
    for (const [title, run, expected] of CASES)
      await test.step(title, async () => expect.soft(await page.evaluate(runCase, `${run}`), title).toEqual(expected));

    await page.requestGC();
    expect(await page.evaluate(() => kept.objects.map((object) => !!object.deref()))).toEqual([false, false]);
    expect(site.complaints.filter((text) => !text.includes("404"))).toEqual([
      'Actionline: there is no sprite frame "lost"',
    ]);
  });
}
