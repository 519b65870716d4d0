/** Offsets in the text. */
export interface Range {
  from: number;
  to: number;
}

export interface Parameter {
  name: string;
  fallback: Syntax | undefined;
  /** In C++. */
  type?: string;
  /** It is `...`, and takes all the arguments that are left. */
  isRest?: boolean;
}

export type Exit = "return" | "break" | "continue";

/** What a `switch` looks at, and the label of each branch. `default` has none. */
export interface Cases {
  subject: Syntax;
  labels: (Syntax | undefined)[];
}

/** What the three languages have in common, which is all that the reader needs. */
type Shape =
  | { kind: "literal"; value: number | string | boolean | null; isInteger?: boolean }
  | { kind: "name"; name: string }
  | { kind: "member"; object: Syntax; name: string }
  | { kind: "index"; object: Syntax; index: Syntax }
  | { kind: "call"; callee: Syntax; args: Syntax[]; isNew?: boolean }
  /** Casts are the operators "int" and "float". */
  | { kind: "unary"; operator: string; operand: Syntax }
  | { kind: "binary"; operator: string; left: Syntax; right: Syntax }
  /** An `if` or a `?:`, or without a test a `switch`. */
  | { kind: "choice"; test: Syntax | undefined; branches: Syntax[]; isValue?: boolean; cases?: Cases }
  | { kind: "list"; items: Syntax[] }
  /** The name "..." stands for a spread, or for a key that has to be worked out. */
  | { kind: "record"; entries: [name: string, value: Syntax][] }
  /** `owner` is the class, module or object of a method. */
  | { kind: "function"; name: string | undefined; owner?: string | undefined; params: Parameter[]; body: Syntax[] }
  | { kind: "assign"; target: Syntax; value: Syntax; isPostfix?: boolean }
  /** JavaScript has the one type "var", which outlives its block. */
  | { kind: "declare"; name: string; type: string; value: Syntax | undefined; isField?: boolean }
  | { kind: "loop"; setup: Syntax[]; test: Syntax | undefined; step: Syntax | undefined; body: Syntax }
  | { kind: "each"; key?: string | undefined; item: string; list: Syntax; body: Syntax; isCallback?: boolean }
  | { kind: "exit"; way: Exit; value?: Syntax | undefined }
  | { kind: "block"; items: Syntax[]; isScope: boolean }
  /** Anything else, with whatever could be made out inside it. */
  | { kind: "unknown"; items: Syntax[] };

export type Syntax<Kind extends Shape["kind"] = Shape["kind"]> = Extract<Shape, { kind: Kind }> & Range;

export const at = <Made extends Shape>({ from, to }: Range, shape: Made): Made & Range => ({ ...shape, from, to });

export interface Parsed {
  statements: Syntax[];
  /** Where the parser met something that it could not place. */
  errors: number[];
  /** Each `#if` that only the build can decide, of which the first branch was read. */
  sections?: Range[];
}

/** Another file of the game. Its offsets follow those of the text, and of the files before it. */
export interface OtherFile extends Range {
  name: string;
  text: string;
  code: string;
  statements: Syntax[];
  /** A C++ file includes it, so its constants are seen everywhere. */
  isHeader: boolean;
}

export const contains = (outer: Range, inner: Range): boolean => outer.from <= inner.from && inner.to <= outer.to;

/** The last name in `a.b.c`. */
export const lastName = (syntax: Syntax): string | undefined =>
  syntax.kind === "name" || syntax.kind === "member" ? syntax.name : undefined;

/** The `a` in `a.b().c`. */
export function rootName(syntax: Syntax): string | undefined {
  if (syntax.kind === "member" || syntax.kind === "index") return rootName(syntax.object);
  return syntax.kind === "call" ? rootName(syntax.callee) : lastName(syntax);
}
