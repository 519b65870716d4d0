import { DEFAULT_STAGE, type SceneNode, type Stage } from "../../../model/project.js";
import type { Language } from "../kept.js";
import type { Branch } from "./branch.js";
import { Draft } from "./draft.js";
import type { ReadOptions } from "./options.js";
import { Report } from "./report.js";
import type { Exit, Range, Syntax } from "./syntax.js";
import { type Known, Scope } from "./values.js";

export const KEPT = 2;

/** Past this many steps in all, loops are no longer followed. */
export const MOST_STEPS = 300_000;

/** A call, with its arguments worked out. */
export interface Call {
  syntax: Syntax<"call">;
  args: Known[];
  reader: Reader;
}

/** What is known while a text is read. */
export class Reader {
  readonly report: Report;
  readonly stage: Stage;
  readonly hasScene: boolean;
  /** It has no `cc.` before its tweens. */
  readonly isCreator3: boolean;
  /** Where an action goes that the code does not run. */
  readonly someNode: string;
  scope = new Scope();
  draft = new Draft("main");
  /** The nodes that exist already, then those that clips have added. */
  readonly nodes = new Map<string, SceneNode>();
  /** The ids of the scene's nodes, by the names that written code gives them. */
  readonly aliases = new Map<string, string>();
  /** The last names of whatever the text runs an action or a tween on. */
  readonly receivers: ReadonlySet<string>;
  /** Names that are given a value in more than one place. */
  readonly reassigned = new Set<string>();
  /** The starting numbers of plain objects that are tweened. */
  readonly nodeFields = new Map<string, Map<string, Known>>();
  /** An action may be built in one function and run in another, so parameters go by a key until a clip names them. */
  readonly params = new Map<string, { label: string; fallback: number | string }>();
  /** Values that members are given anywhere, which make good defaults. */
  readonly members = new Map<string, number>();
  /** Functions that are still to be read, each with the variables that it can see. */
  readonly pending = new Map<Syntax<"function">, { name: string | undefined; scope: Scope; outer: Draft }>();
  /** For each character: 1 in the name of a call that was understood, and KEPT in source that a block keeps. */
  readonly covered: Uint8Array;
  /** Where actions are made and run. */
  readonly actionRanges: Range[] = [];
  /** The functions that became clips. */
  readonly clipRanges: Range[] = [];
  /** How many loops are being followed. */
  loops = 0;
  branch: Branch | undefined;
  /** Set from a `return`, `break` or `continue` until the end of what it leaves. */
  exit: Exit | undefined;
  blocks = 0;
  steps = 0;

  /** `code` is `text` without its comments and the insides of its strings. */
  constructor(
    readonly text: string,
    readonly code: string,
    readonly language: Language,
    { scene, node = "node" }: ReadOptions,
    readonly evaluate: (syntax: Syntax, reader: Reader) => Known,
  ) {
    this.report = new Report(text);
    this.stage = scene?.stage ?? DEFAULT_STAGE;
    this.hasScene = !!scene;
    this.someNode = node;
    this.isCreator3 = language === "js" && !/\bcc\.(?!Vec|Color|v[23]\()\w/.test(code);
    const runs = code.matchAll(/\b(\w+) *(?:->|[.:]) *runAction\b|\btween *\([\w.]*?(\w+) *\)/g);
    this.receivers = new Set(Array.from(runs, ([, runner, tweened]) => (runner ?? tweened)!));
    const assigned = new Set<string>();
    for (const [, name] of code.matchAll(/\b(\w+) *(?:[-+*/]?=(?!=)|\+\+|--)/g))
      (assigned.has(name!) ? this.reassigned : assigned).add(name!);
    this.covered = new Uint8Array(text.length);
  }

  source({ from, to }: Range): string {
    return this.text.slice(from, to);
  }

  cover({ from, to }: Range, mark = 1): void {
    this.covered.fill(mark, from, to);
  }

  guess(source: Range, message: string): void {
    this.draft.guesses.push([source, message]);
  }

  skip(source: Range, reason: string): void {
    this.report.add("skipped", source, `${this.report.excerpt(source)}: ${reason}`);
  }

  /** Reads the body of a function, or one statement outside any. */
  enter(scope: Scope, work: () => void): void {
    const { branch, exit } = this;
    this.branch = this.exit = undefined;
    this.within(scope, work);
    Object.assign(this, { branch, exit });
  }

  /** Runs `work` with variables of its own. */
  within<Result>(scope: Scope, work: () => Result): Result {
    const outer = this.scope;
    this.scope = scope;
    const result = work();
    this.scope = outer;
    return result;
  }
}
