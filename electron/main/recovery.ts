// Each load of the page keeps its copy under a new id. Only one instance runs, so any other copy has no owner.
import { randomUUID } from "node:crypto";
import { readdir, rename, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Recovered, RecoveryCopy } from "../bridge/files";
import { isRights, type Rights } from "./access";
import { dataPath, dataSettled, readData, removeData, writeData } from "./app-data";
import { currentAccess, resetAccess } from "./art";
import { sweepDrafts } from "./disk";
import { grant, granted } from "./grants";
import { isInteger, isPath, isText, maybe, shaped } from "./guards";
import { answer } from "./ipc";

const FOLDER = "recovery";

/** The path and the rights are added here, since the page may not choose them. */
interface Kept {
  copy: RecoveryCopy;
  path: string | undefined;
  rights: Rights;
}

const isCopy = shaped<RecoveryCopy>({
  title: isText,
  text: isText,
  clipIndex: isInteger,
  time: isInteger,
  stamp: maybe(isText),
});
const isKept = shaped<Kept>({ copy: isCopy, path: maybe(isPath), rights: isRights });

let ownId = `${randomUUID()}.json`;
const given = new Set<string>();
let holdsBack = false;

/** Call before each load of the page. `withWork` false holds the copies back until the next load. */
export function beginRecovery(withWork: boolean): void {
  ownId = `${randomUUID()}.json`;
  given.clear();
  holdsBack = !withWork;
}

/** Newest first. */
async function orphans(): Promise<string[]> {
  await dataSettled();
  await sweepDrafts(dataPath(FOLDER));
  const names = await readdir(dataPath(FOLDER)).catch(() => []);
  const ids = names.filter((id) => id.endsWith(".json") && id !== ownId && !given.has(id));
  const dated = await Promise.all(ids.map(async (id) => ({ id, ...(await stat(dataPath(join(FOLDER, id)))) })));
  return dated.sort((a, b) => b.mtimeMs - a.mtimeMs).map(({ id }) => id);
}

async function recover(): Promise<Recovered | undefined> {
  const [id, ...others] = holdsBack ? [] : await orphans();
  if (id === undefined) return undefined;
  given.add(id);
  const kept = readData(join(FOLDER, id), isKept);
  if (!kept) {
    const path = dataPath(join(FOLDER, id));
    await rename(path, `${path}.damaged`);
    throw new Error(`A recovery copy is damaged. What is left of it is in ${path}.damaged`);
  }
  resetAccess(kept.rights);
  return { ...kept.copy, id, place: kept.path ? grant("project", kept.path) : undefined, others: others.length };
}

export function offerRecovery(): void {
  answer("keepCopy", [isCopy, maybe(isText)], (copy, key) => {
    const path = key === undefined ? undefined : granted("project", key);
    return writeData(join(FOLDER, ownId), { copy, path, rights: currentAccess().rights } satisfies Kept);
  });
  answer("dropCopy", [maybe((id): id is string => isText(id) && given.has(id))], (id = ownId) =>
    removeData(join(FOLDER, id)),
  );
  answer("recover", [], recover);
}
