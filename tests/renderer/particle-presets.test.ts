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
