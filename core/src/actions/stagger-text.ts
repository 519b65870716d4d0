import type { Actor } from "../model/actor.js";
import { splitText, type TextUnit } from "../model/text-parts.js";
import { type Speaker, Wording } from "../model/wording.js";
import type { Resolved, Scope } from "./definition.js";

/** What a text says once the track's SetTexts and Tweens that come before this point have played. */
function textSoFar(owner: Actor, wording: Wording, { world, params }: Scope): string {
  const pose = world.cast.startOf(owner);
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
