import type { Fields } from "../model/actor.js";
import { isNested } from "../model/fault.js";
import type { Clip, Project } from "../model/project.js";

// A loaded project is the program's own object, which it may change between plays. A compiled clip is shared only while
// all that it was made from is as it was.

/** Each object, followed by its keys and values, and each list, followed by its items. `END` closes both. */
export type Snapshot = unknown[];

const END = {};

/** Of the stage, a clip and those that it plays. */
export function snapshotOf({ stage, clips }: Project, clip: Clip): Snapshot {
  const snapshot: Snapshot = [];
  const parts = new Set<unknown>([clip, stage]);
  // The loop also visits the parts that it adds.
  for (const part of parts) {
    if (!isNested(part)) continue;
    const isList = Array.isArray(part);
    snapshot.push(part);
    for (const [key, value] of Object.entries(part)) {
      if (!isList) snapshot.push(key);
      snapshot.push(value);
      if (part === clips) continue;
      if (key === "clip") parts.add(clips).add(clips.find(({ name }) => name === value));
      // A CallFunc's data may hold anything of the game's, and is handed on as it is.
      if (key !== "data" && isNested(value)) parts.add(value);
    }
    snapshot.push(END);
  }
  return snapshot;
}

export function isUnchanged(snapshot: Snapshot): boolean {
  for (let at = 0; at < snapshot.length; ) {
    const part = snapshot[at++] as Fields;
    if (Array.isArray(part)) {
      for (let index = 0; index < part.length; index++) if (part[index] !== snapshot[at++]) return false;
    } else for (const key in part) if (key !== snapshot[at++] || part[key] !== snapshot[at++]) return false;
    if (snapshot[at++] !== END) return false;
  }
  return true;
}
