// The File System Access API, which only some browsers have and TypeScript's DOM types partly lack.
import { type Contents, FILE_TYPES, type FileKind, type Place } from "../../../electron/bridge/files";
import { blobOf } from "./plain-files";

interface PickerOptions {
  suggestedName?: string;
  types: { description: string; accept: Record<string, string[]> }[];
}

declare global {
  interface Window {
    showOpenFilePicker?(options: PickerOptions): Promise<FileSystemFileHandle[]>;
    showSaveFilePicker?(options: PickerOptions): Promise<FileSystemFileHandle>;
    showDirectoryPicker?(options: { mode: "readwrite" }): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    requestPermission?(options: { mode: "read" | "readwrite" }): Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
}

export function typesOf(kind: FileKind, extensions: string[] = [FILE_TYPES[kind].extension]): PickerOptions["types"] {
  const { name, mime } = FILE_TYPES[kind];
  return [{ description: name, accept: { [mime]: extensions.map((extension) => `.${extension}`) } }];
}

/** For `catch`: an exception of this name is an answer, not a failure. */
export const unless =
  (name: "AbortError" | "NotFoundError") =>
  (error: unknown): undefined => {
    if (error instanceof DOMException && error.name === name) return undefined;
    throw error;
  };

const CAUSES: Record<string, string> = {
  QuotaExceededError: "The disk is full.",
  NoModificationAllowedError: "The file or its folder is read-only.",
  NotAllowedError: "The browser was not allowed to use the file.",
  NotFoundError: "The file or its folder is gone. It may have been moved, or its drive disconnected.",
};

/** Throws a browser's exception again, in words for an animator. */
export function explain(error: unknown): never {
  const cause = error instanceof DOMException && CAUSES[error.name];
  throw cause ? new Error(cause, { cause: error }) : error;
}

const handles = new Map<string | undefined, FileSystemHandle>();

export function placeOf(handle: FileSystemHandle): Place {
  const key = `${handles.size}`;
  handles.set(key, handle);
  return { name: handle.name, key };
}

export const fileAt = (place: Place | undefined): FileSystemFileHandle | undefined =>
  handles.get(place?.key) as FileSystemFileHandle | undefined;

export const folderAt = (place: Place): FileSystemDirectoryHandle | undefined =>
  handles.get(place.key) as FileSystemDirectoryHandle | undefined;

export async function writeTo(handle: FileSystemFileHandle, contents: Contents): Promise<void> {
  // The browser writes to a temporary file, and replaces the real one only on close.
  const stream = await handle.createWritable().catch(explain);
  await blobOf(contents).stream().pipeTo(stream).catch(explain);
}
