// Scripts at and past the limits, and files as other programs save them.
import {
  callFunc,
  clip,
  delayTime,
  eased,
  emit,
  moveBy,
  moveTo,
  repeat,
  repeatForever,
  rotateBy,
  sequence,
  spawn,
  stagger,
  targeted,
} from "@actionline/core";
import { documentOf, projectWith } from "../core/helpers";

const nested = (levels, wrap, inmost) =>
  Array.from({ length: levels - 1 }).reduce((inner, _, i) => wrap(inner, i), inmost);
const playing = (project, ...calls) => ({
  file: typeof project === "string" ? project : JSON.stringify(project),
  calls: [["player", {}], ...calls.flatMap((each) => [each, ["status"], ["pose", "a"]])],
});
const with2 = (action, more) => projectWith(action, { version: 2, ...more });
const move = moveBy(1, 10, 0);
const PLAIN = JSON.stringify(projectWith(move));
const chainOfClips = (count, uses) =>
  Array.from({ length: count }, (_, i) => ({
    name: `c${i}`,
    tracks: [{ target: "a", action: i ? uses(clip(`c${i - 1}`)) : move }],
  }));
const state = (name, next) => ({ name, next });
const masked = (id, mask, children) => ({ id, mask, children });
/** Each of them starts and ends while hundreds of others are under way. */
const crowd = sequence(
  delayTime(1),
  spawn(...Array.from({ length: 1500 }, (_, i) => sequence(delayTime(i / 1e4), rotateBy(1, 1)))),
);
const points = Array.from({ length: 4000 }, (_, i) => [i, i]);

/** Each with a part of the error that it must meet. */
export const PAST_LIMITS = [
  [playing(projectWith(nested(257, (inner) => sequence(inner), move))), "nested past the limit"],
  [playing(PLAIN.replace("{", `{"deep":${"[".repeat(100_000)}${"]".repeat(100_000)},`)), "nested past the limit"],
  [
    playing(documentOf([], { nodes: [nested(300, (inner, i) => ({ id: `n${i}`, children: [inner] }), { id: "a" })] })),
    "nested past",
  ],
  [playing(projectWith(clip("c299"), { clips: chainOfClips(300, (inner) => inner) })), "nested past the limit"],
  [playing(projectWith(clip("main"))), "plays itself"],
  [
    playing(
      projectWith(
        nested(4, (inner) => targeted("a", stagger(0, inner)), { type: "CatmullRomBy", duration: 1, points }),
        {
          nodes: [{ id: "a", children: ["b", "c", "d", "e"].map((id) => ({ id })) }],
        },
      ),
    ),
    "expands past the limit",
  ],
  [
    playing(projectWith(sequence(move, repeat(callFunc("e"), 1e9), move)), ["step", 0.5], ["step", 1], ["seek", 1.5]),
    "1000000 events",
  ],
  [playing(projectWith(repeat(sequence(delayTime(0.001), callFunc("e")), 1e9)), ["finish"]), "1000000 events"],
  [playing(projectWith(repeatForever(move)), ["seek", 2e15]), "a finite number"],
  [playing(projectWith(move), ["step", -1]), "0 or more"],
  [
    playing(projectWith([crowd, repeatForever(rotateBy(0.3, 10))]), ["step", 0.5], ["step", 1], ["seek", 0.15]),
    "500000 steps",
  ],
  [playing(with2(emit("b", move, { count: 100_001 }))), "100000 copies"],
  [
    playing(with2(emit("b", repeatForever(move), { each: 0.1 })), ["step", 0.5], ["seek", 1e5], ["copies", "a"]),
    "100000 copies",
  ],
  [playing(with2(emit("b", sequence(move, callFunc("e")), { each: 0.1 })), ["step", 1e6]), "1000000 events"],
  [
    playing(
      with2([], {
        machines: [{ name: "m", start: "s", states: [state("s", "t"), state("t", ["u", "s"]), state("u")] }],
      }),
    ),
    "a ring of",
  ],
  [
    playing(with2([], { nodes: [masked("a", "b"), masked("b", undefined, [masked("c", "d")]), masked("d", "b")] })),
    "depends on itself",
  ],
  [
    playing(with2([], { nodes: Array.from({ length: 1002 }, (_, i) => masked(`n${i}`, i ? "n0" : undefined)) })),
    "1000 masks",
  ],
];

export const AT_LIMITS = [
  playing(projectWith(nested(256, (inner) => sequence(inner), move)), ["step", 0.5]),
  playing(projectWith(nested(255, (inner) => eased(repeat(inner, 1), "QuadIn"), sequence(move))), ["step", 0.99]),
  playing(projectWith(repeatForever({ type: "ScaleBy", duration: 1, x: 2 })), ["seek", 1e15]),
  playing(projectWith([repeatForever(moveTo(0.7, 0, 0)), repeatForever(move)]), ["seek", 1e9], ["seek", 3]),
  playing(with2(emit("b", move, { each: 0.3 })), ["seek", 3600], ["copies", "a"]),
];

/** Where the runtimes once differed: a node that is followed, and that a later track of an animator's clip drives. */
export const FOLLOWED = {
  file: JSON.stringify(
    projectWith(
      [
        { type: "Follow", target: "b" },
        { target: "b", action: move },
      ],
      {
        nodes: [
          { id: "a", y: 6 },
          { id: "b", x: 700 },
        ],
      },
    ),
  ),
  calls: [
    ["animator", {}],
    ["play", "main"],
    ["step", 0.5],
    ["pose", "a"],
    ["pose", "b"],
  ],
};

const TEXT = JSON.stringify(
  projectWith(callFunc("é😀", { b: [1e21, 1e-7, 0.1 + 0.2], 1: "\n\u0001", a: null })),
  null,
  2,
);
const utf16 = Buffer.from(`\ufeff${TEXT}`, "utf16le");
const saved = (bytes) => ({
  bytes: [...Buffer.from(bytes)],
  calls: [
    ["player", {}],
    ["step", 1],
    ["pose", "a"],
  ],
});

/** They all say the same. */
export const ENCODINGS = [
  TEXT,
  `\ufeff${TEXT.replaceAll("\n", "\r\n")}`,
  TEXT.replace("é😀", "\\u00e9\\ud83d\\ude00"),
  TEXT.replace('"version": 1', '"version": 3, "version": 10e-1'),
  TEXT.replace("{", '{"tiny": [0e-400, 2.4703282292062328e-324, 123456789012345678901234567890e-2147483600],'),
  utf16,
  utf16.subarray(2),
  Buffer.from(utf16).swap16(),
].map(saved);

export const NOT_JSON = [
  "",
  " \n",
  TEXT.slice(0, 50),
  `${TEXT}\0x`,
  `${TEXT},`,
  "[1,]",
  "null",
  Buffer.from(TEXT, "latin1"),
  [0x89, 0x50, 0, 1],
].map(saved);
