import { Names } from "../names.js";
import type { Branch } from "./branch.js";
import type { Range, Syntax } from "./syntax.js";
import type { BuiltAction, Chain, Known, Run, Term } from "./values.js";

/** What has been read of one function, from which its clip is made. */
export class Draft {
  runs: Run[] = [];
  /** Every action and tween that it makes, to find those that are never run. */
  readonly made: (BuiltAction | Chain)[] = [];
  /** Statements that have nothing to do with actions. */
  readonly unrelated: Range[] = [];
  /** What setters give each node before anything runs on it. */
  readonly presets = new Map<string, { source: Range; fields: Map<string, Known>; branch?: Branch | undefined }>();
  readonly terms = new Map<string, Term>();
  /** Each node that a branch moved before leaving, with its test. After `if (hit) { …; return; }`, a later run is the `else`. */
  readonly movedBeforeExit = new Map<string, string>();
  /** The name of the node for each variable and what it was given. */
  readonly origins = new Map<string, string>();
  /** The nodes that have actions so far. */
  readonly moved = new Set<string>();
  readonly nodeNames = new Names();
  /** How often each declaration has been met, in loops. */
  readonly timesDeclared = new Map<Syntax, number>();
  /** Findings that matter only if it becomes a clip. */
  readonly guesses: [source: Range, message: string][] = [];
  readonly notes: [source: Range, message: string][] = [];

  constructor(
    readonly name: string,
    /** Actionline wrote the function, so every node in it is one that the clip moves. */
    readonly isOwn = false,
    /** It is the statements outside any function. */
    readonly isTop = true,
  ) {}
}
