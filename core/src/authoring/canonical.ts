import { easeFields, type Field } from "../actions/fields.js";
import { definitionOf } from "../actions/registry.js";
import { FRAME_FIELDS } from "../actions/resolve.js";
import { isObject } from "../format/check.js";
import { MARKER_FIELDS } from "../format/document-fields.js";
import { NODE_FIELDS, SHEET_FRAME_FIELDS, STAGE_FIELDS } from "../format/look-fields.js";
import type { Action } from "../model/action.js";
import type { Fields } from "../model/actor.js";
import type { Project } from "../model/project.js";
import { finely, tidied } from "./tidy.js";
import { actionsIn } from "./walk.js";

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

const NODE_UNITS: Record<string, Field["unit"]> = {
  ...{ x: "px", y: "px", width: "px", height: "px", cornerRadius: "px", fontSize: "px" },
  ...{ rotation: "°", skewX: "°", skewY: "°" },
};

const WRAPPING = ["RotateTo", "SkewTo", "SkewBy"];

class Canon {
  private readonly actions = new Map<string, Form>();

  /** The last digit of an angle, or of a parameter that holds one, can decide which way a wrapping action turns. */
  constructor(private readonly keepsAngles: boolean) {}

  private fields(fields: Record<string, Field>): Forms {
    return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, (value) => this.value(value, field)]));
  }

  /** A number or a text, whatever may stand for one, or a list of those. */
  private value(value: unknown, field: Field): unknown {
    const { kind, unit, items } = field;
    if (kind === "json") return value;
    if (kind === "action") return this.action(value);
    if (kind === "actions") return listOf(this.action)(value);
    if (kind === "params") return this.params(value);
    if (kind === "targets") return sortedDeeply(value);
    if (Array.isArray(value)) return value.map((item, index) => this.value(item, items?.[index] ?? field));
    if (typeof value === "number") {
      if (unit === "°" && this.keepsAngles) return value;
      return tidied(value, kind === "point" || kind === "points" ? { unit: "px" } : field);
    }
    if (!isObject(value)) return value;
    if ("param" in value) return this.argument(value);
    return recordOf(this.fields(kind === "frames" ? FRAME_FIELDS : { random: field }))(value);
  }

  /** A parameter's value may go into any field. */
  private readonly argument: Form = (value) => {
    if (typeof value === "number") return this.keepsAngles ? value : finely(value);
    if (!isObject(value)) return value;
    const { argument } = this;
    return recordOf("param" in value ? { param: kept, times: argument, plus: argument } : { random: listOf(argument) })(
      value,
    );
  };

  /** Random numbers are drawn in the order of the keys, so those keys come first and keep their order. */
  private readonly params: Form = (params) => {
    const drawn = Object.entries(params as Fields).filter(([, value]) => isObject(value) && !("param" in value));
    return recordOf(Object.fromEntries(drawn.map(([name]) => [name, this.argument])), this.argument)(params);
  };

  private readonly ease: Form = (ease) =>
    isObject(ease) ? recordOf({ type: kept, ...this.fields(easeFields(ease.type)) })(ease) : ease;

  private readonly action: Form = (value) => {
    const { type } = value as Action;
    if (!this.actions.has(type)) {
      const { child, children, ...own } = this.fields(definitionOf(type).fields);
      const inner = { ...(child && { child }), ...(children && { children }) };
      this.actions.set(type, recordOf({ type: kept, name: kept, disabled: kept, ...own, ease: this.ease, ...inner }));
    }
    return this.actions.get(type)!(value);
  };

  project(project: Project): Project {
    const withUnits = Object.entries(NODE_FIELDS).map(([key, field]) => [key, { ...field, unit: NODE_UNITS[key] }]);
    const node: Form = recordOf({
      ...{ id: kept, kind: kept, frame: kept },
      ...this.fields(Object.fromEntries(withUnits)),
      editor: dropped,
      children: listOf((child) => node(child)),
    });
    const clip = recordOf({
      name: kept,
      params: this.params,
      markers: listOf(recordOf(this.fields(MARKER_FIELDS))),
      tracks: listOf(recordOf({ target: kept, action: this.action })),
    });
    const asset = recordOf({
      ...{ id: kept, uri: kept, frames: listOf(recordOf(this.fields(SHEET_FRAME_FIELDS))) },
      ...{ sheet: dropped, prefix: dropped, animations: dropped },
    });
    return recordOf({
      ...{ format: kept, version: kept, stage: recordOf(this.fields(STAGE_FIELDS)) },
      ...{ nodes: listOf(node), clips: listOf(clip), assets: listOf(asset), editor: dropped },
    })(project) as Project;
  }
}

/** The project with its keys in one fixed order, its numbers tidy, and nothing that only the editor needs. */
export function canonical(project: Project): Project {
  return new Canon(actionsIn(project.clips).some(({ type }) => WRAPPING.includes(type))).project(project);
}
