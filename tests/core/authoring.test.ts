import {
  callFunc,
  clip,
  createPlayer,
  delayTime,
  eased,
  loadProject,
  moveBy,
  moveTo,
  repeat,
  repeatForever,
  reverseTime,
  sequence,
  speed,
  stagger,
} from "@actionline/core";
import {
  ACTIONS,
  EASE_NAMES,
  easing,
  exportProject,
  jsonSchema,
  newAction,
  saveProject,
  trackTimer,
} from "@actionline/core/authoring";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runs } from "./graphs";
import { documentOf, projectWith, traces } from "./helpers";
import { ease } from "./reference/eases";

const validate = new Ajv({ strictTypes: false }).compile(jsonSchema());

describe("saveProject", () => {
  test("puts one action or node on a line", () => {
    expect(
      saveProject(projectWith(sequence(moveBy(1, 2, 3), delayTime(1)), { nodes: [{ id: "a", x: undefined }] })),
    ).toBe(`{
  "format": "actionline",
  "version": 1,
  "nodes": [
    { "id": "a" }
  ],
  "clips": [
    {
      "name": "main",
      "tracks": [
        {
          "target": "a",
          "action": {
            "type": "Sequence",
            "children": [
              { "type": "MoveBy", "duration": 1, "x": 2, "y": 3 },
              { "type": "DelayTime", "duration": 1 }
            ]
          }
        }
      ]
    }
  ]
}
`);
  });

  const expectRoundTrip = (project) => {
    expect(JSON.stringify(loadProject(saveProject(project)))).toBe(JSON.stringify(project));
  };

  test("keeps every trace, and any JSON as data, in key order", () => {
    for (const { project } of traces()) expectRoundTrip(project);
    fc.assert(
      fc.property(fc.jsonValue(), (data) => expectRoundTrip(projectWith(callFunc("e", data)))),
      runs(300),
    );
  });

  test("keeps a long data URI, the deepest nesting, and a field named __proto__", () => {
    expectRoundTrip(documentOf([], { assets: [{ id: "big", uri: `data:image/png;base64,${"A".repeat(5e6)}` }] }));
    expectRoundTrip(projectWith(Array.from({ length: 255 }).reduce((inner) => repeat(inner, 1), delayTime(1))));
    expectRoundTrip({ ...documentOf([]), ...JSON.parse('{ "__proto__": { "a": 1 } }') });
  });

  test("an export leaves out the editor's settings", () => {
    expect(JSON.parse(exportProject(documentOf([], { editor: { frameRate: 30 } })))).toEqual(documentOf([]));
  });
});

describe("trackTimer", () => {
  const timed = (action, more, seed, nth) => {
    const project = projectWith(action, more);
    return trackTimer(project, project.clips[0], seed)(project.clips[0].tracks[0], nth);
  };

  test("gives the times of the very actions, after every Speed", () => {
    const move = moveBy({ param: "time" }, 5, 0);
    const loop = repeat(reverseTime(move), 3);
    const [, sped, endless, never] = timed(sequence(delayTime(1), speed(loop, 2), repeatForever(move), move), {
      params: { time: 4 },
    }).parts;
    expect(sped.parts[0]).toMatchObject({ start: 0, length: 6, period: 2, laps: 3, parts: [{ reversed: true }] });
    expect([sped.start, endless.start, endless.length, never.start]).toEqual([1, 7, Infinity, Infinity]);
    expect(never.action).toBe(move);
    expect(never).toMatchObject({ node: "a", drives: ["x"], parts: [] });
  });

  test("expands a Stagger, and undoes a container's ease", () => {
    const nodes = [{ id: "a", children: [{ id: "b" }, { id: "c" }] }];
    const { parts, unease } = timed(eased(stagger(1, delayTime(3)), "QuadIn"), { nodes });
    expect(parts.map(({ node, start }) => [node, start])).toEqual([
      ["b", 0],
      ["c", 1],
    ]);
    expect(unease(1)).toBeCloseTo(2, 9);
  });

  test("draws the numbers that a player does", () => {
    const wait = delayTime({ random: [1, 9] });
    expect(timed(wait, {}, 5, 1).length).toBe(createPlayer(projectWith([sequence(), wait]), { seed: 5 }).duration);
  });

  test("names a fault from the track", () => {
    expect(() => timed(moveTo(1, { param: "p" }, 0))).toThrow('$.action.x.param: unknown parameter "p"');
  });
});

test.each([...ACTIONS.values()])("a new $type loads, plays and fits the schema", ({ type, summary, group }) => {
  const action = newAction(type, { node: "b", clip: "other", asset: "coin" });
  const project = projectWith(action, { version: 2, params: { value: 1 }, clips: [{ name: "other", tracks: [] }] });
  const player = createPlayer(loadProject(project));
  player.step(0.3);
  expect(Object.values(player.pose("a"))).not.toContain(Number.NaN);
  expect([action.type, validate(project), !!summary, !!group]).toEqual([type, true, true, true]);
});

test.each(EASE_NAMES.filter((name) => name !== "Linear"))("easing(%s) is the reference's curve", (name) => {
  for (let i = 0; i <= 44; i++) expect(easing(name)(i / 44)).toBeCloseTo(ease(name, i / 44), 9);
});

describe("the schema", () => {
  test("accepts every trace, and the Reuse forms", () => {
    expect(traces().filter(({ project }) => !validate(project))).toEqual([]);
    const reuse = [
      moveBy({ param: "p", times: 2 }, { random: [0, 1] }, undefined),
      clip("c", { params: { p: "text" } }),
    ];
    expect(validate(projectWith(reuse, { params: { p: 1 }, extra: true }))).toBe(true);
  });

  test.each([
    { type: "MoveBi", duration: 1, x: 1 },
    { type: "MoveBy", x: 1 },
    { type: "MoveBy", duration: 1 },
    { type: "MoveBy", duration: -1, x: 1 },
    { type: "MoveBy", duration: 1, x: "1" },
    { type: "MoveBy", duration: 1, x: 1, ease: "BakOut" },
    { type: "MoveBy", duration: 1, x: 1, ease: { type: "In" } },
    { type: "Repeat", times: 1.5, child: { type: "Show" } },
    { type: "Sequence", children: [{ type: "FadeTo", duration: 1, opacity: 300 }] },
    { type: "CatmullRomBy", duration: 1, points: [[1]] },
    { duration: 1 },
  ])("rejects %j, as the loader does", (action) => {
    expect(validate(projectWith(action))).toBe(false);
    expect(() => loadProject(projectWith(action))).toThrow("$.clips[0].tracks[0].action");
  });

  test.each([{ version: 3 }, { nodes: [{}] }, { nodes: [{ id: "a", kind: "star" }] }, { clips: [{ name: "m" }] }])(
    "rejects a file with %j",
    (part) => {
      expect(validate(documentOf([], part))).toBe(false);
    },
  );
});
