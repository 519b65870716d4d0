import { BUILTINS } from "../actions/builtin-values.js";
import {
  easeFields,
  type Field,
  type FieldKind,
  field,
  inVersion2,
  needsAxis,
  number,
  numberFault,
  optional,
} from "../actions/fields.js";
import { DEFINITIONS } from "../actions/registry.js";
import { FRAME_FIELDS } from "../actions/resolve.js";
import { EASE_MODES, NAMED_EASES } from "../math/ease.js";
import type { Fields } from "../model/actor.js";
import type { Condition } from "../model/condition.js";
import { fail, isNested, type Key, locatingFaults, mustBe, pastLimit, quote } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { FORMAT_VERSION, isIn, type Version } from "../model/project.js";
import { propertyOf } from "../model/properties.js";
import { nearest, unknownName } from "../model/suggest.js";
import { CONDITION_FIELDS } from "./machine-fields.js";

/** Checks `value`, which is `owner[key]`. */
export type Check = (value: unknown, owner: object, key: Key, rule: Rule) => void;

/** A field, or something that has a check of its own. */
export type Rule = Omit<Field, "kind"> & { kind: FieldKind | Check };
export type Rules = Record<string, Rule>;

/** What the check under way has found. */
export interface Findings {
  /** That of the file. */
  version: Version;
  nodeIds: Set<unknown>;
  clipNames: Set<unknown>;
  parts: number;
  depth: number;
  /** Inside an action, where a number may be a parameter, a random range or a built-in value. */
  inAction: boolean;
  /** Counts the things that only planning can tell to be sound: parameters, cycles, endless actions, versions. */
  unproven: number;
}

let found: Findings;

/** Runs checks on `root`, or on parts of it. */
export function checking<Result>(
  root: unknown,
  work: (findings: Findings) => Result,
  version: Version = FORMAT_VERSION,
): Result {
  found = { version, nodeIds: new Set(), clipNames: new Set(), parts: 0, depth: 0, inAction: false, unproven: 0 };
  return locatingFaults(root, () => work(found));
}

/** An optional field with a check of its own. */
export const maybe = (kind: Check): Rule => optional(field(kind as never));

/** The same, for a field that version 2 added. */
export const newer = (kind: Check): Rule => inVersion2(field(kind as never));

export const isObject = (value: unknown): value is Fields => isNested(value) && !Array.isArray(value);

export function expect(holds: unknown, what: string, owner: object, key: Key): void {
  if (!holds) refuseValue(what, owner, key);
}

/** `rules` names the owner's other fields, which cannot be misspellings of this one. */
function refuseValue(what: string, owner: object, key: Key, rules: Rules = {}): never {
  const value = (owner as Fields)[key];
  if (value !== undefined) fail(mustBe(what, value), owner, key);
  const typed = nearest(
    `${key}`,
    Object.keys(owner).filter((name) => name !== key && !rules[name]),
  );
  const hint = typed ? `; found ${quote(typed)}, did you mean "${key}"?` : what && `: it must be ${what}`;
  fail(`is missing${hint}`, owner, key);
}

function count(part: object): void {
  if (++found.parts > LIMITS.parts) fail(`the file is ${pastLimit(LIMITS.parts, "parts")}`, part);
}

/** Call with 1 on the way into something that nests, and with -1 on the way out. */
export function nest(owner: object, levels: 1 | -1): void {
  found.depth += levels;
  if (found.depth > LIMITS.nesting) fail(`nested ${pastLimit(LIMITS.nesting, "levels")}`, owner);
}

export function check(value: unknown, owner: object, key: Key, rule: Rule): void {
  const { kind } = rule;
  if (kind === "number") checkNumber(value, owner, key, rule);
  else (typeof kind === "string" ? KINDS[kind] : kind)(value, owner, key, rule);
}

const required = (rules: Rules): string[] => Object.keys(rules).filter((key) => !rules[key]!.optional);

/** Checks the known fields, and that the others can be saved again. `needed` is for a caller that has counted them. */
export function checkFields(record: Fields, rules: Rules, needed = required(rules).length): void {
  count(record);
  // Counting is much faster than looking each required field up.
  let missing = needed;
  for (const key in record) {
    const value = record[key];
    const rule = rules[key];
    if (!rule?.kind || !isIn(found.version, rule)) checkJson(value);
    else if (value !== undefined) {
      missing -= +!rule.optional;
      check(value, record, key, rule);
    }
  }
  if (missing) for (const key of required(rules)) if (record[key] === undefined) refuseValue("", record, key, rules);
}

export const recordOf =
  (rules: Rules, needed = required(rules).length): Check =>
  (value, owner, key) => {
    expect(isObject(value), "an object", owner, key);
    checkFields(value as Fields, rules, needed);
  };

/** `length` is for a fixed count of numbers. */
export const listOf =
  (rule: Rule, length?: number): Check =>
  (value, owner, key, { items }) => {
    const list = value as unknown[];
    const fits = Array.isArray(list) && (!length || list.length === length);
    if (!fits) refuseValue(length ? `a list of ${length} numbers` : "a list", owner, key);
    count(list);
    for (let index = 0; index < list.length; index++) check(list[index], list, index, items?.[index] ?? rule);
  };

/** A list of records whose `nameKey` must differ, and from `taken` if given. */
export const named =
  (rules: Rules, nameKey: string, taken?: Set<unknown>): Check =>
  (list, ...place) => {
    const names = taken ?? new Set();
    const checkRecord = recordOf(rules);
    const kind: Check = (value, owner, key, rule) => {
      checkRecord(value, owner, key, rule);
      const record = value as Fields;
      const name = record[nameKey];
      expect(name, "a name", record, nameKey);
      if (names.has(name)) fail(`duplicate ${nameKey} ${quote(name)}`, record, nameKey);
      names.add(name);
    };
    listOf({ kind })(list, ...place);
  };

const ofType =
  (type: string, what: string): Check =>
  (value, owner, key) =>
    expect(typeof value === type, what, owner, key);

function checkName(
  value: unknown,
  owner: object,
  key: Key,
  what: string,
  known: Pick<Set<unknown>, "has" | "keys">,
): void {
  if (known.has(value)) return;
  expect(typeof value === "string", "a name", owner, key);
  fail(unknownName(what, value, known.keys() as Iterable<string>), owner, key);
}

function checkJson(value: unknown): void {
  if (!isNested(value)) return;
  count(value);
  nest(value, 1);
  Object.values(value).forEach(checkJson);
  nest(value, -1);
}

const TEXT = field("text");
const NUMBER = number();
const SCALING = { times: optional(NUMBER), plus: optional(NUMBER) };
const LINK = inVersion2(TEXT);
const PARAM = { param: TEXT, ...SCALING };

const checkBuiltin: Check = (name, owner, key) => {
  if (found.version < 2) fail('a built-in value needs "version": 2 at the top of the file', owner, key);
  checkName(name, owner, key, "built-in value", BUILTINS);
};

function checkNumber(value: unknown, owner: object, key: Key, rule: Rule): void {
  if (typeof value === "number") {
    const fault = numberFault(rule as Field, value);
    if (fault) fail(fault, owner, key);
    return;
  }
  const form = found.inAction && isObject(value) && ["param", "random", "builtin"].find((name) => name in value);
  expect(form, "a number", owner, key);
  found.inAction = false;
  found.unproven++;
  if (form === "random")
    checkFields(value as Fields, { random: { kind: listOf({ ...rule, whole: false }, 2) }, link: LINK });
  else checkFields(value as Fields, form === "param" ? PARAM : { builtin: { kind: checkBuiltin }, ...SCALING });
  found.inAction = true;
}

const checkLabel: Check = (value, owner, key) => {
  if (isObject(value) && "param" in value) checkNumber(value, owner, key, NUMBER);
  else expect(typeof value === "string", "text", owner, key);
};

const checkFrame: Check = (value, owner, key, rule) => {
  if (isObject(value) && !("param" in value)) checkFields(value, FRAME_FIELDS);
  else checkLabel(value, owner, key, rule);
};

const EASE_TYPES = new Set([...NAMED_EASES.keys(), ...EASE_MODES, "CubicBezier"]);

const checkEase: Check = (ease, owner, key) => {
  if (NAMED_EASES.has(ease as string)) return;
  if (!isObject(ease)) {
    expect(!EASE_TYPES.has(ease as string), "an object with its parameters", owner, key);
    return checkName(ease, owner, key, "ease", NAMED_EASES);
  }
  checkName(ease.type, ease, "type", "ease", EASE_TYPES);
  checkFields(ease, easeFields(ease.type));
};

const COMMON: Rules = {
  ease: maybe(checkEase),
  name: optional(TEXT),
  disabled: optional(field("boolean")),
};
const ACTION_RULES = new Map(
  [...DEFINITIONS].map(([type, { fields, since }]) => [
    type as unknown,
    {
      rules: { ...fields, ...COMMON },
      needed: required(fields).length,
      since,
      timed: fields.duration,
      axes: needsAxis(fields),
    },
  ]),
);

const PLANNED = new Set<unknown>(["Clip", "Stagger", "If", "Emit", "Speed", "ReverseTime"]);

export function checkAction(value: unknown, owner: object, key: Key): void {
  expect(isObject(value), "an object", owner, key);
  const action = value as Fields;
  const { type } = action;
  const { rules, needed, since, timed, axes } =
    ACTION_RULES.get(type) ?? (checkName(type, action, "type", "action type", ACTION_RULES) as never);
  if (since! > found.version) found.unproven++;
  nest(action, 1);
  found.inAction = true;
  checkFields(action, rules, needed);
  if (timed) {
    if (axes) expect((action.x ?? action.y) !== undefined, "a number, unless y is given", action, "x");
    if (type === "Tween") {
      const name = action.property as string;
      const { kind } = propertyOf(name, found.version);
      const free = name && name !== "children" && kind !== "flag" && kind !== "string";
      expect(free, "the name of a number", action, "property");
    }
  } else if (action.ease || PLANNED.has(type)) {
    found.unproven++;
  }
  nest(action, -1);
  found.inAction = found.depth > 0;
}

export const mapOf =
  (each: Check): Check =>
  (value, owner, key, rule) => {
    expect(isObject(value), "an object", owner, key);
    for (const name in value as Fields) each((value as Fields)[name], value as Fields, name, rule);
  };

/** A parameter's value that is not worked out from others. */
export const checkParamValue: Check = (value, owner, key) =>
  expect(typeof value === "string" || Number.isFinite(value), "a number or text", owner, key);

const checkArgument: Check = (value, owner, key) => typeof value === "string" || checkNumber(value, owner, key, NUMBER);

export const checkCondition: Check = (condition, ...place) => {
  recordOf({ ...CONDITION_FIELDS, value: { kind: found.inAction ? checkArgument : checkParamValue } })(
    condition,
    ...place,
  );
  const { is, value } = condition as Condition;
  expect(typeof value !== "string" || is === "==" || is === "!=", `a number for ${is}`, condition as Fields, "value");
};

const checkNode: Check = (value, owner, key) => checkName(value, owner, key, "node", found.nodeIds);
const checkText = ofType("string", "text");

const KINDS: Record<Exclude<FieldKind, "number">, Check> = {
  action: checkAction,
  actions: listOf(field("action")),
  boolean: ofType("boolean", "true or false"),
  text: checkText,
  label: checkLabel,
  // A game may keep its sounds itself, so the file need not list them.
  asset: checkText,
  color: (value, owner, key) =>
    expect(typeof value === "string" && /^#[\da-f]{6}$/i.test(value), 'a colour such as "#ff8800"', owner, key),
  choice: (value, owner, key, rule) => checkName(value, owner, key, `${key}`, new Set(rule.choices)),
  node: checkNode,
  clip: (value, owner, key) => checkName(value, owner, key, "clip", found.clipNames),
  point: listOf(NUMBER, 2),
  box: listOf(NUMBER, 4),
  record: (value, owner, key, rule) => recordOf(rule.fields!)(value, owner, key, rule),
  records(value, owner, key, rule) {
    listOf({ ...rule, kind: "record" })(value, owner, key, rule);
    expect((value as unknown[]).length, "a list of at least one", owner, key);
  },
  points(value, owner, key, rule) {
    listOf(field("point"))(value, owner, key, rule);
    expect((value as unknown[]).length, "at least one point", owner, key);
  },
  frames: listOf({ kind: checkFrame }),
  json: checkJson,
  params: mapOf(checkArgument),
  condition: checkCondition,
  targets: mapOf((value, owner, key, rule) => {
    checkNode(key, owner, key, rule);
    if (value !== "") checkNode(value, owner, key, rule);
  }),
};
