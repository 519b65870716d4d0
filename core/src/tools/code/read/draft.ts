import { Names } from "../names.js";
import type { Range, Syntax } from "./syntax.js";
import type { BuiltAction, Chain, Known, Run, Term, Way } from "./values.js";

/** What one setter does to one field of a pose. */
export interface Setting {
  node: string;
  field: string;
  value: Known;
  source: Range;
  branch: Way | undefined;
  /** The way it is written shows that it is about a node, and not about a point or some other object. */
  isOfNode: boolean;
  /** An action was running on the node already. */
  isLate: boolean;
}

export type Remark = [source: Range, message: string];

/** What the body of a function, or of a callback in it, does to nodes. */
export class Effects {
  readonly runs: Run[] = [];
  /** By node. */
  readonly settings = new Map<string, Setting[]>();
  /** Each node that a branch moved before leaving, with its test. After `if (hit) { …; return; }`, a later run is the `else`. */
  movedBeforeExit = new Map<string, string>();
  /** The nodes that it makes. */
  readonly made = new Set<string>();
  /** Statements that have nothing to do with actions. */
  readonly unrelated: Range[] = [];

  /** Statements that change how a node looks or moves, and that no block stands for. */
  readonly unplayed: [node: string, source: Range][] = [];

  /** What getters have given for fields that no setter had set, as "hero.x". */
  readonly asked = new Map<string, Term>();

  /** Present for a callback. */
  constructor(readonly trace?: Trace) {}
}

/** Which statements of a callback did what. Its source has to lose those that become blocks. */
export class Trace {
  /** The runs and the settings in order, each with the statement of the callback that led to it. */
  readonly log: { effect: Run | Setting; statement: Syntax | undefined }[] = [];
  /** The one being read. */
  statement: Syntax | undefined;
  /** How many things it has done that no block does. */
  others = 0;
  /** The statements that have done such a thing. */
  readonly needed = new Set<Syntax>();
  /** The statements that only prepare a local variable, with its name. */
  readonly preparing = new Map<Syntax, string>();
  readonly guesses: Remark[] = [];
  /** It calls the function that it is in. */
  restarts = false;
  /** It stops a node's actions. */
  stops = false;

  constructor(readonly callback: Syntax<"function">) {}

  record(effect: Run | Setting): void {
    this.log.push({ effect, statement: this.statement });
  }
}

/** What has been read of one function, from which its clip is made. */
export class Draft {
  effects = new Effects();
  /** Every action and tween that it makes, to find those that are never run. */
  readonly made: (BuiltAction | Chain)[] = [];
  /** What it puts in members, by `memberKey`. */
  readonly members = new Map<string, Known>();
  /** Its own copies of what other functions put there. */
  readonly recalled = new Map<string, Known>();
  /** The nodes that it puts in members, by the member's name. */
  readonly memberNodes = new Map<string, string>();
  /** The functions that were followed from its calls. */
  followed = new Set<Syntax>();
  /** Each function of another file that it draws on, with the place in the text that leads there. */
  readonly visits: [Range, Range][] = [];
  /** How much it adds to what its helpers do: each run and setter of its own, and each argument that it gives them. */
  ownWork = 0;
  /** Its variables and arguments. A node of any other name is the same node in every function. */
  readonly locals = new Set<string>();
  readonly terms = new Map<string, Term>();
  /** The name of the node for each variable and what it was given. */
  readonly origins = new Map<string, string>();
  /** The nodes that have actions so far. */
  readonly moved = new Set<string>();
  /** Those, and the nodes that setters have been called on. */
  readonly touched = new Set<string>();
  readonly nodeNames = new Names();
  /** How often each declaration has been met, in loops and in helpers. */
  readonly timesDeclared = new Map<Syntax, number>();
  /** How often each call for a random number has been met, by its text. */
  readonly draws = new Map<string, number>();
  /** The labels of the numbers that a callback finds out when it is called: a node's pose then, or a new draw or count. */
  readonly lateNumbers = new Map<string, { source: Range; isPose: boolean }>();
  /** The values that are one of the game's choices, each with the guess to make if it is used. */
  readonly openChoices = new Map<Known, Remark>();
  /** Findings that matter only if it becomes a clip. */
  readonly guesses: Remark[] = [];
  readonly notes: Remark[] = [];

  constructor(
    readonly name: string,
    /** Left out for the statements outside any function. */
    readonly syntax?: Syntax<"function">,
    /** Actionline wrote the function, so every node in it is one that the clip moves. */
    readonly isOwn = false,
  ) {}

  get isTop(): boolean {
    return !this.syntax;
  }
}
