import type { Action, Track } from "@actionline/core";
import { childrenOf, group, hasItems, holdsMany, idOf, mapChildren, mapDeep, wait, withNewIds } from "../blocks/blocks";
import { lengthOf } from "../blocks/timing";
import { varies } from "../blocks/values";
import { castOf, OWN_NODE, targetOf, withTargets } from "../clips/aiming";
import { keepsToItself, reachOf } from "../clips/reach";
import { expanded } from "../clips/subclips";
import { type Doc, withProject } from "../doc";
import { clipsPlayedBy, type Use, usesIn, withoutBlocks } from "./casting";
import { withNodesRenamed } from "./nodes";

// What becomes of tracks and Clip blocks when a node is duplicated.

/** Something that does nothing for as long as `action` lasts, with any parameters. */
function standIn(doc: Doc, node: string, action: Action): Action {
  const { clips, descends } = reachOf(action);
  const isFixed = !clips.length && !descends && !varies(action);
  const length = isFixed ? lengthOf(doc, node, [action]) : Infinity;
  return length === Infinity ? { ...action, disabled: true } : (wait(length)[0] ?? group("Sequence", []));
}

/**
 * Gives copies of nodes, named in `copies` by their originals' ids, the originals' animation. A clip that is about those nodes
 * alone, or is also played on others, stays as it is, and the copies get Clip blocks of their own. Any other gets new tracks.
 */
export function withTracksCopied(doc: Doc, copies: ReadonlyMap<string, string>): Doc {
  const { project } = doc;
  const renamed = (id: string): string => copies.get(id) ?? id;
  const isTemplate = ({ action }: Use): boolean =>
    !!action.targets || castOf(project, action.clip).every((id) => copies.has(id));
  const templates = clipsPlayedBy(project, usesIn(project).filter(isTemplate));
  const needless = new Set<unknown>();
  const reaimed = (action: Action): Action => {
    if (action.type !== "Clip") return action;
    const cast = castOf(project, action.clip);
    if (!templates.has(action.clip) && cast.some((id) => copies.has(id))) needless.add(idOf(action));
    return withTargets(
      action,
      cast.map((inner) => [inner, renamed(targetOf(action, inner))]),
    );
  };

  const playedBy = (block: Action<"Clip">, node: string): string[] =>
    castOf(project, block.clip).map((inner) => targetOf(block, inner) || node);

  /** Some part of it runs on a node that is copied. A Stagger needs no help to reach a new child. */
  function isWanted(action: Action, node: string): boolean {
    if (action.type === "Targeted") return isWanted(action.child, action.target);
    if (action.type === "Clip") {
      return playedBy(action, node).some((id) => copies.has(id)) && (copies.has(node) || templates.has(action.clip));
    }
    if (copies.has(node)) return true;
    return !hasItems(action) && !keepsToItself(action) && childrenOf(action).some((each) => isWanted(each, node));
  }

  const clips = project.clips.map((clip, clipIndex) => {
    // What a track does to other nodes must not be done to them twice. `isLast`: no time depends on its length.
    function narrowed(action: Action, node: string, isLast: boolean, host = node): Action {
      if (!isWanted(action, node)) return standIn({ project, clipIndex }, node, action);
      if (action.type === "Emit") return action;
      if (action.type === "Clip" && templates.has(action.clip) && !playedBy(action, node).every((id) => copies.has(id)))
        return narrowed(expanded(doc, action, host), node, isLast, host);
      if (isLast && holdsMany(action) && !action.ease) {
        const wanted = action.children.filter((child) => isWanted(child, node));
        const isSpawn = action.type === "Spawn";
        const kept = isSpawn ? wanted : action.children.slice(0, action.children.indexOf(wanted.at(-1)!) + 1);
        return {
          ...action,
          children: kept.map((child) => narrowed(child, node, isSpawn || child === kept.at(-1), host)),
        };
      }
      if (action.type === "Targeted") return mapChildren(action, (child) => narrowed(child, action.target, false));
      return mapChildren(action, (child) => narrowed(child, node, false, action.type === "Stagger" ? OWN_NODE : host));
    }
    const copied = (track: Track): Track => ({
      ...track,
      target: renamed(track.target),
      action: mapDeep(
        withNewIds(withNodesRenamed(narrowed(track.action, track.target, true), renamed, false)),
        reaimed,
      ),
    });
    const added = templates.has(clip.name)
      ? []
      : clip.tracks.filter(({ target, action }) => isWanted(action, target)).map(copied);
    return added.length ? { ...clip, tracks: [...clip.tracks, ...added] } : clip;
  });
  return withoutBlocks(withProject(doc, { clips }), (action) => needless.has(idOf(action)));
}
