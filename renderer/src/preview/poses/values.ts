import type { Player, Track } from "@actionline/core";
import { clipOf, type Doc, withTracks } from "../../edits/doc";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { CHANNELS, type Channel, type Values } from "../../edits/poses/channels";
import { forRecent } from "../../edits/recent";
import { groupTracks } from "../groups";
import { restingPose } from "../preview";
import { playerFor } from "../probe";

const playersOf = forRecent((_: Doc) => new Map<string, Player>());

export function valuesOf(doc: Doc, node: string, pose: Readonly<Record<string, unknown>>, channel?: Channel): Values {
  const saved = nodeIndex(doc.project.nodes).get(node)!.node;
  const entries = (channel ? [channel] : CHANNELS)
    .flatMap(({ properties }) => properties)
    // A pose has a width or a height only where a Tween drives it.
    .map((property) => [property, pose[property] ?? saved[property as "width"] ?? pose[property]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** What the runtime shows for a node at a time: one channel, or all that can be posed. */
export function valuesAt(doc: Doc, node: string, time: number, channel?: Channel): Values {
  const known = playersOf(doc);
  const player = known.get(node) ?? playerFor(doc, node);
  known.set(node, player);
  player.seek(Math.max(0, time));
  return valuesOf(doc, node, player.pose(node), channel);
}

export const restValues = (doc: Doc, node: string, channel?: Channel): Values =>
  valuesOf(doc, node, restingPose(nodeIndex(doc.project.nodes).get(node)!.node), channel);

/**
 * Makes a change for each item on a clip that holds only the tracks that have to do with its node. Posing plays the
 * clip several times over, which for all of a large one would be slow.
 */
export function changeEach<Item extends { node: string }>(
  doc: Doc,
  items: readonly Item[],
  change: (part: Doc, item: Item) => Doc,
): Doc {
  const { tracks } = clipOf(doc);
  const tracksOf = new Map<string, Track[]>();
  for (const group of groupTracks(doc, tracks).values())
    for (const { id } of group.nodes) tracksOf.set(id, group.tracks);
  const changed = new Map<Track[], Track[]>();
  let result = doc;
  for (const item of items) {
    const old = tracksOf.get(item.node) ?? [];
    tracksOf.set(item.node, old);
    result = change(withTracks(result, changed.get(old) ?? old), item);
    changed.set(old, clipOf(result).tracks);
  }
  const replacements = new Map<Track, Track[]>();
  const added: Track[] = [];
  for (const [old, now] of changed) {
    if (!old.length) added.push(...now);
    for (const [index, track] of old.entries())
      replacements.set(track, now.slice(index, index === old.length - 1 ? undefined : index + 1));
  }
  return withTracks(result, [...tracks.flatMap((track) => replacements.get(track) ?? track), ...added]);
}
