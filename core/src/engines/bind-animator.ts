import { findActor } from "../model/actor.js";
import type { Layout } from "../model/layout.js";
import type { Names, Project } from "../model/project.js";
import type { Wording } from "../model/wording.js";
import type { Runner } from "../play/clock.js";
import { wordingOf } from "../play/texts.js";
import { AnimatorHandle, type EngineAnimatorOptions, type StartAnimator } from "./animator-handle.js";
import { type BindOptions, bindingFor, type Engine } from "./bind.js";
import { ClockedAnimator, type EngineAnimator } from "./clocked-animator.js";
import type { EngineBinding } from "./engine-binding.js";
import { type Follower, followersOf } from "./followers.js";

export interface BindAnimatorOptions<Target, N extends Names = Names>
  extends EngineAnimatorOptions<N>,
    Pick<BindOptions<Target, N>, "targets" | "origin"> {}

/** `ids` are the nodes whose objects give the rest pose; all if left out. */
export function startAnimator<Target extends object, Art>(
  { clock }: Engine<Target, Art>,
  project: Project,
  binding: EngineBinding<Target, Art>,
  [options, time]: Parameters<StartAnimator>,
  playing: Pick<Set<Runner>, "add" | "delete">,
  ids?: string[],
  layout?: Layout,
): ReturnType<StartAnimator> {
  const animator = new ClockedAnimator(project, options, binding, clock, playing as Set<Runner>);
  animator.stopwatch.set(time);
  if (layout) animator.poses.layout = layout;
  return animator.begin(ids) as never;
}

/** An animator on objects of the game's own. If `source` is a loaded export, it follows that when it is reloaded. */
export function animate<Target extends object, Art, N extends Names>(
  engine: Engine<Target, Art>,
  source: { readonly project: Project<N> } | Project<N>,
  typedOptions: BindAnimatorOptions<Target, N> = {},
): EngineAnimator<N> {
  const { targets: given, origin, language, strings, ...options } = typedOptions as BindAnimatorOptions<Target>;
  const targets = { ...given };
  const follower: Follower = () => handle.suspend();
  const followers = followersOf(source);
  const playing = { add: () => followers.add(follower) as never, delete: () => followers.delete(follower) };
  let wording: Wording | undefined;
  let isFirst = true;
  const handle = new AnimatorHandle((settings, time) => {
    const project = ("format" in source ? source : source.project) as Project;
    // A misspelt node is refused at first. One that an edit has removed since is passed over.
    const known = Object.entries(targets).filter(([id]) => isFirst || findActor(project.nodes, id));
    const own = Object.fromEntries(known);
    if (wording) wording.project = project;
    const binding = bindingFor(engine, project, { targets: own, ...(origin && { origin }) }, undefined, wording);
    // It outlives a reload, so the language that the animator began with is given only once.
    wording = wordingOf(binding, project);
    const checked = { ...settings, targets: own, ...(isFirst && { language, strings }) };
    return startAnimator(engine, project, binding, [checked, time], playing, Object.keys(own));
  }, options);
  handle.start();
  isFirst = false;
  return handle as EngineAnimator as never;
}
