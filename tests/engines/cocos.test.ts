import {
  blink,
  callFunc,
  delayTime,
  fadeTo,
  flipX,
  hide,
  loadProject,
  moveTo,
  removeSelf,
  rotateBy,
  scaleTo,
  sequence,
  setOrder,
  setText,
  show,
  skewTo,
  spawn,
  stagger,
  tintTo,
  tween,
} from "@actionline/core";
import { bindAnimator, bindClip } from "@actionline/core/cocos";
import { transformWithOxc } from "vite";
import { afterEach, expect, test, vi } from "vitest";
import { sampleProject, snippetsIn } from "../snippets";
import { CLOCK_CASES, gameOn } from "./clock-cases.js";
import {
  Color,
  Component,
  classes,
  clockCaseHooks,
  director,
  Label,
  ModelRenderer,
  Node,
  RichText,
  Sprite,
  System,
  UIOpacity,
  UISkew,
  UITransform,
} from "./fake-cc";

vi.mock("cc", () => import("./fake-cc"));

const started = [];

afterEach(() => {
  for (const playback of started.splice(0)) playback.stop();
  classes["cc.UISkew"] = UISkew;
  vi.restoreAllMocks();
});

const { tick } = clockCaseHooks;

const isListening = () => director.systems.some(({ update }) => update !== System.prototype.update);

function nodeWith(components = [], parent = undefined) {
  const node = new Node();
  for (const kind of components) node.addComponent(kind);
  parent?.addChild(node);
  return node;
}

function play(target, action, node, more = {}) {
  const nodes = [{ id: "top", children: [{ id: "inner", text: "{n} up", fillBy: "n" }] }];
  const project = loadProject({
    format: "actionline",
    version: 1,
    nodes,
    clips: [{ name: "c", tracks: [{ target, action }] }],
  });
  started.push(bindClip(project, { targets: { [target]: node }, ...more }));
  return started.at(-1);
}

test("a top-level node counts from the stage's middle, turns the other way, and keeps its z", () => {
  const node = nodeWith();
  node.setPosition(0, 0, 7);
  play("top", spawn(moveTo(1, 0, 640), rotateBy(1, 90), scaleTo(1, 3, 5), fadeTo(1, 55), skewTo(1, 20, -10)), node);
  tick(0.5);
  expect(node).toMatchObject({ position: { x: -240, y: 160, z: 7 }, angle: -45, scale: { x: 2, y: 3, z: 1 } });
  expect([node.getComponent(UIOpacity).opacity, node.getComponent(UISkew)]).toMatchObject([155, { x: 10, y: -5 }]);
});

test("an inner node counts from its parent, and gets no component that it does not need", () => {
  const node = nodeWith();
  play("inner", moveTo(1, 30, 40), node).finish();
  expect([node.position, node.components]).toEqual([{ x: 30, y: 40, z: 0 }, []]);
});

test("a flip mirrors the scale, the anchor and the skew, and the pose does not show it", () => {
  const node = nodeWith([UITransform]);
  node.getComponent(UITransform).anchorX = 0.25;
  const playback = play("top", sequence(skewTo(1, 20, 0), flipX(true), scaleTo(1, 2, 2)), node);
  const state = () => [node.scale.x, node.getComponent(UITransform).anchorX, node.getComponent(UISkew).x];
  playback.finish();
  expect([state(), playback.pose("top")]).toMatchObject([[-2, 0.75, -20], { scaleX: 2, skewX: 20, flipX: true }]);
  playback.seek(0.5);
  expect(state()).toEqual([1, 0.25, 10]);
});

test("a tint carries down, over the colours that the children have", () => {
  const group = nodeWith();
  const sprite = nodeWith([Sprite], nodeWith([], group)).getComponent(Sprite);
  sprite.color = new Color(200, 100, 255, 30);
  const playback = play("top", tintTo(1, 0, 255, 51), group);
  playback.finish();
  expect(sprite.color).toEqual(new Color(0, 100, 51, 30));
  playback.seek(0);
  expect(sprite.color).toEqual(new Color(200, 100, 255, 30));
});

test("without UISkew, a skew is said once, and the rest of the clip plays", () => {
  delete classes["cc.UISkew"];
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const node = nodeWith();
  const playback = play("inner", spawn(skewTo(1, 20, 0), moveTo(1, 40, 0)), node);
  tick(0.25);
  tick(0.25);
  expect([node.position.x, playback.pose("inner").skewX]).toEqual([20, 10]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("no UISkew")]]);
});

test("a hidden node is clear and takes no touches, and its components go on", () => {
  const node = nodeWith([Component, UIOpacity]);
  const child = nodeWith([UITransform, ModelRenderer], node);
  const onDisable = (node.components[0].onDisable = vi.fn());
  node.getComponent(UIOpacity).opacity = 200;
  const playback = play("top", sequence(blink(1, 1), hide(), fadeTo(1, 100), show(), delayTime(1)), node);
  const at = (time) =>
    playback.seek(time) ?? [
      node.getComponent(UIOpacity).opacity,
      playback.pose("top").opacity,
      child.getComponent(UITransform).hitTest(),
      child.getComponent(ModelRenderer).enabled,
    ];
  expect([0.25, 0.75, 1.5, 2.5].map(at)).toEqual([
    [0, 200, false, false],
    [200, 200, true, true],
    [0, 150, false, false],
    [100, 100, true, true],
  ]);
  expect(onDisable).not.toHaveBeenCalled();
});

test("the game shows a hidden node with an opacity, and a removed one with `active`", () => {
  const [hidden, removed] = [nodeWith([UITransform]), nodeWith([UITransform])];
  play("top", hide(), hidden);
  play("top", sequence(hide(), delayTime(1), removeSelf()), removed);
  tick(2);
  hidden.getComponent(UIOpacity).opacity = 255;
  removed.active = true;
  for (const node of [hidden, removed])
    expect([node.getComponent(UIOpacity).opacity, node.getComponent(UITransform).hitTest()]).toEqual([255, true]);
});

test("a tint multiplies a label's colours, so a flash that ends on white leaves them as they were", () => {
  const label = nodeWith([Label]).getComponent(Label);
  Object.assign(label, { color: new Color(255, 204, 0), outlineColor: new Color(0, 100, 100) });
  const playback = play("top", sequence(tintTo(1, 255, 0, 255), tintTo(1, 255, 255, 255)), label.node);
  tick(1);
  expect([label.color, label.outlineColor]).toEqual([new Color(255, 0, 0), new Color(0, 0, 100)]);
  playback.finish();
  expect([label.color, label.outlineColor]).toEqual([new Color(255, 204, 0), new Color(0, 100, 100)]);
});

test("a button's own colour does not stay on its label after a tint is reverted", () => {
  const button = nodeWith([Sprite]).getComponent(Sprite);
  const label = nodeWith([Label], button.node).getComponent(Label);
  button.color = new Color(0, 100, 200);
  label.color = new Color(255, 204, 50);
  const playback = play("top", tintTo(1, 0, 50, 255), button.node);
  tick(1);
  expect([button.color, label.color]).toEqual([new Color(0, 50, 255), new Color(255, 102, 50)]);
  playback.revert();
  expect([button.color, label.color]).toEqual([new Color(0, 100, 200), new Color(255, 204, 50)]);
});

test("a RichText shows a text as it is typed, keeps its tint, and gets its own markup back", () => {
  const rich = nodeWith([RichText]).getComponent(RichText);
  rich.string = "<b>Old</b> &lt;3";
  const text = '<on click="buy">a</on> > &lt; &quot; &amp;';
  const playback = play("top", sequence(tintTo(1, 255, 0, 0), setText(text), delayTime(1)), rich.node);
  tick(1.5);
  const labels = rich.node.getComponentsInChildren(Label);
  expect([labels.map(({ string }) => string).join(""), labels[0].color]).toEqual([text, new Color(255, 0, 0)]);
  playback.revert();
  expect(rich.string).toBe("<b>Old</b> &lt;3");
});

test("frames come from the list or the atlas, with or without an extension", () => {
  const node = nodeWith([Sprite]);
  const sprite = node.getComponent(Sprite);
  const [own, listed, packed] = ["own", "a", "b"].map((name) => ({ name }));
  Object.assign(sprite, {
    spriteFrame: own,
    spriteAtlas: { getSpriteFrame: (name) => (name === "b" ? packed : null) },
  });
  const action = { type: "Animate", frames: ["a.png", "b.png"], frameDuration: 1, restoreOriginalFrame: true };
  const playback = play("top", action, node, { frames: [listed] });
  expect([0, 1, 2].map((time) => playback.seek(time) ?? sprite.spriteFrame)).toEqual([listed, packed, own]);
});

test("a Tween shows in a label and in a filled sprite", () => {
  const [label, bar] = [nodeWith([Label]), nodeWith([Sprite])];
  bar.getComponent(Sprite).type = Sprite.Type.FILLED;
  for (const node of [label, bar]) play("inner", { type: "Tween", duration: 1, property: "n", to: 1 }, node);
  tick(0.75);
  expect([label.getComponent(Label).string, bar.getComponent(Sprite).fillRange]).toEqual(["1 up", 0.75]);
});

test("a SetText on a node that cannot show it is a warning", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  play("inner", moveTo(1, 0, 0), nodeWith()).finish();
  expect(warn).not.toHaveBeenCalled();
  play("inner", setText("Go"), nodeWith()).finish();
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"inner", which holds no text')]]);
});

test("it leaves the director when its clip ends, or its node is destroyed", async () => {
  const [removed, destroyed] = [nodeWith(), nodeWith()];
  const playbacks = [play("top", removeSelf(), removed), play("top", moveTo(9, 0, 0), destroyed)];
  destroyed.destroy();
  tick(0.1);
  expect([removed.active, isListening()]).toEqual([false, false]);
  expect(await Promise.all(playbacks.map(({ finished }) => finished))).toEqual([true, false]);
});

test("the snippet of the docs staggers over the node's own children", async () => {
  const [snippet] = snippetsIn("ts", "docs/creator.md").filter((code) => code.includes("bindClip"));
  const { code } = await transformWithOxc(snippet, "snippet.ts");
  const body = code.replace(/^import .*$/gm, "").replace("export function", "return function");
  const showMenu = new Function("loadProject", "bindClip", body)(loadProject, bindClip);
  const buttons = nodeWith();
  const rows = Array.from({ length: 30 }, () => nodeWith([], buttons));
  const playback = showMenu({ json: sampleProject("menu") }, buttons);
  const opacities = () => [rows[0], rows[29]].map((row) => row.getComponent(UIOpacity).opacity);
  tick(1.5);
  expect(opacities()).toEqual([255, 0]);
  playback.finish();
  expect(opacities()).toEqual([255, 255]);
});

test.each(CLOCK_CASES)("%s", async (_, run, expected) => {
  const reported = [];
  vi.stubGlobal("reportError", ({ message }) => reported.push(message));
  const rules = gameOn({ ...clockCaseHooks, bindClip, reported });
  const result = await run(rules);
  rules.stopAll();
  vi.unstubAllGlobals();
  expect([result, reported, isListening()]).toEqual([expected, [], false]);
});

/** Three sibling nodes, and a player of tracks on them. `drawn()` gives their names from back to front. */
function hand({ version = 2, orders = [], parent = nodeWith() } = {}) {
  const children = ["a", "b", "c"].map((id, i) => ({ id, drawOrder: orders[i] }));
  const targets = { hand: parent };
  for (const { id } of children) targets[id] = Object.assign(nodeWith([], parent), { name: id });
  const start = (target, action, options) => {
    const clips = [{ name: "c", tracks: [{ target, action }] }];
    const project = loadProject({ format: "actionline", version, nodes: [{ id: "hand", children }], clips });
    return started[started.push(bindClip(project, { targets, ...options })) - 1];
  };
  return { targets, start, drawn: () => parent.children.map(({ name }) => name).join("") };
}

test("a draw order moves a node among its siblings, and back to its own place", () => {
  const { start, drawn } = hand();
  const playback = start("a", sequence(delayTime(1), setOrder(1), delayTime(1), setOrder(0), delayTime(1)));
  const at = (time) => playback.seek(time) ?? drawn();
  expect([1.5, 2.5, 1.5, 0.5, 1.5].map(at)).toEqual(["bca", "abc", "bca", "abc", "bca"]);
  playback.revert();
  expect(drawn()).toBe("abc");
});

test("it goes back between its old neighbours when the game has removed and added others", () => {
  const { start, drawn, targets } = hand();
  const playback = start("b", setOrder(1));
  const { children } = targets.hand;
  children.splice(children.indexOf(targets.a), 1);
  nodeWith([], targets.hand).name = "d";
  playback.revert();
  expect(drawn()).toBe("bcd");
});

test("a frame sorts siblings once for all its clips, and before a handler looks", () => {
  const { start, drawn } = hand();
  const seen = [];
  for (const id of "abc") start(id, sequence(delayTime(1), setOrder(1), delayTime(1)));
  const moves = vi.spyOn(Node.prototype, "setSiblingIndex");
  tick(1.5);
  expect([drawn(), moves.mock.calls]).toEqual(["abc", []]);
  moves.mockRestore();
  tick(1);
  start("a", sequence(delayTime(1), setOrder(2), callFunc("up")), { onEvent: () => seen.push(drawn()) });
  tick(2);
  expect(seen).toEqual(["bca"]);
});

test("the file's draw orders count too, and a Stagger goes by the order in which the game added the nodes", () => {
  const { start, drawn, targets } = hand({ orders: [2] });
  start("b", setOrder(1));
  expect(drawn()).toBe("cba");
  start("hand", stagger(1, moveTo(1, 10, 0))).seek(1.5);
  expect(["a", "b", "c"].map((id) => targets[id].position.x)).toEqual([10, 5, 0]);
});

test("a child cannot go behind its parent's own sprite, and that is said once", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  hand().start("c", setOrder(-1));
  expect(warn).not.toHaveBeenCalled();
  const { start, drawn } = hand({ parent: nodeWith([Sprite]) });
  start("c", setOrder(-1));
  start("b", setOrder(-2));
  expect([drawn(), warn.mock.calls]).toEqual(["bca", [[expect.stringContaining("behind its parent")]]]);
  warn.mockRestore();
});

test("in a version 1 file, drawOrder is a number of the game's own", () => {
  const { start, drawn, targets } = hand({ version: 1, orders: [2] });
  start("b", tween(1, "drawOrder", 0, -4)).finish();
  expect([drawn(), targets.b.drawOrder]).toEqual(["abc", -4]);
});

test("an animator runs a machine on the director's clock, ends at rest, and goes with its node", () => {
  const node = nodeWith();
  node.setPosition(5, 7, 0);
  const heard = [];
  const action = sequence({ type: "Sound", asset: "tap" }, moveTo(1, 0, 0));
  const project = loadProject({
    format: "actionline",
    version: 2,
    assets: [{ id: "tap", uri: "tap.wav" }],
    nodes: [{ id: "a" }],
    clips: [{ name: "sink", tracks: [{ target: "a", action }] }],
    machines: [
      {
        name: "m",
        start: "up",
        on: { tap: "down" },
        states: [{ name: "up" }, { name: "down", clip: "sink", next: "up" }],
      },
    ],
  });
  const animator = bindAnimator(project, { targets: { a: node }, onEvent: ({ data }) => heard.push(data.asset) });
  for (let tap = 0; tap < 5; tap++) {
    animator.send("tap");
    tick(0.3);
  }
  expect([animator.state("m"), heard.length, node.position.y < -50]).toEqual(["down", 5, true]);
  tick(1);
  expect([animator.state("m"), node.position.x, node.position.y]).toEqual(["up", 5, 7]);
  node.destroy();
  tick(1);
  const { time } = animator;
  tick(1);
  expect(animator.time).toBe(time);
});
