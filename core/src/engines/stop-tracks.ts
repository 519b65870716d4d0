import { compileClip } from "../compile/compile.js";
import { Cast } from "../model/actor.js";
import type { Clip, Params, Project } from "../model/project.js";
import type { Binding } from "../play/binding.js";
import type { Budget } from "../play/budget.js";
import { Instance } from "../play/instance.js";

/** Takes the objects and the starting pose of a play of the same clip, compiled another way. */
function carryOn<Target>(next: Instance<Target>, old: Instance<Target>): void {
  next.rows.forEach(({ actor, firstChannel, endChannel }, index) => {
    const before = old.clip.rowsById.get(actor.id)!;
    const row = old.rows[before];
    next.targets[index] = old.targets[before];
    for (let channel = firstChannel; row && channel < endChannel; channel++) {
      const property = next.properties[channel]!;
      const same = old.properties
        .slice(row.firstChannel, row.endChannel)
        .findIndex(({ name }) => name === property.name);
      const start = old.startOf(row.firstChannel + same);
      if (same >= 0)
        next.buffer[next.clip.size + channel] =
          property.kind === "string" ? next.strings.push(old.strings[start]!) - 1 : start;
    }
  });
}

export interface Play<Target> {
  project: Project;
  source: Clip;
  params: Params;
  seed: number | undefined;
  binding: Binding<Target>;
  budget: Budget;
  instance: Instance<Target>;
}

/** A track that moves other nodes can only be stopped in the table, so the play gets a compiled clip of its own. */
export function withTracksStopped<Target>(play: Play<Target>, stoppedAt: Map<string, number>): Instance<Target> {
  const { project, binding, params, seed, instance } = play;
  const cast = instance.cast ?? new Cast(project.nodes, binding);
  const clip = compileClip(project, play.source, cast, { params, seed, stoppedAt });
  const next = new Instance(project, { clip, numbers: clip, cast }, binding, play.budget);
  carryOn(next, instance);
  return next;
}
