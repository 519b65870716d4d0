import { basename, dirname, join } from "node:path";
import { app, type BrowserWindow, dialog } from "electron";
import type { HostQuestion } from "../bridge/bridge";
import { extensionOf, FILE_TYPES, type FileKind, OPENED_EXTENSIONS, safeFileName } from "../bridge/files";
import { exists, isFolder } from "./disk";
import { editorWindow } from "./ipc";
import { duringDialog } from "./menu-bar";

function parent(): BrowserWindow {
  const window = editorWindow();
  if (!window) throw new Error("The window is closed.");
  return window;
}

/** `signal` takes the question away, as Escape would. */
export async function ask({ title, detail, choices }: HostQuestion, signal?: AbortSignal): Promise<string> {
  // macOS lays buttons out from the right, and has Cancel next to the default one.
  const movesCancel = process.platform === "darwin" && choices.indexOf("Cancel") > 1;
  const buttons = movesCancel ? choices.filter((choice) => choice !== "Cancel").toSpliced(1, 0, "Cancel") : choices;
  const { response } = await duringDialog(
    dialog.showMessageBox(parent(), {
      type: "warning",
      title: app.name,
      message: title,
      detail,
      buttons,
      defaultId: 0,
      cancelId: Math.max(0, buttons.indexOf("Cancel")),
      noLink: true,
      signal,
    }),
  );
  return buttons[response]!;
}

/** Electron's dialogs start in Downloads every time unless told otherwise. */
const startFolders: { project?: string; export?: string } = {};

function documentsFolder(): string | undefined {
  try {
    return app.getPath("documents");
  } catch {
    // On Windows it may be redirected to a drive or a OneDrive folder that is gone.
    return undefined;
  }
}

/** A dialog takes a folder that is gone for the name of a file. With "" it chooses a folder itself. */
async function startOf(use: keyof typeof startFolders): Promise<string> {
  for (const folder of [startFolders[use], startFolders.project, documentsFolder()])
    if (folder && (await isFolder(folder))) return folder;
  return "";
}

export function startDialogsBeside(projectPath: string): void {
  if (startFolders.project !== dirname(projectPath)) startFolders.export = undefined;
  startFolders.project = dirname(projectPath);
}

export async function chooseProject(): Promise<string | undefined> {
  const { filePaths } = await duringDialog(
    dialog.showOpenDialog(parent(), {
      defaultPath: await startOf("project"),
      filters: [{ name: FILE_TYPES.project.name, extensions: OPENED_EXTENSIONS }],
      properties: ["openFile"],
    }),
  );
  return filePaths[0];
}

export async function chooseFolder(): Promise<string | undefined> {
  const { filePaths } = await duringDialog(
    dialog.showOpenDialog(parent(), {
      defaultPath: await startOf("export"),
      buttonLabel: "Export",
      properties: ["openDirectory", "createDirectory"],
    }),
  );
  startFolders.export = filePaths[0] ?? startFolders.export;
  return filePaths[0];
}

export async function chooseTarget(kind: FileKind, suggestedName: string): Promise<string | undefined> {
  const { name, extension } = FILE_TYPES[kind];
  const use = kind === "project" ? "project" : "export";
  const { canceled, filePath } = await duringDialog(
    dialog.showSaveDialog(parent(), {
      defaultPath: join(await startOf(use), safeFileName(suggestedName)),
      filters: [{ name, extensions: [extension] }],
      properties: ["createDirectory", "showOverwriteConfirmation"],
    }),
  );
  if (canceled || !filePath) return undefined;
  startFolders[use] = dirname(filePath);
  const typed = extensionOf(filePath);
  if (kind === "project" ? OPENED_EXTENSIONS.includes(typed) : typed) return filePath;
  // Linux dialogs add no extension, so they have not asked about the file that is really written.
  const path = `${filePath}.${kind === "dts" ? "d.ts" : extension}`;
  const question = { title: `${basename(path)} already exists. Replace it?`, choices: ["Replace", "Cancel"] };
  return !(await exists(path)) || (await ask(question)) === "Replace" ? path : undefined;
}
