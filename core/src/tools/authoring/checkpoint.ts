import type { Fields } from "../../model/actor.js";
import { Wording } from "../../model/wording.js";
import type { LayeredAnimator } from "../../play/animator/animator.js";
import { wordingOf } from "../../play/texts.js";

/** An object together with the lists that it holds. */
const withLists = (owner: object): object[] => [owner, ...Object.values(owner).filter(Array.isArray)];

/**
 * Copies all that a call or a step changes in an animator, and returns a function that puts it back.
 * The rest pose is not among it, so this is for objects that nothing else writes to.
 */
export function checkpointOf<Target>(animator: LayeredAnimator<Target>): () => void {
  const { stopwatch, params, tested, stack, poses } = animator;
  const clips = stack.flatMap(({ clip }) => clip ?? []);
  const copies = [
    ...[stopwatch, params, tested],
    ...[animator, ...stack, ...clips.flatMap(({ events }) => events ?? [])].flatMap(withLists),
    ...clips.flatMap(({ entries, instance }) => [entries, instance.buffer, instance.strings]),
  ].map((part) => [part as Fields, (Array.isArray(part) ? [...part] : { ...part }) as Fields] as const);
  const wording = wordingOf(poses.binding, poses.project);
  const said = new Wording(poses.project).copy(wording);
  const restoreCopies = animator.emitting?.particles.save();

  return () => {
    wording.copy(said);
    restoreCopies?.();
    animator.solo.leave();
    for (const layer of animator.stack) layer.reset();
    for (const clip of clips) clip.load();
    for (const [part, copy] of copies) {
      if (Array.isArray(part)) part.length = 0;
      else for (const key in part) if (!Object.hasOwn(copy, key)) delete part[key];
      Object.assign(part, copy);
    }
    for (const clip of clips) clip.invalidate();
    for (const layer of animator.stack) layer.drive();
    poses.hasReleased = true;
    poses.isWritten = false;
  };
}
