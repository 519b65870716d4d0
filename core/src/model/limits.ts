/** docs/format.md states these. Past any of them the runtime refuses instead of hanging. */
export const LIMITS = {
  fileCharacters: 100e6,
  nesting: 256,
  /** Objects and lists in a file. */
  parts: 1e6,
  /** Actions that Clip and Stagger add by expanding. */
  expansion: 250e3,
  eventsPerStep: 1e6,
  /** Starts and ends that one call may work through, on all the properties where actions overlap. */
  overlapSteps: 500e3,
  /** Copies that the Emits of one player or animator have alive. One of a group counts for each of its nodes. */
  copies: 100e3,
  /** The size of any number in an action, and of a time. */
  magnitude: 1e15,
};
