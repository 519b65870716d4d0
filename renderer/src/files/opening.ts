import { decodeText } from "@actionline/core/authoring";
import { hasLinks } from "../edits/assets/links";
import { emptyDoc, openDoc } from "../edits/create";
import type { Doc } from "../edits/doc";
import { host } from "../host/current";
import { type OpenedFile, type Place, type RecentFile, stampOf } from "../host/host";
import { fitStage, stagePoint } from "../state/camera";
import { currentDoc, replaceDocument } from "../state/document";
import { beginFile, type OnDisk, useFile } from "../state/file";
import { fitTime } from "../state/navigation";
import { clearRange, goTo } from "../state/playback";
import { refreshRecent } from "../state/recent";
import { templateAt } from "../state/template-at";
import { resetView, surface } from "../state/view";
import { importArt } from "./art";
import { choose, inTurn, reportFileFailure } from "./questions";
import { isMedia } from "./read-art";
import { follow, settleUnsaved, titleOf } from "./saving";
import { refreshSheets } from "./sheets";
import { watchOwnNames } from "./versions";

interface Origin {
  place?: Place | undefined;
  onDisk?: OnDisk | undefined;
  /** It is unsaved from the start, and the host has given it back its rights. */
  isRecovered?: boolean;
}

export function showProject(doc: Doc, title: string, { place, onDisk, isRecovered }: Origin = {}): void {
  // Art that both projects link to is read again, since the right to read it and the watch on it end here.
  if (hasLinks(currentDoc().project)) replaceDocument(emptyDoc());
  if (!isRecovered) host.beginProject?.(place);
  goTo(0);
  clearRange();
  resetView();
  const saved = isRecovered ? undefined : doc.project;
  beginFile({ title, place, saved, onDisk });
  replaceDocument(doc);
  fitTime();
  fitStage();
  surface.scroller?.scrollTo(0, 0);
  follow(place);
  watchOwnNames(doc.project);
  void refreshSheets();
}

/** Asks about unsaved work. True if it is now safe to leave the project. */
export const mayLeave = (): Promise<boolean> => inTurn(settleUnsaved);

/** A browser knows a file only by its name. */
function isOpen({ name, folder }: Place): boolean {
  const { place, title, onDisk } = useFile.getState();
  return !!onDisk && (folder === undefined ? title === titleOf(name) : place?.folder === folder && place.name === name);
}

/** Opens a file if it is sound. Otherwise says why, and the open project stays as it is. */
export async function openFile(pending: Promise<OpenedFile | undefined>, keepsOpenOne = false): Promise<void> {
  let name = "the file";
  try {
    const file = await pending;
    if (!file || (keepsOpenOne && isOpen(file))) return;
    const { bytes, ...place } = file;
    name = place.name;
    const doc = openDoc(decodeText(bytes), place.folder);
    await inTurn(async () => {
      const onDisk = { bytes, stamp: await stampOf(bytes) };
      if (await settleUnsaved()) showProject(doc, titleOf(name), { place, onDisk });
    });
  } catch (error) {
    await inTurn(() => reportFileFailure(`Could not open ${name}`, error));
  }
}

/** A double-click on the project that is open only brings its window forward. */
export const openWaiting = (): Promise<void> => openFile(host.openWaiting(), true);

export async function openRecent({ id }: RecentFile): Promise<void> {
  await openFile(host.openRecent(id));
  await refreshRecent();
}

/**
 * A sprite sheet may be JSON too, and so may any stray file. Among others, a JSON file is a project only if it says so.
 * Alone, all but a sheet is tried as one, so that a damaged project is told what is wrong with it.
 */
async function isProject(file: File, isAlone: boolean): Promise<boolean> {
  if (!/\.json$/i.test(file.name)) return /\.actionline$/i.test(file.name);
  const text = (
    await file
      .slice(0, 1e6)
      .text()
      .catch(() => "")
  ).replaceAll("\0", "");
  return /"format"\s*:\s*"actionline"/.test(text) || (isAlone && !/"(frames|textures)"/.test(text));
}

const [ADD, OPEN] = ["Add the art", "Open the project"];

export async function takeDroppedFiles(dropped: DataTransfer, where: MouseEvent): Promise<void> {
  const [point, template] = [stagePoint(where), templateAt(where)];
  const files = [...dropped.files];
  const items = [...dropped.items].filter(({ kind }) => kind === "file");
  const openers = files.map((file, index) => host.openerOf(items[index]!, file));
  const areProjects = await Promise.all(files.map((file) => isProject(file, files.length === 1)));
  const first = areProjects.indexOf(true);
  const others = files.filter((_, index) => !areProjects[index]);
  let choice: string = first < 0 ? ADD : OPEN;
  if (first >= 0 && others.some((file) => isMedia(file) || /\.(plist|atlas|json|fnt)$/i.test(file.name))) {
    choice = await choose({
      title: `${files[first]!.name} is a project.`,
      detail: `Open it, or add the other ${others.length > 1 ? `${others.length} files` : "file"} to “${useFile.getState().title}”?`,
      choices: [ADD, OPEN, "Cancel"],
    });
  }
  if (choice === OPEN) await openFile(openers[first]!());
  else if (choice === ADD) await importArt(others, point.inside ? point : undefined, template);
}
