import { loadProject, moveBy, moveTo } from "@actionline/core";
import { expect, test } from "vitest";
import {
  addMark,
  deleteTake,
  followRenames,
  keepTake,
  lengthOf,
  paramsAt,
  replaceMark,
  replaceTake,
} from "../../renderer/src/edits/takes";
import { bandsOf, flagsOf } from "../../renderer/src/layout/take-lanes";
import { layerCauses } from "../../renderer/src/preview/layer-causes";
import { TakePlayer } from "../../renderer/src/preview/take-player";
import { replaceDocument, tryCommit, useDocument } from "../../renderer/src/state/document";
import { commitScratch, travelInTry, useTakes } from "../../renderer/src/state/takes";
import { docOf } from "./helpers";

const clip = (name, action, target = "a") => ({ name, tracks: [{ target, action }] });

const projectWith = (signal = "go") =>
  loadProject({
    format: "actionline",
    version: 2,
    nodes: [{ id: "group", children: [{ id: "a" }] }],
    clips: [
      { ...clip("far", moveTo(0, 100, 0)), params: { stars: 1 } },
      clip("near", moveTo(0, 10, 0)),
      clip("nudge", moveBy(0, 5, 0)),
      clip("carry", moveBy(0, 1, 0), "group"),
    ],
    machines: [
      {
        name: "m",
        start: "rest",
        states: [
          { name: "rest", on: { [signal]: "out" } },
          { name: "out", clip: "far" },
        ],
      },
    ],
  });

test("a take from a file may have its marks in any order, and no duration", () => {
  const inputs = [
    { time: 2, set: "stars", value: 3 },
    { time: 1, set: "stars", value: 2 },
    { time: 1.5, set: "stars", value: "a text" },
  ];
  const take = { name: "t", params: { stars: 0, gone: 1 }, inputs };
  expect(lengthOf(take)).toBe(3);
  expect([0, 1.7, 2].map((time) => paramsAt(projectWith(), take, time))).toEqual([0, 2, 3].map((stars) => ({ stars })));
  const late = { ...inputs[1], time: 9 };
  expect(replaceMark(take, inputs[1], late)).toMatchObject({ duration: 10, inputs: [inputs[2], inputs[0], late] });
});

test("takes have distinct names, and deleting the last leaves no trace", () => {
  const doc = { project: projectWith(), clipIndex: 0 };
  const two = keepTake(keepTake(doc, { name: "a", inputs: [] }), { name: "b", inputs: [] });
  expect(() => replaceTake(two, "b", { name: "a", inputs: [] })).toThrow("There is already a take “a”");
  expect(() => keepTake(two, { name: "", inputs: [] })).toThrow("needs a name");
  expect(deleteTake(deleteTake(two, "a"), "b")).toStrictEqual(doc);
});

test("the scratch take follows a renamed signal, and a mark that is stale says why", () => {
  const take = { name: "", inputs: [{ time: 1, send: "go" }] };
  expect(followRenames(take, projectWith(), projectWith("run")).inputs).toEqual([{ time: 1, send: "run" }]);
  expect(new TakePlayer(projectWith("run"), take).skipped().get(take.inputs[0])).toMatch(/signal "go"/);
});

test("a recording shows what its replay does", () => {
  const project = projectWith();
  let take = { name: "", duration: 0, inputs: [] };
  const live = new TakePlayer(project, take);
  const shown = Array.from({ length: 80 }, (_, step) => {
    take = addMark(take, { time: step * 0.07, play: ["far", "near", "nudge"][step % 3], mix: 0.2 });
    expect(live.follow(take)).toBe(true);
    live.seek(step * 0.07 + 0.03);
    return live.poses.get("a").x;
  });
  const replayed = new TakePlayer(project, take);
  for (const [step, x] of [...shown.entries()].reverse()) {
    replayed.seek(step * 0.07 + 0.03);
    expect(replayed.poses.get("a").x).toBeCloseTo(x, 9);
  }
  expect(live.follow({ ...take, inputs: take.inputs.slice(0, -1) })).toBe(false);
});

test("each layer's part in a value is named, the topmost first", () => {
  const inputs = [
    { time: 0, send: "go" },
    { time: 1, play: "near", layer: "over" },
    { time: 1, play: "nudge", layer: "extra", additive: true },
    { time: 1, play: "carry", layer: "parent" },
    { time: 2, clear: "over", mix: 1 },
  ];
  const player = new TakePlayer(projectWith(), { name: "", inputs });
  const rolesAt = (time) => {
    player.seek(time);
    return layerCauses(player, "a", "x").flatMap(({ node, causes }) =>
      causes.map(
        ({ layer, role, blocks }) => `${node} ${layer.name} ${role} ${blocks.map(({ action }) => action.type)}`,
      ),
    );
  };
  const [extra, parent] = ["a extra adds MoveBy", "group parent sets MoveBy"];
  expect(rolesAt(1.5)).toEqual([extra, "a over sets MoveTo", "a m overridden MoveTo", parent]);
  expect(rolesAt(2.5)).toEqual([extra, "a over releases ", "a m sets MoveTo", parent]);
  expect(rolesAt(3.5)).toEqual([extra, "a m sets MoveTo", parent]);
});

test("crowded marks and bands are thinned to the width, and the selected mark stays", () => {
  const scale = { zoom: 2, origin: 0, width: 1300 };
  const marks = Array.from({ length: 6000 }, (_, index) => ({ time: index / 10, send: "go" }));
  const flags = flagsOf(marks, scale, marks[3001]);
  expect(flags.length).toBeLessThan(600);
  expect(flags.map(({ index }) => index)).toContain(3001);
  const bands = bandsOf(
    marks.map(({ time }) => ({ time, mix: 0.1 })),
    scale,
  );
  expect(bands.map(({ count }) => count)).toEqual([5999, 1]);
});

test("undo and redo go through the scratch take's steps and the document's in the order they were made", () => {
  replaceDocument(docOf(moveBy(1, 1, 0)));
  const record = (duration) => commitScratch("Record", { name: "", duration, inputs: [] });
  const now = () => `${useTakes.getState().scratch.duration} ${useDocument.getState().past.length}`;
  record(1);
  tryCommit("Keep", (doc) => keepTake(doc, { name: "a", inputs: [] }));
  record(2);
  const visited = ["past", "past", "past", "future", "future", "future"].map((from) => {
    travelInTry(from);
    return now();
  });
  expect(visited).toEqual(["1 1", "1 0", "0 0", "1 0", "1 1", "2 1"]);
});
