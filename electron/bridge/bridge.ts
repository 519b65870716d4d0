// What passes between the main process and the editor's page.
import type {
  Contents,
  FileKind,
  OpenedFile,
  Place,
  RecentFile,
  Recovered,
  RecoveryCopy,
  StandingExport,
} from "./files";

export interface Status {
  unsaved: boolean;
  /** A field holds text that has not been entered yet. */
  typing: boolean;
}

export interface HostQuestion {
  title: string;
  detail?: string;
  /** The first is the default. Escape gives "Cancel", or the first if there is no such choice. */
  choices: string[];
}

export interface MenuCommand {
  id: string;
  label: string;
  /** A chord of the command list, such as "Ctrl+Shift+Z". */
  keys?: string | undefined;
  enabled: boolean;
  checked?: boolean | undefined;
  /** It needs no open project, so on macOS it also works with the window closed. */
  standalone?: boolean;
}

export interface Submenu {
  label: string;
  entries: ("-" | MenuCommand | Submenu)[];
}

export const TEXT_EDITS = ["undo", "redo", "cut", "copy", "paste", "delete", "selectAll"] as const;

export type TextEdit = (typeof TEXT_EDITS)[number];

/** What the page asks of the main process. A dialog that is cancelled gives undefined. */
export interface Calls {
  /** The page has loaded, and listens for events. */
  ready(): void;
  open(): OpenedFile | undefined;
  /** Undefined if what was dropped is not on a disk. */
  openDropped(path: string): OpenedFile | undefined;
  openRecent(id: string): OpenedFile;
  /** The file that the editor was asked to open from outside, once. */
  openWaiting(): OpenedFile | undefined;
  /** Undefined if the file is gone. */
  reread(key: string): Uint8Array | undefined;
  /** Another project is shown: the art of this one may be read, and that of the last no longer. */
  beginProject(key: string | undefined): void;
  /** This is now the project's file: it is watched, and counts as recent. */
  follow(key: string | undefined): void;
  recentFiles(): RecentFile[];
  clearRecent(): void;
  pickFile(kind: FileKind, suggestedName: string): Place | undefined;
  pickFolder(): Place | undefined;
  /** With a stamp, a file that holds anything else is left alone, and this gives false. */
  save(key: string, bytes: Uint8Array, stamp: string | undefined): boolean;
  exportFile(key: string, contents: Contents): void;
  exportInto(key: string, name: string, contents: Contents): void;
  /** Those of `names` that a picked folder already holds. */
  existing(key: string, names: string[]): string[];
  /** By the project's key. */
  standingExport(key: string): StandingExport | undefined;
  /** `wanted.key` is that of a place that was picked for an export. Without `wanted`, the project's is forgotten. */
  keepStandingExport(key: string, wanted: { key: string; isFolder: boolean; settings: string } | undefined): void;
  /** Lets the page read a file that was dropped or chosen, and gives its path. */
  pickedPath(path: string): string | undefined;
  /** Reads a file, and watches it from then on. */
  readArt(path: string): Uint8Array;
  keepCopy(copy: RecoveryCopy, key: string | undefined): void;
  /** Without an id, this page's own. */
  dropCopy(id: string | undefined): void;
  /** The newest copy that no editor is using and that this page has not been given yet. */
  recover(): Recovered | undefined;
  showStatus(status: Status): void;
  answerClose(mayClose: boolean): void;
  ask(question: HostQuestion): string;
  showMenus(menus: Submenu[]): void;
  editText(edit: TextEdit): void;
}

/** What the main process tells the page. */
export interface Events {
  fileWaiting: [];
  fileChanged: [];
  artChanged: [path: string];
  closeRequest: [];
  /** `byKeys` is true for the item's shortcut, but not for a choice made in the open menu. */
  command: [id: string, byKeys: boolean];
}

/** An error thrown across IPC loses its own wording, so failures travel as values. */
export type Outcome<Value> = { value: Value } | { error: string };

/** The page gives these a File. Only one that came from the user has a path, so it cannot name one of its own. */
type TakesFile = "openDropped" | "pickedPath";

/** `window.actionline` in the desktop app. */
export type DesktopBridge = {
  [Name in keyof Calls]: (
    ...args: Name extends TakesFile ? [File] : Parameters<Calls[Name]>
  ) => Promise<Outcome<ReturnType<Calls[Name]>>>;
} & { on: { [Name in keyof Events]: (listener: (...args: Events[Name]) => void) => void } };
