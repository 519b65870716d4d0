// What passes between the main process and the editor's page.

export const CHANNELS = {
  open: "file:open",
  pickTarget: "file:pick-target",
  write: "file:write",
  pickedPath: "art:picked-path",
  readArt: "art:read",
  artChanged: "art:changed",
  unsaved: "window:unsaved",
  closeRequest: "window:close-request",
  closeAnswer: "window:close-answer",
} as const;

export const FILE_TYPES = {
  project: { name: "Actionline project", extension: "actionline" },
  export: { name: "Action graph", extension: "json" },
} as const;

export type FileKind = keyof typeof FILE_TYPES;

export const MOST_FILE_BYTES = 100e6;

export const MOST_ART_BYTES = 20e6;

export const tooLarge = (name: string): string => `${name} is past the limit of ${MOST_FILE_BYTES / 1e6} MB.`;

export interface SavedFile {
  name: string;
  /** Stands for a file that the user picked. The page can write to nothing else. */
  key: string | undefined;
  /** On the desktop, where it is, with "/" between the parts. Paths to art are relative to this. */
  folder?: string | undefined;
}

export interface OpenedFile extends SavedFile {
  bytes: Uint8Array;
}

/** An error thrown across IPC loses its own wording, so failures travel as values. */
export type Outcome<Value> = { value: Value } | { error: string };

/** `window.actionline` in the desktop app. */
export interface DesktopBridge {
  open(): Promise<Outcome<OpenedFile | undefined>>;
  pickTarget(kind: FileKind, suggestedName: string): Promise<Outcome<SavedFile | undefined>>;
  write(key: string, text: string): Promise<Outcome<void>>;
  /** Where a file that was dropped or chosen is. Art in its folder may then be read. */
  pickedPath(file: File): Promise<Outcome<string | undefined>>;
  /** Reads a file, and watches it from then on. */
  readArt(path: string): Promise<Outcome<Uint8Array>>;
  onArtChanged(listener: (path: string) => void): void;
  setUnsaved(unsaved: boolean): void;
  onCloseRequest(listener: () => void): void;
  answerClose(mayClose: boolean): void;
}
