import { type Batch, doJob, type JobKind, type Reply } from "./jobs";

const reply = (message: Reply<JobKind>): void => postMessage(message);

addEventListener("message", ({ data: { kind, questions } }: MessageEvent<Batch>) => {
  for (const question of questions) reply(doJob(kind, question));
});

reply("ready");
