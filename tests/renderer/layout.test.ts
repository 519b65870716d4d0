import { createPlayer, moveFrom } from "@actionline/core";
import { writeCode } from "@actionline/core/code";
import { lintClip, lintNodes } from "@actionline/core/lint";
import { findActor, Layout } from "@actionline/core/scene";
import { expect, test } from "vitest";
import { PRESETS, presetBlock } from "../../renderer/src/edits/blocks/presets";
import { withTracks } from "../../renderer/src/edits/doc";
import { groupNodes, ungroup } from "../../renderer/src/edits/nodes/grouping";
import { moveInTree } from "../../renderer/src/edits/nodes/hierarchy";
import { poser } from "../../renderer/src/preview/posing";
import { Preview } from "../../renderer/src/preview/preview";
import { framesOf, SCREENS } from "../../renderer/src/preview/screens";
import { blocksOf, docOf } from "./helpers";

const [{ screen: PHONE }] = SCREENS;
const left = { builtin: "screenLeft", plus: -50 };
const sceneOf = (nodes, tracks = []) => docOf(tracks, { version: 2, nodes });
const nested = (node) => [{ id: "p", x: 480, y: 320, scaleX: 2, pin: { x: "stretch", y: "top" }, children: [node] }];

/** A node's place on the stage, by the editor's own preview. */
function placeOf(doc, id, screen, time = 0) {
  const preview = new Preview();
  preview.update(doc, undefined, screen);
  preview.seek(time);
  const { x, y } = preview.poses.get(id) ?? createPlayer(doc.project, { screen }).pose(id);
  return new Layout(doc.project, screen).onStage(findActor(doc.project.nodes, id), [x, y]);
}

test.each([
  ["Slide in", 0, 0],
  ["Slide in from right", 2, 0],
  ["Rise in", 1, 0],
  ["Drop in", 3, 0],
  ["Slide out", 2, 9],
  ["Drop out", 1, 9],
])("%s is just off every screen, for a node that is nested, pinned or stretched", (name, side, time) => {
  const preset = PRESETS.flatMap(([, list]) => list).find((each) => each.name === name);
  for (const x of [undefined, "right", "stretch"]) {
    const empty = sceneOf(nested({ id: "a", x: 30, width: 100, height: 40, ...(x && { pin: { x } }) }));
    const doc = withTracks(empty, [{ target: "a", action: presetBlock(empty, preset, "a") }]);
    for (const { screen } of SCREENS) {
      const { width = 100 } = createPlayer(doc.project, { screen }).pose("a");
      const beyond =
        (placeOf(doc, "a", screen, time)[side % 2] - framesOf(doc.project, screen).whole[side]) * (side < 2 ? -1 : 1);
      expect(beyond - (side % 2 ? 20 : width)).toBeCloseTo(16, 6);
    }
  }
});

test("a place at an edge stays there in another parent, and when a pose cuts its block", () => {
  const doc = sceneOf([...nested({ id: "b" }), { id: "a", x: 100 }], moveFrom(1, left, undefined));
  const wide = SCREENS.at(-1).screen;
  const [start] = placeOf(doc, "a", wide);
  expect(placeOf(moveInTree(doc, ["a"], { where: "inside", node: "p" }), "a", wide)[0]).toBeCloseTo(start, 6);
  const posed = poser(doc, ["a"], "move", 0.5).apply(doc, [[0, 40]]);
  expect(blocksOf(posed).length).toBeGreaterThan(1);
  expect(placeOf(posed, "a", wide)[0]).toBeCloseTo(start, 6);
});

test("grouping and ungrouping leave nodes where they were on a phone", () => {
  const doc = sceneOf([
    { id: "a", x: 10, y: 600, pin: { y: "top", safe: true } },
    { id: "b", x: 50, y: 20 },
  ]);
  const [grouped, id] = groupNodes(doc, ["a", "b"], () => {});
  const places = (each) => ["a", "b"].map((node) => placeOf(each, node, PHONE).map(Math.round));
  expect(places(grouped)).toEqual(places(doc));
  expect(places(ungroup(grouped, id, () => {}))).toEqual(places(doc));
  const pinned = sceneOf([{ id: "g", pin: { y: "bottom" }, children: doc.project.nodes }]);
  expect(places(ungroup(pinned, "g", () => {}))).toEqual(places(pinned));
});

test("pins that cannot work are warned of, and so is a backdrop once screens matter", () => {
  const warned = (nodes, options) =>
    lintNodes(sceneOf(nodes).project, options).map(({ code, node }) => `${code} ${node}`);
  const sky = { id: "sky", x: 480, y: 320, width: 960, height: 640 };
  expect(warned([sky])).toEqual([]);
  expect(warned([sky, { ...sky, id: "large", width: 3000 }], { isResized: true })).toEqual(["bare-edges sky"]);
  expect(warned([{ ...sky, pin: { x: "stretch", y: "stretch" } }, ...nested({ id: "a", pin: { x: "left" } })])).toEqual(
    [],
  );
  expect(warned([sky, ...nested({ id: "a", pin: { y: "top" } })])).toEqual(["idle-pin a", "bare-edges sky"]);
});

test("engine code has the stage's edge, and says so", () => {
  const { project } = sceneOf(nested({ id: "a" }), { type: "MoveTo", duration: 1, x: left, y: 0 });
  const { code, cautions } = writeCode(project, project.clips, "cpp");
  expect(code).toContain("Vec2(-265, 0)");
  expect(cautions.map(({ message }) => message).join()).toContain("screenLeft is written as the stage's edge");
});

test("engine code says which blocks a pin would have changed", () => {
  const cautionsOf = (action, pin) => {
    const { project } = sceneOf([{ id: "a", pin }], { duration: 1, ...action });
    return writeCode(project, project.clips, "lua").cautions.map(({ message }) => message);
  };
  const [to, pin] = [{ type: "MoveTo", x: 5, y: 0 }, { y: "top" }];
  expect(cautionsOf(to, pin)).toEqual([expect.stringMatching(/^MoveTo on "a".*has no pins/)]);
  expect(cautionsOf(to, undefined)).toEqual([]);
  for (const other of [{ type: "MoveBy" }, { type: "ScaleTo" }, { disabled: true }])
    expect(cautionsOf({ ...to, ...other }, pin)).toEqual([]);
});

test("an edge that reaches a place through Clips is warned of where the node would miss it", () => {
  const play = (clip, params) => [{ target: "a", action: { type: "Clip", clip, params } }];
  const warned = (nodes, type = "MoveTo") => {
    const clips = [
      { name: "main", tracks: play("outer", { far: left }) },
      { name: "outer", params: { far: 0 }, tracks: play("inner", { x: { param: "far" } }) },
      { name: "inner", params: { x: 0 }, tracks: [{ target: "a", action: { type, duration: 1, x: { param: "x" } } }] },
    ];
    return lintClip({ ...sceneOf(nodes).project, clips }, "main").map(({ code, message }) => `${code}: ${message}`);
  };
  const pinned = [{ id: "a", pin: { x: "right" } }];
  expect(warned(pinned)).toEqual([expect.stringMatching(/^passed-edge: .*"far", so "a", which is pinned.*MoveTo/)]);
  expect(warned(nested({ id: "a" }))).toEqual([expect.stringContaining("inside another node")]);
  expect([warned([{ id: "a" }]), warned(pinned, "MoveBy")]).toEqual([[], []]);
});
