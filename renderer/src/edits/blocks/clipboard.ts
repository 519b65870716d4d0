import {
  type Action,
  type Asset,
  type Clip,
  FormatError,
  loadProject,
  type Params,
  type Project,
  type SceneNode,
  type Track,
} from "@actionline/core";
import { describeFault } from "@actionline/core/authoring";
import { assetsUsedBy, fittedToArt } from "../clipboard/art";
import { withClipsAimed } from "../clips/aiming";
import { clipOf, type Doc, Refusal, withClip, withProject } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { asTemplate, templatesNamedBy } from "../nodes/templates";
import { type BlockId, idOf, isPlain, isWait, series, wait, withNewIds } from "./blocks";
import { insert, type Place, placeAtTime } from "./insert";
import { locate, type Spot } from "./locate";
import { bundle, type Timed } from "./move";
import { withTemplates, withTemplatesNamed } from "./preset-templates";
import { lengthOf, nodeAt } from "./timing";

/** Blocks as a clip of their own, which starts with the first of them. `nodeOf` gives the node that each is put on. */
export function blocksAsClip(doc: Doc, blocks: Timed[], nodeOf: (spot: Spot) => string = nodeAt): Clip {
  const byNode = new Map<string, Timed[]>();
  for (const block of blocks) {
    const target = nodeOf(locate(doc, idOf(block.action)));
    if (!byNode.get(target)?.push(block)) byNode.set(target, [block]);
  }
  const earliest = (list: Timed[]): number => list.reduce((first, { start }) => Math.min(first, start), Infinity);
  const origin = earliest(blocks);
  const tracks = [...byNode].map(([target, list]) => ({
    target,
    action: series([...wait(earliest(list) - origin), ...bundle(list)]),
  }));
  const text = JSON.stringify(tracks);
  const used = Object.entries(clipOf(doc).params ?? {}).filter(([name]) =>
    text.includes(`"param":${JSON.stringify(name)}`),
  );
  const name = (blocks.length === 1 && blocks[0]!.action.name) || clipOf(doc).name;
  return { name, tracks, ...(used.length && { params: Object.fromEntries(used) }) };
}

const projectOf = (nodes: SceneNode[], tracks: Track[], assets: Asset[] = []): Project => ({
  format: "actionline",
  version: 2,
  assets,
  nodes,
  clips: [{ name: "copied", tracks }],
});

/** Blocks as JSON: one plain action where that is enough, else `{ tracks, params, templates, assets }`. Art goes only with templates. */
export function blocksAsJson(doc: Doc, blocks: Timed[]): string {
  const { tracks, params } = blocksAsClip(doc, blocks, ({ track }) => track.target);
  const named = templatesNamedBy(
    doc.project,
    tracks.map(({ action }) => action),
  ).map(asTemplate);
  const templates = named.length ? named : undefined;
  const art = templates && assetsUsedBy(projectOf(templates, tracks), doc.project.assets ?? []);
  const assets = art?.length ? art : undefined;
  const isPlainAction = tracks.length === 1 && !params && !templates;
  return JSON.stringify(isPlainAction ? tracks[0]!.action : { tracks, params, templates, assets }, null, 2);
}

/** Adds the templates and art that came with the tracks, and gives the tracks the names that those have here. */
function withTemplatesPasted(doc: Doc, tracks: Track[], templates: SceneNode[], assets?: Asset[]): [Doc, Track[]] {
  loadProject(projectOf(templates, [], assets));
  if (!templates.length) return [doc, tracks];
  const own = doc.project.assets ?? [];
  try {
    const { nodes, clips, assets: added } = fittedToArt(projectOf(templates, tracks, assets), own).project;
    const ready = withTemplates(added!.length ? withProject(doc, { assets: [...own, ...added!] }) : doc, nodes);
    const named = (track: Track): Track => ({ ...track, action: withTemplatesNamed(ready, track.action, nodes) });
    return [ready, clips[0]!.tracks.map(named)];
  } catch (error) {
    // A malformed action is left as it is, for the loader to say what is wrong with it.
    if (error instanceof TypeError) return [withTemplates(doc, templates), tracks];
    throw error;
  }
}

/** `ready` has the templates and art that came with the blocks. */
function readClipboard(
  doc: Doc,
  text: string,
  node: string,
): { tracks: Track[]; params: Params | undefined; keepsNodes: boolean; ready: Doc } {
  let data:
    | { type?: unknown; tracks?: unknown; params?: Params; templates?: SceneNode[]; assets?: Asset[] }
    | undefined;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    // Reported below, like any other text that is not blocks.
  }
  if (Array.isArray(data)) data = { type: "Sequence", children: data } as { type: string };
  if (!data?.type && !Array.isArray(data?.tracks)) throw new Refusal("The clipboard holds no blocks");
  const nodes = nodeIndex(doc.project.nodes);
  const written = (data!.type ? [{ action: data }] : data!.tracks) as Partial<Track>[];
  const keepsNodes = written.length > 1 && written.every((track) => nodes.has(track?.target ?? ""));
  let tracks = written.map((track) => ({
    target: keepsNodes ? track.target! : node,
    action: track?.action as Action,
  }));
  const clip = clipOf(doc);
  const params = !data!.type && data!.params ? { ...data!.params, ...clip.params } : clip.params;
  const templates = (!data!.type && data!.templates) || [];
  let ready: Doc;
  try {
    [ready, tracks] = withTemplatesPasted(doc, tracks, templates, data!.type ? undefined : data!.assets);
    loadProject({ ...ready.project, clips: ready.project.clips.with(doc.clipIndex, { ...clip, params, tracks }) });
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new Refusal(
      `Cannot paste: ${describeFault({ path: error.path.replace(/^.*?\.action/, "$"), reason: error.reason })}`,
    );
  }
  return {
    tracks,
    keepsNodes,
    params,
    ready,
  };
}

/** Pastes at `time` on a node, or at `place` if given. Blocks copied from several nodes go back to those. */
export function paste(doc: Doc, text: string, node: string, time: number, place?: Place): [Doc, BlockId[]] {
  const { tracks, params, keepsNodes, ready } = readClipboard(doc, text, node);
  const ids: BlockId[] = [];
  let result = withClip(ready, { params });
  for (const track of tracks) {
    const action = withNewIds(track.action);
    const row = tracks.length > 1 && isPlain(action) && action.type === "Sequence" ? action.children : [action];
    const length = lengthOf(result, track.target, row);
    result = insert(result, (tracks.length === 1 && place) || placeAtTime(result, track.target, time, length), row);
    if (!keepsNodes) result = withClipsAimed(result, row, node);
    ids.push(...row.filter((each) => !isWait(each)).map(idOf));
  }
  return [result, ids];
}
