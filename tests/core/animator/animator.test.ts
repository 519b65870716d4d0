import {
  callFunc,
  createAnimator,
  createPlayer,
  delayTime,
  fadeTo,
  loadProject,
  moveBy,
  moveTo,
  repeat,
  repeatForever,
  rotateBy,
  scaleTo,
  sequence,
  spawn,
  stagger,
  tintTo,
} from "@actionline/core";
import { describe, expect, test } from "vitest";
import { animate, fileOf, machineOf, newTarget, outcomeOf } from "./fixtures";

const frames = (animator, seconds) => {
  for (let frame = 0; frame < Math.round(seconds * 60); frame++) animator.step(1 / 60);
};

describe("what goes wrong when a game plays clips over one another", () => {
  test("five quick presses leave a button where it was, and as bright", () => {
    const down = spawn(moveBy(0.1, 0, -6), { type: "TintBy", duration: 0.1, r: -60, g: -60, b: -60 });
    const up = spawn(moveBy(0.2, 0, 6), { type: "TintBy", duration: 0.2, r: 60, g: 60, b: 60 });
    const { animator, a } = animate(fileOf({ press: sequence(down, up) }));
    const lowest = [];
    for (let press = 0; press < 5; press++) {
      animator.play("press");
      frames(animator, 0.1);
      lowest.push(Math.round(a.y));
    }
    frames(animator, 0.3);
    expect(lowest).toEqual([44, 44, 44, 44, 44]);
    expect([a.y, a.g]).toEqual([50, 255]);
  });

  test("three hits leave a walking hero where the game has put it, and not red", () => {
    const hit = sequence(
      spawn(moveBy(0.1, -40, 0), tintTo(0.1, 255, 0, 0)),
      spawn(moveBy(0.3, 40, 0), tintTo(0.3, 255, 255, 255)),
    );
    const walk = { loop: true, tracks: { a: sequence(moveBy(0.25, 0, 8), moveBy(0.25, 0, -8)) } };
    const { animator, a } = animate(fileOf({ hit, walk }));
    animator.play("walk", { layer: "body" });
    for (let frame = 0; frame < 60; frame++) {
      if (frame < 21 && frame % 7 === 0) animator.play("hit", { layer: "hurt", additive: true });
      a.x += 2;
      animator.step(1 / 60);
      if (frame === 19) expect([a.x, a.g]).toEqual([expect.closeTo(100), expect.closeTo(0)]);
    }
    expect([a.x, a.y, a.g]).toEqual([expect.closeTo(220, 9), expect.closeTo(50, 9), 255]);
  });

  test("from walk to idle, the legs go back to rest", () => {
    const walk = { loop: true, tracks: { b: sequence(rotateBy(0.5, 40), rotateBy(0.5, -40)) } };
    const { animator, b } = animate(fileOf({ walk, idle: moveBy(1, 0, 2) }));
    animator.play("walk");
    animator.step(0.5);
    animator.play("idle", { mix: 0.2 });
    expect(b.rotation).toBe(40);
    animator.step(0.1);
    expect(b.rotation).toBeCloseTo(20);
    animator.step(0.1);
    expect(b.rotation).toBe(0);
  });

  test("after an outro, the intro's dimmer stays away", () => {
    const intro = { tracks: { a: { type: "FadeIn", duration: 0.5 }, b: repeatForever(rotateBy(1, 90)) } };
    const { animator, a } = animate(fileOf({ intro, outro: fadeTo(0.5, 0) }));
    animator.play("intro");
    frames(animator, 1);
    animator.play("outro", { from: "current" });
    frames(animator, 3);
    expect(a.opacity).toBe(0);
  });

  test("an intro that leads to a pulse finishes", async () => {
    const pulse = { loop: true, tracks: { a: sequence(scaleTo(0.5, 2, 2), scaleTo(0.5, 1, 1)) } };
    const { animator, a } = animate(fileOf({ intro: { type: "FadeFrom", duration: 1, opacity: 0 }, pulse }));
    const { finished } = animator.play("intro");
    animator.queue("pulse");
    animator.step(0.9);
    expect(await outcomeOf(finished)).toBe("pending");
    animator.step(10.6);
    expect([await finished, a.scaleX]).toEqual([true, 2]);
  });
});

describe("the rest pose", () => {
  const file = fileOf({ hop: moveBy(1, 10, 0), home: moveTo(1, 0, 0), fade: fadeTo(1, 55) });

  test("is what the targets had at the start, but for their position", () => {
    const { animator, a } = animate(file);
    Object.assign(a, { x: 200, opacity: 0 });
    animator.play("hop");
    animator.play("fade", { layer: "look" });
    animator.step(0.5);
    expect([a.x, a.opacity]).toEqual([205, 155]);
  });

  test.each([0, 0.5])("moves with the game's writes, during a mix of %d too", (mix) => {
    const { animator, a } = animate(file);
    animator.play("hop", { mix });
    animator.step(0.25);
    a.x += 7;
    expect(animator.pose("a").x).toBe(109.5);
    a.x += 1;
    a.y = -3;
    animator.step(0.25);
    expect([a.x, a.y]).toEqual([113, -3]);
    animator.revert();
    expect([a.x, a.y]).toEqual([108, -3]);
  });

  test("takes along a clip that started from the current pose, and not a MoveTo's goal", () => {
    const { animator, a } = animate(file);
    animator.play("hop");
    animator.step(1);
    animator.play("hop", { from: "current" });
    a.x += 1000;
    animator.step(1);
    expect(a.x).toBe(1120);
    animator.play("home");
    a.x += 1000;
    animator.step(1);
    expect(a.x).toBe(0);
  });

  test("is not where a clip from the current pose starts, if the game has written the field", () => {
    const { animator, a } = animate(file);
    a.opacity = 155;
    animator.play("fade", { from: "current" });
    animator.step(0.5);
    expect(a.opacity).toBe(105);
    animator.revert();
    expect(a.opacity).toBe(255);
  });

  test("a handler's write counts too", () => {
    const step = sequence(moveBy(1, 10, 0), callFunc("teleport"), moveBy(1, 10, 0));
    const { animator, a } = animate(fileOf({ step }), { onEvent: () => (a.x += 500) });
    animator.play("step");
    animator.step(2);
    expect(a.x).toBe(620);
  });

  test("what no layer drives any more is the game's again", () => {
    const count = spawn(fadeTo(1, 0), { type: "Hide" }, { type: "Tween", duration: 1, property: "score", to: 9 });
    const other = spawn({ type: "FlipX", flip: true }, { type: "Tween", duration: 1, property: "fill", to: 1 });
    const a = newTarget({ score: 4 });
    const animator = createAnimator(loadProject(fileOf({ count, other })), { targets: { a } });
    animator.play("count");
    animator.step(1);
    animator.play("other");
    animator.step(0.1);
    expect(a).toMatchObject({ opacity: 255, visible: true, score: 4 });
    Object.assign(a, { opacity: 7, visible: false, score: 70 });
    animator.play("other", { mix: 5 });
    animator.step(2);
    expect(a).toMatchObject({ opacity: 7, visible: false, score: 70, flipX: true });
  });
});

describe("a switch", () => {
  test("turns the short way, and changes what is not a number at once", () => {
    const spin = spawn(rotateBy(1, 350), { type: "SetOrder", order: 4 }, { type: "SetText", text: "on" });
    const { animator, a } = animate(fileOf({ spin }));
    animator.play("spin");
    animator.step(1);
    animator.clear("main", { mix: 1 });
    expect(a).toMatchObject({ rotation: -10, drawOrder: 0, text: "" });
    animator.step(0.5);
    expect(a.rotation).toBeCloseTo(-5);
  });

  test("mixes on a layer that is still letting go", () => {
    const { animator, a } = animate(fileOf({ jump: { type: "Place", x: 0, y: 0 } }));
    animator.play("jump");
    expect(a.x).toBe(0);
    animator.clear("main", { mix: 1 });
    animator.step(0.5);
    animator.clear();
    animator.play("jump");
    expect(a.x).toBeCloseTo(50);
  });

  test("does not jump when a layer turns additive, or back", () => {
    const { animator, a } = animate(fileOf({ grow: spawn(scaleTo(1, 3, 3), moveBy(1, 8, 0)) }));
    animator.play("grow");
    animator.play("grow", { layer: "top" });
    for (const additive of [true, false]) {
      animator.step(0.4);
      const { x, scaleX } = a;
      animator.play("grow", { layer: "top", additive, mix: 1 });
      expect([a.x, a.scaleX]).toEqual([expect.closeTo(x, 9), expect.closeTo(scaleX, 9)]);
    }
  });

  test("that is refused changes nothing", () => {
    const wait = { params: { time: 1 }, tracks: { a: moveBy({ param: "time" }, 10, 0) } };
    const { animator, a } = animate(fileOf({ wait }));
    animator.play("wait");
    expect(() => animator.play("wait", { params: { time: -1 } })).toThrow(/not negative/);
    animator.step(0.5);
    expect(a.x).toBe(105);
  });
});

describe("layers", () => {
  test("an additive one multiplies a scale, and adds to one that rests at 0", () => {
    const file = fileOf({ big: scaleTo(0, 4, 4), more: scaleTo(0, 3, 3) }, undefined, {
      nodes: [{ id: "a", scaleX: 2, scaleY: 0 }],
    });
    const animator = createAnimator(loadProject(file));
    animator.play("big");
    animator.play("more", { layer: "top", additive: true });
    expect(animator.pose("a")).toMatchObject({ scaleX: 6, scaleY: 7 });
  });

  test.each([1, 7])("a Follow sees the layers below it, and the game's moves, in %d steps", (steps) => {
    const camera = { tracks: { b: { type: "Follow", target: "a" } } };
    const { animator, a, b } = animate(fileOf({ run: moveBy(1, 300, 0), camera }));
    animator.play("run");
    animator.play("camera", { layer: "camera" });
    for (let step = 0; step < steps; step++) animator.step(0.5 / steps);
    expect(b.x).toBeCloseTo(480 - 250);
    animator.clear("main", { mix: 0 });
    a.x = 40;
    animator.step(0.1);
    a.x = 30;
    animator.step(0.1);
    expect(b.x).toBe(480 - 30);
  });

  test("a Stagger finds the children that the game's object has at each play", () => {
    const [one, two] = [newTarget({ x: 1 }), newTarget({ x: 2 })];
    const a = { children: [one] };
    const animator = createAnimator(loadProject(fileOf({ all: stagger(0, moveBy(1, 10, 0)) })), { targets: { a } });
    animator.play("all");
    animator.step(1);
    a.children = [two, one];
    animator.play("all");
    animator.step(0.5);
    expect([one.x, two.x]).toEqual([6, 7]);
    expect([0, 1].map((index) => animator.pose(`a[${index}]`).x)).toEqual([7, 6]);
  });

  test("children that come and go are let go of, and a new one has a rest pose of its own", () => {
    const each = spawn(
      moveBy(1, 10, 0),
      { type: "SetText", text: "on" },
      { type: "Tween", duration: 1, property: "fill", to: 0 },
    );
    const a = { children: [] };
    const animator = createAnimator(loadProject(fileOf({ all: stagger(0, each) })), { targets: { a } });
    const all = Array.from({ length: 20 }, (_, index) => newTarget({ x: index, text: `${index}`, fill: 2 * index }));
    for (const [index, child] of all.entries()) {
      a.children = [child];
      animator.play("all");
      animator.step(0.5);
      expect(child).toMatchObject({ x: index + 5, text: "on", fill: index });
    }
    animator.revert();
    expect(all.map(({ x, text, fill }) => [x, text, fill])).toEqual(
      all.map((_, index) => [index, `${index}`, 2 * index]),
    );
    expect(animator.poses.rows.length).toBeLessThan(10);
  });

  test("a clip's parameters are the play's, else the animator's, else its own", () => {
    const go = {
      params: { x: 1, y: 1, turn: 1 },
      tracks: { a: spawn(moveBy(0, { param: "x" }, { param: "y" }), rotateBy(0, { param: "turn" })) },
    };
    const { animator, a } = animate(fileOf({ go }), { params: { x: 2, y: 2 } });
    animator.play("go", { params: { x: 3 } });
    animator.set("turn", 9);
    animator.step(1);
    expect([a.x, a.y, a.rotation]).toEqual([103, 52, 1]);
    animator.play("go", { mix: 0 });
    expect([a.x, a.y, a.rotation]).toEqual([102, 52, 9]);
  });
});

test.each([
  [(it) => it.play("hopp"), 'unknown clip "hopp" (known: "hop"); did you mean "hop"?'],
  [(it) => it.play(), "clip must be a name, but is undefined"],
  [(it) => it.play("hop", { mix: -1 }), "mix must be a finite number of seconds, 0 or more, but is -1"],
  [(it) => it.clear("main", { mix: Number.NaN }), "mix must be"],
  [(it) => it.play("hop", { from: "here" }), 'from must be "rest" or "current"'],
  [(it) => it.play("hop", { layer: 1 }), "layer must be a name"],
  [(it) => it.queue("hop", { params: { fra: 1 } }), 'did you mean "far"?'],
  [(it) => it.play("hop").reached("top"), 'unknown marker "top"'],
  [(it) => it.send("og"), 'unknown signal "og" (known: "go")'],
  [(it) => it.send("toString"), 'unknown signal "toString"'],
  [(it) => it.set("fra", 1), 'unknown parameter "fra" (known: "far")'],
  [(it) => it.set("far", "1"), 'parameter "far" must be a number, but is "1"'],
  [(it) => it.set("far", Infinity), "must be a number"],
  [(it) => it.state("main"), 'unknown machine "main" (known: "m")'],
  [(it) => it.pose("c"), 'unknown node "c"'],
  [(it) => it.step(-1), "dt must be"],
  [(it) => it.step(Infinity), "dt must be"],
  [(it) => it.step("1"), "dt must be"],
])("a wrong call is refused: %s", (call, message) => {
  const hop = { params: { far: 1 }, tracks: { a: moveBy(1, { param: "far" }, 0) } };
  const { animator } = animate(fileOf({ hop }, [machineOf({ idle: { on: { go: "idle" } } })]));
  expect(() => call(animator)).toThrow(message);
});

test("a clip plays as it does alone, whatever its layer has played before", () => {
  // What a lap of overlapping moves comes to is measured once, and remembered in the buffer.
  const laps = (x) => repeat(spawn(moveTo(0.1, x, 0), moveBy(0.2, x, 5)), 5);
  const overlaps = { tracks: { a: spawn(moveBy(0.5, 9, 9), sequence(delayTime(0.1), moveTo(0.7, 3, 4))) } };
  const pair = { tracks: { b: laps(7), a: spawn(scaleTo(1, 3, 3), rotateBy(1, 45), fadeTo(1, 9)) } };
  const project = loadProject(fileOf({ near: laps(10), far: laps(70), overlaps, pair }));
  const targets = { a: newTarget(), b: newTarget() };
  const animator = createAnimator(project, { targets });
  for (const clip of ["near", "far", "pair", "overlaps", "near", "pair", "far", "overlaps"]) {
    const alone = createPlayer(project, { clip, targets: { a: newTarget(), b: newTarget() } });
    animator.play(clip);
    frames(animator, 0.7);
    alone.seek(0.7);
    for (const id of ["a", "b"] as const)
      for (const field of ["x", "y", "rotation", "scaleX", "opacity"] as const)
        expect(targets[id][field], `${clip}: ${id}.${field}`).toBeCloseTo(alone.pose(id)[field], 9);
  }
});
