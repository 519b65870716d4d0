import {
  clip,
  createPlayer,
  delayTime,
  loadProject,
  moveBy,
  moveFrom,
  moveTo,
  repeatForever,
  rotateBy,
  sequence,
  stagger,
} from "@actionline/core";
import { describe, expect, test } from "vitest";
import { presetOf } from "../../renderer/src/edits/blocks/presets";
import { unwrap, wrap } from "../../renderer/src/edits/blocks/structure";
import { makeClip } from "../../renderer/src/edits/clips/subclips";
import { newBlock } from "../../renderer/src/edits/create";
import { deleteNode } from "../../renderer/src/edits/nodes/casting";
import { withCopies } from "../../renderer/src/edits/nodes/hierarchy";
import { box, docOf, id, plain, shape } from "./helpers";

const on = (target, action) => ({ target, action });
const enemy = (n) => ({ id: `foe${n}`, children: [{ id: `tag${n}` }] });
const hit = { name: "hit", tracks: [on("foe1", moveBy(1, 10, 0)), on("tag1", moveBy(1, 0, 5))] };
const use = (name, targets) => ({ type: "Clip", clip: name, targets });
const second = { foe1: "foe2", tag1: "tag2" };
const fight = (tracks, ...clips) =>
  docOf([], { nodes: [enemy(1), enemy(2)], clips: [{ name: "main", tracks }, hit, ...clips] });
const both = fight([on("foe1", clip("hit")), on("foe2", sequence(delayTime(1), use("hit", second)))]);

/** The nodes that have moved at a time, and to where. */
function moved({ project }, time) {
  const player = createPlayer(loadProject(plain(project)), { clip: "main" });
  player.seek(time);
  const ids = (nodes) => nodes.flatMap((node) => [node.id, ...ids(node.children ?? [])]);
  return ids(project.nodes)
    .map((node) => `${node} ${player.pose(node).x},${player.pose(node).y}`)
    .filter((text) => !text.endsWith(" 0,0"))
    .join("; ");
}

describe("duplicating a node", () => {
  test.each([
    ["foe1", "foe1 10,0; tag1 0,5; foe3 10,0; tag3 0,5"],
    ["foe2", "foe1 10,0; tag1 0,5"],
  ])("the copy of %s gets its own use of a shared clip, which stays as it is", (node, afterOne) => {
    const [doc] = withCopies(both, [node]);
    expect(doc.project.clips[1]).toBe(both.project.clips[1]);
    expect(moved(doc, 1)).toBe(afterOne);
    expect(moved(doc, 2).split("; ").sort().join("; ")).toBe(
      "foe1 10,0; foe2 10,0; foe3 10,0; tag1 0,5; tag2 0,5; tag3 0,5",
    );
  });

  test("a clip that is one part of a scene gets the copy's tracks, and still plays once", () => {
    const intro = { name: "intro", tracks: [on("foe1", moveBy(1, 10, 0)), on("foe2", moveBy(1, 7, 0))] };
    const [doc] = withCopies(fight([on("foe1", clip("intro"))], intro), ["foe1"]);
    expect(moved(doc, 1)).toBe("foe1 10,0; foe3 10,0; foe2 7,0");
  });
});

describe("deleting a node", () => {
  test("the clip that was made on it plays on as before for the others", () => {
    const doc = deleteNode(both, "foe1");
    expect([moved(doc, 1), moved(doc, 2)]).toEqual(["", "foe2 10,0; tag2 0,5"]);
  });

  test("so does a clip inside that clip", () => {
    const outer = { name: "outer", tracks: [on("foe1", clip("hit"))] };
    expect(moved(deleteNode(fight([on("foe2", use("outer", second))], outer), "foe1"), 1)).toBe("foe2 10,0; tag2 0,5");
  });

  test("and a clip that a Stagger plays on each child", () => {
    const clips = [
      { name: "main", tracks: [on("row", stagger(0, use("step", { a: "" })))] },
      { name: "step", tracks: [on("a", moveBy(1, 3, 0))] },
    ];
    const doc = docOf([], { nodes: [{ id: "row", children: [{ id: "a" }, { id: "b" }, { id: "c" }] }], clips });
    expect(moved(deleteNode(doc, "a"), 1)).toBe("b 3,0; c 3,0");
  });

  test("a use of the clip goes with its nodes", () => {
    expect(moved(deleteNode(both, "foe2"), 2)).toBe("foe1 10,0; tag1 0,5");
    expect(shape(deleteNode(fight([on("foe1", use("hit", second))]), "foe2"))).toBe("");
  });

  test.each(["tag1", "tag2"])("%s, one of several nodes of a use, is refused", (node) =>
    expect(() => deleteNode(both, node)).toThrow(`The clip "hit" plays on "${node}"`),
  );

  test("a clip that only ever plays on its own nodes just loses the track", () => {
    expect(moved(deleteNode(fight([on("foe1", clip("hit"))]), "tag1"), 1)).toBe("foe1 10,0");
  });
});

describe("places inside a Stagger", () => {
  const nodes = [{ id: "a", x: 400, y: 300, children: [{ id: "child", x: 10, y: 20 }] }];

  test("wrapping takes them from the parent's rest to the child's, and unwrapping back", () => {
    const doc = docOf(moveTo(1, 240, 300), { nodes });
    const [wrapped] = wrap(doc, [id(doc, "MoveTo")], newBlock(doc, "Stagger", "a"));
    expect(box(wrapped, "MoveTo").action).toMatchObject({ x: -150, y: 20 });
    expect(box(unwrap(wrapped, id(wrapped, "Stagger"))[0], "MoveTo").action).toMatchObject({ x: 240, y: 300 });
  });

  test("a preset takes them from the child", () => {
    const doc = docOf(stagger(0.1, moveFrom(1, -150, undefined)), { nodes });
    expect(plain(presetOf(doc, [box(doc, "MoveFrom")], "slide").action)).toEqual({
      type: "MoveFrom",
      duration: 1,
      x: -160,
    });
  });
});

test("a clip made across nodes takes a loop along", () => {
  const doc = docOf([moveBy(1, 5, 0), on("b", repeatForever(rotateBy(1, 90)))]);
  const [made] = makeClip(doc, [box(doc, "MoveBy"), box(doc, "RepeatForever")], "all");
  expect(made.project.clips[1].tracks.map(({ action }) => action.type)).toEqual(["MoveBy", "RepeatForever"]);
});

test.each([
  [{ fillBy: "health" }, { property: "health", from: 0, to: 1 }],
  [{ text: "Score {score}" }, { property: "score", from: 0, to: 100 }],
])("a new Tween drives what its node shows: %j", (look, tween) =>
  expect(newBlock(docOf([], { nodes: [{ id: "a", ...look }] }), "Tween", "a")).toMatchObject(tween),
);
