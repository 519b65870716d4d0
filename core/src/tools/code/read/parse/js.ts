import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/javascript";
import { at, type Parsed, type Syntax } from "../syntax.js";
import { operation } from "./operators.js";
import * as common from "./tree.js";
import { type Converter, each, named, type Rule } from "./tree.js";

const OPERATIONS =
  "BinaryExpression AssignmentExpression ConditionalExpression UnaryExpression PrefixCast AwaitExpression";
const operated = operation(new RegExp(`^(${OPERATIONS.replaceAll(" ", "|")})$`), () => []);

/** `a = 1, b, c = 2` as each name with the value that follows it. */
function bindings(parts: SyntaxNode[], tree: Converter): [name: SyntaxNode, value: Syntax | undefined][] {
  const isName = (part: SyntaxNode): boolean => /Definition$|Pattern$/.test(part.name);
  return parts.flatMap((part, index) => {
    const next = parts[index + 1];
    return isName(part) ? [[part, next && !isName(next) ? tree.one(next) : undefined]] : [];
  });
}

const definition: Rule = (node, parts, tree) => {
  const title = named(parts, /Definition$/);
  const list = named(parts, /^ParamList$/);
  const params = bindings(tree.partsOf(list), tree).map(([name, fallback]) => ({
    name: tree.slice(name),
    fallback,
    isRest: name.prevSibling?.name === "Spread",
  }));
  const last = parts.at(-1);
  const body =
    last?.name === "Block" ? tree.inside(last) : last === list ? [] : [common.returning(node, parts.slice(-1), tree)];
  return at(node, { kind: "function", name: title && tree.slice(title), params, body });
};

const declaration: Rule = (node, parts, tree) => {
  const isField = node.name === "PropertyDeclaration";
  const type = node.firstChild?.name === "var" ? "var" : "";
  const items = bindings(parts, tree).flatMap(([name, value]): Syntax[] => {
    const declare = (variable: SyntaxNode, given: Syntax | undefined): Syntax =>
      at(node, { kind: "declare", name: tree.slice(variable), type, value: given, isField });
    if (!name.name.endsWith("Pattern")) return [declare(name, value)];
    return tree.partsOf(name).flatMap((part, place) => {
      const [key = part, ...others] = tree.partsOf(part);
      const index = at(part, { kind: "literal", value: name.name === "ArrayPattern" ? place : tree.slice(key) });
      const isPlain = !/,\s*,|\[\s*,|\.\.\.|=/.test(tree.slice(name)) || name.name === "ObjectPattern";
      return declare(
        named(others, /^VariableDefinition$/) ?? key,
        isPlain ? value && at(part, { kind: "index", object: value, index }) : undefined,
      );
    });
  });
  return at(node, { kind: "block", items, isScope: false });
};

/** A `...` is a node beside the value that it spreads. */
const spreading = (parts: SyntaxNode[], tree: Converter): Syntax[] =>
  parts.map((part) =>
    part.prevSibling?.name === "Spread"
      ? at(part, { kind: "unary", operator: "...", operand: tree.one(part) })
      : tree.one(part),
  );

const RULES: Record<string, Rule> = {
  ...each(OPERATIONS, operated),
  ...each("VariableName this super", common.name),
  ...each("BooleanLiteral null", common.keyword),
  ...each("FunctionDeclaration FunctionExpression ArrowFunction MethodDeclaration", definition),
  ...each("VariableDeclaration PropertyDeclaration", declaration),
  ...each("WhileStatement DoStatement", common.looping),
  ...each("ExportDeclaration ClassBody SequenceExpression", common.block(false)),
  ...each("ImportDeclaration InterfaceDeclaration TypeAliasDeclaration", common.ignored),
  ...each("ClassDeclaration ClassExpression", (node, parts, tree) =>
    common.classBody(
      node,
      tree.slice(named(parts, /^VariableDefinition$/) ?? { from: 0, to: 0 }),
      parts.slice(-1),
      tree,
    ),
  ),
  ...each("CallExpression NewExpression", (node, parts, tree) =>
    at(node, {
      kind: "call",
      callee: tree.one(parts[0], node),
      args: spreading(tree.partsOf(named(parts, /^ArgList$/)), tree),
      isNew: node.name === "NewExpression",
    }),
  ),
  ExpressionStatement: common.first,
  BreakStatement: common.leaving("break"),
  ContinueStatement: common.leaving("continue"),
  Block: common.block(true),
  ParenthesizedExpression: common.bracketed,
  PostfixExpression: common.counting,
  TryStatement: common.block(false),
  CatchClause: common.catching,
  IfStatement: common.branching,
  ReturnStatement: common.returning,
  UnaryExpression: (node, ...rest) =>
    (/^(\+\+|--)/.test(rest[1].slice(node)) ? common.counting : operated)(node, ...rest),
  MemberExpression: (node, parts, tree) =>
    (parts[1]?.name.endsWith("PropertyName") ? common.member : common.index)(node, parts, tree),
  ArrayExpression: (node, parts, tree) => at(node, { kind: "list", items: spreading(parts, tree) }),
  Number: (node, _, tree) => at(node, { kind: "literal", value: Number(tree.slice(node).replaceAll("_", "")) }),
  String: (node, _, tree) => at(node, { kind: "literal", value: tree.string(node, 8) }),
  TemplateString(node, parts, tree) {
    const text = (from: number, to: number): Syntax => at(node, { kind: "literal", value: tree.text.slice(from, to) });
    const join = (left: Syntax, right: Syntax): Syntax => at(node, { kind: "binary", operator: "..", left, right });
    const holes = parts.filter(({ name }) => name === "Interpolation").slice(0, 20);
    return holes.reduce(
      (joined, hole, index) =>
        join(join(joined, tree.inside(hole)[0] ?? text(0, 0)), text(hole.to, holes[index + 1]?.from ?? node.to - 1)),
      text(node.from + 1, holes[0]?.from ?? node.to - 1),
    );
  },
  ObjectExpression(node, parts, tree) {
    const entries = parts.map((property): [string, Syntax] => {
      const inner = tree.partsOf(property);
      const [key, value] = inner;
      if (property.name !== "Property" || !key) return ["", tree.one(property)];
      if (/^(\.\.\.|\[)/.test(tree.slice(property))) return ["...", tree.one(key)];
      const name = key.name === "String" ? tree.string(key, 8) : tree.slice(key);
      if (value?.name === "ParamList") return [name, definition(property, inner, tree)];
      return [name, value ? tree.one(value) : common.name(key, [], tree)];
    });
    return at(node, { kind: "record", entries });
  },
  ForStatement(node, [spec, rest], tree) {
    const head = tree.partsOf(spec);
    const body = tree.one(rest, node);
    if (spec?.name === "ForSpec") return common.countedLoop(spec, head, body, tree);
    const variable = head[0] ? tree.slice(head[0]) : "";
    const list = tree.one(head.at(-1), node);
    return at(node, {
      kind: "each",
      ...(spec?.name === "ForInSpec" ? { key: variable, item: "" } : { item: variable }),
      list,
      body,
    });
  },
  SwitchStatement(node, [subject, body], tree) {
    const branches: Syntax<"block">[] = [];
    const labels: (Syntax | undefined)[] = [];
    for (const part of tree.partsOf(body)) {
      if (part.name.endsWith("Label") || !branches.length) {
        branches.push(at(part, { kind: "block", items: [], isScope: false }));
        labels.push(part.name === "CaseLabel" ? tree.inside(part)[0] : undefined);
      }
      if (!part.name.endsWith("Label")) branches.at(-1)!.items.push(tree.one(part));
    }
    return at(node, { kind: "choice", test: undefined, branches, cases: { subject: tree.one(subject, node), labels } });
  },
};

const NOISE =
  /^(?!this$|null$|super$)[a-z]|Op$|Comment$|^(Equals|Arrow|Spread|Star|Optional|Privacy|Decorator|Type(Annotation|ArgList|ParamList)|Interpolation(Start|End))$/;

const typescript = parser.configure({ dialect: "ts" });

/** A method that was copied out of its class, such as `pop() {`, is not a statement until it has a class again. */
const LONE_METHOD =
  /^\s*(?:(?:public|private|protected|static|async) +)*(?!(?:if|for|while|switch|function)\b)[\w$]+ *\([^()]*\) *(?::[\w<>[\]| .]+)?\s*\{/;

/** Without semicolons, a `!` that begins a statement would be TypeScript's mark at the end of the one before. */
const LEADING_NOT = /([\w)\]"](?<!\b(?:else|return|do)) *)\n(?=\s*!(?!=))/g;

export function parse(text: string, code: string): Parsed {
  // `pop: function () {` is a label and a function with no name, unless the name is put where it belongs.
  const mended = code
    .replace(LEADING_NOT, "$1;")
    .replace(/^( *)([\w$]+)( *: *)function(?= *\()/gm, (all, indent, name, gap, offset) =>
      code.slice(0, offset).trim() ? all : `${indent}function${" ".repeat(gap.length)}${name}`,
    );
  const grammar = {
    parser: LONE_METHOD.test(code) ? typescript.configure({ top: "SingleClassItem" }) : typescript,
    rules: RULES,
    noise: NOISE,
  };
  return common.parseWith(grammar, text, mended);
}
