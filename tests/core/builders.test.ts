import * as core from "@actionline/core";
import { ACTIONS } from "@actionline/core/authoring";
import { describe, expect, test } from "vitest";
import { expectSamePose, play } from "./helpers";

const { reverse, sequence, spawn, moveBy, delayTime, eased } = core;
const exported = new Map(Object.entries(core));
const child = { type: "Show" };
const points = [
  [0, 0],
  [30, 40],
  [90, 10],
];

/** Each builder's arguments and the fields that it makes of them. Its name is the type's, in camel case. */
const BUILT = [
  ["Sequence Spawn", [child, child], { children: [child, child] }],
  ["Repeat", [child, 3], { times: 3, child }],
  ["RepeatForever ReverseTime", [child], { child }],
  ["Speed", [child, 2], { speed: 2, child }],
  ["Targeted", ["b", child], { target: "b", child }],
  ["Stagger", [0.1, child, "last", 2], { each: 0.1, from: "last", count: 2, child }],
  ["If", [{ param: "p", is: "<", value: 1 }, child], { if: { param: "p", is: "<", value: 1 }, child }],
  ["Clip", ["hit", { params: { p: 1 } }], { clip: "hit", params: { p: 1 } }],
  ["DelayTime FadeIn FadeOut", [2], { duration: 2 }],
  [
    "MoveBy MoveTo MoveFrom ScaleBy ScaleTo ScaleFrom SkewBy SkewTo",
    [1, 2, 3, "QuadIn"],
    { duration: 1, x: 2, y: 3, ease: "QuadIn" },
  ],
  ["JumpBy JumpTo", [1, 2, 3, 4, 5], { duration: 1, x: 2, y: 3, height: 4, jumps: 5 }],
  ["BezierBy BezierTo", [1, [2, 3], [4, 5], [6, 7]], { duration: 1, c1: [2, 3], c2: [4, 5], x: 6, y: 7 }],
  ["CatmullRomBy CatmullRomTo", [1, points], { duration: 1, points }],
  ["CardinalSplineBy CardinalSplineTo", [1, points, 0.2], { duration: 1, points, tension: 0.2 }],
  ["Place", [1, 2], { x: 1, y: 2 }],
  ["Shake", [1, { angle: 4 }], { duration: 1, angle: 4 }],
  ["Follow", ["b", [1, 2, 3, 4]], { target: "b", bounds: [1, 2, 3, 4] }],
  ["RotateBy RotateTo RotateFrom", [1, 90], { duration: 1, angle: 90 }],
  ["FadeTo FadeFrom", [1, 9], { duration: 1, opacity: 9 }],
  ["TintTo TintBy TintFrom", [1, 2, 3, 4], { duration: 1, r: 2, g: 3, b: 4 }],
  ["FlashTo SaturateTo", [1, 0.5], { duration: 1, amount: 0.5 }],
  ["Animate", [["f"], 0.1, { loops: 2 }], { frames: ["f"], frameDuration: 0.1, loops: 2 }],
  ["SetText", ["Hi"], { text: "Hi" }],
  ["Blink", [1, 3], { duration: 1, times: 3 }],
  ["Show Hide ToggleVisibility RemoveSelf", [], {}],
  ["SetOrder", [-1], { order: -1 }],
  ["FlipX FlipY", [false], { flip: false }],
  ["Emit", ["b", child, { count: 3 }], { template: "b", count: 3, child }],
  ["Launch", [1, 2, 3, { drag: 4 }], { duration: 1, angle: 2, speed: 3, drag: 4 }],
  ["Tween", [1, "fill", undefined, 5], { duration: 1, property: "fill", to: 5 }],
  ["CallFunc", ["e", [1]], { event: "e", data: [1] }],
  ["Sound", ["coin", 0.5], { asset: "coin", volume: 0.5 }],
].flatMap(([types, args, fields]) => types.split(" ").map((type) => [type, args, fields]));

describe("builders", () => {
  test("cover every action type", () => {
    expect(BUILT.map(([type]) => type).sort()).toEqual([...ACTIONS.keys()].sort());
  });

  test.each(BUILT)("%s", (type, args, fields) => {
    expect(exported.get(type === "If" ? "ifElse" : type[0].toLowerCase() + type.slice(1))(...args)).toStrictEqual({
      type,
      ...fields,
    });
  });

  test("eased copies", () => {
    const plain = sequence();
    expect([eased(plain, "BackIn"), plain.ease]).toEqual([
      { type: "Sequence", children: [], ease: "BackIn" },
      undefined,
    ]);
  });
});

describe("reverse", () => {
  test.each([
    [moveBy(1, 100, 0, "QuadIn"), moveBy(1, -100, 0, "QuadOut")],
    [
      moveBy(1, { param: "p", plus: 2 }, { random: [1, 3] }),
      moveBy(1, { param: "p", times: -1, plus: -2 }, { random: [-1, -3] }),
    ],
    [core.scaleBy(1, 4, undefined, "BackInOut"), core.scaleBy(1, 0.25, undefined, "BackInOut")],
    [core.rotateBy(1, 90, { type: "In", rate: 4 }), core.rotateBy(1, -90, { type: "In", rate: 0.25 })],
    [core.fadeIn(1, { type: "ElasticOut", period: 1 }), core.fadeOut(1, { type: "ElasticIn", period: 1 })],
    [
      sequence(core.show(), core.flipX(true), core.callFunc("e")),
      sequence(core.callFunc("e"), core.flipX(false), core.hide()),
    ],
    [spawn(delayTime(3), core.fadeOut(1)), spawn(delayTime(3), sequence(delayTime(2), core.fadeIn(1)))],
    [core.reverseTime(core.moveTo(1, 2, 3)), core.moveTo(1, 2, 3)],
    [core.stagger(1, core.hide()), core.stagger(1, core.show(), "last")],
    [core.repeatForever(core.animate(["a", "b"], 1)), core.repeatForever(core.animate(["b", "a"], 1))],
    [core.tween(1, "fill", 2, 3), core.tween(1, "fill", 3, 2)],
    [core.catmullRomTo(1, points), core.catmullRomTo(1, points.toReversed())],
  ])("of %j", (action, opposite) => {
    const before = structuredClone(action);
    expect(reverse(action)).toStrictEqual(opposite);
    expect(action).toEqual(before);
  });

  test.each([
    core.jumpBy(1, 50, 20, 30, 2),
    core.bezierBy(1, [10, 80], [70, -20], [100, 30], "SineIn"),
    core.catmullRomBy(1, points),
    core.cardinalSplineBy(1, points, 0.2, { type: "CubicBezier", points: [0.1, 0.4, 0.7, 0.2] }),
    core.speed(core.repeat(sequence(core.skewBy(0.5, 10, 20), core.tintBy(0.5, -9, -20, 0, "BounceOut")), 2), 2),
    eased(spawn(core.scaleBy(0.4, 2, 3), core.targeted("a", core.rotateBy(1, 500))), "CubicIn"),
  ])("retraces the path of %j", (action) => {
    const player = play(sequence(action, reverse(action)));
    for (const time of [0, 0.13, 0.45, 0.81]) expectSamePose(player.at(2 - time), player.at(time));
  });

  test.each([
    [
      sequence(delayTime(1), core.moveTo(1, 2, 3)),
      "$.children[1]: MoveTo has no opposite: it does not know where it started. Use a By action, or ReverseTime",
    ],
    [core.scaleBy(1, 0, 1), "$: ScaleBy has no opposite: a scale of 0 cannot be undone"],
    [core.scaleBy(1, { param: "p" }, 1), "$: ScaleBy has no opposite while its numbers are not fixed"],
    [
      spawn(delayTime(1), delayTime({ random: [1, 2] })),
      "$: Spawn has no opposite while its children's lengths are not fixed",
    ],
    [core.clip("hit"), "$: Clip has no opposite. Use ReverseTime"],
    [core.stagger(1, child, "center"), "$: Stagger has no opposite. Use ReverseTime"],
    [{ type: "constructor" }, "$: constructor has no opposite. Use ReverseTime"],
  ])("refuses %j", (action, message) => {
    expect(() => reverse(action)).toThrow(message);
  });
});
