// What passes between the main process and the editor's page.

export const CHANNELS = {
  open: "file:open",
  save: "file:save",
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

export const tooLarge = (name: string): string => `${name} is past the limit of ${MOST_FILE_BYTES / 1e6} MB.`;

export interface SavedFile {
  name: string;
  /** Stands for a file that the user picked. The page never sees or sends a path. */
  key: string | undefined;
}

export interface OpenedFile extends SavedFile {
  bytes: Uint8Array;
}

export interface SaveRequest {
  text: string;
  kind: FileKind;
  suggestedName: string;
  key: string | undefined;
}

/** An error thrown across IPC loses its own wording, so failures travel as values. */
export type Outcome<Value> = { value: Value } | { error: string };

/** `window.actionline` in the desktop app. */
export interface DesktopBridge {
  open(): Promise<Outcome<OpenedFile | undefined>>;
  save(request: SaveRequest): Promise<Outcome<SavedFile | undefined>>;
  setUnsaved(unsaved: boolean): void;
  onCloseRequest(listener: () => void): void;
  answerClose(mayClose: boolean): void;
}
