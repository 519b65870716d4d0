import { callFunc, delayTime, moveBy, repeat, sequence } from "@actionline/core";
import { expect, test } from "vitest";
import { Preview } from "../../renderer/src/preview/preview";
import { docOf } from "./helpers";

test("a node past a limit stands still, while those that shared its player go on and miss no event", () => {
  const tracks = [
    { target: "flood", action: sequence(delayTime(0.3), repeat(callFunc("drop"), 1e9)) },
    { target: "calm", action: sequence(moveBy(0.4, 40, 0), callFunc("there"), moveBy(1, 100, 0)) },
  ];
  const preview = new Preview();
  preview.update(docOf(tracks, { nodes: [{ id: "flood" }, { id: "calm" }] }));
  expect([preview.step(0.25), preview.failures()]).toEqual([[], []]);
  expect(preview.step(0.25).map(({ event }) => event)).toEqual(["there"]);
  expect(preview.poses.get("calm").x).toBeCloseTo(50);
  expect(preview.failures()).toEqual([{ node: "flood", message: expect.stringContaining("1000000 events") }]);
  preview.seek(1);
  expect(preview.poses.get("calm").x).toBeCloseTo(100);
});
