import { createPlayer, type PlayerEvent, type Project } from "@actionline/core";
import { lengthOf } from "../edits/takes";
import { playOptionsOf } from "../edits/texts/text-options";
import type { Film } from "../export/film";
import { endsWithLap, lapOf, type Shot } from "../export/shot";
import { replayOf } from "../preview/take-player";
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

type Span = Pick<Shot, "clip" | "take" | "from" | "to">;

interface Heard {
  cues: Cue[];
  /** The clip is over by the span's end. */
  isOver: boolean;
}

/** The sounds that start in a span, by the clip's time. */
function heardIn(project: Project, { clip, take, from, to }: Span, loop?: false): Heard {
  const { sounds } = useArt.getState();
  const cues: Cue[] = [];
  function onEvent(event: PlayerEvent): void {
    const sound = soundOf(event);
    const buffer = sound && sounds.get(sound.asset);
    if (buffer) cues.push({ ...sound, buffer, time: event.time });
  }
  if (take) {
    for (const event of replayOf(project, take).events(from, to + 1e-6)) onEvent(event);
    return { cues, isOver: lengthOf(take) <= to + 1e-6 };
  }
  const player = createPlayer(project, { clip, ...playOptionsOf(project), loop, onEvent });
  player.seek(from);
  player.step(Math.max(0, to - player.time));
  return { cues, isOver: player.duration <= to + 1e-6 };
}

/** The sounds that start by the span's end. */
function cuesOf(project: Project, span: Span): Heard {
  if (!useArt.getState().sounds.size) return { cues: [], isOver: false };
  const { clip, from, to } = span;
  const heard = heardIn(project, { ...span, from: from - longestSound() });
  // While the clip goes on, a sound at the very end belongs to what follows, such as the next lap.
  const cues = heard.cues.filter(({ time }) => heard.isOver || time < to - 1e-6);
  const lap = !span.take && lapOf(project, clip);
  if (lap && endsWithLap(span, lap))
    for (const cue of heardIn(project, { clip, from: lap - 1e-6, to: lap }, false).cues)
      cues.push({ ...cue, time: to });
  return { ...heard, cues: cues.map((cue) => ({ ...cue, time: cue.time - from })) };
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
