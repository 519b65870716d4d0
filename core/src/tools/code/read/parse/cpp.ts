import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/cpp";
import { at, type Parameter, type Parsed, type Syntax } from "../syntax.js";
import { withoutMacros } from "./macros.js";
import { operation, type Token } from "./operators.js";
import * as common from "./tree.js";
import { type Converter, each, named, type Rule } from "./tree.js";

const OPERATIONS =
  "BinaryExpression AssignmentExpression ConditionalExpression UnaryExpression PointerExpression CastExpression";
const DECLARATOR = /Declarator$|^(Field|Scoped)?Identifier$/;

/** The name that a declarator declares, without its class. */
function declared(node: SyntaxNode | undefined, tree: Converter): string | undefined {
  if (!node?.name.endsWith("Declarator")) return node && /~?\w+$/.exec(tree.slice(node).slice(-200))?.[0];
  return tree.deeper(() => declared(named(tree.partsOf(node), DECLARATOR), tree));
}

function parameters(owner: SyntaxNode | undefined, tree: Converter): Parameter[] {
  const parts = tree.partsOf(owner);
  const list = named(parts, /^ParameterList$/);
  if (!list) return (owner && tree.deeper(() => parameters(named(parts, /Declarator$/), tree))) ?? [];
  return tree.partsOf(list).map((parameter) => {
    const inner = tree.partsOf(parameter);
    const fallback = parameter.name.startsWith("Optional") ? tree.one(inner.at(-1), parameter) : undefined;
    const declarator = named(inner, DECLARATOR);
    const type = declarator?.name === "Identifier" ? tree.code.slice(parameter.from, declarator.from).trim() : "";
    return { name: declared(declarator, tree) ?? "", fallback, type };
  });
}

const definition: Rule = (node, parts, tree) => {
  const declarator = named(parts, /Declarator$/);
  const name = node.name === "LambdaExpression" ? undefined : declared(declarator, tree);
  const body = [
    ...tree.inside(named(parts, /^FieldInitializerList$/)),
    ...tree.inside(named(parts, /^CompoundStatement$/)),
  ];
  const owner = name && /(\w+) *:: *~?\w+\s*\(/.exec(tree.slice(declarator!).slice(0, 200).replace(/\(.*/s, "("))?.[1];
  return at(node, { kind: "function", name, owner, params: parameters(declarator, tree), body });
};

/** The parser takes `Vec2 p(x, y)` for a function's declaration, so `p(x, y)` is read again by itself. */
function argumentsOf(declarator: SyntaxNode, tree: Converter): Syntax[] | undefined {
  if (/\((void)?\s*\)|\(\s*\w+[\s*&]+\w+\s*[,)]/.test(tree.slice(declarator).replace(/ \* /g, "+"))) return undefined;
  const known = tree.errors.length;
  const [again] = tree.all(tree.read(declarator));
  tree.errors.length = known;
  return again?.kind === "call" ? again.args : undefined;
}

const declaration: Rule = (node, parts, tree) => {
  const start = parts.findIndex(({ name }) => DECLARATOR.test(name));
  if (start < 0) return common.unknown(node, parts, tree);
  const cppType = tree.code.slice(node.from, parts[start]!.from).trim();
  const isField = node.name === "FieldDeclaration" && !/\bconst(expr)?\b/.test(cppType);
  const construct = (range: SyntaxNode, args: Syntax[]): Syntax => {
    const callee = at(range, { kind: "name", name: /(\w+)\s*(<.*)?$/s.exec(cppType.slice(-200))?.[1] ?? "" });
    return at(range, { kind: "call", callee, args });
  };
  const declare = (declarator: SyntaxNode, given: SyntaxNode | undefined): Syntax => {
    const args =
      declarator.name === "FunctionDeclarator" && node.name === "Declaration" && argumentsOf(declarator, tree);
    if (declarator.name === "FunctionDeclarator" && !args) return common.ignored(declarator, [], tree);
    const isBuilt = given?.name === "ArgumentList";
    const value = args
      ? construct(declarator, args)
      : isBuilt
        ? construct(given, tree.inside(given))
        : given && tree.one(given);
    const fullType =
      declarator.name === "ArrayDeclarator"
        ? `vector<${cppType}>`
        : declarator.name === "PointerDeclarator"
          ? "*"
          : cppType;
    return at(node, { kind: "declare", name: declared(declarator, tree) ?? "", type: fullType, value, isField });
  };
  const rest = parts.slice(start);
  const items =
    node.name === "FieldDeclaration"
      ? [declare(rest[0]!, rest[1])]
      : rest.map((part) => {
          const [declarator, given] = part.name === "InitDeclarator" ? tree.partsOf(part) : [part];
          return declarator && DECLARATOR.test(declarator.name) ? declare(declarator, given) : tree.one(part);
        });
  return at(node, { kind: "block", items, isScope: false });
};

const castTo = (cppType: string): string =>
  /\b(float|double)$/.test(cppType)
    ? "float"
    : /\b(int|long|short|char|unsigned|GLubyte|\w+_t)$/.test(cppType)
      ? "int"
      : "&";

function cast(type: SyntaxNode, operand: SyntaxNode | undefined, tree: Converter): Token[] {
  const text = tree.slice(type);
  // `(width) - 1` is no cast, but only a compiler can tell.
  const isValue = /^\w+$/.test(text) && castTo(text) === "&" && /^[-+*]/.test(operand ? tree.slice(operand) : "");
  return [isValue ? at(type, { kind: "name", name: text }) : { sign: castTo(text), from: type.from - 1 }];
}

const RULES: Record<string, Rule> = {
  ...each(OPERATIONS, operation(new RegExp(`^(${OPERATIONS.replaceAll(" ", "|")})$`), cast)),
  ...each("Identifier NamespaceIdentifier TypeIdentifier FieldIdentifier PrimitiveType this", common.name),
  ...each("ScopedIdentifier ScopedNamespaceIdentifier ScopedTypeIdentifier", (node, parts, tree) =>
    parts.length > 1 ? common.member(node, parts, tree) : common.first(node, parts, tree),
  ),
  ...each("TemplateFunction TemplateType TemplateMethod", (node, [inner], tree) => tree.one(inner, node)),
  ...each("True False NULL nullptr", common.keyword),
  ...each("Declaration FieldDeclaration", declaration),
  ...each("FunctionDefinition LambdaExpression", definition),
  ...each("WhileStatement DoStatement", common.looping),
  ...each("ExpressionStatement ConditionClause", common.first),
  ...each("FieldDeclarationList DeclarationList CommaExpression", common.block(false)),
  ...each("UsingDeclaration TypeDefinition AliasDeclaration AccessSpecifier", common.ignored),
  ...each("ClassSpecifier StructSpecifier NamespaceDefinition", (node, parts, tree) => {
    const owner = declared(named(parts, /Identifier$/), tree) ?? "";
    return common.classBody(node, owner, tree.partsOf(named(parts, /List$|^CompoundStatement$/)), tree);
  }),
  EnumSpecifier(node, parts, tree) {
    let before: Syntax = at(node, { kind: "literal", value: -1, isInteger: true });
    const items = tree.partsOf(named(parts, /List$/)).map((entry): Syntax => {
      const [title = entry, given] = tree.partsOf(entry);
      const right = at(entry, { kind: "literal", value: 1, isInteger: true });
      const value = given ? tree.one(given) : at(entry, { kind: "binary", operator: "+", left: before, right });
      before = common.name(title, [], tree);
      return at(entry, { kind: "declare", name: tree.slice(title), type: "int", value });
    });
    return at(node, { kind: "block", items, isScope: false });
  },
  BreakStatement: common.leaving("break"),
  ContinueStatement: common.leaving("continue"),
  CompoundStatement: common.block(true),
  ParenthesizedExpression: common.bracketed,
  FieldExpression: common.member,
  SubscriptExpression: common.index,
  NewExpression: common.call,
  InitializerList: common.list,
  UpdateExpression: common.counting,
  TryStatement: common.block(false),
  CatchClause: common.catching,
  IfStatement: common.branching,
  ReturnStatement: common.returning,
  CallExpression(node, parts, tree) {
    const made = common.call(node, parts, tree);
    const match = parts[0] && /^(?:\w+_cast\s*<(.*)>|(float|double|int))$/s.exec(tree.slice(parts[0]).slice(0, 200));
    if (!match || made.kind !== "call" || !made.args[0]) return made;
    return at(node, { kind: "unary", operator: castTo((match[1] ?? match[2]!).trim()), operand: made.args[0] });
  },
  CompoundLiteralExpression: (node, [type, items], tree) =>
    at(node, { kind: "call", callee: tree.one(type, node), args: tree.inside(items) }),
  FieldInitializer: (node, [field, args], tree) =>
    at(node, {
      kind: "declare",
      name: declared(field, tree) ?? "",
      type: "",
      value: tree.inside(args)[0],
      isField: true,
    }),
  Number(node, _, tree) {
    const text = tree.slice(node).replaceAll("'", "");
    const isInteger = /^[-+]?(0x[\da-f]+|0b[01]+|\d+)[ul]*$/i.test(text);
    const digits = text.replace(isInteger ? /[ul]+$/i : /[fl]$/i, "");
    return at(node, {
      kind: "literal",
      value: /^0\d+$/.test(digits) && isInteger ? Number.parseInt(digits, 8) : Number(digits),
      isInteger,
    });
  },
  String: (node, _, tree) => at(node, { kind: "literal", value: tree.string(node, 8) }),
  ConcatenatedString: (node, parts, tree) =>
    at(node, { kind: "literal", value: parts.map((part) => tree.string(part, 8)).join("") }),
  ForStatement: (node, parts, tree) => common.countedLoop(node, parts.slice(0, -1), tree.one(parts.at(-1), node), tree),
  ForRangeLoop: (node, parts, tree) =>
    at(node, {
      kind: "each",
      item: declared(named(parts, DECLARATOR), tree) ?? "",
      list: tree.one(parts.at(-2), node),
      body: tree.one(parts.at(-1), node),
    }),
  SwitchStatement(node, [subject, body], tree) {
    const parts = tree.partsOf(body);
    const labels = parts.map((part) =>
      part.firstChild?.name === "case" ? tree.one(tree.partsOf(part)[0], part) : undefined,
    );
    const cases = { subject: tree.one(subject, node), labels };
    return at(node, { kind: "choice", test: undefined, branches: parts.map((part) => tree.one(part)), cases });
  },
  CaseStatement: (node, parts, tree) =>
    common.block(false)(
      node,
      parts.filter(({ name }) => /Statement$|Declaration$/.test(name)),
      tree,
    ),
};

const NOISE = /^(?!this$|nullptr$)[a-z]|Op$|Comment$/;

export function parse(text: string, source: string): Parsed {
  const [code, sections] = withoutMacros(source);
  return { ...common.parseWith({ parser, rules: RULES, noise: NOISE }, text, code), sections };
}
