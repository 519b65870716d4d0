import {
  type Action,
  type Clip,
  FormatError,
  loadProject,
  type Params,
  type SceneNode,
  type Track,
} from "@actionline/core";
import { describeFault } from "@actionline/core/authoring";
import { withClipsAimed } from "../clips/aiming";
import { clipOf, type Doc, Refusal, withClip } from "../doc";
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

/** Blocks as JSON: one plain action where that is enough, else `{ tracks, params, templates }`. */
export function blocksAsJson(doc: Doc, blocks: Timed[]): string {
  const { tracks, params } = blocksAsClip(doc, blocks, ({ track }) => track.target);
  const named = templatesNamedBy(
    doc.project,
    tracks.map(({ action }) => action),
  ).map(asTemplate);
  const templates = named.length ? named : undefined;
  const isPlainAction = tracks.length === 1 && !params && !templates;
  return JSON.stringify(isPlainAction ? tracks[0]!.action : { tracks, params, templates }, null, 2);
}

/** A malformed action is left as it is, for the loader to say what is wrong with it. */
function namedIfSound(doc: Doc, action: Action, templates: SceneNode[]): Action {
  try {
    return withTemplatesNamed(doc, action, templates);
  } catch (error) {
    if (error instanceof TypeError) return action;
    throw error;
  }
}

/** `ready` has the templates that came with the blocks. */
function readClipboard(
  doc: Doc,
  text: string,
  node: string,
): { tracks: Track[]; params: Params | undefined; keepsNodes: boolean; ready: Doc } {
  let data: { type?: unknown; tracks?: unknown; params?: Params; templates?: SceneNode[] } | undefined;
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
  const tracks = written.map((track) => ({
    target: keepsNodes ? track.target! : node,
    action: track?.action as Action,
  }));
  const clip = clipOf(doc);
  const params = !data!.type && data!.params ? { ...data!.params, ...clip.params } : clip.params;
  const templates = (!data!.type && data!.templates) || [];
  let ready: Doc;
  try {
    loadProject({ format: "actionline", version: 2, nodes: templates, clips: [] });
    ready = withTemplates(doc, templates);
    for (const track of templates.length ? tracks : []) track.action = namedIfSound(ready, track.action, templates);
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
