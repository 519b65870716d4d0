import { createPlayer, type FullPose, type Player, type PlayerEvent } from "@actionline/core";
import { newPose } from "@actionline/core/scene";
import type { Doc } from "../edits/doc";
import { messageOf } from "../edits/message";
import { playOptionsOf } from "../edits/texts/text-options";
import { type Group, groupProject } from "./groups";

/** Groups that share a player, since a thousand players take longer to seek than a few dozen. */
export interface Band {
  groups: Group[];
  /** The player writes into these objects. */
  poses: Map<string, FullPose>;
  /** Undefined once it has failed. */
  player: Player | undefined;
  failure: string | undefined;
}

const GROUPS_TO_A_BAND = 24;

/** Which band a group is in. It goes by the group's name, so that adding one seldom moves the others. */
export function bandKey(leader: string, groupCount: number): number {
  let hash = 0;
  for (let index = 0; index < leader.length; index++) hash = (hash * 31 + leader.charCodeAt(index)) >>> 0;
  return hash % 2 ** Math.ceil(Math.log2(Math.ceil(groupCount / GROUPS_TO_A_BAND)));
}

/** One band at `time`. If the runtime refuses it, one for each group, so that only the faulty ones stand still. */
export function compileBands(doc: Doc, groups: Group[], time: number, onEvent: (event: PlayerEvent) => void): Band[] {
  const nodes = groups.flatMap((group) => group.nodes);
  const tracks = groups.flatMap((group) => group.tracks);
  const clips = [...new Set(groups.flatMap((group) => group.clips))];
  const ancestors = groups.flatMap((group) => group.ancestors ?? []);
  const screen = groups.find((group) => group.screen)?.screen;
  const poses = new Map(nodes.map((node) => [node.id, newPose(node)]));
  try {
    const project = groupProject(doc, { tracks, nodes, clips, ancestors });
    const player = createPlayer(project, {
      targets: Object.fromEntries(poses),
      ...playOptionsOf(project),
      screen,
      onEvent,
    });
    player.seek(time);
    return [{ groups, poses, player, failure: undefined }];
  } catch (error) {
    if (groups.length === 1) return [{ groups, poses, player: undefined, failure: messageOf(error) }];
    return groups.flatMap((group) => compileBands(doc, [group], time, onEvent));
  }
}
