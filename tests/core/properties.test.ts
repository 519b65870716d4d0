import { ActionManager } from "@actionline/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyEase, finiteActions, HORIZON, projectOf, projects, runs, times } from "./graphs";
import { expectSameEvents, expectSamePose, playProject } from "./helpers";
import { ease } from "./reference/eases";
import { interpret, lengthOf } from "./reference/interpreter";

const ascending = (list) => list.toSorted((a, b) => a - b);
const alone = (action) => playProject(projectOf([{ target: "a", action }]));

test("the slow interpreter agrees, at times sought in any order", () => {
  fc.assert(
    fc.property(projects(), times, (project, list) => {
      const slow = interpret(project, 1000 / 25);
      const fast = playProject(project);
      expect(fast.duration).toBeCloseTo(slow.duration, 9);
      for (const time of list) {
        for (const id of ["a", "b"]) expectSamePose(fast.at(time, id), slow.pose(id, time), `${id} at ${time}:`);
      }
      expect(fast.fired).toEqual([]);
      fast.seek(0);
      fast.step(HORIZON);
      expectSameEvents(fast.fired, slow.events(HORIZON));
    }),
    runs(1500),
  );
});

test("any split of dt gives the poses of seeking, and the events of one step", () => {
  fc.assert(
    fc.property(projects(), times, (project, list) => {
      const [stepped, sought, whole] = [playProject(project), playProject(project), playProject(project)];
      const poses = new Map(list.map((time) => [time, [sought.at(time, "a"), sought.pose("b")]]));
      let now = 0;
      for (const time of ascending(list)) {
        for (const share of [0.3, 0, 0.45, 0.25]) stepped.step((time - now) * share);
        now = time;
        expectSamePose(stepped.pose("a"), poses.get(time)[0], `at ${time}:`);
        expectSamePose(stepped.pose("b"), poses.get(time)[1], `at ${time}:`);
      }
      whole.step(now);
      expectSameEvents(stepped.fired, whole.fired);
    }),
    runs(1500),
  );
});

test("an eased container shows what its children show at the eased time", () => {
  fc.assert(
    fc.property(finiteActions({ removals: false }), anyEase, times, (child, spec, list) => {
      const length = lengthOf(child);
      fc.pre(length > 0 && spec !== "Linear" && !JSON.stringify(child).includes("From"));
      const [eased, plain] = [alone({ type: "Sequence", ease: spec, children: [child] }), alone(child)];
      for (const time of list) {
        const level = ease(spec, ((time + 0.0123) / length) % 1);
        const inside = level > 1e-4 && level < 1 - 1e-4;
        if (inside) expectSamePose(eased.at((time + 0.0123) % length), plain.at(level * length), `at ${time}:`);
      }
    }),
    runs(1000),
  );
});

test("ReverseTime shows at u what its child shows at 1 − u", () => {
  fc.assert(
    fc.property(finiteActions({ removals: false }), times, (child, list) => {
      const length = lengthOf(child);
      // Backwards, a Blink or an Animate stops at its start, where an undershoot holds it for a while.
      const heldAtStart = /Blink|Animate/.test(JSON.stringify(child)) && /BackIn|ElasticIn/.test(JSON.stringify(child));
      fc.pre(length > 0 && !JSON.stringify(child).includes("From") && !heldAtStart);
      const [reversed, plain] = [alone({ type: "ReverseTime", child }), alone(child)];
      for (const time of list.map((each) => (each + 0.0123) % length)) {
        expectSamePose(reversed.at(time), plain.at(length - time), `at ${time}:`);
      }
    }),
    runs(1000),
  );
});

test("a far lap is where lap after lap arrives", () => {
  fc.assert(
    fc.property(finiteActions({ removals: false }), (child) => {
      fc.pre(lengthOf(child) > 0);
      const laps = 37;
      const looped = alone({ type: "RepeatForever", child });
      const unrolled = alone({ type: "Sequence", children: Array(laps).fill(child) });
      for (const time of [laps - 0.3137, laps - 1.7071].map((lap) => lap * lengthOf(child))) {
        expectSamePose(looped.at(time), unrolled.at(time), `at ${time}:`);
      }
    }),
    runs(600),
  );
});

test("actions that a manager starts at different times combine as tracks do", () => {
  const delays = fc.array(fc.constantFrom(0, 0.2, 0.337), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(projects({ removals: false }), delays, times, (project, gaps, list) => {
      const { tracks } = project.clips[0];
      fc.pre(!JSON.stringify(tracks).includes("From"));
      const starts = ascending(gaps);
      const delayed = tracks.map(({ target, action }, i) => ({
        target,
        action: { type: "Sequence", children: [{ type: "DelayTime", duration: starts[i] }, action] },
      }));
      const player = playProject(projectOf(delayed));
      const rest = playProject(projectOf([]));
      const targets = { a: rest.pose("a"), b: rest.pose("b") };
      const events = [];
      const manager = new ActionManager({ onEvent: ({ event }) => events.push(event) });
      const agenda = [
        ...tracks.map((track, i) => ({ time: starts[i], track })),
        ...list.map((time) => ({ time: time + 0.00071 })),
      ].sort((x, y) => x.time - y.time);
      let now = 0;
      for (const { time, track } of agenda) {
        if (time > now) manager.update(time - now);
        player.step(time - now);
        now = time;
        if (track) manager.run(targets[track.target], track.action, { targets });
        else for (const id of ["a", "b"]) expectSamePose(targets[id], player.pose(id), `${id} at ${time}:`);
      }
      manager.update(0);
      expect(events).toEqual(player.fired.map(({ event }) => event));
    }),
    runs(1000),
  );
});

test("a manager shows the same at any frame rate, whatever the game does meanwhile", () => {
  const MEDDLING = [
    ({ targets }) => Object.assign(targets.a, { x: 33, rotation: 7, opacity: 90 }),
    ({ manager, targets }) => manager.pause(targets.a),
    ({ manager, targets }) => manager.resume(targets.a),
    ({ handles }) => handles[0].stop(),
    ({ handles }) => Object.assign(handles.at(-1), { speed: 1.5 }),
    ({ manager, targets }, { action }) => manager.run(targets.a, action, { targets }),
    () => {},
  ];
  const deeds = fc.array(fc.constantFrom(...MEDDLING), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(projects(), deeds, (project, list) => {
      const { tracks } = project.clips[0];
      const [coarse, fine] = [1, 9].map((frames) => {
        const rest = playProject(projectOf([]));
        const targets = { a: rest.pose("a"), b: rest.pose("b") };
        const events = [];
        const manager = new ActionManager({ onEvent: (event) => events.push({ ...event, target: "" }) });
        const handles = tracks.map(({ target, action }) => manager.run(targets[target], action, { targets }));
        const poses = list.map((deed, i) => {
          for (let frame = 0; frame < frames; frame++) manager.update((0.2137 + i * 0.0713) / frames);
          const pose = { ...targets.a };
          deed({ manager, targets, handles }, tracks[0]);
          return pose;
        });
        return { poses, events };
      });
      for (const [i, pose] of coarse.poses.entries()) expectSamePose(fine.poses[i], pose, `after span ${i}:`);
      expectSameEvents(fine.events, coarse.events);
    }),
    runs(600),
  );
});
