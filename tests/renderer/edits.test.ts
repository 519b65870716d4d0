import * as A from "@actionline/core";
import { describe, expect, test } from "vitest";
import { idOf, withNewIds } from "../../renderer/src/edits/blocks/blocks";
import { blocksAsJson, paste } from "../../renderer/src/edits/blocks/clipboard";
import { opposite } from "../../renderer/src/edits/blocks/convert";
import { carriedBy } from "../../renderer/src/edits/blocks/covered";
import { insert } from "../../renderer/src/edits/blocks/insert";
import { moveBlocks } from "../../renderer/src/edits/blocks/move";
import { removeBlocks } from "../../renderer/src/edits/blocks/remove";
import { appendCopies, swapSequenceAndSpawn, unwrap, wrap } from "../../renderer/src/edits/blocks/structure";
import { deleteClip, renameClip } from "../../renderer/src/edits/clips/clips";
import { newBlock, playableClips } from "../../renderer/src/edits/create";
import { clipOf, unusedName } from "../../renderer/src/edits/doc";
import { deleteNode } from "../../renderer/src/edits/nodes/casting";
import { renameNode } from "../../renderer/src/edits/nodes/nodes";
import { moveToTime, resizeBlock, slideBlocks, stretchBlocks } from "../../renderer/src/layout/retime";
import { outerBoxes } from "../../renderer/src/layout/rows";
import { convertBlock, startPoseOf } from "../../renderer/src/preview/probe";
import { blocksOf, box, docOf, id, plain, shape } from "./helpers";

const { sequence, spawn, repeat, delayTime: wait } = A;
const move = A.moveBy(1, 100, 0);
const turn = A.rotateBy(1, 90);
const fade = A.fadeOut(1);
const scale = () => [withNewIds(A.scaleTo(0.5, 2, 2))];

describe("dropping", () => {
  test.each([
    [move, { kind: "after" }, "Sequence[MoveBy 1, ScaleTo 0.5]"],
    [move, { kind: "before" }, "Sequence[ScaleTo 0.5, MoveBy 1]"],
    [move, { kind: "at", offset: 3 }, "Sequence[MoveBy 1, DelayTime 2, ScaleTo 0.5]"],
    [move, { kind: "above", offset: 0 }, "Spawn[ScaleTo 0.5, MoveBy 1]"],
    [move, { kind: "below", offset: 0.25 }, "Spawn[MoveBy 1, Sequence[DelayTime 0.25, ScaleTo 0.5]]"],
    [spawn(move, turn), { kind: "below", offset: 0 }, "Spawn[MoveBy 1, ScaleTo 0.5, RotateBy 1]"],
    [
      sequence(move, wait(2), turn),
      { kind: "at", offset: 2 },
      "Sequence[MoveBy 1, DelayTime 1, ScaleTo 0.5, DelayTime 0.5, RotateBy 1]",
    ],
    [sequence(move, wait(0.2), turn), { kind: "after" }, "Sequence[MoveBy 1, ScaleTo 0.5, RotateBy 1]"],
    [sequence(wait(2), move), { kind: "before" }, "Sequence[DelayTime 1.5, ScaleTo 0.5, MoveBy 1]"],
    [
      sequence(repeat(move, 2), wait(3), turn),
      { kind: "after" },
      "Sequence[Repeat×2[Sequence[MoveBy 1, ScaleTo 0.5]], DelayTime 2, RotateBy 1]",
    ],
  ])("%#: next to a MoveBy", (action, place, expected) => {
    const doc = docOf(action);
    expect(shape(insert(doc, { ...place, anchor: id(doc, "MoveBy") }, scale()))).toBe(expected);
  });

  test("a wait adds to the empty space instead of filling it", () => {
    const doc = docOf(sequence(move, wait(1), turn));
    expect(shape(insert(doc, { kind: "after", anchor: id(doc, "MoveBy") }, [withNewIds(wait(0.5))]))).toBe(
      "Sequence[MoveBy 1, DelayTime 1.5, RotateBy 1]",
    );
  });

  test("later than an empty Sequence goes into it", () => {
    const doc = docOf(sequence());
    expect(shape(insert(doc, { kind: "at", anchor: id(doc, "Sequence"), offset: 2 }, scale()))).toBe(
      "Sequence[DelayTime 2, ScaleTo 0.5]",
    );
  });
});

describe("moving", () => {
  test.each([
    [move, 1, "Sequence[DelayTime 1, MoveBy 1]"],
    [sequence(wait(1), move), -5, "MoveBy 1"],
    [
      sequence(turn, wait(1), move, wait(1), fade),
      0.25,
      "Sequence[RotateBy 1, DelayTime 1.25, MoveBy 1, DelayTime 0.75, FadeOut 1]",
    ],
    [sequence(turn, move, fade), 0.5, "Sequence[RotateBy 1, DelayTime 0.5, MoveBy 1, FadeOut 1]"],
    [sequence(turn, wait(0.5), move, fade), -1, "Sequence[RotateBy 1, MoveBy 1, DelayTime 0.5, FadeOut 1]"],
    [spawn(turn, move), 0.5, "Spawn[RotateBy 1, Sequence[DelayTime 0.5, MoveBy 1]]"],
    [A.speed(move, 2), 0.5, "Speed[Sequence[DelayTime 1, MoveBy 1]]"],
    [repeat(sequence(wait(1), move, wait(1)), 2), -1, "Repeat×2[Sequence[MoveBy 1, DelayTime 2]]"],
  ])("%#: in time makes, merges and removes waits", (action, seconds, expected) => {
    const doc = docOf(action);
    expect(shape(slideBlocks(doc, [box(doc, "MoveBy")], seconds))).toBe(expected);
  });

  test("a reorder closes its gap; a move elsewhere leaves the rest where they were", () => {
    const doc = docOf(sequence(move, turn, fade));
    const moved = [box(doc, "MoveBy")];
    expect(shape(moveBlocks(doc, moved, { kind: "after", anchor: id(doc, "FadeOut") }))).toBe(
      "Sequence[RotateBy 1, FadeOut 1, MoveBy 1]",
    );
    expect(shape(moveBlocks(doc, moved, { kind: "track", node: "b", offset: 0 }))).toBe(
      "Sequence[DelayTime 1, RotateBy 1, FadeOut 1] | b: MoveBy 1",
    );
  });

  test("a Spawn left with one lane dissolves", () => {
    const doc = docOf(sequence(spawn(move, sequence(wait(0.5), turn)), fade));
    expect(shape(moveBlocks(doc, [box(doc, "MoveBy")], { kind: "track", node: "b", offset: 0 }))).toBe(
      "Sequence[DelayTime 0.5, RotateBy 1, FadeOut 1] | b: MoveBy 1",
    );
  });

  test("a named Sequence is never dissolved", () => {
    const doc = docOf({ ...sequence(move, turn), name: "intro" });
    expect(shape(removeBlocks(doc, [id(doc, "RotateBy")], "ripple"))).toBe("Sequence[MoveBy 1]");
  });

  test("a container cannot go inside itself", () => {
    const doc = docOf(repeat(move, 2));
    expect(() => moveBlocks(doc, [box(doc, "Repeat")], { kind: "after", anchor: id(doc, "MoveBy") })).toThrow(
      "inside itself",
    );
  });
});

describe("resizing", () => {
  const doc = docOf(sequence(wait(0.5), move, wait(0.5), turn));
  test.each([
    ["right", 2.5, "ripple", "Sequence[DelayTime 0.5, MoveBy 2, DelayTime 0.5, RotateBy 1]"],
    ["right", 1.75, "stay", "Sequence[DelayTime 0.5, MoveBy 1.25, DelayTime 0.25, RotateBy 1]"],
    ["right", 2.5, "stay", "Sequence[DelayTime 0.5, Spawn[MoveBy 2, Sequence[DelayTime 1.5, RotateBy 1]]]"],
    ["right", 0, "ripple", "Sequence[DelayTime 0.5, MoveBy 0.1, DelayTime 0.5, RotateBy 1]"],
    ["left", 1, "ripple", "Sequence[DelayTime 1, MoveBy 0.5, DelayTime 0.5, RotateBy 1]"],
    ["left", -3, "ripple", "Sequence[MoveBy 1.5, DelayTime 0.5, RotateBy 1]"],
  ])("the %s edge to %d, later blocks %s", (edge, time, later, expected) => {
    expect(shape(resizeBlock(doc, box(doc, "MoveBy"), edge, time, 0.1, later))).toBe(expected);
  });

  test("a container stretches all of its times, bound ones and frames too", () => {
    const inside = [A.moveBy({ param: "t" }, 1, 0), A.animate(["x", "y"], 0.25), wait({ random: [0.5, 0.5] })];
    const bound = docOf([], {
      clips: [{ name: "main", params: { t: 1 }, tracks: [{ target: "a", action: sequence(...inside) }] }],
    });
    const [moved, frames, pause] = clipOf(resizeBlock(bound, box(bound, "Sequence"), "right", 4, 0.1, "ripple"))
      .tracks[0].action.children;
    expect([moved.duration, frames.frameDuration, pause.duration]).toEqual([
      { param: "t", times: 2 },
      0.5,
      { random: [1, 1] },
    ]);
  });

  test("a selection stretches with the times between its blocks, across nodes", () => {
    const two = docOf([sequence(move, wait(1), turn), { target: "b", action: sequence(wait(1), fade) }]);
    const boxes = ["MoveBy", "RotateBy", "FadeOut"].map((type) => box(two, type));
    expect(shape(stretchBlocks(two, boxes, 0, 2, "ripple"))).toBe(
      "Sequence[MoveBy 2, DelayTime 2, RotateBy 2] | b: Sequence[DelayTime 2, FadeOut 2]",
    );
    expect(shape(stretchBlocks(two, boxes, 0, 0.5, "ripple"))).toBe(
      "Sequence[MoveBy 0.5, DelayTime 0.5, RotateBy 0.5] | b: Sequence[DelayTime 0.5, FadeOut 0.5]",
    );
  });
});

describe("true time", () => {
  test.each([
    [A.speed(sequence(move, turn), 2), [0.5, 1]],
    [A.reverseTime(sequence(move, turn, fade, fade)), [2, 3]],
    [A.eased(sequence(move, turn, fade, fade), "QuadIn"), [2, 4 * Math.SQRT1_2]],
  ])("%#: a child stands where it really plays", (action, [start, end]) => {
    const found = box(docOf(action), "RotateBy");
    expect(found.start).toBeCloseTo(start, 9);
    expect(found.end).toBeCloseTo(end, 9);
  });

  test("pins at one time stack in order, clear of the block after them", () => {
    const doc = docOf(sequence(move, A.callFunc("one"), A.hide(), turn));
    const tops = ["RotateBy", "CallFunc", "Hide"].map((type) => box(doc, type).top);
    expect([tops[1] - tops[0], tops[2] - tops[1]]).toEqual([24, 24]);
  });
});

describe("times on the ruler", () => {
  const span = (doc, type, nth) =>
    [box(doc, type, nth).start, box(doc, type, nth).end].map((time) => Number(time.toFixed(3)));

  test("blocks that push each other still move by the same amount", () => {
    const doc = docOf(sequence(spawn(move, A.blink(1, 1)), spawn(turn, fade)));
    const moved = slideBlocks(doc, [box(doc, "MoveBy"), box(doc, "RotateBy")], 0.3);
    expect([span(moved, "MoveBy"), span(moved, "RotateBy")]).toEqual([
      [0.3, 1.3],
      [1.3, 2.3],
    ]);
  });

  test("moving all that a container holds moves the container", () => {
    const doc = docOf(sequence(repeat(sequence(move, turn), 2), spawn(fade, A.blink(1, 1))));
    const leaves = new Set(["MoveBy", "RotateBy", "FadeOut", "Blink"].map((type) => id(doc, type)));
    const all = outerBoxes(doc, carriedBy(doc, leaves).map(idOf));
    expect(shape(slideBlocks(doc, all, 0.5))).toBe(
      "Sequence[DelayTime 0.5, Repeat×2[Sequence[MoveBy 1, RotateBy 1]], Spawn[FadeOut 1, Blink 1]]",
    );
  });

  test.each([
    ["ReverseTime", A.reverseTime(sequence(turn, move, wait(1), fade))],
    ["a lane in ReverseTime", A.reverseTime(spawn(A.fadeOut(4), sequence(turn, move)))],
    ["an ease", A.eased(sequence(turn, wait(1), move, fade), "QuadIn")],
    ["Speed", A.speed(sequence(wait(4), move, fade), 2)],
  ])("inside %s, an edge goes where it is sent", (name, action) => {
    const doc = docOf(action);
    const held = box(doc, "MoveBy");
    const edges = (result) => [box(result, "MoveBy").start, box(result, "MoveBy").end];
    for (const by of [-0.2, 0.2]) {
      expect(edges(resizeBlock(doc, held, "left", held.start + by, 0.01, "ripple"))[0]).toBeCloseTo(held.start + by, 3);
      if (name.includes("lane")) continue;
      expect(edges(resizeBlock(doc, held, "right", held.end + by, 0.01, "ripple"))[1]).toBeCloseTo(held.end + by, 3);
      expect(edges(slideBlocks(doc, [held], by))[0]).toBeCloseTo(held.start + by, 3);
    }
  });

  test("a start that other blocks stand before is reached by going over them, or refused with the reason", () => {
    const doc = docOf(sequence(wait(2), turn, move, repeat(fade, 2)));
    expect(shape(moveToTime(doc, [box(doc, "MoveBy")], 0.5))).toBe(
      "Sequence[DelayTime 0.5, MoveBy 1, DelayTime 0.5, RotateBy 1, DelayTime 1, Repeat×2[FadeOut 1]]",
    );
    expect(() => moveToTime(doc, [box(doc, "FadeOut")], 0)).toThrow(
      "Inside this Repeat, it gets no nearer than 4.00 s",
    );
  });

  test("under an overshoot, a pin stands where it fires and a last block runs to the end", () => {
    const doc = docOf([
      A.eased(sequence(move, A.callFunc("end")), "BackOut"),
      A.eased(sequence(turn, fade), "BackOut"),
    ]);
    const fired = [];
    A.createPlayer(doc.project, { onEvent: ({ time }) => fired.push(time) }).finish();
    expect([box(doc, "CallFunc").start]).toEqual(fired);
    expect([span(doc, "CallFunc")[0], span(doc, "FadeOut")[1]]).toEqual([0.37, 2]);
  });

  test("the reverse of a From block goes back to its value", () => {
    const doc = docOf(spawn(A.scaleFrom(1, 0, 0, "BackOut"), A.rotateFrom(1, 720)));
    const back = opposite(blocksOf(doc)[0], (leaf) => startPoseOf(doc, idOf(leaf)));
    expect(plain(back)).toEqual(spawn(A.scaleTo(1, 0, 0, "BackIn"), A.rotateBy(1, 720)));
  });

  test("sums of frames leave no noise in a wait", () => {
    const doc = docOf(repeat(sequence(A.moveBy(0.083333333333, 1, 0), A.moveBy(0.083333333333, 1, 0)), 3));
    expect(blocksOf(insert(doc, { kind: "at", anchor: id(doc, "Repeat"), offset: 1 }, scale())).at(-2).duration).toBe(
      0.5,
    );
  });
});

describe("regrouping", () => {
  test("wrapping takes in what lies between", () => {
    const doc = docOf(sequence(move, wait(1), turn, fade));
    const ids = [id(doc, "MoveBy"), id(doc, "RotateBy")];
    expect(shape(wrap(doc, ids, newBlock(doc, "Repeat", "a")))).toBe(
      "Sequence[Repeat×3[Sequence[MoveBy 1, DelayTime 1, RotateBy 1]], FadeOut 1]",
    );
    expect(shape(wrap(doc, ids, newBlock(doc, "Spawn", "a")))).toBe(
      "Sequence[Spawn[MoveBy 1, Sequence[DelayTime 1, RotateBy 1]], FadeOut 1]",
    );
  });

  test.each([
    [sequence(repeat(move, 3), turn), "Repeat", "Sequence[MoveBy 1, RotateBy 1]"],
    [spawn(sequence(move, turn), fade), "Sequence", "Spawn[MoveBy 1, Sequence[DelayTime 1, RotateBy 1], FadeOut 1]"],
    [spawn(move, turn), "Spawn", "MoveBy 1 | RotateBy 1"],
  ])("%#: unwrapping", (action, type, expected) => {
    const doc = docOf(action);
    expect(shape(unwrap(doc, id(doc, type)))).toBe(expected);
  });

  test("Sequence becomes Spawn and back", () => {
    const doc = docOf(sequence(move, turn));
    const ids = [id(doc, "Sequence")];
    expect(shape(swapSequenceAndSpawn(doc, ids))).toBe("Spawn[MoveBy 1, RotateBy 1]");
    expect(swapSequenceAndSpawn(swapSequenceAndSpawn(doc, ids), ids)).toEqual(doc);
  });
});

describe("By and To", () => {
  const nodes = [{ id: "a", x: 10, y: 20, rotation: 350, scaleX: 2, r: 100, opacity: 200 }];
  test.each([
    [A.moveBy(1, 100, 5), A.moveTo(1, 140, 25)],
    [A.jumpBy(1, 100, 5, 40, 2, "QuadIn"), A.jumpTo(1, 140, 25, 40, 2, "QuadIn")],
    [A.bezierBy(1, [0, 10], [5, 10], [5, 0]), A.bezierTo(1, [40, 30], [45, 30], [45, 20])],
    [
      A.catmullRomBy(1, [
        [0, 0],
        [5, 5],
      ]),
      A.catmullRomTo(1, [
        [40, 20],
        [45, 25],
      ]),
    ],
    [A.rotateBy(1, 20), A.rotateTo(1, 370)],
    [A.scaleBy(1, 1.5, undefined), A.scaleTo(1, 3, undefined)],
    [A.tintBy(1, 50, -55, 0), A.tintTo(1, 150, 200, 255)],
  ])("%#: convert there and back", (by, to) => {
    const doc = docOf(sequence(A.moveBy(1, 30, 0), by, A.place(0, 0)), { nodes });
    const block = idOf(blocksOf(doc)[2]);
    const there = convertBlock(doc, block);
    expect(plain(blocksOf(there)[2])).toEqual(to);
    expect(plain(blocksOf(convertBlock(there, block))[2])).toEqual(by);
  });

  test.each([
    [repeat(move, 2), "MoveBy", "does not always start from one pose"],
    [A.rotateBy(1, 360), "RotateBy", "takes the short way"],
    [fade, "FadeOut", "no By and To forms"],
  ])("%#: is refused where the motion would change", (action, type, reason) => {
    const doc = docOf(action);
    expect(() => convertBlock(doc, id(doc, type))).toThrow(reason);
  });

  test("the reverse of To blocks retraces them", () => {
    const doc = docOf(sequence(A.moveTo(1, 100, 50, "QuadIn"), spawn(A.fadeOut(0.5), A.scaleTo(1, 3, 3))), { nodes });
    const [result] = appendCopies(doc, [id(doc, "Sequence")], ([action]) => [
      opposite(action, (leaf) => startPoseOf(doc, idOf(leaf))),
    ]);
    const player = A.createPlayer(result.project);
    const at = (time) => {
      player.seek(time);
      return player.pose("a");
    };
    expect(player.duration).toBe(4);
    for (const time of [0, 0.25, 1.25, 1.75]) expect(at(4 - time)).toEqual(at(time));
  });
});

describe("the clipboard", () => {
  test("one block is its own JSON, and pastes at a time", () => {
    const doc = docOf(move);
    const text = blocksAsJson(doc, [box(doc, "MoveBy")]);
    expect(JSON.parse(text)).toEqual(move);
    expect(shape(paste(doc, text, "b", 2))).toBe("MoveBy 1 | b: Sequence[DelayTime 2, MoveBy 1]");
  });

  test("blocks from several nodes go back to them, with the times between them", () => {
    const doc = docOf([move, { target: "b", action: sequence(wait(0.5), turn) }]);
    expect(shape(paste(doc, blocksAsJson(doc, [box(doc, "MoveBy"), box(doc, "RotateBy")]), "a", 2))).toBe(
      "Sequence[MoveBy 1, DelayTime 1, MoveBy 1] | b: Sequence[DelayTime 0.5, RotateBy 1, DelayTime 1, RotateBy 1]",
    );
  });

  test("parameters travel into another project", () => {
    const doc = docOf([], {
      clips: [
        {
          name: "main",
          params: { far: 5, unused: 1 },
          tracks: [{ target: "a", action: A.moveBy(1, { param: "far" }, 0) }],
        },
      ],
    });
    const [result] = paste(docOf([]), blocksAsJson(doc, [box(doc, "MoveBy")]), "a", 0);
    expect(clipOf(result).params).toEqual({ far: 5 });
  });

  test.each([
    ["hello", "The clipboard holds no blocks"],
    ["null", "The clipboard holds no blocks"],
    ['{"type":"MoveBi","duration":1}', 'unknown action type "MoveBi"; did you mean "MoveBy"? (at $.type)'],
    ['{"type":"Follow","target":"hero"}', 'unknown node "hero"'],
    ['{"tracks":[null]}', "Cannot paste"],
  ])("%s is refused", (text, reason) => {
    expect(() => paste(docOf([]), text, "a", 0)).toThrow(reason);
  });
});

describe("names", () => {
  const clips = [
    {
      name: "main",
      tracks: [{ target: "a", action: sequence(A.targeted("b", move), A.clip("hit", { targets: { b: "a" } }), turn) }],
    },
    { name: "hit", tracks: [{ target: "b", action: fade }] },
  ];
  const doc = docOf([], { clips });

  test("renaming a node or a clip renames every use", () => {
    const renamed = renameClip({ ...renameNode(doc, "b", "c"), clipIndex: 1 }, "ouch");
    expect(JSON.stringify(renamed.project)).toBe(
      JSON.stringify(doc.project).replaceAll('"b"', '"c"').replaceAll('"hit"', '"ouch"'),
    );
  });

  test("deleting a node takes what is aimed at it, and keeps the rest in time", () => {
    const result = deleteNode(doc, "b");
    expect(shape(result)).toBe("Sequence[DelayTime 1, Clip, RotateBy 1]");
    expect(A.loadProject(plain(result.project)).clips[1].tracks).toEqual([{ target: "a", action: A.fadeOut(1) }]);
  });

  test("a clip in use cannot be deleted, nor play the clip that plays it", () => {
    expect(() => deleteClip({ ...doc, clipIndex: 1 })).toThrow('"main" plays this clip');
    expect([playableClips(doc), playableClips({ ...doc, clipIndex: 1 })]).toEqual([["hit"], []]);
  });

  test("a taken name counts on", () => {
    expect(["a", "b", "run9"].map((name) => unusedName(name, ["a", "a2", "run9"]))).toEqual(["a3", "b", "run10"]);
  });
});
