import { ACTIONS, EASE_NAMES, newAction } from "@actionline/core/authoring";
import { CodeError } from "@actionline/core/code";
import { describe, expect, test } from "vitest";
import { forever, ping, sequence, spawn, turn, wait } from "./blocks";
import { write } from "./helpers";

describe("each engine's own spelling", () => {
  const action = sequence(
    { type: "MoveBy", duration: 0.5, x: { param: "reach", times: 0.5, plus: -1 }, y: 0, ease: "CircOut", name: "dash" },
    ping,
  );
  const codeFor = (engine) => write(engine, action, { params: { reach: 80 } }).code;

  test("cocos2d-x and Axmol", () => {
    expect(codeFor("cpp")).toBe(`#include "cocos2d.h"

using namespace cocos2d;

// Plays the clip "main".
void playMain(
    Node* a,
    std::function<void(const std::string& event, Node* target, const std::string& json)> onEvent,
    float reach = 80)
{
    auto dash = EaseCircleActionOut::create(MoveBy::create(0.5f, Vec2(reach / 2 - 1, 0)));
    a->runAction(Sequence::create(dash, CallFunc::create([=] { onEvent("ping", a, ""); }), nullptr));
}
`);
    expect(codeFor("axmol")).toBe(codeFor("cpp").replace("cocos2d.h", "axmol.h").replace("cocos2d;", "ax;"));
  });

  test("Lua", () => {
    expect(codeFor("lua")).toBe(`-- Plays the clip "main".
local function playMain(a, onEvent, reach)
    reach = reach or 80
    local dash = cc.EaseCircleActionOut:create(cc.MoveBy:create(0.5, cc.p(reach / 2 - 1, 0)))
    a:runAction(cc.Sequence:create(dash, cc.CallFunc:create(function() onEvent("ping", a) end)))
end

return {playMain = playMain}
`);
  });

  test("cocos2d-js", () => {
    expect(codeFor("js")).toBe(`// Plays the clip "main".
function playMain(a, onEvent, reach) {
    if (reach === undefined) reach = 80;
    var dash = cc.moveBy(0.5, cc.p(reach / 2 - 1, 0)).easing(cc.easeCircleActionOut());
    a.runAction(cc.sequence(dash, cc.callFunc(function () { onEvent("ping", a); })));
}
`);
  });
});

// Each of these was seen to play differently in the engine when written the plain way.
test.each([
  [
    "RepeatForever in a Sequence",
    "js",
    sequence(wait, forever(turn)),
    "cc.delayTime(0.5), cc.callFunc(function () { a.runAction(cc.repeatForever(cc.rotateBy(1, 90))); })",
  ],
  [
    "RepeatForever in a Spawn",
    "lua",
    spawn(wait, forever(turn)),
    "(cc.DelayTime:create(0.5)) a:runAction(cc.RepeatForever:create(",
  ],
  [
    "RepeatForever in a Targeted",
    "js",
    { type: "Targeted", target: "b", child: forever(turn) },
    "cc.repeatForever(cc.targetedAction(b, cc.rotateBy(1, 90)))",
  ],
  [
    "Speed in a Sequence",
    "js",
    sequence(wait, { type: "Speed", speed: 4, child: turn }),
    "cc.delayTime(0.5), cc.rotateBy(0.25, 90)",
  ],
  ["Speed around a track", "js", { type: "Speed", speed: 4, child: turn }, "cc.speed(cc.rotateBy(1, 90), 4)"],
  [
    "ReverseTime of a Sequence",
    "js",
    { type: "ReverseTime", child: sequence(wait, { ...turn, ease: "SineIn" }) },
    "cc.rotateBy(0, 90), cc.rotateBy(1, -90).easing(cc.easeSineOut()), cc.delayTime(0.5)",
  ],
  [
    "ReverseTime in Lua",
    "lua",
    { type: "ReverseTime", child: turn },
    "cc.RotateBy:create(0, 90), cc.RotateBy:create(1, -90)",
  ],
  [
    "a repeated instant",
    "js",
    { type: "Repeat", times: 2, child: { type: "ToggleVisibility" } },
    "cc.sequence(cc.toggleVisibility(), cc.toggleVisibility())",
  ],
  [
    "the web engine's extra lap",
    "js",
    { type: "Repeat", times: 10, child: turn },
    "cc.sequence(cc.rotateBy(1, 90).repeat(10))",
  ],
  [
    "an eased Repeat",
    "cpp",
    { type: "Repeat", times: 2, child: turn, ease: "QuintOut" },
    "Sequence::create(DelayTime::create(0), Repeat::create(",
  ],
  [
    "a Blink that ends a lap",
    "js",
    forever(sequence(wait, { type: "Blink", duration: 1, times: 2 })),
    "cc.blink(1, 2), cc.delayTime(0)",
  ],
  [
    "two eases",
    "js",
    { ...sequence({ ...turn, ease: "SineIn" }), ease: "QuadOut" },
    "new cc.EaseQuadraticActionOut(cc.rotateBy(1, 90).easing(",
  ],
  ["a disabled block", "js", sequence({ ...turn, disabled: true }, turn), "cc.delayTime(1), cc.rotateBy(1, 90)"],
  [
    "one axis",
    "cpp",
    { type: "MoveTo", duration: 1, x: 5 },
    "const float aY = a->getPositionY(); a->runAction(MoveTo::create(1, Vec2(5, aY)));",
  ],
  [
    "two axes apart",
    "js",
    spawn({ type: "MoveTo", duration: 1, x: 5 }, { type: "MoveTo", duration: 2, y: 6 }),
    "cc.moveBy(1, cc.p(5 - aX, 0)), cc.moveBy(2, cc.p(0, 6 - aY))",
  ],
  [
    "a From action",
    "lua",
    sequence(wait, { type: "FadeFrom", duration: 1, opacity: 0 }),
    "local aOpacity = a:getOpacity() a:setOpacity(0) a:runAction(",
  ],
  [
    "CardinalSplineTo in Lua",
    "lua",
    {
      type: "CardinalSplineTo",
      duration: 1,
      tension: 0,
      points: [
        [1, 2],
        [3, 4],
      ],
    },
    "cc.Place:create(cc.p(0, 0)), cc.CardinalSplineBy:create(",
  ],
])("%s has an equivalent", (_, engine, action, expected) => {
  const { flat, cautions } = write(engine, action);
  expect(flat).toContain(expected);
  expect(cautions).toEqual([]);
});

test("Lua plays a Tween on a gauge, unless it came from an ActionFloat, and says each kind of caution once", () => {
  const fill = { type: "Tween", duration: 1, property: "fill", from: 2, to: 5 };
  const shake = { type: "Shake", duration: 1, x: 5 };
  const kept = { ...fill, code: { language: "lua", source: "handler(self, self.show)" } };
  const { code, cautions } = write("lua", sequence(fill, { ...fill }, shake, { ...shake }, kept));
  expect(code).toContain('actionline.tween(a, "fill", 1, 2, 5, onTween),');
  expect(code).toContain("cc.ActionFloat:create(1, 2, 5, handler(self, self.show))");
  expect(cautions).toEqual([/uses `self`/, /own swings/, /hidden child/].map((each) => expect.stringMatching(each)));
});

test("a random number is drawn where it is used, or once if it is used twice", () => {
  const angle = { random: [1, 9] };
  expect(write("js", { ...turn, angle }).flat).toContain("a.runAction(cc.rotateBy(1, actionline.between(1, 9)));");
  expect(write("lua", { type: "ReverseTime", child: { ...turn, angle } }).flat).toMatch(
    /local angle = actionline.between\(1, 9\) .*create\(0, angle\), .*create\(1, -angle\)/,
  );
});

test("Lua refuses a clip with more nodes than a function can have variables", () => {
  const nodes = [{ id: "a", children: Array.from({ length: 200 }, (_, index) => ({ id: `n${index}` })) }];
  expect(() => write("lua", { type: "Stagger", each: 1, child: turn }, { nodes })).toThrow(/needs 201 variables/);
});

test("a fade carries down to child nodes, as it does in the editor", () => {
  const { code } = write("cpp", { type: "FadeOut", duration: 1 }, { nodes: [{ id: "a", children: [{ id: "b" }] }] });
  expect(code).toContain("a->setCascadeOpacityEnabled(true);");
});

test.each([
  ["lua", { ...turn, ease: { type: "CubicBezier", points: [{ random: [0, 0.2] }, 0, 0.2, 1] } }, /cannot be variable/],
  ["lua", { ...turn, ease: { type: "BackInOut", overshoot: 3 } }, /another overshoot/],
  ["creator", { type: "SkewBy", duration: 1, x: 20 }, /no skew/],
  ["creator", { type: "FlipX", flip: true }, /Scale the node by -1/],
  ["creator", { type: "Follow", target: "b" }, /Move a camera/],
  ["creator", { ...sequence(turn, turn), ease: "SineIn" }, /Ease each of them/],
  [
    "cpp",
    { type: "Hide" },
    /cannot play it backwards/,
    (block) => ({ type: "ReverseTime", child: sequence(wait, block, wait) }),
  ],
  [
    "cpp",
    { type: "ScaleTo", duration: 1, x: 2 },
    /sets scaleY too/,
    (block) => spawn(block, { type: "ScaleTo", duration: 2, y: 2 }),
  ],
  [
    "js",
    { type: "RotateFrom", duration: 1, angle: 5 },
    /differs from lap to lap/,
    (block) => forever(sequence(turn, block)),
  ],
  [
    "js",
    { type: "Tween", duration: 1, property: "fill", to: 2 },
    /the fill that it starts from/,
    (block) => sequence({ type: "ReverseTime", child: { ...block, name: "back", from: 7 } }, block),
  ],
  [
    "cpp",
    { type: "RotateFrom", duration: 1, angle: 5 },
    /the rotation that it/,
    (block) => sequence({ ...turn, angle: 744 }, { type: "ReverseTime", child: { ...turn, type: "RotateTo" } }, block),
  ],
  [
    "lua",
    { type: "SkewBy", duration: 1, x: 200 },
    /cannot play it backwards/,
    (block) => ({ type: "ReverseTime", child: block }),
  ],
  ["js", { type: "Repeat", times: 1e9, child: ping }, /past the limit/],
])("%s refuses %j, and names it", (engine, action, reason, around = (block) => block) => {
  const block = { ...action, name: "odd one" };
  let error;
  try {
    write(engine, around(block), { version: 2 });
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(CodeError);
  expect(error.action).toBe(block);
  expect(error.message).toContain(`${block.type} "odd one" on "a" in clip "main": `);
  expect(error.message).toMatch(reason);
});

test.each([
  [{ type: "FadeOut", duration: 1, ease: "BackOut" }, /wraps around/],
  [{ type: "TintBy", duration: 1, r: 10, g: 0, b: 0 }, /wraps around/],
  [{ type: "FadeTo", duration: 1, opacity: 127.5 }, /whole levels/],
  [{ ...sequence(turn, turn), ease: "BounceOut" }, /runs its time backwards/],
  [spawn(turn, { ...turn, duration: 2 }), /"rotation" at the same time/],
  [sequence(forever(turn), wait), /never starts/],
  [{ ...turn, angle: { random: [0, 9] } }, /own random numbers/],
  [{ type: "Shake", duration: 1, x: 5 }, /own swings/],
  [{ ...turn, ease: "ExpoIn" }, /0\.1%/],
  [{ type: "ReverseTime", child: sequence(wait, { ...turn, ease: "ExpoOut" }) }, /backwards is up to 0\.1%/],
  [
    {
      type: "ReverseTime",
      child: sequence(wait, { type: "JumpBy", duration: 1, x: 9, y: 0, height: 9, jumps: 1, ease: "BackIn" }),
    },
    /swings the other way/,
  ],
  [spawn(forever({ type: "Show" }), spawn({ type: "RemoveSelf" }, ping)), /at that moment/],
  [
    forever({ ...spawn(turn, { type: "ScaleFrom", duration: 1, x: 2, y: 2 }), ease: "BackIn" }),
    /runs its time backwards/,
  ],
  [sequence({ type: "RemoveSelf" }, turn), /at that moment/],
  [[forever(sequence(ping, wait)), sequence(turn, { type: "RemoveSelf" })], /at that moment/],
  [{ ...ping, code: { language: "lua", source: "cc.CallFunc:create(f)" } }, /Lua callback is left out/],
])("a quirk of the engine is a caution, in the code too: %j", (action, pattern) => {
  const { code, cautions } = write("cpp", action);
  expect(cautions).toEqual([expect.stringMatching(pattern)]);
  expect(code).toContain(`// Caution: ${cautions[0]}.`);
});

test.each(["cpp", "axmol", "lua", "js"])(
  "every built-in type but those of particles, a flash and a grey can be written as %s",
  (engine) => {
    const clips = [{ name: "inner", tracks: [{ target: "a", action: turn }] }];
    for (const type of ACTIONS.keys()) {
      if (type === "FlashTo" || type === "SaturateTo") continue;
      const action = newAction(type, { node: "b", clip: "inner", asset: "ding.wav" });
      const writing = expect(() => write(engine, action, { clips, version: 2, params: { value: 1 } }), type);
      if (ACTIONS.get(type).group === "Particles")
        writing.toThrow(new RegExp(`^${type} on "a".*play it with a runtime`));
      else writing.not.toThrow();
    }
  },
);

test("an If is the language's own, around only what differs", () => {
  const choose = (is, value, child) => ({ type: "If", if: { param: "stars", is, value }, child });
  const more = { version: 2, params: { stars: 1 } };
  const { flat } = write("js", [turn, choose("==", 3, { type: "FadeOut", duration: 1 }), { type: "Hide" }], more);
  expect(flat).toMatch(/rotateBy\(.*\)\); if \(stars === 3\) \{ a.runAction\(cc.fadeOut\(1\)\); \} /);
  expect(flat.match(/rotateBy/g)).toHaveLength(1);
  expect(() => write("cpp", choose("<", { random: [0, 3] }, turn), more)).toThrow(
    'If on "a" in clip "main": a random number decides what plays',
  );
  const many = Array.from({ length: 40 }, (_, value) => choose("==", value, turn));
  expect(() => write("lua", many, more)).toThrow("more than 32 ways");
});

test("every named ease but Linear is written as a class of its own", () => {
  const names = EASE_NAMES.filter((ease) => ease !== "Linear");
  const classes = names.map((ease) => /\b(Ease\w+)::create/.exec(write("cpp", { ...turn, ease }).code)[1]);
  expect(new Set(classes).size).toBe(names.length);
});
