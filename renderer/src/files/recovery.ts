import type { Project } from "@actionline/core";
import { openDoc } from "../edits/create";
import type { Doc } from "../edits/doc";
import { messageOf } from "../edits/message";
import { host } from "../host/current";
import type { Place, Recovered } from "../host/host";
import { currentDoc } from "../state/document";
import { hasUnsavedWork, onWorkChanged, setCopiesWaiting, showFileNotice, useFile } from "../state/file";
import { showProject } from "./opening";
import { choose, inTurn, reportFileFailure } from "./questions";
import { settleUnsaved } from "./saving";

/** From the first edit that the copy lacks. Further edits do not put it off. */
const DELAY_MS = 400;

/** What the copy holds, or is being given. Undefined while there is none, and empty after a write has failed. */
let copied: { project?: Project; place?: Place | undefined } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let last: Promise<unknown> = Promise.resolve();
let isFailing = false;
let isClosing = false;

/** Reaches the host before its first wait, so that it can be called as the page goes. */
async function writeOrDrop(): Promise<void> {
  const { project, clipIndex } = currentDoc();
  const { title, place, onDisk } = useFile.getState();
  const wanted = isClosing || !hasUnsavedWork() ? undefined : { project, place };
  if (wanted ? copied?.project === project && copied.place === place : !copied) return;
  copied = wanted;
  try {
    if (!wanted) return await host.recovery.drop();
    const text = JSON.stringify(project);
    await host.recovery.keep({ title, text, clipIndex, time: Date.now(), stamp: onDisk?.stamp }, place);
  } catch (error) {
    copied = {};
    throw error;
  }
}

/** Brings the copy up to date. False if it could not, which is said once and not at every edit. */
function updateCopy(isUrgent = false): Promise<boolean> {
  clearTimeout(timer);
  timer = undefined;
  const writing = isUrgent ? Promise.all([writeOrDrop(), last]) : last.then(writeOrDrop);
  const done = writing.then(
    () => !(isFailing = false),
    (error: unknown) => {
      if (!isFailing) showFileNotice(`No recovery copy could be kept, so save often. ${messageOf(error)}`);
      isFailing = true;
      return false;
    },
  );
  last = done;
  return done;
}

export function keepRecoveryCopy(): void {
  onWorkChanged(() => {
    if (!hasUnsavedWork()) void updateCopy();
    else timer ??= setTimeout(() => void updateCopy(), DELAY_MS);
  });
  // A hidden page's timers are slowed, and it may be discarded without another word.
  document.addEventListener("visibilitychange", copyNow);
}

/** For a page that is about to go: it waits for no timer, and for no write that is under way. */
export const copyNow = (): void => void updateCopy(true);

/** Asks about unsaved work, and leaves no copy of what is given up. */
export function mayClose(): Promise<boolean> {
  return inTurn(async () => {
    isClosing = await settleUnsaved();
    await updateCopy();
    return isClosing;
  });
}

async function docOf({ id, title, text, clipIndex }: Recovered): Promise<Doc | undefined> {
  try {
    const doc = openDoc(text);
    return doc.project.clips[clipIndex] ? { ...doc, clipIndex } : doc;
  } catch (error) {
    const choice = await choose({
      title: `The unsaved work on ${title} could not be restored.`,
      detail: messageOf(error),
      choices: ["Keep the copy", "Discard it"],
    });
    if (choice === "Discard it") await host.recovery.drop(id);
    return undefined;
  }
}

async function restoreNewest(): Promise<void> {
  const found = await host.recovery.take();
  setCopiesWaiting(found?.others ?? 0);
  if (!found) return;
  const doc = await docOf(found);
  if (!doc) return restoreNewest();
  const { id, title, place, stamp, time } = found;
  showProject(doc, title, { place, onDisk: stamp === undefined ? undefined : { stamp }, isRecovered: true });
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  showFileNotice(`Restored your unsaved work on ${title}, as it was on ${when}.`);
  // The old copy goes only once there is a new one.
  if (await updateCopy()) await host.recovery.drop(id);
}

/** Shows the work of an editor that was not closed properly, if there is any. */
export function restoreWork(): Promise<void> {
  return inTurn(async () => {
    if (await settleUnsaved())
      await restoreNewest().catch((error) => reportFileFailure("Could not look for unsaved work", error));
  });
}
