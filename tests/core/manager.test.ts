import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import {
  ActionManager,
  callFunc,
  clip,
  delayTime,
  eased,
  fadeTo,
  follow,
  loadProject,
  moveBy,
  moveFrom,
  moveTo,
  removeSelf,
  repeat,
  repeatForever,
  rotateBy,
  sequence,
  shake,
  stagger,
  targeted,
  tween,
} from "@actionline/core";
import { describe, expect, test } from "vitest";
import { projectWith } from "./helpers";

/** Each case runs in one update, and again in frames, which take the manager's fast path. */
describe.each([1, 16])("with each span in %i updates", (frames) => {
  function setUp(options) {
    const manager = new ActionManager(options);
    const pass = (seconds) => {
      for (let i = 0; i < frames; i++) manager.update(seconds / frames);
    };
    return { manager, pass, hero: { x: 0, y: 0, rotation: 0, opacity: 255 }, other: { x: 0, y: 0 } };
  }

  test("an action runs, completes and is counted", async () => {
    const { manager, pass, hero } = setUp();
    const log = [];
    const handle = manager.run(hero, moveBy(1, 100, 0), { onComplete: () => log.push(hero.x) });
    pass(0.5);
    expect([hero.x, handle.time, handle.duration, handle.done, manager.count()]).toEqual([50, 0.5, 1, false, 1]);
    pass(2);
    expect([log, handle.time, handle.done, manager.count(), await handle.finished]).toEqual([[100], 1, true, 0, true]);
  });

  test("moves add up, and elsewhere the later action wins while it runs", () => {
    const { manager, pass, hero } = setUp();
    manager.run(hero, moveBy(2, 100, 0));
    manager.run(hero, fadeTo(4, 55));
    pass(1);
    manager.run(hero, moveTo(1, 0, 0));
    manager.run(hero, fadeTo(1, 5));
    pass(0.5);
    expect([hero.x, hero.opacity]).toEqual([50, 105]);
    pass(1.5);
    expect([hero.x, hero.opacity]).toEqual([50, 105]);
  });

  test("a move carries on from where the game puts its target", () => {
    const { manager, pass, hero } = setUp();
    manager.run(hero, sequence(moveBy(1, 100, 0), delayTime(1), moveTo(1, 0, 0)));
    pass(0.5);
    hero.x = 1000;
    pass(1);
    expect(hero.x).toBe(1050);
    hero.x = 40;
    pass(1);
    expect(hero.x).toBe(20);
  });

  test("another property stays on its curve, and the next action starts from the game's value", () => {
    const { manager, pass, hero } = setUp();
    manager.run(hero, sequence(rotateBy(1, 100), delayTime(1), rotateBy(1, 10)));
    pass(0.25);
    hero.rotation = -7;
    pass(0.25);
    expect(hero.rotation).toBe(50);
    pass(1);
    hero.rotation = 500;
    pass(1);
    expect(hero.rotation).toBe(505);
  });

  test("a setter that rounds is not taken for the game", () => {
    const { manager, pass } = setUp();
    let pixels = 0;
    const snapped = Object.defineProperty({}, "x", {
      get: () => pixels,
      set: (x) => {
        pixels = Math.floor(x);
      },
    });
    manager.run(snapped, moveBy(1, 10, 0));
    pass(0.75);
    expect(pixels).toBe(7);
  });

  test("pause holds a target, and what is started on it meanwhile", () => {
    const { manager, pass, hero, other } = setUp();
    for (const target of [hero, other]) manager.run(target, moveBy(2, 100, 0));
    pass(0.5);
    manager.pause(hero);
    manager.run(hero, rotateBy(1, 90));
    pass(0.5);
    expect([hero.x, hero.rotation, other.x, manager.count(hero)]).toEqual([25, 0, 50, 2]);
    manager.resume(hero);
    pass(0.5);
    expect([hero.x, hero.rotation]).toEqual([50, 45]);
  });

  test("stopping by handle, tag or target leaves things where they stand", async () => {
    const { manager, pass, hero, other } = setUp();
    const log = [];
    const first = manager.run(hero, moveBy(4, 4, 0), { onComplete: () => log.push("complete") });
    manager.run(hero, moveBy(4, 0, 4), { tag: 0 });
    manager.run(hero, rotateBy(4, 4));
    manager.run(other, moveBy(4, 4, 0), { tag: 0 });
    pass(1);
    manager.stop(first);
    pass(1);
    expect([manager.count(undefined, 0), manager.count(hero, 0)]).toEqual([2, 1]);
    manager.stopByTag(0, hero);
    pass(1);
    manager.stopAll(hero);
    pass(0.5);
    manager.stopAll();
    pass(1);
    expect([hero.x, hero.y, hero.rotation, other.x, manager.count()]).toEqual([1, 2, 3, 3.5, 0]);
    expect([log, await first.finished]).toEqual([[], false]);
  });

  test("speeds multiply, and can change during play", () => {
    const { manager, pass, hero } = setUp();
    const handle = manager.run(hero, moveBy(8, 8, 0), { speed: 2 });
    pass(1);
    handle.speed = 0.5;
    manager.speed = 4;
    pass(1);
    expect(hero.x).toBe(4);
    handle.speed = 0;
    pass(1);
    expect([hero.x, handle.time]).toEqual([4, 4]);
  });

  test("a handler sees its own moment, and what it starts gets the rest of the update", () => {
    const { manager, pass, hero, other } = setUp();
    const seen = [];
    const onEvent = (event) => {
      seen.push(event, hero.x);
      manager.run(other, moveBy(1, 100, 0));
    };
    manager.run(hero, sequence(moveBy(0.375, 8, 0), callFunc("e", 7), moveBy(1, 8, 0)), { onEvent });
    pass(1);
    expect([...seen, other.x]).toEqual([{ event: "e", target: hero, time: 0.375, data: 7 }, 8, 62.5]);
  });

  test("a handler may stop its own action and others, or change a speed", () => {
    const { manager, pass, hero, other } = setUp();
    const heard = [];
    const slowed = manager.run(hero, rotateBy(2, 200));
    const victim = manager.run(other, moveBy(1, 100, 0));
    const onEvent = ({ event }) => {
      heard.push(event);
      own.stop();
      victim.stop();
      slowed.speed = 0.5;
    };
    const own = manager.run(hero, sequence(delayTime(0.25), callFunc("one"), callFunc("two"), moveBy(1, 9, 0)), {
      onEvent,
    });
    pass(1);
    expect([heard, hero.x, other.x, hero.rotation, manager.count()]).toEqual([["one"], 0, 25, 62.5, 1]);
  });

  test("RemoveSelf stops the object's actions, its children's, and what follows it", () => {
    const { manager, pass, hero, other: camera } = setUp({ stage: { width: 200, height: 200 } });
    const sword = { x: 0 };
    hero.children = [sword];
    manager.run(camera, follow("hero"), { targets: { hero } });
    manager.run(hero, moveBy(2, 100, 0));
    manager.run(sword, moveBy(2, 100, 0));
    manager.run(hero, sequence(delayTime(1), removeSelf(), moveBy(1, 0, 9)));
    pass(0.5);
    expect(camera.x).toBe(75);
    pass(1.5);
    hero.x = 0;
    pass(1);
    expect([hero.removed, hero.y, sword.x, camera.x, manager.count(hero), manager.count(sword)]).toEqual([
      true,
      0,
      50,
      50,
      0,
      0,
    ]);
  });

  test("Targeted, Stagger, Clip and parameters work on the game's objects", () => {
    const { manager, pass, hero, other } = setUp();
    const project = loadProject(projectWith(moveBy(1, 0, { param: "up" }), { params: { up: 1 } }));
    const menu = { children: [{ x: 10 }, { x: 10 }] };
    manager.run(hero, targeted("other", moveBy(1, { param: "far" }, 0)), { targets: { other }, params: { far: 8 } });
    manager.run(hero, clip("main", { params: { up: 6 } }), { project, targets: { a: hero } });
    manager.run(menu, stagger(1, moveFrom(1, 0, undefined)));
    pass(0.5);
    expect([other.x, hero.y, menu.children]).toEqual([4, 3, [{ x: 5 }, { x: 0 }]]);
  });

  test("a Shake that is stopped leaves no offset", () => {
    const { manager, pass, hero } = setUp();
    manager.run(hero, moveBy(1, 100, 0));
    const handle = manager.run(hero, shake(1, { x: 10 }));
    pass(0.25);
    expect(hero.x).not.toBeCloseTo(25, 1);
    handle.stop();
    expect(hero.x).toBeCloseTo(25, 9);
  });
});

test("handlers that throw leave the manager sound", () => {
  const manager = new ActionManager();
  const hero = { x: 0 };
  const fail = (message) => () => {
    throw new Error(message);
  };
  manager.run(hero, sequence(callFunc("e"), moveBy(2, 100, 0)), { onEvent: fail("first") });
  manager.run(hero, delayTime(0.5), { onComplete: fail("second") });
  manager.run(hero, callFunc("e"), { onEvent: () => manager.update(1) });
  expect(() => manager.update(1)).toThrow("first");
  expect([hero.x, manager.count()]).toEqual([50, 1]);
  manager.update(1);
  expect([hero.x, manager.count()]).toEqual([100, 0]);
});

test("a target whose setter throws loses its action, and the others go on", () => {
  const manager = new ActionManager();
  const [doomed, hero] = [{ x: 0 }, { x: 0 }];
  for (const target of [doomed, hero]) manager.run(target, moveBy(4, 4, 0));
  manager.update(1);
  Object.freeze(doomed);
  expect(() => manager.update(1)).toThrow(TypeError);
  manager.update(1);
  expect([hero.x, manager.count()]).toEqual([3, 1]);
});

test("bad arguments are refused, and start nothing", () => {
  const manager = new ActionManager();
  expect(() => manager.run(null, moveBy(1, 1, 1))).toThrow("target must be an object, but is null");
  expect(() => manager.run({}, moveBy(-1, 1, 1))).toThrow(
    "$.action.duration: must be 0 or more, not negative, but is -1",
  );
  expect(() => manager.run({}, targeted("x", moveBy(1, 1, 1)))).toThrow('$.action.target: unknown node "x"');
  expect(() => manager.run({}, moveBy(1, 1, 1), { speed: -1 })).toThrow(
    "speed must be a finite number, 0 or more, but is -1",
  );
  expect(() => manager.update(Number.NaN)).toThrow("dt must be a finite number of seconds, 0 or more, but is NaN");
  expect(manager.count()).toBe(0);
});

test("finished and stopped actions release their targets, though the game keeps the handles", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const manager = new ActionManager();
  const start = (action) => {
    const target = { x: 0 };
    return { reference: new WeakRef(target), handle: manager.run(target, action, { onComplete: () => target }) };
  };
  const runs = [moveBy(0.5, 1, 1), repeatForever(moveBy(1, 1, 1)), repeatForever(moveBy(1, 1, 1))].map(start);
  for (let i = 0; i < 6; i++) manager.update(0.1);
  runs[1].handle.stop();
  const alive = () => runs.map(({ reference }) => !!reference.deref());
  // A WeakRef holds on until the task that touched it is over, and a background compile can hold on a little longer.
  await expect
    .poll(
      async () => {
        await new Promise((resolve) => setTimeout(resolve));
        collect();
        return alive();
      },
      { timeout: 20_000 },
    )
    .toEqual([false, false, true]);
});

test("a bounce that turns back across nested eases shows what the player does", () => {
  const lap = eased(repeat(eased(repeat(tween(0.5, "fill", 0, 1, "QuadIn"), 2), "QuadIn"), 2), "QuadIn");
  const action = eased(repeat(lap, 6), "BounceOut");
  const manager = new ActionManager();
  const bar = {};
  manager.run(bar, action);
  manager.update(5.362513);
  expect(bar.fill).toBeCloseTo(0.035375, 6);
});
