import { functionNamed } from "./helpers.js";
import type { Call } from "./reader.js";
import { at, lastName, rootName, type Syntax } from "./syntax.js";
import type { Closure, Known } from "./values.js";

/** The function that a CallFunc calls. */
export interface Callee {
  /** Left out if the text does not have it. */
  closure: Closure | undefined;
  /** The argument that gives it. */
  argument: Syntax | undefined;
  /** The part of the argument that another function can stand in for, if there is one. */
  slot: Syntax | undefined;
  /** `this` in it, if the call chooses that. */
  self: Known | undefined;
  /** Arguments that are bound to it, before those that the engine gives. */
  bound: Known[];
  /** What comes after the sender. */
  data: Known[];
}

const isSelf = (syntax: Syntax): boolean =>
  syntax.kind === "literal" || (syntax.kind === "name" && /^(this|self)$/.test(syntax.name));

export function firstCall(statements: Syntax[], depth = 0): string | undefined {
  for (const each of statements) {
    const inner =
      each.kind === "block"
        ? each.items
        : each.kind === "choice"
          ? each.branches
          : each.kind === "exit" && each.value
            ? [each.value]
            : [];
    const name = each.kind === "call" ? lastName(each.callee) : depth < 4 ? firstCall(inner, depth + 1) : undefined;
    if (name && !/^(CC|AX)?(LOG\w?|log|print\w*|runAction|start)$/.test(name)) return name;
  }
  return undefined;
}

/** `CC_CALLBACK_0(Hero::land, this)`, `this.land.bind(this)` and the like, as the function, its object and its bound arguments. */
function unwrapped(syntax: Syntax): [Syntax, ...(Syntax | undefined)[]] {
  if (syntax.kind === "unary") return unwrapped(syntax.operand);
  if (syntax.kind !== "call" || !syntax.args[0]) return [syntax];
  const { callee, args } = syntax;
  const name = lastName(callee) ?? "";
  if (callee.kind === "member" && name === "bind" && rootName(callee) !== "std") return [callee.object, ...args];
  if (name === "handler" && args[1]) return [args[1], args[0]];
  return /CALLBACK|_selector$|^bind$/.test(name) ? [unwrapped(args[0]!)[0], ...args.slice(1)] : [syntax];
}

/** The name of the function that an argument gives, or of the first that it calls. */
export function nameIn(argument: Syntax): string | undefined {
  const [syntax] = unwrapped(argument);
  if (syntax.kind === "function") return syntax.name ?? firstCall(syntax.body);
  return lastName(syntax.kind === "call" ? syntax.callee : syntax);
}

/** The engine's own methods, which a CallFunc can be given as they are. */
const NODE_METHOD = /^(removeFromParent\w*|removeSelf|destroy|runAction|set[A-Z]\w*)$/;

export function calleeOf({ syntax, args, reader }: Call): Callee {
  const selector = syntax.args.findIndex((arg) => arg.kind === "call" && /_selector$/.test(lastName(arg.callee) ?? ""));
  const index =
    selector < 0
      ? Math.max(
          0,
          syntax.args.findIndex((arg) => !isSelf(arg)),
        )
      : selector;
  const [argument, value] = [syntax.args[index], args[index]];
  const none = { closure: undefined, argument, slot: undefined, self: undefined, bound: [], data: [] };
  if (!argument) return none;
  const { language } = reader;
  const [named, boundTo, ...extras] = unwrapped(argument);
  const rest = extras.filter((each) => !!each);
  const object = boundTo ?? (index ? syntax.args[0] : language === "js" ? syntax.args[1] : undefined);
  const isOwn = !object || isSelf(object);
  const given = named === argument || value?.kind === "function" ? value : reader.evaluate(named, reader);
  const name = lastName(named) ?? "";
  const owner = named.kind === "member" ? lastName(named.object) : undefined;
  const method = isOwn || language !== "lua" ? functionNamed(name, owner, undefined, reader) : undefined;
  const closure = given?.kind === "function" ? given : method;
  if (!closure && object && NODE_METHOD.test(name)) {
    const given = selector < 0 ? rest : syntax.args.slice(selector + 1);
    const body = [at(argument, { kind: "call", callee: at(argument, { kind: "member", object, name }), args: given })];
    const made = at(argument, { kind: "function", name, params: [], body });
    for (const arg of args) if (arg.kind === "action") arg.isUsed = true;
    return { ...none, closure: { kind: "function", syntax: made, name, scope: reader.scope, isLocal: false } };
  }
  const self = object && !isOwn ? reader.evaluate(object, reader) : undefined;
  const bound = rest.map((each) => reader.evaluate(each, reader));
  // A C++ method can give way to a lambda only where the two take the same arguments, and 2.x takes no lambda.
  const isPlain = language !== "cpp" || (selector < 0 && !rest.length && isOwn);
  return {
    closure,
    argument,
    slot: !isPlain ? undefined : language === "cpp" ? argument : named,
    self: language === "lua" ? undefined : self,
    bound: language === "lua" && boundTo ? [reader.evaluate(boundTo, reader)] : bound,
    data: args.slice(index + (language === "js" ? 2 : 1)),
  };
}
