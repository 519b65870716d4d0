import { buildParser } from "@lezer/generator";
import { at, lastName, type Parsed, type Syntax } from "../syntax.js";
import { bind } from "./operators.js";
import * as common from "./tree.js";
import { each, named, type Rule } from "./tree.js";

// Lezer's authors publish no grammar for Lua. This one sees no comments, and only plain strings: see mask.ts.
const GRAMMAR = `
@top Chunk { (statement | Return)* }
@precedence { call, returned }
@skip { space }

Block { (statement | Return)* }
statement { ";" | Break { kw<"break"> } | Local | Assignment | prefix | If | While | For | ForIn | FunctionStatement | Do }
Return { kw<"return"> (!returned commas<Expression>)? }
Local { kw<"local"> (Targets { commas<Name> } ("=" commas<Expression>)? | kw<"function"> Name body) }
Assignment { Targets { commas<prefix> } "=" commas<Expression> }
If { kw<"if"> Expression kw<"then"> Block (kw<"elseif"> Expression kw<"then"> Block)* (kw<"else"> Block)? kw<"end"> }
While { kw<"while"> Expression Do | kw<"repeat"> Block kw<"until"> Expression }
For { kw<"for"> Name "=" commas<Expression> Do }
ForIn { kw<"for"> commas<Name> kw<"in"> commas<Expression> Do }
Do { kw<"do"> Block kw<"end"> }
FunctionStatement { kw<"function"> Name (("." | ":") Name)* body }
body { Parameters { "(" commas<Name | Rest>? ")" } Block kw<"end"> }

Expression { unary* operand (binary unary* operand)* }
unary { Sign { "-" | "#" | kw<"not"> } }
binary { Sign { "-" | sign | kw<"and"> | kw<"or"> } }
operand { Number | String | Rest | Keyword { kw<"nil"> | kw<"true"> | kw<"false"> } | Function { kw<"function"> body } | Table | prefix }
prefix { Name | Member { prefix "." Name } | Index { prefix "[" Expression "]" } | Call | Brackets { "(" Expression ")" } }
Call { (prefix | Member { prefix ":" Name }) !call Arguments }
Arguments { !call "(" commas<Expression>? ")" | Table | String }
Table { "{" (field (("," | ";") field)* ("," | ";")?)? "}" }
field { Expression | Entry { (Name | "[" Expression "]") "=" Expression } }

commas<item> { item ("," item)* }
kw<word> { @specialize<Name, word> }

@tokens {
  space { @whitespace+ }
  Name { (@asciiLetter | $[_\\u{a1}-\\u{10ffff}]) (@asciiLetter | @digit | $[_\\u{a1}-\\u{10ffff}])* }
  Number { (@digit+ ("." @digit*)? | "." @digit+) ($[eE] $[+\\-]? @digit+)? | "0" $[xX] $[0-9a-fA-F]+ }
  String { '"' " "* '"' }
  Rest { "..." }
  sign { $[+*/%^<>] | ".." | "//" | $[=~<>] "=" }
  @precedence { space, Name }
}`;

const definition: Rule = (node, parts, tree) => {
  const [title, owner] = parts.filter(({ name }) => name === "Name").reverse();
  const params = tree
    .partsOf(named(parts, /^Parameters$/))
    .map((each) => ({ name: tree.slice(each), fallback: undefined, isRest: each.name === "Rest" }));
  return at(node, {
    kind: "function",
    name: title && tree.slice(title),
    owner: owner && tree.slice(owner),
    params,
    body: tree.inside(named(parts, /^Block$/)),
  });
};

/** `a, b = 1, 2`. One call may give several values, which are taken for the parts of a point. */
const assignment: Rule = (node, [names, ...given], tree) => {
  if (names?.name !== "Targets") return definition(node, names ? [names, ...given] : [], tree);
  const values = tree.all(given);
  const targets = tree.inside(names);
  const isSpread = targets.length > 1 && values.length === 1 && values[0]!.kind === "call";
  const items = targets.map((target, index): Syntax => {
    const value =
      isSpread && index < 2
        ? at(values[0]!, { kind: "member", object: values[0]!, name: "xy"[index]! })
        : values[index];
    if (node.name === "Local") return at(node, { kind: "declare", name: lastName(target) ?? "", type: "", value });
    return at(node, { kind: "assign", target, value: value ?? tree.one(undefined, node) });
  });
  return at(node, { kind: "block", items: [...items, ...values.slice(targets.length)], isScope: false });
};

const RULES: Record<string, Rule> = {
  ...each("Function FunctionStatement", definition),
  ...each("Local Assignment", assignment),
  ...each("Name Rest", common.name),
  ...each("Block Do", common.block(true)),
  Break: common.leaving("break"),
  Keyword: common.keyword,
  Member: common.member,
  Index: common.index,
  Call: common.call,
  Brackets: common.bracketed,
  Return: common.returning,
  While: (node, parts, tree) =>
    at(node, {
      kind: "loop",
      setup: [],
      test: parts[0]?.name === "Expression" ? tree.one(parts[0]) : undefined,
      step: undefined,
      body: tree.one(named(parts, /^(Do|Block)$/), node),
    }),
  Number: (node, _, tree) => at(node, { kind: "literal", value: Number(tree.slice(node)) }),
  String: (node, _, tree) => at(node, { kind: "literal", value: tree.string(node, 10) }),
  Expression: (node, parts, tree) =>
    bind(
      node,
      parts.map((part) => (part.name === "Sign" ? { sign: tree.slice(part), from: part.from } : tree.one(part))),
    ),
  If(node, parts, tree) {
    const [test, body, ...rest] = parts;
    const otherwise = rest.length > 1 ? tree.deeper(() => RULES.If!(node, rest, tree)) : rest[0] && tree.one(rest[0]);
    return at(node, {
      kind: "choice",
      test: tree.one(test, node),
      branches: [tree.one(body, node), ...(otherwise ? [otherwise] : [])],
    });
  },
  Table(node, parts, tree) {
    if (!named(parts, /^Entry$/)) return common.list(node, parts, tree);
    const entries = parts.map((part, index): [string, Syntax] => {
      if (part.name !== "Entry") return [`${index + 1}`, tree.one(part)];
      const [key, value] = tree.inside(part);
      return [
        key?.kind === "literal" ? `${key.value}` : key ? tree.slice(key) : "",
        value ?? tree.one(undefined, part),
      ];
    });
    return at(node, { kind: "record", entries });
  },
  For(node, [counter, ...rest], tree) {
    const target = tree.one(counter, node);
    const [start, end, stride = at(node, { kind: "literal", value: 1 })] = tree.all(rest.slice(0, -1));
    const operator = stride.kind === "unary" ? ">=" : "<=";
    return at(node, {
      kind: "loop",
      setup: [at(node, { kind: "declare", name: lastName(target) ?? "", type: "", value: start })],
      test: end && at(end, { kind: "binary", operator, left: target, right: end }),
      step: at(node, {
        kind: "assign",
        target,
        value: at(node, { kind: "binary", operator: "+", left: target, right: stride }),
      }),
      body: tree.one(rest.at(-1), node),
    });
  },
  ForIn(node, parts, tree) {
    const [key, item = ""] = parts.filter(({ name }) => name === "Name").map((part) => tree.slice(part));
    const given = tree.one(named(parts, /^Expression$/), node);
    const list =
      given.kind === "call" && /^i?pairs$/.test(lastName(given.callee) ?? "") ? (given.args[0] ?? given) : given;
    return at(node, { kind: "each", key, item, list, body: tree.one(parts.at(-1), node) });
  },
};

const parser = buildParser(GRAMMAR);

export const parse = (text: string, code: string): Parsed =>
  common.parseWith({ parser, rules: RULES, noise: /^[a-z]/ }, text, code);
