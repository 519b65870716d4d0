import type { SceneNode, Version } from "../model/project.js";
import type { Wording } from "../model/wording.js";
import type { Blend, Matrix } from "../scene/index.js";
import type { Driver } from "./driver.js";
import type { Picture } from "./picture.js";
import type { Quad } from "./quads.js";
import type { Box } from "./region.js";
import type { Input } from "./scene-pointer.js";
import type { Textures } from "./textures.js";

/** Lets a container show only where a texture is opaque, or only where it is clear. */
export interface Mask<Texture> {
  /** `matrix` is from the texture's pixels to the container's space. `isRedrawn`: its canvas has changed. */
  show(texture: Texture, matrix: Matrix, isRedrawn: boolean): void;
  destroy(): void;
}

/** How one engine makes and draws the objects of a scene. */
export interface Builder<Target extends object, Container extends Target, Texture> {
  textures: Textures<Texture>;
  /** Without a parent, it goes on the engine's stage. */
  newContainer(name: string, parent: Container | undefined): Container;
  /** Without a parent, it leaves the stage. */
  setParent(container: Container, parent: Container | undefined): void;
  /** The list that holds this container was rewritten. */
  markReordered?(container: Container): void;
  newSprite(container: Container, index: number, texture: Texture, blend: SceneNode["blend"]): Target;
  showQuad(sprite: Target, texture: Texture, quad: Quad): void;
  /** Gives a container its box. Returns the object that clips to it, if that takes one. */
  setBox(container: Container, box: Box, clips: boolean): Target | undefined;
  /** Undoes the clipping of `setBox`. */
  unclip(container: Container): void;
  /** `blend` is how the container, drawn apart and masked, goes onto what is behind it. */
  newMask?(container: Container, isInverted: boolean, blend: Blend): Mask<Texture>;
  /** The `zoomStep` of how many of the canvas's pixels one of the container's covers. */
  zoomStepOf(container: Container): number;
  /** Calls `draw` before each frame is rendered, and `end` when the root is destroyed. */
  watch(root: Container, draw: () => void, end: () => void): void;
  destroy(object: Target): void;
  input(): Input<Target>;
}

/** What the views of one scene share. */
export interface SceneContext<Target extends object, Container extends Target, Texture> {
  driver: Driver<Target>;
  builder: Builder<Target, Container, Texture>;
  pictures: ReadonlyMap<string, Picture>;
  shapes: Map<string, HTMLCanvasElement>;
  version: Version;
  wording: Wording;
  /** The ids of the masked nodes and of all inside them. */
  underMasks: ReadonlySet<string | undefined>;
  /** The node is a template or lies in one, and so draws nothing itself. */
  isTemplate(id: string): boolean;
  smooth: boolean;
  /** The canvases whose textures the scene holds. */
  held: Set<HTMLCanvasElement>;
}
