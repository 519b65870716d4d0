import {
  Batch,
  type Batcher,
  BatchGeometry,
  type Bounds,
  type Container,
  getAdjustedBlendModeBlend,
  RenderContainer,
  type Renderer,
  type TextureSource,
} from "pixi.js";
import type { ColourEffect } from "../../scene/colour-effect.js";
import { newSpace, STAGE } from "../../scene/space.js";
import { paintQuads } from "../copies/on-canvas.js";
import type { LayerContent, Quads, Stamp } from "../copies/renderer.js";
import { flashWord, shaderFor, VERTEX, widenGeometry } from "./effect-batcher.js";
import { COPIES, effectAbove } from "./effects.js";

const QUAD = 4 * VERTEX;

const space = /* @__PURE__ */ newSpace();

/** Quads as vertices of the effect batcher's kind, which go to Pixi as batches that are already made. */
class Vertices {
  readonly geometry = widenGeometry(new BatchGeometry());
  private readonly batcher: Partial<Batcher> = { geometry: this.geometry };
  private readonly batches: Batch[] = [];
  private used = 0;
  /** By quad: the stamp whose texture coordinates its vertices hold, with no effect. */
  private written: (Stamp<TextureSource> | undefined)[] = [];
  private floats = new Float32Array(0);
  private words = new Int32Array(0);

  draw(renderer: Renderer, quads: Quads<TextureSource>): void {
    const { batches, batcher, geometry } = this;
    const most = renderer.limits.maxBatchableTextures;
    if (quads.count * QUAD > this.floats.length) this.grow(Math.ceil(1.5 * quads.count));
    this.used = 0;
    this.write(quads, most);
    geometry.buffers[0]!.setDataWithSize(this.floats, quads.count * QUAD, true);
    batcher.shader = shaderFor(most);
    for (let at = 0; at < this.used; at++) {
      const batch = batches[at]!;
      batch.size = (at + 1 < this.used ? batches[at + 1]!.start : 6 * quads.count) - batch.start;
      renderer.renderPipes.batch.execute(batch);
    }
  }

  private grow(room: number): void {
    const corners = [0, 1, 2, 0, 2, 3];
    this.written = [];
    this.floats = new Float32Array(room * QUAD);
    this.words = new Int32Array(this.floats.buffer);
    this.geometry.indexBuffer.data = new Uint32Array(6 * room).map(
      (_, at) => 4 * Math.floor(at / 6) + corners[at % 6]!,
    );
  }

  /** The place of a stamp's texture in the last batch. Another blend or one texture too many starts a new batch. */
  private unitOf({ source, blend }: Stamp<TextureSource>, quad: number, most: number): number {
    const blendMode = getAdjustedBlendModeBlend(blend, source);
    let batch = this.used ? this.batches[this.used - 1] : undefined;
    if (batch?.blendMode === blendMode) {
      const { textures, count } = batch.textures;
      for (let unit = 0; unit < count; unit++) if (textures[unit] === source) return unit;
    }
    if (batch?.blendMode !== blendMode || batch.textures.count === most) {
      batch = this.batches[this.used++] ??= new Batch();
      batch.action = this.used > 1 ? "renderBatch" : "startBatch";
      batch.batcher = this.batcher as Batcher;
      batch.topology = "triangle-list";
      batch.blendMode = blendMode;
      batch.start = 6 * quad;
      batch.textures.count = 0;
      batch.bindGroup = null as never;
    }
    batch.textures.textures[batch.textures.count] = source;
    return batch.textures.count++;
  }

  private write({ count, stamps, places, colours, effects }: Quads<TextureSource>, most: number): void {
    const { floats, words, written } = this;
    let last: Stamp<TextureSource> | undefined;
    let unit = 0;
    for (let quad = 0; quad < count; quad++) {
      const stamp = stamps[quad]!;
      if (stamp !== last) unit = this.unitOf((last = stamp), quad, most) << 16;
      const argb = colours[quad]!;
      const abgr = (argb & 0xff00ff00) | ((argb >> 16) & 255) | ((argb & 255) << 16);
      const from = 6 * quad;
      const x = places[from]!;
      const y = places[from + 1]!;
      const acrossX = places[from + 2]!;
      const acrossY = places[from + 3]!;
      const downX = places[from + 4]!;
      const downY = places[from + 5]!;
      const at = quad * QUAD;
      floats[at] = x;
      floats[at + 1] = y;
      floats[at + VERTEX] = x + acrossX;
      floats[at + VERTEX + 1] = y + acrossY;
      floats[at + 2 * VERTEX] = x + acrossX + downX;
      floats[at + 2 * VERTEX + 1] = y + acrossY + downY;
      floats[at + 3 * VERTEX] = x + downX;
      floats[at + 3 * VERTEX + 1] = y + downY;
      words[at + 4] = words[at + VERTEX + 4] = words[at + 2 * VERTEX + 4] = words[at + 3 * VERTEX + 4] = abgr;
      const effect = quad < effects.length ? effects[quad] : undefined;
      // The rest is seldom other than in the last frame.
      if (effect || quad >= written.length || written[quad] !== stamp || words[at + 5] !== unit)
        this.writeRest(quad, stamp, unit, effect);
    }
  }

  private writeRest(quad: number, stamp: Stamp<TextureSource>, unit: number, effect: ColourEffect | undefined): void {
    const { floats, words } = this;
    this.written[quad] = effect ? undefined : stamp;
    for (let corner = 0, to = quad * QUAD; corner < 8; corner += 2, to += VERTEX) {
      floats[to + 2] = stamp.uvs[corner]!;
      floats[to + 3] = stamp.uvs[corner + 1]!;
      words[to + 5] = unit;
      words[to + 6] = effect ? flashWord(effect) : 0;
      floats[to + 7] = effect ? effect.saturation : 1;
    }
  }
}

/** A filter or a mask above the layer draws only what lies within these. */
function addBounds(bounds: Pick<Bounds, "addFrame">, { count, places }: Quads<TextureSource>): void {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < 6 * count; at += 6) {
    const halfX = (Math.abs(places[at + 2]!) + Math.abs(places[at + 4]!)) / 2;
    const halfY = (Math.abs(places[at + 3]!) + Math.abs(places[at + 5]!)) / 2;
    const x = places[at]! + (places[at + 2]! + places[at + 4]!) / 2;
    const y = places[at + 1]! + (places[at + 3]! + places[at + 5]!) / 2;
    left = Math.min(left, x - halfX);
    top = Math.min(top, y - halfY);
    right = Math.max(right, x + halfX);
    bottom = Math.max(bottom, y + halfY);
  }
  if (count) bounds.addFrame(left, top, right, bottom);
}

export function newLayer(content: LayerContent<TextureSource>): Container {
  let vertices: Vertices | undefined;
  let above: (() => ColourEffect | undefined) | undefined;

  function render(renderer: Renderer): void {
    const { groupTransform, groupColor, groupAlpha, parentRenderGroup } = layer;
    const { matrix } = space;
    matrix.a = groupTransform.a;
    matrix.b = groupTransform.b;
    matrix.c = groupTransform.c;
    matrix.d = groupTransform.d;
    matrix.e = groupTransform.tx;
    matrix.f = groupTransform.ty;
    space.alpha = Math.min(groupAlpha, 1);
    space.red = (groupColor & 255) / 255;
    space.green = ((groupColor >> 8) & 255) / 255;
    space.blue = (groupColor >> 16) / 255;
    space.effect = above?.();
    const { a, b, c, d } = parentRenderGroup!.worldTransform;
    const zoom = Math.sqrt(Math.max(a * a + b * b, c * c + d * d)) * renderer.resolution;
    const quads = content.quadsIn(space, Math.ceil(zoom - 1e-3) | 0);
    if (!quads.count) return;
    if (!("canvasContext" in renderer)) return (vertices ??= new Vertices()).draw(renderer, quads);
    const { canvasContext } = renderer;
    canvasContext.activeContext.save();
    canvasContext.setContextTransform(parentRenderGroup!.worldTransform, false, undefined, true);
    paintQuads(canvasContext.activeContext, quads, ({ resource }) => resource);
    canvasContext.activeContext.restore();
  }

  const layer: RenderContainer = new RenderContainer({
    label: COPIES,
    render,
    addBounds: (bounds) => addBounds(bounds as Bounds, content.quadsIn(STAGE, 0)),
  });
  layer.eventMode = "none";
  layer.onRender = () => {
    // Even an empty layer would cut the batch of the sprites around it in two.
    layer.visible = content.prepare();
    Reflect.set(layer, "_boundsDirty", true);
    layer._didViewChangeTick++;
  };
  const collect = layer.collectRenderablesSimple;
  layer.collectRenderablesSimple = (...all) => {
    above = effectAbove();
    collect.apply(layer, all);
  };
  layer.once("destroyed", () => vertices?.geometry.destroy(true));
  return layer;
}
