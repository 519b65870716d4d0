import type { FileKind, OpenedFile, SavedFile } from "../../../electron/bridge/bridge";

export type { FileKind, OpenedFile, SavedFile };

/** All that the editor needs from where it runs. Failures are thrown with a message for the user. */
export interface Host {
  /** Asks for a project. Undefined if the user cancels. */
  open(): Promise<OpenedFile | undefined>;
  /** Writes to the file known by `key`, or asks where. Undefined if the user cancels. */
  save(text: string, kind: FileKind, suggestedName: string, key?: string): Promise<SavedFile | undefined>;
  showUnsaved(unsaved: boolean): void;
  /** Where the host can wait for an answer, `mayClose` decides whether the window closes over unsaved work. */
  guardClosing(mayClose: () => Promise<boolean>): void;
}
