import { randomUUID } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { app, type BrowserWindow, dialog } from "electron";
import writeFileAtomic from "write-file-atomic";
import {
  CHANNELS,
  FILE_TYPES,
  type FileKind,
  MOST_FILE_BYTES,
  type OpenedFile,
  type SavedFile,
  tooLarge,
} from "../bridge/bridge";
import { trustFolderOf, withSlashes } from "./art";
import { answer } from "./ipc";

/** Lets the page open and save files, but only those that the user picks in a dialog. */
export function offerFiles(window: BrowserWindow): void {
  const picked = new Map<unknown, string>();
  // Electron's dialogs start in Downloads every time unless told otherwise.
  let folder = app.getPath("documents");
  const grant = (path: string): SavedFile => {
    const key = randomUUID();
    picked.set(key, path);
    folder = dirname(path);
    return { name: basename(path), key, folder: withSlashes(folder).replace(/\/$/, "") };
  };

  answer(CHANNELS.open, async (): Promise<OpenedFile | undefined> => {
    const filters = [
      { name: FILE_TYPES.project.name, extensions: Object.values(FILE_TYPES).map(({ extension }) => extension) },
    ];
    const { filePaths } = await dialog.showOpenDialog(window, {
      defaultPath: folder,
      filters,
      properties: ["openFile"],
    });
    const [path] = filePaths;
    if (!path) return undefined;
    if ((await stat(path)).size > MOST_FILE_BYTES) throw new Error(tooLarge(basename(path)));
    await trustFolderOf(path);
    return { bytes: await readFile(path), ...grant(path) };
  });

  answer(CHANNELS.pickTarget, async (kind, suggestedName): Promise<SavedFile | undefined> => {
    if (!Object.hasOwn(FILE_TYPES, `${kind}`) || typeof suggestedName !== "string")
      throw new Error("The request to save is malformed.");
    const { name, extension } = FILE_TYPES[kind as FileKind];
    const options = {
      defaultPath: join(folder, basename(suggestedName)),
      filters: [{ name, extensions: [extension] }],
    };
    const { filePath } = await dialog.showSaveDialog(window, options);
    return filePath ? grant(filePath) : undefined;
  });

  answer(CHANNELS.write, async (key, text): Promise<void> => {
    const path = picked.get(key);
    if (!path || typeof text !== "string") throw new Error("The request to save is malformed.");
    await writeFileAtomic(path, text);
  });
}
