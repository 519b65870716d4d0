import { fontOf } from "@actionline/core/scene";
import { type Job, newJob } from "../export/job";
import type { Scene } from "../scene/scene";
import { isArtLoading, useArt } from "../state/art";
import { showJob } from "../state/exporting";
import { notify, reportFailure } from "../state/notices";

/** Resolves once every asset has loaded or failed to, or the job is cancelled. */
function artSettled(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!signal.aborted && isArtLoading()) return;
      stop();
      resolve();
    };
    const stop = useArt.subscribe(check);
    signal.addEventListener("abort", check);
    check();
  });
}

type Work<Result> = (pictures: Scene["pictures"], job: Job) => Promise<Result>;

/** Does work that needs the art. Left to itself it shows nothing, and the animator works on. */
export async function withArt<Result>(
  work: Work<Result>,
  job = newJob(new AbortController().signal, () => {}),
): Promise<Result> {
  await Promise.allSettled([artSettled(job.signal), document.fonts.load(fontOf(16))]);
  job.signal.throwIfAborted();
  return work(useArt.getState().pictures, job);
}

/** Does work that needs the art, behind a progress bar. Undefined if it is cancelled, or fails and has said why. */
export async function withProgress<Result>(name: string, work: Work<Result>): Promise<Result | undefined> {
  const controller = new AbortController();
  const { signal } = controller;
  const show = (share: number): void =>
    showJob({ title: `Exporting ${name}`, share, cancel: () => controller.abort() });
  show(0);
  try {
    const result = await withArt(work, newJob(signal, show));
    signal.throwIfAborted();
    return result;
  } catch (error) {
    if (signal.aborted) notify("The export was cancelled");
    else void reportFailure(`Could not export ${name}`, error);
    return undefined;
  } finally {
    showJob(undefined);
  }
}
