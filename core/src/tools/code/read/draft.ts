import { Names } from "../names.js";
import type { Branch } from "./branch.js";
import type { Range, Syntax } from "./syntax.js";
import type { Built, Chain, Known, Run, Term } from "./values.js";

/** The clip that a function is becoming. */
export class Draft {
  runs: Run[] = [];
  /** Every action and tween that it makes, so that those that nothing runs can be told. */
  readonly made: (Built | Chain)[] = [];
  /** Statements that have nothing to do with actions. */
  readonly idle: Range[] = [];
  /** What setters give each node before anything runs on it. */
  readonly presets = new Map<string, { source: Range; fields: Map<string, Known>; branch?: Branch | undefined }>();
  readonly terms = new Map<string, Term>();
  /** Nodes that were moved in a branch that then left, with its test. What moves them later does so instead. */
  readonly forsaken = new Map<string, string>();
  /** The name of the node for each variable and what it was given. */
  readonly origins = new Map<string, string>();
  /** The nodes that have actions so far. */
  readonly moved = new Set<string>();
  readonly nodeNames = new Names();
  /** How often each declaration has been met, in loops. */
  readonly laps = new Map<Syntax, number>();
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
