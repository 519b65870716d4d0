// A standing export is one that every save repeats. The host keeps its place, and these settings as text.
import { messageOf } from "../edits/message";
import { host } from "../host/current";
import type { Place } from "../host/host";
import { type GameChoices, showSaveFault, useExporting } from "../state/exporting";
import { useFile } from "../state/file";
import { filesWrittenIn } from "./places";

interface Settings {
  clips?: unknown;
  keepsVectors?: unknown;
  isNative?: unknown;
  /** The files in the folder that may be replaced without a question. */
  written?: unknown;
}

const textsIn = (list: unknown): string[] | undefined => (Array.isArray(list) ? list.map(String) : undefined);

export async function recallStandingExport(
  project: Place | undefined,
): Promise<{ choices: GameChoices; place: Place } | undefined> {
  const found = project?.key === undefined ? undefined : await host.standingExports?.find(project);
  if (!found) return undefined;
  const { place, isFolder } = found;
  const { clips, keepsVectors, isNative, written }: Settings = JSON.parse(found.settings);
  for (const name of textsIn(written) ?? []) filesWrittenIn(place).add(name);
  const as = isFolder ? "folder" : "file";
  return {
    place,
    choices: { as, clips: textsIn(clips), keepsVectors: !!keepsVectors, isNative: !!isNative, onSave: true },
  };
}

/** Has the host keep the last export for the project's file, or forget it if saving does not repeat it. */
export async function keepStandingExport(): Promise<void> {
  const { place: project } = useFile.getState();
  const { last } = useExporting.getState();
  if (project?.key === undefined || !last) return;
  const { place, choices } = last;
  const { as, clips, keepsVectors, isNative, onSave } = choices;
  const settings = JSON.stringify({
    clips,
    keepsVectors,
    isNative,
    written: [...filesWrittenIn(place)],
  } satisfies Settings);
  await host.standingExports
    ?.keep(project, onSave ? { place, isFolder: as === "folder", settings } : undefined)
    .catch((error) => showSaveFault(`Whether to export on every save could not be remembered. ${messageOf(error)}`));
}
