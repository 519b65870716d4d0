import { createPlayer, FormatError, loadProject, moveBy, sequence, tween } from "@actionline/core";
import { saveProject } from "@actionline/core/authoring";
import { describe, expect, test } from "vitest";
import { documentOf, play, projectWith } from "./helpers";

const ACTION = "$.clips[0].tracks[0].action";
const move = { type: "MoveBy", duration: 1, x: 10 };
const forever = { type: "RepeatForever", child: move };

function faultOf(source) {
  try {
    loadProject(source);
  } catch (error) {
    expect(error).toBeInstanceOf(FormatError);
    expect(error.message).toBe(`${error.path}: ${error.reason}`);
    return error.message;
  }
  return "loaded";
}

describe("an action's fault is named with its path and cause", () => {
  test.each([
    [{ ...move, type: "MoveBi" }, '.type: unknown action type "MoveBi"; did you mean "MoveBy"?'],
    [{ ...move, type: "moveby" }, '.type: unknown action type "moveby"; did you mean "MoveBy"?'],
    [{ type: "Delay", duration: 1 }, '.type: unknown action type "Delay"; did you mean "DelayTime"?'],
    [{ type: "Teleport" }, '.type: unknown action type "Teleport"'],
    [{ type: "constructor" }, '.type: unknown action type "constructor"'],
    [{ tpye: "Show" }, '.type: is missing; found "tpye", did you mean "type"?'],
    [{ type: "MoveBy", duraton: 1, x: 1 }, '.duration: is missing; found "duraton", did you mean "duration"?'],
    [{ type: "RotateBy", duration: 1 }, ".angle: is missing"],
    [{ type: "MoveBy", duration: 1 }, ".x: is missing: it must be a number, unless y is given"],
    [{ ...move, ease: "BakOut" }, '.ease: unknown ease "BakOut"; did you mean "BackOut"?'],
    [{ ...move, ease: "easeOutBack" }, '.ease: unknown ease "easeOutBack"; did you mean "BackOut"?'],
    [{ ...move, ease: { type: "ElastcOut" } }, '.ease.type: unknown ease "ElastcOut"; did you mean "ElasticOut"?'],
    [{ ...move, ease: "In" }, '.ease: must be an object with its parameters, but is "In"'],
    [{ ...move, ease: null }, ".ease: must be a name, but is null"],
    [{ ...move, ease: { type: "In", rate: 0 } }, ".ease.rate: must be above 0, but is 0"],
    [{ ...move, ease: { type: "CubicBezier", points: [2, 0, 1, 1] } }, ".ease.points[0]: must be at most 1, but is 2"],
    [{ ...move, duration: -1 }, ".duration: must be 0 or more, not negative, but is -1"],
    [{ ...move, duration: "1" }, '.duration: must be a number, but is "1"'],
    [{ ...move, x: Number.NaN }, ".x: must be a finite number within ±1e15, but is NaN"],
    [{ ...move, x: Infinity }, ".x: must be a finite number within ±1e15, but is Infinity"],
    [{ ...move, disabled: "yes" }, '.disabled: must be true or false, but is "yes"'],
    [{ type: "FadeTo", duration: 1, opacity: 256 }, ".opacity: must be at most 255, but is 256"],
    [{ type: "Repeat", times: 1.5, child: move }, ".times: must be a whole number, but is 1.5"],
    [{ type: "Speed", speed: 0, child: move }, ".speed: must be above 0, but is 0"],
    [{ type: "Sequence", children: [move, null] }, ".children[1]: must be an object, but is null"],
    [{ type: "Spawn", children: move }, ".children: must be a list, but is an object"],
    [{ type: "Targeted", target: "c", child: move }, '.target: unknown node "c" (known: "a", "b")'],
    [{ type: "Follow", target: "b", bounds: [0, 0, -1, 5] }, ".bounds[2]: must be 0 or more, not negative, but is -1"],
    [{ type: "CatmullRomBy", duration: 1, points: [] }, ".points: must be at least one point, but is a list of 0"],
    [
      { type: "CatmullRomBy", duration: 1, points: [[1]] },
      ".points[0]: must be a list of 2 numbers, but is a list of 1",
    ],
    [{ type: "Animate", frames: [1], frameDuration: 1 }, ".frames[0]: must be text, but is 1"],
    [
      { type: "Tween", duration: 1, property: "visible", to: 1 },
      '.property: must be the name of a number, but is "visible"',
    ],
    [{ type: "ReverseTime", child: forever }, ".child: ReverseTime cannot hold an endless action"],
    [{ ...forever, ease: "QuadIn" }, ".ease: an endless action cannot have an ease"],
    [{ type: "Follow", target: "b", ease: "QuadIn" }, ".ease: an endless action cannot have an ease"],
    [{ ...move, x: { param: "far" } }, '.x.param: unknown parameter "far"'],
    [{ ...move, duration: { random: [-1, 1] } }, ".duration.random[0]: must be 0 or more, not negative, but is -1"],
    [{ ...move, x: { random: [{ param: "p" }, 1] } }, ".x.random[0]: must be a number, but is an object"],
    [{ type: "Clip", clip: "mian" }, '.clip: unknown clip "mian" (known: "main"); did you mean "main"?'],
    [{ type: "Clip", clip: "main" }, '.clip: cycle: clip "main" plays itself'],
  ])("%j", (action, message) => {
    expect(faultOf(projectWith(action))).toBe(ACTION + message);
  });
});

describe("so is a document's", () => {
  const base = documentOf([]);
  test.each([
    ["", "$: the file is empty"],
    ["[]", "$: not an Actionline file: it must be an object, but is a list of 0"],
    [null, "$: not an Actionline file: it must be an object, but is null"],
    [{ ...base, format: "lottie" }, '$.format: not an Actionline file: it must be "actionline", but is "lottie"'],
    [{ ...base, version: 3, nodes: 7 }, "$.version: version 3 is newer than this release reads; update Actionline"],
    [{ ...base, version: "1" }, '$.version: must be 1 or 2, but is "1"'],
    [{ format: "actionline", version: 1, clips: [] }, "$.nodes: is missing: it must be a list"],
    [
      { format: "actionline", version: 1, nodes: [], clps: [] },
      '$.clips: is missing; found "clps", did you mean "clips"?',
    ],
    [{ ...base, nodes: [{ id: "a", children: [{ id: "a" }] }] }, '$.nodes[0].id: duplicate id "a"'],
    [{ ...base, nodes: [{ id: "" }] }, '$.nodes[0].id: must be a name, but is ""'],
    [{ ...base, nodes: [{ id: "a", x: { random: [0, 1] } }] }, "$.nodes[0].x: must be a number, but is an object"],
    [{ ...base, nodes: [{ id: "a", frame: 3 }] }, "$.nodes[0].frame: must be a frame's name or null, but is 3"],
    [{ ...base, stage: { width: 0, height: 1 } }, "$.stage.width: must be above 0, but is 0"],
    [{ ...base, clips: [base.clips[0], { name: "main", tracks: [] }] }, '$.clips[1].name: duplicate name "main"'],
    [
      { ...base, clips: [{ name: "m", params: { "a b": null }, tracks: [] }] },
      '$.clips[0].params["a b"]: must be a number, but is null',
    ],
    [
      documentOf([{ target: "hreo", action: move }], { nodes: [{ id: "hero" }] }),
      '$.clips[0].tracks[0].target: unknown node "hreo" (known: "hero"); did you mean "hero"?',
    ],
    [
      JSON.stringify(projectWith({ ...move, x: 7 })).replace("7", "1e999"),
      `${ACTION}.x: must be a finite number within ±1e15, but is Infinity`,
    ],
  ])("%#: $1", (source, message) => {
    expect(faultOf(source)).toBe(message);
  });

  test("a syntax error has its line and column", () => {
    expect(faultOf('{\r\n  "format": "actionline",\r\n}')).toMatch(/^\$: not valid JSON at line 3, column 1: /);
  });

  test("a clip's parameters are plain numbers even after an action has been checked", () => {
    const late = { name: "late", tracks: [{ target: "a", action: move }], params: { p: { random: [0, 1] } } };
    expect(faultOf(projectWith(move, { clips: [late] }))).toBe(
      "$.clips[1].params.p: must be a number, but is an object",
    );
  });
});

describe("what is fine", () => {
  test("a byte-order mark and CRLF", () => {
    const text = `\uFEFF${JSON.stringify(projectWith(move), null, 2).replaceAll("\n", "\r\n")}\r\n`;
    expect(loadProject(text)).toEqual(projectWith(move));
  });

  test("clips before nodes", () => {
    const { clips, ...rest } = projectWith(move);
    expect(createPlayer(loadProject({ clips, ...rest })).duration).toBe(1);
  });

  test("unknown fields, which a save keeps", () => {
    const project = projectWith(
      { ...move, note: { by: ["me"] }, toString: 3, kind: { kind: "x" } },
      { nodes: [{ id: "a", locked: true, constructor: {} }], plugin: { depth: [[1]] } },
    );
    expect(JSON.parse(saveProject(loadProject(JSON.stringify(project))))).toEqual(project);
  });

  test("a frozen project", () => {
    const project = JSON.parse(JSON.stringify(projectWith(sequence(moveBy(1, { random: [4, 4] }, 0)))), (_, value) =>
      Object.freeze(value),
    );
    const player = createPlayer(loadProject(project));
    player.finish();
    expect(player.pose("a").x).toBe(4);
  });
});

describe.each(["__proto__", "constructor", "toString", "hasOwnProperty"])("the name %s does no harm", (name) => {
  const inherited = Object.getOwnPropertyDescriptors(Object.prototype);
  const record = (value) => Object.fromEntries([[name, value]]);

  test("as a node, a clip and a parameter", () => {
    const inner = { name, params: record(5), tracks: [{ target: name, action: moveBy(1, { param: name }, 0) }] };
    const use = { type: "Clip", clip: name, params: record(7), targets: record("b") };
    const tracks = [
      { target: name, action: { type: "Clip", clip: name } },
      { target: name, action: use },
    ];
    const player = play(tracks, { nodes: [{ id: name }, { id: "b" }], clips: [inner], targets: {} });
    expect([player.at(1, name).x, player.pose("b").x]).toEqual([5, 7]);
    expect(Object.getOwnPropertyDescriptors(Object.prototype)).toEqual(inherited);
  });

  test("as a property", () => {
    const target = {};
    const player = play(tween(1, name, undefined, 8), { targets: { a: target } });
    expect(Object.getOwnPropertyDescriptor(player.at(0.5), name).value).toBe(4);
    expect(Object.getPrototypeOf(target)).toBe(Object.prototype);
  });

  test("as something that does not exist", () => {
    expect(() => play(moveBy(1, { param: name }, 0))).toThrow(`unknown parameter "${name}"`);
    expect(() => play(move, { given: record(1) })).toThrow(`unknown parameter "${name}"`);
    expect(() => play(move).pose(name)).toThrow(`unknown node "${name}"`);
  });
});

describe("a player refuses", () => {
  test.each([
    ["seek", Number.NaN, "time must be a finite number of seconds, but is NaN"],
    ["seek", "1", 'time must be a finite number of seconds, but is "1"'],
    ["seek", undefined, "time must be a finite number of seconds, but is undefined"],
    ["step", Number.NaN, "dt must be a finite number of seconds, but is NaN"],
    ["step", -0.1, "dt must be 0 or more (seek goes back), but is -0.1"],
    ["update", Number.NaN, "progress must be a number from 0 to 1, but is NaN"],
  ])("%s(%s), and stays where it was", (method, value, message) => {
    const player = play(move);
    player.seek(0.5);
    expect(() => player[method](value)).toThrow(new RangeError(message));
    expect([player.time, player.pose("a").x]).toEqual([0.5, 5]);
  });

  test("names that the project does not have", () => {
    expect(() => play(move, { clip: "man" })).toThrow('unknown clip "man" (known: "main"); did you mean "main"?');
    expect(() => play(move, { targets: { c: {} } })).toThrow('targets: unknown node "c" (known: "a", "b")');
    expect(() => createPlayer(loadProject(documentOf([], { clips: [] })))).toThrow("the project has no clips");
  });
});
