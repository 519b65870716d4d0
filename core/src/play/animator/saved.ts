import { hasOwn } from "../../model/builtins.js";
import type { State } from "../../model/machine.js";
import { Cue } from "./cue.js";
import type { Sequencer } from "./sequencer.js";
import type { SavedCue, SavedLayer } from "./types.js";

const saveCue = ({ state, clip, options, mix, wait }: Cue): SavedCue =>
  state ? { state: state.name, mix, wait } : { clip: clip?.name, mix, wait, options: { ...options } };

export const saveLayer = <Target>({ name, state, elapsed, isAdditive, cue, queue }: Sequencer<Target>): SavedLayer => ({
  name,
  state: state?.name,
  time: elapsed,
  additive: isAdditive,
  playing: cue && saveCue(cue),
  queue: queue.map(saveCue),
});

/** Starts a layer: where `saved` left off as far as the project allows, else at its machine's start. */
export function startLayer<Target>(layer: Sequencer<Target>, saved: SavedLayer | undefined): void {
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
    return new Cue(layer, isQueued ? "queue" : "play", clip, options, mix);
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
