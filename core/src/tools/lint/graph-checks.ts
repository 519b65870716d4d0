import type { Plan } from "../../actions/definition.js";
import { definitionOf } from "../../actions/registry.js";
import { EPSILON } from "../../math/time.js";
import type { Action } from "../../model/action.js";
import { quote } from "../../model/fault.js";
import { type Asset, isSound, type Params, type SceneNode, type Version } from "../../model/project.js";
import { SCREEN_EDGES } from "../../model/screen.js";
import { nearest } from "../../model/suggest.js";
import { builtinsOf } from "../authoring/walk.js";
import { titleOf, type Warning } from "./warning.js";

/** `stop` is when RemoveSelf stops the track. */
export function neverStarting(plan: Plan, version: Version, stop: number, start = 0): Warning[] {
  const { action, actor, parts = [] } = plan;
  if (action.disabled || action.type === "DelayTime") return [];
  const never = (what: Plan, why: string): Warning[] => [
    {
      code: "never-starts",
      message: `${titleOf(what.action)} never starts: ${why}`,
      action: what.action,
      node: actor.id,
    },
  ];
  if (start === Infinity) return never(plan, "it follows an endless block");
  if (start > stop + EPSILON || (!plan.parts && plan.length && start >= stop - EPSILON))
    return never(plan, "RemoveSelf has stopped its track");
  if (!plan.laps) return never(parts[0]!, "it is repeated 0 times");
  if (action.type === "Stagger" && !parts.length) {
    const isOverText = version > 1 && (action.over ?? "children") !== "children";
    // The game may give an empty text node its words.
    if (isOverText && (actor.node?.kind === "text" || actor.part) && !plan.skipped!.length) return [];
    const hint = actor.node?.kind === "text" ? "; to animate its text, go over letters, words or lines" : "";
    if (!plan.skipped!.length)
      return never(plan, `${quote(actor.id)} ${isOverText ? "is no text" : `has no child nodes${hint}`}`);
    if (action.count === 0) return never(plan, "its count is 0");
  }
  // An ease or a reversal moves the children, so their plain start times say nothing about the stop.
  const innerStop = plan.ease || plan.reversed || plan.emission ? Infinity : stop;
  return parts.flatMap((part) => neverStarting(part, version, innerStop, start + part.start));
}

export function strayBuiltins({ action, actor }: Plan, version: Version): Warning[] {
  return builtinsOf(action, version)
    .filter((name) => !SCREEN_EDGES.has(name))
    .map((name) => ({
      code: "no-stagger",
      message: `${titleOf(action)} uses ${name} with no Stagger around it, so that is ${name === "index" ? 0 : 1}`,
      action,
      node: actor.id,
    }));
}

function missing(frame: string, known: ReadonlySet<string>): string {
  const near = nearest(frame, known);
  return `frame ${quote(frame)} is not among the assets${near ? `; did you mean ${quote(near)}?` : ""}`;
}

export function missingFrames({ action, actor }: Plan, known: ReadonlySet<string>, params: Params): Warning[] {
  if (action.type !== "Animate") return [];
  const names = action.frames.map((entry) => {
    const name = typeof entry === "object" && "frame" in entry ? entry.frame : entry;
    return typeof name === "string" ? name : params[name.param];
  });
  const absent = [...new Set(names)].filter((name): name is string => typeof name === "string" && !known.has(name));
  if (names.length && !absent.length) return [];
  const more = absent.length > 1 ? ` (and ${absent.length - 1} more)` : "";
  const message = names.length
    ? `${titleOf(action)}: ${missing(absent[0]!, known)}${more}`
    : `${titleOf(action)} has no frames`;
  return [{ code: "missing-frame", message, action, node: actor.id }];
}

export function missingSound({ action, actor }: Plan, assets: readonly Asset[]): Warning[] {
  if (action.type !== "Sound" || assets.some((asset) => asset.id === action.asset && isSound(asset))) return [];
  const message = `${titleOf(action)}: the sound ${quote(action.asset)} is not among the assets`;
  return [{ code: "missing-sound", message, action, node: actor.id }];
}

/** A file may hold an event or a property named "", but no game listens for one. */
export function emptyNames({ action, actor }: Plan): Warning[] {
  return Object.entries(definitionOf(action.type).fields).flatMap(([key, { kind, optional }]) => {
    const value: unknown = action[key as "type"];
    if (kind !== "text" || optional || typeof value !== "string" || value.trim()) return [];
    return { code: "empty-name", message: `${titleOf(action)} has no ${key} name`, action, node: actor.id };
  });
}

export function missingRestFrames(nodes: readonly SceneNode[], known: ReadonlySet<string>): Warning[] {
  return nodes.flatMap(({ id, frame, children = [] }): Warning[] => [
    ...(frame && !known.has(frame)
      ? [{ code: "missing-frame" as const, message: `The ${missing(frame, known)}`, action: undefined, node: id }]
      : []),
    ...missingRestFrames(children, known),
  ]);
}

const COMMON = ["type", "name", "disabled", "ease"];

/** Unknown fields are allowed, but one that is nearly the name of an absent field is most likely a slip. */
export function misspeltFields(action: Action, node: string): Warning[] {
  const { fields } = definitionOf(action.type);
  return Object.keys(action).flatMap((key) => {
    if (COMMON.includes(key) || Object.hasOwn(fields, key)) return [];
    const absent = [...COMMON, ...Object.keys(fields)].filter((name) => !(name in action));
    const meant = key === "easing" && !action.ease ? "ease" : nearest(key, absent);
    if (!meant) return [];
    const message = `${titleOf(action)} ignores its field ${quote(key)}; did you mean ${quote(meant)}?`;
    return { code: "unknown-field", message, action, node };
  });
}
