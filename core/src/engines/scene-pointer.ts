// Brings the page's pointers to a built scene.
import type { Project } from "../model/project.js";
import type { FigureOf } from "../scene/hit-areas.js";
import { type PointerEventName, PointerSignals, type StagePoint } from "../scene/pointer.js";
import { type Driver, memoryOf, type Position, perObject } from "./driver.js";
import { reportFault } from "./followers.js";

/** How one engine takes input. A `point` is in the window's pixels. */
export interface Input<Target> {
  canvas: HTMLCanvasElement;
  /** In the container's own space. Undefined while the engine would give that container no input. */
  toLocal(container: Target, point: Position): Position | undefined;
  /** The game's own interactive objects at a point. */
  interactiveAt(point: Position): readonly Target[];
  /** For an engine with several stages: the place of an object's among them, from the back. */
  stageOf?(object: Target): number;
}

interface Shown<Target> {
  root: Target;
  project: Project;
  figureOf: FigureOf;
}

const scenesOn = perObject((_canvas: HTMLCanvasElement) => new Set<ScenePointer<never>>());

/** Of two paths from the stage, whether the first leads to something that is drawn later and is no part of the other. */
function isInFront(path: number[], other: number[]): boolean {
  const fork = path.findIndex((place, depth) => place !== other[depth]);
  return path[fork]! > other[fork]!;
}

/** Signals are sent as a frame is rendered too, where throwing would stop the game. */
const reporting =
  <Args extends unknown[]>(call: (...args: Args) => void) =>
  (...args: Args): void => {
    try {
      call(...args);
    } catch (error) {
      reportFault(error);
    }
  };

export class ScenePointer<Target extends object> {
  private readonly signals: PointerSignals;
  /** Undefined for one that has left the canvas. */
  private readonly points = new Map<number, Position | undefined>();
  private readonly pressing = new Set<number>();
  private stopListening: (() => void) | undefined = undefined;

  constructor(
    private readonly driver: Driver<Target>,
    private readonly input: () => Input<Target>,
    private readonly scene: Shown<Target>,
    send: (signal: string) => void,
    hear: (node: string, event: PointerEventName) => void,
  ) {
    this.signals = new PointerSignals(scene.project, scene.figureOf, reporting(send), reporting(hear));
  }

  /** It listens only once the file has signals. */
  use(project: Project): void {
    this.signals.use(project);
    if (this.signals.isNeeded) this.stopListening ??= this.listen();
  }

  private listen(): () => void {
    const { canvas } = this.input();
    const page = canvas.ownerDocument;
    const onEvent = (event: Event): void => this.handle(event as PointerEvent, event.composedPath()[0] === canvas);
    const heard = [
      ...["pointermove", "pointerdown", "pointerleave"].map((type) => [canvas, type] as const),
      ...["pointerup", "pointercancel"].map((type) => [page, type] as const),
    ];
    for (const [target, type] of heard) target.addEventListener(type, onEvent, true);
    scenesOn(canvas).add(this as never);
    return () => {
      for (const [target, type] of heard) target.removeEventListener(type, onEvent, true);
      scenesOn(canvas).delete(this as never);
    };
  }

  private handle(
    { type, pointerId: id, pointerType, buttons, clientX, clientY }: PointerEvent,
    isOnCanvas: boolean,
  ): void {
    const { signals, points, pressing } = this;
    const isOff = !isOnCanvas || type === "pointerleave";
    points.set(id, isOff ? undefined : { x: clientX, y: clientY });
    const at = this.reach(points.get(id));
    if (type === "pointerdown" && buttons & 1) {
      pressing.add(id);
      signals.down(id, at);
    } else if (type === "pointerup" && pressing.delete(id)) signals.up(id, at);
    // The release was never heard of, as when a menu or another window took it.
    else if (!(buttons & 1) && pressing.delete(id)) signals.remove(id);
    else if (type !== "pointercancel") signals.move(id, at);
    const hasLifted = type === "pointerup" && pointerType === "touch";
    if (type !== "pointercancel" && !hasLifted && (pressing.has(id) || !isOff)) return;
    signals.remove(id);
    points.delete(id);
    pressing.delete(id);
  }

  /** Nodes move under a pointer that is still. */
  frame(): void {
    if (!this.points.size) return;
    if (!this.isShown(this.scene.root)) return this.forget();
    for (const [id, point] of this.points) this.signals.move(id, this.reach(point));
  }

  private isShown(object: Target): boolean {
    const { driver } = this;
    const { visible, opacity } = driver.placement;
    const parent = driver.parentOf(object) as Target | undefined;
    return (
      !driver.isDestroyed(object) && visible.get(object) && opacity.get(object) > 0 && (!parent || this.isShown(parent))
    );
  }

  private onStage(point: Position): StagePoint | undefined {
    const { driver } = this;
    const { root } = this.scene;
    const local = this.isShown(root) ? this.input().toLocal(root, point) : undefined;
    const origin = memoryOf(root).origin!;
    return local && [local.x - origin.x, (local.y - origin.y) * driver.up];
  }

  /** The point on the stage, unless something in front of the scene takes the pointer there. */
  private reach(point: Position | undefined): StagePoint | undefined {
    const at = point && this.onStage(point);
    // With a hundred pieces on the stage, only the one under the pointer need ask the others.
    if (!at || this.signals.nodeAt(at) === undefined) return at;
    const input = this.input();
    const others = [...(scenesOn(input.canvas) as Set<unknown> as Set<this>)].filter((other) => other !== this);
    const own = this.pathOf(this.scene.root);
    const isBefore = (object: Target): boolean => isInFront(this.pathOf(object), own);
    const takes = (other: this): boolean => {
      const there = other.onStage(point);
      return !!there && other.signals.nodeAt(there) !== undefined && isBefore(other.scene.root);
    };
    return input.interactiveAt(point).some(isBefore) || others.some(takes) ? undefined : at;
  }

  private pathOf(object: Target): number[] {
    const { driver } = this;
    const parent = driver.parentOf(object) as Target | undefined;
    const above = parent ? this.pathOf(parent) : [this.input().stageOf?.(object) ?? 0];
    return [...above, driver.placement.drawOrder.listOf(object)?.indexOf(object) ?? 0];
  }

  /** Ends every visit and press. A pointer that is still over a node comes to it afresh with the next frame. */
  forget(): void {
    for (const id of this.points.keys()) this.signals.remove(id);
    this.pressing.clear();
  }

  destroy(): void {
    this.stopListening?.();
    this.points.clear();
  }
}
