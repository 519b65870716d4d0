import type { Project } from "@actionline/core";
import { chooseClips, exportDeclarations, LIMITS, seedNotice } from "@actionline/core/authoring";
import { embeddedSizeOf } from "../edits/size";
import { folderOf, type Omissions, singleFileOf, TOO_LARGE } from "../export/game";
import { fileStem } from "../export/names";
import type { Place } from "../host/host";
import { currentDoc } from "../state/document";
import { FIRST_CHOICES, type GameChoices, rememberExport, showExportDialog, useExporting } from "../state/exporting";
import { useFile } from "../state/file";
import { notify } from "../state/notices";
import { withProgress } from "./export-job";
import { pickExportFile, pickExportFolder, writeExportFile, writeExportFolder } from "./places";

function chosenProject({ clips }: GameChoices): Project {
  const { project } = currentDoc();
  return clips ? chooseClips(project, clips) : project;
}

/** Why a project cannot be exported so, as far as that is known before its linked art is read. */
export const exportFault = (project: Project, { as }: GameChoices): string | undefined =>
  as === "file" && embeddedSizeOf(project) > LIMITS.fileCharacters ? TOO_LARGE : undefined;

/** Undefined if nothing was written. */
async function write(project: Project, choices: GameChoices, place: Place): Promise<Omissions | undefined> {
  const { folder } = place;
  if (choices.as === "file") {
    const [text, omissions] = await singleFileOf(project, folder);
    return (await writeExportFile(place, text)) ? omissions : undefined;
  }
  const options = { stem: fileStem(useFile.getState().title), folder, keepsVectors: choices.keepsVectors };
  const made = await withProgress(place.name, (pictures, job) => folderOf(project, pictures, options, job));
  return made && (await writeExportFolder(place, made[0])) ? made[1] : undefined;
}

function report({ name }: Place, omissions: Omissions, seed: string | undefined): void {
  const [first] = omissions;
  if (!first) return notify(seed ? `Exported ${name}. ${seed}` : `Exported ${name}`, !!seed);
  const others = omissions.size > 1 ? ` (and ${omissions.size - 1} more)` : "";
  notify(`Exported ${name} without “${first[0]}”${others}: ${first[1]}${seed ? `. ${seed}` : ""}`, true);
}

/** Asks for a place unless it is given one. */
export async function exportGame(choices: GameChoices, known?: Place): Promise<void> {
  const { title, serial } = useFile.getState();
  const project = chosenProject(choices);
  // The dialog says why. Asking for a place first would empty a file that is there.
  if (exportFault(project, choices)) return showExportDialog("game");
  const place =
    known ?? (await (choices.as === "file" ? pickExportFile("json", `${title}.json`) : pickExportFolder(title)));
  if (!place || useFile.getState().serial !== serial) return;
  showExportDialog(undefined);
  const omissions = await write(project, choices, place);
  if (!omissions) return;
  if (useFile.getState().serial === serial) rememberExport(choices, place);
  report(place, omissions, seedNotice(project));
}

/** The last export's choices. If one of its clips has gone, the dialog opens instead, so that none is left out unseen. */
function lastChoices(): GameChoices | undefined {
  const choices = useExporting.getState().last?.choices ?? FIRST_CHOICES;
  const { clips } = currentDoc().project;
  const gone = choices.clips?.find((name) => !clips.some((clip) => clip.name === name));
  if (gone === undefined) return choices;
  notify(`There is no clip “${gone}” any more. Choose the clips again.`, true);
  showExportDialog("game");
  return undefined;
}

export async function exportAgain(): Promise<void> {
  const choices = lastChoices();
  if (choices) await exportGame(choices, useExporting.getState().last?.place);
}

export async function exportNames(): Promise<void> {
  const choices = lastChoices();
  if (!choices) return;
  const text = exportDeclarations(chosenProject(choices));
  const place = await pickExportFile("dts", `${useFile.getState().title}.d.ts`);
  if (place && (await writeExportFile(place, text))) notify(`Exported ${place.name}`);
}
