import type { Project } from "@actionline/core";
import { decodeText, exportProject, saveProject } from "@actionline/core/authoring";
import { emptyDoc, openDoc } from "../edits/create";
import type { Doc } from "../edits/doc";
import { folderOf, withLinksRelative } from "../edits/links";
import { readFile } from "../host/browser";
import { host } from "../host/current";
import type { FileKind, OpenedFile, SavedFile } from "../host/host";
import { fitStage, stagePoint } from "../state/camera";
import { currentDoc, replaceDocument } from "../state/document";
import { hasUnsavedWork, useFile } from "../state/file";
import { fitTime } from "../state/navigation";
import { ask, reportFailure } from "../state/notices";
import { clearRange, goTo, usePlayback } from "../state/playback";
import { FRESH_VIEW, surface, useView } from "../state/view";
import { importArt, refreshSheets } from "./art";
import type { Command, MenuEntry } from "./command";

const titleOf = (fileName: string): string => fileName.replace(/\.(actionline|json)$/i, "");

export function showProject(doc: Doc, title: string, key?: string): void {
  goTo(0);
  clearRange();
  usePlayback.setState({ log: [] });
  useView.setState(FRESH_VIEW);
  useFile.setState({ title, key, saved: doc.project });
  replaceDocument(doc);
  fitTime();
  fitStage();
  surface.scroller?.scrollTo(0, 0);
}

export async function write(
  project: Project,
  kind: FileKind,
  name: string,
  key?: string,
): Promise<SavedFile | undefined> {
  try {
    const print = kind === "project" ? saveProject : exportProject;
    const textFor = (folder: string | undefined): string =>
      print(folder === undefined ? project : withLinksRelative(project, folder));
    return await host.save(textFor, kind, name, key);
  } catch (error) {
    return reportFailure(`Could not save ${name}`, error);
  }
}

/** True if it was saved. */
async function save(asNew: boolean): Promise<boolean> {
  const { project } = currentDoc();
  const { title, key, saved } = useFile.getState();
  const file = await write(project, "project", `${title}.actionline`, asNew ? undefined : key);
  // Another project may have been opened while this one was being written.
  if (file && useFile.getState().saved === saved)
    useFile.setState({ title: titleOf(file.name), key: file.key, saved: project });
  return !!file;
}

/** Asks about unsaved work. True if it is now safe to leave the project. */
export async function mayLeave(): Promise<boolean> {
  if (!hasUnsavedWork()) return true;
  const answer = await ask({
    title: `Save the changes to ${useFile.getState().title}?`,
    choices: ["Save", "Don’t save", "Cancel"],
  });
  return answer?.choice === "Save" ? save(false) : answer?.choice === "Don’t save";
}

/** Opens a file if it is sound. Otherwise says why, and the open project stays as it is. */
export async function openFile(pending: Promise<OpenedFile | undefined>): Promise<void> {
  let file: OpenedFile | undefined;
  let doc: Doc | undefined;
  try {
    file = await pending;
    doc = file && openDoc(decodeText(file.bytes), file.folder);
  } catch (error) {
    return reportFailure(`Could not open ${file?.name ?? "the file"}`, error);
  }
  if (!file || !doc || !(await mayLeave())) return;
  showProject(doc, titleOf(file.name), file.key);
  await refreshSheets();
}

/** A sprite sheet may be JSON too, so a JSON file is a project only if it says so. */
async function isProject(file: File): Promise<boolean> {
  if (!/\.json$/i.test(file.name)) return /\.actionline$/i.test(file.name);
  const text = (await file.slice(0, 1e6).text()).replaceAll("\0", "");
  return /"format"\s*:\s*"actionline"/.test(text) || !/"(frames|textures)"/.test(text);
}

export async function takeDroppedFiles(files: File[], where: MouseEvent): Promise<void> {
  const point = stagePoint(where);
  const kinds = await Promise.all(files.map(isProject));
  const project = files[kinds.indexOf(true)];
  if (!project) return importArt(files, point.inside ? point : undefined);
  const path = await host.links?.pathOf(project);
  await openFile(readFile(project).then((file) => ({ ...file, folder: path && folderOf(path) })));
}

export const FILE_COMMANDS: Command[] = [
  {
    id: "new",
    label: "New project",
    keys: ["Ctrl+N"],
    run: async () => (await mayLeave()) && showProject(emptyDoc(), "Untitled"),
  },
  { id: "open", label: "Open…", keys: ["Ctrl+O"], run: () => openFile(host.open()) },
  { id: "save", label: "Save", keys: ["Ctrl+S"], run: () => save(false) },
  { id: "save-as", label: "Save as…", keys: ["Ctrl+Shift+S"], run: () => save(true) },
];

export const FILE_MENU: MenuEntry[] = ["new", "open", "-", "save", "save-as"];
