// The test vectors of docs/format.md, against the runtime and against the reference.
import { readFileSync } from "node:fs";
import { ActionManager, delayTime, moveTo, place, sequence } from "@actionline/core";
import { describe, expect, test } from "vitest";
import { playProject, projectWith } from "./helpers";
import { interpret } from "./reference/interpreter";
import { keyOf, seriesOf } from "./reference/random";

const format = readFileSync(new URL("../../docs/format.md", import.meta.url), "utf8");
const section = (heading) => format.split(`# ${heading}`)[1].split(/^#/m)[0];
const vectorsIn = (text) =>
  [...text.matchAll(/^\| (-?\d.*) \|/gm)].map(([, row]) =>
    row.split(" | ").map((cell) => (cell.startsWith("`") ? cell.slice(1, -1) : Number(cell))),
  );
const DRAWS = vectorsIn(section("Test vectors"));
const SHAKES = vectorsIn(section("Shake"));
/** Over this range a value is its draw, bit for bit. */
const bits = { random: [0, 2 ** 32] };

test("every vector is read", () => {
  expect([DRAWS.length, SHAKES.length]).toEqual([4, 3]);
});

test.each(DRAWS)("the key of seed %s, node %s, place %s", (seed, node, nth, key) => {
  expect(keyOf(seed, node, nth)).toBe(key);
});

describe.each([
  ["runtime", (project, seed, id, time) => playProject(project, { seed }).at(time, id)],
  ["reference", (project, seed, id, time) => interpret(project, time, { seed }).pose(id, time)],
])("the %s", (_, poseOf) => {
  test.each(DRAWS)("draws for seed %s, node %s, place %s", (seed, id, nth, _key, ...draws) => {
    const drawing = sequence(place(bits, bits), moveTo(1, bits, undefined));
    const tracks = [...Array(nth - 1).fill(delayTime(1)), drawing].map((action) => ({ target: id, action }));
    const [start, end] = [0, 1].map((time) => poseOf(projectWith(tracks, { nodes: [{ id }] }), seed, id, time));
    expect([start.x, start.y, end.x]).toEqual(draws);
  });

  test.each(SHAKES)("shakes at %s s", (time, ...offsets) => {
    const shake = JSON.parse(section("Shake").match(/`(\{.*\})`/)[1]);
    const { x, y, rotation } = poseOf(projectWith(shake), 0, "a", time);
    expect([x, y, rotation]).toEqual(offsets.map((offset) => expect.closeTo(offset, 6)));
  });
});

test.each([
  [[], ""],
  [["hero", "also"], "hero"],
])("each action of a manager whose target has the names %j draws as the first track of %j", (names, node) => {
  const target = { x: 0, y: 0 };
  const options = { seed: 42, targets: Object.fromEntries(names.map((name) => [name, target])) };
  const manager = new ActionManager();
  manager.run(target, moveTo(1, bits, undefined), options);
  manager.run(target, moveTo(1, undefined, bits), options);
  manager.update(1);
  const first = seriesOf(keyOf(42, node, 1))();
  expect(target).toEqual({ x: first, y: first });
});
