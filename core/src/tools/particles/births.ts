import { hash } from "../../math/random.js";
import { pastLimit } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import { SheetFault } from "../atlas/sheet.js";
import { rounded, type Settings, type Spread } from "./settings.js";

const FRAME = 1 / 60;
/** A larger system behaves as this one scaled up, and a smaller one is run until it has had as many places. */
const SAMPLE = 400;
const MOST_FRAMES = 7200;

export interface Births {
  /** Of the particles that are seen: one whose life is drawn below 0 dies unseen. */
  life: Spread;
  count: number | undefined;
  each: number;
}

/**
 * The engine's rate is only a ceiling, since its clock stands still while `most` particles are alive. So this runs its
 * rule at 60 frames a second. It gives, for each frame, the mean of the seconds for which that frame's births are seen.
 */
function seenByFrame(frames: number, rate: number, most: number, lifespan: Spread): number[] {
  const places = Math.min(most, SAMPLE);
  const runs = Math.ceil(SAMPLE / places);
  const seen: number[] = Array(frames).fill(0);
  let draws = 0;
  for (let run = 0; run < runs; run++) {
    const deaths: number[] = Array(frames).fill(0);
    let [alive, owed] = [0, 0];
    for (let frame = 0; frame < frames; frame++) {
      if (alive < places) owed += (rate * FRAME * places) / most;
      for (; owed > 1 - 1e-6 && alive < places; owed--, alive++) {
        const life = lifespan.mean + lifespan.variance * (hash(1, draws++) / 2 ** 31 - 1);
        const shown = Math.max(0, Math.ceil(life / FRAME - 1e-6) - 1);
        seen[frame]! += (shown * FRAME * most) / places / runs;
        if (frame + shown < frames) deaths[frame + shown]!++;
      }
      alive -= deaths[frame]!;
    }
  }
  return seen;
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

export function birthsOf(settings: Settings, warn: (warning: string) => void): Births {
  const most = Math.trunc(settings.number("maxParticles"));
  const lifespan = settings.spread("particleLifespan");
  const [shortest, longest] = [Math.max(0, lifespan.mean - lifespan.variance), lifespan.mean + lifespan.variance];
  if (most < 1) throw new SheetFault("maxParticles", "it is below 1, so nothing would show");
  if (most > LIMITS.copies) throw new SheetFault("maxParticles", `it is ${pastLimit(LIMITS.copies, "particles")}`);
  if (longest <= FRAME) throw new SheetFault("particleLifespan", "it is under a frame, so nothing would show");
  const life = { mean: (shortest + longest) / 2, variance: (longest - shortest) / 2 };
  // Only Creator writes a rate.
  const rate =
    settings.number("emissionRate") > 0 ? settings.number("emissionRate") : most / Math.max(0, lifespan.mean);
  // Any other duration below 0 is over after the first frame.
  const isEndless = settings.number("duration") === -1;
  const duration = Math.max(0, settings.number("duration"));
  const wanted = isEndless ? Math.max(6 * longest, 20 / rate, 2) : duration;
  const frames = Math.min(MOST_FRAMES, Math.floor(wanted / FRAME) + 1);
  // As many births as keep the same number of particles in sight.
  const births = seenByFrame(frames, rate, most, lifespan).map((seconds) => seconds / life.mean);
  const half = frames >> 1;
  const steady = sum(births.slice(half)) / ((frames - half) * FRAME);
  if (isEndless) {
    if (sum(births.slice(0, Math.ceil(life.mean / 4 / FRAME))) > Math.max(2, (steady * life.mean) / 2))
      warn("the engine starts with a rush of particles and then slows; here they come evenly from the start");
    const keepsUp = !steady || Math.abs(steady / rate - 1) < 0.05;
    return { life, count: undefined, each: rounded(1 / (keepsUp ? rate : steady)) };
  }
  const count = Math.max(1, Math.round(sum(births) + Math.max(0, duration - frames * FRAME) * steady));
  // Evenly spaced births whose mean time is that of the engine's.
  const meanTime = sum(births.map((born, frame) => born * frame * FRAME)) / (sum(births) || 1);
  const span = frames < MOST_FRAMES ? Math.min(duration, 2 * meanTime) : duration;
  if (span < duration * 0.7 && duration - span > 0.1 && steady * duration > count / 10)
    warn("the engine makes most particles at first and then fewer; here they come evenly, for a shorter time");
  return { life, count, each: rounded(span / count) };
}
