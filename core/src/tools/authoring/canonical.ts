import { easeFields, type Field, pixels } from "../../actions/fields.js";
import { definitionOf } from "../../actions/registry.js";
import { FRAME_FIELDS } from "../../actions/resolve.js";
import { isObject } from "../../format/check.js";
import { MARKER_FIELDS, PIN_FIELDS } from "../../format/document-fields.js";
import { ASSET_FIELDS, NODE_FIELDS, SHEET_FRAME_FIELDS, STAGE_FIELDS } from "../../format/look-fields.js";
import {
  CONDITION_FIELDS,
  MACHINE_FIELDS,
  SIGNAL_FIELDS,
  STATE_FIELDS,
  TRANSITION_FIELDS,
} from "../../format/machine-fields.js";
import type { Action, ActionType } from "../../model/action.js";
import type { Fields } from "../../model/actor.js";
import type { Project } from "../../model/project.js";
import { finely, tidied } from "./tidy.js";

/** Gives a value as an export has it. */
type Form = (value: unknown) => unknown;
type Forms = Record<string, Form>;

const kept: Form = (value) => value;
const dropped: Form = () => undefined;

const listOf =
  (form: Form): Form =>
  (list) =>
    (list as unknown[]).map(form);

/** Unknown fields mean nothing here, so only the order of their keys changes. */
const sortedDeeply: Form = (value) =>
  Array.isArray(value) ? value.map(sortedDeeply) : isObject(value) ? recordOf({})(value) : value;

/** The known keys in the order of `forms`, then the others by their character codes. */
function recordOf(forms: Forms, other = sortedDeeply): Form {
  const known = Object.keys(forms);
  return (value) => {
    const record = value as Fields;
    const others = Object.keys(record).filter((key) => !Object.hasOwn(forms, key));
    return Object.fromEntries([
      ...known.flatMap((key) => (record[key] === undefined ? [] : [[key, forms[key]!(record[key])]])),
      ...others.sort().map((key) => [key, other(record[key])]),
    ]);
  };
}

const formsOf = (fields: Record<string, Field>): Forms =>
  Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, (value) => fieldValue(value, field)]));

function fieldValue(value: unknown, field: Field): unknown {
  const { kind, items } = field;
  if (kind === "json") return value;
  if (kind === "action") return action(value);
  if (kind === "actions") return listOf(action)(value);
  if (kind === "params") return params(value);
  if (kind === "condition") return condition(value);
  if (kind === "targets") return sortedDeeply(value);
  if (Array.isArray(value)) return value.map((item, index) => fieldValue(item, items?.[index] ?? field));
  if (typeof value === "number") return tidied(value, field);
  if (!isObject(value)) return value;
  if (field.fields) return recordOf(formsOf(field.fields))(value);
  if ("param" in value || (kind !== "frames" && !("random" in value))) return argument(value);
  return recordOf(formsOf(kind === "frames" ? FRAME_FIELDS : { random: field }))(value);
}

/** A parameter's value, which may go into any field. */
function argument(value: unknown): unknown {
  if (!isObject(value)) return typeof value === "number" ? finely(value) : value;
  if (!("param" in value) && "random" in value) return recordOf({ random: listOf(argument) })(value);
  return recordOf({ ["param" in value ? "param" : "builtin"]: kept, times: argument, plus: argument })(value);
}

const params: Form = (values) => recordOf({}, argument)(values);

const ease: Form = (value) =>
  isObject(value) ? recordOf({ type: kept, ...formsOf(easeFields(value.type)) })(value) : value;

/** Pasted source is the game's, and is not for its players to read. Any other field of that name is unknown. */
const code: Form = (value) =>
  isObject(value) && "language" in value && "source" in value ? undefined : sortedDeeply(value);

const actionForms = new Map<ActionType, Form>();

function action(value: unknown): unknown {
  const { type } = value as Action;
  if (!actionForms.has(type)) {
    const { child, children, else: other, ...own } = formsOf(definitionOf(type).fields);
    const inner = { ...(child && { child }), ...(other && { else: other }), ...(children && { children }) };
    actionForms.set(type, recordOf({ type: kept, name: kept, disabled: kept, ...own, ease, code, ...inner }));
  }
  return actionForms.get(type)!(value);
}

const condition = recordOf({ ...formsOf(CONDITION_FIELDS), value: argument });

const transitions: Form = (value) => {
  if (Array.isArray(value)) return value.map(transitions);
  return isObject(value) ? recordOf({ ...formsOf(TRANSITION_FIELDS), if: condition })(value) : value;
};

const on = recordOf({}, transitions);

const machine = recordOf({
  ...formsOf(MACHINE_FIELDS),
  on,
  states: listOf(recordOf({ ...formsOf(STATE_FIELDS), on, next: transitions, editor: dropped })),
  editor: dropped,
});

const PIXEL_FIELDS = ["x", "y", "width", "height", "cornerRadius", "fontSize"];

/** The project with its keys in one fixed order, its numbers tidy, and nothing that only the editor needs. */
export function canonical(project: Project): Project {
  const node: Form = recordOf({
    ...{ id: kept, kind: kept, frame: kept },
    ...formsOf({ ...NODE_FIELDS, ...Object.fromEntries(PIXEL_FIELDS.map((key) => [key, pixels(0)])) }),
    pin: recordOf(formsOf(PIN_FIELDS)),
    signals: recordOf(formsOf(SIGNAL_FIELDS)),
    editor: dropped,
    children: listOf((child) => node(child)),
  });
  const clip = recordOf({
    name: kept,
    loop: kept,
    params,
    markers: listOf(recordOf(formsOf(MARKER_FIELDS))),
    tracks: listOf(recordOf({ target: kept, action })),
  });
  const asset = recordOf({
    ...{ id: kept, uri: kept, frames: listOf(recordOf(formsOf(SHEET_FRAME_FIELDS))) },
    ...formsOf({ font: ASSET_FIELDS.font }),
    ...{ sheet: dropped, prefix: dropped, animations: dropped, editor: dropped },
  });
  return recordOf({
    ...{ format: kept, version: kept, stage: recordOf(formsOf(STAGE_FIELDS)), language: kept },
    ...{ nodes: listOf(node), clips: listOf(clip), machines: listOf(machine), assets: listOf(asset), editor: dropped },
  })(project) as Project;
}
