import { randomUUID } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { app, type BrowserWindow, dialog } from "electron";
import writeFileAtomic from "write-file-atomic";
import {
  CHANNELS,
  FILE_TYPES,
  MOST_FILE_BYTES,
  type OpenedFile,
  type SavedFile,
  type SaveRequest,
  tooLarge,
} from "../bridge/bridge";
import { answer } from "./ipc";

function isSaveRequest(request: unknown): request is SaveRequest {
  const { text, kind, suggestedName, key } = (request ?? {}) as Record<string, unknown>;
  const isKind = typeof kind === "string" && Object.hasOwn(FILE_TYPES, kind);
  return isKind && typeof text === "string" && typeof suggestedName === "string" && typeof (key ?? "") === "string";
}

/** Lets the page open and save files, but only those that the user picks in a dialog. */
export function offerFiles(window: BrowserWindow): void {
  const picked = new Map<string | undefined, string>();
  // Electron's dialogs start in Downloads every time unless told otherwise.
  let folder = app.getPath("documents");
  const grant = (path: string): SavedFile => {
    const key = randomUUID();
    picked.set(key, path);
    folder = dirname(path);
    return { name: basename(path), key };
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
    return { bytes: await readFile(path), ...grant(path) };
  });

  answer(CHANNELS.save, async (request): Promise<SavedFile | undefined> => {
    if (!isSaveRequest(request)) throw new Error("The request to save is malformed.");
    const { text, kind, suggestedName, key } = request;
    const { name, extension } = FILE_TYPES[kind];
    const options = {
      defaultPath: join(folder, basename(suggestedName)),
      filters: [{ name, extensions: [extension] }],
    };
    const path = picked.get(key) ?? (await dialog.showSaveDialog(window, options)).filePath;
    if (!path) return undefined;
    await writeFileAtomic(path, text);
    return picked.has(key) ? { name: basename(path), key } : grant(path);
  });
}
