// The graphs of reuse.jsonl. They hold no expected values: the reference interpreter works those out.
import * as A from "@actionline/core";
import { projectWith } from "../helpers";

const on = (target, action) => ({ target, action });
const range = (low, high) => ({ random: [low, high] });
const param = (name, more) => ({ param: name, ...more });
const after = (seconds, ...actions) => A.sequence(A.delayTime(seconds), ...actions);
const sample = (name, tracks, { options, nodes = [{ id: "a" }], ...more } = {}) => ({
  name,
  project: projectWith(tracks, { nodes, ...more }),
  options,
});

const posed = { nodes: [{ id: "a", x: 100, y: -40, rotation: 40, scaleX: 2, opacity: 200, g: 90 }] };
const trio = { nodes: [{ id: "a" }, { id: "b" }, { id: "c" }] };
const row = (...ids) => ({ nodes: [{ id: "a", children: ids.map((id) => ({ id })) }] });
const anywhere = range(-100, 100);
const scatter = A.moveBy(1, anywhere, anywhere);
const slide = A.moveBy(0.5, 100, undefined);
const quake = A.shake(1, { x: 10, y: 6, angle: 5 });

const SHAKE = [
  sample("Shake on x, y and rotation", quake, posed),
  sample("Shake with a seed", quake, { options: { seed: 42 } }),
  sample("Shake with a part of a swing", A.shake(0.7, { x: -20, y: 20, frequency: 2.5 })),
  sample("Shake draws for the axes that it leaves out", A.sequence(A.shake(1, { angle: 8 }), scatter)),
  sample(
    "Shake draws after its fields and its ease",
    A.shake(1, { x: range(5, 20) }, { type: "In", rate: range(1, 2) }),
  ),
  sample("Shake clamps an overshoot", A.shake(1, { x: 10, frequency: 3 }, "BackInOut")),
  sample("Shake under Speed keeps its swings", A.speed(quake, 2)),
  sample("Shake is the same on every lap", A.repeatForever(quake)),
  sample("Shake in ReverseTime", A.reverseTime(quake)),
  sample("Shakes add up, on rotation too", [quake, after(0.2, quake), A.rotateBy(1, 90)]),
  sample("Shake is in no start value", [quake, after(0.3, A.spawn(A.moveTo(0.4, 50, 50), A.rotateBy(0.4, 30)))]),
  sample("Shake stopped by RemoveSelf keeps its offset", [quake, after(0.3, A.removeSelf())]),
];

const announced = A.sequence(A.callFunc("go"), slide);
const STAGGER = [
  sample("Stagger from the first", A.stagger(0.2, announced), row("b", "c", "d")),
  sample("Stagger from the last", A.stagger(0.2, announced, "last"), row("b", "c", "d")),
  sample("Stagger from the centre of three", A.stagger(0.2, announced, "center"), row("b", "c", "d")),
  sample("Stagger from the centre of four", A.stagger(0.2, announced, "center"), row("b", "c", "d", "e")),
  sample("Stagger of no nodes has no length and no draws", A.sequence(A.stagger(1, scatter), scatter)),
  sample("Stagger under Speed", A.speed(A.stagger(0.4, announced), 2), row("b", "c")),
  sample("Stagger with an overshoot", A.eased(A.stagger(0.2, slide), "BackInOut"), row("b", "c", "d")),
  sample("Stagger in a Stagger", A.stagger(0.5, A.stagger(0.1, announced)), {
    nodes: [{ id: "a", children: ["b", "c"].map((id) => ({ id, children: [{ id: `${id}1` }, { id: `${id}2` }] })) }],
  }),
  sample("Stagger draws in the nodes' order", A.stagger(range(0.1, 0.3), scatter, "last"), row("b", "c", "d")),
];

const hit = {
  name: "hit",
  params: { push: 10, turn: 45 },
  tracks: [
    on("a", A.moveBy(0.5, param("push"), param("push", { times: 2 }))),
    on("b", A.sequence(A.rotateBy(1, param("turn")), A.callFunc("over"))),
  ],
};
const withClips = (...clips) => ({ ...trio, clips });
const clipOf = (name, ...tracks) => ({ name, tracks });
const CLIP = [
  sample("Clip lasts as long as its longest track", A.sequence(A.clip("hit"), slide), withClips(hit)),
  sample("Clip takes a parameter from its caller", A.clip("hit", { params: { push: param("force", { plus: 1 }) } }), {
    ...withClips(hit),
    params: { force: 4, turn: 0 },
    options: { params: { force: 30 } },
  }),
  sample("Clip swaps two targets", A.clip("hit", { targets: { a: "b", b: "a" } }), withClips(hit)),
  sample("Clip runs on each child of a Stagger", A.stagger(0.25, A.clip("hit", { targets: { a: "", b: "" } })), {
    ...row("b", "c"),
    clips: [hit],
  }),
  sample(
    "Clip passes targets through a Clip",
    A.clip("outer", { targets: { b: "c" } }),
    withClips(hit, clipOf("outer", on("a", A.clip("hit", { targets: { a: "b" } })))),
  ),
  sample(
    "Clip renames the node of a Targeted",
    A.clip("aim", { targets: { b: "c" } }),
    withClips(clipOf("aim", on("a", A.targeted("b", announced)))),
  ),
  sample("Clip stops with the track that plays it", [A.clip("hit"), after(0.3, A.removeSelf())], withClips(hit)),
  sample(
    "Clip goes on when a node in it is removed",
    [A.clip("hit"), on("b", after(0.3, A.removeSelf()))],
    withClips(hit),
  ),
  sample(
    "Clip draws its params once, by name",
    A.clip("hit", { params: { turn: anywhere, push: anywhere } }),
    withClips(hit),
  ),
  sample("Clip sorts capitals before small letters", A.clip("pair", { params: { a: anywhere, B: anywhere } }), {
    clips: [{ ...clipOf("pair", on("a", A.moveBy(1, param("a"), param("B")))), params: { a: 0, B: 0 } }],
  }),
  sample(
    "Clip draws from the track that plays it",
    A.sequence(A.clip("both"), A.clip("both"), scatter),
    withClips(clipOf("both", on("c", scatter), on("b", scatter))),
  ),
];

const entrance = A.spawn(
  A.moveFrom(1, 0, 60),
  A.rotateFrom(1, 400),
  A.scaleFrom(1, 0, 3),
  A.fadeFrom(1, 55),
  A.tintFrom(1, 5, 55, 255),
);
const enter = A.moveFrom(0.5, -50, undefined);
const FROM = [
  sample("From actions hold their values from time 0", after(0.5, entrance), posed),
  sample("From does not hold after another writer", after(0.5, slide, enter), posed),
  sample("From holds beside a Shake", [quake, after(0.5, enter)], posed),
  sample("From of no duration does not hold", after(0.5, A.fadeFrom(0, 0), slide), posed),
  sample("From in ReverseTime does not hold", after(0.5, A.reverseTime(enter)), posed),
  sample("From adds to a running move", [A.moveBy(1, 80, undefined), after(0.25, enter)], posed),
  sample("From starts again on every lap", A.repeat(after(0.3, enter), 2), posed),
  sample("From holds on each child of a Stagger", A.stagger(0.3, enter), row("b", "c", "d")),
];

const flight = A.moveTo(param("time"), param("far", { times: 0.5, plus: 3 }), param("far"));
const flightParams = { params: { time: 2, far: 800 } };
const PARAMETERS = [
  sample("parameters have defaults", flight, flightParams),
  sample("parameters come from the player", flight, { ...flightParams, options: { params: { time: 0.5 } } }),
  sample(
    "parameters in a point and an ease",
    A.bezierBy(1, [0, param("n", { times: 40 })], [50, 0], [90, 0], { type: "In", rate: param("n") }),
    {
      params: { n: 3 },
    },
  ),
  sample(
    "parameters round a count, halves up",
    A.sequence(A.repeat(slide, param("n")), A.repeat(slide, param("n", { plus: -1.1 }))),
    {
      params: { n: 2.5 },
    },
  ),
  sample(
    "parameters name a frame and a text",
    A.sequence(A.setText(param("word")), A.animate([param("art"), "rest"], 0.5)),
    {
      params: { art: "gold", word: "Ready" },
      options: { params: { word: "Go" } },
    },
  ),
];

const RANDOM = [
  sample("a range with no seed", scatter),
  sample("a range with a negative, fractional seed", scatter, { options: { seed: -1.5 } }),
  sample("a range on a node named outside ASCII", on("é😀", scatter), { nodes: [{ id: "é😀" }] }),
  sample(
    "ranges follow the track's node and place",
    [on("b", scatter), { ...scatter, disabled: true }, on("b", scatter), scatter],
    trio,
  ),
  sample("ranges in a Targeted keep the track's node", A.targeted("b", scatter), trio),
  sample("ranges go in the order of the table", {
    y: anywhere,
    x: anywhere,
    height: anywhere,
    jumps: range(1, 4),
    duration: range(1, 2),
    type: "JumpBy",
  }),
  sample(
    "ranges go point by point",
    A.cardinalSplineTo(
      1,
      [
        [anywhere, anywhere],
        [anywhere, 0],
        [0, anywhere],
      ],
      range(0, 1),
    ),
  ),
  sample("ranges go field, ease, child", A.eased(A.speed(scatter, range(0.5, 2)), { type: "Out", rate: range(1, 3) })),
  sample("ranges are the same on every lap", A.repeat(scatter, range(2, 4))),
  sample(
    "ranges draw where nothing runs",
    A.spawn(
      { ...scatter, disabled: true },
      A.repeat(scatter, 0),
      A.sequence(A.repeatForever(A.delayTime(1)), scatter),
      scatter,
    ),
  ),
  sample("ranges draw forward in ReverseTime", A.reverseTime(A.sequence(scatter, scatter))),
  sample("ranges may be empty or run downward", A.moveBy(range(1, 1), range(100, 20), anywhere)),
  sample(
    "a range draws in a Sound, and not in data",
    A.sequence(A.callFunc("e", anywhere), A.sound("hit", range(0, 1)), scatter),
  ),
];

export const CASES = [...SHAKE, ...STAGGER, ...CLIP, ...FROM, ...PARAMETERS, ...RANDOM];
