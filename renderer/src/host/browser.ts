import {
  type Contents,
  EXPORT_OVER_PROJECT,
  OPENED_EXTENSIONS,
  safeFileName,
  stampOf,
} from "../../../electron/bridge/files";
import { addRecentHandle, browserExports, browserRecovery, recentHandles, setRecentHandles } from "./database";
import { explain, fileAt, folderAt, placeOf, typesOf, unless, writeTo } from "./handles";
import type { Host, OpenedFile } from "./host";
import { chooseFiles, download, downloadZip, readFile, takeLaunchFile } from "./plain-files";

const POLL_MS = 1000;

const openHandle = async (handle: FileSystemFileHandle): Promise<OpenedFile> => ({
  ...(await readFile(await handle.getFile().catch(explain))),
  ...placeOf(handle),
});

async function bytesOf(handle: FileSystemFileHandle): Promise<Uint8Array | undefined> {
  const file = await handle.getFile().catch(unless("NotFoundError")).catch(explain);
  return file && (await readFile(file)).bytes;
}

/** Gives the way to stop. A handle that lacks permission, as after a restart, is silent until it has it. */
function watch(handle: FileSystemFileHandle, listener: () => void): () => void {
  let last: string | undefined;
  async function look(): Promise<void> {
    const file = await handle.getFile().catch(unless("NotFoundError"));
    const now = `${file?.lastModified} ${file?.size}`;
    if (now !== last) listener();
    last = now;
  }
  const timer = setInterval(() => void look().catch(() => {}), POLL_MS);
  return () => clearInterval(timer);
}

/** A place that was kept from an earlier visit needs the user's leave again, which a browser asks for only after a click or a key. */
async function regainAccess(handle: FileSystemHandle | undefined): Promise<void> {
  const state = await handle?.requestPermission?.({ mode: "readwrite" }).catch(() => "prompt");
  if (state && state !== "granted") throw new Error("The browser needs your permission to write there.");
}

export function browserHost(): Host {
  let followed: { handle: FileSystemFileHandle; stop: () => void } | undefined;
  let onFileChanged = (): void => {};
  let mustAsk = false;

  async function writeExport(handle: FileSystemFileHandle, contents: Contents): Promise<void> {
    if (await followed?.handle.isSameEntry(handle)) throw new Error(EXPORT_OVER_PROJECT);
    await writeTo(handle, contents);
  }

  return {
    ready() {},

    async open() {
      if (!window.showOpenFilePicker) {
        const [file] = await chooseFiles(OPENED_EXTENSIONS.map((extension) => `.${extension}`).join());
        return file && readFile(file);
      }
      const types = typesOf("project", OPENED_EXTENSIONS);
      const [handle] = (await window.showOpenFilePicker({ types }).catch(unless("AbortError"))) ?? [];
      return handle && openHandle(handle);
    },
    openerOf(item, file) {
      const asked = window.showSaveFilePicker && item.getAsFileSystemHandle?.().catch(() => null);
      return async () => {
        const handle = await asked;
        return handle instanceof FileSystemFileHandle ? openHandle(handle) : readFile(file);
      };
    },
    async openRecent(id) {
      const list = await recentHandles();
      const handle = list.find((each) => each.id === id)?.handle;
      if (!handle) throw new Error("It is no longer among the recent files.");
      await handle.requestPermission?.({ mode: "read" });
      if (!(await handle.getFile().catch(unless("NotFoundError")).catch(explain)))
        await setRecentHandles(list.filter((each) => each.id !== id));
      return openHandle(handle);
    },
    openWaiting: async () => takeLaunchFile(),
    hasRecentFiles: !!window.showOpenFilePicker,
    recentFiles: async () => (await recentHandles()).map(({ id, handle }) => ({ id, name: handle.name })),
    clearRecent: () => setRecentHandles([]),

    async follow(place) {
      const handle = fileAt(place);
      followed?.stop();
      followed = handle && { handle, stop: watch(handle, onFileChanged) };
      if (handle) await addRecentHandle(handle);
    },
    onFileChanged(listener) {
      onFileChanged = listener;
    },
    reread: (place) => bytesOf(fileAt(place)!),

    async pickFile(kind, name) {
      const suggestedName = safeFileName(name);
      if (!window.showSaveFilePicker) return { name: suggestedName, key: undefined };
      const picking = window.showSaveFilePicker({ suggestedName, types: typesOf(kind) });
      const handle = await picking.catch(unless("AbortError"));
      return handle && placeOf(handle);
    },
    async pickFolder(name) {
      if (!window.showSaveFilePicker || !window.showDirectoryPicker)
        return { name: safeFileName(`${name}.zip`), key: undefined };
      const handle = await window.showDirectoryPicker({ mode: "readwrite" }).catch(unless("AbortError"));
      return handle && placeOf(handle);
    },
    async save(place, bytes, stamp) {
      const handle = fileAt(place);
      if (!handle) {
        download(place.name, bytes);
        return true;
      }
      await handle.requestPermission?.({ mode: "readwrite" });
      const old = stamp === undefined ? undefined : await bytesOf(handle);
      if (old && (await stampOf(old)) !== stamp) return false;
      await writeTo(handle, bytes);
      return true;
    },
    async exportFile(place, contents) {
      const handle = fileAt(place);
      await regainAccess(handle);
      return handle ? writeExport(handle, contents) : download(place.name, contents);
    },
    async exportFolder(place, files) {
      const folder = folderAt(place);
      if (!folder) return downloadZip(place.name, files);
      for (const [name, contents] of files)
        await writeExport(await folder.getFileHandle(name, { create: true }).catch(explain), contents);
    },
    async existing(place, names) {
      await regainAccess(folderAt(place));
      const find = (name: string) => folderAt(place)?.getFileHandle(name).catch(unless("NotFoundError"));
      const found = await Promise.all(names.map(async (name) => find(name)));
      return names.filter((_, index) => found[index]);
    },

    standingExports: window.showSaveFilePicker && browserExports,
    recovery: browserRecovery(),

    showStatus({ unsaved, typing }) {
      mustAsk = unsaved || typing;
    },
    guardClosing() {
      window.addEventListener("beforeunload", (event) => mustAsk && event.preventDefault());
    },
  };
}
