import type { Prepared } from "../compile/cache.js";
import { compileClip } from "../compile/compile.js";
import { Cast } from "../model/actor.js";
import type { Layout } from "../model/layout.js";
import type { Clip, Params, Project } from "../model/project.js";
import type { Binding } from "../play/binding.js";
import type { Budget } from "../play/budget.js";
import { carryOn } from "../play/carry-on.js";
import { Instance } from "../play/instance.js";

export interface Play<Target> {
  project: Project;
  source: Clip;
  params: Params;
  seed: number | undefined;
  layout: Layout | undefined;
  binding: Binding<Target>;
  budget: Budget;
  instance: Instance<Target>;
}

/** A track that moves other nodes can only be stopped in the table, so the play gets a compiled clip of its own. */
export function prepareStopped<Target>(
  play: Play<Target>,
  stoppedAt: Map<string, number>,
  layout = play.layout,
): Prepared {
  const { project, binding, params, seed, instance } = play;
  const cast = instance.cast ?? new Cast(project.nodes, binding);
  const clip = compileClip(project, play.source, cast, { params, seed, stoppedAt, layout });
  return { clip, numbers: clip, cast, layout };
}

export function withTracksStopped<Target>(play: Play<Target>, stoppedAt: Map<string, number>): Instance<Target> {
  const next = new Instance(play.project, prepareStopped(play, stoppedAt), play.binding, play.budget);
  carryOn(next, play.instance);
  return next;
}
