import type { Fields } from "../model/actor.js";

/** Gives the fields of a file one version on. It must not change what it is given, which may be anything. */
type Migration = (old: Fields) => Fields;

/**
 * By the version that each reads. To raise FORMAT_VERSION, add the step from the last version here, and a file saved
 * in the new one to tests/fixtures.
 */
const MIGRATIONS = new Map<unknown, Migration>();

/** Brings a file up to the newest version that the steps reach. One that needs no step is returned as it is. */
export function migrate(root: unknown, steps = MIGRATIONS): unknown {
  const version = (root as Fields | undefined)?.version;
  const step = steps.get(version);
  return step ? migrate({ ...step(root as Fields), version: (version as number) + 1 }, steps) : root;
}
