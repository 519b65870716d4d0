import { type Input, NodeType, type Parser, type PartialParse, type SyntaxNode, Tree } from "@lezer/common";
import { at, type Exit, type Parsed, type Range, type Syntax } from "../syntax.js";

/** Turns one kind of the parser's nodes into common syntax. `parts` are its children, without punctuation. */
export type Rule = (node: SyntaxNode, parts: SyntaxNode[], tree: Converter) => Syntax;

interface Grammar {
  parser: Parser;
  rules: Record<string, Rule>;
  /** Nodes that say nothing, besides punctuation and errors. */
  noise: RegExp;
}

const MOST_LEVELS = 500;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", v: "\v", "\n": "" };

const CHUNK = 512;
const MOST_REREADS = 30;
/** A parser is slow only while it recovers from errors. It may do so for this many steps, and this share of any more. */
const MOST_RECOVERIES = 4000;
const RECOVERY_SHARE = 0.25;

const NOT_CODE = "the text is too far from code to be read";

/** Stops a parser that is lost, as in a long line of unclosed regular expressions, whose rest it reads again from every sign. */
function meteredInput(code: string): Input {
  let left = MOST_REREADS * (code.length / CHUNK + 500);
  return {
    length: code.length,
    lineChunks: false,
    read: (from, to) => code.slice(from, to),
    chunk(from) {
      if (--left < 0) throw new RangeError(NOT_CODE);
      return code.slice(from, from + CHUNK);
    },
  };
}

export class Converter {
  readonly errors: number[] = [];
  private depth = 0;
  private recoveriesLeft = MOST_RECOVERIES;
  private readonly input: Input;

  /** `code` is `text` without its comments and the insides of its strings. */
  constructor(
    private readonly grammar: Grammar,
    readonly text: string,
    readonly code: string,
  ) {
    this.input = meteredInput(code);
  }

  private parse(range: Range): Tree {
    // Lezer's parse has this field, and its types leave it out.
    const parse: PartialParse & { recovering?: number } = this.grammar.parser.startParse(this.input, [], [range]);
    for (;;) {
      const tree = parse.advance();
      if (tree) return tree;
      // Good code earns no more than the allowance back, or a long stretch of it would pay for a long wait.
      this.recoveriesLeft = Math.min(
        MOST_RECOVERIES,
        this.recoveriesLeft + RECOVERY_SHARE - (parse.recovering ? 1 : 0),
      );
      if (this.recoveriesLeft < 0) throw new RangeError(NOT_CODE);
    }
  }

  /** The statements in a stretch of the code. */
  read(range: Range): SyntaxNode[] {
    const tree = this.parse(range);
    // A tree's offsets count from the start of its range, unless it is put in a larger one.
    const top = new Tree(NodeType.none, [tree], [range.from], range.to).topNode;
    top.cursor().iterate(({ type, from }) => void (type.isError && this.errors.push(from)));
    return this.partsOf(top.firstChild ?? top);
  }

  slice({ from, to }: Range): string {
    return this.code.slice(from, to);
  }

  partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
    const parts: SyntaxNode[] = [];
    for (let part = node?.firstChild; part; part = part.nextSibling) {
      const isEmpty = part.type.isError && !part.firstChild;
      if (!isEmpty && /^[\w⚠]/.test(part.name) && !this.grammar.noise.test(part.name)) parts.push(part);
    }
    return parts;
  }

  /** Runs `work` one level down, unless the code is nested too deeply to follow. */
  deeper<Result>(work: () => Result): Result | undefined {
    if (this.depth > MOST_LEVELS) return undefined;
    this.depth++;
    const result = work();
    this.depth--;
    return result;
  }

  /** A node that is missing is unknown syntax at the end of `owner`. */
  one(node: SyntaxNode | undefined, owner?: Range): Syntax {
    const end = owner?.to ?? 0;
    const rule = node && Object.hasOwn(this.grammar.rules, node.name) ? this.grammar.rules[node.name]! : unknown;
    const made = node && this.deeper(() => rule(node, this.partsOf(node), this));
    return made ?? at(node ?? { from: end, to: end }, { kind: "unknown", items: [] });
  }

  all(nodes: SyntaxNode[]): Syntax[] {
    return nodes.map((node) => this.one(node));
  }

  inside(node: SyntaxNode | undefined): Syntax[] {
    return this.all(this.partsOf(node));
  }

  /** The value of a string. `radix` is that of an escape that is just digits. */
  string({ from, to }: Range, radix: number): string {
    const raw = this.text.slice(from, to);
    const long = /^\[(=*)\[\n?(.*)\]\1\]$|^R"(\w*)\((.*)\)\3"$/s.exec(raw);
    if (long) return long[2] ?? long[4]!;
    const bytes = (run: string): string => {
      const hex = run.replace(
        /\\(\d+)/g,
        (_, digits) => `%${(Number.parseInt(digits, radix) & 255).toString(16).padStart(2, "0")}`,
      );
      try {
        return decodeURIComponent(hex);
      } catch {
        return "\uFFFD";
      }
    };
    return raw
      .slice(raw.search(/["'`]/) + 1, -1)
      .replace(/((?:\\\d{1,3})+)|\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gis, (_, run, unit, byte, sign: string) =>
        run ? bytes(run) : sign ? (ESCAPES[sign] ?? sign) : String.fromCharCode(Number.parseInt(unit ?? byte, 16)),
      );
  }
}

export function parseWith(grammar: Grammar, text: string, code: string): Parsed {
  const tree = new Converter(grammar, text, code);
  return { statements: tree.all(tree.read({ from: 0, to: code.length })), errors: tree.errors };
}

export const named = (parts: SyntaxNode[], pattern: RegExp): SyntaxNode | undefined =>
  parts.find(({ name }) => pattern.test(name));

/** The same rule for several kinds of node. */
export const each = (names: string, rule: Rule): Record<string, Rule> =>
  Object.fromEntries(names.split(" ").map((name) => [name, rule]));

export const unknown: Rule = (node, parts, tree) => at(node, { kind: "unknown", items: tree.all(parts) });

export const ignored: Rule = (node) => at(node, { kind: "block", items: [], isScope: false });

export const name: Rule = (node, _, tree) => at(node, { kind: "name", name: tree.slice(node) });

export const first: Rule = (node, [only, ...others], tree) =>
  others.length ? unknown(node, [only!, ...others], tree) : tree.one(only, node);

/** The brackets count as part of it, so that its source can stand anywhere. */
export const bracketed: Rule = (node, parts, tree) => {
  const inner = first(node, parts, tree);
  return inner.kind === "function" ? inner : { ...inner, from: node.from, to: node.to };
};

export const keyword: Rule = (node, _, tree) => {
  const word = tree.slice(node).toLowerCase();
  return at(node, { kind: "literal", value: word === "true" ? true : word === "false" ? false : null });
};

export const block =
  (isScope: boolean): Rule =>
  (node, parts, tree) =>
    at(node, { kind: "block", items: tree.all(parts), isScope });

/** The body of a class, whose functions are marked as its own. */
export function classBody(node: SyntaxNode, owner: string, parts: SyntaxNode[], tree: Converter): Syntax {
  const owned = (item: Syntax): Syntax =>
    item.kind === "function"
      ? { ...item, owner: item.owner ?? owner }
      : item.kind === "declare" && item.value
        ? { ...item, value: owned(item.value) }
        : item.kind === "block"
          ? { ...item, items: item.items.map(owned) }
          : item;
  return at(node, { kind: "block", items: tree.all(parts).map(owned), isScope: false });
}

export const member: Rule = (node, [object, ...rest], tree) =>
  at(node, { kind: "member", object: tree.one(object, node), name: rest.length ? tree.slice(rest.at(-1)!) : "" });

export const index: Rule = (node, [object, key], tree) =>
  at(node, { kind: "index", object: tree.one(object, node), index: tree.one(key, node) });

export const call: Rule = (node, parts, tree) =>
  at(node, {
    kind: "call",
    callee: tree.one(parts[0], node),
    args: tree.inside(named(parts, /^Arg/)),
    isNew: node.name.startsWith("New"),
  });

export const list: Rule = (node, parts, tree) => at(node, { kind: "list", items: tree.all(parts) });

export const branching: Rule = (node, [test, ...branches], tree) =>
  at(node, { kind: "choice", test: tree.one(test, node), branches: tree.all(branches) });

export const returning: Rule = (node, parts, tree) =>
  at(node, {
    kind: "exit",
    way: "return",
    value: parts.length > 1 ? list(node, parts, tree) : parts[0] && tree.one(parts[0]),
  });

export const leaving =
  (way: Exit): Rule =>
  (node) =>
    at(node, { kind: "exit", way });

/** Only the game knows whether a `catch` is reached. */
export const catching: Rule = (node, parts, tree) =>
  at(node, {
    kind: "choice",
    test: at({ from: node.from, to: parts.at(-1)?.from ?? node.to }, { kind: "unknown", items: [] }),
    branches: tree.all(parts.slice(-1)),
  });

/** A `while`, or a `do`, whose test comes too late to count its laps by. */
export const looping: Rule = (node, parts, tree) =>
  at(node, {
    kind: "loop",
    setup: [],
    test: node.name === "WhileStatement" ? tree.one(parts[0], node) : undefined,
    step: undefined,
    body: block(true)(
      node,
      parts.filter(({ name }) => /Statement|Block/.test(name)),
      tree,
    ),
  });

/** `i++` and `--i`. */
export const counting: Rule = (node, [operand], tree) => {
  const target = tree.one(operand, node);
  const operator = /^([+-])\1|([+-])\2$/.exec(tree.slice(node))?.[0][0];
  if (!operator) return target;
  const right = at(node, { kind: "literal", value: 1, isInteger: true });
  const value = at(node, { kind: "binary", operator, left: target, right });
  return at(node, { kind: "assign", target, value, isPostfix: target.from === node.from });
};

/** `for (setup; test; step) body`. Each part may be missing, so they are told apart by the semicolons before them. */
export function countedLoop(node: Range, head: SyntaxNode[], body: Syntax, tree: Converter): Syntax {
  const slot = (part: SyntaxNode): number => tree.code.slice(node.from, part.from).split(";").length - 1;
  const [setup, tests, steps] = [0, 1, 2].map((wanted) => tree.all(head.filter((part) => slot(part) === wanted)));
  return at(node, { kind: "loop", setup: setup!, test: tests![0], step: steps![0], body });
}
