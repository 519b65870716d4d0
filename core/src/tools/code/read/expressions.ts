import { combine } from "./arithmetic.js";
import { load } from "./choices.js";
import { callFunction, wordOf } from "./functions.js";
import { constantNamed } from "./geometry.js";
import { callMethod, MOST_ITEMS } from "./methods.js";
import { readPose } from "./nodes.js";
import { labelOf, memberOf, partOf, shortened } from "./numbers.js";
import { intoPoint } from "./points.js";
import type { Reader } from "./reader.js";
import type { Range, Syntax } from "./syntax.js";
import { constantOf, type Known, NOTHING, numeric, stringOf, truthOf, type Unknown } from "./values.js";

/** Something of which only its source is known. */
export function opaque(source: Range, reader: Reader): Unknown {
  const label = reader.report.excerpt(source);
  return { kind: "unknown", label, path: [label, "()"], source };
}

export function valueOfName(syntax: Syntax<"name">, reader: Reader): Known {
  const { name } = syntax;
  const known = load(name, reader) ?? constantNamed(wordOf([name]));
  const unknown: Unknown = { kind: "unknown", label: name, path: [name], source: syntax };
  // A function may be called after other code has changed the variable.
  const mayChange = reader.reassigned.has(name) && !reader.draft.isTop && reader.scope.isOutside(name);
  if (known)
    return mayChange && (known.kind === "number" || known.kind === "literal") ? { ...unknown, fallback: known } : known;
  if (name === "Infinity") return numeric(Infinity);
  return name === "undefined" || name === "NULL" ? NOTHING : unknown;
}

export function valueOfMember(owner: Known, name: string, source: Range, reader: Reader): Known {
  if (owner.kind === "list" && name === "length") return numeric(owner.items.length);
  if (owner.kind !== "unknown") {
    const base =
      owner.kind === "record" && owner.label
        ? { ...opaque(source, reader), label: owner.label, path: [owner.label] }
        : undefined;
    return partOf(owner, name, reader) ?? (base ? memberOf(base, name, source) : opaque(source, reader));
  }
  const member = memberOf(owner, name, source);
  // In C++ a member needs no `this`, and a constant of a class is declared without its class.
  const stored =
    load(`.${member.label}`, reader) ??
    (reader.language === "cpp" && /^(this|[A-Z]\w*)$/.test(owner.label) ? load(name, reader) : undefined);
  const isNode = name === "position" || owner.path.includes("node") || reader.receivers.has(owner.label);
  const pose =
    isNode && reader.language === "js"
      ? readPose(owner, /^[xy]$/.test(name) ? `Position${name.toUpperCase()}` : name, reader)
      : undefined;
  return stored ?? constantNamed(wordOf(member.path)) ?? pose ?? member;
}

export function valueOfIndex(syntax: Syntax<"index">, reader: Reader): Known {
  const owner = reader.evaluate(syntax.object, reader);
  const index = reader.evaluate(syntax.index, reader);
  const [place, key] = [constantOf(index), stringOf(index)];
  if (key !== undefined) return valueOfMember(owner, key, syntax, reader);
  if (owner.kind === "list") {
    const item = owner.items[place === undefined ? 0 : place - +(reader.language === "lua")];
    if (item && place === undefined && item.kind !== "unknown")
      reader.guess(syntax, `${reader.report.excerpt(syntax)} is taken for the first of the list`);
    return item ?? opaque(syntax, reader);
  }
  if (owner.kind === "record") return owner.fields.get(`${place}`) ?? opaque(syntax, reader);
  if (owner.kind !== "unknown") return opaque(syntax, reader);
  const label = shortened(
    `${owner.label}[${index.kind === "number" ? labelOf(index.sum) : reader.report.excerpt(syntax.index)}]`,
  );
  return load(`.${label}`, reader) ?? { kind: "unknown", label, path: [...owner.path.slice(-8), "[]"], source: syntax };
}

/** Values in a row, with lists spread where the code asks. */
export function valuesOf(items: Syntax[], reader: Reader): Known[] {
  return items
    .flatMap((item) => {
      const value = reader.evaluate(item, reader);
      return value.kind === "list" && item.kind === "unary" && item.operator === "..." ? value.items : [value];
    })
    .slice(0, MOST_ITEMS);
}

/** `Director::getInstance()->getVisibleSize()` is called `visibleSize`. */
function resultOf(callee: Unknown, syntax: Syntax<"call">, args: Known[], reader: Reader): Unknown {
  const tidied = callee.label
    .replace(/^(?:(?:CC)?[dD]irector|view)\.|\.(?:getInstance|shared\w+|create\w*)$/, "")
    .replace(/(^|\.)get([A-Z])(?=\w*$)/, (_, dot: string, first: string) => dot + first.toLowerCase());
  const isShared = /^(getInstance|shared\w+|create\w*)$/.test(callee.path.at(-1)!);
  const shown = args.map((arg, index) =>
    arg.kind === "number" ? labelOf(arg.sum) : reader.report.excerpt(syntax.args[index] ?? syntax),
  );
  const label = isShared
    ? callee.label.replace(/\.\w+$/, "")
    : args.length
      ? shortened(`${callee.label}(${shown.slice(0, 5).join(", ")})`)
      : tidied;
  return { kind: "unknown", label, path: [...callee.path, "()"], source: syntax, args };
}

export function valueOfCall(syntax: Syntax<"call">, reader: Reader): Known {
  const { callee } = syntax;
  const owner = callee.kind === "member" ? reader.evaluate(callee.object, reader) : undefined;
  const name = callee.kind === "member" ? callee.name : "";
  const target = !owner
    ? reader.evaluate(callee, reader)
    : owner.kind === "unknown"
      ? memberOf(owner, name, callee)
      : undefined;
  if (name === "forEach" && owner && syntax.args[0]?.kind === "function") {
    const { params, body } = syntax.args[0];
    const block = { ...syntax, kind: "block" as const, items: body, isScope: true };
    return reader.evaluate(
      {
        ...syntax,
        kind: "each",
        item: params[0]?.name ?? "",
        key: params[1]?.name,
        list: (callee as Syntax<"member">).object,
        body: block,
        isCallback: true,
      },
      reader,
    );
  }
  const args = valuesOf(syntax.args, reader);
  const call = { syntax, args, reader };
  const isSpread = name === "apply" && owner?.kind === "unknown" && args[1]?.kind === "list";
  const result =
    (isSpread ? callFunction(owner.path, { ...call, args: [args[1]!] }) : undefined) ??
    (target?.kind === "unknown" ? callFunction(target.path, call) : undefined) ??
    (owner && callMethod(owner, name, call)) ??
    (target?.kind === "unknown" && reader.language === "js" ? intoPoint(target.path, call) : undefined);
  if (result) reader.cover(owner ? { from: (callee as Syntax<"member">).object.to, to: callee.to } : callee);
  if (result && target?.kind === "unknown" && !target.path.includes("()")) reader.cover(callee);
  if (result) return result;
  if (target?.kind === "unknown") return resultOf(target, syntax, args, reader);
  return opaque(syntax, reader);
}

export function valueOfUnary(syntax: Syntax<"unary">, reader: Reader): Known {
  const value = reader.evaluate(syntax.operand, reader);
  const constant = constantOf(value);
  switch (syntax.operator) {
    case "-":
      return combine("*", value, numeric(-1, true), reader) ?? opaque(syntax, reader);
    case "!":
      return truthOf(value) === undefined ? opaque(syntax, reader) : { kind: "literal", value: !truthOf(value) };
    case "#":
      return value.kind === "list" ? numeric(value.items.length) : opaque(syntax, reader);
    case "int":
    case "float":
      return constant === undefined
        ? value
        : syntax.operator === "int"
          ? numeric(Math.trunc(constant), true)
          : numeric(constant);
    case "~":
      return constant === undefined ? opaque(syntax, reader) : numeric(~constant, true);
    case "typeof":
      return opaque(syntax, reader);
    default:
      return value;
  }
}
