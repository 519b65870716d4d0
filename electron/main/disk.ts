import { constants, unwatchFile, watchFile } from "node:fs";
import { access, lstat, open, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { type Contents, MOST_FILE_BYTES, tooLarge } from "../bridge/files";

/** A path as the page writes it. A root folder has no "/" at its end either. */
export const withSlashes = (path: string): string => path.split(sep).join("/").replace(/\/$/, "");

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

const CAUSES: [codes: string, cause: string][] = [
  ["ENOSPC EDQUOT", "The disk is full."],
  ["EFBIG", "The file is larger than this disk allows."],
  ["EROFS", "The disk is read-only."],
  ["EACCES EPERM", "The file or its folder is read-only, or you lack permission."],
  ["EBUSY", "Another program is using the file."],
  ["EISDIR", "A folder has that name."],
  ["ENAMETOOLONG", "The name is too long."],
  ["ENOENT ENOTDIR", "The file or its folder is gone. It may have been moved, or its drive disconnected."],
  ["EIO ENODEV ENXIO ESTALE ENOTCONN ETIMEDOUT UNKNOWN", "The drive does not answer. It may have been disconnected."],
];

/** Throws an error of the file system again, in words for an animator. */
export function explain(error: unknown, path: string): never {
  const cause = CAUSES.find(([codes]) => codes.split(" ").includes(`${codeOf(error)}`))?.[1];
  throw cause ? new Error(`${cause}\n${path}`, { cause: error }) : error;
}

export function unlessMissing(error: unknown): undefined {
  if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
  throw error;
}

export const exists = async (path: string): Promise<boolean> => !!(await lstat(path).catch(unlessMissing));

export const isFolder = (path: string): Promise<boolean> =>
  stat(path).then(
    (stats) => stats.isDirectory(),
    () => false,
  );

export async function readProject(path: string): Promise<Uint8Array> {
  const stats = await stat(path);
  // Reading a pipe or a device might never end.
  if (!stats.isFile()) throw new Error(`${basename(path)} is not a file.`);
  if (stats.size > MOST_FILE_BYTES) throw new Error(tooLarge(basename(path)));
  return readFile(path);
}

const POLL_MS = 300;

/** Polls, which also sees a file that is replaced by a rename, is on a share or does not exist yet. Gives the way to stop. */
export function watch(path: string, listener: () => void): () => void {
  const onChange = (): void => listener();
  watchFile(path, { interval: POLL_MS, persistent: false }, onChange);
  return () => unwatchFile(path, onChange);
}

let drafts = 0;
const draftIn = (folder: string): string => join(folder, `.actionline-${process.pid}-${drafts++}.tmp`);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Removes what processes that were killed in mid-write left in a folder. */
export async function sweepDrafts(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = name.match(/^\.actionline-(\d+)-\d+\.tmp$/)?.[1];
    if (pid && !isRunning(Number(pid))) await rm(join(folder, name)).catch(() => {});
  }
}

/** On Windows a virus scanner or an indexer may hold a file for a moment. */
async function renameWhenFree(from: string, to: string, triesLeft = 10): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (process.platform !== "win32" || !triesLeft || !/^E(PERM|BUSY|ACCES)$/.test(`${codeOf(error)}`)) throw error;
    await pause(100);
    await renameWhenFree(from, to, triesLeft - 1);
  }
}

/** Makes a rename outlast a power cut. Windows and some shares cannot, and the file is whole either way. */
async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, "r").catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}

/**
 * Replaces a file in one step: whatever happens, it holds the old contents or the new. A link at `path` is replaced,
 * not followed. `mayReplace` is asked at the last moment. (The write-file-atomic package is no substitute: it takes
 * the short write of a full disk for success.)
 */
export async function writeWhole(
  path: string,
  contents: Contents,
  mayReplace?: () => Promise<boolean>,
): Promise<boolean> {
  let draft = draftIn(dirname(path));
  try {
    const old = await lstat(path).catch(unlessMissing);
    // A rename would go through over a file that version control has locked.
    if (old?.isFile()) await access(path, constants.W_OK);
    while (await exists(draft)) draft = draftIn(dirname(path));
    const handle = await open(draft, "wx");
    try {
      if (old?.isFile()) await handle.chmod(old.mode).catch(() => {});
      await handle.writeFile(contents);
      await handle.sync();
    } finally {
      await handle.close();
    }
    if (mayReplace && !(await mayReplace())) return false;
    await renameWhenFree(draft, path);
    await syncFolder(dirname(path));
    return true;
  } catch (error) {
    return explain(error, path);
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}
