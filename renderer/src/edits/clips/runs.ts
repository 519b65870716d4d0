import type { Action, Clip, Project } from "@actionline/core";
import { childrenOf } from "../blocks/blocks";
import { nodeIndex } from "../nodes/node-tree";
import { textUnitOf } from "../texts/text-options";

/** A block as it runs on one node. Inside a Stagger or a shared clip, one block has several runs. */
export interface Run {
  action: Action;
  node: string;
  /** The clip that a game would ask for. */
  played: Clip;
  /** The clip that holds the block. */
  home: Clip;
  outer: Run | undefined;
  /** It runs on this node because a Stagger does. */
  isStaggered: boolean;
  /** The innermost Emit whose copies it runs on. `node` is then the template, or a part of it. */
  emit?: Run | undefined;
  /** It, or a block around it, is disabled. */
  isOff: boolean;
  /** The node that an id means here, after the `targets` of the Clip blocks around it. */
  find(id: string): string;
}

const known = new WeakMap<Project, Run[]>();

/** Every run of every block in every clip, in graph order. */
export function runsOf(project: Project): readonly Run[] {
  const cached = known.get(project);
  if (cached) return cached;
  const runs: Run[] = [];
  const nodes = nodeIndex(project.nodes);
  const clips = new Map(project.clips.map((clip) => [clip.name, clip]));

  function visit(action: Action, place: Omit<Run, "action">): void {
    const run = { ...place, action, isOff: place.isOff || !!action.disabled };
    runs.push(run);
    const inside = { ...run, outer: run };
    if (action.type === "Targeted")
      visit(action.child, { ...inside, node: run.find(action.target), isStaggered: false });
    else if (action.type === "Emit")
      visit(action.child, { ...inside, node: run.find(action.template), isStaggered: false, emit: run });
    else if (action.type === "Stagger") {
      for (const { id } of (!textUnitOf(action) && nodes.get(run.node)?.node.children) || [])
        visit(action.child, { ...inside, node: id, isStaggered: true });
    } else if (action.type === "Clip") {
      const { targets = {} } = action;
      const isOwn = (id: string): boolean => Object.hasOwn(targets, id) && !targets[id];
      const find = (id: string): string =>
        isOwn(id) ? run.node : run.find(Object.hasOwn(targets, id) ? targets[id]! : id);
      const home = clips.get(action.clip)!;
      for (const { target, action: root } of home.tracks)
        visit(root, { ...inside, home, find, node: find(target), isStaggered: run.isStaggered && isOwn(target) });
    } else for (const child of childrenOf(action)) visit(child, inside);
  }

  for (const clip of project.clips) {
    const place = { played: clip, home: clip, outer: undefined, isStaggered: false, isOff: false, find: String };
    for (const { target, action } of clip.tracks) visit(action, { ...place, node: target });
  }
  known.set(project, runs);
  return runs;
}

/** From the innermost container outwards. */
export const runsAround = ({ outer }: Run): Run[] => (outer ? [outer, ...runsAround(outer)] : []);

/** The node in whose parent's pixels a run's places are: for a copy, the one that emits it. None for a copy inside that node. */
export function placedLike({ node, emit }: Run): string | undefined {
  if (emit?.action.type !== "Emit" || emit.find(emit.action.template) !== node) return node;
  return emit.action.space === "node" ? undefined : placedLike(emit);
}

/** As a sentence begins with it: The MoveTo of “hero” in “intro”. */
export const runName = ({ action, node, home }: Run): string => `The ${action.type} of “${node}” in “${home.name}”`;
