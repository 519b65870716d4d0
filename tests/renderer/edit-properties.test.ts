import { createPlayer, loadProject } from "@actionline/core";
import { ACTIONS, saveProject } from "@actionline/core/authoring";
import fc from "fast-check";
import { expect, test } from "vitest";
import { idOf, isContainer } from "../../renderer/src/edits/blocks/blocks";
import { blocksAsJson, paste } from "../../renderer/src/edits/blocks/clipboard";
import { withElse } from "../../renderer/src/edits/blocks/conditions";
import { opposite } from "../../renderer/src/edits/blocks/convert";
import { insert, placeAtTime } from "../../renderer/src/edits/blocks/insert";
import { copyBlocks, moveBlocks, reorder } from "../../renderer/src/edits/blocks/move";
import { placeNew, wrapInNew } from "../../renderer/src/edits/blocks/place-new";
import { removeBlocks } from "../../renderer/src/edits/blocks/remove";
import { updateBlocks } from "../../renderer/src/edits/blocks/replace";
import { appendCopies, swapSequenceAndSpawn, unwrap } from "../../renderer/src/edits/blocks/structure";
import { addClip, addMarker, deleteClip, duplicateClip, renameClip } from "../../renderer/src/edits/clips/clips";
import { setParam } from "../../renderer/src/edits/clips/params";
import { blockMaker, newBlock, newNode, openDoc } from "../../renderer/src/edits/create";
import { clipOf, Refusal } from "../../renderer/src/edits/doc";
import { deleteNode } from "../../renderer/src/edits/nodes/casting";
import { nodeIndex } from "../../renderer/src/edits/nodes/node-tree";
import { addNode, renameNode } from "../../renderer/src/edits/nodes/nodes";
import { dropTarget } from "../../renderer/src/layout/drop-target";
import { canStretch, resizeBlock, slideBlocks, stretchBlocks } from "../../renderer/src/layout/retime";
import { boxOf, layOutRows, outerBoxes, trackLayouts } from "../../renderer/src/layout/rows";
import { Preview } from "../../renderer/src/preview/preview";
import { convertBlock, startPoseOf } from "../../renderer/src/preview/probe";
import { currentDoc, redo, replaceDocument, tryCommit, undo, useDocument } from "../../renderer/src/state/document";
import { projects, runs } from "../core/graphs";
import { expectSamePose } from "../core/helpers";
import { reusePlays } from "../core/reuse-graphs";
import { blocksOf, docOf } from "./helpers";

const TYPES = [...ACTIONS.keys()];
const CONTAINERS = TYPES.filter((type) => isContainer({ type }));
const SCALE = { zoom: 200, origin: 0, width: 1200 };

/** Turns a list of random numbers into choices among whatever the document has by then. */
function chooser(doc, numbers) {
  let next = 0;
  const number = () => numbers[next++ % numbers.length];
  const from = (list) => {
    if (!list.length) throw new Refusal("nothing to choose from");
    return list[number() % list.length];
  };
  const block = () => idOf(from(blocksOf(doc)));
  const blocks = () => Array.from({ length: from([1, 1, 2, 3]) }, block);
  const time = () => (number() % 30) / 10;
  const place = (carry) => {
    const row = from(layOutRows(doc, { collapsed: new Set(), folded: new Set(), filter: "" }).rows);
    const x = (number() % 500) - 20;
    const target = dropTarget(SCALE, row, {
      x,
      y: number() % row.height,
      start: time(),
      length: 0.5,
      moving: new Set(),
      ...carry,
    });
    if (typeof target === "string") throw new Refusal(target);
    return target.place;
  };
  const node = () => from([...nodeIndex(doc.project.nodes).keys()]);
  return {
    from,
    block,
    blocks,
    time,
    place,
    node,
    boxes: () => outerBoxes(doc, blocks()),
    later: () => from(["ripple", "absorb", "stay"]),
  };
}

const choicesOf = (doc) => blocksOf(doc).filter(({ type }) => type === "If");

/** The second kind has Ifs, counts and built-in values from the start. */
const startingPoints = fc.oneof(
  { arbitrary: projects(), weight: 3 },
  { arbitrary: reusePlays().map(({ project }) => project), weight: 1 },
);

const MOVES = {
  move(doc, pick) {
    const boxes = pick.boxes();
    return moveBlocks(doc, boxes, pick.place({ moving: new Set(boxes.map(({ id }) => id)) }));
  },
  slide: (doc, pick) => slideBlocks(doc, pick.boxes(), pick.time() - 1),
  reorder: (doc, pick) => reorder(doc, pick.block(), pick.from([1, -1])),
  wrap: (doc, pick) => wrapInNew(doc, pick.blocks(), pick.node(), blockMaker(pick.from(CONTAINERS))),
  addElse: (doc, pick) => updateBlocks(doc, [idOf(pick.from(choicesOf(doc)))], (block) => withElse(block, true)),
  flip: (doc, pick) => setParam(doc, pick.from(choicesOf(doc)).if.param, pick.from([0, 1, 2, 3])),
  unwrap: (doc, pick) => unwrap(doc, pick.block()),
  swap: (doc, pick) => swapSequenceAndSpawn(doc, pick.blocks()),
  resize(doc, pick) {
    const box = pick.from(pick.boxes().filter(canStretch));
    return resizeBlock(doc, box, pick.from(["left", "right"]), pick.time(), 1 / 60, pick.later());
  },
  stretch: (doc, pick) => stretchBlocks(doc, pick.boxes(), 0, pick.from([0.5, 1.5]), pick.later()),
};

const EDITS = {
  ...MOVES,
  drop(doc, pick) {
    const type = pick.from(TYPES);
    return placeNew(doc, pick.place({ isNew: true, wraps: isContainer({ type }) }), pick.node(), blockMaker(type));
  },
  add: (doc, pick) =>
    insert(doc, placeAtTime(doc, pick.node(), pick.time(), 0.5), [newBlock(doc, pick.from(TYPES), pick.node())]),
  copy: (doc, pick) => copyBlocks(doc, pick.boxes(), pick.place({})),
  paste: (doc, pick) => paste(doc, blocksAsJson(doc, pick.boxes()), pick.node(), pick.time()),
  remove: (doc, pick) => removeBlocks(doc, pick.blocks(), pick.later()),
  duplicate: (doc, pick) => appendCopies(doc, pick.blocks(), (run) => run),
  reverse: (doc, pick) =>
    appendCopies(doc, pick.blocks(), (run) =>
      run.map((each) => opposite(each, (leaf) => startPoseOf(doc, idOf(leaf)))),
    ),
  convert: (doc, pick) => convertBlock(doc, pick.block()),
  ease: (doc, pick) => updateBlocks(doc, pick.blocks(), (action) => ({ ...action, ease: "BackOut" })),
  clips: (doc, pick) => pick.from([addClip, duplicateClip, deleteClip, (old) => renameClip(old, "other")])(doc),
  marker: (doc, pick) => addMarker(doc, pick.time())[0],
  addNode: (doc, pick) => addNode(doc, newNode(doc.project, "rect"), pick.from([undefined, pick.node()]))[0],
  renameNode: (doc, pick) => renameNode(doc, pick.node(), pick.from(["c", "__proto__", "a"])),
  deleteNode: (doc, pick) => deleteNode(doc, pick.node()),
};

const steps = (edits) =>
  fc.array(fc.tuple(fc.constantFrom(...Object.keys(edits)), fc.array(fc.nat(9973), { minLength: 9, maxLength: 9 })), {
    minLength: 1,
    maxLength: 12,
  });

const make = ([name, numbers]) => tryCommit(name, (doc) => EDITS[name](doc, chooser(doc, numbers)));

test("any run of edits leaves a valid document, and undoing all gives back the first", () => {
  const made = new Set();
  fc.assert(
    fc.property(startingPoints, steps(EDITS), (project, list) => {
      const first = openDoc(project);
      const firstText = saveProject(first.project);
      replaceDocument(first);
      for (const step of list) {
        if (!make(step)) made.add(step[0]);
        const doc = currentDoc();
        loadProject(saveProject(doc.project));
        const ids = doc.project.clips.flatMap((_, clipIndex) => blocksOf({ ...doc, clipIndex })).map(idOf);
        expect(new Set(ids).size).toBe(ids.length);
        expect(ids).not.toContain(undefined);
        for (const { boxes } of trackLayouts(doc))
          for (const { start, end, top } of boxes) expect(start + top + end).not.toBeNaN();
      }
      const last = currentDoc();
      while (useDocument.getState().past.length) undo();
      expect(currentDoc()).toBe(first);
      expect(saveProject(first.project)).toBe(firstText);
      while (useDocument.getState().future.length) redo();
      expect(currentDoc()).toBe(last);
    }),
    runs(350),
  );
  expect([...made].sort()).toEqual(Object.keys(EDITS).sort());
});

test("moving, resizing and regrouping never lose or double a block", () => {
  const leaves = (doc) =>
    blocksOf(doc)
      .filter((action) => !isContainer(action) && action.type !== "DelayTime")
      .map(idOf)
      .sort();
  fc.assert(
    fc.property(startingPoints, steps(MOVES), (project, list) => {
      replaceDocument(openDoc(project));
      const before = leaves(currentDoc());
      for (const step of list) make(step);
      expect(leaves(currentDoc())).toEqual(before);
    }),
    runs(350),
  );
});

test("a block added at a time starts then, and moves no other", () => {
  fc.assert(
    fc.property(projects(), fc.nat(30), (project, tenths) => {
      const doc = openDoc(project);
      const block = newBlock(doc, "RotateBy", "a");
      const result = insert(doc, placeAtTime(doc, "a", tenths / 10, 0.5), [block]);
      expect(boxOf(result, idOf(block)).start).toBeCloseTo(tenths / 10, 9);
      for (const leaf of blocksOf(doc).filter((action) => !isContainer(action) && action.type !== "DelayTime")) {
        const { start, never } = boxOf(doc, idOf(leaf));
        if (!never) expect(boxOf(result, idOf(leaf)).start).toBeCloseTo(start, 9);
      }
    }),
    runs(300),
  );
});

test("after any edits, the preview shows what one player of the export shows", () => {
  fc.assert(
    fc.property(projects(), steps(EDITS), fc.nat(300), (project, list, hundredths) => {
      const time = hundredths / 100 + 0.0013;
      const preview = new Preview();
      preview.seek(time);
      replaceDocument(openDoc(project));
      for (const step of list) {
        make(step);
        preview.update(currentDoc());
      }
      const doc = currentDoc();
      const player = createPlayer(loadProject(saveProject(doc.project)), { clip: clipOf(doc).name });
      player.seek(time);
      for (const { target } of clipOf(doc).tracks) expect(preview.poses.has(target)).toBe(true);
      for (const [id, pose] of preview.poses) expectSamePose(pose, player.pose(id), id);
    }),
    runs(400),
  );
});

test("an edit recompiles only the few nodes that share its player, and a thousand undo steps share all else", () => {
  const nodes = Array.from({ length: 500 }, (_, i) => ({ id: `n${i}` }));
  const action = {
    type: "Sequence",
    children: [
      { type: "MoveBy", duration: 1, x: 1 },
      { type: "FadeOut", duration: 1 },
    ],
  };
  const first = docOf(
    nodes.map(({ id }) => ({ target: id, action })),
    { nodes },
  );
  const preview = new Preview();
  preview.update(first);
  const poses = preview.poses;
  replaceDocument(first);
  const edited = idOf(clipOf(first).tracks[7].action.children[0]);
  for (let x = 2; x < 1002; x++) tryCommit("x", (doc) => updateBlocks(doc, [edited], (old) => ({ ...old, x })));

  preview.update(currentDoc());
  const recompiled = nodes.filter(({ id }) => preview.poses.get(id) !== poses.get(id));
  expect(recompiled).toContainEqual({ id: "n7" });
  expect(recompiled.length).toBeLessThan(32);
  preview.seek(1);
  expect(nodes.map(({ id }) => preview.poses.get(id).x)).toEqual(nodes.map((_, i) => (i === 7 ? 1001 : 1)));
  const { past } = useDocument.getState();
  expect(past).toHaveLength(1000);
  // The first document's 1,500 blocks, and for each later one the edited block and its Sequence.
  expect(new Set(past.flatMap(({ doc }) => blocksOf(doc))).size).toBe(1500 + 2 * 999);
  expect(new Set(past.map(({ doc }) => doc.project.nodes)).size).toBe(1);
});
