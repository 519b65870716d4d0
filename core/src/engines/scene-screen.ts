import { type Actor, findActor, indexNodes } from "../model/actor.js";
import { Layout, NO_SHIFT, type Shift } from "../model/layout.js";
import type { FullPose } from "../model/pose.js";
import type { Project } from "../model/project.js";
import type { Screen } from "../model/screen.js";
import { pinObject, shiftsGiven } from "../play/pins.js";
import { kindOf } from "../scene/figure.js";
import type { FigureOf } from "../scene/hit-areas.js";
import { type Driver, memoryOf, RADIANS } from "./driver.js";

interface Built<Target> {
  root: Target;
  find(id: string): Target | undefined;
  poseOf(object: Target): FullPose;
  figureOf: FigureOf;
  refresh(): void;
}

/** Fits a built scene to a screen, and keeps its pinned nodes where that screen has them. */
export class SceneScreen<Target extends object> {
  /** Undefined until the game gives a screen. */
  layout: Layout | undefined = undefined;
  private pinned: [Actor, Target][] = [];

  constructor(
    private readonly driver: Driver<Target>,
    private readonly nodes: Built<Target>,
    private readonly project: () => Project,
    /** The one node that is built, if it is a piece. */
    private readonly piece: string | undefined,
  ) {}

  /** Goes over to a screen, which is refused before anything has moved if it is no screen. */
  resize(screen: Screen): Layout {
    const isFirst = !this.layout;
    const layout = (this.layout = new Layout(this.project(), screen));
    if (isFirst) this.findPinned(layout);
    this.placeRoot(layout);
    for (const [actor, object] of this.pinned) this.pin(actor, object, layout.shiftOf(actor));
    return layout;
  }

  /** Call when the nodes have been put back as the file has them. */
  afterReset(): void {
    for (const [actor, object] of this.pinned) {
      shiftsGiven.delete(object);
      this.pin(actor, object, this.layout!.shiftOf(actor));
    }
  }

  /** Makes `change`, which takes in a new file, with the nodes where they would be without their pins. */
  aroundReload(change: () => void): void {
    const screen = this.layout?.screen;
    for (const [actor, object] of this.pinned) this.pin(actor, object, NO_SHIFT);
    change();
    this.layout = undefined;
    if (screen) this.resize(screen);
  }

  private findPinned(layout: Layout): void {
    this.pinned = [];
    for (const actor of indexNodes(this.project().nodes).values()) {
      const object = layout.pinOf(actor) && this.nodes.find(actor.id);
      if (object) this.pinned.push([actor, object]);
    }
  }

  private pin(actor: Actor, object: Target, shift: Shift): void {
    const { nodes } = this;
    const node = actor.node!;
    const pose = nodes.poseOf(object);
    const given = shiftsGiven.get(object) ?? NO_SHIFT;
    // A node that names no size has that of its art, but a text's follows its letters.
    const measured = (name: string): number | undefined =>
      (kindOf(node) !== "text" && nodes.figureOf(node.id)?.[name as "width"]) || undefined;
    const read = (name: string): unknown => {
      if (pose[name] === undefined) nodes.refresh();
      return pose[name] ?? measured(name);
    };
    pinObject(object, actor, shift, read, (name, value) => (pose[name] = value));
    for (const [index, name] of (["width", "height"] as const).entries())
      if (given[index + 2] && !shift[index + 2] && node[name] === undefined) pose[name] = undefined;
  }

  /** A piece goes where its node is in the whole scene, so its root stands in for the node's ancestors. */
  private placeRoot(layout: Layout): void {
    const { driver, piece } = this;
    const { root } = this.nodes;
    const { placement, up } = driver;
    const { scale, edges } = layout.fit;
    const actor = piece === undefined ? undefined : findActor(this.project().nodes, piece);
    const origin = memoryOf(root).origin!;
    const onStage = (right: number, above: number): [number, number] => {
      const point: [number, number] = [right - origin.x, above - origin.y * up];
      return actor ? layout.onStage(actor, point) : point;
    };
    const [[x, y], [a, b], [c, d]] = [onStage(0, 0), onStage(1, 0), onStage(0, 1)];
    const corner = driver.originOf(layout.screen!);
    placement.x.set(root, corner.x + (x - edges[0][0]) * scale);
    placement.y.set(root, corner.y + (y - edges[1][0]) * scale * up);
    const across = actor?.parent ? Math.hypot(a - x, b - y) : 1;
    const area = actor?.parent ? (a - x) * (d - y) - (b - y) * (c - x) : 1;
    placement.scaleX.set(root, scale * across);
    placement.scaleY.set(root, (scale * area) / across);
    if (actor?.parent) placement.rotation.set(root, Math.atan2(y - b, a - x) / RADIANS);
  }
}
