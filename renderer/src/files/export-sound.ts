import { createPlayer } from "@actionline/core";
import { seedOf } from "../edits/doc";
import type { Film } from "../export/film";
import { useArt } from "../state/art";
import { longestSound, soundOf } from "../state/speaker";

const SAMPLE_RATE = 48_000;
const MOST_SOUNDS = 2000;
/** Ten minutes of samples take 230 MB. */
const MOST_SECONDS = 600;

interface Cue {
  buffer: AudioBuffer;
  volume: number;
  /** From the film's start; negative for a sound that is under way by then. */
  time: number;
}

function cuesOf({ project, shot }: Film): Cue[] {
  const { sounds } = useArt.getState();
  if (!sounds.size) return [];
  const cues: Cue[] = [];
  const player = createPlayer(project, {
    clip: shot.clip,
    seed: seedOf(project),
    onEvent(event) {
      const sound = soundOf(event);
      const buffer = sound && sounds.get(sound.asset);
      if (buffer) cues.push({ buffer, volume: sound.volume, time: event.time - shot.from });
    },
  });
  player.seek(shot.from - longestSound());
  player.step(Math.max(0, shot.to - player.time));
  return cues;
}

/** The film's sounds, mixed. Undefined if it has none that can be heard. */
export async function soundtrackOf(film: Film): Promise<AudioBuffer | undefined> {
  const seconds = Math.min(MOST_SECONDS, film.count / film.shot.frameRate);
  const cues = cuesOf(film).filter(({ buffer, time }) => time < seconds && time + buffer.duration > 0);
  if (!cues.length) return undefined;
  if (cues.length > MOST_SOUNDS) {
    throw new Error(`${cues.length} sounds are past the limit of ${MOST_SOUNDS}. Turn Sound off.`);
  }
  const mixer = new OfflineAudioContext(2, Math.ceil(seconds * SAMPLE_RATE), SAMPLE_RATE);
  for (const { buffer, volume, time } of cues) {
    const source = new AudioBufferSourceNode(mixer, { buffer });
    source.connect(new GainNode(mixer, { gain: volume })).connect(mixer.destination);
    source.start(Math.max(0, time), Math.max(0, -time));
  }
  return mixer.startRendering();
}
