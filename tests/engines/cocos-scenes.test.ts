// The parts of Creator's scenes and component that need no renderer. docs/creator.md says what ran on the engine.
import { loadProject } from "@actionline/core";
import { ActionlinePlayer, bindClip, buildScene, loadExport } from "@actionline/core/cocos";
import { afterEach, expect, test, vi } from "vitest";
import { cut, outlineOf } from "../../core/src/engines/cocos/outline";
import {
  assetManager,
  Color,
  director,
  inspected,
  JsonAsset,
  Node,
  RenderRoot2D,
  Sprite,
  UIOpacity,
  UITransform,
} from "./fake-cc";

vi.mock("cc", () => import("./fake-cc"));

afterEach(() => {
  vi.unstubAllGlobals();
  assetManager.bundles.length = 0;
});

const clip = (name, action) => ({ name, tracks: [{ target: "ball", action }] });

const FILE = {
  format: "actionline",
  version: 2,
  nodes: [{ id: "ball" }],
  clips: [
    clip("roll", { type: "MoveBy", duration: 1, x: 100 }),
    clip("rise", { type: "MoveBy", duration: 1, y: 100 }),
    clip("ring", { type: "CallFunc", event: "rang" }),
  ],
  machines: [
    { name: "across", start: "on", states: [{ name: "on", clip: "roll" }] },
    {
      name: "up",
      start: "on",
      on: { ring: "rung" },
      states: [
        { name: "on", clip: "rise" },
        { name: "rung", clip: "ring" },
      ],
    },
  ],
};

const assetOf = (json) => Object.assign(new JsonAsset(), { name: "ball", uuid: "1", json });

function playerWith(properties, name = "ball") {
  const [top, ball] = [new Node("top"), new Node(name)];
  top.addChild(ball);
  const player = top.addComponent(ActionlinePlayer);
  return { ball, player: Object.assign(player, { file: assetOf(FILE), buildScene: false }, properties) };
}

test.each([
  [{}, 50, 50],
  [{ machine: "up " }, 0, 50],
  [{ clip: "roll" }, 50, 0],
  [{ file: assetOf({ ...FILE, machines: [] }) }, 50, 0],
])("the component with %j plays on the nodes that are named after the file's", async (properties, x, y) => {
  const { player, ball } = playerWith(properties);
  await player.ready;
  director.tick(0.5);
  expect(ball.position).toMatchObject({ x, y });
  player.onDestroy();
  director.tick(0.25);
  expect(ball.position).toMatchObject({ x, y });
});

test("it pauses while it is disabled, takes a Button's signal, and emits events on its node", async () => {
  const { player, ball } = playerWith({ options: { speed: 2 } });
  await player.ready;
  player.onDisable();
  director.tick(9);
  player.onEnable();
  director.tick(0.125);
  expect(ball.position.x).toBe(25);
  player.sendSignal(undefined, "ring");
  await player.ready;
  director.tick(0.125);
  expect(player.node.emitted).toContainEqual([
    ActionlinePlayer.EventType.EVENT,
    expect.objectContaining({ event: "rang" }),
  ]);
  player.onDestroy();
});

test("each of its fields for the inspector has a default", () => {
  const player = new ActionlinePlayer();
  expect(Object.keys(inspected)).toContain("file");
  expect(Object.keys(inspected).filter((name) => player[name] === undefined)).toEqual([]);
});

test.each([
  [{ file: null }, "ball", 'no "File"'],
  [{ machine: "acros" }, "ball", 'did you mean "across"'],
  [{ clip: "rol" }, "ball", 'did you mean "roll"'],
  [{}, "Ball", 'no node here is named after one of the file\'s, such as "ball"'],
  [{ buildScene: true }, "ball", "scenes are built only in a browser, and this platform lacks a 2D canvas"],
])("with %j it names its node and the cause", async (properties, name, cause) => {
  const reportError = vi.fn();
  vi.stubGlobal("reportError", reportError);
  const { player } = playerWith(properties, name);
  const { message } = await player.ready.catch((error) => error);
  expect(message).toMatch(/^Actionline on the node "top": /);
  expect([message, reportError.mock.calls.length]).toEqual([expect.stringContaining(cause), 1]);
  player.onDestroy();
});

/** Every canvas is one pixel of half clear orange. */
function inBrowser() {
  const getImageData = () => ({ data: Uint8ClampedArray.of(255, 100, 0, 128) });
  const context = new Proxy({ getImageData }, { get: (own, key) => own[key] ?? (() => {}) });
  const createElement = () => ({ getContext: () => context });
  vi.stubGlobal("document", { baseURI: "https://game.test/", fonts: { check() {} }, createElement });
}

test("a built node's sprite carries the tint, opacity and flash above it, and goes with its scene", async () => {
  inBrowser();
  const canvas = new Node();
  canvas.addComponent(RenderRoot2D);
  const ball = { id: "ball", kind: "rect", width: 40, height: 20, anchorY: 0 };
  const flashes = [{ target: "hand", action: { type: "FlashTo", duration: 1, amount: 1 } }];
  const nodes = [{ id: "hand", g: 0, flashColor: "#0000ff", children: [ball] }];
  const file = { format: "actionline", version: 2, nodes, clips: [{ name: "hit", tracks: flashes }] };
  const scene = buildScene(canvas, await loadExport(file));
  canvas.addComponent(UIOpacity).opacity = 200;
  scene.play();
  director.tick(0.25);
  const node = scene.node("ball");
  const [sprite, light] = node.getComponentsInChildren(Sprite);
  const textures = [sprite, light].map(({ spriteFrame }) => spriteFrame.texture);
  expect(node.getComponent(UITransform)).toMatchObject({ width: 40, height: 20, anchorX: 0.5, anchorY: 0 });
  expect(sprite.node).toMatchObject({ position: { x: -20, y: 20 }, scale: { x: 40, y: 20 } });
  expect([sprite.color, light.color]).toEqual([new Color(150, 0, 150), new Color(0, 0, 50)]);
  expect(textures.map(({ pixels }) => pixels)).toEqual([
    [128, 50, 0, 128],
    [128, 128, 128, 0],
  ]);
  scene.reset();
  director.tick(0);
  expect([sprite.color, light.node.active]).toEqual([new Color(200, 0, 200), false]);
  scene.destroy();
  expect([...textures, node].map(({ isValid }) => isValid)).toEqual([false, false, false]);
  expect(director.eventNames()).toEqual([]);
});

test("copies of the game's own sprite follow their emitter among its siblings, and leave with the clip", () => {
  const [parent, ball, last, coin] = [new Node(), new Node(), new Node(), new Node()];
  for (const node of [ball, last]) parent.addChild(node);
  const size = { width: 40, height: 60 };
  const spriteFrame = { rect: size, originalSize: size, offset: { x: 0, y: 0 } };
  Object.assign(coin.addComponent(UITransform), size);
  const template = Object.assign(coin.addComponent(Sprite), { spriteFrame });
  const emit = { type: "Emit", template: "coin", count: 2, each: 0.25, child: { type: "MoveBy", duration: 1, y: 100 } };
  const project = loadProject({
    ...FILE,
    nodes: [{ id: "ball" }, { id: "coin" }],
    machines: [],
    clips: [clip("c", emit)],
  });
  const playback = bindClip(project, { targets: { ball, coin } });
  director.tick(0.5);
  const copies = parent.children[1].getComponentsInChildren(Sprite);
  expect([template.enabled, parent.children.indexOf(last)]).toEqual([false, 2]);
  expect(copies.map(({ node, spriteFrame }) => ({ spriteFrame, ...node }))).toMatchObject(
    [80, 55].map((y) => ({ spriteFrame, position: { x: -20, y }, scale: { x: 40, y: 60 } })),
  );
  playback.stop();
  director.tick(0);
  expect([parent.children.length, director.eventNames()]).toEqual([2, []]);
});

test("a folder export's files are found in its bundle, under the names that the build gave them", async () => {
  const asked = [];
  inBrowser();
  vi.stubGlobal(
    "Image",
    class {
      set src(address) {
        asked.push(address);
        this.onload();
      }
    },
  );
  const withImage = (uri) => assetOf({ ...FILE, assets: [{ id: "art", uri }] });
  await expect(loadExport(withImage("ball.png"))).rejects.toThrow('ball: it needs "ball.png": put its folder in');
  const infos = [JsonAsset, Object].map((ctor) => ({ path: "anim/ball", ctor }));
  assetManager.bundles.push({
    name: "resources",
    getAssetInfo: () => infos[0],
    getDirWithPath: () => infos,
    load: (_path, kind, done) =>
      done(null, kind === JsonAsset ? withImage("ball.png") : { nativeUrl: "native/a1.png" }),
  });
  await loadExport("anim/ball", { bundle: assetManager.bundles[0] });
  await loadExport(withImage("../anim/./ball.png"));
  expect(asked).toEqual(["https://game.test/native/a1.png", "https://game.test/native/a1.png"]);
  await expect(loadExport(withImage("lost.png"))).rejects.toThrow('"anim/lost.png" is not in the bundle "resources"');
});

function imageOf(size, alphaAt) {
  const data = new Uint8ClampedArray(4 * size * size);
  for (let at = 0; at < size * size; at++)
    data[4 * at + 3] = 255 * alphaAt((at % size) + 0.5, Math.floor(at / size) + 0.5);
  return { data, width: size, height: size };
}

const areaOf = (polygons) =>
  polygons.reduce((sum, points) => {
    const twice = points.reduce((own, [x, y], at) => own + x * points.at(at - 1)[1] - y * points.at(at - 1)[0], 0);
    return sum + Math.abs(twice) / 2;
  }, 0);

test("a ring's stencil has its area and its hole, in far fewer points than it has rows", () => {
  const ring = imageOf(200, (x, y) => 20.5 - Math.abs(Math.hypot(x - 100, y - 100) - 70));
  const { polygons, isSoft } = outlineOf(ring);
  expect(areaOf(polygons) / (Math.PI * (90 ** 2 - 50 ** 2))).toBeCloseTo(1, 1.5);
  const distances = polygons.flat().map(([x, y]) => Math.hypot(x - 100, y - 100));
  expect([Math.min(...distances) > 49, distances.length < 180, isSoft]).toEqual([true, true, false]);
  expect(areaOf(polygons.map((points) => cut(points, 0, 100, 1))) / areaOf(polygons)).toBeCloseTo(0.5, 2);
});

test("a fade is known to be soft, and a clear picture has no stencil", () => {
  expect(outlineOf(imageOf(64, (x) => x / 64)).isSoft).toBe(true);
  expect(outlineOf(imageOf(64, () => 0))).toEqual({ polygons: [], isSoft: false });
});
