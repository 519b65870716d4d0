import type { Actor } from "./actor.js";
import type { FullPose } from "./pose.js";
import type { Project } from "./project.js";
import type { Strings } from "./properties.js";
import { eachRun, hasAction } from "./runs.js";

/** The pose of a living copy that an Emit has made. */
export type CopyPose = FullPose & {
  /** Its place among that Emit's copies, from 0. */
  index: number;
  /** Seconds since its birth. */
  age: number;
  /** The id of the node that it is a copy of. */
  template: string;
  /** Where the template has children: the poses of the copy's, at any depth, by their ids. */
  children?: Record<string, FullPose>;
};

// A copy's cells before its pose.
export const COPY_INDEX = -1;
export const COPY_AGE = -2;
/** Where the pose of the copy that emitted it begins, in the cells of the batch `outer`. */
export const COPY_OWNER = -3;

/** The living copies of one template on one node, as numbers, for drawing many without allocating. */
export interface CopyBatch {
  /** The id of the node that they are emitted from. With an `outer`, that is a node of its template. */
  readonly node: string;
  /** They are in the space of that node's parent, and not in its own. */
  readonly isWorld: boolean;
  /** The batch whose copies emit these. */
  readonly outer: CopyBatch | undefined;
  /** The template, and then all that is inside it. */
  readonly actors: readonly Actor[];
  /** For each of `actors`: a bit for each property that differs between copies or changes, by the property's index. */
  readonly driven: readonly number[];
  /** The Tweens' numbers, which follow the other properties of a pose. */
  readonly customs: readonly string[];
  /** The cells of one pose. A copy has one for each of `actors`, one after another. */
  readonly width: number;
  readonly count: number;
  /** Where each copy's first pose begins in `cells`. Both arrays are replaced as they grow. */
  readonly offsets: Int32Array;
  /** Levels are not clamped, a flag is 0 or 1, and a frame or a text is an index into `strings`. */
  readonly cells: Float64Array;
  readonly strings: Readonly<Strings>;
}

const known = new WeakMap<Project, ReadonlySet<string>>();

/** The ids of the nodes that some Emit makes copies of. They are not drawn themselves. */
export function templatesOf(project: Project): ReadonlySet<string> {
  if (!known.has(project)) {
    const ids = new Set<string>();
    if (project.version > 1 && hasAction(project, "Emit"))
      eachRun(project, (action, _, find) => action.type === "Emit" && ids.add(find(action.template)));
    known.set(project, ids);
  }
  return known.get(project)!;
}
