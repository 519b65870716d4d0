import { createPlayer, moveBy, moveTo, sequence, targeted } from "@actionline/core";
import { DEFAULT_POSE, exportProject } from "@actionline/core/authoring";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addSheet, animateOf } from "../../renderer/src/edits/assets/assets";
import { withLinksRelative, withLinksResolved } from "../../renderer/src/edits/assets/links";
import { moveAnchor, moveInTree, setNodeFlag, withCopies } from "../../renderer/src/edits/nodes/hierarchy";
import { apply, compose, identity } from "../../renderer/src/edits/nodes/matrix";
import { nodeIndex } from "../../renderer/src/edits/nodes/node-tree";
import { runs } from "../core/graphs";
import { docOf, plain, shape } from "./helpers";

/** Where a point of a node is on the stage at a time. */
function onStage({ project }, id, point, time = 0) {
  const player = createPlayer(project);
  player.seek(time);
  let spot = point;
  for (let entry = nodeIndex(project.nodes).get(id); entry; entry = entry.parent) {
    const matrix = identity();
    compose(matrix, identity(), { ...DEFAULT_POSE, ...player.pose(entry.node.id) });
    spot = apply(matrix, ...spot);
  }
  return spot;
}

const near = (point) => point.map((value) => expect.closeTo(value, 1));
const between = (min, max) => fc.integer({ min, max });
const factor = fc.constantFrom(1, 2, 0.5, -1, -1.5);
const pose = fc.record({
  x: between(-200, 200),
  y: between(-200, 200),
  rotation: between(-400, 400),
  scaleX: factor,
  scaleY: factor,
  skewX: between(-30, 30),
  skewY: between(-30, 30),
});
const MOVES = sequence(moveBy(1, 30, 40), moveTo(1, -20, 70));

describe("the node tree", () => {
  test("under a new parent a node, and its moves, stay where they are on the stage", () => {
    fc.assert(
      fc.property(pose, pose, pose, (own, from, to) => {
        const doc = docOf(MOVES, {
          nodes: [
            { id: "from", ...from, children: [{ id: "a", ...own }] },
            { id: "to", ...to },
          ],
        });
        const moved = moveInTree(doc, ["a"], { where: "inside", node: "to" });
        expect(nodeIndex(moved.project.nodes).get("a").parent.node.id).toBe("to");
        for (const time of [0, 0.5, 2])
          expect(onStage(moved, "a", [10, 25], time)).toEqual(near(onStage(doc, "a", [10, 25], time)));
      }),
      runs(200),
    );
  });

  test("moving the anchor moves neither the art nor the children", () => {
    fc.assert(
      fc.property(pose, (own) => {
        const doc = docOf([MOVES, { target: "b", action: MOVES }], {
          nodes: [{ id: "a", ...own, children: [{ id: "b", x: 5 }] }],
        });
        const moved = moveAnchor(doc, "a", -50, 10, { width: 100, height: 40 });
        expect(moved.project.nodes[0]).toMatchObject({ anchorX: 0, anchorY: 0.75 });
        for (const time of [0, 2]) {
          expect(onStage(moved, "a", [0, 0], time)).toEqual(near(onStage(doc, "a", [-50, 10], time)));
          expect(onStage(moved, "b", [0, 0], time)).toEqual(near(onStage(doc, "b", [0, 0], time)));
        }
      }),
      runs(100),
    );
  });

  test("a node cannot go inside itself, and a box stays a box when it gets a child", () => {
    const doc = moveInTree(docOf([]), ["b"], { where: "inside", node: "a" });
    expect(plain(doc.project.nodes)).toEqual([{ id: "a", kind: "rect", children: [{ id: "b" }] }]);
    expect(() => moveInTree(doc, ["a"], { where: "after", node: "b" })).toThrow("inside itself");
  });

  test("a copy gets its own tracks, aimed at its own children", () => {
    const [copied, copies] = withCopies(
      docOf(targeted("b", moveBy(1, 1, 1)), { nodes: [{ id: "a", children: [{ id: "b" }] }] }),
      ["a"],
    );
    expect([copies.get("a"), shape(copied)]).toEqual(["a2", "Targeted[MoveBy 1] | a2: Targeted[MoveBy 1]"]);
    expect(copied.project.clips[0].tracks.map(({ action }) => action.target)).toEqual(["b", "b2"]);
  });

  test("a bad look is refused on opening", () => {
    const nodes = [{ id: "a", children: [{ id: "b", color: "red" }] }];
    expect(() => docOf([], { nodes })).toThrow(
      '$.nodes[0].children[0].color: must be a colour such as "#ff8800", but is "red"',
    );
  });

  test("locking is not exported", () => {
    const locked = setNodeFlag(docOf([]), "a", "locked", true);
    expect([locked.project.nodes[0], JSON.parse(exportProject(locked.project)).nodes[0]]).toEqual([
      { id: "a", editor: { locked: true } },
      { id: "a" },
    ]);
  });
});

describe("sheets", () => {
  const frame = (name, more) => ({
    name,
    x: 0,
    y: 0,
    w: 1,
    h: 1,
    rotated: false,
    sourceW: 1,
    sourceH: 1,
    trimLeft: 0,
    trimTop: 0,
    image: "p.png",
    ...more,
  });
  const add = (doc, frames, uri = "hero.json", animations = []) =>
    addSheet(doc, { frames, animations }, uri, () => "data:image/png,");
  const names = (doc) => doc.project.assets.map(({ frames }) => frames.map(({ name }) => name));

  test("every frame gets a name of its own", () => {
    const doc = add(docOf([]), [
      frame("walk", { index: 0 }),
      frame("walk", { index: 1 }),
      frame("a", { aliases: ["b"] }),
      frame("a", { image: "q.png" }),
    ]);
    expect(names(doc)).toEqual([["walk_0", "walk_1", "a", "b"], ["a 2"]]);
    expect(names(add(doc, [frame("a"), frame("c")], "foe.json")).at(-1)).toEqual(["foe/a", "foe/c"]);
  });

  test("a sheet read again replaces itself", () => {
    expect(names(add(add(docOf([]), [frame("a")]), [frame("a"), frame("b")]))).toEqual([["a", "b"]]);
  });

  test("tags keep their durations, and repeated names are told apart", () => {
    const frames = [frame("a", { durationMs: 50 }), frame("b", { durationMs: 125 })];
    const { project } = add(docOf([]), frames, "hero.json", [
      { name: "fall", steps: [1, 0] },
      { name: "fall", steps: [1] },
    ]);
    expect(project.assets[0].animations).toEqual([
      { name: "fall", frames: [{ frame: "b", units: 2.5 }, "a"], frameDuration: 0.05 },
      { name: "fall 2", frames: ["b"], frameDuration: 0.125 },
    ]);
  });

  test("frames play in natural order", () => {
    expect(animateOf(["walk10", "walk2", "walk1"]).frames).toEqual(["walk1", "walk2", "walk10"]);
  });

  test.each([
    [{ id: "p", uri: "p.png", frames: [frame("a", { w: -1 })] }, "$.assets[0].frames[0].w: must be"],
    [{ id: "p", uri: "p.png", frames: [frame("a"), frame("a")] }, '$.assets[0]: duplicate frame name "a"'],
    [{ id: "p" }, "$.assets[0].uri: is missing"],
  ])("%#: a bad asset is refused on opening", (asset, message) => {
    expect(() => docOf([], { assets: [asset] })).toThrow(message);
  });
});

test.each([
  ["art/a b.png", "/game", "/game", "art/a b.png"],
  ["art\\英雄.png", "/game", "/game/out", "../art/英雄.png"],
  ["../a.png", "C:/game/ui", "C:/game", "a.png"],
  ["a.png", "C:/game", "D:/copy", "C:/game/a.png"],
  ["a.png", "//host/one/x", "//host/two", "//host/one/x/a.png"],
  ["a.png", "", "/game", "../a.png"],
  ["https://example.com/a.png", "/game", "/other", "https://example.com/a.png"],
])("%s, opened in %j and saved in %s, is %s", (uri, from, to, saved) => {
  expect(withLinksRelative(withLinksResolved({ assets: [{ id: "a", uri }] }, from), to).assets).toEqual([
    { id: "a", uri: saved },
  ]);
});
