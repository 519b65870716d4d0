import { combine } from "./arithmetic.js";
import { load } from "./choices.js";
import { callFunction, wordOf } from "./functions.js";
import { constantNamed } from "./geometry.js";
import { follow, functionNamed, hidesSelf } from "./helpers.js";
import { recall } from "./members.js";
import { callMethod } from "./methods.js";
import { isNode, nodeOf, readPose } from "./nodes.js";
import { drawLabel, labelOf, lengthOf, memberOf, partOf, shortened } from "./numbers.js";
import { intoPoint } from "./points.js";
import type { Call, Reader } from "./reader.js";
import { constructedPose } from "./setters.js";
import { lastName, type Range, type Syntax } from "./syntax.js";
import { constantOf, type Known, MOST_ITEMS, NOTHING, numeric, stringOf, truthOf, type Unknown } from "./values.js";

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
  const isOutside = (!reader.draft.isTop || !!reader.draft.effects.trace || !known) && reader.scope.isOutside(name);
  const mayChange = reader.reassigned.has(name) && !reader.draft.isTop && isOutside;
  const recalled = isOutside && (!known || known.kind === "unknown") && recall(name, syntax, reader);
  if (recalled) return recalled;
  // Some other function fills it.
  if (known?.kind === "list" && !known.items.length && isOutside) known.openAs = name;
  if (known?.kind === "unknown" && known.isNull && isOutside) return { ...known, isNull: false };
  if (known)
    return mayChange && (known.kind === "number" || known.kind === "literal") ? { ...unknown, fallback: known } : known;
  if (name === "Infinity") return numeric(Infinity);
  return name === "undefined" || name === "NULL" ? NOTHING : unknown;
}

export function valueOfMember(owner: Known, name: string, source: Range, reader: Reader): Known {
  if (owner.kind === "list" && name === "length") return lengthOf(owner, reader);
  if (owner.kind !== "unknown") {
    const base =
      owner.kind === "record" && owner.label
        ? { ...opaque(source, reader), label: owner.label, path: [owner.label] }
        : undefined;
    const member = base && memberOf(base, name, source);
    return (
      partOf(owner, name, reader) ??
      (member ? (recall(member.label, source, reader) ?? member) : opaque(source, reader))
    );
  }
  const member = memberOf(owner, name, source);
  // In C++ a member needs no `this`, and a constant of a class is declared without its class.
  const stored =
    load(`.${member.label}`, reader) ??
    (reader.language === "cpp" && /^(this|[A-Z]\w*)$/.test(owner.label) ? load(name, reader) : undefined);
  const hasPose =
    name === "position" || owner.path.includes("node") || (!owner.made && isNode(nodeOf(owner, reader), reader));
  const pose =
    hasPose && reader.language === "js"
      ? readPose(owner, /^[xy]$/.test(name) ? `Position${name.toUpperCase()}` : name, reader)
      : undefined;
  // A factory sets up an object of its own class, as `made->_idle`.
  const isOfClass = owner.path.length < 4 && owner.path.includes(reader.draft.syntax?.owner ?? "");
  return (
    stored ??
    constantNamed(wordOf(member.path)) ??
    pose ??
    recall(member.label, source, reader) ??
    ((isOfClass && recall(name, source, reader)) || member)
  );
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
  return (
    load(`.${label}`, reader) ??
    recall(label, syntax, reader) ?? { kind: "unknown", label, path: [...owner.path.slice(-8), "[]"], source: syntax }
  );
}

/** Values in a row, with lists spread where the code asks. */
export function valuesOf(items: Syntax[], reader: Reader): Known[] {
  return items
    .flatMap((item) => {
      const value = reader.evaluate(item, reader);
      const isSpread =
        (item.kind === "unary" && item.operator === "...") || (item.kind === "name" && item.name === "...");
      return value.kind === "list" && isSpread ? value.items : [value];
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
  const name = callee.path.at(-1)!;
  const isMade = syntax.isNew || /^(create\w*|new([A-Z]\w*)?|instantiate)$/.test(name);
  return {
    kind: "unknown",
    label: /rand|^(next|pick|roll|shuffle)/i.test(name) ? drawLabel(label, reader) : label,
    path: [...callee.path, "()"],
    source: syntax,
    args,
    made: isMade ? { pose: constructedPose(callee.path, args, reader), source: syntax } : undefined,
  };
}

/** A call of one of the text's own functions. `target` is the value of what is called, as far as that is known. */
function callOwn(owner: Known | undefined, target: Known | undefined, call: Call): Known | undefined {
  const { syntax, args, reader } = call;
  const { callee } = syntax;
  const name = lastName(callee) ?? "";
  const held = owner?.kind === "record" ? owner.fields.get(name) : target;
  const label = owner && ("label" in owner ? owner.label : undefined);
  const title = callee.kind === "member" ? (label ?? lastName(callee.object) ?? "") : undefined;
  const closure =
    held?.kind === "function" ? held : syntax.isNew ? undefined : functionNamed(name, title, args.length, reader);
  // A function that is called where it stands is read by itself, and would be there twice.
  if (!closure || (callee.kind === "function" && !reader.frames.length)) return undefined;
  const passesSelf =
    reader.language === "lua" &&
    owner &&
    reader.code.slice(callee.from, callee.to).trimEnd().slice(0, -name.length).trimEnd().endsWith(":");
  const given = (passesSelf ? [owner, ...args] : args).slice(+hidesSelf(closure, reader));
  const unknown = (): Known =>
    target?.kind === "unknown" ? resultOf(target, syntax, args, reader) : opaque(syntax, reader);
  return follow(closure, given, call, unknown);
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
    callOwn(owner, target, call) ??
    (target?.kind === "unknown" && reader.language === "js" ? intoPoint(target.path, call) : undefined);
  if (result) reader.cover(owner ? { from: (callee as Syntax<"member">).object.to, to: callee.to } : callee);
  if (result && target?.kind === "unknown" && !target.path.includes("()")) reader.cover(callee);
  if (result) reader.pass.understood = syntax;
  if (result) return result;
  // It may be given a value there.
  for (const arg of args) if (arg.kind === "unknown" && reader.language === "cpp") arg.isNull = false;
  // In Cocos Lua these give their node back, so that calls can be chained.
  if (reader.language === "lua" && owner?.kind === "unknown" && /^(addTo|set[A-Z]\w*|size)$/.test(name)) {
    if (reader.draft.effects.trace) reader.draft.effects.trace.others++;
    return owner;
  }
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
      return value.kind === "list" ? lengthOf(value, reader) : opaque(syntax, reader);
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
