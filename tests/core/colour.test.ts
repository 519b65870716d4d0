import * as A from "@actionline/core";
import { exportProject, inNewestVersion, openProject, saveProject, version2Features } from "@actionline/core/authoring";
import { lintClip, lintNodes } from "@actionline/core/lint";
import { describe, expect, test } from "vitest";
import { effectOf, recoloured } from "../../core/src/scene/colour-effect";
import { readCode } from "../../core/src/tools/code/read/index";
import { writeCode } from "../../core/src/tools/code/write/write";
import { gradientFrom, withStop } from "../../renderer/src/edits/nodes/gradient";
import { playProject, projectWith } from "./helpers";

const newer = (tracks, node = {}) => projectWith(tracks, { version: 2, nodes: [{ id: "a", ...node }] });
const stops = [
  { at: 0, color: "#ff0000" },
  { at: 1, color: "#0000ff", opacity: 55 },
];

describe("flash and saturation", () => {
  test("go from the node's values, and stay within 0 and 1 under an ease that overshoots", () => {
    const player = playProject(newer([A.flashTo(1, 1, "BackOut"), A.saturateTo(1, 0)], { saturation: 0.5 }));
    expect(player.at(0)).toMatchObject({ flash: 0, saturation: 0.5 });
    expect(player.at(0.6)).toMatchObject({ flash: 1, saturation: 0.2 });
  });

  test("in a version 1 file are numbers of the game's own, and stay so through the editor", () => {
    const old = projectWith([A.tween(1, "flash", 0, 100), A.tween(1, "saturation", undefined, 8)], {
      nodes: [{ id: "a", gradient: "mine", outline: 3, flashColor: 7 }],
    });
    expect(playProject(openProject(old)).at(0.5)).toMatchObject({ flash: 50, saturation: 4 });
    const opened = inNewestVersion(old);
    expect(playProject(opened).at(0.5)).toMatchObject({ flash: 0, saturation: 1, flash_v1: 50, saturation_v1: 4 });
    expect(JSON.parse(saveProject(opened))).toMatchObject(old);
  });

  test("a Tween that a program runs on its own object is not clamped, as in the first release", () => {
    const [own, posed, manager] = [{}, {}, new A.ActionManager()];
    manager.run(own, A.spawn(A.tween(1, "flash", 0, 100), A.tween(1, "saturation", undefined, 8)));
    manager.run(posed, A.spawn(A.flashTo(1, 1, "BackOut"), A.saturateTo(1, 0)));
    manager.update(0.5);
    expect([own, posed]).toEqual([
      { flash: 50, saturation: 4 },
      { flash: 1, saturation: 0.5 },
    ]);
  });

  test("a parent's apply to what a child's own have made", () => {
    const [parent, child] = [
      { flash: 0.25, saturation: 0.5 },
      { flash: 0.5, saturation: 0.8 },
    ];
    const outer = effectOf(undefined, parent, "#0000ff");
    const inTurn = recoloured(recoloured(0x20c040, effectOf(undefined, child, "#ff0000")), outer);
    const atOnce = recoloured(0x20c040, effectOf(outer, child, "#ff0000"));
    for (const shift of [0, 8, 16])
      expect(Math.abs(((inTurn >> shift) & 255) - ((atOnce >> shift) & 255))).toBeLessThanOrEqual(1);
    expect(recoloured(0xff0000, effectOf(undefined, { saturation: 0 }))).toBe(0x4d4d4d);
    expect(recoloured(0x123456, effectOf(undefined, { flash: 1 }, "#ff8800"))).toBe(0xff8800);
    expect([effectOf(undefined, { flash: 0, saturation: 1 }), effectOf(outer, {})]).toEqual([undefined, outer]);
  });

  test.each([
    [A.flashTo(1, 1), /FlashTo.*no engine code/],
    [A.saturateTo(0, 0), /SaturateTo.*no engine code/],
    [A.tween(1, "flash", 0, 1), /nodes have no flash/],
    [A.tween(0, "saturation", undefined, 0), /nodes have no saturation/],
  ])("engine code refuses %j by name", (action, reason) => {
    const project = newer(action);
    for (const engine of ["cpp", "creator"]) expect(() => writeCode(project, project.clips, engine)).toThrow(reason);
  });

  test("engine code keeps a game's own flash, on the way in and out", async () => {
    const text = 'a->runAction(ActionTween::create(1, "flash", 0, 100));';
    const { nodes, clips } = await readCode(text, { language: "cpp", version: 2 });
    const project = { format: "actionline", version: 2, nodes, clips };
    expect(playProject(project).at(0.5)).toMatchObject({ flash: 0, flash_v1: 50 });
    expect(writeCode(project, clips, "cpp").code).toContain('"flash"');
  });

  test("lint finds a Tween that leaves their range", () => {
    const messages = (project) => lintClip(project, "main").map(({ message }) => message);
    expect(messages(newer(A.tween(1, "flash", 0, 255)))).toEqual([
      "Tween takes flash to 255, but it shows only from 0 to 1",
    ]);
    expect(messages(projectWith(A.tween(1, "flash", 0, 255)))).toEqual([]);
  });
});

describe("gradients and outlines", () => {
  test.each([
    [{ gradient: { stops } }, ["gradient"]],
    [{ outline: { width: 2 }, flashColor: "#ff0000" }, ["outline", "flashColor"]],
    [{ flash: 0, saturation: 1, flashColor: "#ffffff" }, []],
  ])("%j needs %j of version 2", (node, features) => {
    expect(version2Features(newer([], node))).toEqual(features);
  });

  test.each([
    [{ gradient: { stops: [] } }, "$.nodes[0].gradient.stops: must be a list of at least one"],
    [{ gradient: { stops: [{ at: 50, color: "#000000" }] } }, "gradient.stops[0].at: must be at most 1"],
    [{ gradient: { type: "radail", stops } }, 'did you mean "radial"'],
    [{ gradient: "#ff0000" }, "$.nodes[0].gradient: must be an object"],
    [{ outline: { color: "#000000" } }, "outline.width: is missing"],
    [{ outline: { width: 2, color: "red" } }, "outline.color: must be a colour"],
    [{ flash: 255 }, "$.nodes[0].flash: must be at most 1"],
  ])("%j is refused", (node, fault) => {
    expect(() => openProject(newer([], node))).toThrow(fault);
  });

  test("an export has their keys in one order", () => {
    const gradient = { stops: [{ color: "#000000", at: 0.1 + 0.2 }], angle: 90 };
    const [node] = JSON.parse(exportProject(newer([], { gradient }))).nodes;
    expect(JSON.stringify(node.gradient)).toBe('{"angle":90,"stops":[{"at":0.3,"color":"#000000"}]}');
  });

  test("lint finds them on a node that cannot show them", () => {
    const messages = (kind) => lintNodes(newer([], { kind, outline: { width: 1 } })).map(({ message }) => message);
    expect([messages("group"), messages("rect")]).toEqual([[expect.stringContaining("does not show its outline")], []]);
  });

  test("a new stop changes nothing, and a new gradient is never flat", () => {
    expect(withStop(stops.toReversed())).toEqual([stops[0], { at: 0.5, color: "#800080", opacity: 155 }, stops[1]]);
    expect(gradientFrom("#000000").stops.map(({ color }) => color)).toEqual(["#666666", "#000000"]);
  });
});
