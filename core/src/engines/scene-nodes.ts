import { indexNodes } from "../model/actor.js";
import { hasOwn } from "../model/builtins.js";
import type { FullPose } from "../model/pose.js";
import type { Project, SceneNode } from "../model/project.js";
import type { Wording } from "../model/wording.js";
import type { Metrics } from "../scene/art.js";
import type { FigureOf } from "../scene/hit-areas.js";
import { newPose } from "../scene/index.js";
import type { Pictures } from "../scene/kinds/kind.js";
import { lineStartsOf } from "../scene/kinds/text.js";
import type { Engine } from "./bind.js";
import { isInTemplate } from "./bound-copies.js";
import { BoundObject } from "./bound-object.js";
import { setOwnOrder, sortSiblings } from "./draw-order.js";
import { AT_PARENT, memoryOf, type Position, perObject } from "./driver.js";
import { originFor } from "./engine-binding.js";
import { type LoadedExport, picturesOf, shapesOf } from "./load.js";
import { excerptOf } from "./piece.js";
import { idsUnderMasks, SceneMasks } from "./scene-masks.js";
import { type Builder, type SceneContext, View } from "./view.js";

/** An engine rounds a number a little as it converts its units. */
const isSame = (one: unknown, other: unknown): boolean =>
  one === other || (typeof one === "number" && typeof other === "number" && Math.abs(one - other) < 1e-6);

/** The containers of a built scene, and what draws them. */
export class SceneNodes<Target extends object, Container extends Target, Art, Texture> {
  readonly root: Container;
  /** The version of the file that it shows. */
  project: Project;
  /**
   * A node that a reload has removed stays here, off the stage. The game may still ask for it, and an undo in the
   * editor brings it back with all that the game attached.
   */
  private readonly views = new Map<string, View<Target, Container, Texture>>();
  /** Where the file puts each container. The game may have moved it since. */
  private readonly homes = new Map<Container, Container | undefined>();
  /** That of the wording, when the texts were last drawn. */
  private revision = 0;
  private context: SceneContext<Target, Container, Texture>;
  private masks: SceneMasks<Target, Container, Texture> | undefined = undefined;
  private readonly boundTo: (object: Target) => BoundObject<Target, Art>;
  readonly poseOf: (object: Target) => FullPose;

  constructor(
    private readonly engine: Engine<Target, Art>,
    private readonly builder: Builder<Target, Container, Texture>,
    private readonly loaded: LoadedExport,
    private readonly wording: Wording,
    /** The one node to build, under a parent of the game's. */
    private readonly piece?: { id: string; parent: Container | undefined },
  ) {
    const { driver } = engine;
    this.project = excerptOf(loaded.project, piece?.id).shown;
    this.boundTo = perObject(
      (object) =>
        new BoundObject(engine, this.project.version, object, { id: "" }, originFor(engine, object, AT_PARENT)),
    );
    this.poseOf = perObject((object) =>
      this.boundTo(object).livePose(() =>
        driver.isDestroyed(object) ? undefined : driver.childrenOf(object)?.map(this.poseOf),
      ),
    );
    this.context = this.newContext();
    this.root = builder.newContainer("", piece?.parent);
    this.place(this.project.nodes, this.root);
    this.addMasks();
    wording.lineStarts = (text, { id }) => {
      const figure = this.views.get(id)?.figure;
      return figure ? lineStartsOf(text, figure, (this.context.pictures as Pictures<Metrics>).fonts) : [];
    };
  }

  textOf(container: Container): string {
    const { built, pose } = memoryOf(container);
    return this.wording.textOf(built!.node, pose);
  }

  private newContext(): SceneContext<Target, Container, Texture> {
    const { engine, builder, loaded } = this;
    const [pictures, shapes] = [picturesOf(loaded)!, shapesOf(loaded)];
    const { version, nodes } = this.project;
    return {
      driver: engine.driver,
      builder,
      pictures,
      shapes,
      version,
      underMasks: new Set(version > 1 ? idsUnderMasks(nodes) : []),
      isTemplate: (id) => isInTemplate(loaded.project, id),
      smooth: !loaded.stage.pixelArt,
      wording: this.wording,
      held: new Set(),
    };
  }

  private addMasks(): void {
    const { context, views, project } = this;
    this.masks?.destroy();
    this.masks = context.underMasks.size ? new SceneMasks(context, views, project.nodes) : undefined;
  }

  /** The canvases whose textures it frees when it is reloaded or destroyed. */
  readonly held = (): Set<HTMLCanvasElement> => this.context.held;

  find(id: string): Container | undefined {
    return this.views.get(id)?.container;
  }

  readonly figureOf: FigureOf = (id) => {
    const view = this.views.get(id);
    const { driver } = this.engine;
    if (!view || driver.isDestroyed(view.container) || !driver.parentOf(view.container)) return undefined;
    return { ...view.figure, pose: this.poseOf(view.container) };
  };

  private moveHome(container: Container, home: Container | undefined): void {
    const { driver } = this.engine;
    const old = this.homes.get(container);
    if (home !== old && !driver.isDestroyed(container) && (driver.parentOf(container) ?? undefined) === old)
      this.builder.setParent(container, home);
    this.homes.set(container, home);
  }

  /** A piece's node keeps the file's coordinates, which its clips count in, and rests at the root's own origin. */
  private origin(): Position {
    const { driver } = this.engine;
    const { x = 0, y = 0 } = this.project.nodes[0] ?? {};
    return this.piece ? { x: 0 - x, y: 0 - y * driver.up } : driver.originOf(this.loaded.stage);
  }

  /** Gives each node a new view, on the container that it has already if there is one. */
  private place(nodes: readonly SceneNode[] = [], parent: Container): void {
    const { engine, builder, views } = this;
    memoryOf(parent).origin = parent === this.root ? this.origin() : AT_PARENT;
    for (const node of nodes) {
      const container = this.find(node.id) ?? builder.newContainer(node.id, parent);
      if (engine.driver.isDestroyed(container)) continue;
      if (views.has(node.id)) this.moveHome(container, parent);
      else this.homes.set(container, parent);
      views.set(node.id, new View(this.context, container, node));
      this.place(node.children, container);
    }
  }

  /** The fields that are no longer as the file has them: the game's doing, or that of a clip that has ended. */
  private changesTo({ container, state: { node } }: View<Target, Container, Texture>): Partial<FullPose> {
    const resting: Record<string, unknown> = { ...node, ...newPose(node, this.project.version) };
    const fields = Object.keys({ ...memoryOf(container).pose, ...newPose(node, this.project.version) });
    const pose = this.poseOf(container);
    return Object.fromEntries(
      fields.filter((field) => !isSame(pose[field], resting[field])).map((field) => [field, pose[field]]),
    );
  }

  private rest({ container, state }: View<Target, Container, Texture>, changes?: Partial<FullPose>): void {
    const wanted = { ...newPose(state.node, this.project.version), ...changes };
    const { pose } = memoryOf(container);
    for (const field in pose) if (!hasOwn(wanted, field)) delete pose[field];
    Object.assign(this.poseOf(container), wanted);
    state.isStale = true;
  }

  reset(): void {
    this.wording.reset();
    for (const view of this.views.values()) this.rest(view);
  }

  /** Takes over the export's new contents. Containers stay, with whatever the game has done to them. */
  update(): void {
    const { engine, views, context: old, project: before } = this;
    const { driver } = engine;
    const living = [...views].filter(([, { container }]) => !driver.isDestroyed(container));
    const changes = new Map(living.map(([id, view]) => [id, this.changesTo(view)]));
    const project = (this.project = excerptOf(this.loaded.project, this.piece?.id).shown);
    this.wording.project = this.loaded.project;
    const [earlier, index] = [indexNodes(before.nodes), indexNodes(project.nodes)];
    for (const [id, view] of living) {
      view.clear();
      if (!index.has(id)) this.moveHome(view.container, undefined);
    }
    this.context = this.newContext();
    this.place(project.nodes, this.root);
    this.addMasks();
    this.reorder(before.nodes, project.nodes);
    for (const id of index.keys()) {
      const view = views.get(id)!;
      if (!view || driver.isDestroyed(view.container)) continue;
      this.reorder(earlier.get(id)?.node?.children, view.state.node.children);
    }
    for (const [id, view] of views) {
      if (driver.isDestroyed(view.container)) continue;
      // Version 1 has no names for these, so nothing could take them back later.
      if (project.version < before.version)
        Object.assign(this.poseOf(view.container), {
          flash: 0,
          saturation: 1,
          drawOrder: changes.get(id)?.drawOrder ?? 0,
        });
      this.boundTo(view.container).rebase(project.version, originFor(engine, view.container, AT_PARENT));
      this.rest(view, changes.get(id));
    }
    this.refresh();
    this.release(old);
  }

  private reorder(before: readonly SceneNode[] = [], nodes: readonly SceneNode[] = []): void {
    if (nodes.every(({ id }, index) => id === before[index]?.id)) return;
    const { driver } = this.engine;
    const containers = nodes.flatMap(({ id }) => this.find(id) ?? []);
    setOwnOrder(
      driver.placement.drawOrder,
      containers.filter((each) => !driver.isDestroyed(each) && driver.parentOf(each) === this.homes.get(each)),
    );
    if (containers[0]) this.builder.markReordered?.(containers[0]);
  }

  refresh(): void {
    if (this.revision !== this.wording.revision)
      for (const { figure, state } of this.views.values()) state.isStale ||= figure.kind === "text";
    this.revision = this.wording.revision;
    for (const view of this.views.values()) view.refresh();
    this.masks?.refresh();
    sortSiblings();
  }

  private release({ held }: SceneContext<Target, Container, Texture>): void {
    for (const canvas of held) this.builder.textures.drop(canvas, held);
    held.clear();
  }

  destroy(): void {
    this.masks?.destroy();
    for (const { container } of this.views.values()) this.builder.destroy(container);
    this.views.clear();
    this.homes.clear();
    this.release(this.context);
  }
}
