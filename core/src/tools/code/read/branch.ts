import type { Known, Way } from "./values.js";

/** The own fields of a value that code changes in place, with copies of its collections. */
export type State = Record<string, unknown>;

const CHANGING = ["kind", "items", "fields", "links", "action", "wrappers", "target", "speed"];

export function stateOf(value: Known | State): State {
  const copy = (part: unknown): unknown =>
    Array.isArray(part) ? [...part] : part instanceof Map ? new Map(part) : part;
  return Object.fromEntries(CHANGING.flatMap((key) => (key in value ? [[key, copy((value as State)[key])]] : [])));
}

export function matchesState(value: Known, state: State): boolean {
  const row = (part: unknown): unknown[] =>
    Array.isArray(part) ? part : part instanceof Map ? [...part.values()] : [part];
  return CHANGING.every((key) => {
    const [now, then] = [row((value as State)[key]), row(state[key])];
    return now.length === then.length && now.every((item, index) => item === then[index]);
  });
}

/** Code that only the game can decide to run, and what it has changed so far. */
export class Branch implements Way {
  /** What each variable held before the branch assigned it. */
  readonly assigned = new Map<string, Known | undefined>();
  /** The lists, points, actions and tweens that it has reached through variables, as it found them. */
  readonly seen = new Map<Known, { name: string; before: State }>();
  /** Its own variables, which nothing after it depends on. */
  readonly declared = new Set<string>();
  hasReturned = false;

  constructor(
    readonly outer: Branch | undefined,
    readonly choice: object,
  ) {}

  watch(name: string, value: Known): void {
    if (!/^(list|record|chain|action)$/.test(value.kind) || this.declared.has(name) || this.seen.has(value)) return;
    this.seen.set(value, { name, before: stateOf(value) });
    this.outer?.watch(name, value);
  }
}

/** A branch and those around it. */
export const pathTo = (branch: Way | undefined): Way[] => (branch ? [branch, ...pathTo(branch.outer)] : []);
