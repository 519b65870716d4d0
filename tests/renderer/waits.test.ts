import * as A from "@actionline/core";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { pasteText } from "../../renderer/src/commands/clipboard";
import { selectedActions } from "../../renderer/src/commands/context";
import { holdsMany, idOf, isWait, walk } from "../../renderer/src/edits/blocks/blocks";
import { ancestorsOf, find, locate } from "../../renderer/src/edits/blocks/locate";
import { moveBlocks } from "../../renderer/src/edits/blocks/move";
import { clipOf } from "../../renderer/src/edits/doc";
import { boxOf } from "../../renderer/src/layout/rows";
import { clock } from "../../renderer/src/state/clock";
import { currentDoc } from "../../renderer/src/state/document";
import { selectNode } from "../../renderer/src/state/selection";
import { runs } from "../core/graphs";
import { docs, isDelay, leafIds, nth, run, steadyDocs, withSelected } from "./block-commands";
import { blocksOf, box, docOf, id, plain, shape } from "./helpers";

vi.mock("../../renderer/src/host/current", () => ({ host: {} }));
vi.mock("../../renderer/src/state/navigation");

const { sequence, spawn, repeat, repeatForever, delayTime: wait } = A;
const [move, turn, call] = [A.moveBy(1, 100, 0), A.rotateBy(1, 90), A.callFunc("x")];
const lap = repeatForever(sequence(move, wait(2), call));
const spaced = sequence(move, wait(2), turn);

test.each([
  [lap, "CallFunc", "delete", "RepeatForever[Sequence[MoveBy 1, DelayTime 2]]"],
  [spaced, "RotateBy", "delete", "Sequence[MoveBy 1, DelayTime 2]"],
  [repeat(spaced, 2), "RotateBy", "delete-in-place", "Repeat×2[Sequence[MoveBy 1, DelayTime 3]]"],
  [repeat(spawn(call, turn), 2), "RotateBy", "delete-in-place", "Repeat×2[Spawn[CallFunc, DelayTime 1]]"],
  [repeat(spawn(move, sequence(wait(2), call)), 2), "CallFunc", "delete", "Repeat×2[Spawn[MoveBy 1, DelayTime 2]]"],
  [spawn(move, sequence(wait(0.5), call)), "CallFunc", "delete", "MoveBy 1"],
  [sequence(wait(2), move), "MoveBy", "delete", ""],
  [spaced, "MoveBy", "duplicate", "Sequence[MoveBy 1, MoveBy 1, DelayTime 2, RotateBy 1]"],
  [spaced, "MoveBy", "append-reverse", "Sequence[MoveBy 1, MoveBy 1, DelayTime 2, RotateBy 1]"],
  [
    sequence(repeat(move, 2), wait(3), turn),
    "MoveBy",
    "duplicate",
    "Sequence[Repeat×2[Sequence[MoveBy 1, MoveBy 1]], DelayTime 3, RotateBy 1]",
  ],
  [spaced, "Sequence", "swap-flow", "Spawn[MoveBy 1, Sequence[DelayTime 2, RotateBy 1]]"],
  [spaced, "Sequence", "swap-flow swap-flow", "Sequence[MoveBy 1, DelayTime 2, RotateBy 1]"],
  [sequence(move, turn, wait(1)), "Sequence", "unwrap", "MoveBy 1 | Sequence[DelayTime 1, RotateBy 1, DelayTime 1]"],
])("%#: the waits stay", (action, type, commands, expected) => {
  const doc = docOf(action);
  expect(shape(withSelected(doc, [id(doc, type)], ...commands.split(" ")))).toBe(expected);
});

test("a block whose length is random leaves a wait that is too", () => {
  const duration = { random: [1, 2] };
  const doc = docOf(sequence({ ...move, duration }, turn));
  expect(plain(blocksOf(withSelected(doc, [id(doc, "MoveBy")], "delete-in-place"))[0])).toEqual(
    sequence(wait(duration), turn),
  );
});

test("a block that is dragged out of a loop leaves the lap as long as it was", () => {
  const doc = docOf(repeatForever(spaced));
  const dragged = (place) => shape(moveBlocks(doc, [box(doc, "RotateBy")], place));
  expect(dragged({ kind: "track", node: "b", offset: 0 })).toBe(
    "RepeatForever[Sequence[MoveBy 1, DelayTime 3]] | b: RotateBy 1",
  );
  expect(dragged({ kind: "below", anchor: id(doc, "MoveBy"), offset: 0 })).toBe(
    "RepeatForever[Sequence[Spawn[MoveBy 1, RotateBy 1], DelayTime 2]]",
  );
});

function addWait(doc, time, node = "a") {
  withSelected(doc, []);
  selectNode(node);
  clock.time = time;
  return run("add-DelayTime");
}

test.each([
  [spaced, 2, "Sequence[MoveBy 1, DelayTime 2.5, RotateBy 1]"],
  [spaced, 1, "Sequence[MoveBy 1, DelayTime 2.5, RotateBy 1]"],
  [spaced, 3, "Sequence[MoveBy 1, DelayTime 2.5, RotateBy 1]"],
  [sequence(move, turn), 1, "Sequence[MoveBy 1, DelayTime 0.5, RotateBy 1]"],
  [sequence(move, turn), 0.4, "Sequence[MoveBy 1, DelayTime 0.5, RotateBy 1]"],
  [sequence(move, turn), 0, "Sequence[DelayTime 0.5, MoveBy 1, RotateBy 1]"],
  [move, 3, "Sequence[MoveBy 1, DelayTime 2.5]"],
  [
    sequence(repeat(sequence(move, turn), 2), wait(1), call),
    1,
    "Sequence[Repeat×2[Sequence[MoveBy 1, DelayTime 0.5, RotateBy 1]], DelayTime 1, CallFunc]",
  ],
  [repeatForever(move), 2.5, "RepeatForever[Sequence[MoveBy 1, DelayTime 0.5]]"],
])("%#: DelayTime from the palette, or pasted, delays what comes next", (action, time, expected) => {
  const doc = docOf(action);
  expect(shape(addWait(doc, time))).toBe(expected);
  expect(selectedActions().map(({ type }) => type)).toEqual(["DelayTime"]);
  withSelected(doc, []);
  pasteText(JSON.stringify(wait(0.5)));
  expect(shape(currentDoc())).toBe(expected);
});

/** The seconds of all literal waits, and the others as they are written. */
function waitsIn(doc) {
  const delays = blocksOf(doc).filter(isDelay);
  return {
    seconds: delays.filter(isWait).reduce((sum, { duration }) => sum + duration, 0),
    others: delays.filter((each) => !isWait(each)).map(idOf),
  };
}

function expectWaitsKept(before, result, label) {
  const [old, now] = [waitsIn(before), waitsIn(result)];
  expect(now.seconds, label).toBeGreaterThan(old.seconds - 1e-6);
  expect(now.others, label).toEqual(expect.arrayContaining(old.others));
}

const allLeaves = (doc) => clipOf(doc).tracks.flatMap(({ action }) => leafIds(action));

test("no command that adds or regroups blocks takes any wait away", () => {
  const commands = "duplicate append-reverse swap-flow unwrap wrap-Spawn wrap-Sequence wrap-Repeat swap-on convert";
  fc.assert(
    fc.property(docs, fc.array(fc.nat(), { minLength: 1, maxLength: 3 }), (doc, numbers) => {
      const blocks = numbers.map((number) => idOf(nth(blocksOf(doc), number)));
      for (const command of commands.split(" ")) expectWaitsKept(doc, withSelected(doc, blocks, command), command);
    }),
    runs(80),
  );
});

test("T twice leaves every block of a Sequence at its time", () => {
  fc.assert(
    fc.property(steadyDocs, fc.nat(), (doc, number) => {
      const sequences = blocksOf(doc).filter(({ type }) => type === "Sequence");
      const result = withSelected(doc, [idOf(nth(sequences, number))], "swap-flow", "swap-flow");
      expectSameTimes(
        doc,
        result,
        blocksOf(doc)
          .filter((each) => !holdsMany(each) && !isDelay(each))
          .map(idOf),
      );
    }),
    runs(80),
  );
});

test("deleting a block takes no wait from among the blocks that stay", () => {
  fc.assert(
    fc.property(docs, fc.nat(), (doc, number) => {
      const hasCompany = (leaf) => {
        const line = locate(doc, leaf).parent?.action;
        return line?.type === "Sequence" && leafIds(line).length > 1;
      };
      expectWaitsKept(doc, withSelected(doc, [nth(allLeaves(doc).filter(hasCompany), number)], "delete"));
    }),
    runs(80),
  );
});

function expectSameTimes(before, result, blocks) {
  const times = (doc, block) => {
    const { start, end, timing, never } = boxOf(doc, block);
    return never ? [] : [start, end, timing.period];
  };
  for (const block of blocks)
    expect(times(result, block)).toEqual(times(before, block).map((time) => expect.closeTo(time, 5)));
}

/** Its length is finite, and the same for every node that a Stagger runs it on. */
function hasOneLength(doc, block) {
  const spot = locate(doc, block);
  const varies = [...walk(spot.action)].some(({ type }) => type === "Stagger" || type === "Clip");
  const isStaggered = ancestorsOf(spot).some(({ action }) => action.type === "Stagger");
  return boxOf(doc, block)?.timing.length < Infinity && !(varies && isStaggered);
}

test("Shift+Delete leaves every other block, and every lap, at its time", () => {
  fc.assert(
    fc.property(steadyDocs, fc.nat(), (doc, number) => {
      const block = nth(
        blocksOf(doc)
          .map(idOf)
          .filter((each) => hasOneLength(doc, each)),
        number,
      );
      const result = withSelected(doc, [block], "delete-in-place");
      const others = blocksOf(doc).filter((each) => !holdsMany(each) && !isDelay(each) && find(result, idOf(each)));
      if (!isDelay(locate(doc, block).action)) expect(find(result, block)).toBeUndefined();
      expectSameTimes(doc, result, others.map(idOf));
    }),
    runs(120),
  );
});

test("a wait can be added at any time, is then selected, and runs together with nothing", () => {
  const spawns = (doc) =>
    blocksOf(doc)
      .filter(({ type }) => type === "Spawn")
      .flatMap(({ children }) => children);
  fc.assert(
    fc.property(docs, fc.nat(40), (doc, step) => {
      const result = addWait(doc, step / 20, clipOf(doc).tracks[0].target);
      expect(selectedActions().map(({ type }) => type)).toEqual(["DelayTime"]);
      expect(waitsIn(result).seconds).toBeGreaterThan(waitsIn(doc).seconds + 0.5 - 1e-6);
      expect(spawns(result)).toHaveLength(spawns(doc).length);
      expect(allLeaves(result)).toEqual(allLeaves(doc));
    }),
    runs(120),
  );
});
