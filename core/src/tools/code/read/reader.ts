import { DEFAULT_STAGE, type SceneNode, type Stage } from "../../../model/project.js";
import type { Language } from "../kept.js";
import type { Branch } from "./branch.js";
import { Draft } from "./draft.js";
import type { ReadOptions } from "./options.js";
import { Report } from "./report.js";
import type { Exit, OtherFile, Range, Syntax } from "./syntax.js";
import { type Closure, type Known, type Run, Scope } from "./values.js";

export const KEPT = 2;

/** Steps outside calls, past which loops are no longer followed. */
const MOST_STEPS = 300_000;
/** The same inside calls: in all, and for one call with all that it calls. */
const MOST_STEPS_IN_CALLS = 1_000_000;
const MOST_STEPS_IN_A_CALL = 30_000;

/** A call, with its arguments worked out. */
export interface Call {
  syntax: Syntax<"call">;
  args: Known[];
  reader: Reader;
}

/** A call of one of the text's own functions that is being followed. */
export interface Frame {
  syntax: Syntax<"function">;
  /** The source of each argument, by the name of its parameter. */
  given?: Map<string, string>;
  /** `stepsInCalls` when it began. */
  start: number;
  /** What each `return` gave, and whether the game decides if it is reached. */
  results: { value: Known; branch: Branch | undefined }[];
}

/** What one function leaves in a member for others. */
export interface Stored {
  value: Known;
  draft: Draft;
}

/** What one pass over the text finds. */
export class Pass {
  /** Functions that are still to be read, each with the variables that it can see. */
  readonly pending = new Map<Syntax<"function">, { name: string | undefined; scope: Scope; outer: Draft }>();
  /** The text's functions and methods, by name. */
  readonly functions = new Map<string, Closure[]>();
  /** Those of other files. */
  readonly otherFunctions = new Map<string, Closure[]>();
  /** The functions whose actions are all blocks of another clip. */
  readonly absorbed = new Set<Syntax>();
  /** The members that were looked for in other functions. */
  readonly wanted = new Set<string>();
  /** Where actions are made and run. */
  readonly actionRanges: Range[] = [];
  /** The calls that run an action, until a clip has them. */
  readonly unplaced = new Set<Range>();
  /** The last call that meant something here. */
  understood: Syntax | undefined;
  steps = 0;
  /** Those of them that were taken inside calls. */
  stepsInCalls = 0;

  /** `stored` is what the pass before found in members. */
  constructor(readonly stored: ReadonlyMap<string, Stored[]> = new Map()) {}
}

/** What is known while a text is read. */
export class Reader {
  /** The text, and after it the other files. */
  readonly text: string;
  readonly code: string;
  readonly ownLength: number;
  report: Report;
  pass = new Pass();
  readonly version: number;
  readonly stage: Stage;
  readonly hasScene: boolean;
  /** It has no `cc.` before its tweens. */
  readonly isCreator3: boolean;
  /** Where an action goes that the code does not run. */
  readonly someNode: string;
  scope = Scope.ofFunction();
  draft = new Draft("main");
  /** The nodes that exist already. */
  readonly nodes = new Map<string, SceneNode>();
  /** The ids of the scene's nodes, by the names that written code gives them. */
  readonly aliases = new Map<string, string>();
  /** The last names of whatever the text runs an action or a tween on. */
  readonly receivers: ReadonlySet<string>;
  /** Names that are given a value in more than one place. */
  readonly reassigned = new Set<string>();
  /** The properties that the text tweens, such as `fillRange`. Setting one is a part of the pose. */
  readonly tweened: ReadonlySet<string>;
  /** An action may be built in one function and run in another, so parameters go by a key until a clip names them. */
  readonly params = new Map<string, { label: string; fallback: number | string; source: Range }>();
  /** Values that members are given anywhere, which make good defaults. */
  readonly members = new Map<string, number>();
  /** The runs that each callback starts. A block refers to them by their place here. */
  readonly started: Run[][] = [];
  /** The calls that are being followed, outermost first. */
  readonly frames: Frame[] = [];
  /** For each character: 1 in the name of a call that was understood, and KEPT in source that a block keeps. */
  readonly covered: Uint8Array;
  /** The functions that became clips. */
  readonly clipRanges: Range[] = [];
  /** How many loops are being followed. */
  loops = 0;
  /** Those of them that are read once, with the variables that they count up. */
  readonly openLoops: { range: Range; changed: Set<string> }[] = [];
  branch: Branch | undefined;
  /** Set from a `return`, `break` or `continue` until the end of what it leaves. */
  exit: Exit | undefined;
  blocks = 0;
  /** How many expressions are being worked out, one inside another. */
  depth = 0;

  /** `code` is `text` without its comments and the insides of its strings. */
  constructor(
    text: string,
    code: string,
    readonly others: readonly OtherFile[],
    readonly language: Language,
    { scene, version = scene?.version ?? 1, node = "node" }: ReadOptions,
    readonly evaluate: (syntax: Syntax, reader: Reader) => Known,
  ) {
    this.ownLength = text.length;
    this.text = [text, ...others.map((file) => file.text)].join("\n");
    this.code = [code, ...others.map((file) => file.code)].join("\n");
    this.report = this.newReport();
    this.stage = scene?.stage ?? DEFAULT_STAGE;
    this.version = version;
    this.hasScene = !!scene;
    this.someNode = node;
    this.isCreator3 = language === "js" && !/\bcc\.(?!Vec|Color|v[23]\()\w/.test(code);
    // `hero.node` is called `hero`, but `this.node` is `node`.
    const plain = code.replace(/(?<=\w)(?<!\b(?:this|self))\.node\b/g, "");
    const runs = plain.matchAll(/\b(\w+) *(?:->|[.:]) *runAction\b|\btween *\([\w.]*?(\w+) *\)/g);
    this.receivers = new Set(Array.from(runs, ([, runner, tweened]) => (runner ?? tweened)!));
    const goals = Array.from(code.matchAll(/\.(?:to|by) *\([^{};]{0,99}\{([^{}]{0,300})/g), ([, keys]) => keys!);
    this.tweened = new Set([
      ...goals.flatMap((keys) => keys.match(/\b\w+(?= *:)/g) ?? []),
      ...(/progress(From)?To/i.test(code) ? ["percentage"] : []),
      ...(/resizeTo/i.test(code) ? ["contentSize"] : []),
    ]);
    const assigned = new Set<string>();
    for (const [, name] of code.matchAll(/\b(\w+) *(?:[-+*/]?=(?!=)|\+\+|--)/g))
      (assigned.has(name!) ? this.reassigned : assigned).add(name!);
    this.covered = new Uint8Array(this.text.length);
  }

  /** A finding about another file stands at the call that led there. */
  private newReport(): Report {
    return new Report(this.text, (from) => {
      const file = this.fileAt({ from });
      if (!file) return [from, ""];
      const visit =
        this.draft.visits.findLast(([{ from: start, to }]) => start <= from && from <= to) ?? this.draft.visits.at(-1);
      return visit && [visit[1].from, `in ${file.name}, `];
    });
  }

  /** Undefined for the text itself. */
  fileAt({ from }: Pick<Range, "from">): OtherFile | undefined {
    return from > this.ownLength ? this.others.find(({ to }) => from <= to) : undefined;
  }

  /** Forgets all but `stored`, so that the text can be read again. */
  restart(stored: Pass["stored"]): void {
    this.pass = new Pass(stored);
    this.report = this.newReport();
    this.scope = Scope.ofFunction();
    this.draft = new Draft("main");
    this.covered.fill(0);
  }

  /** So many steps have been taken that loops, and calls in calls, are no longer followed. */
  get isSpent(): boolean {
    const { steps, stepsInCalls } = this.pass;
    const [first] = this.frames;
    if (!first) return steps - stepsInCalls > MOST_STEPS;
    return stepsInCalls > Math.min(MOST_STEPS_IN_CALLS, first.start + MOST_STEPS_IN_A_CALL);
  }

  spend(steps: number): void {
    this.pass.steps += steps;
    if (this.frames.length) this.pass.stepsInCalls += steps;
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
