import { readdirSync, readFileSync } from "node:fs";
import { createPlayer, loadProject, moveBy, repeatForever, rotateBy, sequence, targeted } from "@actionline/core";
import { CodeError } from "@actionline/core/code";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HORIZON, projects, runs } from "../core/graphs";
import { expectSamePose, projectWith } from "../core/helpers";
import { LANGUAGES, read, writeAll } from "./helpers";

const TIMES = [0.0371, 0.1713, 0.4131, 0.6713, 0.9131, 1.3713, 1.8131, 2.4713, 3.3131, 4.7713];

const projectOf = (tracks) => loadProject(projectWith(tracks));

function expectSamePlay(original, copy, ids, options = {}) {
  const [expected, actual] = [original, copy].map((project) => {
    const events = [];
    const onEvent = ({ event, target, data, time }) =>
      events.push(JSON.stringify([time.toFixed(5), event, event === "sound" || target, data]));
    const player = createPlayer(project, { ...options, onEvent });
    player.step(HORIZON - 0.0137);
    return { player, events: events.sort() };
  });
  expect(actual.events).toEqual(expected.events);
  for (const time of TIMES) {
    for (const { player } of [expected, actual]) player.seek(time);
    for (const id of ids) {
      const [want, got] = [expected, actual].map(({ player }) => ({ ...player.pose(id) }));
      // The engine's RotateTo and skews drop whole turns, which nobody can see.
      for (const [field, turn] of Object.entries({ rotation: 360, skewX: 180, skewY: 180 })) {
        got[field] += turn * Math.round((want[field] - got[field]) / turn);
      }
      expectSamePose(got, want, `${id} at ${time}`);
    }
  }
}

async function expectRoundTrip(project, language, ids) {
  const copy = await read(writeAll(project, language).code, { scene: project });
  expectSamePlay(project, { ...copy.project, clips: [copy.clip] }, ids);
}

test.each(LANGUAGES)("a random graph written as %s and read again plays the same", async (language) => {
  const { numRuns, seed } = runs(400);
  let compared = 0;
  for (const project of fc.sample(projects(), { numRuns, seed })) {
    let written;
    try {
      written = writeAll(project, language);
    } catch (error) {
      if (error instanceof CodeError) continue;
      throw error;
    }
    // The engine cannot express these exactly, and a caution says so.
    const cautions = written.cautions.map(({ message }) => message).join("\n");
    if (/at the same time|at that moment|backwards/.test(cautions)) continue;
    // The reader clamps the colour that a TintFrom goes to after a TintBy has passed 255.
    if (/^TintBy.*wraps/m.test(cautions) && JSON.stringify(project).includes('"TintFrom"')) continue;
    const copy = await read(written.code, { scene: project });
    const about = `${JSON.stringify(project.clips[0].tracks)}\n${written.code}`;
    expect(copy.said("skipped"), about).toEqual([]);
    try {
      const clips = copy.clip ? [copy.clip] : [{ name: "main", tracks: [] }];
      expect(copy.project.clips.length).toBeLessThan(2);
      expectSamePlay(project, { ...copy.project, clips }, ["a", "b"]);
    } catch (error) {
      throw new Error(`${error.message}\n${about}`);
    }
    compared++;
  }
  expect(compared).toBeGreaterThan(numRuns * 0.4);
});

test.each(LANGUAGES)("in %s, a block that does nothing still stops an overshoot", async (language) => {
  const move = { type: "MoveBy", duration: 1, x: 100, y: 0 };
  for (const idle of [
    { type: "DelayTime", duration: 0 },
    { type: "Sequence", children: [] },
    { type: "Repeat", times: 0, child: move },
    { type: "Hide", disabled: true },
  ]) {
    const inner = { type: "Sequence", children: [idle, move, idle] };
    for (const container of [inner, { type: "Repeat", times: 2, child: inner }]) {
      const project = projectOf([{ target: "a", action: { ...container, ease: "BackInOut" } }]);
      await expectRoundTrip(project, language, ["a"]);
    }
  }
});

test.each(LANGUAGES)("in %s, a loop after an intro on another node comes back as blocks", async (language) => {
  const spin = rotateBy(1, 90);
  const action = targeted("b", sequence(moveBy(0.5, 10, 0), repeatForever(spin)));
  const project = projectOf([
    { target: "a", action },
    { target: "a", action: spin },
  ]);
  await expectRoundTrip(project, language, ["a", "b"]);
});

test.each(LANGUAGES)("in %s, an action on one axis keeps what a later From holds on the other", async (language) => {
  const slide = sequence({ type: "MoveTo", duration: 0.5, x: 30 }, { type: "MoveFrom", duration: 0.5, y: 120 });
  const grow = sequence({ type: "ScaleFrom", duration: 0.5, x: 3 }, { type: "ScaleFrom", duration: 0.5, y: 2 });
  for (const action of [slide, grow]) {
    const project = projectOf(action);
    await expectRoundTrip(project, language, ["a"]);
  }
  expect(() => writeAll(projectOf(repeatForever(grow)), language)).toThrow(/sets scaleY too/);
});

test("Lua that is mostly calls of its tween helper is still taken for Lua", async () => {
  const fill = { type: "Tween", duration: 0.1, property: "fill", from: 0, to: 1 };
  const { code } = writeAll(projectOf(sequence(...Array(60).fill(fill))), "lua");
  expect((await read(code)).language).toBe("lua");
});

test.each(LANGUAGES)("parameters, clips, staggers, text and event data survive %s", async (language) => {
  const data = { coins: [1, 2.5], who: 'he said "hi"\n', deep: { on: true } };
  const inner = {
    name: "pop",
    params: { size: 2 },
    tracks: [{ target: "b", action: { type: "ScaleTo", duration: 0.3, x: { param: "size" }, y: 1 } }],
  };
  const children = [
    { type: "MoveBy", duration: { param: "time", times: 0.5 }, x: { param: "reach", plus: -3 }, y: 0 },
    { type: "Repeat", times: { param: "laps" }, child: { type: "RotateBy", duration: 0.2, angle: 10 } },
    {
      type: "Stagger",
      each: 0.1,
      from: "last",
      child: { type: "Clip", clip: "pop", params: { size: { param: "reach" } }, targets: { b: "" } },
    },
    { type: "Targeted", target: "b", child: { type: "SetText", text: { param: "title" } } },
    { type: "CallFunc", event: "done", data },
    { type: "Sound", asset: "ding.wav", volume: 0.5 },
    { type: "Targeted", target: "b", child: { type: "Follow", target: "a", bounds: [0, 0, 2000, 900] } },
  ];
  const project = projectWith(
    { type: "Sequence", children },
    {
      nodes: [{ id: "a", children: [{ id: "c" }, { id: "d" }] }, { id: "b" }],
      params: { time: 1, reach: 40, laps: 2, title: "Ünï 🎉" },
      clips: [inner],
    },
  );
  const copy = await read(writeAll(project, language).code);
  expect(copy.project.clips.map(({ name }) => name)).toEqual(["main", "pop"]);
  expect(copy.clip.params).toEqual(project.clips[0].params);
  for (const params of [{}, { time: 0.4, reach: -7, laps: 5, title: "x" }]) {
    expectSamePlay(project, copy.project, ["a", "b", "c", "d"], { params });
  }
});

test("every plain scene can be written in every language, and is read back whole", async () => {
  const folder = new URL("../fixtures/plain/", import.meta.url);
  const names = readdirSync(folder).filter((name) => name.endsWith(".actionline"));
  expect(names.length).toBeGreaterThan(4);
  for (const name of names) {
    const project = loadProject(readFileSync(new URL(name, folder), "utf8"));
    for (const language of LANGUAGES) {
      const copy = await read(writeAll(project, language).code, { scene: project });
      // Of the branches that an If or a count is written as, the reader plays the first.
      const lost = copy.said("skipped").filter((line) => !(name.startsWith("level") && /another choice/.test(line)));
      expect(lost, name).toEqual([]);
      expect(copy.project.nodes).toHaveLength(project.nodes.length);
      expect(copy.project.clips.map((clip) => clip.name)).toEqual(project.clips.map((clip) => clip.name));
    }
  }
});
