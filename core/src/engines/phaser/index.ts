// Plays exports in Phaser 4.

import { type GameObjects, type Scene, Scenes, type Textures } from "phaser";
import type { ClipName, Names, Project } from "../../model/project.js";
import { type BindOptions, bind, type Engine } from "../bind.js";
import { animate, type BindAnimatorOptions } from "../bind-animator.js";
import { type BuiltScene as AnyBuiltScene, build, type PieceOptions, type SceneOptions } from "../built-scene.js";
import type { EngineAnimator } from "../clocked-animator.js";
import { copyEngine } from "../copies/drawer.js";
import { memoryOf, perObject } from "../driver.js";
import { EngineClock } from "../engine-clock.js";
import { type LoadedExport, projectOf } from "../load.js";
import type { Playback } from "../playback.js";
import { builderFor } from "./builder.js";
import { copyRendererFor } from "./copies.js";
import { driver, type Part } from "./driver.js";
import { exportedFrame } from "./frames.js";
import { preloaded } from "./preload.js";

export type { EngineAnimator } from "../clocked-animator.js";
export { type LoadedExport, loadExport } from "../load.js";
export type { Playback } from "../playback.js";
export { preloadExport } from "./preload.js";

/** A group has no pose, but a Stagger runs over its members. */
type Target = GameObjects.GameObject | GameObjects.Group;

export type BuiltScene<N extends Names = Names> = AnyBuiltScene<GameObjects.Container, Target, N>;

/** A key says nothing of its names, so callers write `bindClip<Names>`, and TypeScript then infers no second type for the clip. */
type OptionsOfAnyClip<N extends Names> = {
  [C in ClipName<N>]: BindOptions<Target, N, C> & (C extends N["firstClip"] ? unknown : { clip: C });
}[ClipName<N>];

const { UPDATE, SHUTDOWN, DESTROY } = Scenes.Events;

const clockOf = perObject(({ sys: { events }, time }: Scene): EngineClock => {
  const tick = (_now: number, delta: number): void => {
    clock.span = time.paused ? 0 : (delta * time.timeScale) / 1000;
    clock.frame();
  };
  const stop = (): void => clock.stopAll();
  const clock = new EngineClock(() => {
    events.on(UPDATE, tick).on(SHUTDOWN, stop).on(DESTROY, stop);
    return () => events.off(UPDATE, tick).off(SHUTDOWN, stop).off(DESTROY, stop);
  });
  return clock;
});

const engineFor = (scene: Scene, source: object): Engine<Part, Textures.Frame> => ({
  driver,
  findArt(frame, object) {
    const { sys } = scene;
    const sheet = (memoryOf(object).ownArt as Textures.Frame).texture;
    if (sheet.has(frame)) return sheet.get(frame);
    if (sys.textures.exists(frame)) return sys.textures.getFrame(frame);
    return exportedFrame(source, frame, object, sys.game);
  },
  clock: clockOf(scene),
  copies: () => copyEngine(driver, copyRendererFor(scene), source),
});

const resolved = <Source>(scene: Scene, source: Source | string): Source =>
  typeof source === "string" ? (preloaded(scene, source) as Source) : source;

/** Builds an export's nodes as containers, and adds them to the scene. `source` may be a key of `preloadExport`. */
export function buildScene<N extends Names = Names>(
  scene: Scene,
  source: LoadedExport<N> | string,
  options?: SceneOptions<N>,
): BuiltScene<N> {
  const loaded = resolved(scene, source);
  return build(engineFor(scene, loaded), builderFor(scene), loaded, options) as BuiltScene<N>;
}

/** Builds one node of an export with its children, its clips and its machines. Each piece plays by itself. */
export function buildPiece<N extends Names = Names>(
  scene: Scene,
  source: LoadedExport<N> | string,
  node: N["node"],
  options?: PieceOptions<GameObjects.Container, N>,
): BuiltScene<N> {
  const loaded = resolved(scene, source);
  const own = options as PieceOptions<GameObjects.Container & Part, N> | undefined;
  return build(engineFor(scene, loaded), builderFor(scene), loaded, own, `${node}`) as BuiltScene<N>;
}

/** Gives objects of the game's own an animator, which starts the file's machines. */
export function bindAnimator<N extends Names = Names>(
  scene: Scene,
  source: LoadedExport<N> | Project<N> | string,
  options: BindAnimatorOptions<Target, N>,
): EngineAnimator<N> {
  const found = resolved(scene, source);
  return animate(engineFor(scene, found), found, options as BindAnimatorOptions<Part, N>);
}

/** Plays a clip on objects of the game's own. Frames come from Phaser's textures, or else from a loaded export. */
export function bindClip<N extends Names = Names>(
  scene: Scene,
  source: LoadedExport<N> | Project<N> | string,
  options: OptionsOfAnyClip<N>,
): Playback<N, N["clips"][ClipName<N>]> {
  const found = resolved(scene, source);
  return bind(engineFor(scene, found), projectOf(found), options as BindOptions<Part, N>);
}
