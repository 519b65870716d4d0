import { messageOf } from "../edits/message";
import { host } from "../host/current";
import type { HostQuestion } from "../host/host";
import { ask } from "../state/notices";

/** Asks about a file: in the system's message box where there is one. */
export async function choose(question: HostQuestion): Promise<string> {
  if (host.native) return host.native.ask(question);
  const { choices } = question;
  return (await ask(question))?.choice ?? (choices.includes("Cancel") ? "Cancel" : choices[0]!);
}

export async function reportFileFailure(title: string, error: unknown): Promise<undefined> {
  await choose({ title, detail: messageOf(error), choices: ["OK"] });
  return undefined;
}

let last: Promise<unknown> = Promise.resolve();

/** Opening, saving, reloading and closing take turns, so that none acts on what another is about to change. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const done = last.then(task);
  last = done.catch(() => {});
  return done;
}
