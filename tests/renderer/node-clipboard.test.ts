import { readdirSync, readFileSync } from "node:fs";
import { createPlayer, loadProject } from "@actionline/core";
import { saveProject } from "@actionline/core/authoring";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { idOf, walk } from "../../renderer/src/edits/blocks/blocks";
import { copyNodes } from "../../renderer/src/edits/clipboard/copy";
import { pasteNodes, readCopiedNodes } from "../../renderer/src/edits/clipboard/paste";
import { emptyDoc, openDoc } from "../../renderer/src/edits/create";
import { withoutNodes } from "../../renderer/src/edits/nodes/casting";
import { compose, identity } from "../../renderer/src/edits/nodes/matrix";
import { familyOf, nodeIndex } from "../../renderer/src/edits/nodes/node-tree";
import { restMatrix } from "../../renderer/src/edits/nodes/space";
import { assertValid } from "../../renderer/src/edits/validate";
import { pick, runs } from "../core/graphs";
import { outline } from "../outline";
import { plain } from "./helpers";
import { expectSamePlay } from "./same-play";
import { stagedDocs } from "./stages";

const docWith = (nodes, clips, more = {}) =>
  openDoc({
    format: "actionline",
    version: 2,
    nodes,
    clips: Object.entries(clips).map(([name, clip]) => ({ name, ...(Array.isArray(clip) ? { tracks: clip } : clip) })),
    ...more,
  });
const on = (target, ...children) => ({
  target,
  action: children.length > 1 ? { type: "Sequence", children } : children[0],
});
const move = (x = 100) => ({ type: "MoveBy", duration: 1, x });
const turn = { type: "RotateBy", duration: 0.5, angle: 90 };
const targeted = (target, child) => ({ type: "Targeted", target, child });
const plays = (clip, more) => ({ type: "Clip", clip, ...more });
const textOf = (doc, ids) => saveProject(copyNodes(doc, ids));

/** Through the clipboard's text, and checked as the editor checks an edit. */
function paste(into, from, ids, picked = []) {
  const told = [];
  const result = pasteNodes(into, readCopiedNodes(textOf(from, ids)), picked, (reason) => told.push(reason));
  assertValid(into.project, result.doc.project);
  loadProject(saveProject(result.doc.project));
  const blocks = result.doc.project.clips.flatMap(({ tracks }) => tracks.flatMap(({ action }) => [...walk(action)]));
  expect(new Set(blocks.map(idOf)).size).toBe(blocks.length);
  return { ...result, told, project: plain(result.doc.project) };
}

const clipsOf = ({ project }) =>
  Object.fromEntries(
    project.clips.map(({ name, tracks }) => [
      name,
      tracks.map(({ target, action }) => `${target}: ${outline(action)}`),
    ]),
  );

const treeOf = (nodes) => nodes.map(({ id, children }) => (children ? `${id}(${treeOf(children)})` : id)).join(" ");

/** What a copied node and those in it show on the stage, with their ancestors at rest. */
function shown({ project }, clip, root, time) {
  const player = createPlayer(project, { clip });
  player.seek(time);
  const { node, parent } = nodeIndex(project.nodes).get(root);
  const visit = ({ id, children = [] }, outer) => {
    const [matrix, pose] = [identity(), player.pose(id)];
    compose(matrix, outer, pose);
    const own = [...Object.values(matrix), pose.opacity, pose.r, +pose.visible, +pose.flipX];
    return [...own, ...children.flatMap((child) => visit(child, matrix))];
  };
  return visit(node, restMatrix(parent));
}

function expectShownAlike(from, root, { doc, ids }, clip) {
  const top = nodeIndex(doc.project.nodes).get(ids[0]).node;
  const copy = top.id.endsWith(" space") ? top.children[0].id : top.id;
  const name = doc.project.clips.some((each) => each.name === clip) ? clip : undefined;
  for (const time of [0.0137, 0.2113, 0.6171, 1.3319, 2.8417, 6.0221]) {
    const [was, is] = [shown(from, clip, root, time), shown(doc, name, copy, time)];
    const slack = 0.01 + 1e-4 * Math.max(...was.map(Math.abs));
    const worst = Math.max(...was.map((value, index) => Math.abs(value - is[index])));
    expect(worst, `${root} in ${clip} at ${time}`).toBeLessThan(slack);
  }
}

/** A copy draws its own random numbers, and a removal or a Follow depends on nodes that stay behind. */
function withoutChance({ project }) {
  const fixed = (_, value) => {
    if (value?.random) return value.random[1];
    return ["Shake", "RemoveSelf", "Follow"].includes(value?.type) ? { ...value, disabled: true } : value;
  };
  return openDoc(JSON.parse(JSON.stringify(project), fixed));
}

describe("motion", () => {
  test("any node of any graph moves in another project as it did", () => {
    let compared = 0;
    fc.assert(
      fc.property(stagedDocs({}), pick("a", "b", "c", "d"), (staged, root) => {
        const from = withoutChance(staged);
        const pasted = paste(emptyDoc(), from, [root]);
        if (pasted.told.some((reason) => reason.includes("Clip block"))) return;
        expectShownAlike(from, root, pasted, "main");
        compared++;
      }),
      runs(80),
    );
    expect(compared).toBeGreaterThan(60);
  });

  const folder = new URL("../../assets/samples/", import.meta.url);
  test.each(readdirSync(folder))("every node of %s takes its motion and its art along", (file) => {
    const from = withoutChance(openDoc(readFileSync(new URL(file, folder), "utf8")));
    // A place at an edge of the screen goes by the stage.
    const empty = openDoc({ ...plain(emptyDoc().project), stage: from.project.stage });
    for (const [id, { node }] of nodeIndex(from.project.nodes)) {
      const pasted = paste(empty, from, [id]);
      expectShownAlike(from, id, pasted, from.project.clips[0].name);
      const frames = (pasted.project.assets ?? []).flatMap(
        (asset) => asset.frames?.map(({ name }) => name) ?? asset.id,
      );
      const own = familyOf(node).flatMap((each) => nodeIndex(from.project.nodes).get(each).node.frame ?? []);
      expect(frames).toEqual(expect.arrayContaining(own));
      expect(paste(from, from, [id], [id]).project.assets).toEqual(from.project.assets);
    }
  });
});

const rig = [{ id: "hero", x: 100, children: [{ id: "arm", x: 20 }, { id: "leg" }] }, { id: "door" }];

describe("clips", () => {
  const hero = docWith(rig, {
    walk: { loop: true, markers: [{ name: "step", time: 0.5 }], tracks: [on("arm", turn), on("leg", move())] },
    open: [on("door", turn)],
  });

  test("tracks join the clip of their name, and a clip that is missing is added with its loop and markers", () => {
    expect(clipsOf(paste(hero, hero, ["hero"]))).toEqual({
      walk: ["arm: RotateBy 0.5", "leg: MoveBy 1", "arm2: RotateBy 0.5", "leg2: MoveBy 1"],
      open: ["door: RotateBy 0.5"],
    });
    const { project, notes } = paste(emptyDoc(), hero, ["hero"]);
    expect(project.clips).toEqual([{ name: "main", tracks: [] }, plain(hero.project.clips[0])]);
    expect(notes).toEqual(["Added the clip “walk”."]);
  });

  test("a lap stays as long when its longest track is left behind", () => {
    expect(clipsOf(paste(emptyDoc(), hero, ["arm"])).walk).toEqual(["arm: Sequence[RotateBy 0.5, DelayTime 0.5]"]);
  });

  test("a clip that is in use keeps its own loop switch and markers, and says so", () => {
    const { project, told } = paste(docWith([{ id: "cat" }], { walk: [on("cat", turn)] }), hero, ["hero"]);
    expect(Object.keys(project.clips[0])).toEqual(["name", "tracks"]);
    expect(told).toEqual(["“walk” does not loop here, unlike where it was copied."]);
  });

  test("the text is version 1 until it needs more, and has nothing of the other nodes", () => {
    expect(loadProject(textOf(hero, ["hero"])).version).toBe(2);
    expect(JSON.parse(textOf(hero, ["door"]))).toEqual({
      format: "actionline",
      version: 1,
      copied: ["door"],
      nodes: [{ id: "door" }],
      clips: [{ name: "open", tracks: [on("door", turn)] }],
    });
  });

  test("blocks on another node's track come along at their times, and those aimed elsewhere are named", () => {
    const from = docWith(rig, {
      main: [on("door", move(), targeted("arm", turn), move()), on("leg", targeted("door", turn), move())],
    });
    const pasted = paste(emptyDoc(), from, ["hero"]);
    expect(clipsOf(pasted).main).toEqual([
      "arm: Sequence[DelayTime 1, RotateBy 0.5]",
      "leg: Sequence[DelayTime 0.5, MoveBy 1]",
    ]);
    expect(pasted.told).toEqual(["In “main”, the blocks of “leg” that run on “door” would be left out (not copied)."]);
  });

  test("a Follow stays if the project has its target", () => {
    const from = docWith(rig, { main: [on("door", { type: "Follow", target: "hero" })] });
    expect(paste(from, from, ["door"]).project.clips[0].tracks[1]).toEqual(
      on("door2", { type: "Follow", target: "hero" }),
    );
    expect(paste(emptyDoc(), from, ["door"]).told).toEqual([
      "In “main”, the Follow of “door” would be left out (there is no “hero” here).",
    ]);
  });

  test("a parent's Stagger becomes a wait, unless it runs on the pasted node too", () => {
    const from = docWith(rig, { main: [on("hero", { type: "Stagger", each: 0.25, child: turn })] });
    expect(clipsOf(paste(emptyDoc(), from, ["arm", "leg"])).main).toEqual([
      "arm: RotateBy 0.5",
      "leg: Sequence[DelayTime 0.25, RotateBy 0.5]",
    ]);
    expect(clipsOf(paste(from, from, ["leg"], ["leg"])).main).toEqual(["hero: Stagger[RotateBy 0.5]"]);
  });

  test("a played clip is kept once, and never replaces another of its name", () => {
    const from = docWith(rig, {
      main: [on("leg", plays("pop", { targets: { door: "leg" } }))],
      pop: [on("door", turn)],
    });
    const same = paste(from, from, ["leg"]).project.clips;
    expect(same).toHaveLength(2);
    expect(same[0].tracks[1]).toEqual(on("leg2", plays("pop", { targets: { door: "leg2" } })));

    const other = docWith([{ id: "cat" }], { main: [], pop: [on("cat", move())] });
    const once = paste(other, from, ["leg"]);
    const twice = paste(once.doc, from, ["leg"]);
    expect(once.notes).toContain("The clip “pop” is another one here, so the pasted one is “pop2”.");
    expect(clipsOf(twice)).toMatchObject({ pop: ["cat: MoveBy 1"], pop2: ["leg: RotateBy 0.5"] });
    expect(twice.project.clips).toHaveLength(3);
    expect(twice.project.clips[0].tracks).toEqual([
      on("leg", plays("pop2")),
      on("leg2", plays("pop2", { targets: { leg: "leg2" } })),
    ]);
  });

  const show = docWith(rig, {
    main: [on("door", move(), plays("wave"), move())],
    wave: [on("arm", turn), on("leg", move())],
  });

  test("a part of a clip that the project plays already is not played twice", () => {
    const pasted = paste(show, show, ["arm"], ["arm"]);
    expect(clipsOf(pasted).main).toEqual(clipsOf(show).main);
    expectShownAlike(show, "arm", pasted, "main");
  });

  test.each([["arm"], ["hero"], ["door"]])("cutting %s and pasting it back leaves its motion as it was", (id) => {
    const pasted = paste(
      withoutNodes(show, [id], () => {}),
      show,
      [id],
    );
    expectShownAlike(show, id, pasted, "main");
    if (id !== "door") expectSamePlay(show, pasted.doc);
  });

  test("a parameter with another value gets a new name, once", () => {
    const clip = (target, far) => ({ params: { far, unused: 1 }, tracks: [on(target, move({ param: "far" }))] });
    const [from, into] = [docWith(rig, { main: clip("door", 5) }), docWith([{ id: "cat" }], { main: clip("cat", 7) })];
    const { project } = paste(paste(into, from, ["door"]).doc, from, ["door"]);
    expect(project.clips[0].params).toEqual({ far: 7, unused: 1, far2: 5 });
    expect(project.clips[0].tracks.map(({ action }) => action.x.param)).toEqual(["far", "far2", "far2"]);
    expect(paste(emptyDoc(), from, ["door"]).project.clips[0].params).toEqual({ far: 5 });
  });
});

describe("where it lands", () => {
  const nodes = [
    ...rig,
    { id: "bag", kind: "group", x: 7 },
    { id: "safe", editor: { locked: true }, children: [{ id: "gem" }] },
  ];
  const doc = docWith(nodes, { main: [] });

  test.each([
    [["arm"], ["arm"], "hero(arm arm2 leg) door bag safe(gem)"],
    [["arm"], [], "hero(arm leg arm2) door bag safe(gem)"],
    [["arm"], ["door"], "hero(arm leg) door arm2 bag safe(gem)"],
    [["arm"], ["bag"], "hero(arm leg) door bag(arm2) safe(gem)"],
    [["bag"], ["bag"], "hero(arm leg) door bag bag2 safe(gem)"],
    [["arm", "door"], ["arm", "door"], "hero(arm arm2 leg) door door2 bag safe(gem)"],
    [["arm"], ["gem"], "hero(arm leg) door bag safe(gem) arm2"],
  ])("%j with %j selected", (ids, picked, tree) => {
    const pasted = paste(doc, doc, ids, picked);
    expect(treeOf(pasted.project.nodes)).toBe(tree);
    expectShownAlike(doc, ids[0], pasted, "main");
  });

  test("the copy of a locked node is not locked", () => {
    expect(paste(doc, doc, ["safe"]).project.nodes.at(-1)).toEqual({ id: "safe2", children: [{ id: "gem2" }] });
  });

  test("a node that no numbers can keep as it was gets a group that stands as its parent did", () => {
    const from = docWith([{ id: "flat", scaleY: 0.5, children: [{ id: "wheel" }] }], { main: [on("wheel", turn)] });
    const pasted = paste(emptyDoc(), from, ["wheel"]);
    expect(treeOf(pasted.project.nodes)).toBe("box wheel space(wheel)");
    expectShownAlike(from, "wheel", pasted, "main");
  });
});

describe("art", () => {
  const image = (letter) => `data:image/png;base64,${letter}`;
  const sound = (letter) => `data:audio/wav;base64,${letter}`;
  const frame = (name, x) => ({
    name,
    x,
    y: 0,
    w: 1,
    h: 1,
    rotated: false,
    sourceW: 1,
    sourceH: 1,
    trimLeft: 0,
    trimTop: 0,
  });
  const artOf = (letter) => [
    { id: "face", uri: image(letter) },
    { id: "run", uri: image(letter + letter), sheet: "run.json", frames: [frame("r1", 0), frame("r2", 1)] },
    { id: "beep", uri: sound(letter) },
    { id: "spare", uri: image(`${letter}0`) },
  ];
  const animate = (...frames) => ({ type: "Animate", frames, frameDuration: 0.1 });
  const from = docWith(
    [{ id: "a", frame: "face" }],
    {
      main: {
        params: { skin: "r2", title: "r2" },
        tracks: [
          on(
            "a",
            animate("r1", { frame: "r2", units: 2 }),
            { type: "Sound", asset: "beep" },
            plays("blink", { params: { eye: { param: "skin" } } }),
            { type: "SetText", text: { param: "title" } },
          ),
        ],
      },
      blink: { params: { eye: "face" }, tracks: [on("a", animate({ param: "eye" }))] },
    },
    { assets: artOf("A") },
  );

  test("only what the nodes use comes along", () => {
    expect(paste(emptyDoc(), from, ["a"]).project.assets).toEqual(artOf("A").slice(0, 3));
  });

  test("other art of the same name stays, and a second paste adds nothing", () => {
    const into = docWith([], { main: [] }, { assets: artOf("B") });
    const { doc, project, notes } = paste(into, from, ["a"]);
    expect(project.assets).toEqual([
      ...artOf("B"),
      { id: "face2", uri: image("A") },
      { ...artOf("A")[1], id: "run2", prefix: "run/", frames: [frame("run/r1", 0), frame("run/r2", 1)] },
      { id: "beep2", uri: sound("A") },
    ]);
    expect(notes).toContain("The project has other art named “face”, “run” and “beep”, so both are kept.");
    expect(project.nodes[0].frame).toBe("face2");
    expect(project.clips.map(({ params }) => params)).toEqual([{ skin: "run/r2", title: "r2" }, { eye: "face2" }]);
    expect(project.clips[0].tracks[0].action.children.slice(0, 2)).toEqual([
      animate("run/r1", { frame: "run/r2", units: 2 }),
      { type: "Sound", asset: "beep2" },
    ]);
    const again = paste(doc, from, ["a"]).project;
    expect(again.assets).toEqual(project.assets);
    expect(again.nodes.map((node) => node.frame)).toEqual(["face2", "face2"]);
    expect(again.clips).toHaveLength(2);
  });
});

test.each([
  ['{ "format": "actionline", "version": 99 }', /^Cannot paste: version 99 is newer/],
  ['{ "format": "actionline",\n "version": 1, "nodes": [', /^Cannot paste: not valid JSON/],
  ['{ "format": "actionline", "version": 1, "nodes": [{ "id": 5 }], "clips": [] }', /nodes\[0\]\.id/],
  ['{ "format": "actionline", "version": 1, "copied": ["x"], "nodes": [], "clips": [] }', /has no nodes/],
])("%s is refused", (text, reason) => {
  expect(() => pasteNodes(emptyDoc(), readCopiedNodes(text), [], () => {})).toThrow(reason);
});
