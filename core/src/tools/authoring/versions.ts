import { easeFields, type Field } from "../../actions/fields.js";
import { definitionOf } from "../../actions/registry.js";
import { isObject } from "../../format/check.js";
import { CLIP_FIELDS, MARKER_FIELDS } from "../../format/document-fields.js";
import {
  ANIMATION_FIELDS,
  ASSET_FIELDS,
  NODE_FIELDS,
  SHEET_FRAME_FIELDS,
  STAGE_FIELDS,
} from "../../format/look-fields.js";
import type { Fields } from "../../model/actor.js";
import { isNested } from "../../model/fault.js";
import { PLACEHOLDER } from "../../model/placeholder.js";
import type { Project } from "../../model/project.js";
import { PROPERTIES } from "../../model/properties.js";
import { actionsIn, nodesIn } from "./walk.js";

// What version 2 added is marked where it is defined: a field with `inVersion2`, and a property or an action type with
// `since: 2`. A version 1 file may use those names for things of its own, which version 2 then spells with SUFFIX.
// A name that ends in SUFFIX already gets one more, so the way there and back loses nothing.

const SUFFIX = "_v1";
const SUFFIXES = /(_v1)+$/;

type FieldTable = Readonly<Record<string, Pick<Field, "since" | "fallback">>>;

/** The project's own fields that version 2 added. */
const PROJECT_FIELDS: FieldTable = {};

/** The fields that hold the name of a Tween's property, and those that hold texts with placeholders. */
const NAMES_A_PROPERTY = ["property", "fillBy"];
const HOLDS_TEXT = ["text", "params"];

/** Every object of a project that has known fields, with the table of those. */
function recordsIn(project: Project): [Fields, FieldTable][] {
  const { stage, assets = [], nodes, clips } = project;
  const all = (records: readonly object[], fields: FieldTable): [object, FieldTable][] =>
    records.map((record) => [record, fields]);
  const actions = actionsIn(clips);
  return [
    ...all([project], PROJECT_FIELDS),
    ...all(stage ? [stage] : [], STAGE_FIELDS),
    ...all(assets, ASSET_FIELDS),
    ...assets.flatMap(({ frames = [] }) => all(frames, SHEET_FRAME_FIELDS)),
    ...assets.flatMap(({ animations = [] }) => all(animations, ANIMATION_FIELDS)),
    ...all(nodesIn(nodes), NODE_FIELDS),
    ...all(clips, CLIP_FIELDS),
    ...clips.flatMap(({ markers = [] }) => all(markers, MARKER_FIELDS)),
    ...actions.map((action) => [action, definitionOf(action.type).fields]),
    ...actions.flatMap(({ ease }) => (isNested(ease) ? all([ease], easeFields(ease.type)) : [])),
  ] as [Fields, FieldTable][];
}

/** Gives a name's new spelling, or undefined to drop a field. `isIdle`: the field holds only what is meant without it. */
type Respell = (name: string, isIdle: boolean) => string | undefined;

/** The project with `respell` applied to each name that version 2 took, with or without suffixes. */
function respelled(project: Project, respell: Respell): Project {
  const property = (name: string): string =>
    PROPERTIES.get(name.replace(SUFFIXES, ""))?.since ? respell(name, false)! : name;
  const text = (value: unknown): unknown =>
    typeof value === "string"
      ? value.replace(PLACEHOLDER, (whole, name: string) => `{${property(name)}${whole.slice(name.length + 1)}`)
      : value;
  const texts = (value: unknown): unknown =>
    isObject(value) && Object.values(value).some((each) => text(each) !== each)
      ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name, text(each)]))
      : text(value);

  const replacements = new Map<unknown, Fields>();
  for (const [record, fields] of recordsIn(project)) {
    let isChanged = false;
    const entries = Object.entries(record).map(([key, value]): [string | undefined, unknown] => {
      const field = fields[key.endsWith(SUFFIX) ? key.replace(SUFFIXES, "") : key];
      const newKey = field?.since && value !== undefined ? respell(key, value === field.fallback) : key;
      let newValue = value;
      if (fields[key] && HOLDS_TEXT.includes(key)) newValue = texts(value);
      else if (fields[key] && NAMES_A_PROPERTY.includes(key) && value) newValue = property(value as string);
      isChanged ||= newKey !== key || !Object.is(newValue, value);
      return [newKey, newValue];
    });
    if (isChanged) replacements.set(record, Object.fromEntries(entries.filter(([key]) => key !== undefined)));
  }
  return replacements.size ? (copyWith(project, replacements) as Project) : project;
}

function copyWith(value: unknown, replacements: ReadonlyMap<unknown, Fields>): unknown {
  if (!isNested(value)) return value;
  if (Array.isArray(value)) return value.map((item) => copyWith(item, replacements));
  const entries = Object.entries(replacements.get(value) ?? value);
  return Object.fromEntries(entries.map(([key, inner]) => [key, copyWith(inner, replacements)]));
}

/** The action types that only version 2 has. */
const newerActions = ({ clips }: Project): string[] =>
  actionsIn(clips).flatMap(({ type }) => (definitionOf(type).since ? type : []));

/** What a project uses of version 2, by name. With none, it can be written as version 1. */
export function version2Features(project: Project): string[] {
  const used = new Set(newerActions(project));
  if (project.version > 1) {
    respelled(project, (name, isIdle) => {
      if (!name.endsWith(SUFFIX) && !isIdle) used.add(name);
      return name;
    });
  }
  return [...used];
}

/** The project as version 2, meaning what it did. */
export function inNewestVersion(project: Project): Project {
  return project.version > 1 ? project : { ...respelled(project, (name) => name + SUFFIX), version: 2 };
}

/** The project as version 1 if that can hold it, so that games on an older runtime can load it. Else as version 2. */
export function inOldestVersion(project: Project): Project {
  if (version2Features(project).length) return inNewestVersion(project);
  if (project.version === 1) return project;
  const shortened: Respell = (name) => (name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : undefined);
  return { ...respelled(project, shortened), version: 1 };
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
