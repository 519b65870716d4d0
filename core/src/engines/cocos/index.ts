// Plays clips on the nodes of Cocos Creator 3.

import { type Node, Sprite, type SpriteFrame } from "cc";
import type { ClipName, Names, Project } from "../../model/project.js";
import { type BindOptions, bind } from "../bind.js";
import { animate, type BindAnimatorOptions } from "../bind-animator.js";
import type { EngineAnimator } from "../clocked-animator.js";
import type { Playback } from "../playback.js";
import { clock } from "./clock.js";
import { driver } from "./driver.js";

export type { EngineAnimator } from "../clocked-animator.js";
export type { Playback } from "../playback.js";

/** Creator names a frame after its file, without the extension. */
const finderIn = (frames: readonly SpriteFrame[]) => (name: string, node: Node) => {
  const named = (wanted: string): SpriteFrame | undefined =>
    frames.find((frame) => frame.name === wanted) ??
    node.getComponent(Sprite)?.spriteAtlas?.getSpriteFrame(wanted) ??
    undefined;
  return named(name) ?? named(name.replace(/\.\w+$/, ""));
};

/** Plays a clip on nodes of the game's own. Frames come from `frames`, or else from each sprite's atlas. */
export const bindClip = <N extends Names = Names, C extends ClipName<N> = N["firstClip"]>(
  project: Project<N>,
  options: BindOptions<Node, N, C> & { frames?: readonly SpriteFrame[] },
): Playback<N, N["clips"][C]> => bind({ driver, clock, findArt: finderIn(options.frames ?? []) }, project, options);

/** Gives nodes of the game's own an animator, which starts the file's machines. */
export const bindAnimator = <N extends Names = Names>(
  project: Project<N>,
  { frames = [], ...options }: BindAnimatorOptions<Node, N> & { frames?: readonly SpriteFrame[] },
): EngineAnimator<N> => animate({ driver, clock, findArt: finderIn(frames) }, project, options);
