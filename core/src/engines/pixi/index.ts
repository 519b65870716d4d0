// Plays exports in PixiJS 8.

import { type Application, Cache, type Container, Texture } from "pixi.js";
import type { ClipName, Names, Project } from "../../model/project.js";
import { type BindOptions, bind, type Engine } from "../bind.js";
import { animate, type BindAnimatorOptions } from "../bind-animator.js";
import { type BuiltScene as AnyBuiltScene, build, type PieceOptions, type SceneOptions } from "../built-scene.js";
import type { EngineAnimator } from "../clocked-animator.js";
import { copyEngine } from "../copies/drawer.js";
import { type LoadedExport, projectOf } from "../load.js";
import type { Playback } from "../playback.js";
import { builderFor } from "./builder.js";
import { clockOf } from "./clock.js";
import { copyRenderer } from "./copies.js";
import { driver } from "./driver.js";
import { exportedFrame } from "./frames.js";

export type { EngineAnimator } from "../clocked-animator.js";
export { type LoadedExport, loadExport } from "../load.js";
export type { Playback } from "../playback.js";

export type BuiltScene<N extends Names = Names> = AnyBuiltScene<Container, Container, N>;

const engineFor = (app: Pick<Application, "ticker">, source: object): Engine<Container, Texture> => ({
  driver,
  findArt(frame, object) {
    const cached: unknown = Cache.has(frame) && Cache.get(frame);
    return cached instanceof Texture ? cached : exportedFrame(source, frame, object);
  },
  clock: clockOf(app),
  copies: () => copyEngine(driver, copyRenderer, source),
});

/** Builds an export's nodes as containers, and adds them to the application's stage. */
export const buildScene = <N extends Names = Names>(
  app: Pick<Application, "stage" | "ticker" | "renderer">,
  loaded: LoadedExport<N>,
  options?: SceneOptions<N>,
): BuiltScene<N> => build(engineFor(app, loaded), builderFor(app), loaded, options);

/** Builds one node of an export with its children, its clips and its machines. Each piece plays by itself. */
export const buildPiece = <N extends Names = Names>(
  app: Pick<Application, "stage" | "ticker" | "renderer">,
  loaded: LoadedExport<N>,
  node: N["node"],
  options?: PieceOptions<Container, N>,
): BuiltScene<N> => build(engineFor(app, loaded), builderFor(app), loaded, options, `${node}`);

/** Gives containers of the game's own an animator, which starts the file's machines. */
export const bindAnimator = <N extends Names = Names>(
  app: Pick<Application, "ticker">,
  source: LoadedExport<N> | Project<N>,
  options: BindAnimatorOptions<Container, N>,
): EngineAnimator<N> => animate(engineFor(app, source), source, options);

/** Plays a clip on containers of the game's own. Frames come from Pixi's cache, or else from a loaded export. */
export const bindClip = <N extends Names = Names, C extends ClipName<N> = N["firstClip"]>(
  app: Pick<Application, "ticker">,
  source: LoadedExport<N> | Project<N>,
  options: BindOptions<Container, N, C>,
): Playback<N, N["clips"][C]> => bind(engineFor(app, source), projectOf(source), options);
