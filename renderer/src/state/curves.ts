import { create } from "zustand";
import { sameItems } from "../edits/same";
import { timeAt } from "../layout/scale";
import { type Job, JobRunner } from "../preview/analysis/job-runner";
import { withoutAssets } from "../preview/analysis/portable";
import { withFirstCopies } from "../preview/copies";
import { type Curve, type CurveChoice, curvesOf } from "../preview/curves/curves";
import { type Plot, timesToSample } from "../preview/curves/plot";
import { gripsOf } from "../preview/curves/points";
import type { Group } from "../preview/groups";
import { preview } from "./clock";
import { useDocument } from "./document";
import { useFile } from "./file";
import { currentRows } from "./rows";
import { useSelection } from "./selection";
import { useValueGraph } from "./value-graph";
import { useView, useViewport } from "./view";

// What the value graph shows. A worker plays the clip, so that a slow one does not hold up the page.

interface Curves extends CurveChoice {
  /** By the curve's key. A text says why the runtime gave no values. */
  plots: ReadonlyMap<string, Plot | string>;
  /** Some plots are older than the document or the view. */
  isBusy: boolean;
}

const NO_CURVES: Curves = { curves: [], leftOut: 0, plots: new Map(), isBusy: false };

export const useCurves = create<Curves>(() => NO_CURVES);

const runner = new JobRunner("curves");
/** Which clip the plots are of, and all that their shapes depend on. */
let wanted: { clip: unknown[]; shape: unknown[] } = { clip: [], shape: [] };

function groupsByNode(): Map<string, Group> {
  const groups = new Map<string, Group>();
  for (const group of preview.groups.values()) for (const { id } of group.nodes) groups.set(id, group);
  return groups;
}

function jobsFor(curves: Curve[], groups: ReadonlyMap<string, Group>): Job<"curves">[] {
  const [{ doc }, scale, asked] = [useDocument.getState(), useViewport.getState(), wanted];
  const answers = new Map<string, Plot | string>();
  return curves.map((curve) => {
    const grips = gripsOf(doc, curve, timeAt(scale, 0), timeAt(scale, scale.width));
    const times = timesToSample(scale, currentRows().duration, grips);
    const { node, property, emit } = curve;
    const whole = withoutAssets(preview.projectOf(groups.get(node)!));
    const project = emit === undefined ? whole : withFirstCopies(whole, emit, 1);
    return {
      question: { project, node, property, times, isCopy: emit !== undefined },
      onDone({ answer, refusal }) {
        answers.set(curve.key, answer ? { ...grips, curve, times, values: answer } : refusal);
        // All at once, so that the graph is drawn once and its axes fit all curves.
        if (answers.size === curves.length && sameItems(asked.clip, wanted.clip))
          useCurves.setState({ plots: answers, isBusy: asked !== wanted });
      },
    };
  });
}

function refresh(): void {
  const { doc } = useDocument.getState();
  const { blocks, nodes, node } = useSelection.getState();
  const { zoom, origin, width } = useViewport.getState();
  const { hidden } = useValueGraph.getState();
  const clip = [useFile.getState().serial, doc.clipIndex];
  const shape = [preview.groups, blocks, nodes, node, hidden, zoom, origin, width];
  const isSameClip = sameItems(clip, wanted.clip);
  if (isSameClip && sameItems(shape, wanted.shape)) return;
  wanted = { clip, shape };
  const groups = groupsByNode();
  const choice = curvesOf(doc, groups, blocks, nodes.size || node === undefined ? nodes : new Set([node]));
  const shown = choice.curves.filter(({ key }) => !hidden.has(key));
  // An edit leaves the old plots until the new ones come, so that they do not flicker during a drag.
  useCurves.setState({ ...choice, isBusy: shown.length > 0, ...(!isSameClip && { plots: new Map() }) });
  runner.run(() => jobsFor(shown, groups));
}

/** Keeps `useCurves` up with the selection, the document and the view. Returns what stops that. */
export function followCurves(): () => void {
  let isFollowing = true;
  // An edit changes these stores one after the other.
  const stops = [useDocument, useSelection, useView, useViewport, useFile, useValueGraph].map((store) =>
    store.subscribe(() => queueMicrotask(() => isFollowing && refresh())),
  );
  runner.start();
  refresh();
  return () => {
    isFollowing = false;
    for (const stop of stops) stop();
    runner.cancel();
    wanted = { clip: [], shape: [] };
    useCurves.setState(NO_CURVES);
  };
}
