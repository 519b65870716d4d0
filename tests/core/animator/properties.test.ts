// Any inputs at any times: the same poses at any frame rate, no jump while a mix is above 0, and an end exactly at rest.
import { createAnimator, createPlayer, loadProject } from "@actionline/core";
import { DEFAULT_POSE, replay } from "@actionline/core/authoring";
import fc from "fast-check";
import { expect, test } from "vitest";
import { finiteActions, of, pick, runs, VALUES, VERSION_2 } from "../graphs";
import { interpretInputs } from "./reference";

const HORIZON = 4;
const CLIPS = ["c0", "c1", "c2"];
const STATES = ["s0", "s1", "s2"];
const SIGNALS = ["go", "back"];
const NODES = [
  { id: "a", x: 10, y: -20, rotation: 30, scaleX: 1.5, opacity: 200, frame: "idle" },
  { id: "b", skewX: -15 },
];

const restPoses = () => Object.fromEntries(NODES.map(({ id, ...node }) => [id, { ...DEFAULT_POSE, fill: 3, ...node }]));
const record = (model, requiredKeys = []) => fc.record(model, { requiredKeys, noNullPrototype: true });
const list = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength });

/** On a grid, so that inputs meet ends and markers, or off it. */
const time = fc.oneof(
  fc.integer({ min: 0, max: 30 }).map((n) => n / 10),
  fc.integer({ min: 0, max: 3000 }).map((n) => n / 1001),
);

function cases({ action, mix, mostTracks = 2, loop = fc.boolean(), from = pick("rest", "current") }) {
  const tracks = list(fc.record({ target: pick("a", "a", "b"), action }), 1, mostTracks);
  const condition = record({ param: pick("far"), is: pick("==", "!=", "<", ">="), value: pick(0, 50) }, [
    "param",
    "is",
    "value",
  ]);
  const transition = fc.oneof(
    pick(...STATES),
    record({ to: pick(...STATES), mix, if: condition, wait: pick("end", "m") }, ["to"]),
  );
  const transitions = fc.oneof(transition, list(transition, 1, 2));
  const on = record({ go: transitions, back: transitions });
  const state = record({ clip: pick(...CLIPS), loop, from, on, next: transitions });
  const machine = record({ mix, additive: fc.boolean(), on, states: list(state, 3, 3) }, ["states"]);
  const layer = pick("body", "body", "hurt", "face");
  const options = { time, layer, mix, loop, from, params: fc.record({ far: pick(20, 70) }) };
  const input = fc.oneof(
    record({ ...options, play: pick(...CLIPS) }, ["time", "layer", "play"]),
    record({ ...options, queue: pick(...CLIPS) }, ["time", "layer", "queue"]),
    record({ time, clear: layer, mix }, ["time", "clear"]),
    fc.record({ time, send: pick(...SIGNALS) }),
    fc.record({ time, set: pick("far"), value: pick(0, 50, -80) }),
  );
  return fc
    .tuple(list(tracks, 3, 3), list(machine, 0, 2), list(input, 1, 12))
    .map(([clips, machines, inputs]) => ({
      project: projectOf(clips, machines),
      inputs: inputs
        .filter(({ send }) => !send || machines.length)
        .map((each) => (each.layer === "hurt" ? { ...each, additive: true } : each))
        .sort((one, other) => one.time - other.time),
    }))
    .filter(({ project }) => loads(project));
}

const projectOf = (clips, machines) => ({
  format: "actionline",
  version: 2,
  nodes: NODES,
  clips: clips.map((tracks, index) => ({
    name: CLIPS[index],
    params: { far: 40 },
    markers: [{ name: "m", time: 0.1 }],
    tracks: index
      ? tracks
      : [...tracks, { target: "b", action: { type: "MoveBy", duration: 0.4, y: { param: "far" } } }],
  })),
  machines: machines.map(({ states, on, ...machine }, index) => ({
    ...machine,
    name: `m${index}`,
    start: "s0",
    on: { go: "s1", back: "s0", ...on },
    states: states.map((state, at) => ({ ...state, name: STATES[at] })),
  })),
});

/** Some have a ring with no length, or wait for a marker in a state with no clip. */
function loads(project) {
  try {
    return !!loadProject(project);
  } catch (error) {
    expect(error.reason).toMatch(/^a ring of|^unknown marker/);
    return false;
  }
}

function give(animator, { time: _, play, queue, clear, send, set, value, ...options }) {
  if (play) animator.play(play, options);
  else if (queue) animator.queue(queue, options);
  else if (clear) animator.clear(clear, options);
  else if (send) animator.send(send);
  else animator.set(set, value);
}

/** Plays with frames of at most `frame` seconds, and calls `look` at each of `times`, after the inputs of that time. */
function run({ project, inputs }, frame, times, look) {
  const targets = restPoses();
  const events = [];
  const animator = createAnimator(project, { targets, onEvent: (event) => events.push(event) });
  let now = 0;
  for (const stop of [...new Set([...inputs.map((input) => input.time), ...times])].sort((a, b) => a - b)) {
    for (; now < stop; now = Math.min(now + frame, stop)) animator.step(Math.min(frame, stop - now));
    for (const input of inputs) if (input.time === stop) give(animator, input);
    animator.step(0);
    if (times.includes(stop)) look(stop, targets, animator);
  }
  return events;
}

const turn = (degrees) => Math.abs(degrees - 360 * Math.round(degrees / 360));

function expectSamePoses(actual, expected, label, margin = 1e-6) {
  for (const id in expected) {
    for (const [field, want] of Object.entries(expected[id])) {
      const got = actual[id][field];
      const apart = field === "rotation" ? turn(got - want) : Math.abs(got - want);
      if (!(typeof want === "number" && apart <= margin * Math.max(1, Math.abs(want))))
        expect(got, `${field} of ${id} ${label}`).toBe(want);
    }
  }
}

const inOrder = (events) =>
  events.map(({ layer, event, time: at }) => `${layer} ${(at + 1e-7).toFixed(5)} ${event}`).sort();

const action = fc.oneof(
  { arbitrary: finiteActions({ depth: 2 }), weight: 5 },
  { arbitrary: finiteActions({ depth: 2, families: { colour: VERSION_2.families.colour } }), weight: 1 },
);
const ANY = { action, mix: pick(0, 0.05, 0.3, 1) };

test("at any frame rate, the poses, states and events are those that the rules give", () => {
  fc.assert(
    fc.property(cases(ANY), list(time, 4, 6), (given, times) => {
      const expected = interpretInputs(given.project, restPoses(), given.inputs, HORIZON);
      for (const frame of [1 / 60, 0.37, 100]) {
        const events = run(given, frame, [...times, HORIZON], (at, targets, animator) => {
          expectSamePoses(targets, expected.poses(at), `at ${at} with frames of ${frame}`);
          for (const { name } of given.project.machines) expect(animator.state(name)).toBe(expected.state(name, at));
        });
        expect(inOrder(events)).toEqual(inOrder(expected.events));
      }
    }),
    runs(150),
  );
});

test("a replay shows the same in any order of seeks", () => {
  fc.assert(
    fc.property(cases(ANY), list(time, 4, 8), ({ project, inputs }, times) => {
      const expected = interpretInputs(project, restPoses(), inputs, HORIZON);
      const targets = restPoses();
      // The last few come as they do while a take is recorded.
      const take = replay(project, inputs.slice(0, -3), { targets });
      for (const input of inputs.slice(-3)) {
        take.seek(input.time);
        take.events(0, input.time);
        take.add(input);
      }
      for (const at of times) {
        take.seek(at);
        expectSamePoses(targets, expected.poses(at), `at ${at}`);
      }
      expect(inOrder(take.events(0, HORIZON + 1e-8))).toEqual(inOrder(expected.events));
      expect(take.skipped).toEqual([]);
    }),
    runs(60),
  );
});

const { px, angle, level } = VALUES;
const duration = pick(0.3, 0.5, 1);
const smoothly = (types, fields) =>
  of(types, { duration, ease: pick("Linear", "QuadIn", "SineOut", "BackOut"), ...fields });

/** These never jump by themselves after time 0. The From ones start far from rest. */
const SMOOTH = {
  action: fc.oneof(
    smoothly("MoveBy MoveTo MoveFrom", { x: px, y: px }),
    smoothly("RotateBy RotateTo RotateFrom", { angle }),
    smoothly("ScaleBy ScaleTo ScaleFrom", { x: pick(2, 0.5), y: pick(1.25, 0.75) }),
    smoothly("FadeTo FadeFrom", { opacity: level }),
    smoothly("FlashTo SaturateTo", { amount: pick(0, 0.4, 1) }),
    smoothly("TintTo TintFrom", { r: level, g: level, b: level }),
  ),
  mix: pick(0.05, 0.3, 1),
  loop: pick(false),
  mostTracks: 1,
};

test("no switch jumps while its mix is above 0", () => {
  let switches = 0;
  fc.assert(
    fc.property(cases(SMOOTH), ({ project, inputs: given }) => {
      const inputs = given.map((input) => ({ mix: 0.2, ...input, time: input.time + 0.01 }));
      const take = replay(project, inputs, { targets: restPoses() });
      const posesAt = (at) => {
        take.seek(at);
        return { a: take.pose("a"), b: take.pose("b") };
      };
      for (const { time: at, mix } of take.switches(HORIZON).filter((change) => change.time > 0)) {
        switches++;
        for (const moment of [at, at + mix]) {
          const [before, after] = [posesAt(moment - 1e-8), posesAt(moment + 1e-8)];
          expectSamePoses(after, { a: { ...before.a }, b: { ...before.b } }, `at ${moment}`, 0.05);
        }
      }
    }),
    runs(60),
  );
  expect(switches).toBeGreaterThan(100);
});

test("once every layer has let go, the objects are exactly at rest", () => {
  fc.assert(
    fc.property(cases(ANY), pick(1 / 60, 0.37), ({ project, inputs }, frame) => {
      const names = ["body", "hurt", "face", "m0", "m1"];
      const clears = names.map((clear) => ({ time: HORIZON, clear, mix: 0.25 }));
      run({ project, inputs: [...inputs, ...clears] }, frame, [HORIZON + 0.25], (_, targets) =>
        expect(targets).toEqual(restPoses()),
      );
    }),
    runs(60),
  );
});

test("a clip on an empty layer plays as it does in a player", () => {
  fc.assert(
    fc.property(cases(ANY), pick(...CLIPS), list(time, 3, 5), ({ project: whole }, clip, times) => {
      const project = { ...whole, machines: [] };
      const expected = restPoses();
      const player = createPlayer(project, { clip, targets: expected });
      run({ project, inputs: [{ time: 0, play: clip }] }, 0.37, times, (at, targets) => {
        player.seek(at);
        expectSamePoses(targets, expected, `at ${at}`, 1e-9);
      });
    }),
    runs(40),
  );
});
