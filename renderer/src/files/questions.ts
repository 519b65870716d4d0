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

const MOST_LISTED = 6;

/** The first few, so that a question's buttons stay in sight. */
export function listed(items: readonly string[], separator = "\n"): string {
  const more = items.length - MOST_LISTED;
  return [...items.slice(0, MOST_LISTED), ...(more > 0 ? [`and ${more} more`] : [])].join(separator);
}

export async function reportFileFailure(title: string, error: unknown): Promise<undefined> {
  await choose({ title, detail: messageOf(error), choices: ["OK"] });
  return undefined;
}

let last: Promise<unknown> = Promise.resolve();
let waiting = 0;

export const isTurnTaken = (): boolean => waiting > 0;

/** Opening, saving, reloading and closing take turns, so that none acts on what another is about to change. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  waiting++;
  const done = last.then(task).finally(() => waiting--);
  last = done.catch(() => {});
  return done;
}
