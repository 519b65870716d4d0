// Files that are wrong, or nearly so.
import { ACTIONS, jsonSchema, newAction, openProject } from "@actionline/core/authoring";
import fc from "fast-check";
import { pick } from "../core/graphs";
import { projectWith } from "../core/helpers";
import { list } from "./plays";

const isNested = (value) => typeof value === "object" && value !== null;

/** Every object and list in a value. */
const partsOf = (value) => (isNested(value) ? [value, ...Object.values(value).flatMap(partsOf)] : []);

const PLAY = [["player", {}], ["step", 0.4], ["status"], ["pose", "a"]];

const JUNK = pick(
  ...[
    null,
    true,
    -1,
    0,
    0.5,
    2,
    1e16,
    1e-300,
    "",
    "a",
    "main",
    "Quadout",
    "In",
    "ünï😀",
    "x".repeat(70),
    [],
    [1, 2],
    {},
  ],
  ...[{ param: "far" }, { param: "art" }, { param: "fra" }, { random: [-1, 1] }, { builtin: "idnex" }, { 7: 1, 2: {} }],
  ...[{ type: "RepeatForever", child: { type: "Show" } }, { type: "Clip", clip: "main" }, { type: "MoveBi" }],
);

const MISTAKES = {
  replace: (owner, key, junk) => (owner[key] = structuredClone(junk)),
  remove: (owner, key) => (Array.isArray(owner) ? owner.splice(Number(key), 1) : delete owner[key]),
  misspell: (owner, key) => Array.isArray(owner) || ((owner[`${key}s`] = owner[key]) && delete owner[key]),
  repeat: (owner, key) => Array.isArray(owner) && owner.push(owner[key]),
};

/** Scripts that load and play a project with a mistake or two in it. */
export const brokenScripts = (projects) =>
  fc
    .tuple(
      projects,
      list(fc.tuple(fc.nat(), pick("replace", ...Object.keys(MISTAKES)), JUNK), 1, 2),
      pick(2, 2, 2, 2, 1),
    )
    .map(([sound, mistakes, version]) => {
      const project = JSON.parse(JSON.stringify({ ...sound, version }));
      for (const [where, mistake, junk] of mistakes) {
        const places = partsOf(project).flatMap((owner) => Object.keys(owner).map((key) => [owner, key]));
        MISTAKES[mistake](...places[where % places.length], junk);
      }
      return { file: JSON.stringify(project), calls: PLAY };
    });

const frame = { name: "f", x: 0, y: 0, w: 1, h: 1, rotated: false, sourceW: 1, sourceH: 1, trimLeft: 0, trimTop: 0 };
const glyph = { code: 65, x: 0, y: 0, w: 1, h: 1, left: 0, top: 0, advance: 1 };
const inputs = [{ send: "go" }, { set: "n", value: 1 }, { play: "main" }, { queue: "main" }, { clear: "main" }];
const version2 = (tracks, more) => projectWith(tracks, { version: 2, params: { value: 1 }, ...more });
const transition = { to: "s", if: { param: "n", is: "==", value: 1 } };

/** Between them they have one of each kind of record that a file can hold, but for the types of action. */
const RECORDS = [
  version2([], { stage: { width: 1, height: 1 }, translations: { de: {} } }),
  version2([], {
    nodes: [
      {
        id: "a",
        pin: {},
        signals: {},
        editor: {},
        shadow: {},
        outline: { width: 1 },
        gradient: { stops: [{ at: 0, color: "#000000" }] },
      },
    ],
  }),
  version2([], { clips: [{ name: "other", markers: [{ name: "m", time: 0 }], tracks: [] }] }),
  version2([], {
    assets: [
      {
        id: "s",
        uri: "s.png",
        frames: [frame],
        animations: [{ name: "run", frames: [{ frame: "f" }], frameDuration: 1 }],
      },
      { id: "t", uri: "t.png", font: { name: "t", glyphs: [glyph] } },
    ],
  }),
  version2([], { editor: { takes: [{ name: "t", inputs: inputs.map((input) => ({ time: 0, ...input })) }] } }),
  version2([], {
    machines: [{ name: "m", start: "s", editor: {}, states: [{ name: "s", editor: {}, on: { go: transition } }] }],
  }),
  ...[{ param: "value" }, { random: [0, 1] }, { builtin: "index" }].map((duration) =>
    version2({ type: "DelayTime", duration }),
  ),
  ...[{ type: "BackIn" }, { type: "In", rate: 2 }, { type: "CubicBezier", points: [0, 0, 1, 1] }].map((ease) =>
    version2({ type: "FadeIn", duration: 1, ease }),
  ),
];

/** A project for each type of action, as the palette makes it. */
export const ACTION_PROJECTS = [...ACTIONS.keys()].map((type) =>
  version2(newAction(type, { node: "b", clip: "inner", asset: "ding.wav" }), {
    clips: [{ name: "inner", tracks: [] }],
  }),
);

/** Every name that the schema gives a field. */
export const FIELD_NAMES = [
  ...new Set(partsOf(jsonSchema()).flatMap(({ properties = {} }) => Object.keys(properties))),
];

/** Each value that the schema lists for a field of that name. */
const choicesFor = (name) => [
  ...new Set(partsOf(jsonSchema()).flatMap(({ properties }) => properties?.[name]?.enum ?? [])),
];
const CHOICES = new Map(FIELD_NAMES.map((name) => [name, name === "type" ? [] : choicesFor(name)]));

/** No field takes it, so a runtime that knows a field refuses it there. */
const WRONG = [[[]]];
const NEAR_LIMITS = [undefined, -0.5, 0, 1.5, 2e6];

function isRefused(file) {
  try {
    return !openProject(file);
  } catch {
    return true;
  }
}

/** For each field that TypeScript checks, on each kind of record: files with values that try its rules. */
export function fieldScripts() {
  const scripts = [];
  const names = new Set();
  const tried = new Set();
  for (const sound of [...RECORDS, ...ACTION_PROJECTS]) {
    const project = structuredClone(sound);
    for (const record of partsOf(project).filter((part) => !Array.isArray(part))) {
      const kind = JSON.stringify([record.type, Object.keys(record)]);
      if (tried.has(kind) && Object.keys(record).length) continue;
      tried.add(kind);
      const fileWith = (name, value, version = 2) =>
        JSON.stringify({ ...project, version }, (_, part) => (part === record ? { ...record, [name]: value } : part));
      // A map, such as `params`, refuses it under any name.
      if (record !== project && isRefused(fileWith("no such field", WRONG))) continue;
      const change =
        record === project
          ? (name, value, version = 2) => JSON.stringify({ ...project, version, [name]: value })
          : fileWith;
      for (const name of FIELD_NAMES.filter((each) => isRefused(change(each, WRONG)))) {
        const isCommon = record.type && names.has(name) && /^(type|name|ease|disabled)$/.test(name);
        names.add(name);
        const values = isCommon ? [] : [WRONG, ...NEAR_LIMITS, ...CHOICES.get(name)];
        scripts.push(...values.map((value) => ({ file: change(name, value) })));
        if (!isCommon) scripts.push({ file: change(name, WRONG, 1) });
      }
    }
  }
  return { scripts, names };
}
