import {
  createPlayer,
  delayTime,
  eased,
  fadeOut,
  jumpBy,
  moveBy,
  repeat,
  rotateBy,
  rotateTo,
  scaleTo,
  sequence,
  spawn,
  tween,
} from "@actionline/core";
import { easing } from "@actionline/core/authoring";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { easeHandles, withHandle } from "../../renderer/src/edits/blocks/ease-shape";
import { Refusal } from "../../renderer/src/edits/doc";
import { asRefusal } from "../../renderer/src/edits/validate";
import { sampleCurve } from "../../renderer/src/preview/analysis/sample-curve";
import { axesFor, shareOn } from "../../renderer/src/preview/curves/axes";
import { withoutPoint, withPointTime, withPointValue } from "../../renderer/src/preview/curves/changes";
import { curvesOf } from "../../renderer/src/preview/curves/curves";
import { handlesOf, timesToSample, valueAt } from "../../renderer/src/preview/curves/plot";
import { gripsOf } from "../../renderer/src/preview/curves/points";
import { poseAt, projectAround } from "../../renderer/src/preview/probe";
import { runs } from "../core/graphs";
import { docOf, id, plain, shape } from "./helpers";
import { stagedDocs } from "./stages";

const curveOf = (property, node = "a") => ({ key: property, node, property });

function plotOf(doc, property) {
  const curve = curveOf(property);
  const grips = gripsOf(doc, curve);
  const times = timesToSample({ zoom: 100, origin: 0, width: 600 }, 5, grips);
  return { ...grips, curve, times, values: sampleCurve({ project: projectAround(doc, "a"), ...curve, times }) };
}

/** Each point as [time, value]. */
function pointsOf(doc, property) {
  const plot = plotOf(doc, property);
  return plot.points.map(({ time }) => [time, valueAt(plot, time)].map((each) => Number(each.toFixed(4)) + 0));
}

const pointAt = (doc, property, time) => gripsOf(doc, curveOf(property), time, time).points[0];
const across = Array.from({ length: 101 }, (_, step) => step / 100);

describe("curves", () => {
  test("are the player's values, with every block that has a part in them", () => {
    const doc = docOf([
      repeat(sequence(moveBy(0.5, 40, 0, "BackOut"), rotateBy(0.25, 30)), 3),
      sequence(delayTime(0.3), jumpBy(1, 100, 0, 50, 2)),
    ]);
    const player = createPlayer(doc.project);
    for (const property of ["x", "y", "rotation"]) {
      const { times, values } = plotOf(doc, property);
      expect(times.length).toBeGreaterThan(500);
      const played = times.map((time) => {
        player.seek(time);
        return player.pose("a")[property];
      });
      expect(values).toEqual(played);
    }
  });

  test("follow the selected blocks, or else the selected nodes", () => {
    const doc = docOf([
      sequence(moveBy(1, 1, 1), { ...rotateBy(1, 1), disabled: true }, fadeOut(1)),
      { target: "b", action: tween(1, "score", 0, 9) },
    ]);
    const groups = new Map(doc.project.clips[0].tracks.map((track) => [track.target, { tracks: [track] }]));
    const names = (blocks, nodes) =>
      curvesOf(doc, groups, blocks, new Set(nodes)).curves.map(({ node, property }) => `${node}.${property}`);
    expect(names([], ["a", "b"])).toEqual(["a.x", "a.y", "a.opacity", "b.score"]);
    expect(names([id(doc, "FadeOut")], [])).toEqual(["a.opacity"]);
  });

  test.each([
    [0, 255],
    [5, 5],
    [-0.003, 0.002],
    [1e9, 1e9 + 1],
    [-1e300, 1e300],
  ])("an axis holds %d to %d", (...values) => {
    for (const property of ["x", "rotation", "scaleX"])
      for (const steps of [2, 5, 8]) {
        const [axis] = axesFor([{ curve: curveOf(property), values }], steps).values();
        for (const value of values) expect(Math.abs(shareOn(axis, value) - 0.5)).toBeLessThan(0.501);
      }
  });

  test("thousands of blocks give points only where there is room", () => {
    const doc = docOf(sequence(...Array.from({ length: 3000 }, () => rotateBy(0.01, 1))));
    expect(gripsOf(doc, curveOf("rotation"))).toMatchObject({ isCrowded: true, points: [] });
    expect(gripsOf(doc, curveOf("rotation"), 1, 2).points).toHaveLength(101);
  });
});

describe("points", () => {
  const doc = docOf(sequence(moveBy(1, 100, 10), moveBy(1, 100, 10), scaleTo(1, 2, 2)));
  const middle = pointAt(doc, "x", 1);

  test("a value changes alone, or with the later ones", () => {
    const changed = withPointValue(doc, curveOf("x"), middle, 150);
    expect(pointsOf(changed, "x").join(" ")).toBe("0,0 1,150 2,200");
    expect(pointsOf(changed, "y")).toEqual(pointsOf(doc, "y"));
    expect(pointsOf(withPointValue(doc, curveOf("x"), middle, 150, true), "x").join(" ")).toBe("0,0 1,150 2,250");
  });

  test("a new time or a removal leaves the other points and properties", () => {
    const moved = withPointTime(doc, curveOf("x"), middle, 1.5);
    const removed = withoutPoint(doc, curveOf("x"), middle);
    expect(pointsOf(moved, "x").join(" ")).toBe("0,0 1.5,100 2,200");
    expect(pointsOf(removed, "x").join(" ")).toBe("0,0 2,200");
    for (const each of [moved, removed]) expect(pointsOf(each, "scaleX")).toEqual(pointsOf(doc, "scaleX"));
  });

  test("one stops a frame before its neighbour, or on it across a wait", () => {
    expect(pointsOf(withPointTime(doc, curveOf("x"), middle, 9), "x").join(" ")).toBe("0,0 1.9833,100 2,200");
    const paused = docOf(sequence(rotateBy(1, 10), delayTime(1), rotateBy(1, 10)));
    const closed = withPointTime(paused, curveOf("rotation"), pointAt(paused, "rotation", 2), 0);
    expect(shape(closed)).toBe("Sequence[RotateBy 1, RotateBy 2]");
  });

  test("one that is made level with the one before it stays, and can leave again", () => {
    const set = (before, value) => withPointValue(before, curveOf("rotation"), pointAt(before, "rotation", 2), value);
    const level = set(docOf(sequence(rotateBy(1, 10), rotateBy(1, 10))), 10);
    expect(pointsOf(level, "rotation").join(" ")).toBe("0,0 1,10 2,10");
    expect(pointsOf(set(level, 5), "rotation").join(" ")).toBe("0,0 1,10 2,5");
  });

  test("the first is the clip's starting pose, and not the rest pose", () => {
    const first = pointAt(doc, "x", 0);
    const changed = withPointValue(doc, curveOf("x"), first, -30);
    expect(pointsOf(changed, "x").join(" ")).toBe("0,-30 1,100 2,200");
    expect(changed.project.nodes).toBe(doc.project.nodes);
    expect(pointsOf(withoutPoint(changed, curveOf("x"), first), "x")).toEqual(pointsOf(doc, "x"));
    expect(() => withoutPoint(doc, curveOf("x"), first)).toThrow("this point stays");
  });

  test("in any graph, one goes to the value asked for or says why not", () => {
    let reached = 0;
    const check = (staged, nth) => {
      const property = ["rotation", "scaleY", "skewX", "opacity", "g", "x"].find(
        (each) => gripsOf(staged, curveOf(each)).points.length,
      );
      if (!property) return;
      const plot = plotOf(staged, property);
      const handles = plot.spans.flatMap((span) => handlesOf(plot, span));
      expect(handles.flatMap(({ time, value }) => [time, value]).every(Number.isFinite)).toBe(true);
      const point = plot.points[nth % plot.points.length];
      let changed;
      try {
        changed = withPointValue(staged, plot.curve, point, 77);
      } catch (error) {
        return void expect(asRefusal(error)).toBeInstanceOf(Refusal);
      }
      const shown = poseAt(changed, "a", point.time)[property];
      expect(["rotation", "skewX"].includes(property) ? (((shown % 360) + 540) % 360) - 180 : shown).toBeCloseTo(77, 2);
      reached++;
    };
    fc.assert(fc.property(stagedDocs({}), fc.nat(), check), runs(120));
    expect(reached).toBeGreaterThan(15);
  });

  test("a Tween of a game's own takes its from and its to", () => {
    const start = docOf(sequence(tween(1, "score", 5, 10), delayTime(1), tween(1, "score", undefined, 20)));
    const set = (before, time, value) =>
      withPointValue(before, curveOf("score"), pointAt(before, "score", time), value);
    const changed = set(set(start, 0, 1), 1, 7);
    expect(pointsOf(changed, "score").join(" ")).toBe("0,1 1,7 2,7 3,20");
    expect(shape(changed)).toBe(shape(start));
    expect(() => set(start, 2, 0)).toThrow("goes on from the value before it");
    expect(() => withoutPoint(start, curveOf("score"), pointAt(start, "score", 1))).toThrow("Delete its block");
  });

  test.each([
    ["“a” is locked", rotateBy(1, 9), { nodes: [{ id: "a", editor: { locked: true } }] }],
    ["overridden here by a RotateTo", spawn(rotateBy(1, 9), sequence(delayTime(0.5), rotateTo(1, 5))), {}],
    [
      "A Stagger or a Clip block",
      { target: "all", action: { type: "Stagger", each: 0.1, child: rotateBy(1, 9) } },
      { nodes: [{ id: "all", children: [{ id: "a" }] }] },
    ],
  ])("a fixed one says why: %s", (reason, tracks, more) => {
    const fixed = docOf(tracks, more);
    expect(() => withPointValue(fixed, curveOf("rotation"), pointAt(fixed, "rotation", 1), 0)).toThrow(reason);
  });
});

describe("handles", () => {
  const smooth = ["Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ"];

  test.each(["Linear", ...smooth.flatMap((name) => ["In", "Out", "InOut"].map((mode) => name + mode))])(
    "taking hold of %s hardly changes it",
    (ease) => {
      const [before, after] = [easing(ease), easing(withHandle(ease, easeHandles(ease)[0]))];
      expect(Math.max(...across.map((u) => Math.abs(before(u) - after(u))))).toBeLessThan(0.05);
    },
  );

  test.each([
    ["BackOut", 1.4, Math.max],
    ["BackIn", -0.4, Math.min],
    ["BackInOut", 1.4, Math.max],
  ])("%s swings as far as its handle", (type, y, furthest) => {
    const ease = withHandle(type, { kind: "overshoot", x: 0.5, y });
    expect(plain(ease)).toEqual({ type, overshoot: expect.any(Number) });
    expect(furthest(...across.map(easing(ease)))).toBeCloseTo(y, 2);
    expect(withHandle(ease, { kind: "overshoot", x: 0.5, y: 0.5 }).overshoot).toBe(0);
  });

  test.each(["BounceOut", "ElasticIn"])("%s keeps its bounces", (ease) => {
    expect(() => withHandle(ease, easeHandles(ease)[0])).toThrow(`No handle can shape ${ease}`);
  });

  test("an ease with a random setting is marked on its curve, and fixed", () => {
    const plot = plotOf(docOf(rotateBy(1, 100, { type: "In", rate: { random: [2, 2] } })), "rotation");
    expect(handlesOf(plot, plot.spans[0])).toMatchObject([
      { value: expect.closeTo(25, -0.5), fixed: expect.stringContaining("is a random range") },
    ]);
  });

  test.each([
    ["plain", (block) => sequence(delayTime(1), block)],
    ["sped up", (block) => ({ type: "Speed", speed: 2, child: block })],
    ["reversed", (block) => ({ type: "ReverseTime", child: block })],
    ["in an eased Sequence", (block) => eased(sequence(block, delayTime(1)), "QuadIn")],
  ])("the overshoot's lies on the curve's peak: %s", (_, wrap) => {
    const plot = plotOf(docOf(wrap(rotateBy(2, 100, { type: "BackOut", overshoot: 4 })), { version: 2 }), "rotation");
    const [{ time, value }] = handlesOf(plot, plot.spans[0]);
    expect(value).toBeCloseTo(Math.max(...plot.values), 1);
    expect(valueAt(plot, time)).toBeCloseTo(value, 0);
  });
});
