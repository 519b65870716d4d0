import { type CopyBatch, createPlayer, type FullPose, type Project, type Screen } from "@actionline/core";
import { COPY_INDEX, propertyOf } from "@actionline/core/scene";
import { type BlockId, idOf, mapDeep } from "../edits/blocks/blocks";
import { emitsAround, find } from "../edits/blocks/locate";
import { builtinsIn, typicalIn } from "../edits/blocks/values";
import { playOptionsOf } from "../edits/texts/text-options";
import { isEased } from "../layout/retime";
import { boxOf } from "../layout/rows";
import { batchOf } from "./analysis/first-copy";
import type { Spot } from "./path-points";

// Reads the first few copies of one Emit off the runtime, for the stage's paths and the value graph.

/** The first clip with no other Emit than this one and those around it, and with no more copies than are asked for. */
export function withFirstCopies(project: Project, id: BlockId, most: number): Project {
  const spot = find({ project, clipIndex: 0 }, id);
  const outer = new Set(spot && emitsAround(spot).map(({ action }) => idOf(action)));
  const clips = project.clips.map((clip) => ({
    ...clip,
    tracks: clip.tracks.map((track) => ({
      ...track,
      action: mapDeep(track.action, (action) => {
        if (action.type !== "Emit") return action;
        // A disabled block keeps its time and its random draws.
        if (idOf(action) !== id && !outer.has(idOf(action))) return { ...action, disabled: true };
        const count = action.count === undefined ? Infinity : typicalIn(clip.params, action.count);
        const wanted = idOf(action) === id ? most : 1;
        // Fewer copies would change what `count` means to them, or the time that an ease bends.
        const matters =
          builtinsIn(action.child).includes("count") ||
          boxOf({ project, clipIndex: 0 }, idOf(action))?.children.some(isEased);
        return count > wanted && !matters ? { ...action, count: wanted } : action;
      }),
    })),
  }));
  return { ...project, clips };
}

type Transform = Pick<FullPose, "x" | "y" | "rotation" | "scaleX" | "scaleY">;

function transformOfFirst({ cells, offsets }: CopyBatch): Transform {
  const pose = ["x", "y", "rotation", "scaleX", "scaleY"].map((name) => [
    name,
    cells[offsets[0]! + propertyOf(name).index],
  ]);
  return Object.fromEntries(pose);
}

const [PATHS, STEPS] = [8, 96];
/** Where the count could not be lowered, more would make each move of a handle slow. */
const MOST_ALIVE = 3000;
/** Seconds of a copy that never ends. */
const ENDLESS = 4;

export interface CopyPaths {
  /** In the pixels that the copies' x and y are in. */
  paths: Spot[][];
  /** For an Emit inside another: the first outer copy, as the Emit starts. */
  emitter: Transform | undefined;
}

export function copyPaths(whole: Project, id: BlockId, screen?: Screen): CopyPaths {
  const project = withFirstCopies(whole, id, PATHS);
  const { start, end, children, timing } = boxOf({ project, clipIndex: 0 }, id)!;
  const player = createPlayer(project, { ...playOptionsOf(project), screen });
  const [x, y] = [propertyOf("x").index, propertyOf("y").index];
  const paths: Spot[][] = Array.from({ length: PATHS }, () => []);
  let emitter: Transform | undefined;
  const span = end < Infinity ? end - start : ENDLESS;
  for (let step = 0; step <= STEPS && children.length; step++) {
    // Just inside both ends, where the first copy is born and the last is still alive.
    player.seek(start + span * Math.min(Math.max(step / STEPS, 1e-5), 1 - 1e-5));
    const batch = batchOf(player, timing.parts[0]!.node);
    if (!batch) continue;
    const { cells, offsets, count, outer } = batch;
    if (outer?.count) emitter ??= transformOfFirst(outer);
    if (count > MOST_ALIVE) return { paths: [], emitter };
    for (const at of offsets.subarray(0, Math.min(count, PATHS)))
      paths[cells[at + COPY_INDEX]!]?.push([cells[at + x]!, cells[at + y]!]);
  }
  return { paths, emitter };
}
