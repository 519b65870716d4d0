import { describe, expect, test } from "vitest";
import * as A from "../../core/src/index";
import { exportProject, inNewestVersion, version2Features } from "../../core/src/tools/authoring";

// A stage of 400 × 200. TALL adds 300 above and below it, and WIDE 100 at each side.
const TALL = { width: 200, height: 400 };
const WIDE = { width: 1200, height: 400 };
const NOTCHED = { ...TALL, safeArea: { top: 20, bottom: 10 } };

const file = (nodes, actions = {}, more = {}) =>
  A.loadProject({
    format: "actionline",
    version: 2,
    stage: { width: 400, height: 200 },
    nodes,
    clips: Object.entries({ ...actions, still: A.delayTime(1) }).map(([name, action]) => ({
      name,
      tracks: [{ target: "a", action }],
    })),
    ...more,
  });

const at = (project, screen, time = 0, id = "a") => {
  const player = A.createPlayer(project, { screen });
  player.seek(time);
  return player.pose(id);
};
const edge = (name, plus = 0) => ({ builtin: `screen${name}`, plus });

describe("a pin", () => {
  test.each([
    [{ x: "left", y: "top" }, WIDE, { x: -50, y: 60 }],
    [{ x: "right" }, WIDE, { x: 150, y: 60 }],
    [{ x: "right", y: "top" }, TALL, { x: 50, y: 360 }],
    [{ y: "bottom" }, NOTCHED, { y: -240 }],
    [{ y: "bottom", safe: true }, NOTCHED, { y: -220 }],
    [{ y: "top", safe: true }, NOTCHED, { y: 320 }],
    [{ y: "center", safe: true }, NOTCHED, { y: 50 }],
    [{ y: "stretch" }, NOTCHED, { y: 60, height: 620 }],
    [{ y: "stretch", safe: true }, NOTCHED, { y: 50, height: 560 }],
    [{ x: "stretch", y: "top" }, undefined, { x: 50, y: 60 }],
  ])("%j on %j", (pin, screen, expected) => {
    expect(at(file([{ id: "a", x: 50, y: 60, width: 80, height: 20, pin }]), screen)).toMatchObject(expected);
  });

  test("follows its parent's box, through its anchor, scale and mirror", () => {
    const inside = (parent, pin) =>
      at(file([{ id: "p", width: 100, ...parent, children: [{ id: "a", pin }] }]), { ...WIDE, safeArea: { left: 40 } })
        .x;
    const pin = { x: "stretch" };
    expect(inside({ pin }, { x: "right" })).toBe(100);
    expect(inside({ pin, anchorX: 0, scaleX: 2 }, { x: "right" })).toBe(100);
    expect(inside({ pin, anchorX: 0, scaleX: 2 }, { x: "left", safe: true })).toBe(10);
    expect(inside({ pin, scaleX: -1 }, { x: "right", safe: true })).toBe(80);
    expect(inside({ pin: { x: "left" } }, { x: "right" })).toBe(0);
  });

  test("takes every place along, and leaves offsets alone", () => {
    const moves = A.sequence(
      A.moveFrom(1, 0, 0),
      A.place(10, 10),
      A.bezierTo(1, [0, 50], [20, 50], [30, 0]),
      A.catmullRomTo(1, [
        [30, 0],
        [5, 9],
        [70, 3],
      ]),
      A.jumpTo(1, 0, 0, 20, 2),
      A.moveBy(1, 7, 7),
      { type: "Tween", duration: 1, property: "x", from: 3, to: 90 },
    );
    const project = file([{ id: "a", x: 50, pin: { x: "right" } }], { moves });
    for (let time = 0; time < 6.2; time += 0.3) {
      expect(at(project, WIDE, time).x).toBeCloseTo(at(project, undefined, time).x + 100, 9);
      expect(at(project, WIDE, time).y).toBeCloseTo(at(project, undefined, time).y, 9);
    }
  });

  test("lets a stretched bar fill from nothing to its whole width", () => {
    const fill = { type: "Tween", duration: 1, property: "width", from: 0, to: 400 };
    const project = file([{ id: "a", width: 400, pin: { x: "stretch" } }], { fill });
    expect([0, 1].map((time) => at(project, WIDE, time).width)).toEqual([0, 600]);
  });

  test("moves an object once, however many plays are given the screen", () => {
    const project = file([{ id: "a", x: 50, width: 10, pin: { x: "stretch" }, anchorX: 0 }]);
    const a = { x: 55 };
    for (const screen of [WIDE, WIDE]) A.createPlayer(project, { targets: { a }, screen });
    A.createAnimator(project, { targets: { a }, screen: WIDE });
    expect(a).toEqual({ x: -45, width: 210 });
    A.createPlayer(project, { targets: { a }, screen: TALL });
    expect(a).toEqual({ x: 55, width: 10 });
  });

  test("is checked, needs version 2, and means nothing in version 1", () => {
    expect(() => file([{ id: "a", pin: { x: "top" } }])).toThrow(/\$\.nodes\[0\]\.pin\.x: unknown x "top"/);
    const pinned = file([{ id: "a", pin: { safe: true, x: "left" } }]);
    expect(version2Features(pinned)).toEqual(["pin"]);
    expect(JSON.parse(exportProject(pinned)).nodes[0].pin).toEqual({ x: "left", safe: true });
    const old = file([{ id: "a", pin: { x: "left" } }], {}, { version: 1 });
    expect([at(old, WIDE).x, at(inNewestVersion(old), WIDE).x]).toEqual([0, 0]);
  });
});

describe("an edge of the screen", () => {
  test("is in stage units, and is the stage's without a screen", () => {
    const ends = (screen) =>
      ["Left", "Right", "Bottom", "Top"].map(
        (name) => at(file([{ id: "a" }], { go: A.moveBy(1, edge(name), 0) }), screen, 1).x,
      );
    expect(ends(undefined)).toEqual([0, 400, 0, 200]);
    expect(ends(WIDE)).toEqual([-100, 500, 0, 200]);
    expect(ends(NOTCHED)).toEqual([0, 400, -300, 500]);
  });

  test("is the same line for a node that is pinned, and nested in one that is pinned, mirrored and turned", () => {
    const child = { id: "a", x: 5, y: 10, pin: { x: "left" } };
    const parent = { id: "p", x: 300, y: 50, scaleX: -2, rotation: 30, pin: { x: "right" }, children: [child] };
    const enter = A.moveFrom(1, edge("Left", -20), undefined);
    expect(at(file([child], { enter }), WIDE).x).toBe(-120);
    const { x, y } = at(file([parent], { enter }), WIDE);
    expect(400 - 2 * x * Math.cos(Math.PI / 6) + y * Math.sin(Math.PI / 6)).toBeCloseTo(-120, 9);
  });

  test("gives way to its field's rules on a screen, where a game could do nothing about it", () => {
    expect(A.createPlayer(file([{ id: "a" }], { wait: A.delayTime(edge("Left", 1)) }), { screen: WIDE }).duration).toBe(
      0,
    );
  });

  test.each([
    [{ width: 0, height: 1 }, "the screen's width must be a number above 0, but is 0"],
    [{ width: 1, height: "2" }, "the screen's height must be a number above 0"],
    [{ ...TALL, safeArea: { top: -1 } }, "safeArea.top must be a number, 0 or more"],
    [{ ...TALL, safeArea: { left: 100, right: 100 } }, "safeArea must be insets that leave some of the screen"],
  ])("%j is refused", (screen, message) => {
    expect(() => at(file([{ id: "a" }]), screen)).toThrow(message);
  });
});

describe("a resize", () => {
  const nodes = [{ id: "a", x: 50, y: 60, width: 40, pin: { x: "stretch", y: "top" }, anchorX: 0, frame: "one" }];
  const actions = {
    enter: A.sequence(
      A.moveFrom(1, edge("Right"), edge("Bottom")),
      A.callFunc("in"),
      A.moveTo(1, 0, 0),
      A.callFunc("at"),
    ),
    // Its offset is 0 on the stage, so another screen compiles it anew.
    drift: A.spawn(
      A.moveBy(2, edge("Left"), 5),
      { type: "Tween", duration: 2, property: "width", to: 80 },
      A.animate(["two", "three"], 1),
      A.sequence(A.callFunc("go"), A.delayTime(1), A.callFunc("half")),
    ),
  };
  const close = (pose) =>
    Object.fromEntries(
      Object.entries(pose).map(([name, value]) => [name, typeof value === "number" ? +value.toFixed(6) + 0 : value]),
    );
  const cases = [TALL, WIDE].flatMap((screen) => [true, false].map((hasObject) => [screen, hasObject]));

  test.each(cases)("to %j leaves a player where it would have been all along (object: %s)", (screen, hasObject) => {
    for (const clip of ["enter", "drift"]) {
      const [early, late] = [screen, undefined].map((first) => {
        const events = [];
        const targets = hasObject ? { a: { x: 50, y: 60, width: 40 } } : {};
        const onEvent = ({ event }) => events.push(event);
        const player = A.createPlayer(file(nodes, actions), { clip, targets, screen: first, onEvent });
        player.step(0.5);
        if (!first) player.resize(screen.width, screen.height);
        const poses = [0, 0.75, 1].map((dt) => {
          player.step(dt);
          return close(player.pose("a"));
        });
        player.restart();
        return { events, poses, again: close(player.pose("a")) };
      });
      expect(late).toEqual(early);
      expect(late.events).toHaveLength(2);
    }
  });

  test("keeps a Stagger on the children that it began with", () => {
    const items = [{ x: 0 }, { x: 0 }];
    const a = { children: [...items] };
    const player = A.createPlayer(file([{ id: "a" }], { out: A.stagger(0, A.moveTo(1, edge("Right"), 0)) }), {
      targets: { a },
    });
    player.step(0.5);
    a.children.shift();
    player.resize(WIDE.width, WIDE.height);
    a.children.push({ x: 0 }, { x: 0 });
    player.resize(WIDE.width, WIDE.height);
    player.step(1);
    expect([...items, ...a.children.slice(1)].map(({ x }) => x)).toEqual([500, 500, 0, 0]);
  });

  test.each(cases)("to %j keeps an animator's mix going (object: %s)", (screen, hasObject) => {
    const clips = { ...actions, hop: A.moveBy(1, 30, 30), lean: A.spawn(A.moveTo(2, 9, 9), actions.drift.children[2]) };
    const [early, late] = [screen, undefined].map((first) => {
      const events = [];
      const targets = hasObject ? { a: { x: 50, y: 60, width: 40 } } : {};
      const animator = A.createAnimator(file(nodes, clips), {
        targets,
        screen: first,
        onEvent: ({ event }) => events.push(event),
      });
      animator.play("hop");
      animator.play("drift", { layer: "over", additive: true });
      animator.step(0.5);
      animator.play("lean", { mix: 1 });
      animator.step(0.25);
      if (!first) animator.resize(screen.width, screen.height);
      const poses = [0, 0.25, 2].map((dt) => {
        animator.step(dt);
        return close(animator.pose("a"));
      });
      animator.play("enter", { mix: 0 });
      animator.clear("over", { mix: 0 });
      return { events, poses, next: close(animator.pose("a")) };
    });
    expect(late).toEqual(early);
    expect(late.events).toEqual(["go", "half"]);
  });
});
