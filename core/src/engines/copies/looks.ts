import { blendOf } from "../../model/blends.js";
import type { CopyNode } from "../../scene/copy-node.js";
import { type Art, type Blend, identity, type Matrix, multiply, type Part, type ShapeArt } from "../../scene/index.js";
import { type Driver, knownMemory, warnOnce } from "../driver.js";
import { isPainted, paintedShape } from "../painted-shapes.js";
import type { Picture } from "../picture.js";
import {
  type Drawing,
  frameDrawing,
  isOutline,
  pixelsFor,
  quadsOf,
  shapeDrawing,
  textDrawing,
  zoomAt,
} from "../quads.js";
import { wholeOf } from "../region.js";
import type { CopyRenderer, Stamp } from "./renderer.js";
import { cutStamp, flipped, objectStamps, stampOf } from "./stamps.js";

/** The stamps of some parts of a template's node. */
export interface Look<Source> {
  parts: readonly Part[];
  stamps: Stamp<Source>[];
  /** The square of the largest zoom that its canvases have the pixels for. */
  sharpUpTo: number;
  epoch: number;
}

/** Where the art of one play's copies comes from. */
export interface ArtSource {
  /** The object that plays a node. */
  find(id: string): object | undefined;
  shapes: Map<string, HTMLCanvasElement>;
  smooth: boolean;
  /** Has the texture of a sheet or a shape outlast the play, so that the next burst need not upload it again. */
  keep(canvas: HTMLCanvasElement, smooth: boolean): void;
  /** A copy of this template is drawn under a mask. */
  isApart(node: CopyNode): boolean;
}

const LEAST_TEXTS = 256;
/** In half octaves. A copy that grows past 16 times its size is soft. */
const MOST_ZOOM_STEP = 8;

/** A Tween gives each copy a size of its own. They share canvases whose sides are 9% apart, and stretch those. */
function withSharedSize(part: Part): Part {
  const { art, crop } = part;
  if (art.type !== "shape" || !art.isResized || !art.width || !art.height) return part;
  const stretch = (length: number): number => 2 ** (Math.round(8 * Math.log2(length)) / 8);
  const [width, height] = [stretch(art.width), stretch(art.height)];
  const [x, y] = [art.width / width, art.height / height];
  const radius = (own: number, side: number, shared: number): number =>
    2 * own >= side ? shared / 2 : Math.round(own);
  const [radiusX, radiusY] = [radius(art.radiusX, art.width, width), radius(art.radiusY, art.height, height)];
  const matrix: Matrix = identity();
  multiply(matrix, part.matrix, { a: x, b: 0, c: 0, d: y, e: 0, f: 0 });
  return {
    ...part,
    matrix,
    art: { ...art, width, height, radiusX, radiusY },
    crop: crop && [crop[0] / x, crop[1] / y, crop[2] / x, crop[3] / y],
  };
}

/** Makes the stamps of one play's copies, and holds their textures. */
export class Looks<Target extends object, Source> {
  /** A look of an earlier one may name a texture that has gone. */
  epoch = 0;
  private known = new WeakMap<readonly Part[], Look<Source>>();
  private readonly held = new Set<HTMLCanvasElement>();
  private readonly texts = new Map<string, Drawing>();
  /** How many texts it keeps. Undefined for the frame after it has dropped them, which shows how many are in use. */
  private mostTexts: number | undefined = LEAST_TEXTS;

  constructor(
    private readonly driver: Driver<Target>,
    private readonly renderer: CopyRenderer<Target, Source>,
    private readonly art: ArtSource,
  ) {}

  lookOf(node: CopyNode, at: number, parts: readonly Part[], zoomStep: number): Look<Source> {
    const step = Math.min(Math.max(zoomStep, 0), MOST_ZOOM_STEP);
    let look = this.known.get(parts);
    if (look && 2 ** zoomStep <= look.sharpUpTo) return look;
    const given = this.givenStamps(node, at, parts);
    const followsZoom = !given && step < MOST_ZOOM_STEP && parts.some(({ art }) => isOutline(art));
    const stamps = given ?? parts.flatMap((part) => this.stampsOf(node, withSharedSize(part), zoomAt(step)));
    look = { parts, stamps, sharpUpTo: followsZoom ? 2 ** step : Infinity, epoch: this.epoch };
    this.known.set(parts, look);
    return look;
  }

  /** Call between frames. A number that counts in each copy would otherwise fill the memory with canvases. */
  tidy(): void {
    const { texts } = this;
    if (texts.size) this.mostTexts ??= Math.max(LEAST_TEXTS, 3 * texts.size);
    if (texts.size <= (this.mostTexts ?? 0)) return;
    this.drop([...texts.values()].map(({ region }) => region.canvas));
    this.mostTexts = undefined;
  }

  release(): void {
    this.drop([...this.held]);
  }

  private drop(canvases: HTMLCanvasElement[]): void {
    for (const canvas of canvases) {
      this.renderer.drop(canvas, this);
      this.held.delete(canvas);
    }
    this.texts.clear();
    this.known = new WeakMap();
    this.epoch++;
  }

  private givenObject({ figure }: CopyNode): Target | undefined {
    const object = this.art.find(figure.node.id) as Target | undefined;
    return object && !this.driver.isDestroyed(object) && !knownMemory(object)?.built ? object : undefined;
  }

  /** Undefined unless the game has supplied the node's look. What it supplies stands for the node's children too. */
  private givenStamps(node: CopyNode, at: number, parts: readonly Part[]): Stamp<Source>[] | undefined {
    const { driver, renderer } = this;
    const ownOf = (each: CopyNode, frame: string | null): Stamp<Source>[] | undefined => {
      const object = this.givenObject(each);
      const played = new Set(each.children.map((child) => this.givenObject(child)));
      return object && objectStamps(driver, renderer, object, frame, played, each.blend);
    };
    const object = this.givenObject(node);
    if (!object) {
      for (let above = node.parent; above; above = above.parent) if (ownOf(above, null)) return [];
      return undefined;
    }
    const { pose, node: saved } = node.figureAt(at);
    const frame = node.frameAt(at);
    const stamps = ownOf(node, frame);
    if (!stamps && frame === null)
      warnOnce(
        `only sprites can be copied, and the object that plays ${JSON.stringify(saved.id)} is or holds something else; ` +
          (parts.length || node.children.length ? "its copies look as the file has it" : "its copies are not drawn"),
      );
    return stamps && (pose.flipX || pose.flipY ? flipped(stamps, renderer.cutOf(object, frame), pose) : stamps);
  }

  private stampsOf(node: CopyNode, part: Part, zoom: number): Stamp<Source>[] {
    const { art } = part;
    const blend: Blend = blendOf(node.blend, this.art.isApart(node));
    if (art.type === "frame" && !art.picture) return this.cachedStamps(node, part, art.name, blend);
    const drawing = this.drawingOf(art, zoom);
    const { canvas } = drawing.region;
    const smooth = this.art.smooth || art.type !== "frame";
    const source = this.renderer.hold(canvas, smooth, this);
    this.held.add(canvas);
    if (art.type !== "text") this.art.keep(canvas, smooth);
    return quadsOf(part, drawing).flatMap((quad) => stampOf(source, blend, quad, part));
  }

  /** Of a frame that the export lacks, or that comes without its export. */
  private cachedStamps(node: CopyNode, { matrix }: Part, frame: string | null, blend: Blend): Stamp<Source>[] {
    const { id, width, height, anchorX = 0.5, anchorY = 0.5 } = node.figure.node;
    const cut = frame === null ? undefined : this.renderer.cutOf(undefined, frame);
    if (!cut) {
      const lack = frame === null ? "it has no frame" : `there is no sprite frame ${JSON.stringify(frame)}`;
      warnOnce(
        `the copies of ${JSON.stringify(id)} are not drawn: ${lack}. Give it a sprite in targets, or play what loadExport gives`,
      );
      return [];
    }
    const [across, down] = [(width ?? cut.width) / cut.width, (height ?? cut.height) / cut.height];
    const own = { ...cut, anchorX, anchorY: 1 - anchorY, blend };
    const stamps = [cutStamp(own, { ...identity(), a: across, d: down }, blend)];
    const box = { ...own, width: cut.width * across, height: cut.height * down };
    return flipped(stamps, box, { flipX: matrix.a < 0, flipY: matrix.d > 0 });
  }

  private drawingOf(art: Art, zoom: number): Drawing {
    if (art.type === "frame") return frameDrawing(art, art.picture as Picture);
    if (art.type === "shape")
      return isPainted(art) ? this.painted(art, zoom) : shapeDrawing(art, zoom, this.art.shapes);
    const key = `${pixelsFor(1, zoom)} ${art.key}`;
    if (!this.texts.has(key)) this.texts.set(key, textDrawing(art, zoom));
    return this.texts.get(key)!;
  }

  private painted(art: ShapeArt, zoom: number): Drawing {
    const { shapes } = this.art;
    const { key, draw, ...bands } = paintedShape(art, zoom);
    if (!shapes.has(key)) shapes.set(key, draw());
    return { region: wholeOf(shapes.get(key)!), ...bands };
  }
}
