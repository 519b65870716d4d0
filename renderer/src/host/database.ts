// What the browser host keeps in IndexedDB: recovery copies, and the handles of recent files and of exports.
import { get, keys, promisifyRequest, set, type UseStore } from "idb-keyval";
import { MOST_RECENT_FILES, type RecoveryCopy } from "../../../electron/bridge/files";
import { explain, fileAt, folderAt, placeOf } from "./handles";
import type { Recovery, StandingExports } from "./host";
import { deletePieces, PieceWriter, readPieces } from "./pieces";

const STORE = "kept";

let database: Promise<IDBDatabase> | undefined;
let opened: IDBDatabase | undefined;

function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open("actionline");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  request.addEventListener("success", () => {
    opened = request.result;
    // Clearing the site's data closes it.
    opened.onclose = () => (database = opened = undefined);
  });
  return promisifyRequest(request);
}

/** Only a strict transaction outlasts a power cut. */
const store: UseStore = async (mode, use) => {
  const ready = opened ?? (await (database ??= openDatabase()));
  return use(ready.transaction(STORE, mode, { durability: "strict" }).objectStore(STORE));
};

/** Hands a change to the browser before it returns. Left to commit itself, it would be undone if the page went first. */
const changeAtOnce = (change: (kept: IDBObjectStore) => unknown): Promise<void> =>
  store("readwrite", (kept) => {
    try {
      change(kept);
    } catch (error) {
      kept.transaction.abort();
      throw error;
    }
    kept.transaction.commit();
    return promisifyRequest<void>(kept.transaction);
  });

interface Recent {
  id: string;
  handle: FileSystemFileHandle;
}

export const recentHandles = async (): Promise<Recent[]> => (await get("recent", store)) ?? [];

export const setRecentHandles = (list: Recent[]): Promise<void> =>
  set("recent", list.slice(0, MOST_RECENT_FILES), store);

export async function addRecentHandle(handle: FileSystemFileHandle): Promise<void> {
  const list = await recentHandles();
  const same = await Promise.all(list.map((each) => each.handle.isSameEntry(handle)));
  await setRecentHandles([{ id: crypto.randomUUID(), handle }, ...list.filter((_, index) => !same[index])]);
}

interface KeptExport {
  project: FileSystemFileHandle;
  handle: FileSystemHandle;
  settings: string;
}

/** Those of this project, and the rest. */
async function keptExports(project: FileSystemFileHandle): Promise<[KeptExport | undefined, KeptExport[]]> {
  const list = (await get<KeptExport[]>("exports", store)) ?? [];
  const same = await Promise.all(list.map((each) => each.project.isSameEntry(project)));
  return [list[same.indexOf(true)], list.filter((_, index) => !same[index])];
}

export const browserExports: StandingExports = {
  async find(project) {
    const [own] = await keptExports(fileAt(project)!);
    return own && { place: placeOf(own.handle), isFolder: own.handle.kind === "directory", settings: own.settings };
  },
  async keep(place, wanted) {
    const project = fileAt(place)!;
    const [own, others] = await keptExports(project);
    const added = wanted && {
      project,
      handle: (wanted.isFolder ? folderAt : fileAt)(wanted.place)!,
      settings: wanted.settings,
    };
    if (own || added) await set("exports", added ? [...others, added] : others, store);
  },
};

const COPY = "recovery ";
const LAST_ID = "actionline.recovery";
/** After a reload, the page before may take a moment to let go of its lock. */
const HANDOVER_MS = 1500;

interface Kept {
  copy: RecoveryCopy;
  handle: FileSystemFileHandle | undefined;
  /** Where the text is. The first release kept it in `copy`. */
  sections?: number[];
}

/** Holds a lock for as long as the page lives. The browser lets go of it however the page ends. */
function hold(name: string, options: LockOptions): Promise<boolean> {
  return new Promise((resolve) => {
    const keep = (lock: Lock | null): unknown => {
      resolve(!!lock);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(name, options, keep).catch(() => resolve(false));
  });
}

/** Each page keeps its copy under an id of its own, and holds the lock of that name. */
export function browserRecovery(): Recovery {
  const ownId = COPY + crypto.randomUUID();
  let held: Promise<boolean> | undefined;
  const holdOwn = (): Promise<boolean> => (held ??= hold(ownId, {}));
  const writer = new PieceWriter(ownId);
  let writtenTo: IDBDatabase | undefined;
  const given = new Set<string>();

  async function copies(): Promise<(Kept & { id: string })[]> {
    const ids = (await keys<string>(store)).filter((id) => id.startsWith(COPY) && id !== ownId && !given.has(id));
    const all = await Promise.all(ids.map(async (id) => ({ id, kept: await get<Kept>(id, store) })));
    return all.flatMap(({ id, kept }) => (kept ? { id, ...kept } : [])).sort((a, b) => b.copy.time - a.copy.time);
  }

  return {
    async keep(copy, place) {
      void holdOwn();
      sessionStorage.setItem(LAST_ID, ownId);
      await changeAtOnce((kept) => {
        // A database that was cleared and opened again has none of the pieces.
        if (kept.transaction.db !== writtenTo) writer.forget();
        writtenTo = kept.transaction.db;
        const sections = writer.write(kept, copy.text);
        kept.put({ copy: { ...copy, text: "" }, handle: fileAt(place), sections } satisfies Kept, ownId);
      }).catch((error: unknown) => {
        writer.forget();
        explain(error);
      });
    },
    drop: (id = ownId) =>
      changeAtOnce((kept) => {
        if (id === ownId) writer.forget();
        deletePieces(kept, id);
        kept.delete(id);
      }),
    async take() {
      // Each editor asks at its start, so the lock is held before there is a copy for another tab to take.
      await holdOwn();
      // A tab that was reloaded gets its own work back, not another's.
      const lastId = sessionStorage.getItem(LAST_ID);
      const waiting = (await copies()).sort((a, b) => Number(b.id === lastId) - Number(a.id === lastId));
      for (const { id } of waiting) {
        if (!(await hold(id, id === lastId ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true })))
          continue;
        // Its editor may have written again before it let go.
        const found = await get<Kept>(id, store);
        if (!found) continue;
        const { copy, handle, sections } = found;
        given.add(id);
        const used = new Set((await navigator.locks.query()).held?.map(({ name }) => name));
        const others = waiting.filter((each) => !used.has(each.id)).length;
        const text = sections ? await store("readonly", (kept) => readPieces(kept, id, sections)) : copy.text;
        return { ...copy, text, id, place: handle && placeOf(handle), others };
      }
      return undefined;
    },
  };
}
