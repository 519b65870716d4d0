// Cutting a plain image into frames, and what becomes of the nodes and blocks that show it.
import type { Action, Asset, Frame, SceneNode } from "@actionline/core";
import { frameNamesOf, isSound } from "@actionline/core/authoring";
import { mapDeep, walk } from "../blocks/blocks";
import { type Doc, patched, Refusal, tidyNumber, unusedName } from "../doc";
import { kindOf, nodeIndex } from "../nodes/node-tree";
import { mapTracks, updateNode } from "../nodes/nodes";
import { assetsOf, FRAME_DURATION, withAssets } from "./assets";
import type { Size } from "./fit";
import type { Cell, Grid } from "./grid";

export interface Cut {
  grid: Grid;
  /** Those that become frames. */
  cells: Cell[];
  image: Size;
  /** Nodes that show the whole image go on doing so. Otherwise they show its first frame. */
  keepsWhole: boolean;
}

/** The grid that an image was last cut by. A file's may hold anything, so check it with `gridFault`. */
export const gridOf = ({ editor }: Asset): Grid | undefined => (editor?.grid as Grid | undefined) || undefined;

export const isCuttable = (asset: Asset): boolean =>
  !isSound(asset) && !asset.font && !asset.sheet && (!asset.frames || !!gridOf(asset));

export const nodesShowing = ({ project }: Doc, names: ReadonlySet<unknown>): SceneNode[] =>
  [...nodeIndex(project.nodes).values()].map(({ node }) => node).filter(({ frame }) => names.has(frame));

/** The names that Animates play, and the texts of parameters, which may be such names. */
function namesInBlocks({ project: { clips, machines = [] } }: Doc): Set<unknown> {
  const namesIn = (action: Action): unknown[] => {
    if (action.type === "Clip") return Object.values(action.params ?? {});
    if (action.type !== "Animate") return [];
    return action.frames.map((entry) => (typeof entry === "object" && "frame" in entry ? entry.frame : entry));
  };
  return new Set([
    ...machines.flatMap(({ states }) => states.flatMap(({ params = {} }) => Object.values(params))),
    ...clips.flatMap(({ params = {}, tracks }) => [
      ...Object.values(params),
      ...tracks.flatMap(({ action }) => [...walk(action)].flatMap(namesIn)),
    ]),
  ]);
}

function withFramesRenamed(doc: Doc, renamed: ReadonlyMap<unknown, string>): Doc {
  const rename = (action: Action): Action => {
    if (action.type !== "Animate") return action;
    const frames = action.frames.map((entry) =>
      typeof entry === "object" && "frame" in entry && renamed.has(entry.frame)
        ? { ...entry, frame: renamed.get(entry.frame)! }
        : (renamed.get(entry) ?? entry),
    );
    return frames.every((entry, index) => entry === action.frames[index]) ? action : { ...action, frames };
  };
  return mapTracks(doc, (track) => {
    const action = mapDeep(track.action, rename);
    return action === track.action ? track : { ...track, action };
  });
}

const frameAt = (name: string, x: number, y: number, { width: w, height: h }: Size): Frame => ({
  ...{ name, x, y, w, h, rotated: false },
  ...{ sourceW: w, sourceH: h, trimLeft: 0, trimTop: 0 },
});

/** `hero_1`, `hero_2` and so on, or `hero2_1` if another asset has one of those names. */
function framesOf(doc: Doc, id: string, { grid, cells }: Cut): Frame[] {
  const taken = new Set(assetsOf(doc).flatMap((asset) => (asset.id === id ? [] : [asset.id, ...frameNamesOf(asset)])));
  const stems = [id];
  while (cells.some((_, index) => taken.has(`${stems.at(-1)}_${index + 1}`))) stems.push(unusedName(id, stems));
  return cells.map(({ x, y }, index) => frameAt(`${stems.at(-1)}_${index + 1}`, x, y, grid));
}

/** All the frames in order, and each row, since a row is often one movement. */
function animationsOf(id: string, frames: Frame[], cells: Cell[]): Asset["animations"] {
  const rows = new Map(cells.map(({ row }): [number, Frame[]] => [row, []]));
  for (const [index, frame] of frames.entries()) rows.get(cells[index]!.row)!.push(frame);
  const runs = [...rows].map(([row, own]): [string, Frame[]] => [`${id} row ${row + 1}`, own]);
  const animations = [[id, frames] as const, ...(rows.size > 1 ? runs : [])]
    .filter(([, own]) => own.length > 1)
    .map(([name, own]) => ({ name, frames: own.map((frame) => frame.name), frameDuration: FRAME_DURATION }));
  return animations.length ? animations : undefined;
}

/** A sprite whose size was set for the whole image keeps the size of its pixels. A panel keeps its box. */
function showingCell(node: SceneNode, frame: Frame, image: Size): Partial<SceneNode> {
  const shrunk = (length: number | undefined, share: number): number | undefined =>
    length !== undefined && kindOf(node) === "sprite" ? tidyNumber(length * share) : length;
  const size = {
    width: shrunk(node.width, frame.w / image.width),
    height: shrunk(node.height, frame.h / image.height),
  };
  return { frame: frame.name, ...size } as Partial<SceneNode>;
}

const placeOf = ({ x, y, w, h }: Frame): string => [x, y, w, h].join();

/**
 * Cuts an image, or cuts it again. A cell that stays is followed to its new name. The whole image remains a frame for
 * as long as anything shows it. Also gives the frames that Animates play, and that are there no longer.
 */
export function cutImage(doc: Doc, id: string, cut: Cut): [Doc, string[]] {
  const asset = assetsOf(doc).find((each) => each.id === id);
  if (!asset) throw new Refusal(`There is no image "${id}"`);
  const frames = framesOf(doc, id, cut);
  const [first] = frames;
  if (!first) throw new Refusal("Every cell is empty.");
  const names = new Set(frames.map(({ name }) => name));
  const nameAt = new Map(frames.map((frame) => [placeOf(frame), frame.name]));
  const old = asset.frames?.filter(({ name }) => name !== id) ?? [];
  const moved = old.filter((frame) => (nameAt.get(placeOf(frame)) ?? frame.name) !== frame.name);
  const renamed = new Map<unknown, string>(moved.map((frame) => [frame.name, nameAt.get(placeOf(frame))!]));
  const lost = old.map(({ name }) => name).filter((name) => !names.has(name) && !renamed.has(name));

  let result = withFramesRenamed(doc, renamed);
  for (const node of nodesShowing(doc, new Set([...renamed.keys(), ...lost])))
    result = updateNode(result, node.id, { frame: renamed.get(node.frame) ?? first.name });
  const whole = nodesShowing(doc, new Set([id]));
  for (const node of cut.keepsWhole ? [] : whole)
    result = updateNode(result, node.id, showingCell(node, first, cut.image));

  const played = namesInBlocks(doc);
  const isWholeShown = played.has(id) || (cut.keepsWhole && whole.length > 0);
  const changes = {
    frames: isWholeShown ? [frameAt(id, 0, 0, cut.image), ...frames] : frames,
    animations: animationsOf(id, frames, cut.cells),
    editor: { ...asset.editor, grid: cut.grid },
  };
  const assets = assetsOf(doc).map((each) => (each === asset ? patched(asset, changes) : each));
  return [withAssets(result, assets), lost.filter((name) => played.has(name))];
}
