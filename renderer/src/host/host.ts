import type { FileKind, OpenedFile, SavedFile } from "../../../electron/bridge/bridge";

export type { FileKind, OpenedFile, SavedFile };

/** Paths are absolute, with "/" between their parts. */
export interface Links {
  /** Where a dropped or chosen file is, if it is on a disk. */
  pathOf(file: File): Promise<string | undefined>;
  /** Reads a file, and watches it from then on. */
  read(path: string): Promise<Uint8Array>;
  onChange(listener: (path: string) => void): void;
}

/** All that the editor needs from where it runs. Failures are thrown with a message for the user. */
export interface Host {
  /** Asks for a project. Undefined if the user cancels. */
  open(): Promise<OpenedFile | undefined>;
  /** Writes to the file known by `key`, or asks where. Undefined if the user cancels. */
  save(
    textFor: (folder: string | undefined) => string,
    kind: FileKind,
    suggestedName: string,
    key?: string,
  ): Promise<SavedFile | undefined>;
  /** Where art can stay in its own files. Without this, it is embedded. */
  links?: Links;
  showUnsaved(unsaved: boolean): void;
  /** Where the host can wait for an answer, `mayClose` decides whether the window closes over unsaved work. */
  guardClosing(mayClose: () => Promise<boolean>): void;
}
