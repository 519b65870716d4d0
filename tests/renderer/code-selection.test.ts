import * as A from "@actionline/core";
import { expect, test } from "vitest";
import { clipOf, withClip } from "../../renderer/src/edits/doc";
import { nodesLeftOut, writeSelection } from "../../renderer/src/panels/code/selection";
import { box, docOf } from "./helpers";

const { sequence, delayTime: wait } = A;
const [fade, turn] = [A.fadeIn(1), A.rotateBy(1, 90)];
const pose = (...children) => ({ type: "Spawn", name: "Starting pose", children });
const hidden = pose(A.fadeTo(0, 0), A.rotateTo(0, 30));

/** The statements written for the first block of each type, and the cautions. */
function written(doc, ...types) {
  const boxes = types.map((type) => box(doc, type));
  const { code, cautions } = writeSelection(doc, boxes, "js");
  return [/\{\n(.*)\n\}/s.exec(code)[1].replace(/\s+/g, " ").trim(), ...cautions.map(({ message }) => message)];
}

const FADING = "a.setOpacity(0); a.runAction(cc.fadeIn(1));";

test.each([
  ["starts with it", [hidden, fade]],
  ["comes later", [hidden, sequence(turn, fade)]],
  ["was pasted with it at the playhead", [sequence(wait(2), hidden), sequence(wait(2), fade)]],
])("a block that %s brings along its part of the starting pose", (_, tracks) => {
  expect(written(docOf(tracks), "FadeIn")).toEqual([FADING]);
});

test("a selected pose is written once", () => {
  const [code] = written(docOf([hidden, fade]), "Spawn", "FadeIn");
  expect(code).toBe("a.setOpacity(0); a.setRotation(30); a.runAction(cc.fadeIn(1));");
});

test("a pose that comes after the block, or is another node's, stays behind", () => {
  const doc = docOf([sequence(wait(2), hidden), { target: "b", action: pose(A.fadeTo(0, 0)) }, fade]);
  expect(written(doc, "FadeIn")).toEqual(["a.runAction(cc.fadeIn(1));"]);
});

test("a start that an earlier block gives is named, and the pose before that is not set", () => {
  expect(written(docOf([hidden, sequence(A.fadeTo(1, 60), fade)]), "FadeIn")).toEqual([
    "a.runAction(cc.fadeIn(1));",
    expect.stringContaining("the preview starts this node from opacity 60, which the code does not set"),
  ]);
});

test.each([
  [A.repeat(sequence(turn, fade), 3), 'Repeat on "a" repeats the selected blocks'],
  [{ type: "Speed", speed: 2, child: sequence(turn, fade) }, "changes the speed of"],
  [{ ...sequence(turn, fade), ease: "SineIn" }, 'Sequence on "a" eases'],
])("a container that is left out is named: %j", (track, expected) => {
  expect(written(docOf(track), "RotateBy")).toEqual([
    "a.runAction(cc.rotateBy(1, 90));",
    expect.stringContaining(expected),
  ]);
});

test("the nodes whose blocks are left out are listed, without poses and waits", () => {
  const doc = docOf([hidden, sequence(wait(1), fade), { target: "b", action: sequence(wait(2), turn) }]);
  expect(nodesLeftOut(doc, [box(doc, "FadeIn")])).toEqual(["b"]);
  expect(nodesLeftOut(doc, [box(doc, "FadeIn"), box(doc, "RotateBy")])).toEqual([]);
});

test("all of a looping clip loops, and a part says that it does not", () => {
  const doc = withClip(docOf([turn, fade]), { loop: true });
  expect(clipOf(doc).loop).toBe(true);
  expect(written(doc, "RotateBy", "FadeIn")).toEqual([expect.stringContaining("cc.repeatForever(")]);
  expect(written(doc, "RotateBy")[1]).toContain("plays once");
});
