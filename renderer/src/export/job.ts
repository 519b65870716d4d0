/** Long work that shows its progress and can be cancelled. */
export interface Job {
  signal: AbortSignal;
  /** Reports the share that is done, and lets the window breathe. Throws once the job is cancelled. */
  advance(share: number): Promise<void>;
}

export type Files = Map<string, Uint8Array | string>;

const BREATH_MS = 40;

/** A message, since timers all but stop in a window that is out of sight. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  }).finally(() => port1.close());
}

export function newJob(signal: AbortSignal, show: (share: number) => void): Job {
  let breathed = -Infinity;
  return {
    signal,
    async advance(share) {
      if (performance.now() - breathed > BREATH_MS) {
        show(share);
        await nextTask();
        breathed = performance.now();
      }
      signal.throwIfAborted();
    },
  };
}

/** The stretch of a job between two shares, as a job of its own. */
export const partOf = (job: Job, from: number, to: number): Job => ({
  signal: job.signal,
  advance: (share) => job.advance(from + share * (to - from)),
});

/** A result is held in memory until it is whole, so that cancelling leaves nothing half written. */
const MOST_BYTES = 500e6;

export function checkSize(bytes: number): void {
  if (bytes > MOST_BYTES) {
    throw new Error(`It grew past the limit of ${MOST_BYTES / 1e6} MB. Choose a smaller size, or fewer frames.`);
  }
}
