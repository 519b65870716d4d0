import type { SyntaxNode } from "@lezer/common";
import { at, type Syntax } from "../syntax.js";
import type { Converter, Rule } from "./tree.js";

// Lezer's grammars are made for highlighting, and bind casts, `=` and `?:` wrongly.
// So an expression's operators are laid out in a row, and bound again here.

interface Operator {
  sign: string;
  from: number;
}

export type Token = Syntax | Operator;

const LEVELS = [
  "= += -= *= /= %= |= &= ?",
  "|| or ??",
  "&& and",
  "| &",
  "== != === !== ~=",
  "< > <= >=",
  ".. << >>",
  "+ -",
  "* / % //",
  "",
  "^ **",
];
const PREFIX = LEVELS.indexOf("");
const SPELLINGS: Record<string, string> = {
  or: "||",
  and: "&&",
  not: "!",
  "~=": "!=",
  "===": "==",
  "!==": "!=",
};
const MOST_TOKENS = 400;

const levelOf = (sign: string): number => LEVELS.findIndex((signs) => signs.split(" ").includes(sign));

const isOperator = (token: Token | undefined): token is Operator => !!token && "sign" in token;

const isTest = (syntax: Syntax): boolean => "operator" in syntax && /^[!=<>]/.test(syntax.operator);

/** One expression from operands and operators in the order of the text. */
export function bind(node: SyntaxNode, tokens: Token[]): Syntax {
  let next = 0;
  const operand = (): Syntax => {
    const token = tokens[next++];
    if (!isOperator(token)) return token ?? at({ from: node.to, to: node.to }, { kind: "unknown", items: [] });
    const inner = climb(PREFIX);
    const operator = SPELLINGS[token.sign] ?? token.sign;
    return at({ from: token.from, to: inner.to }, { kind: "unary", operator, operand: inner });
  };
  const climb = (lowest: number): Syntax => {
    let left = operand();
    for (let token = tokens[next]; isOperator(token) && levelOf(token.sign) >= lowest; token = tokens[next]) {
      next++;
      const level = levelOf(token.sign);
      const right = climb(level && level < PREFIX ? level + 1 : level);
      const range = { from: left.from, to: right.to };
      const operator = SPELLINGS[token.sign] ?? token.sign;
      if (operator === "?") {
        next++;
        const other = climb(0);
        left = at({ ...range, to: other.to }, { kind: "choice", test: left, branches: [right, other], isValue: true });
      } else if (token.sign === "or" && left.kind === "binary" && left.operator === "&&" && !isTest(left.right)) {
        // Lua's `test and a or b`.
        left = at(range, { kind: "choice", test: left.left, branches: [left.right, right], isValue: true });
      } else if (level) left = at(range, { kind: "binary", operator, left, right });
      else {
        const value = operator === "=" ? right : at(range, { kind: "binary", operator: operator[0]!, left, right });
        left = at(range, { kind: "assign", target: left, value });
      }
    }
    return left;
  };
  const result = tokens.length > MOST_TOKENS ? undefined : climb(0);
  if (result && next >= tokens.length) return result;
  return at(node, { kind: "unknown", items: tokens.filter((token): token is Syntax => !isOperator(token)) });
}

/** What a cast such as `(int)` adds to the row. */
type Cast = (type: SyntaxNode, operand: SyntaxNode | undefined, tree: Converter) => Token[];

/** The rule for every kind of node in `kinds`, whose operators are the text between its operands. */
export function operation(kinds: RegExp, cast: Cast): Rule {
  const row = (node: SyntaxNode, tree: Converter): Token[] => {
    if (!kinds.test(node.name)) return [tree.one(node)];
    const parts = tree.partsOf(node);
    const within = (part: SyntaxNode): Token[] => tree.deeper(() => row(part, tree)) ?? [];
    if (node.name.includes("Cast"))
      return parts[0] ? [...cast(parts[0], parts[1], tree), ...parts.slice(1).flatMap(within)] : [];
    let from = node.from;
    return parts.flatMap((part) => {
      const operator = { sign: tree.code.slice(from, part.from).trim(), from };
      from = part.to;
      // TypeScript's `as T` changes no value.
      if (/^(as|satisfies)$/.test(operator.sign)) return [];
      return operator.sign ? [operator, ...within(part)] : within(part);
    });
  };
  return (node, _, tree) => bind(node, row(node, tree));
}
