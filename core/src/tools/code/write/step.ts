import type { Action, ActionType } from "../../../model/action.js";
import { add, isFixed } from "../sum.js";
import { type Amount, ENDLESS, editorValue, isEndless, isZero, longest, product, ZERO } from "./amount.js";

/** Text, or the argument that holds it. */
export type Text = string | { argument: string };

export interface StepEase {
  type: string;
  /** A rate, a period, an overshoot, or the four numbers of a CubicBezier. */
  settings: Amount[];
  /** The ease of a container around it, for an engine that eases only leaves. */
  outer?: StepEase | undefined;
}

/** A value that a node's setter gives to one of its properties. */
export interface Setting extends Pick<Step, "block" | "node"> {
  property: string;
  value: Amount | Text | boolean;
}

/**
 * An action on its way to being code. Clips, Staggers and inner Speeds are expanded, and every step knows its node.
 * `Kept` is pasted source, `Set` a callback that calls setters, and `Start` a callback that runs its parts.
 */
export interface Step {
  type: ActionType | "Kept" | "Set" | "Start";
  /** The block that it came from, which messages name. */
  block: Action;
  node: string;
  length: Amount;
  values: Partial<Record<string, Amount>>;
  parts: Step[];
  ease?: StepEase | undefined;
  /** The name of its variable, for a block that has a name. */
  name?: string | undefined;
  points?: [x: Amount, y: Amount][];
  frames?: { name: Text; units: Amount }[];
  /** A SetText's text, a Tween's property, a Follow's target, or kept source. */
  text?: Text;
  settings?: Setting[];
}

/** The step that `origin` becomes, or one of several. */
export const leaf = ({ block, node }: Step, type: Step["type"], length: Amount, values: Step["values"] = {}): Step => ({
  type,
  block,
  node,
  length,
  values,
  parts: [],
});

/** A step that does nothing is an empty Sequence. */
export const isNothing = ({ type, parts }: Step): boolean => type === "Sequence" && !parts.length;

export const lengthOfAll = (type: "Sequence" | "Spawn", parts: Step[]): Amount =>
  parts.map((part) => part.length).reduce(type === "Spawn" ? longest : (a, b) => add(a, b), ZERO);

/** Setters that follow one another share a callback. */
function withSettersJoined(parts: Step[]): Step[] {
  const joined: Step[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last?.settings && part.settings && !last.name && !part.name) last.settings.push(...part.settings);
    else joined.push(part.settings ? { ...part, settings: [...part.settings] } : part);
  }
  return joined;
}

/** A Sequence or a Spawn without needless parts or levels. */
export function group(origin: Step, type: "Sequence" | "Spawn", all: Step[]): Step {
  const isBare = (part: Step): boolean => part.type === type && !part.ease && !part.name && part.node === origin.node;
  const flat = all.filter((part) => !isNothing(part)).flatMap((part) => (isBare(part) ? part.parts : [part]));
  const parts = withSettersJoined(flat);
  if (parts.length === 1) return parts[0]!;
  return { ...leaf(origin, parts.length ? type : "Sequence", lengthOfAll(type, parts)), parts };
}

export const nothing = (origin: Step): Step => group(origin, "Sequence", []);

export const delay = (origin: Step, length: Amount): Step =>
  isZero(length) ? nothing(origin) : leaf(origin, "DelayTime", length);

export function eased(step: Step, ease: StepEase | undefined): Step {
  if (!ease || isInstant(step) || step.type === "DelayTime") return step;
  return step.ease ? { ...leaf(step, "Sequence", step.length), parts: [step], ease } : { ...step, ease };
}

export function repeated(origin: Step, body: Step, times: Amount): Step {
  if (isZero(times)) return nothing(origin);
  if (isEndless(body.length) || isNothing(body) || (isFixed(times) && times.constant === 1)) return body;
  return { ...leaf(origin, "Repeat", product(body.length, times), { times }), parts: [body] };
}

export const forever = (origin: Step, body: Step): Step =>
  isEndless(body.length) ? body : { ...leaf(origin, "RepeatForever", ENDLESS), parts: [body] };

export function everyStep(step: Step, found: Step[] = []): Step[] {
  found.push(step);
  for (const part of step.parts) everyStep(part, found);
  return found;
}

/** Kept source has a length in the game that the timeline does not know. */
export const isInstant = (step: Step): boolean =>
  isZero(step.length) && step.type !== "Kept" && (step.type === "Start" || step.parts.every(isInstant));

export const secondsOf = (step: Step): number => editorValue(step.length);
