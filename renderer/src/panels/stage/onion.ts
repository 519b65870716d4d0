import { frameRateOf } from "../../edits/doc";
import type { Matrix } from "../../edits/matrix";
import { Preview } from "../../preview/preview";
import { paint } from "../../scene/paint";
import { arrange, type Scene, sceneOf } from "../../scene/scene";
import { clock, isAudible, preview } from "../../state/clock";
import { useDocument } from "../../state/document";
import { currentScene, selectedNodes } from "../../state/scene";

/** Steps from the playhead, the faintest first. */
const STEPS = [-3, 3, -2, 2, -1, 1];
const STEP_SECONDS = 0.1;

/** Faint copies of the selected nodes, or of all that move: red before the playhead and green after it. */
export class OnionSkin {
  /** It has players of its own, since seeking the main ones would skip their events. */
  private readonly preview = new Preview();
  private madeFor: Scene | undefined;
  private scene!: Scene;

  draw(context: CanvasRenderingContext2D, view: Matrix): void {
    const { doc } = useDocument.getState();
    const now = currentScene();
    if (this.madeFor !== now) {
      this.preview.update(doc, isAudible);
      this.scene = sceneOf(doc.project, this.preview.poses, now.pictures);
      this.madeFor = now;
    }
    const { scene } = this;
    const selected = selectedNodes().map(({ node }) => node.id);
    const roots = (selected.length ? selected : [...preview.poses.keys()]).map((id) => scene.byId.get(id)!);
    const chosen = new Set(roots);
    const items = scene.placed.filter(
      (item) => chosen.has(item) || (item.parent && chosen.has(item.parent) && chosen.add(item)),
    );
    const gap = Math.max(1, Math.round(STEP_SECONDS * frameRateOf(doc))) / frameRateOf(doc);
    for (const step of STEPS.filter((each) => clock.time + each * gap > -1e-9)) {
      this.preview.seek(Math.max(0, clock.time + step * gap));
      arrange(scene);
      // A copy that lies exactly on the node would only discolour it.
      const moved = items.filter(({ node, matrix, pose }) => {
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
      paint(context, moved, view);
    }
  }
}
