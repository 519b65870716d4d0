import { describe, expect, test } from "vitest";
import { DEFINITIONS } from "../../core/src/actions/registry";
import { forever, sequence, spawn, turn, wait } from "./blocks";

// It has the traits of a type that can be written, so only its name tells the two apart.
DEFINITIONS.set("OrbitBy", DEFINITIONS.get("MoveBy"));

// The loader reads the definitions as it is imported.
const { loadProject } = await import("@actionline/core");
const { CodeError, writeCode } = await import("@actionline/core/code");
const { projectWith } = await import("../core/helpers");
const { read, write } = await import("./helpers");

describe("a type that has a definition and no engine code", () => {
  const orbit = { type: "OrbitBy", duration: 1, x: 40, y: 0 };
  const nodes = [{ id: "a", children: [{ id: "b" }] }];

  test.each([
    ["alone", orbit],
    ["nested", sequence(wait, spawn(turn, forever(orbit)))],
    ["in a ReverseTime", { type: "ReverseTime", child: sequence(turn, orbit) }],
    ["in a Stagger", { type: "Stagger", each: 0.1, child: orbit }],
    ["in another clip", { type: "Clip", clip: "inner" }],
    ["disabled", sequence({ ...orbit, disabled: true }, turn)],
  ])("is refused by name: %s", (_, action) => {
    const clips = [{ name: "inner", tracks: [{ target: "a", action: orbit }] }];
    const project = loadProject(projectWith(action, { nodes, clips }));
    for (const engine of ["cpp", "axmol", "lua", "js"]) {
      const writeMain = () => writeCode(project, project.clips.slice(0, 1), engine);
      expect(writeMain).toThrow(CodeError);
      expect(writeMain).toThrow(/^OrbitBy on "[ab]" in clip "main": there is no engine code for this type/);
    }
  });

  test("is the block that the error holds", () => {
    expect(() => write("cpp", sequence(wait, orbit))).toThrow(expect.objectContaining({ action: orbit }));
  });

  test.each([
    ["cpp", "a->runAction(", "OrbitBy::create(2, Vec2(40, 0))"],
    ["lua", "a:runAction(", "cc.OrbitBy:create(2, cc.p(40, 0))"],
    ["js", "a.runAction(", "cc.orbitBy(2, 40, 0)"],
  ])("is read from %s as a placeholder, with a note", async (language, run, source) => {
    const { action, said } = await read(`${run}${source});`, { language });
    expect(action).toMatchObject({ type: "DelayTime", duration: 2, code: { language, source } });
    expect(said("guessed")).toEqual([`1: ${source} has no block: a placeholder keeps its source`]);
  });
});

test("an ease that has no engine code is refused by name", () => {
  const project = loadProject(projectWith(turn));
  const clip = { name: "main", tracks: [{ target: "a", action: { ...turn, ease: "SpringOut" } }] };
  expect(() => writeCode(project, [clip], "cpp")).toThrow("there is no engine code for the ease SpringOut");
});
