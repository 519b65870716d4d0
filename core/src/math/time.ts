/** Times this close, in seconds, are one time: 0.1 + 0.2 is reached at 0.3. */
export const EPSILON = 1e-9;

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

/** A running total of seconds that does not drift over many small additions (Kahan's sum). */
export class Stopwatch {
  time = 0;
  private lost = 0;

  set(time: number): void {
    this.time = time;
    this.lost = 0;
  }

  add(seconds: number): void {
    const amount = seconds - this.lost;
    const sum = this.time + amount;
    this.lost = sum < Infinity ? sum - this.time - amount : 0;
    this.time = sum;
  }
}

/** How far into its lap a time is. The end of one lap is the start of the next. */
export const timeInLap = (time: number, period: number): number =>
  Math.max(0, time - period * Math.floor((time + EPSILON) / period));
