import { DrawList } from "@actionline/core/scene";
import { frameRateOf } from "../../edits/doc";
import type { Matrix } from "../../edits/nodes/matrix";
import { sameItems } from "../../edits/same";
import { Preview } from "../../preview/preview";
import { paint } from "../../scene/paint";
import { arrange, type Placed, type Scene, sceneOf } from "../../scene/scene";
import { clock, isAudible, preview } from "../../state/clock";
import { useDocument } from "../../state/document";
import { currentScene, selectedNodes } from "../../state/scene";
import { currentScreen } from "../../state/screen";
import { useSelection } from "../../state/selection";

/** Steps from the playhead, the nearest first. */
const STEPS = [1, -1, 2, -2, 3, -3];
const STEP_SECONDS = 0.1;
/** Copies that are not made by then wait for the next frame, so that six slow seeks never run back to back. */
const BUDGET_MS = 50;

const lineageOf = (item: Placed | undefined): string[] => (item ? [item.node.id, ...lineageOf(item.parent)] : []);

/** The selected nodes, or else all that move, with their descendants. */
function chosenIn(scene: Scene): Placed[] {
  const selected = selectedNodes().map(({ node }) => node.id);
  const roots = new Set(selected.length ? selected : preview.poses.keys());
  // What the runtime has refused stands still on the stage, and would only be refused again.
  const refused = new Set(preview.failures().flatMap(({ node }) => preview.groupOf(node)!.nodes.map(({ id }) => id)));
  return scene.inTree.filter((item) => {
    const lineage = lineageOf(item);
    return lineage.some((id) => roots.has(id)) && !lineage.some((id) => refused.has(id));
  });
}

/** Faint copies of the selected nodes, or of all that move: red before the playhead and green after it. */
export class OnionSkin {
  /** It has players of its own, since seeking the main ones would skip their events. */
  private readonly preview = new Preview();
  private madeFor: unknown[] = [];
  private scene!: Scene;
  private chosen: Placed[] = [];
  private time = 0;
  /** For as many of `STEPS` as are done at `time`. */
  private copies: DrawList[] = [];

  constructor(private readonly redraw: () => void) {}

  draw(context: CanvasRenderingContext2D, view: Matrix): void {
    const now = currentScene();
    const inputs = [now, useSelection.getState(), preview.failures().length];
    const isCurrent = sameItems(inputs, this.madeFor);
    if (!isCurrent) this.prepare(now);
    if (!isCurrent || this.time !== clock.time) this.copies = [];
    this.madeFor = inputs;
    this.time = clock.time;
    const deadline = performance.now() + BUDGET_MS;
    for (const step of STEPS.slice(this.copies.length)) {
      this.copies.push(this.copiesAt(step, now));
      if (performance.now() > deadline) break;
    }
    if (this.copies.length < STEPS.length) this.redraw();
    for (const copies of this.copies.toReversed()) paint(context, copies, view);
  }

  /** Plays only the groups that move the chosen nodes. */
  private prepare(now: Scene): void {
    const { doc } = useDocument.getState();
    const chosen = chosenIn(now);
    const movers = new Set(chosen.flatMap(lineageOf));
    const groups = [...preview.groups.values()].filter(({ nodes }) => nodes.some(({ id }) => movers.has(id)));
    const targets = new Set(groups.flatMap(({ tracks }) => tracks.map(({ target }) => target)));
    this.preview.update(doc, (node) => targets.has(node) && isAudible(node), currentScreen());
    this.scene = sceneOf(doc.project, this.preview.poses, now.pictures, currentScreen(), now.inTree[0]?.wording);
    this.chosen = chosen.map(({ node }) => this.scene.byId.get(node.id)!);
  }

  private copiesAt(step: number, now: Scene): DrawList {
    const frameRate = frameRateOf(useDocument.getState().doc);
    const time = this.time + (step * Math.max(1, Math.round(STEP_SECONDS * frameRate))) / frameRate;
    if (time < -1e-9) return new DrawList();
    this.preview.seek(Math.max(0, time));
    arrange(this.scene);
    // A copy that lies exactly on the node would only discolour it.
    const moved = this.chosen.filter(({ node, matrix, pose }) => {
      const current = now.byId.get(node.id)!;
      return (
        pose.frame !== current.pose.frame ||
        (["a", "b", "c", "d", "e", "f"] as const).some((key) => Math.abs(matrix[key] - current.matrix[key]) > 1e-3)
      );
    });
    for (const item of moved) {
      item.alpha *= 0.5 - 0.12 * Math.abs(step);
      item[step < 0 ? "green" : "red"] *= 0.45;
      item.blue *= 0.45;
    }
    const wanted = new Set<unknown>(moved);
    return new DrawList((item) => wanted.has(item)).addAll(this.scene.roots);
  }
}
