import { easeFields, type Field } from "../../actions/fields.js";
import { definitionOf } from "../../actions/registry.js";
import { HOLDS_NO_NUMBERS } from "../../actions/resolve.js";
import type { Action, BuiltinValue } from "../../model/action.js";
import { isNested } from "../../model/fault.js";
import { type Clip, FORMAT_VERSION, isIn, type SceneNode, type Version } from "../../model/project.js";

function within(action: Action): Action[] {
  const { fields } = definitionOf(action.type);
  const { child, children, else: other } = action as Action<"If"> & Pick<Action<"Spawn">, "children">;
  return fields.children ? children : fields.else && other ? [child, other] : fields.child ? [child] : [];
}

function builtinsWithin(value: unknown): BuiltinValue["builtin"][] {
  if (!isNested(value) || "param" in value || "random" in value) return [];
  return "builtin" in value
    ? [(value as BuiltinValue).builtin]
    : Array.isArray(value)
      ? value.flatMap(builtinsWithin)
      : [];
}

/** The built-in values in an action's own fields and its ease. A project need not be valid to be saved. */
export function builtinsOf(action: Action, version: Version = FORMAT_VERSION): BuiltinValue["builtin"][] {
  const inFields = (owner: object, fields: Record<string, Field>): BuiltinValue["builtin"][] =>
    Object.keys(fields).flatMap((key) => {
      const value: unknown = Reflect.get(owner, key);
      const { kind } = fields[key]!;
      if (!isNested(value) || HOLDS_NO_NUMBERS.includes(kind) || !isIn(version, fields[key]!)) return [];
      if (kind === "frames") return Object.values(value).flatMap((entry) => builtinsWithin(entry?.units));
      if (kind === "condition") return builtinsWithin(Reflect.get(value, "value"));
      return builtinsWithin(kind === "params" ? Object.values(value) : value);
    });
  const { ease } = action;
  return [
    ...inFields(action, definitionOf(action.type).fields),
    ...(isNested(ease) ? inFields(ease, easeFields(ease.type)) : []),
  ];
}

/** Every action written in these clips, in the file's order. */
export function actionsIn(clips: readonly Clip[]): Action[] {
  const found: Action[] = [];
  const visit = (action: Action): void => {
    found.push(action);
    within(action).forEach(visit);
  };
  for (const { tracks } of clips) for (const { action } of tracks) visit(action);
  return found;
}

/** Every node of a tree, in drawing order. */
export const nodesIn = (nodes: readonly SceneNode[]): SceneNode[] =>
  nodes.flatMap((node) => [node, ...nodesIn(node.children ?? [])]);
