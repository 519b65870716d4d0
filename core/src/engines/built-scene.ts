import { findActor, indexNodes } from "../model/actor.js";
import { refuse } from "../model/fault.js";
import { machinesOf } from "../model/machine.js";
import type { FullPose } from "../model/pose.js";
import type { ClipName, Names, Project, StringTable } from "../model/project.js";
import type { SafeArea } from "../model/screen.js";
import { unknownName } from "../model/suggest.js";
import { Wording } from "../model/wording.js";
import type { Runner } from "../play/clock.js";
import type { PointerEventName } from "../scene/pointer.js";
import { AnimatorHandle, type EngineAnimatorOptions } from "./animator-handle.js";
import { bind, bindingFor, type Engine, type PlayOptions, type SceneObjects } from "./bind.js";
import { startAnimator } from "./bind-animator.js";
import { ClockedAnimator, type EngineAnimator } from "./clocked-animator.js";
import { around, type Follower, followersOf } from "./followers.js";
import { type LoadedExport, picturesOf, reloadExport } from "./load.js";
import { excerptOf } from "./piece.js";
import { ClockedPlayback, type Playback } from "./playback.js";
import { SceneNodes } from "./scene-nodes.js";
import { ScenePointer } from "./scene-pointer.js";
import { SceneScreen } from "./scene-screen.js";
import type { Builder } from "./view.js";

/** Those of its animator, and one more. */
export interface SceneOptions<N extends Names = Names> extends EngineAnimatorOptions<N> {
  /** Called for all that the pointer does to a node that has signals, after the signal is sent. */
  onPointer?: (pointer: { node: N["node"]; event: PointerEventName }) => void;
}

/** Those of a scene, and where it goes. */
export interface PieceOptions<Container, N extends Names = Names> extends SceneOptions<N> {
  /** The engine's stage if left out. */
  parent?: Container;
}

/** An export's nodes as objects of an engine. */
export interface BuiltScene<Container, Target, N extends Names = Names> {
  /** Holds the top-level nodes. Its origin is the stage's top left corner, or for a piece its node's anchor at rest. */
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
  /**
   * Fits the whole stage into a screen, centred, by placing and scaling `root`, and applies the pins. Clips go on from
   * the same moment. A screen with no area, such as a hidden page has, changes nothing.
   */
  resize(width: number, height: number, safeArea?: SafeArea): void;
  /** What a text node says now: translated, and with its placeholders filled. */
  text(id: N["node"]): string;
  /** Changes the language, and the game's own translations. Clips play on, and `reset` and `reload` keep both. */
  setLanguage(language: string | undefined, strings?: StringTable): void;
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
  typedOptions?: PieceOptions<Container, N>,
  /** The one node to build. */
  piece?: string,
  /** The only machines to start. */
  only?: readonly string[],
): BuiltScene<Container, Target, N> {
  const loaded = typedExport as LoadedExport;
  if (!picturesOf(loaded)) throw new TypeError("a scene is built from what loadExport gives; await it first");
  const {
    onPointer,
    parent,
    screen: firstScreen,
    language,
    strings,
    ...options
  } = { ...(typedOptions as PieceOptions<Container>) };
  if (piece !== undefined && !findActor(loaded.project.nodes, piece))
    refuse(unknownName("node", piece, indexNodes(loaded.project.nodes).keys()));
  if (parent && (!engine.driver.isObject(parent) || engine.driver.isDestroyed(parent)))
    throw new TypeError("parent is not a living object of the engine");
  const wording = new Wording(loaded.project, { language, strings });
  // Texts show them at once, though the animator may start later.
  for (const [name, value] of Object.entries(options.params ?? {})) if (value !== undefined) wording.set(name, value);
  const nodes = new SceneNodes(engine, builder, loaded, wording, piece === undefined ? piece : { id: piece, parent });
  let excerpt = excerptOf(loaded.project, piece);
  const screen = new SceneScreen<Target>(engine.driver, nodes, () => excerpt.played, piece);
  /** The last play of each clip that has to do with the screen. One that has left a node past an edge keeps it there. */
  const onScreen = new Map<string, ClockedPlayback<object, unknown>>();
  const playing = new Set<Runner>();
  const objects: SceneObjects = {
    find: (id) => nodes.find(id),
    playing,
    wording,
    held: nodes.held,
    project: () => excerpt.played,
    layout: () => screen.layout,
  };
  let isDestroyed = false;
  const checkAlive = (): void => {
    if (isDestroyed) throw new Error("this scene has been destroyed");
  };

  // A game that was written before its file had machines plays their clips by hand, and must not find them playing already.
  let knowsAnimator = !!typedOptions || piece !== undefined;
  const byHand = new Set<string>();
  const isByHand = ({ name }: { name: string }): boolean => byHand.has(name) || only?.includes(name) === false;
  function animated(project = nodes.project): Project {
    return machinesOf(project).some(isByHand)
      ? { ...project, machines: machinesOf(project).filter((each) => !isByHand(each)) }
      : project;
  }
  const animator = new AnimatorHandle(
    (...settings) =>
      startAnimator(
        engine,
        animated(excerpt.played),
        bindingFor(engine, excerpt.played, {}, objects),
        settings,
        playing,
        excerpt.ids,
        screen.layout,
      ),
    options,
    true,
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
    for (const [name, playback] of onScreen) if (!playing.has(playback)) onScreen.delete(name);
    around(
      [animator, ...playbacks].map((each) => () => each.suspend()),
      () =>
        screen.aroundReload(() => {
          excerpt = excerptOf(loaded.project, piece);
          nodes.update();
        }),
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
      const playback = bind(engine, excerpt.played, { ...options, clip }, objects) as ClockedPlayback<object, unknown>;
      onScreen.delete(playback.source.name);
      if (playback.instance.clip.layout) onScreen.set(playback.source.name, playback);
      return playback;
    },
    resize(width, height, safeArea) {
      checkAlive();
      if (width === 0 || height === 0) return;
      const playbacks = [...new Set([...onScreen.values(), ...playing])].filter(
        (each) => each instanceof ClockedPlayback,
      );
      const resumes = playbacks.map((each) => each.beforeResize());
      const layout = screen.resize({ width, height, safeArea: safeArea && { ...safeArea } });
      animator.layOut(layout);
      for (const resume of resumes) resume(layout);
    },
    text: (id) => nodes.textOf(scene.node(id)),
    setLanguage(language, strings) {
      checkAlive();
      wording.setLanguage(language, strings);
      for (const each of [...playing])
        if (each instanceof ClockedPlayback || each instanceof ClockedAnimator) each.splitAgain();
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
      onScreen.clear();
      nodes.reset();
      screen.afterReset();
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
    if (firstScreen) scene.resize(firstScreen.width, firstScreen.height, firstScreen.safeArea);
  } catch (error) {
    scene.destroy();
    throw error;
  }
  return scene as never;
}
