import { existsSync } from "node:fs";
import { join } from "node:path";
import { callFunc, moveBy, sequence } from "@actionline/core";
import { describeFault, openProject, seedNotice } from "@actionline/core/authoring";
import { expect, test } from "vitest";
import { projectWith } from "../core/helpers";
import { workspace } from "./program";

const uri = `data:image/png;base64,${"A".repeat(21e6)}`;
const rolled = (action, more) => projectWith(action, { editor: { seed: 7 }, ...more });
const RANGE = { random: [0, 9] };

const { folder, run } = workspace({
  "large.actionline": projectWith([], { assets: [..."abcde"].map((id) => ({ id, uri })) }),
  "rolled.actionline": rolled(moveBy(1, RANGE, 0)),
});

test("a project with more art than a game can load is read, and is not exported as one file", () => {
  expect(run("validate", "large.actionline")).toMatchObject({ status: 0, stderr: expect.stringMatching(/too-large/) });
  expect(run("export", "large.actionline", "--to", "json", "--out", "large.json")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("106 MB, past the 100 MB that a game can load"),
  });
  expect(existsSync(join(folder, "large.json"))).toBe(false);
}, 60_000);

test("only embedded art is free of the limit on a file's length", () => {
  expect(() => openProject(`["data:",${" ".repeat(101e6)}"data:"]`)).toThrow("100 MB, apart from its art");
});

test("an export names the seed that the preview plays with", () => {
  expect(run("export", "rolled.actionline", "--to", "json").stderr).toContain("those of seed 7.");
});

test.each([
  [rolled(sequence({ type: "Shake", duration: 1, x: 1, y: 1 })), true],
  [rolled({ type: "CatmullRomBy", duration: 1, points: [[0, RANGE]] }), true],
  [rolled(moveBy(1, { param: "far" }, 0), { params: { far: RANGE } }), true],
  [rolled(sequence(callFunc("loot", RANGE))), false],
  [projectWith(moveBy(1, RANGE, 0)), false],
])("%#: the seed is named only where it matters", (project, matters) => {
  expect(!!seedNotice(project)).toBe(matters);
});

test.each([
  ["$", "the file is empty", "the file is empty"],
  ["$.nodes[0].id", "is missing", '"id" is missing (at $.nodes[0].id)'],
  ["$.nodes[2]", "must be an object", 'an item of "nodes" must be an object (at $.nodes[2])'],
])("a fault at %s leads with words", (path, reason, text) => {
  expect(describeFault({ path, reason })).toBe(text);
});
