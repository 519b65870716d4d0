import type { Action } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import type { SceneNode } from "../../../model/project.js";
import { propertyOf } from "../../../model/properties.js";
import { capitalised, identifier, lookUp } from "../names.js";
import { single } from "../sum.js";
import { combine } from "./arithmetic.js";
import { pathTo } from "./branch.js";
import { estimate, sumOf } from "./numbers.js";
import type { Call, Reader } from "./reader.js";
import { putDown, touch, valueSet } from "./settings.js";
import { type Known, numeric, type Run, table, type Unknown, type Way } from "./values.js";

/** What a callback's first argument stands for: the node that its action runs on. */
export const SENDER = "the sender";

/** The id of the node that a value stands for. A node of the scene answers to the name that written code gives it. */
export function nodeOf(value: Known | undefined, reader: Reader): string {
  const label = (value?.kind === "unknown" || value?.kind === "record" ? value.label : "") || reader.someNode;
  const id = reader.aliases.get(label) ?? label;
  if (value?.kind === "unknown" && value.made) putDown(id, value, reader);
  return id;
}

export function registerScene(nodes: readonly SceneNode[], targets: Record<string, string>, reader: Reader): void {
  for (const node of nodes) reader.nodes.set(node.id, node);
  const written = nodes
    .map(({ id }): [string, string] => [identifier(id, "node"), id])
    .filter(([name]) => !reader.nodes.has(name));
  for (const [name, id] of [...written.reverse(), ...Object.entries(targets)]) reader.aliases.set(name, id);
}

/** A new node. In a scene it starts where it can be seen. */
export const newNode = (id: string, { hasScene, stage }: Reader): SceneNode =>
  hasScene ? { id, x: stage.width / 2, y: stage.height / 2 } : { id };

/** A number of a node's pose in the scene. */
export function sceneLevel(id: string, property: string, reader: Reader): number {
  const known: unknown[] = [
    (reader.nodes.get(id) ?? newNode(id, reader))[property as "x"],
    propertyOf(property).rest,
    0,
  ];
  return known.find((level) => typeof level === "number")!;
}

/** A number of a node's pose before its actions run. */
export function restOf(id: string, property: string, reader: Reader): number {
  const set = sumOf(valueSet(id, property, reader), reader);
  const level = sceneLevel(id, property, reader);
  return set ? estimate(set, reader, level) : level;
}

/** A Tween can drive it: it is a number. "..." is the name that the parsers give to a spread. */
export function isTweenable(property: string): boolean {
  const { kind } = propertyOf(property);
  return (kind === "number" || kind === "level") && !["children", "...", ""].includes(property);
}

/** An engine's `flash` is a number of the game's own, which version 2 spells so as to tell it from a pose's. */
export const tweenedName = (property: string, { version }: Reader): string =>
  version > 1 && /^(flash|saturation)(_v1)*$/.test(property) ? `${property}_v1` : property;

/** The pose fields behind a node's getters. */
const ACCESSORS: Record<string, string[]> = {
  Position: ["x", "y"],
  PositionX: ["x"],
  PositionY: ["y"],
  Rotation: ["rotation"],
  Angle: ["rotation"],
  Scale: ["scaleX", "scaleY"],
  ScaleX: ["scaleX"],
  ScaleY: ["scaleY"],
  SkewX: ["skewX"],
  SkewY: ["skewY"],
  Opacity: ["opacity"],
  Color: ["r", "g", "b"],
};

/** A property's name in Creator, or a method's without its `get`. */
const fieldsFor = (name: string): string[] | undefined => lookUp(ACCESSORS, capitalised(name));

/** Creator's `angle` is counter-clockwise. */
const turned = (name: string, value: Known, reader: Reader): Known =>
  (name === "angle" && combine("*", value, numeric(-1), reader)) || value;

/** The scene has it, or the text moves it. */
export function isNode(id: string, { draft, nodes, receivers }: Reader): boolean {
  return draft.isOwn || id === SENDER || nodes.has(id) || draft.moved.has(id) || receivers.has(id.split(".").at(-1)!);
}

/** `hero->getPositionX()`, or Creator's `hero.position`. */
export function readPose(owner: Unknown, name: string, reader: Reader): Known | undefined {
  const fields = fieldsFor(name);
  if (!fields) return undefined;
  const id = nodeOf(owner, reader);
  const { asked } = reader.draft.effects;
  const isInSight = isNode(id, reader) || /^(this|self|node)$/.test(owner.label);
  const read = (field: string): Known => {
    const set = valueSet(id, field, reader);
    if (set) return set.kind === "number" ? numeric(set.sum) : set;
    const label = `${id}.${field}`;
    const centre = field === "x" ? reader.stage.width / 2 : field === "y" ? reader.stage.height / 2 : undefined;
    const value = (isInSight ? undefined : centre) ?? sceneLevel(id, field, reader);
    if (!asked.has(label)) asked.set(label, { label, origin: "", value });
    return numeric(single(asked.get(label)!));
  };
  if (reader.isCreator3 && fields[1] === "scaleY")
    return { ...table({ x: read("scaleX"), y: read("scaleY") }), label: `${id}.scale` };
  if (fields.length === 1 || fields[0] === "scaleX") return turned(name, read(fields[0]!), reader);
  return table(Object.fromEntries(fields.map((field) => [field, read(field)])));
}

/** How far back a stop looks among a function's runs. */
const MOST_STOPPED = 500;

/** `stopAllActions()`. Helpers that each stop a node and start it anew leave only the last one's action. */
export function stopRuns(target: string, { syntax, reader }: Call): void {
  const { runs, trace } = reader.draft.effects;
  if (trace) {
    trace.stops = true;
    return;
  }
  const here = pathTo(reader.branch);
  const isAround = (branch: Way | undefined): boolean => !branch || here.includes(branch);
  for (const run of runs.slice(-MOST_STOPPED).filter((each) => each.target === target && !each.isStopped)) {
    const there = pathTo(run.branch);
    const isOtherChoice = there.some(
      (way) => way.hasReturned || (!isAround(way) && here.some(({ choice }) => choice === way.choice)),
    );
    if (here.every((way) => there.includes(way))) run.isStopped = true;
    else if (!isOtherChoice)
      reader.guess(syntax, `the game decides whether this stops what ${quote(target)} has begun: here it goes on`);
  }
}

export function addRun(target: string, action: Action, { syntax, reader }: Pick<Call, "syntax" | "reader">): Run {
  const { draft, branch } = reader;
  const { runs, movedBeforeExit, trace } = draft.effects;
  const run = { target, action, source: syntax, branch, insteadOf: movedBeforeExit.get(target) };
  runs.push(run);
  trace?.record(run);
  touch(target, reader);
  draft.moved.add(target);
  if (!reader.frames.length) draft.ownWork += 2;
  reader.pass.actionRanges.push(syntax);
  reader.pass.unplaced.add(syntax);
  return run;
}
