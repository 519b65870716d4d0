export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const round = (value) => Number(value.toPrecision(3));

export function milliseconds(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

/** The median time of each job, in ms. Jobs take turns, so that a slow moment of the machine hits them all. */
export function interleaved(jobs, rounds) {
  const samples = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let turn = -2; turn < rounds; turn++) {
    for (const [name, job] of Object.entries(jobs)) {
      const time = milliseconds(job);
      if (turn >= 0) samples[name].push(time);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, median(times)]));
}

/** The same times between 0 and `span` on every run. */
export function scattered(count, span) {
  return Array.from({ length: count }, (_, i) => (((i + 1) * 0.6180339887) % 1) * span);
}

/** Prints one line for a goal, and makes the process fail if it is missed. */
export function goal(what, measured, holds, wanted) {
  console.log(`${holds ? "ok  " : "MISS"} ${what}: ${measured} (goal: ${wanted})`);
  if (!holds) process.exitCode = 1;
}
