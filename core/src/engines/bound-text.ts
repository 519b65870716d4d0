import { PLACEHOLDER } from "../model/placeholder.js";
import type { SceneNode } from "../model/project.js";
import type { Accessor, Memory } from "./driver.js";

type TextField<Target> = Accessor<Target, string | undefined>;

/** What a text object of the game's own says, as typed: before its translation and its placeholders. */
export function typedText<Target>(
  field: TextField<Target>,
  object: Target,
  node: SceneNode,
  memory: Memory,
): string | undefined {
  const template = (memory.pose.text as string | undefined) ?? node.text;
  if (template?.includes("{")) return template;
  const shown = field.get(object);
  return shown === memory.said?.shown ? memory.said?.typed : shown;
}

export function showText<Target>(
  field: TextField<Target>,
  object: Target,
  node: SceneNode,
  memory: Memory,
  typed: string | undefined,
): void {
  if (typed === undefined || !memory.wording) return;
  const shown = memory.wording.textOf(node, { ...memory.pose, text: typed });
  memory.said = { typed, shown };
  if (shown !== field.get(object)) field.set(object, shown);
}

/** After a change of language or of parameters. A text that neither concerns stays as the game has it. */
export function refreshText<Target>(field: TextField<Target>, object: Target, node: SceneNode, memory: Memory): void {
  const { said, pose } = memory;
  const wording = memory.wording!;
  const typed = typedText(field, object, node, memory) || (pose.text === undefined && node.text) || "";
  const showsParam = (): boolean =>
    Array.from(typed.matchAll(PLACEHOLDER)).some((match) => "param" in (wording.sourceOf(node, pose, match[1]!) ?? {}));
  if (said?.shown === field.get(object) || wording.translate(typed) !== typed || showsParam())
    showText(field, object, node, memory, typed);
}
