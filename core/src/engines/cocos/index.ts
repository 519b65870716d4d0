// Plays exports in Cocos Creator 3.

import type { Node, SpriteFrame } from "cc";
import type { ClipName, Names, Project } from "../../model/project.js";
import { type BindOptions, bind } from "../bind.js";
import { animate, type BindAnimatorOptions } from "../bind-animator.js";
import type { SceneOptions } from "../built-scene.js";
import type { EngineAnimator } from "../clocked-animator.js";
import { type LoadedExport, projectOf } from "../load.js";
import type { Playback } from "../playback.js";
import { type BuiltScene, buildIn, engineFor } from "./adapter.js";

export type { EngineAnimator } from "../clocked-animator.js";
export type { LoadedExport } from "../load.js";
export type { Playback } from "../playback.js";
export type { BuiltScene } from "./adapter.js";
export { ActionlinePlayer } from "./component.js";
export { loadExport } from "./load.js";

/** Builds an export's nodes in `parent`, a Canvas or a node inside one. The stage's middle is at its origin. */
export const buildScene = <N extends Names = Names>(
  parent: Node,
  loaded: LoadedExport<N>,
  options?: SceneOptions<N>,
): BuiltScene<N> => buildIn(parent, loaded, options);

/** Builds one node of an export with its children, its clips and its machines. Each piece plays by itself. */
export const buildPiece = <N extends Names = Names>(
  parent: Node,
  loaded: LoadedExport<N>,
  node: N["node"],
  options?: SceneOptions<N>,
): BuiltScene<N> => buildIn(parent, loaded, options, `${node}`);

/** Plays a clip on nodes of the game's own. Frames come from `frames`, or else from each sprite's atlas. */
export const bindClip = <N extends Names = Names, C extends ClipName<N> = N["firstClip"]>(
  source: LoadedExport<N> | Project<N>,
  options: BindOptions<Node, N, C> & { frames?: readonly SpriteFrame[] },
): Playback<N, N["clips"][C]> => bind(engineFor(source, options.frames), projectOf(source), options);

/** Gives nodes of the game's own an animator, which starts the file's machines. */
export const bindAnimator = <N extends Names = Names>(
  source: LoadedExport<N> | Project<N>,
  { frames, ...options }: BindAnimatorOptions<Node, N> & { frames?: readonly SpriteFrame[] },
): EngineAnimator<N> => animate(engineFor(source, frames), source, options);
