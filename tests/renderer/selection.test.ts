import * as A from "@actionline/core";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { pasteText } from "../../renderer/src/commands/clipboard";
import { selectedBoxes, selectedIds } from "../../renderer/src/commands/context";
import { childrenOf, idOf, isPlain, isWait, mapChildren } from "../../renderer/src/edits/blocks/blocks";
import { blocksAsJson } from "../../renderer/src/edits/blocks/clipboard";
import { locate } from "../../renderer/src/edits/blocks/locate";
import { copyBlocks, moveBlocks } from "../../renderer/src/edits/blocks/move";
import { presetOf } from "../../renderer/src/edits/blocks/presets";
import { updateBlocks } from "../../renderer/src/edits/blocks/replace";
import { makeClip } from "../../renderer/src/edits/clips/subclips";
import { clipOf, Refusal } from "../../renderer/src/edits/doc";
import { renameNode } from "../../renderer/src/edits/nodes/nodes";
import { stretchBlocks } from "../../renderer/src/layout/retime";
import { boxOf } from "../../renderer/src/layout/rows";
import { attempt, commit, currentDoc, tryCommit } from "../../renderer/src/state/document";
import { selectNode } from "../../renderer/src/state/selection";
import { runs } from "../core/graphs";
import { docs, isDelay, nth, run, steadyDocs, withSelected } from "./block-commands";
import { blocksOf, docOf, id, plain, shape } from "./helpers";

vi.mock("../../renderer/src/host/current", () => ({ host: {} }));
vi.mock("../../renderer/src/state/navigation");

const { sequence, spawn, repeat, repeatForever, delayTime: wait } = A;
const [move, turn, fade] = [A.moveBy(1, 100, 0), A.rotateBy(1, 90), A.fadeOut(1)];
const jump = A.jumpBy(0.5, 0, 0, 40, 1);
const ids = (doc, ...types) => types.map((type) => id(doc, type));

describe("Ctrl+A", () => {
  const whole = sequence(A.eased(spawn(A.scaleBy(1, 2, 2), A.fadeIn(1)), "QuadIn"), wait(0.5), repeat(jump, 3), move);
  const row = "Spawn[ScaleBy 1, FadeIn 1], DelayTime 0.5, Repeat×3[JumpBy 0.5], MoveBy 1";
  const all = (action, ...commands) => withSelected(docOf(action), [], "select-all", ...commands);

  test.each([
    ["wrap-Repeat", `Repeat×3[Sequence[${row}]]`],
    ["duplicate", `Sequence[${row}, ${row}]`],
    ["delete", ""],
    ["later", `Sequence[DelayTime 0.017, ${row}]`],
  ])("then %s", (command, expected) => expect(shape(all(whole, command))).toBe(expected));

  test("then the reverse goes back through all of it", () => {
    expect(shape(all(whole, "append-reverse"))).toMatch(
      /MoveBy 1, MoveBy 1, Repeat×3\[JumpBy 0.5\], DelayTime 0.5, Spawn/,
    );
  });

  test("then a copy, a drag, a clip and a preset all keep the Repeat and the ease", () => {
    const doc = all(whole);
    const boxes = selectedBoxes();
    const dragged = moveBlocks(doc, boxes, { kind: "track", node: "b", offset: 0 });
    expect(plain(clipOf(dragged).tracks)).toEqual([{ target: "b", action: whole }]);
    expect(plain(makeClip(doc, boxes, "all")[0].project.clips[1].tracks[0].action)).toEqual(whole);
    expect(plain(presetOf(doc, boxes, "all").action)).toEqual(whole);
    selectNode("b");
    pasteText(blocksAsJson(doc, boxes));
    expect(plain(clipOf(currentDoc()).tracks[1])).toEqual({ target: "b", action: whole });
  });

  test("takes the loop around a clip's only block, which a click does not", () => {
    const doc = docOf(sequence(wait(1), repeat(jump, 3)));
    expect(shape(withSelected(doc, [], "select-all", "duplicate"))).toBe(
      "Sequence[DelayTime 1, Repeat×3[JumpBy 0.5], Repeat×3[JumpBy 0.5]]",
    );
    expect(shape(withSelected(doc, ids(doc, "JumpBy"), "duplicate"))).toBe(
      "Sequence[DelayTime 1, Repeat×3[Sequence[JumpBy 0.5, JumpBy 0.5]]]",
    );
  });

  test("leaves the wait before the first block as its start time, and takes the last wait along", () => {
    const late = sequence(wait(2), move, turn, wait(1));
    expect(shape(all(late, "wrap-Repeat"))).toBe(
      "Sequence[DelayTime 2, Repeat×3[Sequence[MoveBy 1, RotateBy 1, DelayTime 1]]]",
    );
    expect(shape(all(late, "later"))).toBe("Sequence[DelayTime 2.017, MoveBy 1, RotateBy 1, DelayTime 1]");
    expect(shape(all(late, "to-playhead"))).toBe("Sequence[MoveBy 1, RotateBy 1, DelayTime 1]");
  });

  test("reaches into a loop for what a loop cannot do itself", () => {
    const loop = repeatForever(sequence(move, turn));
    expect(shape(all(loop, "append-reverse"))).toBe(
      "RepeatForever[Sequence[MoveBy 1, RotateBy 1, RotateBy 1, MoveBy 1]]",
    );
    expect(shape(all(loop, "swap-flow"))).toBe("RepeatForever[Spawn[MoveBy 1, RotateBy 1]]");
    expect(shape(all(sequence(move, turn), "convert"))).toBe("Sequence[MoveTo 1, RotateTo 1]");
  });

  test("enables blocks that were disabled one by one", () => {
    const off = sequence({ ...move, disabled: true }, wait(1), { ...turn, disabled: true });
    expect(plain(blocksOf(all(off, "disable"))[0])).toEqual(sequence(move, wait(1), turn));
  });
});

test("the wait between two selected blocks is selected, even if it is random", () => {
  const pause = wait({ random: [1, 2] });
  const doc = docOf(sequence(move, pause, turn, wait(1), fade));
  withSelected(doc, ids(doc, "MoveBy", "RotateBy"));
  expect(JSON.parse(blocksAsJson(doc, selectedBoxes()))).toEqual(sequence(move, pause, turn));
  expect(shape(run("delete"))).toBe("Sequence[DelayTime 1, FadeOut 1]");
});

/** Without the differences that do not play: plain Sequences inside others, split waits, and rounding. */
function normal(action) {
  if (action.child) return mapChildren(action, normal);
  if (!action.children) return action;
  const inner = action.children.map(normal);
  if (action.type === "Spawn") return isPlain(action) && inner.length === 1 ? inner[0] : { ...action, children: inner };
  const children = [];
  for (const child of inner.flatMap((each) => (each.type === "Sequence" && isPlain(each) ? each.children : [each]))) {
    if (isWait(child) && isWait(children.at(-1))) children.push(wait(children.pop().duration + child.duration));
    else if (!isWait(child) || child.duration) children.push(child);
  }
  return isPlain(action) && children.length === 1 ? children[0] : { ...action, children };
}

const rounded = (value) =>
  JSON.parse(JSON.stringify(value), (_, each) => (typeof each === "number" ? Number(each.toFixed(3)) + 0 : each));

const outcome = ({ project }) =>
  rounded(project.clips.map(({ tracks }) => tracks.map(({ target, action }) => [target, normal(action)])));

/** The blocks that a person would click to cover an action: its leaves, and containers of nothing but waits. */
const clicksFor = (action) => {
  const content = childrenOf(action).filter((child) => !isDelay(child));
  return content.length ? content.flatMap(clicksFor) : [idOf(action)];
};

const elsewhere = { kind: "track", node: "c", offset: 0.5 };
const edited = (edit) => () => {
  const result = attempt(edit);
  return typeof result === "string" ? result : outcome(result.doc);
};
const USES = {
  ...Object.fromEntries(
    "delete delete-in-place duplicate append-reverse wrap-Repeat wrap-Speed wrap-Stagger unwrap swap-flow disable convert new-track later swap-on"
      .split(" ")
      .map((command) => [command, () => outcome(run(command))]),
  ),
  copy() {
    const copied = JSON.parse(blocksAsJson(currentDoc(), selectedBoxes()));
    return normal(copied.tracks?.[0].action ?? copied);
  },
  drag: edited((doc) => moveBlocks(doc, selectedBoxes(), elsewhere)),
  "Alt+drag": edited((doc) => copyBlocks(doc, selectedBoxes(), elsewhere)),
  stretch: edited((doc) => stretchBlocks(doc, selectedBoxes(), 0, 2, "ripple")),
  "make clip": edited((doc) => makeClip(doc, selectedBoxes(), "made")),
  preset() {
    try {
      return plain(normal(presetOf(currentDoc(), selectedBoxes(), "mine").action));
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  },
};

test("every command does to a container's content what it does to the container", () => {
  const seen = new Set();
  fc.assert(
    fc.property(steadyDocs, fc.nat(), (doc, number) => {
      const isOutermost = (action) => {
        const { parent } = locate(doc, idOf(action));
        return !parent || clicksFor(parent.action).length > clicksFor(action).length;
      };
      // A plain Sequence is carried as a row of blocks: without its first wait, in the order that is seen, each leaving its own space.
      const differsAsRow = (action) => {
        if (action.type !== "Sequence" || !isPlain(action)) return false;
        const { flipped, end, parent } = boxOf(doc, idOf(action));
        return isWait(action.children[0]) || flipped || (end === Infinity && !!parent);
      };
      const containers = blocksOf(doc).filter(
        (action) => clicksFor(action).length > 1 && isOutermost(action) && !differsAsRow(action),
      );
      const container = nth(containers, number);
      seen.add(container.type);
      for (const [name, use] of Object.entries(USES)) {
        const [byContent, byContainer] = [clicksFor(container), [idOf(container)]].map((blocks) => {
          withSelected(doc, blocks);
          return use();
        });
        expect(byContent, name).toEqual(byContainer);
      }
    }),
    runs(50),
  );
  expect([...seen]).toEqual(expect.arrayContaining(["Sequence", "Spawn", "Repeat"]));
});

test("a selection stands for no block that was not picked, and for every one that was", () => {
  fc.assert(
    fc.property(docs, fc.array(fc.nat(), { minLength: 1, maxLength: 5 }), (doc, numbers) => {
      const leaves = clipOf(doc).tracks.flatMap(({ action }) => (isDelay(action) ? [] : clicksFor(action)));
      const picked = new Set(numbers.map((number) => nth(leaves, number)));
      withSelected(doc, picked);
      const meant = selectedIds().map((each) => locate(doc, each).action);
      expect(new Set(meant.filter((action) => !isDelay(action)).flatMap(clicksFor))).toEqual(picked);
    }),
    runs(100),
  );
});

test("Ctrl+A covers every block, so Delete leaves nothing", () => {
  fc.assert(
    fc.property(docs, (doc) => {
      expect(clipOf(withSelected(doc, [], "select-all", "delete")).tracks).toEqual([]);
    }),
    runs(100),
  );
});

describe("a lock", () => {
  const nodes = [{ id: "a", editor: { locked: true }, children: [{ id: "hat" }] }, { id: "b" }];
  const doc = docOf([move, { target: "hat", action: fade }, { target: "b", action: turn }], { nodes });

  test.each(["delete", "duplicate", "later", "disable", "wrap-Repeat", "add-Show"])("holds against %s", (command) => {
    for (const type of ["MoveBy", "FadeOut"]) expect(withSelected(doc, ids(doc, type), command)).toBe(doc);
  });

  test("says which node to unlock", () => {
    withSelected(doc, ids(doc, "RotateBy"));
    expect(tryCommit("", (old) => moveBlocks(old, selectedBoxes(), { kind: "track", node: "a", offset: 0 }))).toBe(
      '"a" is locked. Unlock it to change its blocks',
    );
    expect(tryCommit("", (old) => updateBlocks(old, ids(doc, "FadeOut"), (each) => ({ ...each, duration: 2 })))).toBe(
      '"hat" is inside "a", which is locked. Unlock it to change its blocks',
    );
  });

  test("keeps its blocks out of Ctrl+A, and lets them follow a rename", () => {
    expect(shape(withSelected(doc, [], "select-all", "delete"))).toBe("MoveBy 1 | hat: FadeOut 1");
    commit("", (old) => renameNode(old, "hat", "cap"));
    expect(shape(currentDoc())).toBe("MoveBy 1 | cap: FadeOut 1");
  });
});
