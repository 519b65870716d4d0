import { store } from "./choices.js";
import { opaque } from "./expressions.js";
import { MOST_ITEMS } from "./methods.js";
import { writePose } from "./nodes.js";
import { memberOf } from "./numbers.js";
import type { Reader } from "./reader.js";
import type { Range, Syntax } from "./syntax.js";
import { constantOf, fieldOf, isNothing, type Known, NOTHING, numeric, stringOf, table } from "./values.js";

/** A value as a variable holds it: it takes the variable's name, which nodes, parameters and events are named after. */
export function called(name: string, value: Known, reader: Reader): Known {
  if (value.kind === "function") {
    const waiting = reader.pending.get(value.syntax);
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
  return value.kind === "unknown" && !value.isAlias && !/^(this|self)$/.test(value.label)
    ? { ...value, label: name }
    : value;
}

/** A member's first value in the text is the default of its parameter. */
export function noteMember(name: string, value: Known, reader: Reader): void {
  const constant = constantOf(fieldOf(value, "default") ?? value);
  if (constant && !reader.members.has(name) && !/^([xyzrgb]|width|height)$/.test(name))
    reader.members.set(name, constant);
}

const INTEGER = /\b(int|long|short|unsigned|GLubyte|\w+_t)$/;

/** C++ cuts a number to fit an integer variable, and divides that of any other as a float. */
const asNumber = (value: Known, isInteger: boolean | undefined): Known => {
  const constant = constantOf(value);
  return constant === undefined ? value : numeric(isInteger ? Math.trunc(constant) : constant, isInteger);
};

/** What a C++ variable holds, given its type. */
function typed(cppType: string, value: Known | undefined): Known | undefined {
  const [, element] = /(?:[vV]ector|array)\s*<([^,>]*)/.exec(cppType) ?? [];
  if (element !== undefined) {
    if (value && value.kind !== "list") return value;
    return { kind: "list", items: value?.items.map((item) => typed(element.replace(/.*</s, "").trim(), item)!) ?? [] };
  }
  if (/BezierConfig$/.test(cppType) && !value) return table({});
  if (/\b(Vec[23]|(CC)?Point|(CC)?Size)$/.test(cppType)) {
    if (value && value.kind !== "list") return value;
    const [x = numeric(0), y = numeric(0), z] = value?.items.map((item) => asNumber(item, false)) ?? [];
    return table({ x, y, z });
  }
  return value && (INTEGER.test(cppType) || /\b(float|double)$/.test(cppType))
    ? asNumber(value, INTEGER.test(cppType))
    : value;
}

/** The value for a variable. One that is used for a second node numbers it, so that the two do not become one. */
function held(name: string, value: Known, syntax: Syntax, reader: Reader): Known {
  if (value.kind !== "unknown") return called(name, value, reader);
  // `auto body = _sprite` is a second name for a node that has actions under its first.
  if (!value.args && reader.receivers.has(value.label.split(".").at(-1)!)) return value;
  const { origins, moved, nodeNames } = reader.draft;
  const isNew =
    (syntax.kind === "call" && syntax.isNew) || value.path.some((step) => /^(create|new|instantiate|clone)/.test(step));
  const origin = `${name} ${isNew ? syntax.from : value.label}`;
  const label = origins.get(origin) ?? (moved.has(name) ? nodeNames.take(name) : name);
  origins.set(origin, label);
  return called(label, value, reader);
}

export function declare(syntax: Syntax<"declare">, reader: Reader): void {
  const { name, type: declaredAs, isField } = syntax;
  const value = typed(declaredAs, syntax.value && reader.evaluate(syntax.value, reader));
  if (isField) {
    if (value) noteMember(name, called(name, value, reader), reader);
    return;
  }
  // Each lap of a loop makes a node or a number of its own.
  const { timesDeclared } = reader.draft;
  const lap = (timesDeclared.get(syntax) ?? 0) + 1;
  timesDeclared.set(syntax, lap);
  const isElement = value?.kind === "unknown" && reader.loops > 0 && syntax.value?.kind === "index";
  const blank: Known = {
    kind: "unknown",
    label: name,
    path: [name],
    source: nameIn(syntax, reader),
    isInteger: INTEGER.test(declaredAs),
  };
  const given = isElement
    ? value
    : isNothing(value)
      ? blank
      : held(lap > 1 ? `${name}${lap}` : name, value!, syntax.value ?? syntax, reader);
  if (declaredAs === "var") store(name, given, reader);
  else {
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
    store(
      target.name,
      isNothing(value)
        ? { ...opaque(target, reader), path: [target.name] }
        : held(target.name, value, syntax.value, reader),
      reader,
    );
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
    return true;
  }
  if (owner.kind !== "unknown") return false;
  if (key === "updateTweenAction" || (reader.language === "js" && writePose(owner, key, [value], syntax, reader)))
    return true;
  const label = target.kind === "member" ? memberOf(owner, key, target).label : `${owner.label}[${key}]`;
  noteMember(key, value, reader);
  const member = called(value.kind === "function" ? key : label, value, reader);
  // `self.icon = icon` gives a node a second name, not a second node.
  const isAlias = value.kind === "unknown" && syntax.value.kind === "name";
  if (!isNothing(value))
    store(reader.language === "cpp" && owner.label === "this" ? key : `.${label}`, isAlias ? value : member, reader);
  return false;
}

function nameIn({ name, from, to }: Syntax<"declare">, { code }: Reader): Range {
  const start = from + Math.max(0, code.slice(from, to).search(new RegExp(`\\b${name.replace(/\W/g, ".")}\\b`)));
  return { from: start, to: start + name.length };
}
