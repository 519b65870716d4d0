import type { Action, Clip, Project, SceneNode } from "@actionline/core";
import { trackTimer } from "@actionline/core/authoring";
import { reachOf } from "../clips/reach";
import { runsAround, runsOf } from "../clips/runs";
import { type Doc, patched } from "../doc";
import { clipsOfMachine } from "../machines/machines";
import { machinesOwnedBy } from "../machines/owned";
import { clipsPlayedBy, usesIn } from "../nodes/casting";
import { familyOf, nodeIndex } from "../nodes/node-tree";
import { templatesNamedBy } from "../nodes/templates";
import { translationsFor } from "../texts/translations";
import { assetsUsedBy } from "./art";

/**
 * What the clipboard holds for nodes: a project, which the loader checks like any other. `copied` names the nodes that
 * are to be pasted. The templates of their Emits are whole. The rest are empty groups, which stand for their ancestors and for the nodes that blocks and masks name.
 */
export type CopiedNodes = Project & { copied?: unknown };

/** The length of each of a clip's tracks. */
export function trackLengths(project: Project, clip: Clip): number[] {
  const time = trackTimer(project, clip);
  return clip.tracks.map((track) => time(track).length);
}

/** The tracks that act on these nodes, and the clips that those play. Tracks stay whole: a paste decides what it can use. */
function clipsActingOn(project: Project, ids: ReadonlySet<string>, whole: string[]): Clip[] {
  const roots = new Set<Action>();
  for (const run of runsOf(project)) if (ids.has(run.node)) roots.add((runsAround(run).at(-1) ?? run).action);
  const acting = project.clips.map((clip) => {
    if (whole.includes(clip.name)) return clip;
    const tracks = clip.tracks.filter(({ action }) => roots.has(action));
    if (!clip.loop || !tracks.length) return { ...clip, tracks };
    // The longest track says how long a lap is.
    const lengths = trackLengths(project, clip);
    const longest = clip.tracks[lengths.indexOf(lengths.reduce((most, each) => Math.max(most, each)))];
    return { ...clip, tracks: clip.tracks.filter((track) => track === longest || roots.has(track.action)) };
  });
  const played = clipsPlayedBy(project, usesIn({ ...project, clips: acting }));
  return project.clips.flatMap((clip, index) =>
    played.has(clip.name) || whole.includes(clip.name) ? clip : acting[index]!.tracks.length ? acting[index]! : [],
  );
}

/** The templates of the Emits that run on these nodes or on their copies, apart from any that are among them or around them. */
export function templatesUsedBy(project: Project, family: ReadonlySet<string>): SceneNode[] {
  const emits = runsOf(project).flatMap((run): Action[] => {
    const { action, find } = run;
    const isOwn =
      action.type === "Emit" &&
      [run, ...runsAround(run)].some((each) => each.action.type === "Emit" && family.has(each.node));
    return isOwn ? [{ ...action, template: find(action.template), child: { type: "Show" } }] : [];
  });
  return templatesNamedBy(project, emits).filter((node) => !familyOf(node).some((id) => family.has(id)));
}

/** `ids` are in drawing order, and none is inside another. */
export function copyNodes({ project }: Doc, ids: string[]): CopiedNodes {
  const index = nodeIndex(project.nodes);
  const family = new Set(ids.flatMap((id) => familyOf(index.get(id)!.node)));
  const machines = machinesOwnedBy(project, family);
  const clips = clipsActingOn(project, family, machines.flatMap(clipsOfMachine));
  const named = new Set([
    ...[...family].flatMap((id) => index.get(id)!.node.mask ?? []),
    ...runsOf({ ...project, clips }).map(({ node }) => node),
    ...clips.flatMap(({ tracks }) => tracks.flatMap(({ action }) => reachOf(action).nodes)),
  ]);
  const chosen = new Set([...ids, ...templatesUsedBy(project, family).map(({ id }) => id)]);
  function pruned(node: SceneNode): SceneNode[] {
    if (chosen.has(node.id)) return [node];
    const children = (node.children ?? []).flatMap(pruned);
    if (!children.length && !named.has(node.id)) return [];
    const { id, x, y, rotation, scaleX, scaleY, skewX, skewY } = node;
    const pose = { x, y, rotation, scaleX, scaleY, skewX, skewY };
    return [patched<SceneNode>({ id, kind: "group" }, { ...pose, children: children.length ? children : undefined })];
  }
  const { format, version, stage, assets = [] } = project;
  const result = { format, version, copied: ids, stage, nodes: project.nodes.flatMap(pruned), clips, machines };
  const used = assetsUsedBy(result, assets);
  return patched(result, {
    stage,
    translations: project.translations && translationsFor(result, project),
    machines: machines.length ? machines : undefined,
    assets: used.length ? used : undefined,
  });
}
