import {
  blink,
  callFunc,
  createPlayer,
  delayTime,
  eased,
  fadeTo,
  follow,
  hide,
  loadProject,
  moveBy,
  moveTo,
  place,
  removeSelf,
  repeat,
  repeatForever,
  reverseTime,
  rotateBy,
  rotateTo,
  scaleBy,
  sequence,
  spawn,
  targeted,
  tintBy,
  tween,
} from "@actionline/core";
import { describe, expect, test } from "vitest";
import { namesOf, play } from "./helpers";

const on = (target, action) => ({ target, action });
const story = sequence(
  callFunc("start"),
  moveBy(1, 100, 0),
  callFunc("middle", { n: 1 }),
  moveBy(1, 0, 50),
  callFunc("end"),
);

describe("time", () => {
  test("stays within the clip, and done waits for the end", () => {
    const player = play(story);
    expect([player.duration, player.time, player.done]).toEqual([2, 0, false]);
    player.seek(-5);
    expect(player.time).toBe(0);
    player.step(1.5);
    expect([player.time, player.done]).toEqual([1.5, false]);
    player.step(9);
    expect([player.time, player.done]).toEqual([2, true]);
    player.seek(1);
    expect(player.done).toBe(false);
  });

  test("a clip of no length is done once its events have fired", () => {
    const player = play(callFunc("e"));
    expect(player.done).toBe(false);
    player.step(0);
    expect([player.done, namesOf(player.fired)]).toEqual([true, ["e"]]);
  });

  test("many small steps do not drift", () => {
    const player = play(sequence(delayTime(1000), callFunc("e"), delayTime(1)));
    for (let i = 0; i < 60_000; i++) player.step(1 / 60);
    expect(namesOf(player.fired)).toEqual(["e"]);
  });

  test("update seeks by progress", () => {
    const player = play(story);
    player.update(0.75);
    expect([player.time, player.pose("a").y, player.fired]).toEqual([1.5, 25, []]);
    expect(() => play(repeatForever(story)).update(0.5)).toThrow("an endless clip has no progress; use seek");
  });

  test("frames give the very same numbers as seeks", () => {
    const action = repeat(
      sequence(spawn(moveBy(0.31, 7, 3, "BackOut"), fadeTo(0.2, 9)), delayTime(0.1), scaleBy(0.3, 1.1, 2)),
      9,
    );
    const [stepped, sought] = [play(action), play(action)];
    while (!stepped.done) {
      stepped.step(1 / 61);
      sought.seek(0);
      sought.seek(9);
      expect(stepped.pose("a")).toEqual(sought.at(stepped.time));
    }
  });
});

describe("events", () => {
  test("carry the node, the time when they were due, and their data", () => {
    const player = play(targeted("b", story));
    player.step(5);
    expect(player.fired).toEqual([
      { event: "start", target: "b", time: 0, data: undefined },
      { event: "middle", target: "b", time: 1, data: { n: 1 } },
      { event: "end", target: "b", time: 2, data: undefined },
    ]);
  });

  test("of one time go in file order, whichever nodes they are on", () => {
    const player = play([on("a", callFunc("1")), on("b", callFunc("2")), on("a", callFunc("3"))]);
    player.step(0);
    expect(namesOf(player.fired)).toEqual(["1", "2", "3"]);
  });

  test("a seek skips those up to its time, and a seek to 0 arms them all", () => {
    const player = play(story);
    player.seek(1);
    player.finish();
    player.finish();
    player.seek(0);
    player.step(1);
    expect(namesOf(player.fired)).toEqual(["end", "start", "middle"]);
  });

  test("a handler that seeks drops the rest of the step", () => {
    const heard = [];
    const player = play(story, { onEvent: ({ event }) => heard.push(event) === 2 && player.seek(0.5) });
    player.step(5);
    expect([heard, player.time, player.pose("a").x]).toEqual([["start", "middle"], 0.5, 50]);
  });

  test("a handler that steps keeps them in order, each once", () => {
    const heard = [];
    const player = play(story, { onEvent: ({ event }) => heard.push(event) === 1 && player.finish() });
    player.step(1);
    expect([heard, player.done]).toEqual([["start", "middle", "end"], true]);
  });

  test("a handler that throws does not lose the others", () => {
    const heard = [];
    const onEvent = ({ event }) => {
      heard.push(event);
      throw new Error(event);
    };
    const player = play(story, { onEvent });
    expect(() => player.step(1)).toThrow("start");
    expect(() => player.step(1)).toThrow("end");
    expect(heard).toEqual(["start", "middle", "end"]);
  });
});

describe("finish", () => {
  test("fires what is still due, once", () => {
    const player = play(story);
    player.step(0.5);
    player.finish();
    player.finish();
    expect([namesOf(player.fired), player.done]).toEqual([["start", "middle", "end"], true]);
    expect(player.pose("a")).toMatchObject({ x: 100, y: 50 });
  });

  test("on an endless clip, passes all that ends and completes the lap", () => {
    const player = play([
      sequence(delayTime(2.5), callFunc("reward")),
      sequence(delayTime(1), repeatForever(rotateBy(2, 90))),
    ]);
    player.finish();
    expect([player.time, player.pose("a").rotation, namesOf(player.fired), player.done]).toEqual([
      3,
      90,
      ["reward"],
      false,
    ]);
    player.step(0.5);
    player.finish();
    expect(player.time).toBe(5);
  });
});

describe("targets", () => {
  test("give the starting pose, and get only the animated fields", () => {
    const sprite = { x: 5, y: 6, opacity: 100, name: "s" };
    const player = play(spawn(moveBy(1, 10, 0), fadeTo(1, 200), hide(), tween(1, "fill", 2, 4)), {
      targets: { a: sprite },
    });
    expect(sprite).toEqual({ x: 5, y: 6, opacity: 100, name: "s", visible: false, fill: 2 });
    player.step(0.5);
    expect(sprite).toEqual({ x: 10, y: 6, opacity: 150, name: "s", visible: false, fill: 3 });
  });

  test("get every number of the pose, with colours clamped on the way out only", () => {
    const sprite = {};
    const there = spawn(
      moveBy(1, 1, 2),
      rotateBy(1, 3),
      scaleBy(1, 4, 5),
      { type: "SkewBy", duration: 1, x: 6, y: 7 },
      fadeTo(1, 8),
      tintBy(1, 100, -10, -300),
    );
    const player = play(sequence(there, tintBy(1, -100, 10, 300)), { targets: { a: sprite } });
    player.seek(1);
    expect(sprite).toEqual({
      x: 1,
      y: 2,
      rotation: 3,
      scaleX: 4,
      scaleY: 5,
      skewX: 6,
      skewY: 7,
      opacity: 8,
      r: 255,
      g: 245,
      b: 0,
    });
    player.seek(2);
    expect(sprite).toMatchObject({ r: 255, g: 255, b: 255 });
  });

  test("are written again by each step, even while the value rests", () => {
    const sprite = { x: 0 };
    const player = play(sequence(moveBy(0.1, 10, 0), delayTime(1)), { targets: { a: sprite } });
    for (let i = 0; i < 3; i++) player.step(0.1);
    sprite.x = -1;
    player.step(0.1);
    expect(sprite.x).toBe(10);
  });
});

describe("Follow", () => {
  const camera = (action = follow("b")) => on("a", action);

  test("overrides movers and ignores the order of tracks", () => {
    const player = play([camera(), on("a", moveBy(1, 999, 0)), on("b", moveBy(1, 100, 40))]);
    expect(player.at(0.5)).toMatchObject({ x: 430, y: 300 });
  });

  test("reads a bound object that the clip does not move where the game has it", () => {
    const hero = { x: 0, y: 0 };
    const player = play(camera(), { targets: { b: hero } });
    player.step(0.1);
    hero.x = 80;
    player.step(0.1);
    expect(player.pose("a").x).toBe(400);
  });

  test("keeps within bounds, centres a narrow axis, and leaves the node alone in small ones", () => {
    expect(play([camera(follow("b", [0, 0, 2000, 400])), on("b", place(1900, 0))]).at(1)).toMatchObject({
      x: -1040,
      y: 120,
    });
    expect(play(camera(follow("b", [0, 0, 100, 100]))).at(1)).toMatchObject({ x: 0, y: 0 });
  });

  test("stays where it was once its target is removed", () => {
    const player = play([camera(), on("b", moveBy(2, 200, 0)), on("b", sequence(delayTime(1), removeSelf()))]);
    expect([player.at(5).x, player.at(0.5).x]).toEqual([380, 430]);
  });

  test("works along a chain, and does nothing in a ring", () => {
    const nodes = [{ id: "a" }, { id: "b" }, { id: "c", x: 30 }];
    expect(play([camera(), on("b", follow("c"))], { nodes }).at(1).x).toBe(30);
    expect(play([camera(), on("b", follow("a"))], { nodes }).at(1).x).toBe(0);
  });
});

describe("RemoveSelf", () => {
  const family = [{ id: "a", children: [{ id: "b" }] }, { id: "c" }];
  const leaving = sequence(delayTime(1), removeSelf(), callFunc("same time"), delayTime(1), callFunc("later"));

  test("stops its descendants, whose tracks may come first", () => {
    const player = play([on("b", moveBy(2, 100, 0)), on("c", moveBy(2, 100, 0)), leaving], { nodes: family });
    player.finish();
    expect(["a", "b", "c"].map((id) => [Math.round(player.pose(id).x), player.pose(id).removed])).toEqual([
      [0, true],
      [50, false],
      [100, false],
    ]);
    expect([namesOf(player.fired), player.duration]).toEqual([["same time"], 2]);
    expect(player.at(0.9).removed).toBe(false);
  });

  test("does not stop a Targeted in another node's track", () => {
    expect(play([leaving, on("c", targeted("a", moveBy(2, 100, 0)))], { nodes: family }).at(2).x).toBe(100);
  });

  test("lets an instant follow it at the end of nested eases", () => {
    const ending = eased(sequence(delayTime(0.75), removeSelf(), place(7, 7)), "QuadIn");
    expect(play(eased(sequence(ending), "BackOut")).at(0.5)).toMatchObject({ x: 7, removed: true });
  });
});

describe("far laps", () => {
  const bob = repeatForever(sequence(moveBy(0.5, 12, 0), moveBy(0.5, -12, 0)));

  test("of offsets that overlap", () => {
    expect(play([bob, repeatForever(moveBy(2, 10, 0))]).at(1e7 + 0.25).x).toBeCloseTo(5e7 + 1.25 + 6, 5);
  });

  test("of a loop that something overlapped at first", () => {
    expect(play([repeatForever(moveBy(1, 1, 0)), moveTo(2, 100, 0)]).at(1e8).x).toBe(1e8 + 100);
    expect(play([rotateTo(2.5, 30), repeatForever(rotateBy(1, 10))]).at(1e8 + 0.5).rotation).toBeCloseTo(1e9 + 5, 3);
  });

  test("of To and By moves that keep overlapping, in any order of seeks", () => {
    const tracks = [bob, repeatForever(sequence(moveTo(1.25, 200, 0), moveTo(0.75, 0, 0)))];
    const player = play(tracks);
    const xs = [1e8 + 0.625, 4.625, 1000.625, 20.625, 2.625].map((time) => Number(player.at(time).x.toFixed(5)));
    // Each lap starts at −6, where the bob left the last MoveTo short.
    expect(xs).toEqual([106, 106, 106, 106, 106]);
  });

  test("of turns that wrap", () => {
    expect(play(repeatForever(sequence(rotateTo(1, 170), rotateTo(1, 340)))).at(2e9 + 1.5).rotation).toBeCloseTo(
      255,
      6,
    );
  });
});

describe("readings of the format", () => {
  test("RepeatForever of no length runs once and never ends", () => {
    const player = play(sequence(repeatForever(sequence(callFunc("e"), moveBy(0, 3, 0))), callFunc("never")));
    player.step(100);
    expect([player.duration, namesOf(player.fired), player.pose("a").x]).toEqual([Infinity, ["e"], 3]);
  });

  test("a bounce that touches 1 has not ended", () => {
    const player = play(eased(sequence(delayTime(1), callFunc("e")), "BounceOut"));
    player.finish();
    expect(player.fired[0].time).toBe(1);
  });

  test("the top of a bounce reaches what lies exactly there, however that rounds", () => {
    for (const wait of [0.05, 0.07, 0.1, 0.3, 0.7, 1.1]) {
      const player = play(
        eased(sequence(delayTime(wait * (1 + 1e-15)), callFunc("e"), delayTime(3 * wait)), "BounceIn"),
      );
      player.finish();
      expect(player.fired[0].time / player.duration).toBeCloseTo(5 / 11, 6);
    }
  });

  test("a reversed Blink gives the visibility back", () => {
    expect(play(reverseTime(blink(1, 2))).at(1).visible).toBe(true);
  });

  test("a disabled action keeps its length", () => {
    expect(play(sequence({ ...moveBy(1, 50, 0), disabled: true }, moveBy(1, 10, 0))).at(1.5).x).toBe(5);
  });
});

test("a node that a later track reaches plays both, fires its events once, and leaves the others alone", () => {
  const on = (target, ...children) => ({ target, action: { type: "Sequence", children } });
  const [step, ping] = [
    { type: "MoveBy", duration: 1, x: 10 },
    { type: "CallFunc", event: "ping" },
  ];
  const tracks = [
    on("a", step, ping),
    on("alone", step, ping),
    on("child", step, step),
    on("b", { type: "Targeted", target: "a", child: step }, ping),
    on("parent", step, { type: "RemoveSelf" }),
  ];
  const nodes = [{ id: "a" }, { id: "alone" }, { id: "b" }, { id: "parent", children: [{ id: "child" }] }];
  const [a, fired] = [{ x: 0 }, []];
  const project = loadProject({ format: "actionline", version: 1, nodes, clips: [{ name: "main", tracks }] });
  const player = createPlayer(project, { targets: { a }, onEvent: ({ target }) => fired.push(target) });
  player.step(2);
  expect([a.x, player.pose("alone").x, player.pose("child").x]).toEqual([20, 10, 10]);
  expect(fired).toEqual(["a", "alone", "b"]);
});
