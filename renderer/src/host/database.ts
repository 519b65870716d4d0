// What the browser host keeps in IndexedDB: recovery copies, and the handles of recent files.
import { del, get, keys, promisifyRequest, set, type UseStore } from "idb-keyval";
import { MOST_RECENT_FILES, type RecoveryCopy } from "../../../electron/bridge/files";
import { explain, fileAt, placeOf } from "./handles";
import type { Recovery } from "./host";

const STORE = "kept";

let database: Promise<IDBDatabase> | undefined;

function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open("actionline");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  // Clearing the site's data closes it.
  request.addEventListener("success", () => (request.result.onclose = () => (database = undefined)));
  return promisifyRequest(request);
}

/** Only a strict transaction outlasts a power cut. */
const store: UseStore = async (mode, use) => {
  database ??= openDatabase();
  return use((await database).transaction(STORE, mode, { durability: "strict" }).objectStore(STORE));
};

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

const COPY = "recovery ";
const LAST_ID = "actionline.recovery";
/** After a reload, the page before may take a moment to let go of its lock. */
const HANDOVER_MS = 1500;

interface Kept {
  copy: RecoveryCopy;
  handle: FileSystemFileHandle | undefined;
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
  const given = new Set<string>();

  async function copies(): Promise<(Kept & { id: string })[]> {
    const ids = (await keys<string>(store)).filter((id) => id.startsWith(COPY) && id !== ownId && !given.has(id));
    const all = await Promise.all(ids.map(async (id) => ({ id, kept: await get<Kept>(id, store) })));
    return all.flatMap(({ id, kept }) => (kept ? { id, ...kept } : [])).sort((a, b) => b.copy.time - a.copy.time);
  }

  return {
    async keep(copy, place) {
      await (held ??= hold(ownId, {}));
      sessionStorage.setItem(LAST_ID, ownId);
      await set(ownId, { copy, handle: fileAt(place) } satisfies Kept, store).catch(explain);
    },
    drop: (id = ownId) => del(id, store),
    async take() {
      // A tab that was reloaded gets its own work back, not another's.
      const lastId = sessionStorage.getItem(LAST_ID);
      const waiting = (await copies()).sort((a, b) => Number(b.id === lastId) - Number(a.id === lastId));
      for (const { id, copy, handle } of waiting) {
        if (!(await hold(id, id === lastId ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true })))
          continue;
        given.add(id);
        const used = new Set((await navigator.locks.query()).held?.map(({ name }) => name));
        const others = waiting.filter((each) => !used.has(each.id)).length;
        return { ...copy, id, place: handle && placeOf(handle), others };
      }
      return undefined;
    },
  };
}
