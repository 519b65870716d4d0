import type { HostQuestion, Status, Submenu, TextEdit } from "../../../electron/bridge/bridge";
import type {
  Contents,
  ExportKind,
  FileKind,
  OpenedFile,
  Place,
  RecentFile,
  Recovered,
  RecoveryCopy,
  StandingExport,
} from "../../../electron/bridge/files";

export { isExportName, safeFileName, stampOf } from "../../../electron/bridge/files";
export type { Contents, ExportKind, HostQuestion, OpenedFile, Place, RecentFile, Recovered, Submenu, TextEdit };

/** Paths are absolute, with "/" between their parts. */
interface Links {
  /** Where a dropped or chosen file is, if it is on a disk. */
  pathOf(file: File): Promise<string | undefined>;
  /** Reads a file, and watches it from then on. */
  read(path: string): Promise<Uint8Array>;
  onChange(listener: (path: string) => void): void;
}

export interface Recovery {
  /** Replaces this editor's copy. */
  keep(copy: RecoveryCopy, place: Place | undefined): Promise<void>;
  /** Removes a copy that `take` gave, or else this editor's own. */
  drop(id?: string): Promise<void>;
  /** The newest copy that no open editor is using. Each is given once. */
  take(): Promise<Recovered | undefined>;
}

/** What each project's saves export, by the project's file. */
export interface StandingExports {
  find(project: Place): Promise<StandingExport | undefined>;
  keep(project: Place, wanted: StandingExport | undefined): Promise<void>;
}

/** The system's own menus and message boxes. */
export interface Native {
  ask(question: HostQuestion): Promise<string>;
  showMenus(menus: Submenu[]): void;
  onCommand(listener: (id: string, byKeys: boolean) => void): void;
  editText(edit: TextEdit): void;
}

/**
 * All that the editor needs from where it runs. Failures are thrown with a message for the user, and a dialog that is
 * cancelled gives undefined.
 */
export interface Host {
  /** Call once every listener is set. */
  ready(): void;

  open(): Promise<OpenedFile | undefined>;
  /** Call during the drop: a browser forgets the items after it. */
  openerOf(item: DataTransferItem, file: File): () => Promise<OpenedFile>;
  openRecent(id: string): Promise<OpenedFile>;
  /** The file that the editor was asked to open from outside, once. */
  openWaiting(): Promise<OpenedFile | undefined>;
  onFileWaiting?(listener: () => void): void;
  /** False where files are opened as copies. */
  hasRecentFiles: boolean;
  recentFiles(): Promise<RecentFile[]>;
  clearRecent(): Promise<void>;

  /** Another project is about to be shown, with its own right to read art. */
  beginProject?(place: Place | undefined): void;
  /** This is now the project's file: it is watched, and counts as recent. */
  follow(place: Place | undefined): Promise<void>;
  /** The followed file may have changed. Also called once when following starts. */
  onFileChanged(listener: () => void): void;
  /** Undefined if the file is gone. */
  reread(place: Place): Promise<Uint8Array | undefined>;

  pickFile(kind: FileKind, suggestedName: string): Promise<Place | undefined>;
  pickFolder(suggestedName: string): Promise<Place | undefined>;
  /** With a stamp, a file that holds anything else is left alone, and this gives false. */
  save(place: Place, bytes: Uint8Array, stamp: string | undefined): Promise<boolean>;
  exportFile(place: Place, contents: Contents): Promise<void>;
  exportFolder(place: Place, files: ReadonlyMap<string, Contents>): Promise<void>;
  /** Those of `names` that a picked folder already holds. */
  existing(place: Place, names: string[]): Promise<string[]>;

  /** Where an export can be written again without a dialog. */
  standingExports?: StandingExports | undefined;
  recovery: Recovery;
  /** Where art can stay in its own files. Without this, it is embedded. */
  links?: Links;
  native?: Native;

  showStatus(status: Status): void;
  /** Where the host can wait for an answer, `mayClose` decides whether the window closes over unsaved work. */
  guardClosing(mayClose: () => Promise<boolean>): void;
}
