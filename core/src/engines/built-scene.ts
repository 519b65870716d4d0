import { machinesOf } from "../model/machine.js";
import type { FullPose } from "../model/pose.js";
import type { ClipName, Names, Project } from "../model/project.js";
import type { Runner } from "../play/clock.js";
import type { PointerEventName } from "../scene/pointer.js";
import { AnimatorHandle, type EngineAnimatorOptions } from "./animator-handle.js";
import { bind, bindingFor, type Engine, type PlayOptions, type SceneObjects } from "./bind.js";
import { startAnimator } from "./bind-animator.js";
import type { EngineAnimator } from "./clocked-animator.js";
import { around, type Follower, followersOf } from "./followers.js";
import { type LoadedExport, picturesOf, reloadExport } from "./load.js";
import { ClockedPlayback, type Playback } from "./playback.js";
import { SceneNodes } from "./scene-nodes.js";
import { ScenePointer } from "./scene-pointer.js";
import type { Builder } from "./view.js";

/** Those of its animator, and one more. */
export interface SceneOptions<N extends Names = Names> extends EngineAnimatorOptions<N> {
  /** Called for all that the pointer does to a node that has signals, after the signal is sent. */
  onPointer?: (pointer: { node: N["node"]; event: PointerEventName }) => void;
}

/** An export's nodes as objects of an engine. */
export interface BuiltScene<Container, Target, N extends Names = Names> {
  /** Holds the top-level nodes. Its origin is the stage's top left corner. */
  readonly root: Container;
  /** Plays the file's machines, and clips that interrupt one another. The pointer sends it the nodes' signals. */
  readonly animator: EngineAnimator<N>;
  /** A node's container. Its origin is the node's anchor. */
  node(id: N["node"]): Container;
  /** A node's live pose, in the file's units. What is written to it shows, `text` and Tween properties too. */
  pose(id: N["node"]): FullPose;
  /** Plays a clip, the first if none is named, from where the nodes are now and beside any that are playing. */
  play<C extends ClipName<N> = N["firstClip"]>(
    clip?: C,
    options?: PlayOptions<Target, N, C>,
  ): Playback<N, N["clips"][C]>;
  /** Stops every clip where it stands, and the animator until `reset`. */
  stop(): void;
  /** Stops every clip, puts the nodes back as the file has them, and starts the machines again. */
  reset(): void;
  /**
   * Loads the export again, from its address or from `source`, and goes on from the same moment. Every scene and
   * animator made from it follows. If that fails, the promise rejects and nothing has changed.
   */
  reload(source?: string | URL | object): Promise<void>;
  /** Stops every clip and frees the objects and their textures. Destroying `root` does the same. */
  destroy(): void;
}

export function build<Target extends object, Container extends Target, Art, Texture, N extends Names>(
  engine: Engine<Target, Art>,
  builder: Builder<Target, Container, Texture>,
  typedExport: LoadedExport<N>,
  typedOptions?: SceneOptions<N>,
): BuiltScene<Container, Target, N> {
  const loaded = typedExport as LoadedExport;
  if (!picturesOf(loaded)) throw new TypeError("a scene is built from what loadExport gives; await it first");
  const { onPointer, ...options } = { ...(typedOptions as SceneOptions) };
  const nodes = new SceneNodes(engine, builder, loaded);
  const playing = new Set<Runner>();
  const objects: SceneObjects = { find: (id) => nodes.find(id), playing, project: () => nodes.project };
  let isDestroyed = false;
  const checkAlive = (): void => {
    if (isDestroyed) throw new Error("this scene has been destroyed");
  };

  // A game that was written before its file had machines plays their clips by hand, and must not find them playing already.
  let knowsAnimator = !!typedOptions;
  const byHand = new Set<string>();
  const isByHand = ({ name }: { name: string }): boolean => byHand.has(name);
  function animated(): Project {
    const { project } = nodes;
    return byHand.size ? { ...project, machines: machinesOf(project).filter((each) => !isByHand(each)) } : project;
  }
  const animator = new AnimatorHandle(
    (...settings) =>
      startAnimator(engine, animated(), bindingFor(engine, nodes.project, {}, objects), settings, playing),
    options,
  );
  let isForgetting = false;
  const pointer = new ScenePointer(
    engine.driver,
    builder.input,
    nodes,
    (signal) => isForgetting || isDestroyed || animator.send(signal),
    (node, event) => isDestroyed || onPointer?.({ node, event }),
  );
  function startMachines(): void {
    if (machinesOf(nodes.project).length) animator.start();
    pointer.use(animated());
  }
  function takeOver(clip = nodes.project.clips[0]?.name): void {
    const machines = machinesOf(nodes.project).filter(({ states }) => states.some((state) => state.clip === clip));
    if (machines.every(isByHand)) return;
    const resume = animator.suspend();
    for (const { name } of machines) byHand.add(name);
    resume();
    pointer.use(animated());
  }

  const follower: Follower = () => () => {
    const playbacks = [...playing].filter((each) => each instanceof ClockedPlayback);
    around(
      [animator, ...playbacks].map((each) => () => each.suspend()),
      () => nodes.update(),
    );
    startMachines();
  };

  const scene: BuiltScene<Container, Target> = {
    root: nodes.root,
    get animator() {
      checkAlive();
      knowsAnimator = true;
      return animator;
    },
    node(id) {
      checkAlive();
      const container = nodes.find(id);
      if (!container) throw new Error(`unknown node ${JSON.stringify(id)}`);
      return container;
    },
    pose: (id) => nodes.poseOf(scene.node(id)),
    play(clip, options) {
      checkAlive();
      if (!knowsAnimator) takeOver(clip);
      return bind(engine, nodes.project, { ...options, clip }, objects);
    },
    stop() {
      for (const runner of playing) runner.stop();
    },
    reset() {
      if (isDestroyed) return;
      isForgetting = true;
      pointer.forget();
      isForgetting = false;
      animator.rewind();
      scene.stop();
      nodes.reset();
      startMachines();
      nodes.refresh();
    },
    async reload(source) {
      checkAlive();
      await reloadExport(loaded, source);
    },
    destroy: () => builder.destroy(nodes.root),
  };

  const draw = (): void => {
    pointer.frame();
    nodes.refresh();
  };
  builder.watch(nodes.root, draw, () => {
    scene.stop();
    isDestroyed = true;
    followersOf(loaded).delete(follower);
    pointer.destroy();
    nodes.destroy();
  });
  followersOf(loaded).add(follower);
  try {
    scene.reset();
  } catch (error) {
    scene.destroy();
    throw error;
  }
  return scene as never;
}
