import { callFunc, createAnimator, delayTime, loadProject, moveBy, repeatForever, sequence } from "@actionline/core";
import {
  animatorParams,
  chooseClips,
  exportProject,
  inNewestVersion,
  jsonSchema,
  openProject,
  replay,
  saveProject,
} from "@actionline/core/authoring";
import { lintMachines } from "@actionline/core/lint";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { animate, fileOf, machineOf, newTarget } from "./fixtures";

const CLIPS = {
  move: { markers: [{ name: "half", time: 0.5 }], tracks: { a: moveBy(1, 10, 0) } },
  bob: {
    loop: true,
    markers: [{ name: "top", time: 0.5 }],
    tracks: { a: sequence(moveBy(0.5, 0, 8), callFunc("top"), moveBy(0.5, 0, -8)) },
  },
  wait: { params: { time: 1 }, tracks: { a: delayTime({ param: "time" }) } },
  snap: { type: "Place", x: 0, y: 0 },
  spin: repeatForever(moveBy(1, 1, 0)),
};
const fileWith = (states, more?) => fileOf(CLIPS, [machineOf(states, more)]);
const stars = (is, value) => ({ param: "stars", is, value });

describe("a machine", () => {
  test("tries the state's own transitions, then its own, and ignores a signal that neither takes", () => {
    const states = {
      one: { on: { go: [{ to: "two", if: stars(">=", 2) }] } },
      two: { on: { back: "one" } },
      three: {},
    };
    const stateAfter = (value, signal) => {
      const { animator } = animate(fileWith(states, { on: { go: "three" } }), { params: { stars: value } });
      animator.send(signal);
      return animator.state("m");
    };
    expect([stateAfter(2, "go"), stateAfter(1, "go"), stateAfter(undefined, "go"), stateAfter(2, "back")]).toEqual([
      "two",
      "three",
      "three",
      "one",
    ]);
  });

  test("starts with no mix, and mixes out of a state that has no clip", () => {
    const { animator, a } = animate(fileWith({ on: { clip: "snap", on: { go: "off" } }, off: { on: { go: "on" } } }));
    expect(a.x).toBe(0);
    for (const midway of [50, 50]) {
      animator.send("go");
      animator.step(0.05);
      expect(a.x).toBeCloseTo(midway);
      animator.step(1);
    }
  });

  test.each([
    ["move", "end", 0.2, 1],
    ["move", "half", 0.2, 0.5],
    ["move", "half", 0.7, 0.7],
    ["move", "top", 0.2, 1],
    ["move", "end", 3, 3],
    ["bob", "end", 2.2, 3],
    ["bob", "top", 2.7, 3.5],
    ["spin", "end", 2.2, 3],
  ])("in %s, a wait for %s from %d s is over at %d s", (clip, wait, sent, time) => {
    const file = fileWith({ one: { clip }, two: { clip: "bob" } }, { on: { go: { to: "two", wait } } });
    const switches = replay(loadProject(file), [{ time: sent, send: "go" }]).switches(10);
    expect(switches[1]).toMatchObject({ time, state: "two", fromState: "one", cause: "signal", signal: "go" });
  });

  test("a transition that waits comes before `next`, and gives way to a later one", () => {
    const on = { later: { to: "two", wait: "end" }, now: "four" };
    const file = loadProject(fileWith({ one: { clip: "move", on, next: "three" }, two: {}, three: {}, four: {} }));
    const stateAfter = (...signals) =>
      replay(
        file,
        signals.map((send) => ({ time: 0.1, send })),
      )
        .switches(5)
        .map(({ state }) => state);
    expect([stateAfter(), stateAfter("later"), stateAfter("later", "now")]).toEqual([
      ["one", "three"],
      ["one", "two"],
      ["one", "four"],
    ]);
  });

  test("a ring that only a parameter leaves with no length is refused when it is entered", () => {
    const { animator } = animate(fileWith({ one: { clip: "wait", next: "one" } }));
    animator.set("time", 0);
    expect(() => animator.step(2)).toThrow('the state "one" of the machine "m" is in a ring of "next" transitions');
    animator.step(1);
    expect(animator.time).toBe(3);
  });

  test("any text is a name", () => {
    const machine = '{"name":"__proto__","start":"","states":[{"name":"x"}]}';
    const states =
      '[{"name":"constructor","on":{"__proto__":{"to":"__proto__","if":{"param":"__proto__","is":"==","value":1}}}},{"name":"__proto__"}]';
    const machines = [{ ...JSON.parse(machine), start: "constructor", states: JSON.parse(states) }];
    const animator = createAnimator(loadProject(exportProject(fileOf({}, machines))));
    animator.send("__proto__");
    expect(animator.state("__proto__")).toBe("constructor");
    animator.set("__proto__", 1);
    animator.send("__proto__");
    expect(animator.state("__proto__")).toBe("__proto__");
  });
});

describe("loading", () => {
  const at = "$.machines[0]";
  const first = `${at}.states[0]`;
  test.each([
    [{ idle: {} }, { start: "idel" }, `${at}.start: unknown state "idel" (known: "idle"); did you mean "idle"?`],
    [{ idle: {} }, { start: undefined }, `${at}.start: is missing`],
    [{ idle: {} }, { mix: -1 }, `${at}.mix: must be 0 or more`],
    [{ idle: {} }, { on: { "a b": ["idle", { to: "x" }] } }, `${at}.on["a b"][1].to: unknown state "x"`],
    [{ idle: {} }, { states: [{ name: "idle" }, { name: "idle" }] }, `${at}.states[1].name: duplicate name "idle"`],
    [{ idle: { clip: "mvoe" } }, {}, `${first}.clip: unknown clip "mvoe"`],
    [{ idle: { next: 3 } }, {}, `${first}.next: must be a state's name or an object, but is 3`],
    [{ idle: { next: { too: "idle" } } }, {}, `${first}.next.to: is missing`],
    [{ idle: { from: "curent" } }, {}, 'did you mean "current"?'],
    [{ idle: { clip: "wait", params: { tiem: 1 } } }, {}, `${first}.params: unknown parameter "tiem"`],
    [{ idle: { clip: "wait", params: { time: { param: "x" } } } }, {}, `${first}.params.time: must be a number`],
    [
      { idle: { clip: "move", on: { go: { to: "idle", wait: "hlaf" } } } },
      {},
      `${first}.on.go.wait: unknown marker "hlaf" (known: "end", "half"); did you mean "half"?`,
    ],
    [{ idle: { on: { go: { to: "idle", if: stars("=", 1) } } } }, {}, `${first}.on.go.if.is: unknown`],
    [
      { idle: { on: { go: { to: "idle", if: stars("<", "b") } } } },
      {},
      `${first}.on.go.if.value: must be a number for <`,
    ],
    [
      { idle: { next: "idle" } },
      {},
      `${first}.next: a ring of "next" transitions with no length would never end: "idle" → "idle"`,
    ],
    [
      {
        in: { next: "a" },
        a: { clip: "snap", next: [{ to: "in", if: stars(">", 1) }, "b"] },
        b: { clip: "wait", params: { time: 0 }, next: "a" },
      },
      {},
      '"a" → "b" → "a"',
    ],
  ])("refuses %j %j", (states, more, message) => {
    expect(() => loadProject(fileWith(states, more))).toThrow(message);
  });

  test("takes a ring with some length, and a long chain with none", () => {
    expect(() => loadProject(fileWith({ a: { next: "b" }, b: { clip: "move", next: "a" } }))).not.toThrow();
    const chain = Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [`s${i}`, { next: `s${i + 1}` }]));
    const { animator } = animate(fileWith({ ...chain, s3000: {} }));
    animator.step(0);
    expect(animator.state("m")).toBe("s3000");
  });

  test.each([
    [{ time: -1, send: "go" }, "inputs[0].time: must be 0 or more"],
    [{ time: 1, sned: "go" }, 'inputs[0]: unknown input "sned"'],
    [{ time: 1, set: "stars" }, "inputs[0].value: is missing"],
    [{ time: 1, send: "go", play: "move" }, 'has both "send" and "play"'],
  ])("the editor refuses a take with %j", (input, message) => {
    const file = fileOf({}, [], { editor: { takes: [{ name: "one", inputs: [input] }] } });
    expect(() => openProject(file)).toThrow(message);
  });
});

describe("saving", () => {
  const takes = [
    {
      name: "one",
      inputs: [
        { time: 0, send: "gone" },
        { time: 1, set: "stars", value: 2 },
        { time: 1, play: "move", mix: 0 },
      ],
    },
  ];
  const whole = {
    ...fileWith({
      idle: { editor: { x: 1, y: 2 }, on: { z: "idle", a: [{ if: stars("<", 0.1 + 0.2), to: "idle" }] }, clip: "bob" },
    }),
    nodes: [{ id: "a", signals: { click: "a", over: "z" } }],
    editor: { takes },
  };
  const plain = (more) => fileOf({}, undefined, more);
  const versionOf = (text) => JSON.parse(text).version;

  test("keeps everything, and the schema agrees with the loader", () => {
    expect(openProject(saveProject(whole))).toEqual(whole);
    const fits = new Ajv({ strict: false }).compile(jsonSchema());
    const wrong = [
      fileWith({ idle: { next: 3 } }),
      plain({ nodes: [{ id: "a", signals: { up: 1 } }] }),
      plain({ editor: { takes: [{ name: "", inputs: [{ time: 0 }] }] } }),
    ];
    expect([whole, ...wrong, ...wrong.map((file) => ({ ...file, version: 1 }))].map((file) => fits(file))).toEqual([
      true,
      false,
      false,
      false,
      true,
      true,
      true,
    ]);
  });

  test("an export has one order of keys, and nothing of the editor's", () => {
    const { machines, nodes, editor } = JSON.parse(exportProject(whole));
    const on = { a: [{ to: "idle", if: stars("<", 0.3) }], z: "idle" };
    expect(JSON.stringify([machines[0].states, nodes[0].signals, editor])).toBe(
      JSON.stringify([[{ name: "idle", clip: "bob", on }], { over: "z", click: "a" }, null]),
    );
  });

  test("each of the three makes a file version 2, unless it is empty", () => {
    const using = [{ machines: [machineOf({ idle: {} })] }, { nodes: whole.nodes }, { editor: { takes } }];
    expect(using.map((more) => versionOf(saveProject(plain(more))))).toEqual([2, 2, 2]);
    expect(versionOf(exportProject(plain({ editor: { takes } })))).toBe(1);
    expect(
      versionOf(saveProject(plain({ machines: [], nodes: [{ id: "a", signals: {} }], editor: { takes: [] } }))),
    ).toBe(1);
  });

  test("in a version 1 file they are the game's own data", () => {
    const old = plain({ version: 1, machines: ["lathe"], nodes: [{ id: "a", signals: 3 }], editor: { takes: "two" } });
    expect(createAnimator(openProject(old)).layers()).toEqual([]);
    expect(lintMachines(old)).toEqual([]);
    expect(JSON.parse(saveProject(openProject(inNewestVersion(old))))).toEqual(old);
    expect(chooseClips(old, []).machines).toEqual(["lathe"]);
  });

  test("chosen clips keep a machine only if they are all of its own", () => {
    expect(["bob", "move"].map((name) => loadProject(chooseClips(whole, [name])).machines.length)).toEqual([1, 0]);
  });
});

describe("lint", () => {
  const found = (file) =>
    lintMachines(loadProject(file)).map(({ code, state, node }) => `${code} ${state ?? node ?? "m"}`);
  const back = { on: { back: "a" } };

  test.each([
    [{ a: { clip: "bob", on: { go: "b" } }, b: { clip: "move", next: "a" } }, {}, []],
    [{ a: { clip: "bob" } }, {}, []],
    [{ a: { on: { go: "b" } }, b: { on: { go: "b" } }, c: back }, {}, ["dead-end b", "unreachable-state c"]],
    [{ a: { on: { go: "b" } }, b: { final: true } }, {}, []],
    [{ a: {}, b: back }, { on: { go: "b" } }, []],
    [{ a: { on: { go: "a" } }, b: back }, { on: { go: "b" } }, ["dead-end a", "unreachable-state b"]],
    [{ a: { on: { go: ["b", "c"] } }, b: back, c: back }, {}, ["never-taken a", "unreachable-state c"]],
    [{ a: { clip: "spin", next: "b" }, b: back }, {}, ["dead-end a", "never-taken a", "unreachable-state b"]],
    [{ a: { clip: "move", loop: true } }, {}, ["open-loop a"]],
    [{ a: { clip: "spin", loop: true } }, {}, ["endless-lap a"]],
    [
      { a: { nxet: "a", on: { go: { to: "a", wiat: "end" } } } },
      { additve: true },
      ["unknown-field m", "unknown-field a", "unknown-field a"],
    ],
  ])("of %j %j gives %j", (states, more, expected) => {
    expect(found(fileWith(states, more))).toEqual(expected);
  });

  test("names a node's signal that no machine takes", () => {
    const file = {
      ...fileWith({ a: { on: { press: "a" } } }),
      nodes: [{ id: "a", signals: { down: "pres", up: "press", hover: "x" } }],
    };
    expect(lintMachines(loadProject(file)).map(({ message }) => message)).toEqual([
      'The pointer has no "hover"; it has over, out, down, up, click',
      'No machine takes the signal "pres", which "a" sends on "down"; did you mean "press"?',
    ]);
  });
});

describe("a replay", () => {
  const project = loadProject(
    fileWith({
      idle: { clip: "bob", on: { go: { to: "run", mix: 1, if: stars("!=", 9) } } },
      run: { clip: "move", next: "idle" },
    }),
  );

  test("tells what each layer does, and why a value is what it is", () => {
    const take = replay(project, [
      { time: 0.5, send: "go" },
      { time: 0, play: "bob", layer: "top", additive: true },
    ]);
    take.seek(1);
    expect(take.layers()[0]).toMatchObject({
      state: "run",
      clip: "move",
      time: 0.5,
      mix: { fromState: "idle", fromClip: "bob", elapsed: 0.5, weight: 0.5 },
    });
    take.seek(1.5 - 1 / 3);
    const near = (value) => expect.closeTo(value, 6);
    expect(take.contributions("a", "y")).toEqual([
      { layer: "m", below: 0, clipValue: undefined, gap: near(2), result: near(2) },
      { layer: "top", below: near(2), clipValue: near(8 / 3), gap: 0, result: near(2 + 8 / 3) },
    ]);
    expect([take.contributions("a", "opacity"), take.pose("a").y]).toEqual([[], near(2 + 8 / 3)]);
  });

  test("skips an input that the file no longer takes", () => {
    const take = replay(
      project,
      [
        { time: 1, send: "went" },
        { time: 2, send: "go" },
      ],
      { params: { gone: 1 } },
    );
    take.seek(2);
    expect([take.layers()[0].state, take.skipped]).toEqual([
      "run",
      [{ input: { time: 1, send: "went" }, reason: expect.stringContaining("unknown signal") }],
    ]);
    expect(animatorParams(project)).toEqual({ time: 1, stars: 0 });
  });

  test("of a long take gives the same bits from a checkpoint as from the start", () => {
    const inputs = Array.from({ length: 400 }, (_, i) => {
      const time = i * 0.37 + (i > 200 ? 60 : 0);
      const calls = [
        { send: "go" },
        { queue: "move", layer: "top", from: "current" },
        { set: "stars", value: i % 3 ? 0 : 9 },
        { clear: "top", mix: 2 },
        { play: "snap", layer: `late${i >> 7}`, mix: 3, additive: true },
      ];
      return { time, ...calls[(i * 7) % 5] };
    });
    const viewOf = (take, a, time) => {
      take.seek(time);
      return [{ ...a }, take.layers(), take.switches().length];
    };
    const fresh = (time, a = newTarget()) => viewOf(replay(project, inputs, { targets: { a } }), a, time);
    const a = newTarget();
    const take = replay(project, inputs, { targets: { a } });
    for (const time of [300, 3, 150.5, 0, 37 * 0.37, 100, 99, 207, 11.84, 64 * 0.37])
      expect(viewOf(take, a, time), `at ${time}`).toEqual(fresh(time));
    const added = { time: 20, play: "bob", layer: "new" };
    take.add(added);
    inputs.push(added);
    expect(viewOf(take, a, 180)).toEqual(fresh(180));
  });
});
