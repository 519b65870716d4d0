import { store } from "./choices.js";
import { asNumber, INTEGER, typed } from "./cpp-types.js";
import { opaque } from "./expressions.js";
import { register } from "./helpers.js";
import { remember } from "./members.js";
import { nodeOf } from "./nodes.js";
import { memberOf } from "./numbers.js";
import type { Reader } from "./reader.js";
import { setProperty } from "./setters.js";
import type { Range, Syntax } from "./syntax.js";
import { constantOf, fieldOf, isNothing, type Known, MOST_ITEMS, NOTHING, stringOf, table } from "./values.js";

/** A value as a variable holds it: it takes the variable's name, which nodes, parameters and events are named after. */
export function called(name: string, value: Known, reader: Reader): Known {
  if (value.kind === "function") {
    const waiting = reader.pass.pending.get(value.syntax);
    if (waiting) waiting.name ??= name;
    return { ...value, name: value.name ?? name };
  }
  if (value.kind === "action" || value.kind === "chain") return Object.assign(value, { label: value.label ?? name });
  if (value.kind === "record") {
    // C++ copies a struct.
    return reader.language === "cpp" && !value.role
      ? { ...value, fields: new Map(value.fields) }
      : Object.assign(value, { label: value.label ?? name });
  }
  if (value.kind !== "unknown" || value.isAlias || /^(this|self)$/.test(value.label)) return value;
  if (value.made) nodeOf({ ...value, label: name }, reader);
  return { ...value, label: name, made: undefined };
}

/** A member's first value in the text is the default of its parameter. */
export function noteMember(name: string, value: Known, reader: Reader): void {
  if (value.kind === "function") register(name, value, reader);
  const constant = constantOf(fieldOf(value, "default") ?? value);
  if (constant && !reader.members.has(name) && !/^([xyzrgb]|width|height)$/.test(name))
    reader.members.set(name, constant);
}

/** The value for a variable. One that is used for a second node numbers it, so that the two do not become one. */
function held(name: string, value: Known, syntax: Syntax, reader: Reader): Known {
  if (value.kind !== "unknown") return called(name, value, reader);
  // `auto body = _sprite` is a second name for a node that has actions under its first.
  const { origins, touched, nodeNames, effects } = reader.draft;
  const isNamed = syntax.kind === "name" || syntax.kind === "member" || syntax.kind === "unary";
  const isSecondName = !value.args && reader.receivers.has(value.label.split(".").at(-1)!);
  if (isSecondName || (!value.made && touched.has(value.label) && (isNamed || reader.frames.length > 0))) return value;
  const isNew =
    (syntax.kind === "call" && syntax.isNew) || value.path.some((step) => /^(create|new|instantiate|clone)/.test(step));
  const origin = `${name} ${isNew ? syntax.from : value.label}`;
  const label = origins.get(origin) ?? (touched.has(name) ? nodeNames.take(name) : name);
  origins.set(origin, label);
  if (isNew && !isNamed) effects.made.add(label);
  return called(label, value, reader);
}

/** What the rest of the game does to it is not known, so only a constant, a `#define` or an enumerator counts. */
function isOtherFilesVariable(syntax: Syntax<"declare">, reader: Reader): boolean {
  if (reader.language !== "cpp" || !reader.draft.isTop || reader.frames.length || !reader.fileAt(syntax)) return false;
  const code = reader.code.slice(syntax.from, Math.min(syntax.to, syntax.from + 200));
  return !/^\s*#|\bconst/.test(code) && !code.startsWith(syntax.name);
}

export function declare(syntax: Syntax<"declare">, reader: Reader): void {
  const { name, type: declaredAs, isField } = syntax;
  if (isOtherFilesVariable(syntax, reader)) return;
  const value = typed(declaredAs, syntax.value && reader.evaluate(syntax.value, reader));
  if (isField) {
    if (!value) return;
    noteMember(name, called(name, value, reader), reader);
    remember(name, value, reader);
    return;
  }
  // Each lap of a loop makes a node or a number of its own.
  const { timesDeclared, locals } = reader.draft;
  const lap = (timesDeclared.get(syntax) ?? 0) + 1;
  timesDeclared.set(syntax, lap);
  const isElement = value?.kind === "unknown" && reader.loops > 0 && syntax.value?.kind === "index";
  const blank: Known = {
    kind: "unknown",
    label: name,
    path: [name],
    source: nameIn(syntax, reader),
    isInteger: INTEGER.test(declaredAs),
    // A C++ variable without a value holds anything.
    isNull: !!syntax.value || reader.language !== "cpp",
  };
  const given = isElement
    ? value
    : isNothing(value)
      ? blank
      : held(lap > 1 ? `${name}${lap}` : name, value!, syntax.value ?? syntax, reader);
  if (given.kind === "unknown" && given.label.startsWith(name)) locals.add(given.label);
  if (declaredAs === "var") {
    // A second `var` without a value leaves the variable as it is.
    const isAgain = !syntax.value && reader.scope.isLocal(name);
    reader.scope.hoist(name);
    if (!isAgain) store(name, given, reader);
  } else {
    reader.branch?.declared.add(name);
    reader.scope.declare(name, given);
  }
}

/** What is about to be changed. Other functions must not see that, as nobody knows which is called first. */
function ownCopy(syntax: Syntax, reader: Reader): Known {
  const value = reader.evaluate(syntax, reader);
  if (syntax.kind !== "name" || value.kind !== "record" || reader.draft.isTop || !reader.scope.isOutside(syntax.name))
    return value;
  const copy = { ...value, fields: new Map(value.fields) };
  store(syntax.name, copy, reader);
  return copy;
}

/** False if it changes nothing that an action could depend on. */
export function assign(syntax: Syntax<"assign">, given: Known, reader: Reader): boolean {
  const { target } = syntax;
  const before = target.kind === "name" ? reader.scope.get(target.name) : undefined;
  const value = asNumber(given, before && "isInteger" in before && before.isInteger);
  if (target.kind === "name") {
    const isLocal = !!before;
    if (!isLocal) noteMember(target.name, value, reader);
    const isOwn = reader.scope.isLocal(target.name);
    const next = isNothing(value)
      ? { ...opaque(target, reader), path: [target.name], isNull: isOwn }
      : held(target.name, value, syntax.value, reader);
    store(target.name, next, reader);
    if (!isOwn) keepInMember(target.name, next, reader);
    return isLocal;
  }
  if (target.kind !== "member" && target.kind !== "index") return false;
  const owner = ownCopy(target.object, reader);
  const index = target.kind === "index" ? reader.evaluate(target.index, reader) : NOTHING;
  const place = constantOf(index);
  const key = target.kind === "member" ? target.name : (stringOf(index) ?? `${place}`);
  if (owner.kind === "list" && target.kind === "index" && stringOf(index) === undefined) {
    const at = place === undefined ? owner.items.length : place - +(reader.language === "lua");
    if (at >= 0 && at < MOST_ITEMS) owner.items[Math.min(Math.trunc(at), owner.items.length)] = value;
    return true;
  }
  // Lua's `{}` is taken for a list until it is given a field.
  if (owner.kind === "list" && !owner.items.length) {
    Object.assign(owner, table({}), { label: reader.report.excerpt(target.object) });
  }
  if (owner.kind === "record") {
    owner.fields.set(key, called(key, value, reader));
    if (value.kind === "function") register(key, value, reader);
    else if (owner.label && !reader.scope.isLocal(owner.label)) remember(`${owner.label}.${key}`, value, reader);
    return true;
  }
  if (owner.kind !== "unknown") return false;
  if (key === "updateTweenAction" || (reader.language === "js" && setProperty(owner, key, value, syntax, reader)))
    return true;
  const isNamed = target.kind === "member" || stringOf(index) !== undefined;
  const label = isNamed ? memberOf(owner, key, target).label : `${owner.label}[${key}]`;
  noteMember(key, value, reader);
  const member = called(value.kind === "function" ? key : label, value, reader);
  // `self.icon = icon` gives a node a second name, not a second node.
  const isAlias = value.kind === "unknown" && syntax.value.kind === "name";
  if (isNothing(value)) return false;
  store(reader.language === "cpp" && owner.label === "this" ? key : `.${label}`, isAlias ? value : member, reader);
  keepInMember(label, isAlias ? value : member, reader);
  return false;
}

function keepInMember(label: string, value: Known, reader: Reader): void {
  remember(label, value, reader);
  if (value.kind === "unknown") reader.draft.memberNodes.set(label, value.label);
}

function nameIn({ name, from, to }: Syntax<"declare">, { code }: Reader): Range {
  const start = from + Math.max(0, code.slice(from, to).search(new RegExp(`\\b${name.replace(/\W/g, ".")}\\b`)));
  return { from: start, to: start + name.length };
}
