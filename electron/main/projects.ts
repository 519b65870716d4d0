import { realpath } from "node:fs/promises";
import { dirname } from "node:path";
import { extensionOf, OPENED_EXTENSIONS, type OpenedFile, stampOf } from "../bridge/files";
import { type Rights, rightsOf } from "./access";
import { currentAccess, resetAccess } from "./art";
import { chooseProject, startDialogsBeside } from "./dialogs";
import { exists, explain, readProject, sweepDrafts, unlessMissing, watch, writeWhole } from "./disk";
import { grant, granted } from "./grants";
import { isBytes, isPath, isText, maybe } from "./guards";
import { answer, editorWindow, tell } from "./ipc";
import { addRecent, recentPaths, removeRecent } from "./recent";

/** What each opened file brings, by its key, until the page shows it. */
const brought = new Map<string | undefined, Rights>();
let followed: { path: string; stop: () => void } | undefined;
let waiting: string | undefined;

export const projectPath = (): string | undefined => followed?.path;

const isProjectName = (path: string): boolean => OPENED_EXTENSIONS.includes(extensionOf(path));

/** Has the page open a file, now or as soon as it has loaded. */
export function requestOpen(path: string): void {
  waiting = path;
  tell("fileWaiting");
}

export function follow(path: string | undefined): void {
  followed?.stop();
  followed = path === undefined ? undefined : { path, stop: watch(path, () => tell("fileChanged")) };
  editorWindow()?.setRepresentedFilename(path ?? "");
  if (path === undefined) return;
  addRecent(path);
  startDialogsBeside(path);
}

async function openPath(path: string): Promise<OpenedFile> {
  const bytes = await readProject(path).catch((error: unknown) => explain(error, path));
  const place = grant("project", path);
  brought.set(place.key, await rightsOf(path, bytes));
  return { ...place, bytes };
}

async function save(path: string, bytes: Uint8Array, stamp: string | undefined): Promise<boolean> {
  const real = await realpath(path).catch(() => path);
  const isAsLastSeen = async (): Promise<boolean> => {
    const old = await readProject(real).catch(unlessMissing);
    return !old || (await stampOf(old)) === stamp;
  };
  await sweepDrafts(dirname(real));
  return writeWhole(real, bytes, stamp === undefined ? undefined : isAsLastSeen);
}

/** Lets the page open and save projects, but only those that the user picks. */
export function offerProjects(): void {
  answer("open", [], async () => {
    const path = await chooseProject();
    return path === undefined ? undefined : openPath(path);
  });
  answer("openDropped", [isText], (path) => (isPath(path) && isProjectName(path) ? openPath(path) : undefined));
  answer("openRecent", [(id): id is string => isText(id) && recentPaths().includes(id)], async (path) => {
    // A file on a drive that is unplugged will come back.
    if (!(await exists(path)) && (await exists(dirname(path)))) removeRecent(path);
    return openPath(path);
  });
  answer("openWaiting", [], () => {
    const path = waiting;
    waiting = undefined;
    return path === undefined ? undefined : openPath(path);
  });
  answer("reread", [isText], async (key) => {
    const [path, access] = [granted("project", key), currentAccess()];
    const bytes = await readProject(path)
      .catch(unlessMissing)
      .catch((error: unknown) => explain(error, path));
    if (bytes && path === projectPath()) access.add(await rightsOf(path, bytes));
    return bytes;
  });
  answer("beginProject", [maybe(isText)], (key) => {
    resetAccess(brought.get(key));
    brought.delete(key);
  });
  answer("follow", [maybe(isText)], (key) => follow(key === undefined ? undefined : granted("project", key)));
  answer("save", [isText, isBytes, maybe(isText)], (key, bytes, stamp) => save(granted("project", key), bytes, stamp));
}
