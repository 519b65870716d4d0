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
import type { Reader } from "./reader.js";
import type { Syntax } from "./syntax.js";
import { type Known, NOTHING, numeric, Scope } from "./values.js";
import { assign, called, declare, noteMember } from "./variables.js";

/** An expression's value, worked out from its syntax. No code of the text is ever run. */
export function evaluate(syntax: Syntax, reader: Reader): Known {
  reader.steps++;
  const scoped = (work: () => void): Known => {
    reader.within(new Scope(reader.scope), work);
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
        const value = evaluate(entry, reader);
        noteMember(name, value, reader);
        if (name === "..." && value.kind === "record") for (const field of value.fields) fields.set(...field);
        else fields.set(name, value.kind === "function" ? called(name, value, reader) : value);
      }
      return { kind: "record", fields };
    }
    case "function": {
      const { name } = syntax;
      if (!reader.pending.has(syntax)) reader.pending.set(syntax, { name, scope: reader.scope, outer: reader.draft });
      const closure: Known = {
        kind: "function",
        syntax,
        name,
        isLocal:
          reader.language === "cpp"
            ? !name
            : !reader.draft.isTop || /^local/.test(reader.source(syntax).slice(0, 5)) || !name,
      };
      if (name && reader.language !== "cpp" && /^(local|function [\w$]+ *\()/.test(reader.source(syntax).slice(0, 200)))
        reader.scope.declare(name, closure);
      return closure;
    }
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
      if (syntax.value) evaluate(syntax.value, reader);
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
