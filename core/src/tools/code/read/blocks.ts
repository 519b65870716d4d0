import { seconds } from "../../../actions/fields.js";
import { definitionOf } from "../../../actions/registry.js";
import type { Action, ActionType, Ease } from "../../../model/action.js";
import { propertyOf } from "../../../model/properties.js";
import type { KeptCode } from "../kept.js";
import { actionOfChain } from "./chain.js";
import { valueFor } from "./numbers.js";
import { type Call, KEPT, type Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { type BuiltAction, constantOf, isNothing, type Known, MOST_ITEMS } from "./values.js";

/** Actions in one track, and levels of them. Variables can double a graph with every line. */
const MOST_BLOCKS = 10_000;
const MOST_LEVELS = 100;

export const childrenOf = (action: Action): Action[] =>
  "children" in action ? action.children : "child" in action ? [action.child] : [];

/** Where a callback starts actions, until the clip is finished: their place in `reader.started`, and their size. */
export interface Start {
  index: number;
  size: [blocks: number, levels: number];
}

export const startOf = (action: Action): Start | undefined => (action as { start?: Start }).start;

const sizes = new WeakMap<Action, [blocks: number, levels: number]>();

export function sizeOf(action: Action): [blocks: number, levels: number] {
  if (!sizes.has(action)) {
    const started = startOf(action)?.size;
    const inner = started ? [started] : childrenOf(action).map(sizeOf);
    sizes.set(action, [
      inner.reduce((sum, [blocks]) => sum + blocks, 1),
      inner.reduce((most, [, levels]) => Math.max(most, levels), 0) + 1,
    ]);
  }
  return sizes.get(action)!;
}

/** `action`, unless it is too large to show. */
export function bounded(action: Action, source: Range, reader: Reader): Action {
  const [blocks, levels] = sizeOf(action);
  if (blocks <= MOST_BLOCKS && levels <= MOST_LEVELS) return action;
  reader.skip(source, `it is past the limit of ${MOST_BLOCKS} blocks, or of ${MOST_LEVELS} levels`);
  return { type: "Sequence", children: [] };
}

export function built(action: Action, source: Range, reader: Reader): BuiltAction {
  const value: BuiltAction = {
    kind: "action",
    action: bounded(action, source, reader),
    source,
    wrappers: 0,
    isUsed: false,
  };
  reader.draft.made.push(value);
  reader.pass.actionRanges.push(source);
  return value;
}

/** An action of `type`, with each of `numbers` made a value of the field of its name. */
export function block(
  type: ActionType,
  numbers: Record<string, Known | undefined>,
  { syntax, reader }: Pick<Call, "reader"> & { syntax: Range },
  more: object = {},
): Action {
  const { fields, drives = {}, mode } = definitionOf(type);
  // What a setter is given may be known only to the game. The node then starts whole and in sight.
  const neutral = (key: string): number | undefined => {
    if (mode !== "to" || (type !== "Place" && constantOf(numbers.duration) !== 0)) return undefined;
    const property = Object.keys(drives).find((name) => drives[name as "x"] === key) ?? "";
    const { width, height } = reader.stage;
    return property === "x" ? width / 2 : property === "y" ? height / 2 : Number(propertyOf(property).rest);
  };
  const entries = Object.entries(numbers).map(([key, known]) => [
    key,
    valueFor(known, fields[key]!, syntax, reader, neutral(key)),
  ]);
  return { type, ...Object.fromEntries(entries), ...more } as Action;
}

/** The field that keeps source for copying back. */
export function keeping(range: Range, reader: Reader, source = reader.source(range)): { code: KeptCode } {
  reader.cover(range, KEPT);
  return { code: { language: reader.language, source: withArguments(source, reader) } };
}

const HAS_FUNCTION = /\bfunction\b|=>|\[[^\]]*\]\s*[({]/;

/** Source from inside a helper, with the caller's arguments for its parameters, which written code would not have. */
export function withArguments(source: string, { frames }: Reader): string {
  const given = frames.at(-1)?.given;
  if (!given?.size || source.length > MOST_ITEMS || HAS_FUNCTION.test(source)) return source;
  return source.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\.|->|:)?[\w$]+/g, (word) => {
    const argument = given.get(word);
    if (argument === undefined || argument.length > 500) return word;
    return /^[\w$.:>-]+(\(.*\))?$|^"[^"]*"$/s.test(argument) && argument[0] !== "-" ? argument : `(${argument})`;
  });
}

/** A wait that stands for an action that cannot be read. */
export function placeholder(range: Range, reader: Reader, why: string, duration?: Known, source?: string): Action {
  const name = reader.report.excerpt(range);
  const length = duration ? valueFor(duration, seconds(0.5), range, reader) : 0.5;
  reader.guess(range, `${name} ${why}: a placeholder keeps its source${duration ? "" : ", and lasts 0.5 s for now"}`);
  return { type: "DelayTime", duration: length, name, ...keeping(range, reader, source) };
}

/** A value where an action is expected. */
export function actionOf(value: Known | undefined, source: Range, reader: Reader): Action | undefined {
  if (value?.kind === "action") {
    value.isUsed = true;
    value.place = "inside";
    return value.action;
  }
  if (value?.kind === "chain") return actionOfChain(value, value.target ?? reader.someNode);
  if (value?.kind === "unknown" && !value.isNull && value.source.to > value.source.from) {
    // The first argument of an action's own factory is its duration.
    const isFactory = /^(create\w*|actionWith\w*)$/.test(value.path.at(-2) ?? "") || value.path[0] === "cc";
    const duration = isFactory && value.args?.[0]?.kind === "number" ? value.args[0] : undefined;
    return placeholder(value.source, reader, isFactory ? "has no block" : "is made elsewhere", duration, value.text);
  }
  if (!isNothing(value)) reader.skip(source, "one of its arguments is not an action");
  return undefined;
}

export const actionsOf = (values: Known[], source: Range, reader: Reader): Action[] =>
  values
    .flatMap((value) => (value.kind === "list" ? value.items : [value]))
    .flatMap((value) => actionOf(value, source, reader) ?? []);

export const together = (type: "Sequence" | "Spawn", children: Action[]): Action =>
  children.length === 1 ? children[0]! : { type, children };

export const isEndless = (action: Action): boolean =>
  action.type === "RepeatForever" || action.type === "Follow" || childrenOf(action).some(isEndless);

export function withEase(action: Action, ease: Ease | undefined, source: Range, reader: Reader): Action {
  if (!ease) return action;
  if (!isEndless(action)) return action.ease ? { type: "Sequence", children: [action], ease } : { ...action, ease };
  reader.skip(source, "an endless action cannot have an ease, so it has none");
  return action;
}

export function backwards(child: Action, source: Range, reader: Reader): Action {
  if (!isEndless(child)) return { type: "ReverseTime", child };
  reader.skip(source, "an endless action cannot play backwards, so it plays forwards");
  return child;
}

export function mapChildren(action: Action, change: (child: Action, index: number) => Action): Action {
  if ("children" in action) return { ...action, children: action.children.map(change) };
  return "child" in action ? { ...action, child: change(action.child, 0) } : action;
}
