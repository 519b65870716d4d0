// Small files whose far times take long to reach. Work is counted in steps, so that no test reads a clock.
import {
  ActionManager,
  callFunc,
  delayTime,
  fadeTo,
  moveBy,
  moveTo,
  repeat,
  repeatForever,
  rotateBy,
  rotateTo,
  scaleBy,
  scaleTo,
  sequence,
  spawn,
  stagger,
} from "@actionline/core";
import { LIMITS } from "@actionline/core/authoring";
import { lintClip } from "@actionline/core/lint";
import { describe, expect, test } from "vitest";
import { play, projectWith } from "./helpers";

const to = (laps) => repeat(sequence(moveTo(0.7, 0, 0), moveTo(0.7, 90, 9)), laps);
const fro = (laps) => repeat(sequence(moveTo(0.3, 9, 9), delayTime(0.2)), laps);
const family = { nodes: [{ id: "a", children: Array.from({ length: 200 }, (_, i) => ({ id: `k${i}` })) }] };
const stepsOfLastCall = (player) => LIMITS.overlapSteps - player.budget.left;

test("time 0 of loops that fight for 100,000 laps takes no work", () => {
  const player = play([to(99_999), fro(99_999)]);
  expect(stepsOfLastCall(player)).toBeLessThan(10);
  expect(player.at(0.15).x).toBeCloseTo(4.5, 9);
});

test("the limit is for the whole call, and the refusal names the node and the block", () => {
  const tracks = [stagger(0.01, to(5000)), stagger(0.01, fro(15_000))];
  expect(Number.isFinite(play([to(5000), fro(15_000)]).at(5000).x)).toBe(true);
  const player = play(tracks, family);
  expect(() => player.seek(5000)).toThrow(
    /^[xy] of "k\d+": Repeat at \$\.clips\[0\]\.tracks\[1\]\.action\.child and what overlaps it go past the limit/,
  );
  expect(player.at(0.15, "k0").x).toBeCloseTo(4.5, 9);
});

test("lint answers for 200 children whose blocks fight in each of 5,000 laps", () => {
  const fight = spawn(moveTo(1, 100, 0), moveBy(0.7, 10, 5), rotateTo(1, 90), rotateBy(0.7, 33));
  const warnings = lintClip(projectWith(stagger(0.01, repeat(fight, 5000)), family), "main");
  expect(warnings.map(({ code }) => code)).toContain("fight");
});

test("a step that fails leaves the time, the objects and the events where they were", () => {
  const a = { x: 0, y: 0, rotation: 0 };
  const fight = [repeatForever(rotateBy(0.7, 90)), repeatForever(sequence(rotateBy(0.3, 10), delayTime(0.2)))];
  const player = play([repeatForever(moveBy(1, 1, 0)), ...fight, sequence(delayTime(1), callFunc("e"))], {
    targets: { a },
  });
  player.step(0.25);
  const before = [0.25, { ...a }, player.pose("a"), 0];
  expect(() => player.step(1e9)).toThrow("past the limit");
  expect([player.time, a, player.pose("a"), player.fired.length]).toEqual(before);
  player.step(1);
  expect([a.x, player.fired.length]).toEqual([1.25, 1]);
});

describe.each([
  ["doubles for ever", [repeatForever(scaleBy(1, 2, 2)), sequence(delayTime(2000), scaleTo(1, 1, 1))]],
  ["grows, and then is multiplied by 0", [sequence(repeat(scaleBy(1, -1e15, 1e15), 1500), scaleBy(1000, 0, 0))]],
  ["grows in two loops at once", [repeatForever(scaleBy(1, 1e9, 9)), repeatForever(scaleBy(0.7, -1e9, 9))]],
])("a scale that %s stays a number", (_, actions) => {
  const TIMES = [30.5, 1023.5, 1100, 1999.5, 2000.5, 2001, 2600];
  const isFinitePose = ({ scaleX, scaleY }) => Number.isFinite(scaleX) && Number.isFinite(scaleY);

  test("in a player", () => {
    const player = play(actions);
    expect(TIMES.filter((time) => !isFinitePose(player.at(time)))).toEqual([]);
  });

  test("in a manager", () => {
    const [manager, target] = [new ActionManager(), { scaleX: 1, scaleY: 1 }];
    for (const action of actions) manager.run(target, action);
    expect(TIMES.filter((time, i) => manager.update(time - (TIMES[i - 1] ?? 0)) ?? !isFinitePose(target))).toEqual([]);
  });
});

test("a NaN that the game writes does not spread", () => {
  const [manager, target] = [new ActionManager(), { x: Number.NaN, y: 0, opacity: Infinity }];
  manager.run(target, spawn(moveBy(1, 10, 0), fadeTo(1, 55)));
  manager.update(0.5);
  expect(target).toEqual({ x: 5, y: 0, opacity: 155 });
  target.x = Number.NaN;
  manager.update(0.25);
  expect(Number.isFinite(target.x)).toBe(true);
});

test("a manager keeps only the texts that it may yet show", () => {
  const [manager, label] = [new ActionManager(), { text: "" }];
  const setText = (text) => ({ type: "SetText", text });
  manager.run(label, sequence(setText("first"), delayTime(1e6), setText("last")));
  for (let count = 0; count < 5000; count++) {
    manager.run(label, setText(`${count} coins`));
    manager.update(0.01);
  }
  expect(label.text).toBe("4999 coins");
  const texts = new Set();
  const parts = new Set([manager]);
  for (const part of parts) {
    for (const value of part instanceof Map || part instanceof Set ? [...part].flat() : Object.values(part)) {
      if (typeof value === "string" && value.endsWith("coins")) texts.add(value);
      else if (typeof value === "object" && value) parts.add(value);
    }
  }
  expect(texts.size).toBeGreaterThan(0);
  expect(texts.size).toBeLessThan(100);
  manager.update(1e6);
  expect(label.text).toBe("last");
});
