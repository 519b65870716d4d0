import type { Action } from "../model/action.js";
import type { Actor } from "../model/actor.js";
import { splitText, type TextUnit } from "../model/text-parts.js";
import { type Speaker, Wording } from "../model/wording.js";
import type { Resolved, Scope } from "./definition.js";

/** The SetTexts that an action opens with. */
function openingTexts(action: Action | undefined): Action<"SetText">[] {
  if (!action || action.disabled) return [];
  if (action.type === "Sequence") return openingTexts(action.children[0]);
  return action.type === "Spawn" ? action.children.flatMap(openingTexts) : action.type === "SetText" ? [action] : [];
}

/** What a text says once its clip has begun, and the SetTexts and Tweens before this point of the track have played. */
function textSoFar(owner: Actor, wording: Wording, { world, params, tracks, find }: Scope): string {
  const pose = world.cast.startOf(owner);
  for (const { target, action } of tracks) {
    for (const { text } of openingTexts(action))
      if (find(target) === owner) pose.text = typeof text === "string" ? text : params[text.param];
  }
  for (const { actor, resolved } of world.written) {
    if (actor !== owner) continue;
    const action = resolved as Resolved<"SetText" | "Tween">;
    if (action.type === "SetText") pose.text = action.text;
    else pose[action.property] = action.to;
  }
  return wording.textOf(owner.node ?? { id: owner.id }, pose, { ...world.params, ...params });
}

/** The letters, words or lines that a Stagger runs on. Inside another part, those that start within it. */
export function textPartsOf(unit: TextUnit, scope: Scope): Actor[] {
  const { actor, world } = scope;
  const { cast } = world;
  const wording = (cast.game as Speaker | undefined)?.wording ?? new Wording(world.project);
  const owner = actor.part ? actor.parent! : actor;
  const text = actor.part?.whole ?? textSoFar(owner, wording, scope);
  const wraps = unit === "lines" && owner.node ? wording.lineStarts?.(text, owner.node) : undefined;
  const parts = cast.partsOf(owner, unit, text, splitText(text, unit, wraps));
  const { start = 0, end = Infinity } = actor.part?.range ?? {};
  return parts.filter(({ part }) => part!.range.start >= start && part!.range.start < end);
}
