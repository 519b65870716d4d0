import { memo, type ReactElement } from "react";

const PEAKS_A_SECOND = 500;
const known = new WeakMap<AudioBuffer, Float32Array>();

/** The loudest sample of each slice of time, with the loudest of all at 1. */
function peaksOf(sound: AudioBuffer): Float32Array {
  let peaks = known.get(sound);
  if (!peaks) {
    const raw = new Float32Array(Math.ceil(sound.duration * PEAKS_A_SECOND));
    for (let channel = 0; channel < sound.numberOfChannels; channel++) {
      const samples = sound.getChannelData(channel);
      for (let index = 0; index < samples.length; index++) {
        const slice = Math.floor((index * PEAKS_A_SECOND) / sound.sampleRate);
        raw[slice] = Math.max(raw[slice]!, Math.abs(samples[index]!));
      }
    }
    const loudest = raw.reduce((most, peak) => Math.max(most, peak), 1e-4);
    known.set(sound, (peaks = raw.map((peak) => peak / loudest)));
  }
  return peaks;
}

interface Props {
  sound: AudioBuffer;
  /** How many bars to draw, and the seconds that they cover. */
  bars: number;
  from?: number;
  to?: number;
}

/** Fills its parent, in the current colour. */
export const Waveform = memo(function Waveform({ sound, bars, from = 0, to = sound.duration }: Props): ReactElement {
  const peaks = peaksOf(sound);
  const sliceAt = (bar: number): number => Math.floor((from + ((to - from) * bar) / bars) * PEAKS_A_SECOND);
  const path = Array.from({ length: bars }, (_, bar) => {
    const slices = peaks.subarray(sliceAt(bar), Math.max(sliceAt(bar) + 1, sliceAt(bar + 1)));
    const height = Math.round(slices.reduce((most, peak) => Math.max(most, peak), 0.04) * 50);
    return `M${bar + 0.5} ${-height}V${height}`;
  }).join("");
  return (
    <svg className="waveform" viewBox={`0 -50 ${bars} 100`} preserveAspectRatio="none" aria-hidden>
      <path d={path} />
    </svg>
  );
});
