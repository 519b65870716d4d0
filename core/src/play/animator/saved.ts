import { hasOwn } from "../../model/builtins.js";
import type { State } from "../../model/machine.js";
import { Cue } from "./cue.js";
import type { Sequencer } from "./sequencer.js";
import type { SavedCue, SavedLayer } from "./types.js";

/** For a reload: the cues that the game may hold, by their saved forms. */
export type Handles = Map<SavedCue, Cue>;

export function saveLayer<Target>(layer: Sequencer<Target>, handles?: Handles): SavedLayer {
  const save = (cue: Cue): SavedCue => {
    const { state, clip, options, mix, wait } = cue;
    if (state) return { state: state.name, mix, wait };
    const saved = { clip: clip?.name, mix, wait, options: { ...options } };
    handles?.set(saved, cue);
    return saved;
  };
  const { name, state, elapsed, isAdditive, cue, queue } = layer;
  return {
    name,
    state: state?.name,
    time: elapsed,
    additive: isAdditive,
    playing: cue && save(cue),
    queue: queue.map(save),
  };
}

/**
 * Starts a layer: where `saved` left off as far as the project allows, else at its machine's start.
 * It takes from `handles` those that go on.
 */
export function startLayer<Target>(layer: Sequencer<Target>, saved?: SavedLayer, handles?: Handles): void {
  const { machine } = layer;
  const stateNamed = (wanted: string | undefined): State | undefined =>
    machine?.states.find(({ name }) => name === wanted);

  /** Undefined if its state or its clip has gone. */
  function cueOf(each: SavedCue, isQueued: boolean): Cue | undefined {
    const mix = isQueued ? each.mix : 0;
    const state = stateNamed(each.state);
    if (state) return layer.cueFor(state, isQueued ? "signal" : "start", mix ?? 0, undefined, each.wait);
    const clip = layer.poses.project.clips.find(({ name }) => name === each.clip);
    if (!clip) return undefined;
    const { params: defaults = {} } = clip;
    const kept = Object.entries(each.options?.params ?? {}).filter(
      ([name, value]) => hasOwn(defaults, name) && typeof defaults[name] === typeof value,
    );
    const options = { ...each.options, params: Object.fromEntries(kept) };
    const handle = handles?.get(each);
    handles?.delete(each);
    return handle?.moveTo(layer, clip, options, mix) ?? new Cue(layer, isQueued ? "queue" : "play", clip, options, mix);
  }

  const state = stateNamed(saved?.state) ?? stateNamed(machine?.start);
  const playing = saved?.playing && cueOf(saved.playing, false);
  if (saved && !machine) layer.isAdditive = saved.additive;
  if (state && !playing?.state) layer.play(layer.cueFor(state, "start", 0));
  if (playing) {
    layer.play(playing);
    layer.skipTo(saved.time);
  }
  for (const each of saved?.queue ?? []) {
    const cue = cueOf(each, true);
    if (cue) layer.enqueue(cue);
  }
}
