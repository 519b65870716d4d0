import { createPlayer } from "@actionline/core";
import { isSound } from "@actionline/core/authoring";
import { seedOf } from "../edits/doc";
import { contentsOf } from "./asset-files";
import type { Film } from "./film";

export const SAMPLE_RATE = 48_000;
export const CHANNELS = 2;
const MOST_SOUNDS = 2000;
/** Ten minutes of samples take 230 MB. */
const MOST_SECONDS = 600;

interface Cue {
  asset: string;
  volume: number;
  /** From the film's start; negative for a sound that is under way by then. */
  time: number;
}

function cuesOf({ project, shot }: Film, lead: number): Cue[] {
  const cues: Cue[] = [];
  const player = createPlayer(project, {
    clip: shot.clip,
    seed: seedOf(project),
    onEvent({ event, data, time }) {
      if (event === "sound") cues.push({ volume: 1, ...(data as { asset: string }), time: time - shot.from });
    },
  });
  player.seek(Math.max(0, shot.from - lead));
  player.step(Math.max(0, shot.to - player.time));
  return cues;
}

/** The film's sounds, mixed. Undefined if it has none that can be heard. */
export async function soundtrackOf(film: Film): Promise<AudioBuffer | undefined> {
  const seconds = Math.min(MOST_SECONDS, film.count / film.shot.frameRate);
  const decoder = new OfflineAudioContext(CHANNELS, 1, SAMPLE_RATE);
  const sounds = new Map<string, AudioBuffer>();
  for (const asset of film.project.assets?.filter(isSound) ?? []) {
    // One that is missing is silent, as it is in the editor.
    const sound = await contentsOf(asset)
      .then(({ buffer }) => decoder.decodeAudioData(buffer))
      .catch(() => undefined);
    if (sound) sounds.set(asset.id, sound);
  }
  if (!sounds.size) return undefined;
  const longest = Math.max(...[...sounds.values()].map(({ duration }) => duration));
  const cues = cuesOf(film, longest).filter(
    ({ asset, time }) => sounds.has(asset) && time < seconds && time + sounds.get(asset)!.duration > 0,
  );
  if (!cues.length) return undefined;
  if (cues.length > MOST_SOUNDS) throw new Error(`${cues.length} sounds are past the limit of ${MOST_SOUNDS}.`);
  const mixer = new OfflineAudioContext(CHANNELS, Math.ceil(seconds * SAMPLE_RATE), SAMPLE_RATE);
  for (const { asset, volume, time } of cues) {
    const source = new AudioBufferSourceNode(mixer, { buffer: sounds.get(asset)! });
    source.connect(new GainNode(mixer, { gain: volume })).connect(mixer.destination);
    source.start(Math.max(0, time), Math.max(0, -time));
  }
  return mixer.startRendering();
}
