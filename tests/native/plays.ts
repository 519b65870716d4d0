// Random projects, with random calls on a player or an animator.
import fc from "fast-check";
import { actions, familiesOf, of, pick, projects, VALUES, VERSION_2 } from "../core/graphs";
import { reusePlays } from "../core/reuse-graphs";

export const record = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
export const list = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: "max" });
const call = (name, ...args) => fc.tuple(pick(name), ...args);
const often = (arbitrary, weight) => ({ arbitrary, weight });
const oneOf = (...all) => fc.oneof(...all.map((each) => (each.weight ? each : often(each, 1))));

/** On the grid where things start and end, or off it. */
const dt = oneOf(
  pick(0, 1 / 60, 1 / 60, 0.05, 0.1, 0.25, 0.5, 1),
  fc.integer({ min: 1, max: 900 }).map((n) => n / 1001),
);
const time = oneOf(
  dt,
  fc.integer({ min: 0, max: 160 }).map((n) => n / 20),
  pick(-1, 61.3),
);
const screen = record(
  { width: pick(390, 1280, 960), height: pick(844, 640), safeArea: pick({ top: 47, right: 0, bottom: 34, left: 8 }) },
  ["width", "height"],
);
const language = pick("de", "de-AT", "fr", "pt_BR", "hi", "");
const strings = pick({}, { "Go {far}": "Vai {far:1} já" });
const far = record({ far: pick(20, 70, -1234.5) });

const idsIn = (nodes) => nodes.flatMap(({ id, children = [] }) => [id, ...idsIn(children)]);

const TARGETS = pick(
  {},
  { a: { x: 3, y: 4, rotation: 350, opacity: 90, fill: 3 }, b: { x: -7, y: 0 } },
  {
    a: {
      x: 0,
      y: 0,
      frame: "own",
      visible: false,
      children: [
        { x: 1, y: 1 },
        { x: 2, y: 2, scaleX: 3 },
      ],
    },
  },
  { a: { x: 0, y: 0, width: 50 }, b: { x: 1, y: 2, text: "Own {fill} words" } },
);
const write = call("write", pick("a"), pick({ x: 55 }, { y: -3, opacity: 7 }, { x: 0, frame: "other" }));

const EITHER = [often(call("step", dt), 10), write, call("resize", screen), call("language", language, strings)];

const playerCall = (params) =>
  oneOf(
    ...EITHER,
    often(call("seek", time), 5),
    call("seek", pick("m", "nowhere")),
    call("update", pick(0, 0.37, 1)),
    call("finish"),
    call("reached", pick("m")),
    call("restart", oneOf(params, pick(null)), pick(0, 5)),
  );

/** Has a script look at everything after each of its calls. */
function scriptOf({ project, targets, start, calls, reactions }) {
  const ids = idsIn(project.nodes);
  const file = JSON.stringify(project);
  const texts = /"kind":"text"/.test(file) ? [["text", "b"]] : [];
  const copies = /"Emit"/.test(file) ? ids.slice(0, 4).map((id) => ["copies", id]) : [];
  const looks = [["status"], ...ids.slice(0, 4).map((id) => ["pose", id]), ...texts, ...copies];
  const isPossible = ([name, id]) => name !== "write" || id in targets;
  return {
    file,
    targets,
    calls: [
      ...[start, ...calls.filter(isPossible)].flatMap((each) => [each, ...looks]),
      ...Object.keys(targets).map((id) => ["target", id]),
      ["completions"],
    ],
    reactions: reactions.filter(isPossible),
  };
}

const withMarkers = (project) => ({
  ...project,
  clips: project.clips.map((clip) => ({ ...clip, markers: [{ name: "m", time: 0.3 }] })),
});

/** `plays` gives a `project` and the `options` of its player. */
export const playerScripts = (plays, params = pick({})) =>
  fc
    .tuple(
      plays,
      TARGETS,
      record({ loop: fc.boolean() }),
      list(playerCall(params), 5, 9),
      list(playerCall(params), 0, 1),
    )
    .map(([{ project, options }, targets, more, calls, reactions]) =>
      scriptOf({
        project: withMarkers(project),
        targets,
        start: ["player", { ...options, ...more }],
        calls,
        reactions,
      }),
    );

export const plainPlays = oneOf(
  often(projects(), 5),
  projects(VERSION_2).map((project) => ({ ...project, version: 2 })),
).map((project) => ({ project }));

export const reusingPlays = reusePlays();

const edge = record(
  { builtin: pick("screenLeft", "screenRight", "screenTop", "screenBottom"), times: pick(0.5), plus: pick(-40) },
  ["builtin"],
);
const linked = (low, high) => pick({ random: [low, high] }, { random: [low, high], link: "one" });
const px = oneOf(often(VALUES.px, 3), edge, linked(-90, 90), pick({ param: "far" }));
const { duration } = VALUES;
const { position, turning, amounts, switches } = familiesOf({ ...VALUES, px });
const TEXTS = pick("Go {far}", "Well done, {name}!\n{fill:2} {nothing} {x", "e\u0301 👩‍🚀🇩🇪 a-b", "مرحبا بك 12", "");

/** The leaves that the graphs of the other tests lack, among some that they have. */
export const SCENE_LEAVES = [
  ...position,
  turning[0],
  amounts[1],
  amounts[4],
  switches[3],
  of("FlashTo SaturateTo", { duration, amount: pick(0, 0.4, 1) }),
  of("Tween", { duration, property: pick("width", "x", "fill"), to: px }),
  of("SetText", { text: oneOf(TEXTS, pick({ param: "name" })) }),
  of("Launch", { duration, angle: VALUES.angle, speed: px, gravity: pick(0, 600), drag: pick(0, 0.01, 3) }),
  of("Follow", { target: pick("c"), bounds: pick([0, 0, 2000, 700], [-50, 0, 100, 100]) }),
];

const overText = (child) => of("Stagger", { over: pick("letters", "words", "lines"), each: pick(0, 0.1), child });
const pin = record({
  x: pick("left", "center", "right", "stretch"),
  y: pick("bottom", "top", "stretch"),
  safe: fc.boolean(),
});

export const sceneActions = actions(SCENE_LEAVES.slice(0, -1), {
  depth: 3,
  moreContainers: (child) => [overText(child)],
  endless: SCENE_LEAVES.slice(-1),
}).any;

const emit = (child, template, fields) =>
  of("Emit", { template: pick(template), each: pick(0.1, 0.3), space: pick("world", "node"), child, ...fields });
const copied = actions(SCENE_LEAVES.slice(0, -1), {
  depth: 2,
  moreContainers: (child) => [overText(child)],
}).any.filter((action) => !JSON.stringify(action).includes("Targeted"));

/** Bursts and streams among other actions. */
export const emittingActions = actions(
  [emit(copied, "c", { count: pick(1, 3) }), emit(copied, "b", { count: pick(2) }), position[0]],
  { depth: 2, endless: [emit(copied, "d")] },
).any;

const CLIPS = ["c0", "c1", "c2"];
const STATES = ["s0", "s1", "s2"];
const mix = pick(0, 0.05, 0.3, 1);
const from = pick("rest", "current");

/** Projects with pins, texts and translations. */
export const scenes = (action) =>
  fc
    .tuple(
      list(list(record({ target: pick("a", "b", "b", "c"), action }, ["target", "action"]), 1, 2), 3, 3),
      record({ pin, scaleX: pick(2, -1, 0), rotation: pick(30), width: pick(300), anchorX: pick(0) }),
      record({ pin, text: TEXTS, width: pick(80) }),
      record({ language: pick("en", "es") }),
    )
    .map(([clips, outer, inner, more]) => ({
      format: "actionline",
      version: 2,
      ...more,
      translations: { de: { "Go {far}": "Los geht's, {far}" }, "pt-BR": { "": "vazio" } },
      nodes: [
        { id: "a", x: 10, y: -20, frame: "idle", ...outer, children: [{ id: "b", kind: "text", y: 6, ...inner }] },
        { id: "c", x: 700, opacity: 200, children: [{ id: "d", x: 5 }] },
      ],
      clips: clips.map((tracks, index) => ({ name: CLIPS[index], params: { far: 4000 + index, name: "Ada" }, tracks })),
    }));

export const sceneOptions = record({ screen, language: language.filter(Boolean), seed: pick(1, 2), params: far });

export const scenePlayers = (action) =>
  playerScripts(record({ project: scenes(action), options: sceneOptions }, ["project", "options"]), far);

const condition = fc.record({ param: pick("far"), is: pick("==", "!=", "<", ">="), value: pick(20, 50) });
const transition = oneOf(
  pick(...STATES),
  record({ to: pick(...STATES), mix, if: condition, wait: pick("end", "m") }, ["to"]),
);
const transitions = oneOf(transition, list(transition, 1, 2));
const on = record({ go: transitions, back: transitions });
const state = record({ clip: pick(...CLIPS), loop: fc.boolean(), from, on, next: transitions, params: far }, ["clip"]);
const machines = list(record({ mix, additive: fc.boolean(), on, states: list(state, 2, 2) }, ["states"]), 0, 2).map(
  (all) =>
    all.map(({ states, ...machine }, index) => ({
      ...machine,
      name: `m${index}`,
      start: "s0",
      states: [...states, { on: { go: "s0", back: "s1" } }].map((each, at) => ({ ...each, name: STATES[at] })),
    })),
);

const layer = pick("body", "body", "hurt", "m0");
const how = record({ layer, mix, loop: fc.boolean(), additive: fc.boolean(), from, params: far, marker: pick("m") });
const INPUTS = [
  often(call("play", pick(...CLIPS), how), 5),
  often(call("queue", pick(...CLIPS), how), 2),
  often(call("send", pick("go", "back")), 4),
  call("clear", layer, mix),
  call("set", pick("far"), pick(20, 50, -80, "text")),
];
const animatorCall = oneOf(...EITHER, ...INPUTS, call("animator", sceneOptions), call("state", pick("m0")));

export const animatorScripts = (action) =>
  fc
    .tuple(
      scenes(action),
      machines,
      TARGETS,
      sceneOptions,
      list(animatorCall, 8, 14),
      list(oneOf(...INPUTS), 0, 2),
      pick("stop", "revert", "status"),
    )
    .map(([project, all, targets, options, calls, reactions, last]) =>
      scriptOf({
        project: { ...withMarkers(project), machines: all },
        targets,
        start: ["animator", options],
        calls: [...calls, [last]],
        reactions,
      }),
    );
