import { readFile, stat } from "node:fs/promises";
import { MOST_ART_BYTES } from "../bridge/files";
import { Access, type Rights } from "./access";
import { unlessMissing, watch, withSlashes } from "./disk";
import { isPath, isText } from "./guards";
import { answer, tell } from "./ipc";

let access = new Access();
/** The way to stop watching each file, by the path that the page knows it by. */
const watched = new Map<string, () => void>();

export const currentAccess = (): Access => access;

/** Forgets what the last project was allowed. */
export function resetAccess(rights?: Rights): void {
  for (const stop of watched.values()) stop();
  watched.clear();
  access = new Access();
  if (rights) access.add(rights);
}

/** Lets the page read a project's images, sounds and sheets, and tells it when they change. */
export function offerArt(): void {
  answer("pickedPath", [isText], async (path) => {
    if (!isPath(path)) return undefined;
    await access.addPicked(path);
    return withSlashes(path);
  });

  answer("readArt", [isText], async (asked) => {
    if (!isPath(asked)) throw new Error("it is on a drive that this computer does not have");
    const asker = access;
    const path = await asker.reach(asked);
    if (asker === access && !watched.has(asked)) {
      const report = (): void => tell("artChanged", asked);
      watched.set(asked, watch(path, report));
    }
    const stats = await stat(path).catch(unlessMissing);
    if (!stats) throw new Error("there is no such file");
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MOST_ART_BYTES) throw new Error(`it is past the limit of ${MOST_ART_BYTES / 1e6} MB`);
    const bytes = await readFile(path);
    asker.addPacksOf(asked, bytes);
    return bytes;
  });
}
