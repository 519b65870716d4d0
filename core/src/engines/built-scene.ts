import { hasOwn } from "../model/builtins.js";
import type { FullPose } from "../model/pose.js";
import type { ClipName, Names, SceneNode } from "../model/project.js";
import { newPose } from "../scene/index.js";
import { bind, type Engine, type PlayOptions, type SceneObjects } from "./bind.js";
import { BoundObject } from "./bound-object.js";
import { sortSiblings } from "./draw-order.js";
import { AT_PARENT, memoryOf, perObject } from "./driver.js";
import { originFor } from "./engine-binding.js";
import { type LoadedExport, picturesOf } from "./load.js";
import type { Playback } from "./playback.js";
import { type Builder, type SceneContext, View } from "./view.js";

/** An export's nodes as objects of an engine. */
export interface BuiltScene<Container, Target, N extends Names = Names> {
  /** Holds the top-level nodes. Its origin is the stage's top left corner. */
  readonly root: Container;
  /** A node's container. Its origin is the node's anchor. */
  node(id: N["node"]): Container;
  /** A node's live pose, in the file's units. What is written to it shows, `text` and Tween properties too. */
  pose(id: N["node"]): FullPose;
  /** Plays a clip, the first if none is named, from where the nodes are now and beside any that are playing. */
  play<C extends ClipName<N> = N["firstClip"]>(
    clip?: C,
    options?: PlayOptions<Target, N, C>,
  ): Playback<N, N["clips"][C]>;
  /** Stops every clip where it stands. */
  stop(): void;
  /** Stops every clip and puts the nodes back as the file has them. */
  reset(): void;
  /** Stops every clip and frees the objects and their textures. Destroying `root` does the same. */
  destroy(): void;
}

const shapesOf = perObject((_loaded: object) => new Map<string, HTMLCanvasElement>());

export function build<Target extends object, Container extends Target, Art, Texture, N extends Names>(
  engine: Engine<Target, Art>,
  builder: Builder<Target, Container, Texture>,
  loaded: LoadedExport<N>,
): BuiltScene<Container, Target, N> {
  const pictures = picturesOf(loaded);
  if (!pictures) throw new TypeError("a scene is built from what loadExport gives; await it first");
  const { project, stage } = loaded;
  const { driver } = engine;
  const context: SceneContext<Target, Container, Texture> = {
    driver,
    builder,
    pictures,
    shapes: shapesOf(loaded),
    smooth: !stage.pixelArt,
    held: new Set(),
  };
  const root = builder.newContainer("", undefined);
  const views = new Map<string, View<Target, Container, Texture>>();
  const add = (nodes: readonly SceneNode[] = [], parent: Container): void => {
    memoryOf(parent).origin = parent === root ? driver.originOf(stage) : AT_PARENT;
    for (const node of nodes) {
      const container = builder.newContainer(node.id, parent);
      views.set(node.id, new View(context, container, node));
      add(node.children, container);
    }
  };
  add(project.nodes, root);

  const objects: SceneObjects = { find: (id) => views.get(id)?.container, playing: new Set() };
  const poseOf: (object: Target) => FullPose = perObject((object) =>
    new BoundObject(engine, project.version, object, { id: "" }, originFor(engine, object, AT_PARENT)).livePose(() =>
      driver.isDestroyed(object) ? undefined : driver.childrenOf(object)?.map(poseOf),
    ),
  );
  let isDestroyed = false;
  const refresh = (): void => {
    for (const view of views.values()) view.refresh();
    sortSiblings();
  };
  const checkAlive = (): void => {
    if (isDestroyed) throw new Error("this scene has been destroyed");
  };

  const scene: BuiltScene<Container, Target, N> = {
    root,
    node(id) {
      checkAlive();
      const view = views.get(id);
      if (!view) throw new Error(`unknown node ${JSON.stringify(id)}`);
      return view.container;
    },
    pose: (id) => poseOf(scene.node(id)),
    play(clip, options) {
      checkAlive();
      return bind(engine, project, { ...options, clip }, objects);
    },
    stop() {
      for (const playback of objects.playing) playback.stop();
    },
    reset() {
      scene.stop();
      for (const { container, state } of views.values()) {
        const resting = newPose(state.node, project.version);
        const { pose } = memoryOf(container);
        for (const field in pose) if (!hasOwn(resting, field)) delete pose[field];
        Object.assign(poseOf(container), resting);
        state.isStale = true;
      }
      refresh();
    },
    destroy: () => builder.destroy(root),
  };

  builder.watch(root, refresh, () => {
    scene.stop();
    isDestroyed = true;
    for (const { container } of views.values()) builder.destroy(container);
    views.clear();
    for (const canvas of context.held) builder.textures.drop(canvas, context.held);
    context.held.clear();
  });
  scene.reset();
  return scene;
}
