// A player's restart, loop and markers.
import { callFunc, fadeTo, moveBy, repeatForever, sequence, spawn } from "@actionline/core";
import { describe, expect, test } from "vitest";
import { namesOf, play, playProject, projectWith } from "./helpers";

const stateOf = (promise) => Promise.race([promise, Promise.resolve("pending")]);

describe("restart", () => {
  const action = sequence(spawn(moveBy(1, { param: "far" }, { random: [1, 99] }), fadeTo(1, 0)), callFunc("end"));
  const started = (a, more) => play(action, { params: { far: 100 }, targets: { a }, ...more });

  test("gives the starting pose back, and arms the events", () => {
    const a = { x: 5, y: 0, opacity: 200 };
    const player = started(a);
    player.finish();
    player.restart();
    expect([a, player.time, player.done]).toEqual([{ x: 5, y: 0, opacity: 200 }, 0, false]);
    player.finish();
    expect([a.x, namesOf(player.fired)]).toEqual([105, ["end", "end"]]);
  });

  test("keeps the fields that the game has written since", () => {
    const a = { x: 5, y: 0, opacity: 200 };
    const player = started(a);
    player.step(0.5);
    a.x = 1000;
    player.restart();
    expect(a).toEqual({ x: 1000, y: 0, opacity: 200 });
    expect(player.at(1).x).toBe(1100);
  });

  test("keeps the parameters and the seed unless it is given others", () => {
    const player = started(undefined, { given: { far: 7 }, seed: 1 });
    const ends = [{}, { seed: 2 }, { params: {} }].map((changes) => player.restart(changes) ?? player.at(1));
    const [one, two] = [1, 2].map((seed) => started(undefined, { seed }).at(1).y);
    expect(one).not.toBe(two);
    expect(ends.map(({ x, y }) => [x, y])).toEqual([
      [7, one],
      [7, two],
      [100, two],
    ]);
  });

  test("with a bad parameter changes nothing", () => {
    const a = { x: 0, y: 0, opacity: 255 };
    const player = started(a);
    player.step(0.5);
    expect(() => player.restart({ params: { fra: 1 } })).toThrow('did you mean "far"');
    expect([player.time, a.x]).toEqual([0.5, 50]);
  });
});

describe("loop", () => {
  const lap = sequence(callFunc("go"), moveBy(0.4, 100, 0), callFunc("end"));

  test("shows the first lap again, however far", () => {
    const player = play(lap, { loop: true });
    expect(player.duration).toBe(Infinity);
    for (const time of [0.1, 0.5, 400_000.1]) expect(player.at(time).x).toBeCloseTo(25, 5);
    expect(player.at(1.2).x).toBe(0);
  });

  test("fires each lap's events, whatever the step, and finish completes the lap", () => {
    const player = play(lap, { loop: true });
    player.step(0.9);
    expect(`${namesOf(player.fired)}`).toBe("go,end,go,end,go");
    player.finish();
    expect(player.time).toBeCloseTo(1.2, 9);
    expect([player.fired.length, player.done]).toEqual([7, false]);
  });

  test("leaves an endless clip as it is, and plays a clip of no length once", () => {
    expect(play(repeatForever(moveBy(1, 10, 0)), { loop: true }).at(5).x).toBe(50);
    const instant = play(callFunc("once"), { loop: true });
    instant.step(9);
    expect(namesOf(instant.fired)).toEqual(["once"]);
  });
});

describe("markers", () => {
  function marked(options) {
    const project = projectWith(sequence(moveBy(1, 100, 0), callFunc("end")));
    project.clips[0].markers = Object.entries({ start: 0, apex: 0.5, end: 1, beyond: 2, 7: 0.25 }).map(
      ([name, time]) => ({ name, time }),
    );
    return playProject(project, options);
  }

  test("seek goes to one by name, even a name that reads as a number", () => {
    const player = marked();
    expect(["apex", "7", "beyond"].map((name) => player.at(name).x)).toEqual([50, 25, 100]);
    expect(() => player.seek("apx")).toThrow('did you mean "apex"?');
    expect(() => player.reached("apx")).toThrow('unknown marker "apx"');
    expect(() => player.seek("0.5")).toThrow("time must be a finite number of seconds");
  });

  test("reached waits for the time, is true at once after it, and false for one past the end", async () => {
    const player = marked();
    const promises = ["apex", "end", "beyond"].map((name) => player.reached(name));
    player.step(0.5);
    expect(await Promise.all(promises.map(stateOf))).toEqual([true, "pending", false]);
    expect(await stateOf(player.reached("start"))).toBe(true);
    player.seek(1);
    expect(await stateOf(promises[1])).toBe(true);
  });

  test("in a loop it waits for the next lap, and a restart gives it up", async () => {
    const player = marked({ loop: true });
    player.step(0.75);
    const next = player.reached("apex");
    player.step(0.5);
    expect(await stateOf(next)).toBe("pending");
    player.step(0.25);
    const last = player.reached("apex");
    player.restart();
    expect([await stateOf(next), await stateOf(last)]).toEqual([true, false]);
  });
});
