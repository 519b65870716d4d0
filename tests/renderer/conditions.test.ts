import {
  callFunc,
  clip,
  createPlayer,
  delayTime,
  ifElse,
  moveBy,
  rotateBy,
  scaleTo,
  sequence,
  speed,
  stagger,
} from "@actionline/core";
import { describe, expect, test } from "vitest";
import { insert } from "../../renderer/src/edits/blocks/insert";
import { removeBlocks } from "../../renderer/src/edits/blocks/remove";
import { stretchEnd } from "../../renderer/src/edits/blocks/stretch";
import { unwrap } from "../../renderer/src/edits/blocks/structure";
import { lengthOf } from "../../renderer/src/edits/blocks/timing";
import { narrowedTracks } from "../../renderer/src/edits/clipboard/narrow";
import { deleteParam, renameParam, setParam } from "../../renderer/src/edits/clips/params";
import { inlineClip, makeClip } from "../../renderer/src/edits/clips/subclips";
import { newBlock } from "../../renderer/src/edits/create";
import { clipOf, withTracks } from "../../renderer/src/edits/doc";
import { trackLayouts } from "../../renderer/src/layout/rows";
import { placeForWait } from "../../renderer/src/layout/wait-place";
import { motionChanges } from "../../renderer/src/preview/motion-changes";
import { marksOf } from "../../renderer/src/preview/poses/marks";
import { retimePoses } from "../../renderer/src/preview/poses/retime";
import { setPose } from "../../renderer/src/preview/poses/set-pose";
import { parseNumber } from "../../renderer/src/ui/parse-number";
import { parseValue } from "../../renderer/src/ui/parse-value";
import { blocksOf, box, docOf, id, plain, shape } from "./helpers";

const nodes = [{ id: "a", children: [{ id: "b" }, { id: "c" }, { id: "d" }] }];
const params = { stars: 2, best: 1 };
const open = (action, ...clips) =>
  docOf([], { version: 2, nodes, clips: [{ name: "main", params, tracks: [{ target: "a", action }] }, ...clips] });

const stars = { param: "stars" };
const enough = { param: "stars", is: ">=", value: 2 };
const choice = ifElse(enough, moveBy(1, 10, 0), rotateBy(3, 90));

function endsOf({ project }, given) {
  const player = createPlayer(project, { params: given });
  const poses = [0.4, 0.9, 99].map((time) => {
    player.seek(time);
    return ["a", "b", "c", "d"].map((node) => ({ ...player.pose(node) }));
  });
  return [player.duration, poses];
}

function expectSameForAnyStars(one, other) {
  for (const given of [0, 1, 1.5, 2, 3, 4])
    expect(endsOf(other, { stars: given })).toEqual(endsOf(one, { stars: given }));
}

describe("on the timeline", () => {
  const doc = open(sequence(choice, scaleTo(1, 2, 2)));
  const skipped = (each) => trackLayouts(each)[0].boxes.flatMap(({ action, skipped }) => (skipped ? action.type : []));

  test("the skipped branch follows the parameter, and has no poses", () => {
    const other = setParam(doc, "stars", 0);
    expect([skipped(doc), skipped(other)]).toEqual([["RotateBy"], ["MoveBy"]]);
    expect([doc, other].map((each) => marksOf(each, "a").map(({ time }) => time))).toEqual([
      [0, 1, 2],
      [0, 3, 4],
    ]);
  });

  test("a block that the skipped branch would cover is drawn below it", () => {
    const [branching, next] = [box(doc, "If"), box(doc, "ScaleTo")];
    expect([branching.end, branching.drawnEnd, next.start]).toEqual([1, 3, 1]);
    expect(next.top).toBeGreaterThanOrEqual(branching.top + branching.height);
  });

  test("a stretch takes both branches, and a moved pose only the one that plays", () => {
    expect(shape(stretchEnd(doc, id(doc, "If"), 2, "ripple"))).toBe("Sequence[If[MoveBy 2, RotateBy 6], ScaleTo 1]");
    expect(shape(retimePoses(doc, [{ node: "a", time: 1 }], 0.5))).toBe(
      "Sequence[If[MoveBy 1.5, RotateBy 3], ScaleTo 0.5]",
    );
  });

  test("a pose after an If is for both branches, and one inside it for the branch that plays", () => {
    const alone = open(choice);
    expect(shape(setPose(alone, "a", 2, { x: 50 }))).toBe("Sequence[If[MoveBy 1, RotateBy 3], MoveBy 1]");
    expect(shape(setPose(alone, "a", 0.5, { x: 50 }))).toBe("If[Sequence[MoveBy 0.5, MoveBy 0.5], RotateBy 3]");
  });

  test("a wait that is added at the playhead goes into the branch that plays", () => {
    const waiting = setParam(
      open(ifElse(enough, sequence(delayTime(1), moveBy(1, 1, 0)), rotateBy(3, 90))),
      "stars",
      0,
    );
    expect(placeForWait(waiting, "a", 0.5)).toEqual({ kind: "after", anchor: id(waiting, "RotateBy") });
  });

  test("a block is measured as its drawn run plays it, whatever it would be elsewhere", () => {
    const counted = open(stagger(0, delayTime({ builtin: "index", plus: 1 }), "last", stars));
    expect(lengthOf(counted, "a", [box(counted, "DelayTime").action])).toBe(1);
    const later = open(stagger(1, delayTime({ builtin: "index", plus: 1 }), "last", stars));
    expect(lengthOf(later, "a", [box(later, "DelayTime").action])).toBe(2);
    const guarded = open(ifElse({ ...enough, value: 3 }, speed(delayTime(1), { param: "stars", plus: -2 })));
    expect(lengthOf(guarded, "a", [box(guarded, "Speed").action])).toBe(1);
  });
});

test("an else is emptied, filled again and removed", () => {
  const doc = open(choice);
  const emptied = removeBlocks(doc, [id(doc, "RotateBy")], "ripple");
  const blank = id(emptied, "Sequence");
  expect(shape(emptied)).toBe("If[MoveBy 1, Sequence[]]");
  expect(shape(insert(emptied, { kind: "into", anchor: blank }, [newBlock(doc, "Hide", "a")]))).toBe(
    "If[MoveBy 1, Hide]",
  );
  expect(shape(removeBlocks(emptied, [blank], "ripple"))).toBe("If[MoveBy 1]");
  expect(shape(unwrap(emptied, id(doc, "If")))).toBe("MoveBy 1");
  expect(() => unwrap(doc, id(doc, "If"))).toThrow("both branches");
});

describe("parameters", () => {
  const doc = open(
    ifElse({ param: "stars", is: ">", value: { param: "best", plus: 1 } }, callFunc("record"), delayTime(stars)),
  );

  test("are renamed on both sides of a condition, and in the else", () => {
    const renamed = renameParam(renameParam(doc, "stars", "won"), "best", "top");
    expect(plain(blocksOf(renamed)[0])).toMatchObject({
      if: { param: "won", is: ">", value: { param: "top", plus: 1 } },
      else: { duration: { param: "won" } },
    });
  });

  test("cannot be deleted while an If tests them", () => {
    expect(blocksOf(deleteParam(doc, "best"))[0].if).toEqual({ param: "stars", is: ">", value: 2 });
    expect(() => deleteParam(doc, "stars")).toThrow("An If on “a” tests “stars”");
  });

  test("go along into a new clip", () => {
    const [made] = makeClip(doc, [box(doc, "If")], "part");
    expect(made.project.clips[1].params).toEqual(params);
    expectSameForAnyStars(doc, made);
  });
});

describe("an inlined If", () => {
  const inner = { name: "inner", params: { stars: 0 }, tracks: [{ target: "a", action: choice }] };
  const inlined = (given) => {
    const doc = open(clip("inner", { params: { stars: given } }), inner);
    return [doc, inlineClip(doc, id(doc, "Clip"), 0)[0]];
  };

  test.each([
    [3, "MoveBy 1"],
    [1, "RotateBy 3"],
    [{ param: "stars", times: -2, plus: 5 }, "If[MoveBy 1, RotateBy 3]"],
  ])("given %j plays the same", (given, outline) => {
    const [before, after] = inlined(given);
    expect(shape(after)).toBe(outline);
    expectSameForAnyStars(before, after);
  });

  test("cannot be decided by a random number", () => {
    expect(() => inlined({ random: [0, 4] })).toThrow("An If needs a parameter to test");
  });
});

test("a change that shows only in another branch is noticed", () => {
  const rare = (x) => open(ifElse({ param: "stars", is: "==", value: 7 }, moveBy(1, x, 0), delayTime(1)));
  const { changes } = motionChanges(rare(10).project, rare(20).project);
  expect(changes.find(({ node }) => node === "a")).toMatchObject({ only: "parameters" });
});

describe("children that are copied without their Stagger's node", () => {
  const step = moveBy(0.5, { builtin: "index", times: 10, plus: 1 }, 0);
  const inner = { name: "inner", tracks: [{ target: "b", action: step }] };
  function copied(action) {
    const [doc, told] = [open(action, inner), []];
    const rootOf = new Map(["b", "c", "d"].map((node) => [node, node]));
    const destination = { rootOf, takesClip: () => true, hasEquivalent: () => false, hasNode: () => true };
    return {
      doc,
      told,
      after: withTracks(
        doc,
        narrowedTracks(doc, destination, (reason) => told.push(reason)),
      ),
    };
  }

  test.each([step, clip("inner", { targets: { b: "" } })])(
    "keep their index, and play only within the count: %#",
    (child) => {
      const { doc, after, told } = copied(stagger(0.25, child, "first", stars));
      expect([
        told,
        clipOf(after)
          .tracks.map(({ target }) => target)
          .sort(),
      ]).toEqual([[], ["b", "c", "d"]]);
      expectSameForAnyStars(doc, after);
    },
  );

  test("are told of a count that has to be fixed", () => {
    const { doc, after, told } = copied(stagger(0.25, step, "last", stars));
    expect(told).toEqual(["In “main”, the count of the Stagger of “a” would be fixed at 2."]);
    expect(endsOf(after, {})).toEqual(endsOf(doc, {}));
  });
});

test.each([
  ["index * 20 - 5", [], { builtin: "index", times: 20, plus: -5 }],
  ["count", [], { builtin: "count" }],
  ["count", ["count"], { param: "count" }],
  ["#count / 2", ["count"], { builtin: "count", times: 0.5 }],
])("%s is typed beside the parameters %j", (text, names, value) => {
  expect(parseValue(text, names, (each) => parseNumber(each, {}), {})).toEqual(value);
});
