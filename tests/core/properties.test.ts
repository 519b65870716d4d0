import { ActionManager } from "@actionline/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyEase, finiteActions, HORIZON, projectOf, projects, runs, times, VERSION_2 } from "./graphs";
import { expectSameEvents, expectSamePose, playProject } from "./helpers";
import { ease } from "./reference/eases";
import { allNodes, expand } from "./reference/expand";
import { interpret, lengthOf } from "./reference/interpreter";
import { finiteReusePlays, reusePlays } from "./reuse-graphs";

const ascending = (list) => list.toSorted((a, b) => a - b);
const idsOf = ({ nodes }) => allNodes(nodes).map(({ id }) => id);
const mentions = (graph, pattern) => pattern.test(JSON.stringify(graph));

function playTracks({ project, options }, tracks) {
  const [main, ...others] = project.clips;
  return playProject({ ...project, clips: [{ ...main, tracks }, ...others] }, options);
}

const alone = (play, action) => playTracks(play, [{ target: "a", action }]);

/** The action of a play's only track, as it is written and as the reference expands it. */
function onlyAction({ project, options }) {
  const [{ action: expanded }] = expand(project, options);
  return { child: project.clips[0].tracks[0].action, expanded, length: lengthOf(expanded) };
}

function expectSameScene({ project }, [actual, time], [expected, expectedTime = time]) {
  actual.seek(time);
  expected.seek(expectedTime);
  for (const id of idsOf(project)) expectSamePose(actual.pose(id), expected.pose(id), `${id} at ${time}:`);
}

/** The options of a manager's `run` that match a play, with a game object for each node. */
function runOptionsOf(play) {
  const { project, options } = play;
  const rest = playTracks(play, []);
  const targets = Object.fromEntries(idsOf(project).map((id) => [id, rest.pose(id)]));
  for (const { id, children } of allNodes(project.nodes))
    targets[id].children = children?.map((child) => targets[child.id]);
  return { project, targets, seed: options?.seed, params: { ...project.clips[0].params, ...options?.params } };
}

const inVersion2 = (project) => ({ project: { ...project, version: 2 } });

const KINDS = [
  {
    name: "plain graphs",
    share: 1,
    plays: (settings) => projects(settings).map((project) => ({ project })),
    finitePlays: (settings) =>
      finiteActions(settings).map((action) => ({ project: projectOf([{ target: "a", action }]) })),
  },
  {
    name: "graphs of version 2",
    share: 0.1,
    plays: (settings) => projects({ ...settings, ...VERSION_2 }).map(inVersion2),
    finitePlays: (settings) =>
      finiteActions({ ...settings, ...VERSION_2 }).map((action) => inVersion2(projectOf([{ target: "a", action }]))),
  },
  { name: "graphs with reuse", share: 0.1, plays: reusePlays, finitePlays: finiteReusePlays },
];

describe.each(KINDS)("$name", ({ share, plays, finitePlays }) => {
  test("the slow interpreter agrees, at times sought in any order", () => {
    fc.assert(
      fc.property(plays(), times, ({ project, options }, list) => {
        const slow = interpret(project, HORIZON + 1, options);
        const fast = playProject(project, options);
        expect(fast.duration).toBeCloseTo(slow.duration, 9);
        for (const time of list) {
          for (const id of idsOf(project)) expectSamePose(fast.at(time, id), slow.pose(id, time), `${id} at ${time}:`);
        }
        expect(fast.fired).toEqual([]);
        fast.seek(0);
        fast.step(HORIZON);
        expectSameEvents(fast.fired, slow.events(HORIZON));
      }),
      runs(700 * share),
    );
  });

  test("any split of dt gives the poses of seeking, and the events of one step", () => {
    fc.assert(
      fc.property(plays(), times, ({ project, options }, list) => {
        const [stepped, sought, whole] = [0, 1, 2].map(() => playProject(project, options));
        const ids = idsOf(project);
        const poses = new Map(list.map((time) => [time, ids.map((id) => sought.at(time, id))]));
        let now = 0;
        for (const time of ascending(list)) {
          for (const part of [0.3, 0, 0.45, 0.25]) stepped.step((time - now) * part);
          now = time;
          for (const [i, id] of ids.entries())
            expectSamePose(stepped.pose(id), poses.get(time)[i], `${id} at ${time}:`);
        }
        whole.step(now);
        expectSameEvents(stepped.fired, whole.fired);
      }),
      runs(700 * share),
    );
  });

  test("an eased container shows what its children show at the eased time", () => {
    fc.assert(
      fc.property(finitePlays({ removals: false }), anyEase, times, (play, spec, list) => {
        const { child, expanded, length } = onlyAction(play);
        fc.pre(length > 0 && spec !== "Linear" && !mentions(expanded, /From/));
        const [eased, plain] = [alone(play, { type: "Sequence", ease: spec, children: [child] }), alone(play, child)];
        for (const time of list) {
          const level = ease(spec, ((time + 0.0123) / length) % 1);
          const inside = level > 1e-4 && level < 1 - 1e-4;
          if (inside) expectSameScene(play, [eased, (time + 0.0123) % length], [plain, level * length]);
        }
      }),
      runs(500 * share),
    );
  });

  test("ReverseTime shows at u what its child shows at 1 − u", () => {
    fc.assert(
      fc.property(finitePlays({ removals: false }), times, (play, list) => {
        const { child, expanded, length } = onlyAction(play);
        // Backwards, a Blink or an Animate stops at its start, where an undershoot holds it for a while.
        const heldAtStart = mentions(expanded, /Blink|Animate/) && mentions(expanded, /BackIn|ElasticIn/);
        fc.pre(length > 0 && !mentions(expanded, /From/) && !heldAtStart);
        const [reversed, plain] = [alone(play, { type: "ReverseTime", child }), alone(play, child)];
        for (const time of list.map((each) => (each + 0.0123) % length)) {
          expectSameScene(play, [reversed, time], [plain, length - time]);
        }
      }),
      runs(500 * share),
    );
  });

  test("a far lap is where lap after lap arrives", () => {
    fc.assert(
      fc.property(finitePlays({ removals: false }), (play) => {
        const { child, expanded, length } = onlyAction(play);
        // Laps share their draws and copies do not. Expanding fixes the ranges, but no field can fix a Shake's draws.
        fc.pre(length > 0 && !mentions(expanded, /Shake/));
        const laps = 37;
        const looped = alone(play, { type: "RepeatForever", child });
        const unrolled = alone(play, { type: "Sequence", children: Array(laps).fill(expanded) });
        for (const lap of [laps - 0.3137, laps - 1.7071]) expectSameScene(play, [looped, lap * length], [unrolled]);
      }),
      runs(400 * share),
    );
  });

  test("each lap of a clip that loops shows and fires what the slow interpreter does in the first", () => {
    fc.assert(
      fc.property(finitePlays(), times, ({ project, options }, list) => {
        const [main, ...others] = project.clips;
        const { length: lap } = onlyAction({ project, options });
        fc.pre(lap > 0 && lap < HORIZON);
        const slow = interpret(project, lap + 1, options);
        const fast = playProject({ ...project, version: 2, clips: [{ ...main, loop: true }, ...others] }, options);
        expect(fast.duration).toBe(Infinity);
        for (const [i, time] of list.entries()) {
          const inLap = i ? (time + 0.0123) % lap : 0;
          for (const id of idsOf(project))
            expectSamePose(fast.at([3, 0, 1000][i % 3] * lap + inLap, id), slow.pose(id, inLap), `${id} at ${inLap}:`);
        }
        fast.seek(0);
        for (const laps of [0.3, 0.7, 0, 1.5, 0.25, 0.25]) fast.step(laps * lap);
        const later = (events, laps) => events.map((event) => ({ ...event, time: event.time + laps * lap }));
        const whole = [0, 1, 2].flatMap((laps) => later(slow.events(lap), laps));
        expectSameEvents(fast.fired, [...whole, ...later(slow.events(0), 3)]);
      }),
      runs(400 * share),
    );
  });

  test("actions that a manager starts at different times combine as tracks do", () => {
    const delays = fc.array(fc.constantFrom(0, 0.2, 0.337), { minLength: 3, maxLength: 3 });
    fc.assert(
      fc.property(plays({ removals: false }), delays, times, (play, gaps, list) => {
        const { project, options } = play;
        // In a manager every action draws as its node's first track, so a later track may not draw.
        const draws = (action) => mentions(action, /random|Shake|Clip/);
        const tracks = project.clips[0].tracks.filter(
          ({ target, action }, i, all) => !draws(action) || all.findIndex((track) => track.target === target) === i,
        );
        // A From holds its value from the start of its own run, and knows nothing of the others.
        const holds = mentions(expand(project, options), /From/);
        if (holds) tracks.length = 1;
        const starts = holds ? [0] : ascending(gaps);
        const delayed = tracks.map(({ target, action }, i) => ({
          target,
          action: { type: "Sequence", children: [{ type: "DelayTime", duration: starts[i] }, action] },
        }));
        const player = playTracks(play, delayed);
        const runOptions = runOptionsOf(play);
        const { targets } = runOptions;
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
          if (track) manager.run(targets[track.target], track.action, runOptions);
          else for (const id of idsOf(project)) expectSamePose(targets[id], player.pose(id), `${id} at ${time}:`);
        }
        manager.update(0);
        expect(events).toEqual(player.fired.map(({ event }) => event));
      }),
      runs(500 * share),
    );
  });

  test("a manager shows the same at any frame rate, whatever the game does meanwhile", () => {
    const MEDDLING = [
      ({ targets }) => Object.assign(targets.a, { x: 33, rotation: 7, opacity: 90 }),
      ({ manager, targets }) => manager.pause(targets.a),
      ({ manager, targets }) => manager.resume(targets.a),
      ({ handles }) => handles[0].stop(),
      ({ handles }) => Object.assign(handles.at(-1), { speed: 1.5 }),
      ({ start }, { action }) => start({ target: "a", action }),
      () => {},
    ];
    const deeds = fc.array(fc.constantFrom(...MEDDLING), { minLength: 5, maxLength: 5 });
    fc.assert(
      fc.property(plays(), deeds, (play, list) => {
        const { tracks } = play.project.clips[0];
        const [coarse, fine] = [1, 9].map((frames) => {
          const runOptions = runOptionsOf(play);
          const { targets } = runOptions;
          const events = [];
          const manager = new ActionManager({ onEvent: (event) => events.push({ ...event, target: "" }) });
          const start = ({ target, action }) => manager.run(targets[target], action, runOptions);
          const handles = tracks.map(start);
          const poses = list.flatMap((deed, i) => {
            for (let frame = 0; frame < frames; frame++) manager.update((0.2137 + i * 0.0713) / frames);
            const scene = Object.entries(targets).map(([id, { children, ...pose }]) => ({
              pose,
              label: `${id} after span ${i}:`,
            }));
            deed({ manager, targets, handles, start }, tracks[0]);
            return scene;
          });
          return { poses, events };
        });
        for (const [i, { pose, label }] of coarse.poses.entries()) expectSamePose(fine.poses[i].pose, pose, label);
        expectSameEvents(fine.events, coarse.events);
      }),
      runs(400 * share),
    );
  });
});
