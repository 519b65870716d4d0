import { decodeText } from "@actionline/core/authoring";
import { openDoc } from "../edits/create";
import { clipOf, type Doc } from "../edits/doc";
import { messageOf } from "../edits/message";
import { isDragging } from "../gestures/drag";
import { host } from "../host/current";
import { stampOf } from "../host/host";
import { commit, currentDoc } from "../state/document";
import { hasEdits, markInStep, markStale, type OnDisk, useFile } from "../state/file";
import { notify, useNotices } from "../state/notices";
import { choose, inTurn } from "./questions";
import { refreshSheets } from "./sheets";

const RETRY_MS = 300;

/** The change that the animator has chosen not to load, and over which version of the file. */
let declined: { stamp: string; over: OnDisk } | undefined;

/** As an undo step, so that even edits that were given up can be had back. */
function reload(name: string, { project }: Doc, onDisk: OnDisk): void {
  const shown = clipOf(currentDoc()).name;
  const clipIndex = project.clips.findIndex((clip) => clip.name === shown);
  if (!commit(`Reload ${name}`, () => ({ project, clipIndex: Math.max(0, clipIndex) }))) return;
  markInStep({ saved: currentDoc().project, onDisk });
  notify(`${name} changed on disk, and was reloaded.`);
  void refreshSheets();
}

async function compareWithDisk(): Promise<void> {
  const { place, onDisk, serial, isStale } = useFile.getState();
  if (place?.key === undefined || !onDisk) return;
  const { name } = place;
  const isStillShown = (): boolean => useFile.getState().serial === serial;
  const reportStale = (notice: string): void => {
    if (isStillShown()) markStale(notice);
  };
  try {
    const bytes = await host.reread(place);
    if (!bytes) return reportStale(`${name} is no longer on disk. Save to keep your work.`);
    const stamp = await stampOf(bytes);
    if (!isStillShown() || (declined?.stamp === stamp && declined.over === onDisk)) return;
    if (stamp === onDisk.stamp) return isStale ? markInStep() : undefined;
    const doc = openDoc(decodeText(bytes), place.folder);
    const question = {
      title: `${name} changed on disk.`,
      detail: "You have unsaved edits too. Reloading puts the file in their place, and Undo brings them back.",
      choices: ["Keep my edits", "Reload"],
    };
    if (!hasEdits() || (await choose(question)) === "Reload") return reload(name, doc, { bytes, stamp });
    declined = { stamp, over: onDisk };
    reportStale(`${name} on disk has changes that are not shown here. Saving asks before it overwrites them.`);
  } catch (error) {
    reportStale(`${name} changed on disk and cannot be read, so you see it as it was. ${messageOf(error)}`);
  }
}

export function followFileOnDisk(): void {
  let isDue = false;
  async function whenIdle(): Promise<void> {
    // A question would push aside the one that is showing, and a reload would pull a block from under the pointer.
    if (isDragging() || useNotices.getState().question) {
      setTimeout(() => void inTurn(whenIdle), RETRY_MS);
      return;
    }
    isDue = false;
    await compareWithDisk();
  }
  host.onFileChanged(() => {
    if (!isDue) void inTurn(whenIdle);
    isDue = true;
  });
}
