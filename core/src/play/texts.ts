import { paramsPassed } from "../actions/flow.js";
import type { CompiledClip, Numbers } from "../compile/compiled-clip.js";
import { type Fields, findActor } from "../model/actor.js";
import type { Params, Project } from "../model/project.js";
import { type Speaker, type TextOptions, Wording } from "../model/wording.js";
import type { Binding } from "./binding.js";
import type { Instance } from "./instance.js";

/** Gives placeholders the parameters of a clip that starts, and those of the clips that its Clip actions play. */
export function giveParams(
  wording: Wording,
  { clips }: Project,
  { rows, variables }: CompiledClip,
  { passed }: Numbers,
  params: Params,
): void {
  if (!Object.keys(params).length && !variables.some(({ plan }) => plan.action.type === "Clip")) return;
  const byNode = new Map(rows.map(({ actor }) => [(actor.part ? actor.parent! : actor).id, params]));
  for (const variable of variables) {
    const { plan } = variable;
    const { action } = plan;
    const played = action.type === "Clip" ? clips.find(({ name }) => name === action.clip) : undefined;
    if (!played?.params) continue;
    const inner = passed?.get(variable) ?? paramsPassed(played, plan);
    for (const { actor } of plan.parts!) byNode.set(actor.id, { ...byNode.get(actor.id), ...inner });
  }
  wording.give(params, byNode);
}

/** A binding's wording is made when it is first needed, so that a play with no text pays nothing for it. */
export const wordingOf = (speaker: Speaker, project: Project): Wording => (speaker.wording ??= new Wording(project));

export function takeTextOptions(
  speaker: Speaker,
  project: Project,
  { language, strings, lineStarts }: TextOptions,
): void {
  if (language !== undefined || strings !== undefined) wordingOf(speaker, project).setLanguage(language, strings);
  if (lineStarts) wordingOf(speaker, project).lineStarts = lineStarts;
}

/** `pose` has what clips drive. The node's object may have a text and numbers of its own. */
export function spokenBy(speaker: Speaker, project: Project, id: string, pose: Fields): string {
  const object = speaker.find(id);
  const held = object && (speaker.poseOf?.(object) ?? object);
  return wordingOf(speaker, project).textOf(findActor(project.nodes, id)?.node ?? { id }, { ...held, ...pose });
}

/** For planning a clip again: a text is split as the play found it, and not as the play's own SetText has left it. */
export function asAtStart<Target>(binding: Binding<Target>, play: Instance<Target> | undefined): Speaker {
  if (!play?.cast?.texts) return binding;
  const startingText = (id: string): string | undefined => {
    const index = play.clip.rowsById.get(id) ?? -1;
    const row = play.rows[index];
    for (let channel = row?.firstChannel ?? 0; row && channel < row.endChannel; channel++) {
      const property = play.properties[channel]!;
      if (property.name === "text" && play.liveValue(index, property) === play.shownValue(row, channel))
        return play.strings[play.startOf(channel)]!;
    }
    return undefined;
  };
  return Object.assign(Object.create(binding), { startingText });
}
