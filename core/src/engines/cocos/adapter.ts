import { type Node, Sprite, type SpriteFrame } from "cc";
import type { Names } from "../../model/project.js";
import type { Engine } from "../bind.js";
import { type BuiltScene as AnyBuiltScene, build, type SceneOptions } from "../built-scene.js";
import { copyEngine } from "../copies/drawer.js";
import type { LoadedExport } from "../load.js";
import { SceneBuilder } from "./builder.js";
import { clock } from "./clock.js";
import { copyRenderer } from "./copies.js";
import { driver } from "./driver.js";

export type BuiltScene<N extends Names = Names> = AnyBuiltScene<Node, Node, N>;

/**
 * `source` is a loaded export or a bare project. Frames come from `frames`, or else from each sprite's atlas.
 * Creator names one after its file, without the extension.
 */
export function engineFor(source: object, frames: readonly SpriteFrame[] = []): Engine<Node, SpriteFrame | null> {
  function findArt(name: string, node: Node | undefined): SpriteFrame | undefined {
    const named = (wanted: string): SpriteFrame | undefined =>
      frames.find((frame) => frame?.name === wanted) ??
      node?.getComponent(Sprite)?.spriteAtlas?.getSpriteFrame(wanted) ??
      undefined;
    return named(name) ?? named(name.replace(/\.\w+$/, ""));
  }
  return { driver, clock, findArt, copies: () => copyEngine(driver, copyRenderer(findArt), source) };
}

export function buildIn<N extends Names>(
  parent: Node,
  loaded: LoadedExport<N>,
  options: SceneOptions<N> | undefined,
  piece?: string,
  machines?: readonly string[],
): BuiltScene<N> {
  if (!driver.isObject(parent) || driver.isDestroyed(parent)) throw new TypeError("the parent is not a living Node");
  return build(engineFor(loaded), new SceneBuilder(parent), loaded, options, piece, machines);
}
