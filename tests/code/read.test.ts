import { EASE_NAMES } from "@actionline/core/authoring";
import { keptCode } from "@actionline/core/code";
import { readCode } from "@actionline/core/read-code";
import { describe, expect, test } from "vitest";
import { playProject } from "../core/helpers";
import { read, writeAll } from "./helpers";
import { CPP, CREATOR, JS, LUA } from "./snippets";

const actionOf = async (text, options) => (await read(text, options)).action;
const move = (duration, x, y) => ({ type: "MoveBy", duration, x, y });

describe("whole files", () => {
  test("C++: variables, vectors, constants, callbacks, parameters and placeholders", async () => {
    const { project, said } = await read(CPP);
    expect(project.clips.map(({ name }) => name)).toEqual(["jump"]);
    const [jump] = project.clips;
    expect(project.nodes).toEqual([{ id: "_sprite" }, { id: "this" }]);
    expect(jump.tracks[0]).toEqual({
      target: "_sprite",
      action: { type: "Spawn", name: "Starting pose", children: [{ type: "ScaleTo", duration: 0, x: 0, y: 0 }] },
    });
    expect(jump.params).toEqual({
      "size.width": 960,
      _wait: 0.5,
      "distance / _speed": 1,
      "target.x": 480,
      "target.y": 320,
      "CCRANDOM_0_1()": 0.5,
      distance: 200,
    });
    expect(jump.tracks[1].action.children).toEqual([
      { type: "DelayTime", duration: { param: "_wait" } },
      { type: "DelayTime", duration: { param: "_wait", plus: 0.5 } },
      { ...move(0.2, { param: "size.width", times: -0.5 }, 3), ease: "BackOut" },
      move(0.2, { param: "size.width", times: 0.5 }, -3),
    ]);
    expect(jump.tracks[2].action.children).toMatchObject([
      { type: "MoveTo", x: { param: "target.x" } },
      { type: "CallFunc", event: "landed" },
      { type: "CallFunc", event: "hit" },
      { type: "Sequence", children: [{ angle: 5 }, { angle: -5 }] },
      { type: "Animate", frames: [] },
      { type: "JumpBy", duration: { param: "CCRANDOM_0_1()", times: 2 }, x: { param: "distance" }, y: 80 },
    ]);
    expect(said("skipped")).toEqual(["24: addChild(_shadow): it is not an action"]);
    expect(
      said("guessed")
        .filter((line) => /placeholder|waits/.test(line))
        .map((line) => Number.parseInt(line, 10)),
    ).toEqual([30]);
    const { code } = writeAll(project, "cpp");
    const kept = [
      'CallFunc::create([this]() { dust("(puff"); }),',
      "CallFuncN::create(CC_CALLBACK_1(Hero::hit, this)),",
      "Animate::create(_walk),",
    ];
    for (const source of kept) expect(code).toContain(source);
    const waiting = jump.tracks[2].action.children[4];
    expect(keptCode({ ...waiting, frames: ["walk.png"] })).toBeUndefined();
  });

  test("Lua: tables, loops, local functions and the transition module", async () => {
    const { project, clip, said } = await read(LUA);
    expect(clip).toMatchObject({ name: "show", params: { delay: 0.25, "display.cx": 480, "display.height": 640 } });
    expect(clip.tracks).toMatchObject([
      {
        target: "panel",
        action: {
          children: [
            { children: [{}, { duration: 0.6, ease: { type: "ElasticOut", period: 0.5 } }] },
            { event: "shown" },
          ],
        },
      },
      { target: "left", action: { type: "MoveTo", duration: 1 } },
      { target: "right", action: { type: "MoveTo", duration: 2 } },
      { target: "icon", action: { children: [{ type: "MoveTo", x: 10, ease: "BackOut" }, { event: "arrived" }] } },
    ]);
    expect(said("skipped")).toEqual([]);
    expect(writeAll(project, "lua").code).toContain("cc.CallFunc:create(function() self:listen() end)");
  });

  test("cocos2d-js: methods of actions, members' defaults, and both sides of an if", async () => {
    const { clip, said } = await read(JS);
    expect(clip.params).toEqual({ time: 0.5, speed: 3 });
    expect(clip.tracks).toMatchObject([
      {
        target: "hero",
        action: {
          type: "RepeatForever",
          child: {
            children: [
              { x: 10, ease: "BackOut" },
              { x: -10, ease: "BackIn" },
              { height: 3, jumps: 4 },
              { event: "done" },
            ],
          },
        },
      },
      { target: "flag", action: { type: "FadeIn" } },
      { target: "flag", action: { type: "FadeOut", disabled: true } },
    ]);
    expect(said("guessed").at(-1)).toMatch(/^9: .*this\.won.*disabled/);
  });

  test("Creator: union, repeat, parallel and the counter-clockwise angle", async () => {
    const { project, clip } = await read(CREATOR);
    expect(clip).toMatchObject({
      name: "collect",
      params: { duration: 2 },
      tracks: [{ target: "glow" }, { target: "node" }],
    });
    const player = playProject(project);
    player.step(9);
    expect(player.fired.map(({ event, time }) => [event, time])).toEqual([
      ["vanish", 0.5],
      ["add", 3.5],
    ]);
    expect(player.at(2.5, "node")).toMatchObject({ x: 0, y: 90, rotation: -360, scaleX: 2, scaleY: 3 });
    expect(writeAll(project, "js").code).toContain("cc.callFunc(() => { this.score.add(1); })");
  });
});

test.each([
  ["s->runAction(CCMoveBy::actionWithDuration(1.0f, ccp(10, -20)));", move(1, 10, -20)],
  ["s->runAction(ax::MoveBy::create(1, ax::Vec2{1.f, 2}));", move(1, 1, 2)],
  ["MoveBy::create((float)3 / 2 + 1, Vec2(1, 2) * 3 - Vec2::ONE)", move(2.5, 2, 5)],
  ["int n = 7; Vec2 p; p.y = n / 2; p.x += -n % 4; MoveBy::create(sqrtf(4), p);", move(2, -3, 3)],
  ["const float w = 4; auto a = MoveBy::create((w) - 1, ccpAdd(CCPointZero, CCPointMake(1, 2)));", move(3, 1, 2)],
  ["cc.MoveBy:create(2 ^ -1, cc.pMul(cc.p(1, 2), 3))", move(0.5, 3, 6)],
  ["n:runAction(CCMoveBy:create(1, ccp(-7 % 4, 0x10)))", move(1, 1, 16)],
  ["const d = 1e-1; cc.moveBy(d * 3, cc.v2(1, 2).mul(2))", move(0.3, 2, 4)],
  ["n.runAction(cc.moveBy(1, { x: 1, y: Math.round(Math.PI) }).clone())", move(1, 1, 3)],
  ["pop() { this.node.runAction(cc.moveBy(1, 2, 3)); }", move(1, 2, 3)],
  ["pop: function () { this.node.runAction(cc.moveBy(1, 2, 3)); },", move(1, 2, 3)],
  ["```cpp\nn->runAction(MoveBy::create(1,\u00a0Vec2(2, 3)));\n```", move(1, 2, 3)],
  ["MoveBy::create(1, Vec3(1, 2, 3))", move(1, 1, 2)],
  ["RotateBy::create(1, Vec3(0, 0, 90))", { type: "RotateBy", duration: 1, angle: 90 }],
  ["TintTo::create(1, Color3B::RED)", { type: "TintTo", duration: 1, r: 255, g: 0, b: 0 }],
  ["FadeTo::create(-1, 300)", { type: "FadeTo", duration: 0, opacity: 255 }],
  ["ProgressFromTo::create(2, 10, 90)", { type: "Tween", duration: 2, property: "percentage", from: 10, to: 90 }],
  ['cc.actionTween(1, "fill", 0, 1)', { type: "Tween", duration: 1, property: "fill", from: 0, to: 1 }],
  [
    "cc.rotateBy(1, 9).repeat(2).easing(cc.easeIn(3))",
    { type: "Repeat", times: 2, child: { type: "RotateBy", duration: 1, angle: 9, ease: { type: "In", rate: 3 } } },
  ],
  // The engine's newer eases keep their direction when reversed.
  [
    "EaseCubicActionIn::create(RotateBy::create(1, 9))->reverse()",
    { type: "RotateBy", duration: 1, angle: -9, ease: "CubicIn" },
  ],
  ["cc.tween(n).to(1, { y: 5 }).start()", { type: "MoveTo", duration: 1, y: 5 }],
  ["cc.tween(n).to(1, { scaleX: 5 }).start()", { type: "ScaleTo", duration: 1, x: 5 }],
  ["cc.tween(n).to(1, { angle: 90 }).start()", { type: "RotateTo", duration: 1, angle: -90 }],
  ["cc.tween(n).by(1, { rotation: 90 }).start()", { type: "RotateBy", duration: 1, angle: 90 }],
  ["tween(n).by(1, { eulerAngles: v3(0, 0, 30) }).start()", { type: "RotateBy", duration: 1, angle: -30 }],
  [
    "ccBezierConfig c; c.endPosition = Vec2(5, 6); c.controlPoint_1 = Vec2(1, 2); c.controlPoint_2 = Vec2(3, 4); BezierTo::create(1, c);",
    { type: "BezierTo", duration: 1, c1: [1, 2], c2: [3, 4], x: 5, y: 6 },
  ],
  [
    `auto run = Animation::create();
    for (int i = 1; i <= 2; ++i) run->addSpriteFrame(cache->getSpriteFrameByName(StringUtils::format("run%02d.png", i)));
    run->setDelayPerUnit(1.0f / 4);
    s->runAction(Animate::create(run));`,
    { type: "Animate", frames: ["run01.png", "run02.png"], frameDuration: 0.25 },
  ],
])("%s", async (text, expected) => {
  expect(await actionOf(text)).toEqual(expected);
});

test("every ease is read in every spelling", async () => {
  const engineNames = {
    Quad: "QuadraticAction",
    Cubic: "CubicAction",
    Quart: "QuarticAction",
    Quint: "QuinticAction",
    Circ: "CircleAction",
    Expo: "Exponential",
  };
  for (const ease of EASE_NAMES.filter(
    (name) => name !== "Linear" && /^[A-Z][a-z]+(In|Out|InOut)$/.test(name) && name !== "InOut",
  )) {
    const [, family, mode] = /^(.+?)(InOut|In|Out)$/.exec(ease);
    const name = (engineNames[family] ?? family) + mode;
    for (const text of [
      `Ease${name}::create(FadeIn::create(1))`,
      `CCEase${name}::actionWithAction(CCFadeIn::actionWithDuration(1))`,
      `cc.Ease${name}:create(cc.FadeIn:create(1))`,
      `cc.fadeIn(1).easing(cc.ease${name}())`,
      `new cc.Ease${name}(cc.fadeIn(1))`,
    ]) {
      expect((await actionOf(text)).ease, text).toBe(ease);
    }
    const creator = family.toLowerCase() + mode;
    for (const easing of [`"${creator}"`, `easing.${creator}`, `cc.easing.${creator}`]) {
      const expected = family === "Elastic" ? { type: ease, period: 0.4 } : ease;
      expect((await actionOf(`tween(n).to(1, { x: 1 }, { easing: ${easing} }).start()`)).ease).toEqual(expected);
    }
  }
});

test("in a tween, repeat takes only the call before it, and by adds to a scale", async () => {
  const { project } = await read(
    "cc.tween(n).to(1, { scale: 2 }).by(1, { scale: 1 }).by(1, { x: 10 }).repeat(2).start()",
  );
  const player = playProject(project);
  expect(player.duration).toBe(4);
  expect(player.at(4, "n")).toMatchObject({ x: 20, scaleX: 3, scaleY: 3 });
});

test("what has no block keeps its length and its source, even through a variable", async () => {
  const { project, action } = await read(`auto flip = OrbitCamera::create(2, 1, 0, 0, 90, 0, 0);
    auto count = ActionFloat::create(1, 0, 50, [=](float value) { show(value); });
    card->runAction(Sequence::create(flip, flip->reverse(), RotateBy::create(3, Vec3(0, 90, 0)), count, _idle, nullptr));`);
  expect(action.children.map(({ type, duration }) => `${type} ${duration}`)).toEqual([
    "DelayTime 2",
    "DelayTime 2",
    "DelayTime 3",
    "Tween 1",
    "DelayTime 0.5",
  ]);
  action.children[3].to = 99;
  const { code } = writeAll(project, "cpp");
  expect(code).toContain("OrbitCamera::create(2, 1, 0, 0, 90, 0, 0)->reverse(),");
  expect(code).toContain("ActionFloat::create(1, 0, 99, [=](float value) { show(value); }),");
  expect(() => writeAll(project, "lua")).toThrow(/Placeholder "OrbitCamera.* stands for C\+\+ source/);
});

test("in a scene, receivers find their nodes, and setters become blocks", async () => {
  const scene = { nodes: [{ id: "left door", x: 7 }, { id: "hero" }] };
  const text =
    "leftDoor->setOpacity(0); leftDoor->runAction(MoveTo::create(1, Vec2(leftDoor->getPositionX(), 0))); runAction(Show::create()); coin->runAction(Hide::create());";
  const { project, clip } = await read(text, { scene, targets: { this: "hero" } });
  expect(clip.params).toEqual({ "left door.x": 7 });
  expect(clip.tracks.map(({ target }) => target)).toEqual(["left door", "left door", "hero", "coin"]);
  expect(clip.tracks[0].action.children[0]).toEqual({ type: "FadeTo", duration: 0, opacity: 0 });
  expect(project.nodes.at(-1)).toEqual({ id: "coin", x: 480, y: 320 });
});

test("a setter comes before an action that another node's track aims at its node", async () => {
  const text = "a.setScale(0); b.runAction(cc.targetedAction(a, cc.scaleTo(1, 4))); a.runAction(cc.show());";
  const { project } = await read(text, { scene: { nodes: [{ id: "a" }, { id: "b" }] } });
  expect(playProject(project).at(0.5).scaleX).toBe(2);
});

describe("nothing is dropped in silence", () => {
  test.each([
    ["a->runAction(Show::create());\nauto spare = FadeIn::create(1);", "skipped", /^2: FadeIn.*nothing runs/],
    ["a->runAction(Show::create());\na->stopAllActions();", "skipped", /^2: a->stopAllActions/],
    ["a->runAction(Show::create());\nif (false) b->runAction(x);", "skipped", /^2: runAction.*never reached/],
    ["a->runAction(Show::create());\na->runAction();", "skipped", /^2: .*no action to run/],
    ["tween(a)\n.to(1, { x: 1 }, { easing: (t) => t * t })\n.start()", "skipped", /^2: .*ease cannot be read/],
    ["tween(a)\n.to(1, { x: 1 }, { onUpdate() {} })\n.start()", "skipped", /^2: .*"onUpdate"/],
    ["tween(a).delay(1)\n.wiggle()\n.start()", "skipped", /^2: wiggle/],
    ["for (int i = 0; i < 999; i++) a->runAction(Show::create());", "skipped", /^1: .*after the first 200/],
    ["while (busy())\n  a->runAction(Show::create());", "guessed", /^1: .*read once/],
    ["a->runAction(\nMoveBy::create(1, Vec3(1, 2, 3)));", "guessed", /^2: .*only its 2D part/],
    [
      "a->runAction(Sequence::create(RepeatForever::create(FadeIn::create(1)), nullptr));",
      "guessed",
      /engine never plays/,
    ],
  ])("%s", async (text, kind, pattern) => {
    expect((await read(text)).said(kind)).toContainEqual(expect.stringMatching(pattern));
  });
});

test.each([
  [
    "a->runAction(MoveBy::create(1, Vec2(1, 2)));\n@@ not code )\nb->runAction(FadeOut::create(2));\nc->runAction(RotateBy::create(1, 3",
    "cpp",
  ],
  [
    "a:runAction(cc.MoveBy:create(1, cc.p(1, 2)))\nend @@ )\nb:runAction(cc.FadeOut:create(2))\nc:runAction(cc.RotateBy:create(1, 3",
    "lua",
  ],
  ["a.runAction(cc.moveBy(1, 1, 2));\n}} ## )\nb.runAction(cc.fadeOut(2));\nc.runAction(cc.rotateBy(1, 3", "js"],
])("broken code gives what can be read: %s", async (text, language) => {
  const reading = await read(text);
  expect(reading.language).toBe(language);
  expect(reading.clip.tracks).toEqual([
    { target: "a", action: move(1, 1, 2) },
    { target: "b", action: { type: "FadeOut", duration: 2 } },
    { target: "c", action: { type: "RotateBy", duration: 1, angle: 3 } },
  ]);
  expect(reading.said("guessed")).toContainEqual(expect.stringMatching(/^4: this is not whole/));
  expect(reading.said("skipped")).toContainEqual(expect.stringMatching(/^2: /));
});

test("text with no actions gives no clips, and nothing in a text is run", async () => {
  for (const text of ["", "Dear diary (again)", "// a->runAction(Show::create());", 'log("cc.moveBy(1, 2, 3)")']) {
    expect(await readCode(text)).toMatchObject({ clips: [], findings: [] });
  }
  const { clip } = await read(
    "n.runAction(cc.delayTime((() => { globalThis.wasRun = true; return 1; })())); __proto__.runAction(cc.delayTime(__proto__));",
  );
  expect(globalThis.wasRun).toBeUndefined();
  expect(clip.tracks[1].target).toBe("__proto__");
  expect(Object.hasOwn(clip.params, "__proto__")).toBe(true);
});
