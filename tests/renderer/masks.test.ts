import { checkScene, saveProject } from "@actionline/core/authoring";
import { lintNodes } from "@actionline/core/lint";
import { describe, expect, test } from "vitest";
import { copyNodes } from "../../renderer/src/edits/clipboard/copy";
import { pasteNodes, readCopiedNodes } from "../../renderer/src/edits/clipboard/paste";
import { openDoc } from "../../renderer/src/edits/create";
import { withoutNodes } from "../../renderer/src/edits/nodes/casting";
import { ungroup } from "../../renderer/src/edits/nodes/grouping";
import { withCopies } from "../../renderer/src/edits/nodes/hierarchy";
import { nodeIndex } from "../../renderer/src/edits/nodes/node-tree";
import { renameNode } from "../../renderer/src/edits/nodes/nodes";
import { boxAroundContent, nodeAt } from "../../renderer/src/scene/bounds";
import { arrange, drawListOf, sceneOf } from "../../renderer/src/scene/scene";

const box = (id, more) => ({ id, kind: "rect", width: 100, height: 100, ...more });
const projectOf = (nodes, version = 2) => ({
  format: "actionline",
  version,
  nodes,
  clips: [{ name: "main", tracks: [] }],
});
const docOf = (...nodes) => openDoc(projectOf(nodes));
const masksOf = ({ project }) =>
  Object.fromEntries([...nodeIndex(project.nodes)].flatMap(([id, { node }]) => (node.mask ? [[id, node.mask]] : [])));
const button = () => docOf(box("button", { children: [box("shine", { mask: "button", maskInverted: true })] }));

function arranged(...nodes) {
  const scene = sceneOf(projectOf(nodes), undefined, new Map());
  arrange(scene);
  return scene;
}

describe("a file", () => {
  const chain = Array.from({ length: 60 }, (_, at) => box(`n${at}`, at ? { mask: `n${at - 1}` } : {}));
  const pairs = Array.from({ length: 40 }, (_, at) => ({
    id: `g${at}`,
    children: [0, 1].map((each) => box(`${at} ${each}`, at ? { mask: `g${at - 1}` } : {})),
  }));

  test.each([
    [[box("disc"), box("a", { mask: "disk" })], /nodes\[1\]\.mask: unknown node "disk".*did you mean "disc"/],
    [[box("a", { mask: 5 })], /nodes\[0\]\.mask: must be text/],
    [[box("a", { mask: "a" })], /"a" cannot be its own mask/],
    [
      [box("a", { mask: "b" }), box("b", { mask: "a" })],
      /depends on itself: "b" is masked by "a", and "a" is masked by "b"/,
    ],
    [[{ id: "g", children: [box("a", { mask: "b" })] }, box("b", { mask: "g" })], /depends on itself/],
    [chain, /past the limit of 1000 masks/],
    [pairs.toReversed(), /past the limit of 1000 masks/],
  ])("is refused: %#", (nodes, message) => {
    expect(() => checkScene(projectOf(nodes))).toThrow(message);
    expect(() => checkScene(projectOf(nodes, 1))).not.toThrow();
  });

  test("is of version 2 only while it has a mask", () => {
    const doc = button();
    const versions = [doc, withoutNodes(doc, ["shine"], () => {})].map(
      ({ project }) => JSON.parse(saveProject(project)).version,
    );
    expect(versions).toEqual([2, 1]);
  });

  test("of version 1 keeps a number of its own that is called mask, through the editor and back", () => {
    const old = projectOf([{ id: "a", kind: "text", text: "{mask}", fillBy: "mask", mask: 7 }], 1);
    const { project } = openDoc(old);
    expect(project.nodes[0]).toMatchObject({ text: "{mask_v1}", fillBy: "mask_v1", mask_v1: 7 });
    expect(JSON.parse(saveProject(project))).toMatchObject(old);
  });

  test("is warned of masks that do not do what they seem to", () => {
    const nodes = [
      { id: "empty", kind: "group" },
      box("never", { mask: "empty" }),
      box("stray", { maskInverted: true }),
      box("mixed", { mask: "stray", children: [box("glow", { blend: "add" })] }),
      { id: "alike", mask: "stray", children: [box("spark", { blend: "add" })] },
    ];
    expect(lintNodes(projectOf(nodes)).map(({ node, message }) => `${node}: ${message}`)).toEqual([
      'never: Its mask "empty" draws nothing, so it never shows',
      "stray: It has maskInverted, but no mask",
      expect.stringMatching(/^mixed: .* "add" cannot reach what is behind it/),
    ]);
  });
});

describe("the editor", () => {
  test("follows a mask that is renamed, duplicated or deleted", () => {
    expect(masksOf(renameNode(button(), "button", "play"))).toEqual({ shine: "play" });
    expect(masksOf(withCopies(button(), ["button"])[0])).toEqual({ shine: "button", shine2: "button2" });
    expect(masksOf(withCopies(button(), ["shine"])[0])).toEqual({ shine: "button", shine2: "button" });
    const told = [];
    const doc = docOf(box("disc"), { id: "g", kind: "group", mask: "disc", maskInverted: true, children: [box("a")] });
    const [left] = withoutNodes(doc, ["disc"], (reason) => told.push(reason)).project.nodes;
    ungroup(doc, "g", (reason) => told.push(reason));
    expect(Object.keys(left)).toEqual(["id", "kind", "children"]);
    expect(told).toEqual([
      "“g” would lose its mask “disc”.",
      "The children of “g” would no longer be masked by “disc”.",
    ]);
  });

  test("pastes a mask with what it masks, keeps one that is there, and tells of one that is not", () => {
    const from = docOf(box("disc"), box("card", { mask: "disc" }));
    const paste = (into, ids) => pasteNodes(into, readCopiedNodes(saveProject(copyNodes(from, ids))), [], () => {});
    expect(masksOf(paste(from, ["disc", "card"]).doc)).toEqual({ card: "disc", card2: "disc2" });
    expect(masksOf(paste(from, ["card"]).doc)).toEqual({ card: "disc", card2: "disc" });
    const { doc, notes } = paste(docOf(box("other")), ["card"]);
    expect([masksOf(doc), notes]).toEqual([{}, ["“card” has lost its mask “disc”, which was not copied."]]);
  });

  test("picks a node only within its mask", () => {
    const disc = box("disc", { kind: "ellipse", x: 50, visible: false });
    const at = (maskInverted, x, y) =>
      nodeAt(arranged(box("back"), disc, { id: "g", mask: "disc", maskInverted, children: [box("card")] }), x, y).node
        .id;
    expect([at(false, 30, 0), at(false, 5, 45), at(true, 30, 0), at(true, 5, 45)]).toEqual([
      "card",
      "back",
      "back",
      "card",
    ]);
  });

  test("fits a box around what a group holds, in the group's own pixels", () => {
    const children = [box("a", { x: 50, y: 50 }), box("b", { x: 250, scaleY: 2 })];
    const scene = arranged({ id: "g", x: 300, rotation: 30, scaleX: 2, children });
    expect(boxAroundContent(scene, scene.byId.get("g"))).toEqual({
      width: 300,
      height: 200,
      anchorX: 0,
      anchorY: undefined,
    });
  });
});

describe("the draw list", () => {
  const stepsOf = ({ draws, count }) =>
    draws.slice(0, count).map(({ op, art, alpha }) => (op === "part" ? `${art.width} × ${alpha}` : op));

  test("leaves out of an ancestor's mask what it masks, and the fade that they share", () => {
    const children = [box("label", { width: 20, opacity: 51 }), box("shine", { width: 10, mask: "button" })];
    const list = drawListOf(arranged(box("button", { opacity: 127.5, children })));
    expect(stepsOf(list)).toEqual(["100 × 0.5", "20 × 0.1", "masked", "10 × 0.5", "100 × 1", "20 × 0.2"]);
    expect(list.draws[2]).toMatchObject({ maskAt: 4, endAt: 6 });
  });

  test("takes one tree many times, and makes no new art once it has seen each frame", () => {
    const scene = arranged(box("spark"));
    const [spark] = scene.roots;
    spark.pose = { ...spark.pose };
    const list = drawListOf(scene).clear();
    for (const [x, frame] of ["a", "b", "a", "b"].entries()) {
      Object.assign(spark.pose, { x, frame });
      arrange(scene);
      list.add(spark);
    }
    const draws = list.draws.slice(0, list.count);
    expect(draws.map(({ art, matrix }) => [art.name, matrix.e])).toEqual([
      ["a", -32],
      ["b", -31],
      ["a", -30],
      ["b", -29],
    ]);
    expect(new Set(draws.map(({ art }) => art)).size).toBe(2);
  });
});
