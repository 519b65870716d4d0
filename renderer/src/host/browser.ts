import { FILE_TYPES, MOST_FILE_BYTES, tooLarge } from "../../../electron/bridge/bridge";
import type { FileKind, Host, OpenedFile } from "./host";

interface PickerOptions {
  suggestedName?: string;
  types: { description: string; accept: Record<string, readonly string[]> }[];
}

/** The File System Access API, which TypeScript's DOM types lack and only some browsers have. */
interface Pickers {
  showOpenFilePicker?(options: PickerOptions): Promise<FileSystemFileHandle[]>;
  showSaveFilePicker?(options: PickerOptions): Promise<FileSystemFileHandle>;
}

const typesOf = (...kinds: FileKind[]): PickerOptions["types"] => [
  {
    description: FILE_TYPES[kinds[0]!].name,
    accept: { "application/json": kinds.map((kind) => `.${FILE_TYPES[kind].extension}`) },
  },
];

export async function readFile(file: File): Promise<OpenedFile> {
  if (file.size > MOST_FILE_BYTES) throw new Error(tooLarge(file.name));
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), key: undefined };
}

export function chooseFiles(accept: string, multiple = false): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
    input.addEventListener("change", () => resolve([...input.files!]));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}

function download(text: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function unlessCancelled(error: unknown): undefined {
  if (error instanceof DOMException && error.name === "AbortError") return undefined;
  throw error;
}

export function browserHost(): Host {
  const pickers = window as Pickers;
  const handles = new Map<string | undefined, FileSystemFileHandle>();
  const remember = (handle: FileSystemFileHandle): string => {
    const key = `${handles.size}`;
    handles.set(key, handle);
    return key;
  };
  let isUnsaved = false;

  return {
    async open() {
      if (!pickers.showOpenFilePicker) {
        const [file] = await chooseFiles(".actionline,.json");
        return file && readFile(file);
      }
      const [handle] =
        (await pickers.showOpenFilePicker({ types: typesOf("project", "export") }).catch(unlessCancelled)) ?? [];
      return handle && { ...(await readFile(await handle.getFile())), key: remember(handle) };
    },

    async save(textFor, kind, suggestedName, key) {
      const text = textFor(undefined);
      if (!pickers.showSaveFilePicker) {
        download(text, suggestedName);
        return { name: suggestedName, key: undefined };
      }
      const handle =
        handles.get(key) ??
        (await pickers.showSaveFilePicker({ suggestedName, types: typesOf(kind) }).catch(unlessCancelled));
      if (!handle) return undefined;
      // The browser writes to a temporary file, and replaces the real one only on close.
      const stream = await handle.createWritable();
      await stream.write(text);
      await stream.close();
      return { name: handle.name, key: handles.has(key) ? key : remember(handle) };
    },

    showUnsaved(unsaved) {
      isUnsaved = unsaved;
    },

    guardClosing() {
      window.addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
    },
  };
}
