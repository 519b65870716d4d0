import { callFunc, delayTime, fadeTo, moveBy, repeat, repeatForever, sequence } from "@actionline/core";
import { describe, expect, test } from "vitest";
import { animate, fileOf, machineOf, outcomeOf } from "./fixtures";

const frames = (animator, seconds) => {
  for (let frame = 0; frame < Math.round(seconds * 60); frame++) animator.step(1 / 60);
};

describe("time", () => {
  const lap = sequence(callFunc("start"), delayTime(1), callFunc("end"));
  const file = fileOf({
    looped: {
      loop: true,
      markers: [
        { name: "half", time: 0.5 },
        { name: "never", time: 2 },
      ],
      tracks: { a: lap },
    },
    endless: { tracks: { a: repeatForever(lap), b: repeat(sequence(delayTime(1), callFunc("twice")), 2) } },
    once: { markers: [{ name: "half", time: 0.5 }], tracks: { a: lap } },
    move: moveBy(1, 10, 0),
  });

  test.each([
    ["looped", ["start@0", "end@1", "start@1", "end@2"]],
    ["endless", ["start@0", "end@1", "start@1", "twice@1", "end@2", "twice@2"]],
  ])("a queued clip takes over from the %s one as its lap ends", (clip, events) => {
    const { animator, a, heard } = animate(file);
    animator.play(clip);
    animator.step(1.5);
    animator.queue("move");
    animator.step(1);
    expect([heard, a.x]).toEqual([events, 105]);
  });

  test("a handler's call gets the rest of the step, and sees its own moment", () => {
    const seen = [];
    const { animator, a, heard } = animate(file, {
      onEvent({ event, layer, clip }) {
        seen.push([animator.time, layer, clip]);
        if (event === "end") animator.play("move");
      },
    });
    animator.step(3);
    animator.play("looped");
    animator.step(1.25);
    expect([heard, seen[1], a.x, animator.time]).toEqual([["start@3", "end@4"], [4, "main", "looped"], 102.5, 4.25]);
  });

  test("a handler that throws, or steps, does not hold the step up", () => {
    const { animator, heard } = animate(file, { onEvent: () => animator.step(1) });
    animator.play("once");
    expect(() => animator.step(2)).toThrow("cannot be stepped from its own handler");
    expect([heard, animator.time]).toEqual([["start@0", "end@1"], 2]);
  });

  test("promises tell a clip that got there from one that was replaced or dropped", async () => {
    const { animator } = animate(file);
    const once = animator.play("once");
    const queued = animator.queue("once");
    const asked = [once.reached("half"), once.finished, queued.reached("half"), queued.finished];
    animator.step(0.75);
    const looped = animator.play("looped");
    expect(await Promise.all([...asked, once.reached("half")])).toEqual([true, false, false, false, true]);
    animator.step(0.75);
    const again = looped.reached("half");
    animator.step(0.7);
    expect([await outcomeOf(again), await looped.reached("never")]).toEqual(["pending", false]);
    animator.step(0.05);
    expect(await again).toBe(true);
    const last = looped.reached("half");
    animator.stop();
    expect(await Promise.all([last, looped.finished, animator.play("once").finished])).toEqual([false, false, false]);
  });

  test("a clip that its last event replaces has finished", async () => {
    const { animator } = animate(file, { onEvent: ({ event }) => event === "end" && animator.play("move") });
    const { finished } = animator.play("once");
    animator.step(5);
    expect(await finished).toBe(true);
  });

  test("it keeps time after a year", () => {
    const { animator, heard } = animate(file);
    animator.step(3.2e7 + 0.1);
    animator.play("once");
    animator.queue("once");
    frames(animator, 2.1);
    expect(heard).toHaveLength(4);
  });

  test("once stopped, it leaves its objects alone", () => {
    const { animator, a } = animate(file);
    animator.play("move");
    frames(animator, 0.5);
    animator.stop();
    animator.step(1);
    animator.revert();
    expect([a.x, animator.pose("a").x]).toEqual([expect.closeTo(105), a.x]);
  });
});

describe("resuming", () => {
  const clips = {
    walk: { loop: true, tracks: { a: sequence(callFunc("step"), moveBy(1, 10, 0)) } },
    fade: { params: { to: 0 }, tracks: { b: fadeTo(1, { param: "to" }) } },
  };
  const states = { idle: { on: { go: "walk" } }, walk: { clip: "walk", on: { halt: { to: "idle", wait: "end" } } } };

  function saved() {
    const { animator } = animate(fileOf(clips, [machineOf(states)]), { params: { to: 55 } });
    animator.send("go");
    animator.step(2);
    animator.play("fade", { layer: "look" });
    animator.step(0.5);
    animator.send("halt");
    return JSON.parse(JSON.stringify(animator.save()));
  }

  test("keeps states, parameters, times and what waits, and repeats no event or switch", () => {
    const switches = [];
    const { animator, a, b, heard } = animate(fileOf(clips, [machineOf(states)]), {
      resume: saved(),
      onSwitch: ({ state, time }) => switches.push([state, time]),
    });
    expect([animator.state("m"), a.x, b.opacity]).toEqual(["walk", 105, 155]);
    animator.step(1);
    expect([heard, switches]).toEqual([[], [["idle", 0.5]]]);
  });

  test("passes over what the file no longer has", () => {
    const { animator, a, b } = animate(fileOf({}, [machineOf({ other: {} })]), { resume: saved() });
    expect([animator.state("m"), a.x, b.opacity]).toEqual(["other", 100, 255]);
  });
});
