import * as A from "@actionline/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { clipOf, seedOf, withTracks } from "../../renderer/src/edits/doc";
import { decompose } from "../../renderer/src/edits/nodes/matrix";
import { doJob } from "../../renderer/src/preview/analysis/jobs";
import { listBlocks } from "../../renderer/src/preview/analysis/portable";
import { lineageProject } from "../../renderer/src/preview/lineage";
import { arrange, sceneOf } from "../../renderer/src/scene/scene";
import { pick, runs, times } from "../core/graphs";
import { onlyWith } from "../core/only-with";
import { docOf } from "./helpers";
import { stagedDocs } from "./stages";

/** Asks as the editor does: about a copy, which names blocks by number. */
function why(doc, node, property, time, mutedNode) {
  const project = lineageProject(doc, node);
  const muted = project.clips[0].tracks.flatMap(({ target }, index) => (target === mutedNode ? index : []));
  const { answer, refusal } = doJob("why", structuredClone({ project, muted, node, property, time }));
  expect(refusal).toBeUndefined();
  const causes = answer.parts.flatMap((part) =>
    part.causes.map(({ block, role }) => ({ node: part.node, action: listBlocks(project)[block], role })),
  );
  return { ...answer, causes, lines: causes.map(({ node, action, role }) => `${node} ${action.type} ${role}`) };
}

const family = (tracks, child = {}) => docOf(tracks, { nodes: [{ id: "a", children: [{ id: "b", ...child }] }] });
const onChild = (action) => ({ target: "b", action });

test.each([
  [A.moveBy(2, 100, 0), {}, "x", 50, ["a MoveBy adds"]],
  [A.fadeTo(1, 51), { opacity: 100 }, "opacity", 20, ["a FadeTo left"]],
  [A.rotateBy(1, 90), { y: 10 }, "x", 10, ["a RotateBy left"]],
  [A.rotateBy(1, 90), {}, "x", undefined, []],
  [A.spawn(A.moveBy(1, 0, 9), A.fadeOut(1)), {}, "x", undefined, []],
  [A.scaleTo(1, -2, 1), { scaleX: 2 }, "scaleX", -4, ["a ScaleTo left"]],
  [A.removeSelf(), {}, "visible", false, ["a RemoveSelf left"]],
  [A.flipX(true), {}, "flipX", undefined, []],
])("%#: what a parent's $type does to a child", (action, child, property, onStage, lines) => {
  const expected = typeof onStage === "number" ? expect.closeTo(onStage) : onStage;
  expect(why(family(action, child), "b", property, 1)).toMatchObject({ onStage: expected, lines });
});

test("a muted block is named as muted, and what it overrode counts again", () => {
  const doc = family([onChild(A.fadeTo(2, 0)), A.targeted("b", A.fadeTo(2, 99))]);
  const roles = (muted) => why(doc, "b", "opacity", 1, muted).causes.map(({ action, role }) => [action.opacity, role]);
  expect([roles(), roles("a")]).toEqual([
    [
      [0, "overridden"],
      [99, "sets"],
    ],
    [
      [0, "sets"],
      [99, "muted"],
    ],
  ]);
});

const SHOWN = {
  x: ({ matrix }) => matrix.e,
  y: ({ matrix }) => matrix.f,
  scaleY: ({ matrix }) => Math.hypot(matrix.c, matrix.d),
  rotation: ({ matrix }) => Math.abs(Math.cos((decompose(matrix, false).rotation * Math.PI) / 180)) || 0,
  opacity: ({ alpha }) => 255 * alpha,
  r: ({ red }) => 255 * red,
  visible: ({ shown }) => +shown,
};

function shownBy(project, node, property, time) {
  const player = A.createPlayer(project, { seed: seedOf(project) });
  player.seek(time);
  const scene = sceneOf(project, new Map([..."abcdef"].map((id) => [id, player.pose(id)])), new Map());
  arrange(scene);
  return SHOWN[property](scene.byId.get(node));
}

test("in any clip, the blocks that are listed put the node on the stage as the whole clip does", () => {
  let inherited = 0;
  const question = [pick("d", "e", "b", "c"), pick(undefined, undefined, "a", "b"), times];
  fc.assert(
    fc.property(stagedDocs({ depth: 3 }), ...question, (doc, node, muted, [time]) => {
      const heard = clipOf(doc).tracks.filter(({ target }) => target !== muted);
      const { project } = withTracks(doc, heard);
      for (const property of Object.keys(SHOWN)) {
        const { causes, onStage } = why(doc, node, property, time, muted);
        const counted = causes.filter(({ role }) => role !== "overridden" && role !== "muted");
        const actions = counted.map(({ action }) => action);
        const [whole, part] = [project, onlyWith(project, actions)].map((each) => shownBy(each, node, property, time));
        expect(Math.abs(part - whole), property).toBeLessThan(1e-4 * (1 + Math.abs(whole)));
        if (onStage !== undefined && !/rotation|scale/.test(property)) expect(+onStage).toBeCloseTo(whole, 4);
        inherited += counted.filter((cause) => cause.node !== node).length;
      }
    }),
    runs(120),
  );
  expect(inherited).toBeGreaterThan(40);
});
