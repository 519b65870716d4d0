import { describe, expect, test } from "vitest";
import { read } from "./helpers";

const turn = (duration, angle) => ({ type: "RotateBy", duration, angle });

const lastAction = async (text, options) => (await read(text, options)).project.clips.at(-1).tracks.at(-1).action;

test.each([
  "void Fan::init() { _turn = RotateBy::create(2, 90); }\nvoid Fan::blow() { a->runAction(_turn->clone()); }",
  "void Fan::init() { _turn = RotateBy::create(2, 90); }\nFan* Fan::make() { auto f = new Fan(); f->runAction(f->_turn); }",
  "Action* turn(int quarters) { return RotateBy::create(2, quarters * 90); }\nvoid f() { a->runAction(turn(1)); }",
  "Action* of(int kind) { switch (kind) { case 1: return Hide::create(); case 2: case 3: return RotateBy::create(2, 90); } }\nvoid f() { a->runAction(of(2)); }",
  'function of(kind) { switch (kind) { case "hide": return cc.hide(); default: return cc.rotateBy(2, 90); } }\nfunction f() { a.runAction(of("turn")); }',
  "function Fan:ctor() self.turn = cc.RotateBy:create(2, 90) end\nfunction Fan:blow() self:runAction(clone(self.turn)) end",
  "cc.Class({ turn(angle) { return cc.rotateBy(2, angle); }, blow() { this.node.runAction(this.turn(90)); } });",
  "a:runAction(cca.rotateBy(2, 90))",
])("%s", async (text) => {
  expect(await lastAction(text)).toEqual(turn(2, 90));
});

test("a sequence grows in a counted loop", async () => {
  const text = `var all = null;
    for (var n = 1; n <= 3; n++) all = all ? cc.sequence(all, cc.rotateBy(1, n)) : cc.rotateBy(1, n);
    a.runAction(all);`;
  expect(await lastAction(text)).toMatchObject({ children: [{ children: [turn(1, 1), turn(1, 2)] }, turn(1, 3)] });
});

test("quick-cocos's short names take opacities from 0 to 1", async () => {
  expect(
    await lastAction("a:runAction(cca.rep(cca.seq({ cca.fadeTo(1, 0.2), cca.backOut(cca.moveTo(1, 3, 4)) }), 2))"),
  ).toMatchObject({
    times: 2,
    child: { children: [{ opacity: 51 }, { type: "MoveTo", x: 3, y: 4, ease: "BackOut" }] },
  });
});

test("a member that the game changes one way or another takes the first, and says so", async () => {
  const { action, said } = await read(`cc.Class({
    ctor() { this.flap = new cc.Animation([cache.getSpriteFrame("up.png")], 1); },
    fly(fast) {
      if (fast) this.flap.setDelayPerUnit(0.1); else this.flap.setDelayPerUnit(0.5);
      a.runAction(cc.animate(this.flap));
    } });`);
  expect(action.frameDuration).toBe(0.1);
  expect(said("guessed")).toEqual(["4: flap is decided by the game: its first choice is taken"]);
});

test("2.x's strings name frames", async () => {
  const text = `CCAnimation* puff = CCAnimation::create(); CCString name;
    for (int i = 1; i < 3; i++) { name.initWithFormat("puff%d.png", i); puff->addSpriteFrameWithFileName(name.getCString()); }
    a->runAction(CCAnimate::create(puff));`;
  expect((await lastAction(text)).frames).toEqual(["puff1.png", "puff2.png"]);
});

test("a placeholder from a helper has the caller's arguments in its source", async () => {
  const text =
    'Action* wave(float t) { return EaseBackIn::create(Wave::create(t * 2, "t")); }\nvoid f() { a->runAction(wave(1 + 2)); }';
  const { action, said } = await read(text);
  expect(action).toMatchObject({ duration: 6, code: { source: 'Wave::create((1 + 2) * 2, "t")' } });
  expect(said("understood")).toContain('2: a track on "a": DelayTime, with only placeholders');
});

test.each(["Math.random() * room.width", "rand() % 10", "nextOffset()"])("two draws of %s stay two", async (draw) => {
  const { x, y } = await lastAction(`a.runAction(cc.moveBy(1, ${draw}, ${draw}));`);
  expect(x.param).not.toBe(y.param);
});

test("Creator's random numbers start in the middle of their range", async () => {
  const { clip } = await read("a.runAction(cc.moveBy(1, cc.randomMinus1To1() * 50, cc.random0To1() * 50));");
  expect(Object.values(clip.params)).toEqual([0, 0.5]);
});

test("one draw that is used twice stays one", async () => {
  const { x, y } = await lastAction("var size = Math.random(); a.runAction(cc.scaleTo(1, size, size));");
  expect(x).toEqual(y);
});

test.each([
  "var gaps = 0; for (var cell of cells) { if (!cell) gaps++; else if (gaps > 0) a.runAction(cc.rotateBy(2, 90)); }",
  "var hits = []; if (hit) hits.push(1); if (hits.length == 0) a.runAction(cc.rotateBy(2, 90));",
  "var cards = []; function f() { for (var i = 0; i < cards.length; i++) a.runAction(cc.rotateBy(2, 90)); }",
])("a test on what the game counts is left open: %s", async (text) => {
  expect(await lastAction(text)).toEqual(turn(2, 90));
});

test("cases that fall into switches in switches are read to the end", async () => {
  const level = "switch (k) { case 1: x = 1; case 2: x = 2; case 3: x = 3; case 4: ";
  const { clip } = await read(`function f() { ${level.repeat(20)}${"}".repeat(20)} a.runAction(cc.rotateBy(2, 90)); }`);
  expect(clip.tracks).toEqual([{ target: "a", action: turn(2, 90) }]);
});

describe("other files", () => {
  const otherFiles = [
    { name: "src/Tuning.h", text: "#define FRAMES 2\nconst float kDelay = 0.25f;\nstatic int laps = 0;" },
    {
      name: "src/Art.cpp",
      text: `Animation* Art::frames(std::string name, int count, float delay) {
        auto all = Animation::create();
        for (int i = 1; i <= count; i++) all->addSpriteFrame(cache->getSpriteFrameByName(name + std::to_string(i)));
        all->setDelayPerUnit(delay);
        return all;
      }
      Action* Art::wobble() { return RotateBy::create(1, _angle); }
      void Art::load() { AnimationCache::getInstance()->addAnimation(frames("boom", 3, 0.5f), "boom"); }
      void Art::show() { logo->runAction(FadeIn::create(1)); }`,
    },
    { name: "Art.lua", text: "function wobble() return cc.Hide:create() end" },
  ];
  const hero = (body) => `#include "Tuning.h"\nvoid Hero::walk() {\n${body}\n}`;

  test("give their Animations and constants, and no clips", async () => {
    const text = hero('runAction(Animate::create(frames("walk", FRAMES, kDelay)));');
    const { project, action, said } = await read(text, { otherFiles });
    expect(project.clips.map(({ name }) => name)).toEqual(["walk"]);
    expect(action).toEqual({ type: "Animate", frames: ["walk1", "walk2"], frameDuration: 0.25 });
    expect(said("understood")).toContain("3: frames is read from Art.cpp");
    expect((await read(text)).action.frames).toEqual([]);
  });

  test("fill the engine's cache", async () => {
    const text = hero('runAction(Animate::create(AnimationCache::getInstance()->getAnimation("boom")));');
    expect((await lastAction(text, { otherFiles })).frames).toEqual(["boom1", "boom2", "boom3"]);
  });

  test("have their guesses at the call, and their variables stay open", async () => {
    const { said } = await read(hero("runAction(Repeat::create(Art::wobble(), laps));"), { otherFiles });
    expect(said("guessed").sort()).toEqual([
      expect.stringMatching(/^3: "laps" is known only/),
      expect.stringMatching(/^3: in Art.cpp, "_angle" is known only/),
    ]);
  });

  test("are not followed where two classes could be meant", async () => {
    const second = { name: "Foe.cpp", text: "Action* Foe::wobble() { return MoveBy::create(1, Vec2(1, 1)); }" };
    const { action } = await read(hero("runAction(wobble());"), { otherFiles: [...otherFiles, second] });
    expect(action.code.source).toBe("wobble()");
  });

  test("may hide in a function that is called at once", async () => {
    const module = {
      name: "fx.js",
      text: "(function () { this.Fx = { turn: function (a) { return cc.rotateBy(2, a); } }; }).call(this);",
    };
    expect(await lastAction("a.runAction(Fx.turn(90));", { otherFiles: [module] })).toEqual(turn(2, 90));
  });

  test("may be a Lua module that goes by another name", async () => {
    const module = {
      name: "fx.lua",
      text: "local M = {}\nfunction M.turn(a) return cc.RotateBy:create(2, a) end\nreturn M",
    };
    const text = 'local Fx = require("fx")\na:runAction(Fx.turn(90))';
    expect(await lastAction(text, { otherFiles: [module] })).toEqual(turn(2, 90));
  });
});
