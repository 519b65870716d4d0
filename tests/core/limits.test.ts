import {
  ActionManager,
  callFunc,
  clip,
  createPlayer,
  delayTime,
  eased,
  fadeTo,
  follow,
  loadProject,
  moveBy,
  moveFrom,
  moveTo,
  repeat,
  repeatForever,
  reverse,
  rotateBy,
  sequence,
  spawn,
  speed,
  stagger,
  targeted,
} from "@actionline/core";
import { expect, test } from "vitest";
import { documentOf, play, projectWith } from "./helpers";

const nested = (levels, wrap, inmost) =>
  Array.from({ length: levels - 1 }).reduce((inner, _, i) => wrap(inner, i), inmost);
const inSequences = (levels) => nested(levels, (inner) => sequence(inner), moveBy(1, 10, 0));
const TOO_DEEP = "nested past the limit of 256 levels";

test("a file of more than 100 million characters", () => {
  expect(() => loadProject(" ".repeat(100e6 + 1))).toThrow("$: the file is past the limit of 100000000 characters");
});

test("more than a million parts, even as one object used many times", () => {
  const doubled = nested(40, (inner) => spawn(inner, inner), delayTime(1));
  expect(() => loadProject(projectWith(doubled))).toThrow("the file is past the limit of 1000000 parts");
  const lists = nested(40, (inner) => [inner, inner], []);
  expect(() => loadProject(documentOf([], { extra: lists }))).toThrow("the file is past the limit of 1000000 parts");
});

test("256 levels play, and 257 are refused", () => {
  expect(play(inSequences(256)).at(0.5).x).toBe(5);
  expect(() => play(inSequences(257))).toThrow(TOO_DEEP);
});

test("100,000 nested Sequences, as text and as objects", () => {
  const inside = `${'{"type":"Sequence","children":['.repeat(100_000)}${"]}".repeat(100_000)}`;
  const text = JSON.stringify(projectWith(delayTime(1))).replace(JSON.stringify(delayTime(1)), inside);
  expect(() => loadProject(text)).toThrow(
    /^\$\.clips\[0\]\.tracks\[0\]\.action\.children\[0\].*….*: nested past the limit/,
  );
  const deep = inSequences(100_000);
  expect(() => new ActionManager().run({}, deep)).toThrow(TOO_DEEP);
  expect(() => reverse(deep)).toThrow(TOO_DEEP);
});

test("deep nodes, data and unknown fields", () => {
  const lists = nested(100_000, (inner) => [inner], []);
  const node = nested(100_000, (inner, i) => ({ id: `n${i}`, children: [inner] }), { id: "a" });
  expect(() => loadProject(documentOf([], { nodes: [node] }))).toThrow(TOO_DEEP);
  expect(() => loadProject(projectWith(callFunc("e", lists)))).toThrow(TOO_DEEP);
  expect(() => loadProject(documentOf([], { extra: lists }))).toThrow(TOO_DEEP);
});

test("objects that contain themselves", () => {
  const ring = sequence();
  ring.children.push(ring);
  expect(() => loadProject(projectWith(ring))).toThrow(`$.clips[0].tracks[0].action: ${TOO_DEEP}`);
  expect(() => reverse(ring)).toThrow(TOO_DEEP);
  const project = documentOf([]);
  project.self = project;
  expect(() => loadProject(project)).toThrow(TOO_DEEP);
});

const chainOfClips = (count, uses) =>
  Array.from({ length: count }, (_, i) => ({
    name: `c${i}`,
    tracks: [{ target: "a", action: i ? uses(clip(`c${i - 1}`)) : moveBy(1, 1, 0) }],
  }));

test("Clip actions that double 40 times, or nest 300 deep", () => {
  expect(() => play(clip("c39"), { clips: chainOfClips(40, (inner) => spawn(inner, inner)) })).toThrow(
    "$.clips[0].tracks[0].action: expands past the limit of 250000 actions",
  );
  expect(() => play(clip("c299"), { clips: chainOfClips(300, (inner) => inner) })).toThrow(TOO_DEEP);
});

test("Staggers that multiply, in the file or over a game's children", () => {
  const children = Array.from({ length: 100 }, (_, i) => ({ id: `n${i}` }));
  const bomb = nested(6, (inner) => targeted("a", stagger(0, inner)), moveBy(1, 1, 0));
  expect(() => play(bomb, { nodes: [{ id: "a", children }] })).toThrow("expands past the limit of 250000 actions");
  expect(() => play(bomb, { targets: { a: { children } } })).toThrow("expands past the limit of 250000 actions");
});

test("a long list counts each time that a Clip repeats it", () => {
  const path = { type: "CatmullRomBy", duration: 1, points: Array.from({ length: 10_000 }, (_, i) => [i, i]) };
  const clips = chainOfClips(16, (inner) => sequence(inner, inner));
  clips[0].tracks[0].action = path;
  expect(() => play(clip("c15"), { clips })).toThrow("expands past the limit of 250000 actions");
});

test("a billion events in one step: the player stays where it was, and can seek past them", () => {
  const player = play(sequence(moveBy(1, 10, 0), repeat(callFunc("e"), 1e9), moveBy(1, 10, 0)));
  player.step(0.5);
  expect(() => player.step(1)).toThrow(new RangeError("this step goes past the limit of 1000000 events"));
  expect([player.time, player.fired.length]).toEqual([0.5, 0]);
  expect(player.at(1.5).x).toBe(15);
  player.finish();
  expect([player.done, player.fired.length]).toEqual([true, 0]);
});

test("a billion events spread over time, in one step or in a manager", () => {
  const ticking = repeat(sequence(delayTime(0.001), callFunc("e")), 1e9);
  expect(() => play(ticking).finish()).toThrow("past the limit of 1000000 events");
  const manager = new ActionManager();
  expect(() => manager.run({}, repeat(callFunc("e"), 1e9))).toThrow("past the limit of 1000000 events");
  manager.run({}, ticking);
  expect(() => manager.update(1e6)).toThrow("past the limit of 1000000 events");
  expect(manager.count()).toBe(0);
});

test("a handler that sets off its own event for ever", () => {
  const again = () => {
    player.seek(0);
    player.step(0);
  };
  const player = play(callFunc("e"), { onEvent: again });
  expect(() => player.step(0)).toThrow("past the limit of 1000000 events");
});

test("a completion that starts an instant action for ever", () => {
  const manager = new ActionManager();
  const again = () => manager.run({}, sequence(), { onComplete: again });
  again();
  expect(() => manager.update(0.1)).toThrow("past the limit of");
  expect(manager.count()).toBe(0);
});

test("a billion instants that are not events take no time", () => {
  const player = play(sequence(repeat(moveBy(0, 1, 0), 1e9), repeat({ type: "ToggleVisibility" }, 1e9 + 1)));
  expect(player.pose("a")).toMatchObject({ x: 1e9, visible: false });
});

test("a far time on a property where loops overlap, after which near times still work", () => {
  const player = play([repeatForever(rotateBy(0.7, 90)), repeatForever(sequence(rotateBy(0.3, 10), delayTime(0.2)))]);
  expect(() => player.seek(1e9)).toThrow("past the limit of 500000 steps");
  expect(player.at(0.15).rotation).toBeCloseTo(5, 9);
});

test("numbers and times beyond 1e15", () => {
  expect(() => play(moveBy(1, 2e15, 0))).toThrow("must be a finite number within ±1e15");
  expect(() => play(repeatForever(moveBy(1, 1, 0))).seek(2e15)).toThrow("time must be a finite number of seconds");
  expect(() => play(repeatForever(moveBy(1, 1, 0))).step(Infinity)).toThrow("dt must be a finite number of seconds");
});

test("speeds that overflow give no NaN", () => {
  const sped = (factor) => nested(40, (inner) => speed(inner, factor), spawn(moveTo(1, 10, 0), fadeTo(0, 9)));
  expect(play(sped(1e15)).at(1)).toMatchObject({ x: 10, opacity: 9 });
  expect(play(sped(1e-15)).at(1)).toMatchObject({ x: 0, opacity: 9 });
});

test("a Follow of itself in a project that was never loaded", () => {
  expect(createPlayer(projectWith(follow("a"))).pose("a").x).toBe(0);
});

test("a From action in a trillion laps that an ease starts all at once", () => {
  const rush = eased(repeat(moveFrom(1, 5, 5), 1e12), { type: "Out", rate: 1e15 });
  expect(play(sequence(delayTime(1), rush)).duration).toBe(1e12 + 1);
});
