import { BUILTINS } from "../../actions/builtin-values.js";
import { easeFields, type Field, needsAxis } from "../../actions/fields.js";
import { definitionOf } from "../../actions/registry.js";
import { CLIP_FIELDS, MARKER_FIELDS, PIN_FIELDS, TRACK_FIELDS } from "../../format/document-fields.js";
import {
  ANIMATION_FIELDS,
  ASSET_FIELDS,
  EDITOR_FIELDS,
  NODE_EDITOR_FIELDS,
  NODE_FIELDS,
  SHEET_FRAME_FIELDS,
  STAGE_FIELDS,
} from "../../format/look-fields.js";
import {
  CONDITION_FIELDS,
  GRAPH_PLACE_FIELDS,
  MACHINE_FIELDS,
  SIGNAL_FIELDS,
  STATE_FIELDS,
  TRANSITION_FIELDS,
} from "../../format/machine-fields.js";
import { INPUT_FIELDS, TAKE_FIELDS } from "../../format/take-fields.js";
import { FORMAT_VERSION, isIn, type Version } from "../../model/project.js";
import { LANGUAGE_TAG } from "../../model/wording.js";
import { ACTIONS, EASE_NAMES } from "./catalogue.js";

type Schema = Record<string, unknown>;

/** The definitions of an older version have its number before their names. */
const nameIn = (version: Version, name: string): string => (version < FORMAT_VERSION ? `v${version}.${name}` : name);
const refIn =
  (version: Version) =>
  (name: string): Schema => ({ $ref: `#/$defs/${nameIn(version, name)}` });
const listOf = (items: Schema, count?: number): Schema => ({ type: "array", items, minItems: count, maxItems: count });
const TEXT = { type: "string" };
// A schema's pattern has no flag for ignoring case.
const LANGUAGE = { ...TEXT, pattern: LANGUAGE_TAG.source.replaceAll("a-z", "a-zA-Z") };
const TRANSLATIONS = {
  type: "object",
  propertyNames: LANGUAGE,
  additionalProperties: { type: "object", additionalProperties: TEXT },
};
const scaled = (key: string, name: Schema): Schema => ({
  type: "object",
  properties: { [key]: name, times: { type: "number" }, plus: { type: "number" } },
  required: [key],
});

/** `inAction`: parameters, random ranges and built-in values may stand for numbers. */
function fieldSchema(field: Field, inAction: boolean, version: Version): Schema {
  const ref = refIn(version);
  const number = ({ min, max, positive, whole }: Partial<Field>): Schema => {
    const plain = {
      type: whole ? "integer" : "number",
      minimum: min,
      maximum: max,
      exclusiveMinimum: positive ? 0 : undefined,
    };
    const forms = version > 1 ? ["param", "random", "builtin"] : ["param", "random"];
    return inAction ? { anyOf: [plain, ...forms.map(ref)] } : plain;
  };
  const label = { anyOf: [TEXT, ref("param")] };
  switch (field.kind) {
    case "number":
      return number(field);
    case "boolean":
      return { type: "boolean" };
    case "text":
    case "node":
    case "clip":
    case "asset":
      return TEXT;
    case "label":
      return label;
    case "choice":
      return { enum: field.choices };
    case "color":
      return { type: "string", pattern: "^#[0-9a-fA-F]{6}$" };
    case "point":
      return listOf(number({}), 2);
    case "box":
      return { ...listOf(number({}), 4), prefixItems: field.items?.map(number) };
    case "record":
      return recordIn(version, field.fields!, inAction);
    case "records":
      return { ...listOf(recordIn(version, field.fields!, inAction)), minItems: 1 };
    case "points":
      return { ...listOf(listOf(number({}), 2)), minItems: 1 };
    case "frames":
      return listOf({
        anyOf: [
          label,
          { type: "object", properties: { frame: label, units: number({ min: 0 }) }, required: ["frame"] },
        ],
      });
    case "params":
      return { type: "object", additionalProperties: { anyOf: [number({}), TEXT] } };
    case "targets":
      return { type: "object", additionalProperties: TEXT };
    case "condition":
      return recordIn(version, CONDITION_FIELDS, true, { value: { anyOf: [number({}), TEXT] } }, ["value"]);
    case "json":
      return {};
    case "action":
      return ref("action");
    case "actions":
      return listOf(ref("action"));
  }
}

function recordIn(
  version: Version,
  fields: Readonly<Record<string, Field>>,
  inAction = false,
  more: Schema = {},
  needed: string[] = [],
): Schema {
  const entries = Object.entries(fields).filter(([, field]) => isIn(version, field));
  const properties = entries.map(([key, field]) => [
    key,
    { ...fieldSchema(field, inAction, version), default: field.fallback },
  ]);
  return {
    type: "object",
    properties: { ...Object.fromEntries(properties), ...more },
    anyOf: inAction && needsAxis(fields) ? [{ required: ["x"] }, { required: ["y"] }] : undefined,
    required: [...needed, ...entries.filter(([, field]) => !field.optional).map(([key]) => key)],
  };
}

/** The definitions of machines and takes, which version 1 lacks. */
function machineDefinitions(): Schema {
  const ref = refIn(FORMAT_VERSION);
  const record = (fields: Record<string, Field>, more?: Schema, needed?: string[]): Schema =>
    recordIn(FORMAT_VERSION, fields, false, more, needed);
  const value = { anyOf: [{ type: "number" }, TEXT] };
  const transition = { anyOf: [TEXT, record(TRANSITION_FIELDS, { if: ref("condition") })] };
  const shared = {
    on: { type: "object", additionalProperties: ref("transitions") },
    editor: record(GRAPH_PLACE_FIELDS),
  };
  const state = record(STATE_FIELDS, { ...shared, next: ref("transitions") });
  const inputs = Object.values(INPUT_FIELDS).map((fields) =>
    fields.set ? record(fields, { value }, ["value"]) : record(fields),
  );
  return {
    condition: record(CONDITION_FIELDS, { value }, ["value"]),
    transitions: { anyOf: [transition, listOf(transition)] },
    machine: record(MACHINE_FIELDS, { ...shared, states: listOf(state) }, ["states"]),
    take: record(TAKE_FIELDS, { inputs: listOf({ oneOf: inputs }) }, ["inputs"]),
  };
}

function definitionsIn(version: Version): Schema {
  const ref = refIn(version);
  const record = recordIn.bind(undefined, version);
  const easeObject = (types: readonly string[]): Schema =>
    record(easeFields(types[0]), true, { type: { enum: types } }, ["type"]);
  const types = [...ACTIONS.values()].filter(({ type }) => isIn(version, definitionOf(type)));
  const overshooting = EASE_NAMES.filter((name) => easeFields(name).overshoot);
  const newer = (properties: Schema): Schema => (version > 1 ? properties : {});
  const document = record(
    {},
    false,
    {
      stage: record(STAGE_FIELDS),
      assets: listOf(
        record(ASSET_FIELDS, false, {
          frames: listOf(record(SHEET_FRAME_FIELDS)),
          animations: listOf(record(ANIMATION_FIELDS)),
        }),
      ),
      nodes: listOf(ref("node")),
      clips: listOf(
        record(CLIP_FIELDS, false, { markers: listOf(record(MARKER_FIELDS)), tracks: listOf(record(TRACK_FIELDS)) }, [
          "tracks",
        ]),
      ),
      ...newer({ machines: listOf(ref("machine")), language: LANGUAGE, translations: TRANSLATIONS }),
      editor: record(EDITOR_FIELDS, false, newer({ takes: listOf(ref("take")), language: LANGUAGE })),
    },
    ["nodes", "clips"],
  );
  const definitions = {
    document,
    node: record(NODE_FIELDS, false, {
      frame: { anyOf: [TEXT, { type: "null" }] },
      ...newer({ pin: record(PIN_FIELDS), signals: record(SIGNAL_FIELDS) }),
      editor: record(NODE_EDITOR_FIELDS),
      children: listOf(ref("node")),
    }),
    param: scaled("param", TEXT),
    ...newer({ builtin: scaled("builtin", { enum: [...BUILTINS.keys()] }) }),
    random: {
      type: "object",
      properties: { random: listOf({ type: "number" }, 2), ...newer({ link: TEXT }) },
      required: ["random"],
    },
    ease: {
      anyOf: [
        { enum: EASE_NAMES },
        easeObject(EASE_NAMES.filter((name) => !overshooting.includes(name))),
        easeObject(overshooting),
        easeObject(["In", "Out", "InOut"]),
        easeObject(["CubicBezier"]),
      ],
    },
    action: {
      ...record(
        {},
        true,
        { type: { enum: types.map(({ type }) => type) }, name: TEXT, disabled: { type: "boolean" }, ease: ref("ease") },
        ["type"],
      ),
      // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
      allOf: types.map(({ type }) => ({ if: { properties: { type: { const: type } } }, then: ref(type) })),
    },
    ...Object.fromEntries(
      types.map(({ type, fields, summary }) => [type, { description: summary, ...record(fields, true) }]),
    ),
  };
  return Object.fromEntries(Object.entries(definitions).map(([name, schema]) => [nameIn(version, name), schema]));
}

/** The JSON Schema (2020-12) of a file. It checks shape; `loadProject` also checks names, cycles and limits. */
export function jsonSchema(): Schema {
  const schema = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Actionline file",
    type: "object",
    properties: { format: { const: "actionline" }, version: { enum: [1, 2] } },
    required: ["format", "version"],
    if: { properties: { version: { const: 1 } } },
    // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
    then: refIn(1)("document"),
    else: refIn(2)("document"),
    $defs: { ...definitionsIn(2), ...machineDefinitions(), ...definitionsIn(1) },
  };
  return JSON.parse(JSON.stringify(schema));
}
