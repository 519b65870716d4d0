import { messageOf } from "../../edits/message";
import type { Answer, Batch, JobKind, Outcome, Question, Reply } from "./jobs";

export interface Job<Kind extends JobKind> {
  question: Question<Kind>;
  onDone(outcome: Outcome<Answer<Kind>>): void;
}

/** Does one kind of job in a worker of its own, so that neither the page nor another kind waits for it. */
export class JobRunner<Kind extends JobKind> {
  private worker: Worker | undefined;
  private isReady = false;
  /** Sent and not yet answered, oldest first. */
  private running: Job<Kind>[] = [];
  private waiting: (() => Job<Kind>[]) | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isOverdue = false;

  /** Jobs that have run for `patience` milliseconds give way to newer ones. */
  constructor(
    private readonly kind: Kind,
    private readonly patience = 250,
  ) {}

  /** Loads the worker ahead of its first job. */
  start(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module", name: this.kind });
    worker.onmessage = ({ data }: MessageEvent<Reply<Kind>>) => this.receive(data);
    worker.onerror = () => this.fail("the editor's background worker failed");
    return (this.worker = worker);
  }

  /**
   * Replaces whatever was asked before. Jobs under way still answer if they are quick, which is cheaper than a new
   * worker and keeps a path moving during a drag. `prepare` is called when the worker is free, unless it is replaced first.
   */
  run(prepare: () => Job<Kind>[]): void {
    this.waiting = prepare;
    this.proceed();
  }

  cancel(): void {
    this.run(() => []);
  }

  private proceed(): void {
    const prepare = this.waiting;
    if (!prepare) return;
    // Nothing short of ending a worker interrupts a call into the runtime.
    if (this.isOverdue) this.stop();
    if (this.running.length) return;
    this.waiting = undefined;
    this.running = prepare();
    if (!this.running.length) return;
    const batch: Batch<Kind> = { kind: this.kind, questions: this.running.map(({ question }) => question) };
    try {
      this.start().postMessage(batch);
      this.restartTimer();
    } catch (error) {
      this.fail(messageOf(error));
    }
  }

  /** Loading does not count, or on a slow machine each new worker would be ended before it had begun. */
  private restartTimer(): void {
    clearTimeout(this.timer);
    this.isOverdue = false;
    if (!this.isReady || !this.running.length) return;
    this.timer = setTimeout(() => {
      this.isOverdue = true;
      this.proceed();
    }, this.patience);
  }

  private receive(reply: Reply<Kind>): void {
    if (reply === "ready") {
      this.isReady = true;
      return this.restartTimer();
    }
    const job = this.running.shift()!;
    if (!this.running.length) this.restartTimer();
    job.onDone(reply);
    this.proceed();
  }

  private stop(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.isReady = false;
    this.running = [];
    this.restartTimer();
  }

  private fail(refusal: string): void {
    const lost = this.running;
    this.stop();
    for (const job of lost) job.onDone({ refusal });
    this.proceed();
  }
}
