import type { Action } from "./action.js";
import { type Actor, findActor } from "./actor.js";
import { hasOwn } from "./builtins.js";
import type { FullPose } from "./pose.js";
import type { Project } from "./project.js";
import type { Strings } from "./properties.js";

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
  const ids = new Set<string>();
  const clips = new Map(project.clips.map((clip) => [clip.name, clip]));
  /** `runners` is lazy, since only a Clip whose `targets` has "" asks for them. */
  const visit = (action: Action, runners: () => string[], find: (id: string) => string[]): void => {
    if (action.type === "Clip") {
      const { targets = {} } = action;
      const inner = (id: string): string[] =>
        !hasOwn(targets, id) ? find(id) : targets[id] ? find(targets[id]) : runners();
      for (const track of clips.get(action.clip)?.tracks ?? []) visit(track.action, () => inner(track.target), inner);
    } else if (action.type === "Emit") {
      for (const id of find(action.template)) ids.add(id);
      visit(action.child, () => find(action.template), find);
    } else if (action.type === "Targeted") visit(action.child, () => find(action.target), find);
    else if (action.type === "Stagger") {
      const children = (id: string): string[] =>
        findActor(project.nodes, id)?.node?.children?.map((node) => node.id) ?? [];
      visit(action.child, () => runners().flatMap(children), find);
    } else if (action.type === "Sequence" || action.type === "Spawn")
      for (const child of action.children) visit(child, runners, find);
    else if (/^(Repeat|ReverseTime|Speed|If)/.test(action.type)) {
      const { child, else: other } = action as Action<"If">;
      visit(child, runners, find);
      if (other && action.type === "If") visit(other, runners, find);
    }
  };
  if (!known.has(project) && project.version > 1) {
    const itself = (id: string): string[] => [id];
    for (const { tracks } of project.clips)
      for (const { target, action } of tracks) visit(action, () => [target], itself);
    known.set(project, ids);
  }
  return known.get(project) ?? ids;
}
