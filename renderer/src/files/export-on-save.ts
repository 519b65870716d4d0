import { messageOf } from "../edits/message";
import { host } from "../host/current";
import { currentDoc } from "../state/document";
import { forgetExport, rememberExport, showExportDialog, showSaveFault, useExporting } from "../state/exporting";
import { useFile } from "../state/file";
import { dismissToast, notify } from "../state/notices";
import { exportGame, exportUnasked, goneClip } from "./export-game";
import { keepStandingExport, recallStandingExport } from "./standing-export";

export const NO_EXPORT_ON_SAVE = "This browser can only download. Use Chrome, Edge or the desktop app for that.";

export const exportsOnSave = (): boolean => !!useExporting.getState().last?.choices.onSave;

let recalling: Promise<void> = Promise.resolve();

async function recall(): Promise<void> {
  const { place } = useFile.getState();
  try {
    const last = await recallStandingExport(place);
    if (last && useFile.getState().place === place) rememberExport(last.choices, last.place);
  } catch (error) {
    showSaveFault(`Where this project is exported on every save could not be read. ${messageOf(error)}`);
  }
}

/** The setting belongs to a project's file. A copy that went on exporting would overwrite what the original gave the game. */
export function followStandingExport(): void {
  useFile.subscribe(({ serial, place }, before) => {
    if (serial === before.serial && place === before.place) return;
    const isSavedAs = serial === before.serial;
    if (isSavedAs && exportsOnSave() && before.place?.key === undefined) recalling = keepStandingExport();
    else if (isSavedAs && exportsOnSave()) {
      forgetExport();
      recalling = recall().then(() => {
        if (!exportsOnSave()) notify("Saved. This copy is not exported on every save until you switch that on for it.");
      });
    } else recalling = recall();
  });
}

/** Gives the reason if it failed, which a bar then shows too. The save has succeeded either way. */
export async function exportSaved(): Promise<string | undefined> {
  await recalling;
  const { last } = useExporting.getState();
  const { saved: project } = useFile.getState();
  if (!last?.choices.onSave || !project) return undefined;
  try {
    const gone = goneClip(project, last.choices);
    if (gone) throw new Error(gone);
    await exportUnasked(project, last.choices, last.place);
    return undefined;
  } catch (error) {
    const fault = `The project is saved, but it was not exported to ${last.place.name}. ${messageOf(error)}`;
    // It may still say that the save before was exported.
    dismissToast();
    showSaveFault(fault);
    return fault;
  }
}

export async function toggleExportOnSave(): Promise<void> {
  if (!host.standingExports) return notify(`Exporting on every save needs a place on disk. ${NO_EXPORT_ON_SAVE}`, true);
  await recalling;
  const { last } = useExporting.getState();
  if (!last || (!last.choices.onSave && goneClip(currentDoc().project, last.choices)))
    return showExportDialog("game-on-save");
  if (!last.choices.onSave) return exportGame({ ...last.choices, onSave: true }, last.place);
  rememberExport({ ...last.choices, onSave: false }, last.place);
  notify("Saving no longer exports");
  await keepStandingExport();
}
