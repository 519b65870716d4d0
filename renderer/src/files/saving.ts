import type { Project } from "@actionline/core";
import { saveProject } from "@actionline/core/authoring";
import { hasLinks, withLinksRelative } from "../edits/assets/links";
import { messageOf } from "../edits/message";
import { host } from "../host/current";
import { type Place, stampOf } from "../host/host";
import { currentDoc } from "../state/document";
import { hasUnsavedWork, markInStep, useFile } from "../state/file";
import { notify, useNotices } from "../state/notices";
import { refreshRecent } from "../state/recent";
import { exportSaved } from "./export-on-save";
import { choose, inTurn, isTurnTaken, reportFileFailure } from "./questions";
import { versionNotice } from "./versions";

const [CR, LF] = [13, 10];

export const titleOf = (fileName: string): string => fileName.replace(/\.(actionline|json)$/i, "");

/** Makes this the project's file. The list of recent files is only a convenience, so its failure is no news. */
export const follow = (place: Place | undefined): void => void host.follow(place).then(refreshRecent, () => {});

/** An unedited project is written as it was read, whatever its layout and encoding. An edited one keeps its line ends. */
function bytesFor(project: Project, { folder }: Place): Uint8Array {
  const { saved, onDisk, place } = useFile.getState();
  const old = onDisk?.bytes;
  if (old && project === saved && (folder === place?.folder || !hasLinks(project))) return old;
  const text = saveProject(folder === undefined ? project : withLinksRelative(project, folder));
  return new TextEncoder().encode(old?.[old.indexOf(LF) - 1] === CR ? text.replaceAll("\n", "\r\n") : text);
}

/** False if the file holds something other than `stamp`. */
async function writeProject(place: Place, stamp: string | undefined): Promise<boolean> {
  const { project } = currentDoc();
  const before = useFile.getState();
  const bytes = bytesFor(project, place);
  const onDisk = { bytes, stamp: await stampOf(bytes) };
  if (!(await host.save(place, bytes, stamp))) return false;
  // Another project may have been shown while this one was being written.
  if (useFile.getState().serial !== before.serial) return true;
  markInStep({ title: titleOf(place.name), place, saved: project, onDisk });
  const notice = before.saved && !versionNotice(before.saved) && versionNotice(project);
  if (notice) notify(`Saved. ${notice}`);
  if (place !== before.place) follow(place);
  return true;
}

/** True if it was saved. */
async function save(asNew: boolean): Promise<boolean> {
  const { title, place: own, onDisk } = useFile.getState();
  let name = `${title}.actionline`;
  let choice: string;
  try {
    const place = asNew || own?.key === undefined ? await host.pickFile("project", name) : own;
    if (!place) return false;
    name = place.name;
    if (await writeProject(place, place === own ? onDisk?.stamp : undefined)) return true;
    choice = await choose({
      title: `${name} was changed by another program.`,
      detail: "If you overwrite it, those changes are lost.",
      choices: ["Save as…", "Overwrite", "Cancel"],
    });
    if (choice === "Overwrite") return await writeProject(place, undefined);
  } catch (error) {
    choice = await choose({
      title: `Could not save ${name}`,
      detail: `${messageOf(error)}\n\nYour work is still open, and can be saved somewhere else.`,
      choices: ["Save as…", "Cancel"],
    });
  }
  return choice === "Save as…" && save(true);
}

/** Saves whatever is on the screen. A question about the file holds up every save, so it is dealt with first. */
export async function saveOnRequest(asNew: boolean): Promise<void> {
  const { question } = useNotices.getState();
  if (question && isTurnTaken()) {
    const choice = asNew ? "Save as…" : "Save";
    if (question.choices.includes(choice)) return question.reply({ choice, text: "" });
    if (question.choices.length > 1) return notify("Not saved yet. Answer this question first.", true);
    question.reply(undefined);
  }
  await inTurn(async () => {
    if (!(await save(asNew))) return;
    if (document.querySelector('[role="dialog"]')) notify(`Saved ${useFile.getState().title}`);
    await exportSaved();
  });
}

/** Asks about unsaved work. True if it is now safe to leave the project. */
export async function settleUnsaved(): Promise<boolean> {
  if (!hasUnsavedWork()) return true;
  const choice = await choose({
    title: `Save the changes to ${useFile.getState().title}?`,
    detail: "They are lost if you don’t save them.",
    choices: ["Save", "Don’t save", "Cancel"],
  });
  if (choice !== "Save") return choice === "Don’t save";
  if (!(await save(false))) return false;
  // The bar that says so would go with the project.
  const fault = await exportSaved();
  if (fault) await reportFileFailure("Could not export", fault);
  // A slow save leaves time for another edit.
  return settleUnsaved();
}
