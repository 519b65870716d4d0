import { watchFile } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, resolve, sep } from "node:path";
import { type BrowserWindow, dialog } from "electron";
import { CHANNELS, MOST_ART_BYTES } from "../bridge/bridge";
import { answer } from "./ipc";

const ART = /\.(png|jpe?g|webp|svg|plist|atlas|json|txt|xml)$/i;
/** Polling also sees a file that is replaced by a rename, or that does not exist yet. */
const POLL_MS = 300;

const trusted = new Set<string>();

/** A path as the page writes it. */
export const withSlashes = (path: string): string => path.split(sep).join("/");

/** Lets the page read art in and below the folder of a file that the user picked. */
export async function trustFolderOf(path: string): Promise<void> {
  const folder = dirname(path);
  trusted.add(folder).add(await realpath(folder).catch(() => folder));
}

const isTrusted = (path: string): boolean =>
  [...trusted].some((folder) => path.startsWith(folder.endsWith(sep) ? folder : folder + sep));

/** Lets the page read a project's images and sheets, and tells it when they change. */
export function offerArt(window: BrowserWindow): void {
  const answers = new Map<string, Promise<boolean>>();
  const watched = new Set<string>();

  async function ask(folder: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(window, {
      type: "question",
      message: "This project uses art from outside its folder. Read it?",
      detail: folder,
      buttons: ["Read", "Cancel"],
      cancelId: 1,
    });
    return response === 0;
  }

  async function mustBeAllowed(path: string): Promise<void> {
    if (isTrusted(path)) return;
    const folder = dirname(path);
    if (!answers.has(folder)) answers.set(folder, ask(folder));
    if (!(await answers.get(folder))) throw new Error("it is outside the project's folder");
  }

  answer(CHANNELS.pickedPath, async (path): Promise<string | undefined> => {
    if (typeof path !== "string" || !isAbsolute(path)) return undefined;
    await trustFolderOf(path);
    return withSlashes(path);
  });

  answer(CHANNELS.readArt, async (asked): Promise<Uint8Array> => {
    if (typeof asked !== "string" || !isAbsolute(asked) || !ART.test(asked))
      throw new Error("it is not an image or a sprite sheet");
    const path = resolve(asked);
    // Asked before the disk is touched, since a path may be on a network share.
    await mustBeAllowed(path);
    if (!watched.has(asked)) {
      watched.add(asked);
      watchFile(path, { interval: POLL_MS, persistent: false }, ({ mtimeMs }, before) => {
        if (mtimeMs !== before.mtimeMs && !window.isDestroyed()) window.webContents.send(CHANNELS.artChanged, asked);
      });
    }
    const real = await realpath(path).catch(() => Promise.reject(new Error("there is no such file")));
    if (real !== path) await mustBeAllowed(real);
    const stats = await stat(real);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MOST_ART_BYTES) throw new Error(`it is past the limit of ${MOST_ART_BYTES / 1e6} MB`);
    return readFile(real);
  });
}
