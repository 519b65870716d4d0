import type { Action } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import type { SceneNode } from "../../../model/project.js";
import { propertyOf } from "../../../model/properties.js";
import { axesOfType } from "../axes.js";
import { capitalised, identifier, lookUp } from "../names.js";
import { combine } from "./arithmetic.js";
import { estimate, partOf, sumOf, termFor } from "./numbers.js";
import type { Call, Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { type Known, numeric, type Run, table, type Unknown } from "./values.js";

/** The id of the node that a value stands for. A node of the scene answers to the name that written code gives it. */
export function nodeOf(value: Known | undefined, reader: Reader): string {
  const label = (value?.kind === "unknown" || value?.kind === "record" ? value.label : "") || reader.someNode;
  return reader.aliases.get(label) ?? label;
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

/** A number of a node's pose before its actions run. */
export function restOf(id: string, property: string, reader: Reader): number {
  const fields = reader.draft.presets.get(id)?.fields ?? reader.nodeFields.get(id);
  const preset = sumOf(fields?.get(property), reader);
  const known: unknown[] = [
    (reader.nodes.get(id) ?? newNode(id, reader))[property as "x"],
    propertyOf(property).rest,
    0,
  ];
  return preset ? estimate(preset, reader) : known.find((level) => typeof level === "number")!;
}

/** A Tween can drive it: it is a number. "..." is the name that the parsers give to a spread. */
export function isTweenable(property: string): boolean {
  const { kind } = propertyOf(property);
  return (kind === "number" || kind === "level") && !["children", "...", ""].includes(property);
}

/** The part of a vector that gives each scale: `x` for `scaleX`. */
const SCALE_PARTS = new Map(axesOfType("ScaleTo").map(([part, property]) => [property, part]));

/** The pose fields behind a node's getters and setters. */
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
  Visible: ["visible"],
  Active: ["visible"],
};

/** A property's name in Creator, or a method's without its `get` or `set`. */
const fieldsFor = (name: string): string[] | undefined => lookUp(ACCESSORS, capitalised(name));

/** Creator's `angle` is counter-clockwise. */
const turned = (name: string, value: Known, reader: Reader): Known =>
  (name === "angle" && combine("*", value, numeric(-1), reader)) || value;

/** It is a node whose pose is known, since the scene has it or the code moves it. */
function isAnimated({ label }: Unknown, id: string, reader: Reader): boolean {
  const { draft, nodes, receivers } = reader;
  return (
    draft.isOwn ||
    nodes.has(id) ||
    draft.presets.has(id) ||
    /^(this|self|node)$/.test(label) ||
    receivers.has(label.split(".").at(-1)!)
  );
}

/** `hero->getPositionX()`, or Creator's `hero.position`. */
export function readPose(owner: Unknown, name: string, reader: Reader): Known | undefined {
  const fields = fieldsFor(name);
  if (!fields || fields[0] === "visible") return undefined;
  const id = nodeOf(owner, reader);
  const read = (field: string): Known => {
    const centre = field === "x" ? reader.stage.width / 2 : field === "y" ? reader.stage.height / 2 : undefined;
    const value = (isAnimated(owner, id, reader) ? undefined : centre) ?? restOf(id, field, reader);
    return termFor(reader, { label: `${id}.${field}`, origin: "", value });
  };
  if (reader.isCreator3 && fields[1] === "scaleY")
    return { ...table({ x: read("scaleX"), y: read("scaleY") }), label: `${id}.scale` };
  if (fields.length === 1 || fields[0] === "scaleX") return turned(name, read(fields[0]!), reader);
  return table(Object.fromEntries(fields.map((field) => [field, read(field)])));
}

/** A setter that comes before the node's actions gives them their start. False if it is no such thing. */
export function writePose(owner: Unknown, name: string, args: Known[], source: Range, reader: Reader): boolean {
  const id = nodeOf(owner, reader);
  const { presets, moved, terms } = reader.draft;
  const fields = fieldsFor(/^[xy]$/.test(name) ? `Position${name.toUpperCase()}` : name);
  if (!fields || !args[0] || moved.has(id)) return false;
  const preset = presets.get(id) ?? { source, fields: new Map(), branch: undefined };
  presets.set(id, preset);
  const isLaterChoice = !!reader.branch && preset.branch?.isOver;
  preset.branch ??= reader.branch;
  for (const [index, field] of fields.entries()) {
    // `setScale(2)` gives both scales, where `setPosition(p)` gives a point to take apart.
    const scalePart = SCALE_PARTS.get(field);
    const isWhole = args.length === 1 && fields.length > 1 && (!scalePart || args[0].kind === "record");
    const value = isWhole ? partOf(args[0], scalePart ?? field, reader) : (args[index] ?? args[0]);
    if (value && !(isLaterChoice && preset.fields.has(field))) preset.fields.set(field, turned(name, value, reader));
    terms.delete(`${id}.${field}`);
  }
  return true;
}

export function addRun(target: string, action: Action, { syntax, reader }: Pick<Call, "syntax" | "reader">): Run {
  const { runs, moved, movedBeforeExit, presets, nodeNames } = reader.draft;
  const preset = presets.get(target);
  if (preset?.branch?.isOver)
    reader.guess(preset.source, `the game decides how ${quote(target)} starts: its first choice is taken`);
  const run = { target, action, source: syntax, insteadOf: movedBeforeExit.get(target) };
  runs.push(run);
  if (!moved.has(target)) nodeNames.take(target);
  moved.add(target);
  reader.actionRanges.push(syntax);
  return run;
}
