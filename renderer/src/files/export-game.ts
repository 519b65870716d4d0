import type { Project } from "@actionline/core";
import { chooseClips, exportDeclarations, LIMITS, seedNotice } from "@actionline/core/authoring";
import { embeddedSizeOf } from "../edits/size";
import { folderOf, type Omissions, singleFileOf, TOO_LARGE } from "../export/game";
import { fileStem } from "../export/names";
import { host } from "../host/current";
import type { Place } from "../host/host";
import { currentDoc } from "../state/document";
import {
  FIRST_CHOICES,
  type GameChoices,
  rememberExport,
  showExportDialog,
  showSaveFault,
  useExporting,
} from "../state/exporting";
import { useFile } from "../state/file";
import { notify } from "../state/notices";
import { withArt, withProgress } from "./export-job";
import { pickExportFile, pickExportFolder, writeExportFile, writeExportFolder, writeFolder } from "./places";
import { keepStandingExport } from "./standing-export";

const chosenProject = ({ clips }: GameChoices, project = currentDoc().project): Project =>
  clips ? chooseClips(project, clips) : project;

const folderOptions = ({ keepsVectors, isNative }: GameChoices, { folder }: Place): Parameters<typeof folderOf>[2] => ({
  stem: fileStem(useFile.getState().title),
  folder,
  keepsVectors: keepsVectors && !isNative,
  isNative,
});

/** Why a project cannot be exported so, as far as that is known before its linked art is read. */
export const exportFault = (project: Project, { as }: GameChoices): string | undefined =>
  as === "file" && embeddedSizeOf(project) > LIMITS.fileCharacters ? TOO_LARGE : undefined;

/** A machine is exported only with all of its clips. */
export function machinesNotice(whole: Project, chosen: Project): string | undefined {
  const gone = (whole.version > 1 ? (whole.machines ?? []) : []).filter(
    ({ name }) => !chosen.machines?.some((machine) => machine.name === name),
  );
  const names = gone.map(({ name }) => `“${name}”`).join(", ");
  if (gone.length > 1) return `The machines ${names} are left out, since not all of their clips are chosen.`;
  return gone.length ? `The machine ${names} is left out, since not all of its clips are chosen.` : undefined;
}

/** Undefined if nothing was written. */
async function write(project: Project, choices: GameChoices, place: Place): Promise<Omissions | undefined> {
  const { folder } = place;
  if (choices.as === "file") {
    const [text, omissions] = await singleFileOf(project, folder);
    return (await writeExportFile(place, text)) ? omissions : undefined;
  }
  const options = folderOptions(choices, place);
  const made = await withProgress(place.name, (pictures, job) => folderOf(project, pictures, options, job));
  return made && (await writeExportFolder(place, made[0])) ? made[1] : undefined;
}

function report({ name }: Place, omissions: Omissions, caution: string | undefined): void {
  const [first] = omissions;
  if (!first) return notify(caution ? `Exported ${name}. ${caution}` : `Exported ${name}`, !!caution);
  const others = omissions.size > 1 ? ` (and ${omissions.size - 1} more)` : "";
  notify(`Exported ${name} without “${first[0]}”${others}: ${first[1]}${caution ? `. ${caution}` : ""}`, true);
}

/** Asks for a place unless it is given one. */
export async function exportGame(choices: GameChoices, known?: Place): Promise<void> {
  const { title, serial } = useFile.getState();
  const project = chosenProject(choices);
  const cautions = [machinesNotice(currentDoc().project, project), seedNotice(project)];
  // The dialog says why. Asking for a place first would empty a file that is there.
  if (exportFault(project, choices)) return showExportDialog("game");
  const place =
    known ?? (await (choices.as === "file" ? pickExportFile("json", `${title}.json`) : pickExportFolder(title)));
  if (!place || useFile.getState().serial !== serial) return;
  showExportDialog(undefined);
  const omissions = await write(project, choices, place);
  if (!omissions) return;
  report(place, omissions, cautions.filter(Boolean).join(" "));
  if (useFile.getState().serial !== serial) return;
  rememberExport(choices, place);
  await keepStandingExport();
}

/** After a save: it shows no dialog, unless a file that is not its own is in the way. It throws if it fails. */
export async function exportUnasked(saved: Project, choices: GameChoices, place: Place): Promise<void> {
  const project = chosenProject(choices, saved);
  const options = folderOptions(choices, place);
  const [made, omissions] = await (choices.as === "file"
    ? singleFileOf(project, place.folder)
    : withArt((pictures, job) => folderOf(project, pictures, options, job)));
  if (typeof made === "string") await host.exportFile(place, made);
  else if (!(await writeFolder(place, made))) throw new Error("You chose to keep the files that are there.");
  report(place, omissions, machinesNotice(saved, project));
  showSaveFault(undefined);
  if (typeof made !== "string") await keepStandingExport();
}

/** Says which of the chosen clips the project no longer has. */
export function goneClip({ clips }: Project, choices: GameChoices): string | undefined {
  const gone = choices.clips?.find((name) => !clips.some((clip) => clip.name === name));
  return gone === undefined ? undefined : `There is no clip “${gone}” any more. Choose the clips again.`;
}

/** The last export's choices. If one of its clips has gone, the dialog opens instead, so that none is left out unseen. */
function lastChoices(): GameChoices | undefined {
  const choices = useExporting.getState().last?.choices ?? FIRST_CHOICES;
  const gone = goneClip(currentDoc().project, choices);
  if (!gone) return choices;
  notify(gone, true);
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
