import { createPlayer } from "@actionline/core";
import { lintClip } from "@actionline/core/lint";
import { expect, test } from "vitest";
import { PARTICLE_PRESETS } from "../../renderer/src/edits/blocks/particle-presets";
import { placeNew } from "../../renderer/src/edits/blocks/place-new";
import { presetMaker } from "../../renderer/src/edits/blocks/presets";
import { emptyDoc } from "../../renderer/src/edits/create";
import { nodeIndex } from "../../renderer/src/edits/nodes/node-tree";
import { updateNode } from "../../renderer/src/edits/nodes/nodes";

const withPreset = (doc, preset) =>
  placeNew(doc, { kind: "track", node: "box", offset: 0 }, "box", presetMaker(preset))[0];

test.each(PARTICLE_PRESETS)("$name shows copies, warns of nothing, and leaves its node alone", (preset) => {
  const { project } = withPreset(emptyDoc(), preset);
  const player = createPlayer(project);
  const before = player.pose("box");
  player.seek(0.3);
  expect(player.copies("box").filter(({ opacity, scaleY }) => opacity > 0 && scaleY > 0)).not.toEqual([]);
  expect(player.pose("box")).toEqual(before);
  expect(lintClip(project, "main")).toEqual([]);
});

test("a template is shared until it is edited, and then the next burst brings its own", () => {
  const [sparkle] = PARTICLE_PRESETS;
  const twice = withPreset(withPreset(emptyDoc(), sparkle), sparkle);
  const { project } = withPreset(updateNode(twice, "sparkle across", { width: 9 }), sparkle);
  expect(project.clips[0].tracks.map(({ action }) => action.template)).toEqual(["sparkle", "sparkle", "sparkle2"]);
  expect(nodeIndex(project.nodes).get("sparkle across2").node.width).toBe(46);
});

const named = (name) =>
  withPreset(
    emptyDoc(),
    PARTICLE_PRESETS.find((preset) => preset.name === name),
  ).project;

test.each(["Rain", "Snow"])("%s fills the stage from the first frame, as densely as it does later", (name) => {
  const player = createPlayer(named(name));
  const inQuarters = (time) => {
    player.seek(time);
    const heights = player.copies("box").map(({ y }) => Math.floor(y / 160));
    return [0, 1, 2, 3].map((quarter) => heights.filter((each) => each === quarter).length);
  };
  const usual = inQuarters(60).reduce((sum, count) => sum + count) / 4;
  for (const count of [0, 0.2, 0.5, 2, 4].flatMap(inQuarters)) expect(Math.abs(count / usual - 1)).toBeLessThan(0.4);
});

test("a trail is behind its node, and no firework is white", () => {
  expect(nodeIndex(named("Trail").nodes).get("glow").node.drawOrder).toBeLessThan(0);
  const player = createPlayer(named("Fireworks"));
  player.seek(1.7);
  expect(player.copies("box").map(({ g }) => g < 180)).toEqual(Array(5).fill(true));
});
