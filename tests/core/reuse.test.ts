import {
  ActionManager,
  animate,
  callFunc,
  clip,
  delayTime,
  fadeFrom,
  follow,
  moveBy,
  moveFrom,
  moveTo,
  repeat,
  rotateFrom,
  scaleFrom,
  scaleTo,
  sequence,
  setText,
  shake,
  skewTo,
  sound,
  spawn,
  speed,
  stagger,
  tintFrom,
} from "@actionline/core";
import { describe, expect, test } from "vitest";
import { play } from "./helpers";

const on = (target, action) => ({ target, action });
const anywhere = { random: [0, 1000] };

describe("parameters", () => {
  const flight = moveTo({ param: "time" }, { param: "hudX", times: 0.5, plus: 3 }, undefined);
  const params = { hudX: 800, time: 2, art: "gold" };

  test("have defaults that a player can replace", () => {
    expect(play(flight, { params }).at(1).x).toBe(201.5);
    const player = play(flight, { params, given: { hudX: 100, time: 4 } });
    expect([player.duration, player.at(4).x]).toEqual([4, 53]);
  });

  test("reach points, eases, counts and frames", () => {
    const path = {
      type: "CatmullRomTo",
      duration: 1,
      points: [
        [0, 0],
        [{ param: "hudX" }, 0],
      ],
    };
    expect(play(path, { params }).at(1).x).toBe(800);
    expect(play(moveBy(1, 100, 0, { type: "In", rate: { param: "time" } }), { params }).at(0.5).x).toBe(25);
    expect(play(repeat(delayTime(1), { param: "time", plus: 0.6 }), { params }).duration).toBe(3);
    const frames = play(animate([{ frame: { param: "art" }, units: { param: "time" } }, "b"], 1), { params });
    expect([frames.at(1.5).frame, frames.at(2.5).frame]).toEqual(["gold", "b"]);
  });

  test("that are unknown or unfit are errors", () => {
    expect(() => play(flight, { params, given: { hudx: 1 } })).toThrow(
      'unknown parameter "hudx" (known: "hudX", "time", "art"); did you mean "hudX"?',
    );
    expect(() => play(flight, { params, given: { hudX: "1" } })).toThrow(
      'parameter "hudX" must be a number, but is "1"',
    );
    expect(() => play(flight, { params, given: { time: -1 } })).toThrow(
      "$.clips[0].tracks[0].action.duration: must be 0 or more",
    );
    expect(() => play(moveBy(1, { param: "art" }, 0), { params })).toThrow('"art" must hold a number here');
  });

  test("keep their field's rules inside lists too", () => {
    const bent = (x1) => moveBy(1, 1, 0, { type: "CubicBezier", points: [x1, 0, 1, 1] });
    expect(() => play(bent({ param: "hudX" }), { params })).toThrow("ease.points[0]: must be at most 1, but is 800");
    const path = { type: "CatmullRomTo", duration: 1, points: [[{ param: "hudX" }, 0]] };
    expect(() => play(path, { params, given: { hudX: 1e308 } })).toThrow("must be a finite number within ±1e15");
  });

  test("leave a CallFunc's data alone", () => {
    const player = play(callFunc("e", { param: "other" }));
    player.finish();
    expect(player.fired[0].data).toEqual({ param: "other" });
  });
});

describe("randomness", () => {
  const drawn = (tracks, seed, id = "a") => play(tracks, { seed }).at(1, id).x;
  const scatter = moveTo(1, anywhere, 0);

  test("is the same for a seed on every machine", () => {
    expect([0, 1, 2].map((seed) => drawn(scatter, seed))).toEqual([
      306.58923485316336, 841.2987608462572, 306.12602992914617,
    ]);
  });

  test("depends on the track's node and its place among that node's tracks, and on nothing else", () => {
    const alone = drawn(scatter, 1);
    expect(drawn([on("b", scatter), scatter], 1)).toBe(alone);
    expect(drawn([on("b", { type: "Targeted", target: "a", child: delayTime(anywhere) }), scatter], 1)).toBe(alone);
    expect(drawn(on("b", scatter), 1, "b")).not.toBe(alone);
    expect(drawn([delayTime(1), scatter], 1)).not.toBe(alone);
    const pose = (action) => play(action).at(1);
    expect(pose({ y: anywhere, x: anywhere, type: "MoveTo", duration: 1 })).toEqual(
      pose(moveTo(1, anywhere, anywhere)),
    );
  });

  test("is drawn once for all laps, and within its range", () => {
    const player = play(repeat(moveBy(1, { random: [10, 20] }, 0), 3));
    const lap = player.at(1).x;
    expect(lap >= 10 && lap < 20).toBe(true);
    expect(player.at(3).x).toBeCloseTo(3 * lap, 9);
  });
});

test("an axis that is left out is untouched", () => {
  const nodes = [{ id: "a", y: 7, scaleX: 3, skewY: 400 }];
  const player = play(spawn(moveTo(1, 10, undefined), scaleTo(1, undefined, 2), skewTo(1, 5, undefined)), { nodes });
  expect(player.at(1)).toMatchObject({ x: 10, y: 7, scaleX: 3, scaleY: 2, skewX: 5, skewY: 400 });
});

describe("From actions", () => {
  const nodes = [{ id: "a", x: 100, rotation: 40 }];
  const entrance = spawn(
    moveFrom(1, 0, undefined),
    rotateFrom(1, 400),
    scaleFrom(1, 0, 3),
    fadeFrom(1, 55),
    tintFrom(1, 5, 55, 255),
  );

  test("hold their value from time 0, then go to the one the node had", () => {
    const player = play(sequence(delayTime(1), entrance), { nodes });
    expect(player.pose("a")).toMatchObject({ x: 0, rotation: 400, scaleX: 0, scaleY: 3, opacity: 55, r: 5 });
    expect(player.at(1.5)).toMatchObject({
      x: 50,
      rotation: 220,
      scaleX: 0.5,
      scaleY: 2,
      opacity: 155,
      r: 130,
      g: 155,
    });
    expect(player.at(2)).toMatchObject({ x: 100, rotation: 40, scaleX: 1, scaleY: 1, opacity: 255, r: 255 });
  });

  test("hold in a manager too", () => {
    const target = { x: 100 };
    const manager = new ActionManager();
    manager.run(target, sequence(delayTime(1), moveFrom(1, 20, undefined)));
    const shown = [0.5, 1, 1].map((dt) => {
      manager.update(dt);
      return target.x;
    });
    expect(shown).toEqual([20, 60, 100]);
  });

  test("do not hold after another writer", () => {
    const player = play(sequence(delayTime(1), moveBy(1, 20, 0), moveFrom(1, 0, undefined)), { nodes });
    expect([0.5, 2.5, 3].map((time) => player.at(time).x)).toEqual([100, 60, 120]);
  });
});

describe("Clip", () => {
  const hit = {
    name: "hit",
    params: { push: 10 },
    tracks: [on("a", moveBy(1, { param: "push" }, 0)), on("a", sequence(delayTime(2), callFunc("over")))],
  };

  test("plays another clip with its own parameters and targets", () => {
    const use = clip("hit", { params: { push: { param: "force", times: 2 } }, targets: { a: "b" } });
    const player = play(sequence(clip("hit"), speed(use, 2)), { clips: [hit], params: { force: 4 } });
    player.finish();
    expect([player.duration, player.pose("a").x, player.pose("b").x]).toEqual([3, 10, 8]);
    expect(player.fired.map(({ target, time }) => [target, time])).toEqual([
      ["a", 2],
      ["b", 3],
    ]);
  });

  test("an empty target is the node that it runs on, such as each child of a Stagger", () => {
    const nodes = [{ id: "a", children: [{ id: "b" }, { id: "c" }] }];
    const player = play(stagger(0.5, clip("hit", { targets: { a: "" } })), { clips: [hit], nodes });
    expect(["a", "b", "c"].map((id) => player.at(1, id).x)).toEqual([0, 10, 5]);
  });

  test("random parameters do not depend on the order of their keys", () => {
    const both = { name: "both", params: { x: 0, y: 0 }, tracks: [on("a", moveTo(1, { param: "x" }, { param: "y" }))] };
    const pose = (params) => play(clip("both", { params }), { clips: [both] }).at(1);
    expect(pose({ x: anywhere, y: anywhere })).toEqual(pose({ y: anywhere, x: anywhere }));
  });

  test("passes targets through clips within clips", () => {
    const outer = { name: "outer", tracks: [on("a", clip("hit", { targets: { a: "b" } }))] };
    const player = play(clip("outer", { targets: { b: "c" } }), {
      clips: [outer, hit],
      nodes: [{ id: "a" }, { id: "b" }, { id: "c" }],
    });
    expect(["a", "b", "c"].map((id) => player.at(1, id).x)).toEqual([0, 0, 10]);
  });

  test("refuses cycles, and parameters that the clip does not have", () => {
    const back = { name: "back", tracks: [on("a", sequence(clip("main")))] };
    expect(() => play(clip("back"), { clips: [back] })).toThrow('cycle: clip "back" plays itself');
    expect(() => play(clip("hit", { params: { pull: 1 } }), { clips: [hit] })).toThrow(
      'action.params: unknown parameter "pull" (known: "push")',
    );
  });
});

describe("Stagger", () => {
  const ids = ["c0", "c1", "c2", "c3"];
  const nodes = [{ id: "a", children: ids.map((id) => ({ id })) }];

  test.each([
    ["first", [0, 0.25, 0.5, 0.75]],
    ["last", [0.75, 0.5, 0.25, 0]],
    ["center", [0.25, 0, 0, 0.25]],
  ])("from %s", (from, starts) => {
    const player = play(stagger(0.25, callFunc("go"), from), { nodes });
    player.finish();
    expect(ids.map((id) => player.fired.find(({ target }) => target === id).time)).toEqual(starts);
  });

  test("runs over the children that the bound object has", () => {
    const children = Array.from({ length: 30 }, () => ({ x: 1 }));
    const player = play(stagger(0.5, moveFrom(1, -9, undefined)), { nodes, targets: { a: { children } } });
    player.seek(1);
    expect([player.duration, ...children.slice(0, 4).map(({ x }) => x)]).toEqual([15.5, 1, -4, -9, -9]);
  });

  test("draws anew for each child", () => {
    const player = play(stagger(0, moveTo(1, anywhere, 0)), { nodes });
    expect(new Set(ids.map((id) => player.at(1, id).x)).size).toBe(4);
  });
});

describe("Shake", () => {
  const quake = shake(1, { x: 10, y: 10, angle: 5 });
  const times = Array.from({ length: 100 }, (_, i) => i / 100);

  test("dies away within its amount, and ends where it began", () => {
    const player = play(quake, { seed: 3 });
    expect(times.every((time) => Math.abs(player.at(time).x) <= 10 * (1 - time))).toBe(true);
    expect(Math.max(...times.map((time) => player.at(time).x))).toBeGreaterThan(4);
    for (const time of [0, 1]) expect(player.at(time)).toMatchObject({ x: 0, y: 0, rotation: 0 });
  });

  test("adds to other motion, unseen by it, and follows the seed", () => {
    const moving = play([quake, sequence(delayTime(0.3), moveTo(0.4, 100, 0))], { seed: 3 });
    const offset = play(quake, { seed: 3 }).at(0.5).x;
    expect(moving.at(0.5).x).toBeCloseTo(50 + offset, 9);
    expect(moving.at(1).x).toBe(100);
    expect(play(quake, { seed: 4 }).at(0.5).x).not.toBe(offset);
  });

  test("is seen by a Follow, and adds to one", () => {
    const offset = play(quake).at(0.3).x;
    expect(offset).not.toBe(0);
    expect(play([quake, on("b", follow("a"))]).at(0.3, "b").x).toBeCloseTo(480 - offset, 9);
    expect(play([quake, follow("b")]).at(0.3).x).toBeCloseTo(480 + offset, 9);
  });
});

test("Sound is an event", () => {
  const player = play(sequence(sound("coin"), delayTime(1), sound("gong", 0.5)));
  player.finish();
  expect(player.fired).toEqual([
    { event: "sound", target: "a", time: 0, data: { asset: "coin", volume: 1 } },
    { event: "sound", target: "a", time: 1, data: { asset: "gong", volume: 0.5 } },
  ]);
});

describe("SetText", () => {
  const nodes = [{ id: "a", text: "Ready" }];
  const count = sequence(delayTime(1), setText({ param: "name" }), delayTime(1), setText(""));

  test("shows a parameter, and gives the node's own text back on seeking", () => {
    const player = play(count, { nodes, params: { name: "Hero" }, given: { name: "7" } });
    expect([1.5, 0.5, 2, 1].map((time) => player.at(time).text)).toEqual(["7", "Ready", "", "7"]);
  });

  test("writes a game's object, in a player and in the manager", () => {
    const [bound, managed] = [{ text: "old" }, { text: "old" }];
    play(count, { params: { name: "Hero" }, targets: { a: bound } }).seek(1);
    const manager = new ActionManager();
    manager.run(managed, count, { params: { name: "Hero" } });
    manager.update(1.2);
    expect([bound.text, managed.text]).toEqual(["Hero", "Hero"]);
  });

  test("refuses a number", () => {
    expect(() => play(count, { params: { name: 3 } })).toThrow('"name" must hold a string here');
  });
});
