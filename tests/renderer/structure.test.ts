import { readFileSync } from "node:fs";
import * as core from "@actionline/core";
import { describe, expect, test } from "vitest";
import { withId } from "../../renderer/src/edits/blocks/blocks";
import { blocksAsJson, paste } from "../../renderer/src/edits/blocks/clipboard";
import { copyBlocks, moveBlocks } from "../../renderer/src/edits/blocks/move";
import { placeNew } from "../../renderer/src/edits/blocks/place-new";
import { assetsNamedBy } from "../../renderer/src/edits/blocks/preset-assets";
import { presetBlock, presetMaker, presetOf } from "../../renderer/src/edits/blocks/presets";
import { movePoint, paramsOnlyFor, withParamsMovedIn } from "../../renderer/src/edits/clips/params";
import { inlineClip, makeClip } from "../../renderer/src/edits/clips/subclips";
import { openDoc } from "../../renderer/src/edits/create";
import { withoutNodes } from "../../renderer/src/edits/nodes/casting";
import { groupNodes, ungroup } from "../../renderer/src/edits/nodes/grouping";
import { moveAnchor, moveInTree, moveWithSpace, withCopies } from "../../renderer/src/edits/nodes/hierarchy";
import { nodeIndex } from "../../renderer/src/edits/nodes/node-tree";
import { editNode } from "../../renderer/src/edits/nodes/rest-pose";
import { blocksOf, box, docOf, id, plain, shape } from "./helpers";
import { stageDifference, tried } from "./same-play";

const { clip, delayTime, jumpBy, moveBy, moveFrom, moveTo, rotateBy, rotateTo, scaleTo, sequence, stagger, targeted } =
  core;
const on = (target, action) => ({ target, action });
const range = (low, high) => ({ random: [low, high] });
const sample = (name) => openDoc(readFileSync(`tests/fixtures/plain/${name}.actionline`, "utf8"));
const nodeOf = (doc, node) => nodeIndex(doc.project.nodes).get(node).node;
const first = (doc, type) => plain(blocksOf(doc).find((action) => action.type === type));
const into = (node, parent) => (doc, tell) => moveInTree(doc, [node], { where: "inside", node: parent }, tell);
const grouping =
  (...ids) =>
  (doc, tell) =>
    groupNodes(doc, ids, tell);
const SIZE = { width: 100, height: 100 };

/** The edit asks nothing, and changes nothing on the stage. */
function kept(doc, edit, game) {
  const { after, said, copies } = tried(doc, edit);
  expect([said, stageDifference(doc, after, { seed: 77, copies, ...game })]).toEqual(["", undefined]);
  return after;
}

const besides = (parent, tracks) =>
  docOf(tracks, {
    nodes: [
      { id: "a", x: 200, y: 300 },
      { id: "to", x: 50, ...parent },
    ],
  });
const row = (tracks) =>
  docOf(tracks, { nodes: [{ id: "row", x: 100, children: [{ id: "a" }, { id: "b", y: -60 }, { id: "c", y: -120 }] }] });

describe("grouping", () => {
  test("the counter of the Coins sample still goes where its parameters say", () => {
    const after = kept(sample("coins"), grouping("counter"), { params: { counterX: 30, counterY: 90 } });
    expect(nodeOf(after, "group")).toMatchObject({ x: 745, y: 478 });
  });

  test("a random destination keeps its range on the stage, and each seed its spot", () => {
    const after = kept(besides({}, moveTo(1, range(480, 520), 300)), grouping("a"));
    expect(first(after, "MoveTo").x).toEqual(range(280, 320));
  });

  test("of one of two nodes that play a clip leaves the clip alone", () => {
    const clips = [
      { name: "main", tracks: [on("a", clip("go")), on("b", clip("go", { targets: { a: "b" } }))] },
      { name: "go", tracks: [on("a", moveTo(1, 500, 100))] },
    ];
    const doc = docOf([], {
      nodes: [
        { id: "a", x: 200 },
        { id: "b", x: 400 },
      ],
      clips,
    });
    expect(kept(doc, grouping("a")).project.clips).toEqual(doc.project.clips);
    expect(nodeOf(kept(doc, grouping("a", "b")), "group").x).toBe(300);
  });

  test("of a node that a camera follows keeps the camera on it", () => {
    kept(besides({}, [moveBy(1, 90, 0), on("to", core.follow("a"))]), grouping("a"));
  });

  test("is undone by ungrouping, also of a group that has been turned and scaled", () => {
    const nodes = [{ id: "g", x: 9, rotation: 40, scaleX: 2, scaleY: 2, children: [{ id: "a", x: 5 }, { id: "b" }] }];
    const after = kept(docOf(sequence(moveTo(1, 9, 9), rotateTo(1, 30)), { nodes }), (doc, tell) =>
      ungroup(doc, "g", tell),
    );
    expect([...nodeIndex(after.project.nodes).keys()]).toEqual(["a", "b"]);
  });

  test("ungrouping says that the group's own blocks would go", () => {
    const { said } = tried(row(on("row", core.callFunc("ready"))), (doc, tell) => ungroup(doc, "row", tell));
    expect(said).toBe("The blocks of “row” in “main” would be deleted.");
  });
});

describe("under a new parent", () => {
  test.each([
    ["a MoveTo with only an x", { rotation: 30 }, moveTo(1, 500, undefined)],
    ["one axis after the other", { rotation: 30 }, sequence(moveTo(1, 500, undefined), moveTo(1, undefined, 50))],
    ["a range and a quarter turn", { rotation: 90 }, moveTo(1, range(480, 520), undefined)],
    ["a ScaleTo", { scaleX: 2, scaleY: 0.5 }, scaleTo(1, 1.2, 1.2)],
    ["a RotateTo", { rotation: 30 }, rotateTo(1, 90)],
    ["turns, in a mirror", { scaleX: -1 }, sequence(rotateTo(1, 90), rotateBy(1, 20), scaleTo(1, 2, 2))],
  ])("%s does what it did", (_, parent, action) => void kept(besides(parent, action), into("a", "to")));

  test("a mirror goes into the scale that it came from", () => {
    expect(nodeOf(kept(besides({ scaleY: -1 }, []), into("a", "to")), "a")).toEqual({
      id: "a",
      x: 150,
      y: -300,
      scaleY: -1,
    });
  });

  test.each([
    ["would lean", { rotation: 30 }, jumpBy(1, 100, 0, 80, 1)],
    ["has a random range", { rotation: 30 }, moveTo(1, range(480, 520), 0)],
    ["would change the node’s shape", { scaleX: 2 }, rotateBy(1, 90)],
  ])("a block that %s is named, and a group keeps it", (reason, parent, action) => {
    const doc = besides(parent, action);
    expect(tried(doc, into("a", "to")).said).toContain(`The ${action.type} of “a” in “main” ${reason}`);
    kept(doc, (old) => moveWithSpace(old, ["a"], { where: "inside", node: "to" }));
  });

  test("the parent's own animation is named, in a clip that is not open", () => {
    const clips = [
      { name: "main", tracks: [] },
      { name: "exit", tracks: [on("b", moveBy(1, 250, 0))] },
    ];
    expect(tried(docOf([], { clips }), into("a", "b")).said).toBe(
      "In the clip “exit”, “a” would be up to 250 px off.\n“a” would go along with the animation of “b”.",
    );
  });

  test("a parent's opacity is a change too", () => {
    expect(tried(besides({ opacity: 100 }, []), into("a", "to")).said).toMatch(/“a” would differ in opacity/);
  });

  test("a child that leaves a Stagger is told of", () => {
    const { said } = tried(row(on("row", stagger(0.1, moveBy(1, 40, 0)))), (doc, tell) =>
      moveInTree(doc, ["c"], { where: "after", node: "row" }, tell),
    );
    expect(said).toBe(
      "In the clip “main”, “c” would be up to 40 px off.\nThe Stagger of “row” in “main” would no longer run on “c”.",
    );
  });
});

describe("moving the anchor", () => {
  test("of a Stagger's parent keeps its children's ends", () => {
    const doc = row(on("row", stagger(0.1, moveTo(1, 40, range(0, 9)))));
    kept(doc, (old, tell) => moveAnchor(old, "row", 30, 20, SIZE, tell), { origins: { row: [-30, -20] } });
  });

  test("of a node that turns says so", () => {
    const { said } = tried(docOf(rotateBy(1, 180)), (doc, tell) => moveAnchor(doc, "a", 50, 0, SIZE, tell));
    expect(said).toBe(
      "In the clip “main”, “a” would be up to 100 px off.\nThe RotateBy of “a” in “main” would work about the new anchor.",
    );
  });
});

describe("duplicating", () => {
  const duplicating = (node) => (doc) => withCopies(doc, [node]);

  test("does not do twice what the node's track does to others", () => {
    const after = kept(docOf(sequence(targeted("b", moveBy(1, 50, 0)), moveBy(1, 0, 9))), duplicating("a"));
    expect(shape(after)).toMatch(/a2: Sequence\[DelayTime 1, MoveBy 1\]$/);
  });

  test("gives the copy what other tracks do to the node", () => {
    kept(docOf(on("b", sequence(moveBy(1, 5, 0), targeted("a", moveBy(1, 50, 0))))), duplicating("a"));
  });

  test("an enemy of the sample asks nothing, and a part of one leaves the enemy's motion alone", () => {
    const doc = sample("enemy-hit");
    expect(tried(doc, duplicating("blob")).said).toBe("");
    const { after, said } = tried(doc, duplicating("blobDamage"));
    expect([said, stageDifference(doc, after)]).toEqual([
      "In the clip “hit”, the copy “blobDamage2” would be up to 80 px off.",
      undefined,
    ]);
  });

  test("does not ask because the copy draws its own numbers", () => {
    expect(tried(docOf(moveBy(1, range(0, 99), 0)), duplicating("a")).said).toBe("");
  });

  test("in a Stagger says who would be later", () => {
    expect(tried(row(on("row", stagger(0.5, moveBy(1, 40, 0)))), duplicating("a")).said).toMatch(
      /“b” and “c” would be up to 20 px off/,
    );
  });
});

describe("deleting", () => {
  const deleting = (node) => (doc, tell) => withoutNodes(doc, [node], tell);

  test.each([
    [core.follow("b"), "The Follow of “a” in “main” names “b”, and would be deleted."],
    [targeted("b", moveBy(1, 5, 0)), "The Targeted of “a” in “main” names “b”, and would be deleted."],
    [on("b", targeted("a", moveBy(1, 5, 0))), "In the clip “main”, “a” would be up to 5 px off."],
  ])("%# says what other nodes lose", (track, sentence) =>
    expect(tried(docOf(track), deleting("b")).said).toContain(sentence),
  );

  test("a node with only its own blocks asks nothing", () => void kept(docOf(moveBy(1, 5, 0)), deleting("a")));

  test.each(["outer", "a", "inner"])("is refused for %s while a is locked", (node) => {
    const nodes = [{ id: "outer", children: [{ id: "a", editor: { locked: true }, children: [{ id: "inner" }] }] }];
    expect(() => tried(docOf([], { nodes }), deleting(node))).toThrow('"a" is locked');
  });
});

describe("From positions", () => {
  const nodes = [
    { id: "a", x: 200 },
    { id: "b", x: 500 },
    { id: "c", x: 700 },
  ];
  const slide = { name: "slide", tracks: [on("a", moveFrom(1, 40, undefined))] };
  const shared = docOf([], { nodes, clips: [{ name: "main", tracks: [on("a", clip("slide"))] }, slide] });
  const track = (node) => ({ kind: "track", node, offset: 0 });
  const moved = (doc, node, by) => editNode(doc, node, (old) => ({ ...old, x: old.x + by }));
  /** How far each node is from its rest at time 0. */
  function starts({ project }, name = "main") {
    const player = core.createPlayer(core.loadProject(plain(project)), { clip: name });
    return project.nodes.map((node) => player.pose(node.id).x - node.x);
  }
  const [both] = copyBlocks(shared, [box(shared, "Clip")], track("b"));

  test("go along with their node in every clip, and destinations stay", () => {
    const other = { name: "other", tracks: [on("b", targeted("a", moveFrom(1, range(0, 10), 7)))] };
    const doc = docOf([], {
      nodes,
      clips: [{ name: "main", tracks: [on("a", sequence(moveFrom(1, 40, undefined), moveTo(1, 9, 9)))] }, other],
    });
    const after = moved(doc, "a", 100);
    expect([first(after, "MoveFrom").x, first(after, "MoveTo").x]).toEqual([140, 9]);
    expect(first({ ...after, clipIndex: 1 }, "MoveFrom")).toMatchObject({ x: range(100, 110), y: 7 });
  });

  test("of a clip are as seen from each node that it is copied, moved, dropped or pasted on", () => {
    expect(starts(both)).toEqual([-160, -160, 0]);
    expect(starts(moveBlocks(both, [box(both, "Clip", 1)], track("c")))).toEqual([-160, 0, -160]);
    expect(starts(placeNew(both, track("c"), "c", () => withId(clip("slide")))[0])).toEqual([-160, -160, -160]);
    expect(starts(paste(shared, blocksAsJson(shared, [box(shared, "Clip")]), "c", 0)[0])).toEqual([-160, 0, -160]);
  });

  test("of a clip inside a clip too", () => {
    const [outer] = makeClip(shared, [box(shared, "Clip")], "outer");
    const [twice] = copyBlocks(outer, [box(outer, "Clip")], track("b"));
    expect(starts(moved(moved(twice, "a", 30), "b", -70))).toEqual([-160, -160, 0]);
  });

  test.each(["a", "b"])("of a shared clip follow %s alone", (node) => {
    expect(starts(moved(both, node, 55))).toEqual([-160, -160, 0]);
    expect(starts(moved(both, node, 55), "slide")).toEqual([-160, 0, 0]);
  });

  test("of a clip that was shared without a parameter stay for the other nodes", () => {
    const tracks = [on("a", clip("slide")), on("b", clip("slide", { targets: { a: "b" } }))];
    const doc = docOf([], { nodes, clips: [{ name: "main", tracks }, slide] });
    expect([starts(moved(doc, "a", 55)), starts(moved(doc, "b", 55))]).toEqual([starts(doc), starts(doc)]);
  });

  test("dragged inside the shared clip change for every use", () => {
    const inside = { ...both, clipIndex: 1 };
    expect(starts(movePoint(inside, id(inside, "MoveFrom"), "end", -40, 0))).toEqual([-200, -200, 0]);
  });
});

describe("making a clip and inlining it", () => {
  const far = { param: "far" };

  test("a parameter that only its blocks use can move in with them", () => {
    const tracks = [on("a", moveBy(1, far, { param: "up" })), on("b", moveBy(1, 0, { param: "up" }))];
    const doc = docOf([], { clips: [{ name: "main", params: { far: 4, up: 2 }, tracks }] });
    const [made, [block]] = makeClip(doc, [box(doc, "MoveBy")], "step");
    expect(paramsOnlyFor(made, block)).toEqual(["far"]);
    const after = kept(doc, () => withParamsMovedIn(made, block), { params: { up: 9 } });
    expect([...after.project.clips.map(({ params }) => params), first(after, "Clip").params]).toEqual([
      { up: 2 },
      { far: 4, up: 2 },
      { up: { param: "up" } },
    ]);
  });

  test("blocks that change track are said to draw anew, and inlining in place keeps their numbers", () => {
    const doc = docOf([moveBy(1, 5, 0), on("b", moveBy(1, range(0, 99), 0))]);
    const { after, said } = tried(doc, (old) => makeClip(old, [box(old, "MoveBy", 0), box(old, "MoveBy", 1)], "both"));
    expect(said).toBe("In the clip “main”, “b” would get other random numbers, from the same ranges.");
    expect(tried(after, (old) => inlineClip(old, id(old, "Clip"), 0)).said).toBe(said);
    kept(after, (old) => inlineClip(old, id(old, "Clip"), 0, true));
  });

  test("other draws are told of even where they never show with the preview's parameters", () => {
    const part = {
      name: "part",
      params: { laps: 0 },
      tracks: [on("b", core.repeat(moveBy(1, range(0, 9), 0), { param: "laps", times: 0.1 }))],
    };
    const main = {
      name: "main",
      params: { laps: 0 },
      tracks: [on("a", clip("part", { params: { laps: { param: "laps" } } }))],
    };
    const doc = docOf([], { clips: [main, part] });
    expect(tried(doc, (old) => inlineClip(old, id(old, "Clip"), 0)).said).toMatch(/“b” would get other random numbers/);
  });

  test("a start that depends on a parameter is said to become fixed", () => {
    const tracks = [on("a", sequence(delayTime(far), clip("part")))];
    const doc = docOf([], {
      clips: [
        { name: "main", params: { far: 1 }, tracks },
        { name: "part", tracks: [on("b", moveBy(1, 50, 0))] },
      ],
    });
    expect(tried(doc, (old) => inlineClip(old, id(old, "Clip"), 1)).said).toMatch(
      /“b” would be .*with other values for the parameters/,
    );
  });
});

describe("presets", () => {
  const nodes = [
    { id: "a", x: 200 },
    { id: "b", x: 500 },
  ];

  test("a random destination is as seen from the node, except in one that the first release saved", () => {
    const doc = docOf(moveTo(1, range(180, 220), 10), { nodes });
    const preset = plain(presetOf(doc, [box(doc, "MoveTo")], "mine"));
    expect(presetBlock(doc, preset, "b").x).toEqual(range(480, 520));
    const old = { name: "old", action: moveTo(1, range(180, 220), 10), hasFixedRanges: true };
    expect(presetBlock(doc, old, "b").x).toEqual(range(180, 220));
  });

  test("a sound and frames come along once, beside the project's own of the same name", () => {
    const frame = (name) => ({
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
    });
    const assets = [
      { id: "pop", uri: "data:audio/wav;base64,AA" },
      { id: "unused", uri: "data:audio/wav;base64,CC" },
      { id: "page", uri: "data:image/png,", frames: [frame("f1"), frame("f2")] },
    ];
    const doc = docOf(
      sequence({ type: "Sound", asset: "pop" }, { type: "Animate", frames: ["f2"], frameDuration: 1 }),
      { assets },
    );
    const saved = presetOf(doc, [box(doc, "Sequence")], "mine");
    const make = presetMaker({ ...saved, assets: assetsNamedBy(doc, saved.action).map((asset) => ({ asset })) });
    const use = (old) => placeNew(old, { kind: "track", node: "a", offset: 0 }, "a", make)[0];
    const other = use(use(docOf([], { assets: [{ id: "pop", uri: "data:audio/wav;base64,BB" }] })));
    expect(other.project.assets.slice(1)).toEqual([
      { ...assets[0], id: "pop2" },
      { ...assets[2], frames: [frame("f2")] },
    ]);
    expect(first(other, "Sound").asset).toBe("pop2");
    expect(use(doc).project.assets).toBe(doc.project.assets);
  });
});
