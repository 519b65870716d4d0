import { create } from "zustand";
import type { BlockId } from "../edits/blocks/blocks";
import { drivesPosition } from "../edits/blocks/positions";
import { frameRateOf } from "../edits/doc";
import { sameItems } from "../edits/same";
import { type Box, emitsAt } from "../layout/boxes";
import { boxOf } from "../layout/rows";
import { JobRunner } from "../preview/analysis/job-runner";
import { withoutAssets } from "../preview/analysis/portable";
import type { Dot } from "../preview/analysis/sample-path";
import type { Group } from "../preview/groups";
import { preview } from "./clock";
import { useDocument } from "./document";
import { useFile } from "./file";
import { currentRows } from "./rows";
import { useScreen } from "./screen";
import { useSelection } from "./selection";
import { useView } from "./view";

export interface MotionPath {
  node: string;
  /** The block whose part it is, if it is not the whole. */
  block: BlockId | undefined;
  dots: Dot[];
  /** Why the runtime gave no dots. */
  refusal: string | undefined;
}

export const useMotionPath = create<{ path: MotionPath | undefined }>(() => ({ path: undefined }));

export interface PathSubject {
  node: string;
  group: Group;
  /** The selected block, if it drives the position. */
  block: Box | undefined;
}

/** Whose path the selection asks for. */
export function pathSubject(): PathSubject | undefined {
  const { blocks, active, node: current, nodes } = useSelection.getState();
  const box = blocks.size === 1 && active !== undefined ? boxOf(useDocument.getState().doc, active) : undefined;
  // The paths of an Emit's copies are drawn with its handles.
  if (emitsAt(box).length) return undefined;
  const moves = box && (drivesPosition(box.action) || box.action.type === "Launch");
  const block = moves && !box.never && !box.off ? box : undefined;
  const node = box?.timing.node ?? current;
  if (node === undefined || nodes.size > 1 || useView.getState().mode !== "animate") return undefined;
  const group = preview.groupOf(node);
  return group && { node, group, block };
}

const runner = new JobRunner("path");
/** Which path is wanted, and what its shape depends on. */
let wanted: { identity: unknown[]; shape: unknown[] } = { identity: [], shape: [] };

function refresh(): void {
  const { doc } = useDocument.getState();
  const { node, group, block } = pathSubject() ?? {};
  const [from, to] = block ? [block.start, block.end] : [0, group ? currentRows().extent : 0];
  const identity = [useFile.getState().serial, doc.clipIndex, node, block?.id];
  const shape = [group, from, to, frameRateOf(doc)];
  const isSamePath = sameItems(identity, wanted.identity);
  if (isSamePath && sameItems(shape, wanted.shape)) return;
  wanted = { identity, shape };
  // An edit leaves the old dots until the new ones come, so that they do not flicker during a drag.
  if (!isSamePath) useMotionPath.setState({ path: undefined });
  if (node === undefined || !group) return runner.cancel();
  const project = withoutAssets(preview.projectOf(group));
  runner.run(() => [
    {
      question: { project, node, from, to, screen: group.screen },
      onDone({ answer: dots = [], refusal }) {
        if (sameItems(identity, wanted.identity))
          useMotionPath.setState({ path: { node, block: block?.id, dots, refusal } });
      },
    },
  ]);
}

/** Keeps `useMotionPath` up with the selection and the document. */
export function followMotionPath(): void {
  runner.start();
  // An edit changes these stores one after the other.
  for (const store of [useDocument, useSelection, useView, useFile, useScreen])
    store.subscribe(() => queueMicrotask(refresh));
}
