import { callFunc, delayTime, loadProject, moveBy, rotateBy, rotateTo, sequence, speed } from "@actionline/core";
import { chooseClips, exportProject } from "@actionline/core/authoring";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { projects, runs, times } from "../core/graphs";
import { expectSamePose, playProject, projectWith, traces } from "../core/helpers";

const exported = (project) => loadProject(exportProject(project));
const exportedAction = (action, more) => exported(projectWith(action, more)).clips[0].tracks[0].action;

function mapJson(value, change) {
  if (Array.isArray(value)) return value.map((item) => mapJson(item, change));
  if (typeof value !== "object" || !value) return value;
  const inner = Object.entries(value).map(([key, each]) => [key, key === "data" ? each : mapJson(each, change)]);
  return Object.fromEntries(change(inner));
}

describe("the order of keys", () => {
  test("does not depend on the project's, and exporting an export changes nothing", () => {
    for (const { project } of traces()) {
      const text = exportProject(project);
      expect(exportProject(mapJson(project, (entries) => entries.toReversed()))).toBe(text);
      expect(exportProject(loadProject(text))).toBe(text);
    }
  });

  test("puts names first and children last, and unknown keys in order", () => {
    const action = { zeta: { b: 1, a: 2 }, child: delayTime(1), alpha: 1, ease: "SineIn", times: 2, type: "Repeat" };
    expect(JSON.stringify(exportedAction(action))).toBe(
      '{"type":"Repeat","times":2,"ease":"SineIn","child":{"type":"DelayTime","duration":1},"alpha":1,"zeta":{"a":2,"b":1}}',
    );
  });

  test("keeps a field or a parameter named __proto__", () => {
    const odd = JSON.parse('{ "__proto__": 5 }');
    const project = exported({ ...projectWith(moveBy(1, { param: "__proto__" }, 0), { params: odd }), ...odd });
    expect([Object.hasOwn(project, "__proto__"), playProject(project).at(1).x]).toEqual([true, 5]);
  });

  test("does not change which parameter gets which random number", () => {
    const inner = {
      name: "inner",
      params: { x: 0, y: 0 },
      tracks: [{ target: "a", action: moveBy(1, { param: "x" }, { param: "y" }) }],
    };
    const params = { y: { random: [0, 100] }, x: { random: [0, 100] } };
    const project = projectWith({ type: "Clip", clip: "inner", params }, { clips: [inner] });
    expect(playProject(exported(project)).at(1)).toEqual(playProject(project).at(1));
  });
});

describe("numbers", () => {
  test("lose arithmetic's noise", () => {
    expect(exportedAction(moveBy(0.1 + 0.2, 100 / 3, 100 * Math.cos(Math.PI / 2)))).toEqual(moveBy(0.3, 33.333333, 0));
    expect(exportedAction(rotateBy(1 / 3, { random: [0.1 + 0.7, 1.1 * 3] }))).toEqual(
      rotateBy(0.333333333333, { random: [0.8, 3.3] }),
    );
    const { nodes } = exported(projectWith([], { nodes: [{ id: "a", x: 123456.70000000001, scaleX: 1.1 * 1.1 }] }));
    expect(nodes).toEqual([{ id: "a", x: 123456.7, scaleX: 1.21 }]);
  });

  test("stay as they are in a CallFunc's data and in unknown fields", () => {
    const action = { ...callFunc("e", { z: 0.1 + 0.2, a: [1 / 3] }), mine: 0.1 + 0.2 };
    expect(JSON.stringify(exportedAction(action))).toBe(JSON.stringify(action));
  });

  test("never become 0 where that is refused, and never send a turn the other way", () => {
    expect(exportedAction(speed(delayTime(0), 1e-15)).speed).toBe(1e-15);
    const project = projectWith(rotateTo(1, 180), { nodes: [{ id: "a", rotation: -1e-7 }] });
    expect(playProject(exported(project)).at(1).rotation).toBeCloseTo(-180);
  });

  test("play as before in any graph", () => {
    const MEASURES = ["x", "y", "angle", "height", "duration", "opacity"];
    const thirds = (entries) =>
      entries.map(([key, value]) => [key, MEASURES.includes(key) && typeof value === "number" ? value / 3 : value]);
    fc.assert(
      fc.property(projects(), times, (round, moments) => {
        const project = mapJson(round, thirds);
        const [before, after] = [playProject(project), playProject(exported(project))];
        for (const time of moments) expectSamePose(after.at(time / 3), before.at(time / 3));
      }),
      runs(200),
    );
  });
});

describe("chosen clips", () => {
  const clip = (name, ...actions) => ({ name, tracks: [{ target: "a", action: sequence(...actions) }] });
  const plays = (name) => ({ type: "Clip", clip: name });
  const shows = (frame) => ({ type: "Animate", frames: [frame], frameDuration: 1 });
  const sounds = (asset) => ({ type: "Sound", asset });
  const project = projectWith([], {
    nodes: [{ id: "a", frame: "rest" }],
    clips: [
      clip("leaf", shows({ frame: "run", units: 2 }), sounds("step")),
      clip("middle", { ...plays("leaf"), disabled: true }),
      clip("top", plays("middle")),
      clip("other", shows("jump"), sounds("boing")),
      { ...clip("any", shows({ param: "face" })), params: { face: "rest" } },
    ],
    assets: ["rest.png", "run.png", "jump.png", "spare.png", "step.wav", "boing.ogg", "unused.mp3"].map((uri) => ({
      id: uri.split(".")[0],
      uri,
    })),
  });
  const contents = (...names) => {
    const { clips, assets } = exported(chooseClips(project, names));
    return [clips.map(({ name }) => name).join(" "), assets.map(({ id }) => id).join(" ")];
  };

  test("come first, bring the clips that they play, and leave out what only others use", () => {
    expect(contents("top")).toEqual(["top middle leaf", "rest run step unused"]);
  });

  test("keep all art if a parameter names a frame", () => {
    expect(contents("any", "main")).toEqual(["main any", "rest run jump spare unused"]);
  });

  test("must exist", () => {
    expect(() => chooseClips(project, ["tpo"])).toThrow('did you mean "top"?');
  });
});

test("pasted source stays out of an export", () => {
  expect(exportedAction({ ...callFunc("done"), code: { language: "js", source: "secret()" } })).toEqual(
    callFunc("done"),
  );
  expect(exportedAction({ ...callFunc("done"), code: 7 }).code).toBe(7);
});
