import { numberText } from "./labels";
import { type Scale, timeAt } from "./scale";

export interface Tick {
  time: number;
  /** Only major ticks have one. */
  label: string | undefined;
}

const LEAST_LABEL_GAP = 70;
const LEAST_TICK_GAP = 9;
const SECONDS = [0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

function clockLabel(time: number, step: number): string {
  if (step < 1 || time < 60) return `${numberText(time)} s`;
  return `${Math.floor(time / 60)}:${`${Math.round(time % 60)}`.padStart(2, "0")}`;
}

/** The ruler's ticks for the part of time that is in sight. */
export function ticksOf(scale: Scale, unit: "seconds" | "frames", frameRate: number): Tick[] {
  const inFrames = unit === "frames";
  const steps = inFrames
    ? [1, 2, 5, 10, 15, 30]
        .filter((frames) => frames < frameRate)
        .map((frames) => frames / frameRate)
        .concat(SECONDS.filter((step) => step >= 1))
    : SECONDS;
  const major =
    steps.find((step) => step * scale.zoom >= LEAST_LABEL_GAP) ??
    10 ** Math.ceil(Math.log10(LEAST_LABEL_GAP / scale.zoom));
  const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < 1e-6;
  const parts =
    [5, 3, 2].find(
      (count) => (major / count) * scale.zoom >= LEAST_TICK_GAP && (!inFrames || isWhole((major / count) * frameRate)),
    ) ?? 1;
  const minor = major / parts;
  const ticks: Tick[] = [];
  for (
    let index = Math.max(0, Math.floor(timeAt(scale, 0) / major) * parts);
    index * minor <= timeAt(scale, scale.width);
    index++
  ) {
    const time = index * minor;
    const label = inFrames ? `${Math.round(time * frameRate)}` : clockLabel(time, major);
    ticks.push({ time, label: index % parts ? undefined : label });
  }
  return ticks;
}
