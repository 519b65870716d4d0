import { perObject } from "./driver.js";

/** Called before an export takes new contents, to undo what it shows of the old. What it returns is called after. */
export type Follower = () => () => void;

/** By loaded export, in the order in which they began. */
export const followersOf = perObject((_loaded: object) => new Set<Follower>());

export const reportFault = (error: unknown): void => (globalThis.reportError ?? console.error)(error);

/** Makes a change between the two halves of each follower. One that fails holds up no other. */
export function around(followers: Iterable<Follower>, change: () => void): void {
  const resumes = [...followers].reverse().map((suspend) => suspend());
  change();
  for (const resume of resumes.reverse()) {
    try {
      resume();
    } catch (error) {
      reportFault(error);
    }
  }
}
