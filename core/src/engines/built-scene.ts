import type { ClipName, FullPose, Names, SceneNode } from "@actionline/core";
import { newPose } from "../scene/index.js";
import { AT_PARENT, bind, type Engine, type PlayOptions, Puppets } from "./bind.js";
import { memoryOf, perObject } from "./driver.js";
import { type LoadedExport, picturesOf } from "./load.js";
import type { Clock, Playback, Ticking } from "./playback.js";
import { type Builder, type Studio, View } from "./view.js";

/** An export's nodes as objects of an engine. */
export interface BuiltScene<Container, Target, N extends Names = Names> {
  /** Holds the top-level nodes. Its origin is the stage's top left corner. */
  readonly root: Container;
  /** A node's container. Its origin is the node's anchor. */
  node(id: N["node"]): Container;
  /** A node's live pose, in the file's units. What is written to it shows, `text` and Tween properties too. */
  pose(id: N["node"]): FullPose;
  /** Plays a clip, the first if none is named, from where the nodes are now and beside any that are playing. */
  play<C extends ClipName<N> = N["firstClip"]>(clip?: C, options?: PlayOptions<Target, N, C>): Playback<N>;
  /** Stops every clip where it stands. */
  stop(): void;
  /** Stops every clip and puts the nodes back as the file has them. */
  reset(): void;
  /** Stops every clip and frees the objects and their textures. Destroying `root` does the same. */
  destroy(): void;
}

const shapesOf = perObject((_loaded: object) => new Map<string, OffscreenCanvas>());

export function build<Target extends object, Container extends Target, Art, Texture, N extends Names>(
  engine: Engine<Target, Art>,
  builder: Builder<Target, Container, Texture>,
  loaded: LoadedExport<N>,
): BuiltScene<Container, Target, N> {
  const pictures = picturesOf(loaded);
  if (!pictures) throw new TypeError("a scene is built from what loadExport gives; await it first");
  const { project, stage } = loaded;
  const { driver } = engine;
  const studio: Studio<Target, Container, Texture> = {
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
      views.set(node.id, new View(studio, container, node));
      add(node.children, container);
    }
  };
  add(project.nodes, root);

  const playing = new Set<Ticking>();
  const clock: Clock = (listener) => {
    const leave = engine.clock(listener);
    playing.add(listener);
    return () => {
      playing.delete(listener);
      leave();
    };
  };
  const puppets = new Puppets(engine);
  const refresh = (): void => {
    for (const view of views.values()) view.refresh();
  };
  const checkAlive = (): void => {
    if (puppets.isReleased) throw new Error("this scene has been destroyed");
  };

  const scene: BuiltScene<Container, Target, N> = {
    root,
    node(id) {
      checkAlive();
      const view = views.get(id);
      if (!view) throw new Error(`unknown node ${JSON.stringify(id)}`);
      return view.container;
    },
    pose: (id) => puppets.adopt(scene.node(id)),
    play(clip, options) {
      checkAlive();
      const own = Object.fromEntries(Array.from(views, ([id, { container }]) => [id, container]));
      return bind({ ...engine, clock }, project, { ...options, clip, targets: { ...own, ...options?.targets } });
    },
    stop() {
      for (const playback of playing) playback.stop();
    },
    reset() {
      scene.stop();
      for (const { container, state } of views.values()) {
        const resting = newPose(state.node);
        const { pose } = memoryOf(container);
        for (const field in pose) if (!Object.hasOwn(resting, field)) delete pose[field];
        Object.assign(puppets.adopt(container), resting);
        state.isStale = true;
      }
      refresh();
    },
    destroy: () => builder.destroy(root),
  };

  builder.watch(root, refresh, () => {
    scene.stop();
    puppets.release();
    for (const { container } of views.values()) builder.destroy(container);
    views.clear();
    for (const canvas of studio.held) builder.textures.drop(canvas, studio.held);
    studio.held.clear();
  });
  scene.reset();
  return scene;
}
