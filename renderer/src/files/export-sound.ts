import { createPlayer, type Project } from "@actionline/core";
import { seedOf } from "../edits/doc";
import type { Film } from "../export/film";
import type { Shot } from "../export/shot";
import { useArt } from "../state/art";
import { longestSound, soundOf } from "../state/speaker";

const SAMPLE_RATE = 48_000;
const MOST_SOUNDS = 2000;
/** Ten minutes of samples take 230 MB. */
const MOST_SECONDS = 600;

interface Cue {
  asset: string;
  buffer: AudioBuffer;
  volume: number;
  /** From the film's start; negative for a sound that is under way by then. */
  time: number;
}

type Span = Pick<Shot, "clip" | "from" | "to">;

/** The sounds that start by the span's end, and whether the clip is over by then. */
function cuesOf(project: Project, shot: Span): { cues: Cue[]; isOver: boolean } {
  const { sounds } = useArt.getState();
  if (!sounds.size) return { cues: [], isOver: false };
  const cues: Cue[] = [];
  const player = createPlayer(project, {
    clip: shot.clip,
    seed: seedOf(project),
    onEvent(event) {
      const sound = soundOf(event);
      const buffer = sound && sounds.get(sound.asset);
      if (buffer) cues.push({ ...sound, buffer, time: event.time - shot.from });
    },
  });
  player.seek(shot.from - longestSound());
  player.step(Math.max(0, shot.to - player.time));
  const isOver = player.duration <= shot.to + 1e-6;
  // While the clip goes on, a sound at the very end belongs to what follows, such as the next lap.
  return { cues: cues.filter(({ time }) => isOver || time < shot.to - shot.from - 1e-6), isOver };
}

/** The sound that lasts longest past a span's end. */
export interface Tail {
  asset: string;
  /** How long past the end, rounded up to a hundredth. */
  seconds: number;
  /** The span ends with the clip, so holding its last pose shows what a game would. */
  isAtClipEnd: boolean;
}

export function tailOf(project: Project, span: Span): Tail | undefined {
  const { cues, isOver } = cuesOf(project, span);
  let tail: Tail | undefined;
  for (const { asset, buffer, time, volume } of cues) {
    const seconds = Math.ceil((span.from + time + buffer.duration - span.to) * 100 - 0.01) / 100;
    if (volume && seconds > (tail?.seconds ?? 0)) tail = { asset, seconds, isAtClipEnd: isOver };
  }
  return tail;
}

/** The film's sounds, mixed. Undefined if it has none that can be heard. */
export async function soundtrackOf(film: Film): Promise<AudioBuffer | undefined> {
  const seconds = Math.min(MOST_SECONDS, film.count / film.shot.frameRate);
  const cues = cuesOf(film.project, film.shot).cues.filter(
    ({ buffer, time }) => time < seconds && time + buffer.duration > 0,
  );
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
