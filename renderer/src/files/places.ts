// Picking is apart from writing: a browser's picker needs the user's click, and rendering may take minutes.
import { host } from "../host/current";
import { type Contents, type ExportKind, isExportName, type Place } from "../host/host";
import { choose, listed, reportFileFailure } from "./questions";

const cannotPick = (error: unknown): Promise<undefined> => reportFileFailure("Could not export", error);

export const pickExportFile = (kind: ExportKind, suggestedName: string): Promise<Place | undefined> =>
  host.pickFile(kind, suggestedName).catch(cannotPick);

/** Where the browser can only download, the folder is a zip of this name. */
export const pickExportFolder = (suggestedName: string): Promise<Place | undefined> =>
  host.pickFolder(suggestedName).catch(cannotPick);

async function reporting(place: Place, writing: Promise<boolean>): Promise<boolean> {
  return !!(await writing.catch((error) => reportFileFailure(`Could not export to ${place.name}`, error)));
}

/** False if it failed, which has been reported. */
export function writeExportFile(place: Place, contents: Contents): Promise<boolean> {
  const writing = host.exportFile(place, contents).then(() => true);
  return reporting(place, writing);
}

const ours = new WeakMap<Place, Set<string>>();

/** The names that may be replaced in a folder without a question. */
export const filesWrittenIn = (place: Place): Set<string> => ours.get(place) ?? ours.set(place, new Set()).get(place)!;

function checkNames(names: string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    const folded = name.normalize().toLowerCase();
    if (!isExportName(name)) throw new Error(`“${name}” cannot be the name of an exported file.`);
    if (seen.has(folded)) throw new Error(`Two files would be named “${name}”.`);
    seen.add(folded);
  }
}

/** False if the user keeps the files that are there. */
export async function writeFolder(place: Place, files: ReadonlyMap<string, Contents>): Promise<boolean> {
  const names = [...files.keys()];
  checkNames(names);
  const known = filesWrittenIn(place);
  const fresh = names.filter((name) => !known.has(name));
  const taken = await host.existing(place, fresh);
  if (taken.length) {
    const choice = await choose({
      title: `Replace ${taken.length > 1 ? `${taken.length} files` : "a file"} in ${place.name}?`,
      detail: listed(taken),
      choices: ["Replace", "Cancel"],
    });
    if (choice !== "Replace") return false;
  }
  for (const name of names) known.add(name);
  await host.exportFolder(place, files);
  return true;
}

/** Names come from `safeFileName`. False if it was cancelled, or if it failed, which has been reported. */
export const writeExportFolder = (place: Place, files: ReadonlyMap<string, Contents>): Promise<boolean> =>
  reporting(place, writeFolder(place, files));
