import {
  opaque,
  valueOfCall,
  valueOfIndex,
  valueOfMember,
  valueOfName,
  valueOfUnary,
  valuesOf,
} from "./expressions.js";
import { calculated, choose, countedLoop, eachLoop, either, runStatements } from "./flow.js";
import { register } from "./helpers.js";
import { remember } from "./members.js";
import type { Reader } from "./reader.js";
import type { Syntax } from "./syntax.js";
import { type Known, NOTHING, numeric } from "./values.js";
import { assign, called, declare, noteMember } from "./variables.js";

/** An expression's value, worked out from its syntax. No code of the text is ever run. */
export function evaluate(syntax: Syntax, reader: Reader): Known {
  reader.spend(1);
  reader.depth++;
  const value = valueOfSyntax(syntax, reader);
  reader.depth--;
  return value;
}

function closureOf(syntax: Syntax<"function">, reader: Reader): Known {
  const { name } = syntax;
  const { pass, scope, draft, language } = reader;
  const head = reader.text.slice(syntax.from, syntax.from + 200);
  // One that a call leads to is met again when the function around it is read by itself.
  if (!reader.frames.length && !pass.pending.has(syntax)) pass.pending.set(syntax, { name, scope, outer: draft });
  const isLocal = language === "cpp" ? !name : !draft.isTop || head.startsWith("local") || !name;
  const closure: Known = { kind: "function", syntax, name, scope, isLocal };
  if (name && language !== "cpp" && /^(local|function [\w$]+ *\()/.test(head)) scope.declare(name, closure);
  if (name) register(name, closure, reader);
  return closure;
}

function valueOfSyntax(syntax: Syntax, reader: Reader): Known {
  const scoped = (work: () => void): Known => {
    reader.within(reader.scope.block(), work);
    return NOTHING;
  };
  switch (syntax.kind) {
    case "literal":
      return typeof syntax.value === "number"
        ? numeric(syntax.value, syntax.isInteger)
        : { kind: "literal", value: syntax.value };
    case "name":
      return valueOfName(syntax, reader);
    case "member":
      return valueOfMember(evaluate(syntax.object, reader), syntax.name, syntax, reader);
    case "index":
      return valueOfIndex(syntax, reader);
    case "call":
      return valueOfCall(syntax, reader);
    case "unary":
      return valueOfUnary(syntax, reader);
    case "binary":
      return (/^(&&|\|\||\?\?)$/.test(syntax.operator) ? either : calculated)(syntax, reader);
    case "list":
      return { kind: "list", items: valuesOf(syntax.items, reader) };
    case "record": {
      const fields = new Map<string, Known>();
      for (const [name, entry] of syntax.entries) {
        // The methods of `cc.Class({ … })` belong together, though it has no name.
        if (entry.kind === "function") entry.owner ??= `{${syntax.from}}`;
        const value = evaluate(entry, reader);
        noteMember(name, value, reader);
        if (reader.draft.isTop && value.kind === "action") remember(name, value, reader);
        if (name === "..." && value.kind === "record") for (const field of value.fields) fields.set(...field);
        else fields.set(name, value.kind === "function" ? called(name, value, reader) : value);
      }
      return { kind: "record", fields };
    }
    case "function":
      return closureOf(syntax, reader);
    case "assign": {
      const before = syntax.isPostfix && evaluate(syntax.target, reader);
      const value = evaluate(syntax.value, reader);
      assign(syntax, value, reader);
      return before || value;
    }
    case "declare":
      declare(syntax, reader);
      return NOTHING;
    case "choice":
      return choose(syntax, reader);
    case "loop":
      return scoped(() => countedLoop(syntax, reader));
    case "each":
      return scoped(() => eachLoop(syntax, reader));
    case "exit":
      if (syntax.way === "return") {
        const value = syntax.value ? evaluate(syntax.value, reader) : NOTHING;
        reader.frames.at(-1)?.results.push({ value, branch: reader.branch });
      }
      reader.exit = syntax.way;
      return NOTHING;
    case "block":
      if (syntax.isScope) return scoped(() => runStatements(syntax.items, reader));
      runStatements(syntax.items, reader);
      return NOTHING;
    case "unknown": {
      const values = syntax.items.map((item) => evaluate(item, reader));
      return values.find(({ kind }) => kind === "action" || kind === "chain") ?? opaque(syntax, reader);
    }
  }
}
