// Code is pasted, perhaps tuned, and copied back. What comes back plays as the preview did, or says where it differs.
import { describe, expect, test } from "vitest";
import { projectWith } from "../core/helpers";
import { ping, turn } from "./blocks";
import { caseOf, differences } from "./engines/cases";
import { lacksLuajit, recordLua } from "./engines/lua";
import { read, write, writeAll } from "./helpers";

const POPUP = {
  cpp: `popup->setScale(0); popup->setOpacity(0);
    popup->runAction(Spawn::create(ScaleTo::create(0.5f, 1), FadeIn::create(0.5f), nullptr));`,
  lua: `popup:setScale(0) popup:setOpacity(0)
    popup:runAction(cc.Spawn:create(cc.ScaleTo:create(0.5, 1), cc.FadeIn:create(0.5)))`,
  js: `popup.attr({ scale: 0, opacity: 0 }); popup.runAction(cc.spawn(cc.scaleTo(0.5, 1), cc.fadeIn(0.5)));`,
};

const messagesOf = ({ cautions }) => cautions.map(({ message }) => message);

/** The project with one number changed. */
const tuned = (project, from, to) => JSON.parse(JSON.stringify(project).replace(from, to));

describe("setters", () => {
  test.each([
    ["cpp", "popup->setScale(0);\n    popup->setOpacity(0);\n    popup->runAction(Spawn::create("],
    ["lua", "popup:setScale(0)\n    popup:setOpacity(0)\n    popup:runAction(cc.Spawn:create("],
    ["js", "popup.setScale(0);\n    popup.setOpacity(0);\n    popup.runAction(cc.spawn("],
    ["creator", "popup.setScale(0, 0);\n    popupFade.opacity = 0;\n    tween("],
  ])("from any language come back as setters in %s, before the action", async (engine, expected) => {
    for (const source of Object.values(POPUP)) {
      const { code, cautions } = writeAll((await read(source)).project, engine);
      expect(code).toContain(expected);
      expect(cautions).toEqual([]);
    }
  });

  test.skipIf(lacksLuajit)("make a new node pop, and no frame shows it whole first", async () => {
    const { project } = await read(POPUP.cpp);
    const options = { ticks: [0, 1, 5, 10], dt: 1 / 16, gameNodes: [{ id: "popup" }] };
    const [{ poses }] = recordLua([caseOf(project, "lua", options)]);
    expect(poses.map(({ popup }) => [+popup.scaleX.toFixed(3), popup.opacity])).toEqual([
      [0, 0],
      [0, 0],
      [0.5, 127],
      [1, 255],
    ]);
  });

  test("that an earlier release made the node's own pose are named in a caution", () => {
    const grow = { type: "ScaleTo", duration: 1, x: 1, y: 1 };
    expect(write("cpp", grow, { nodes: [{ id: "a", scaleX: 0, scaleY: 0 }] }).cautions).toEqual([
      expect.stringContaining("the preview starts this node from scaleX 0, scaleY 0, which the code does not set"),
    ]);
    expect(write("cpp", grow).cautions).toEqual([]);
  });
});

describe("an action that a callback starts", () => {
  const landing = (callback) =>
    `hero->runAction(Sequence::create(MoveBy::create(1, Vec2(10, 0)), ${callback}, nullptr));`;
  const SPIN = "coin->runAction(RotateBy::create(1, 90));";

  test.each([
    ["a lambda", landing(`CallFunc::create([=] { score++; ${SPIN} })`)],
    [
      "a method",
      `void Level::go() { ${landing("CallFunc::create(CC_CALLBACK_0(Level::landed, this))")} }
      void Level::landed() { score++; ${SPIN} }`,
    ],
  ])("in %s is written back as tuned, and the rest of the callback is kept", async (_, source) => {
    const project = tuned((await read(source)).project, '"angle":90', '"angle":45');
    const written = writeAll({ ...project, clips: project.clips.slice(0, 1) }, "cpp");
    expect(written.code).toContain("coin->runAction(Sequence::create(DelayTime::create(1), RotateBy::create(1, 45)");
    expect(written.code).toContain("{ score++; }");
    expect(written.code).not.toMatch(/90|landed/);
    expect(written.cautions).toEqual([]);
  });

  test.skipIf(lacksLuajit)("plays in Lua as in the preview", async () => {
    const { project } =
      await read(`hero:runAction(cc.Sequence:create(cc.DelayTime:create(1), cc.CallFunc:create(function()
      coin:setOpacity(40)
      coin:runAction(cc.RotateBy:create(1, 90))
    end)))`);
    const made = caseOf(tuned(project, '"angle":90', '"angle":40'), "lua", { times: [0.5, 1.5, 2.5] });
    const [recording] = recordLua([made]);
    expect(differences(made, recording)).toEqual([]);
    expect(recording.poses.map(({ coin }) => [Math.round(coin.rotation), coin.opacity])).toEqual([
      [0, 255],
      [20, 40],
      [40, 40],
    ]);
  });

  test.each([
    ["main callback", landing(`CallFunc::create([=] { if (won) ${SPIN} })`)],
    [
      "landed",
      `void Level::go() { ${landing("CallFunc::create(CC_CALLBACK_0(Level::landed, this))")} }
      void Level::landed() { if (won) ${SPIN} }`,
    ],
  ])("only if the game decides so stays in the source, and a caution names the clip %j", async (clip, source) => {
    expect(messagesOf(writeAll((await read(source)).project, "cpp"))).toContainEqual(
      expect.stringContaining(`starts actions that the preview does not play. Changes to the clip "${clip}"`),
    );
  });
});

test.each([
  ["cc.callFunc(() => a.stopAllActions())", "stops actions"],
  ["cc.callFunc(() => { if (hit) a.opacity = 0; })", "sets a pose"],
])("the kept source %s is said to do what the preview does not", (source, expected) => {
  expect(write("js", { ...ping, code: { language: "js", source } }).cautions).toEqual([
    expect.stringContaining(expected),
  ]);
});

test("a Creator tween comes back with its callback, and with a tween that is made elsewhere", async () => {
  const { project } = await read(`tween(popup).to(0.3, { scale: v3(2, 2, 1) }, { easing: "backOut" })
    .then(wobble()).call(() => done()).start();`);
  expect(writeAll(project, "creator").code).toContain(`    tween(popup)
        .to(0.3, { scale: v3(2, 2, 1) }, { easing: "backOut" })
        .then(wobble())
        .call(() => done())
        .start();`);
  const action = { type: "DelayTime", duration: 1, code: { language: "js", source: "cc.waves(1)" } };
  expect(() => writeAll(projectWith([turn, action]), "creator")).toThrow("it stands for a cocos2d-js action");
});
