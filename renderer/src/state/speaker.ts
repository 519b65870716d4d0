import type { PlayerEvent } from "@actionline/core";
import { useArt } from "./art";
import { useSettings } from "./settings";

// Plays the preview's Sound events.

/** A sound that is later than this, in real seconds, skips ahead. One that is only a frame late keeps its attack. */
const MOST_LATE = 0.04;
const MOST_VOICES = 32;

let context: AudioContext | undefined;
const voices = new Set<AudioBufferSourceNode>();

export function playSound(asset: string, { volume = 1, offset = 0, speed = 1 } = {}): void {
  const buffer = useArt.getState().sounds.get(asset);
  if (!buffer || offset >= buffer.duration || voices.size >= MOST_VOICES) return;
  context ??= new AudioContext();
  if (context.state === "suspended") void context.resume();
  const voice = new AudioBufferSourceNode(context, { buffer, playbackRate: speed });
  voice.connect(new GainNode(context, { gain: volume })).connect(context.destination);
  voice.onended = () => voices.delete(voice);
  voices.add(voice);
  voice.start(0, offset);
}

/** A CallFunc may send an event called "sound" too, with any data. */
export function soundOf({
  event,
  data,
}: Pick<PlayerEvent, "event" | "data">): { asset: string; volume: number } | undefined {
  const { asset, volume } = (event === "sound" && (data as { asset?: unknown; volume?: unknown })) || {};
  return typeof asset === "string" && typeof volume === "number" ? { asset, volume } : undefined;
}

/** Starts the sounds among `events`, each from as far in as the clip's time `now` is past it. */
export function playSounds(events: PlayerEvent[], now: number, speed: number): void {
  for (const event of useSettings.getState().sound ? events : []) {
    const [sound, late] = [soundOf(event), now - event.time];
    if (sound) playSound(sound.asset, { volume: sound.volume, speed, offset: late > MOST_LATE * speed ? late : 0 });
  }
}

export function silence(): void {
  for (const voice of voices) voice.stop();
  voices.clear();
}

/** In seconds; 0 if the project has none. */
export const longestSound = (): number =>
  [...useArt.getState().sounds.values()].reduce((longest, { duration }) => Math.max(longest, duration), 0);
