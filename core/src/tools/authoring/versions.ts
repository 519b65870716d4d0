import { easeFields, type Field } from "../../actions/fields.js";
import { DEFINITIONS } from "../../actions/registry.js";
import { HOLDS_NO_NUMBERS } from "../../actions/resolve.js";
import { isObject } from "../../format/check.js";
import { CLIP_FIELDS, MARKER_FIELDS, TRACK_FIELDS } from "../../format/document-fields.js";
import {
  ANIMATION_FIELDS,
  ASSET_FIELDS,
  NODE_FIELDS,
  SHEET_FRAME_FIELDS,
  STAGE_FIELDS,
} from "../../format/look-fields.js";
import type { Action, ActionType } from "../../model/action.js";
import type { Fields } from "../../model/actor.js";
import { isNested } from "../../model/fault.js";
import { PLACEHOLDER } from "../../model/placeholder.js";
import type { Project } from "../../model/project.js";
import { PROPERTIES } from "../../model/properties.js";
import { needsVersion2, placeholderSources, type Source, withUnfilledIn } from "./placeholder-versions.js";
import { builtinsOf } from "./walk.js";

// What version 2 added is marked where it is defined: a field with `inVersion2`, and a property or an action type with
// `since: 2`. A version 1 file may use those names for things of its own, which version 2 then spells with SUFFIX.
// A name that ends in SUFFIX already gets one more, so the way there and back loses nothing.

const SUFFIX = "_v1";
const SUFFIXES = /(_v1)+$/;

const stemOf = (name: string): string => (name.endsWith(SUFFIX) ? name.replace(SUFFIXES, "") : name);

type FieldTable = Readonly<Record<string, Pick<Field, "since" | "fallback">>>;

/** A list or a record that version 2 added, and that says nothing while it is empty. */
const COLLECTION = { since: 2 } as const;

/** The project's own fields that version 2 added. */
const PROJECT_FIELDS: FieldTable = { machines: COLLECTION, language: { since: 2 }, translations: COLLECTION };
const ALL_NODE_FIELDS: FieldTable = { ...NODE_FIELDS, signals: COLLECTION, pin: COLLECTION };

const RANGE_FIELDS: FieldTable = { link: { since: 2, fallback: "" } };

const saysNothing = (value: unknown, field: FieldTable[string]): boolean =>
  field === COLLECTION
    ? isNested(value) && Object.values(value).every((each) => each === undefined)
    : value === field.fallback;

/** The fields that hold the name of a Tween's property, and those that hold texts with placeholders. */
const NAMES_A_PROPERTY = ["property", "fillBy"];
const HOLDS_TEXT = ["text", "params"];

type Visit = (record: Fields, fields: FieldTable) => void;

/** Visits every object of a project that has known fields. A project need not be valid to be saved. */
function eachRecord(project: Project, visit: Visit): void {
  const each = (records: unknown, fields: FieldTable, inside?: (record: Fields) => void): void => {
    for (const record of Array.isArray(records) ? records : [records]) {
      if (!isObject(record)) continue;
      visit(record, fields);
      inside?.(record);
    }
  };
  const nodes = (list: unknown): void => each(list, ALL_NODE_FIELDS, ({ children }) => nodes(children));
  const ranges = (value: unknown): void => {
    if (isObject(value) && Array.isArray(value.random) && !("param" in value)) visit(value, RANGE_FIELDS);
    else if (isNested(value)) Object.values(value).forEach(ranges);
  };
  const action = (value: unknown): void => {
    const fields = isObject(value) && DEFINITIONS.get(value.type as ActionType)?.fields;
    if (!fields) return;
    visit(value, fields);
    if (isObject(value.ease)) visit(value.ease, easeFields(value.ease.type));
    for (const key in fields) if (!HOLDS_NO_NUMBERS.includes(fields[key]!.kind)) ranges(value[key]);
    ranges(value.ease);
    if (fields.else) action(value.else);
    if (fields.child) action(value.child);
    else if (fields.children && Array.isArray(value.children)) value.children.forEach(action);
  };
  each(project, PROJECT_FIELDS);
  each(project.editor, { takes: COLLECTION, language: { since: 2 } });
  each(project.stage, STAGE_FIELDS);
  each(project.assets, ASSET_FIELDS, ({ frames, animations }) => {
    each(frames, SHEET_FRAME_FIELDS);
    each(animations, ANIMATION_FIELDS);
  });
  nodes(project.nodes);
  each(project.clips, CLIP_FIELDS, ({ markers, tracks }) => {
    each(markers, MARKER_FIELDS);
    each(tracks, TRACK_FIELDS, (track) => action(track.action));
  });
}

/** Gives a name's new spelling, or undefined to drop a field. `isIdle`: the field holds only what is meant without it. */
type Respell = (name: string, isIdle: boolean) => string | undefined;

/** The project with `respell` applied to each name that version 2 took, with or without suffixes. */
function respelled(project: Project, respell: Respell): Project {
  // A number on a node is where the Tween property of that name starts, so the two must keep one spelling.
  const starts = new Set<string>();
  eachRecord(project, (record, fields) => {
    if (fields !== ALL_NODE_FIELDS) return;
    for (const key in record)
      if (typeof record[key] === "number" && fields[stemOf(key)]?.since) starts.add(stemOf(key));
  });
  const isTaken = (stem: string): boolean => starts.has(stem) || !!PROPERTIES.get(stem)?.since;
  const property = (name: unknown): unknown =>
    typeof name === "string" && isTaken(stemOf(name)) ? respell(name, false) : name;
  const text = (value: unknown): unknown =>
    typeof value === "string"
      ? value.replace(PLACEHOLDER, (whole, name: string) => `{${property(name)}${whole.slice(name.length + 1)}`)
      : value;
  const texts = (value: unknown): unknown =>
    isObject(value) && Object.values(value).some((each) => text(each) !== each)
      ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name, text(each)]))
      : text(value);

  const replacements = new Map<unknown, Fields>();
  eachRecord(project, (record, fields) => {
    let changes: Map<string, [key: string | undefined, value: unknown]> | undefined;
    for (const key in record) {
      const value = record[key];
      const field = fields[stemOf(key)];
      if (!field || value === undefined) continue;
      const newKey = field.since ? respell(key, saysNothing(value, field)) : key;
      const newValue = HOLDS_TEXT.includes(key)
        ? texts(value)
        : NAMES_A_PROPERTY.includes(key)
          ? property(value)
          : value;
      if (newKey !== key || !Object.is(newValue, value)) (changes ??= new Map()).set(key, [newKey, newValue]);
    }
    const entries = changes && Object.entries(record).map((entry) => changes.get(entry[0]) ?? entry);
    if (entries) replacements.set(record, Object.fromEntries(entries.filter(([key]) => key !== undefined)));
  });
  return replacements.size ? (copyWith(project, replacements) as Project) : project;
}

/** The project with `change` applied to each text that has placeholders. */
function reworded(project: Project, change: (text: string, sourceOf: (name: string) => Source) => string): Project {
  const records: Fields[] = [];
  const holders: Fields[] = [];
  eachRecord(project, (record, fields) => {
    records.push(record);
    if (fields.text || fields.params) holders.push(record);
  });
  const sourceOf = placeholderSources(project, records);
  const replacements = new Map<unknown, Fields>();
  const reword = (holder: Fields, owner: Fields, key: string): void => {
    const text = owner[key];
    const changed = typeof text === "string" ? change(text, (name) => sourceOf(holder, name)) : text;
    if (!Object.is(changed, text)) replacements.set(owner, { ...(replacements.get(owner) ?? owner), [key]: changed });
  };
  // Only a SetText reads placeholders in a parameter's text.
  const said = new Set(holders.map(({ text }) => isObject(text) && text.param));
  for (const holder of holders) {
    reword(holder, holder, "text");
    const { params } = holder;
    if (isObject(params)) for (const name in params) if (said.has(name)) reword(holder, params, name);
  }
  return replacements.size ? (copyWith(project, replacements) as Project) : project;
}

function copyWith(value: unknown, replacements: ReadonlyMap<unknown, Fields>): unknown {
  if (!isNested(value)) return value;
  if (Array.isArray(value)) return value.map((item) => copyWith(item, replacements));
  const entries = Object.entries(replacements.get(value) ?? value);
  return Object.fromEntries(entries.map(([key, inner]) => [key, copyWith(inner, replacements)]));
}

/** What a project uses of version 2, by name. With none, it can be written as version 1. */
export function version2Features(project: Project): string[] {
  const used = new Set<string>();
  eachRecord(project, (record, fields) => {
    const definition = DEFINITIONS.get(record.type as ActionType);
    if (definition?.fields !== fields) return;
    if (definition.since) used.add(record.type as string);
    if (builtinsOf(record as unknown as Action, project.version).length) used.add("builtin");
  });
  if (project.version > 1) {
    reworded(project, (text, sourceOf) => {
      if (needsVersion2(text, sourceOf)) used.add("placeholders");
      return text;
    });
    respelled(project, (name, isIdle) => {
      if (!name.endsWith(SUFFIX) && !isIdle) used.add(name);
      return name;
    });
  }
  return [...used];
}

/** The project as version 2, meaning what it did. */
export function inNewestVersion(project: Project): Project {
  if (project.version > 1) return project;
  const renamed: Project = { ...respelled(project, (name) => name + SUFFIX), version: 2 };
  return reworded(renamed, (text, sourceOf) => withUnfilledIn(2, text, sourceOf));
}

/** The project as version 1 if that can hold it, so that games on an older runtime can load it. Else as version 2. */
export function inOldestVersion(project: Project): Project {
  if (version2Features(project).length) return inNewestVersion(project);
  if (project.version !== 2) return project;
  const shortened: Respell = (name) => (name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : undefined);
  const plain = reworded(project, (text, sourceOf) => withUnfilledIn(1, text, sourceOf));
  return { ...respelled(plain, shortened), version: 1 };
}

/** The names of a project's own that the two versions spell differently: as version 1 has each, and as version 2 does. */
export function renamedInVersion2(project: Project): Map<string, string> {
  const renamed = new Map<string, string>();
  respelled(inNewestVersion(project), (name) => {
    if (name.endsWith(SUFFIX)) renamed.set(name.slice(0, -SUFFIX.length), name);
    return name;
  });
  return renamed;
}
