import { type Cameras, GameObjects, type Renderer, type Scene, Scenes, type Textures } from "phaser";
import { recoloured, scaled } from "../../scene/colour-effect.js";
import { newSpace, type Space } from "../../scene/space.js";
import { paintQuads } from "../copies/on-canvas.js";
import type { LayerContent, Quads } from "../copies/renderer.js";
import { WHITE } from "../driver.js";
import { BLENDS } from "./builder.js";
import { effectStateOf, modeFor } from "./effects.js";

type Context = Renderer.WebGL.DrawingContext;
type Matrix = GameObjects.Components.TransformMatrix;
type Source = Textures.TextureSource;

/** With the members that Phaser's types leave out. */
type Handler = Renderer.WebGL.RenderNodes.BatchHandlerQuad & {
  _renderOptionsChanged: boolean;
  currentBatchEntry: { count: number };
  updateRenderOptions(options: object): void;
  updateShaderConfig(): void;
  batchTextures(texture: unknown, options: object): number;
};

/** In words of 32 bits: x, y, u, v, the texture's unit, the second tint with the tint mode, and the tint. */
const VERTEX = 7;

const space = /* @__PURE__ */ newSpace();
const options = {
  multiTexturing: true,
  lighting: null,
  smoothPixelArt: false as unknown,
  alphaStrategy: "" as unknown,
};

function spaceOf(layer: GameObjects.Extern, view: Matrix, parent: Matrix | undefined): Space {
  const { matrix } = space;
  const { tint } = layer;
  if (parent) view.multiply(parent);
  const cells = view.matrix;
  matrix.a = cells[0]!;
  matrix.b = cells[1]!;
  matrix.c = cells[2]!;
  matrix.d = cells[3]!;
  matrix.e = cells[4]!;
  matrix.f = cells[5]!;
  // A container passes its alpha on to the corners alone.
  space.alpha = layer.alphaTopLeft;
  space.red = (tint >> 16) / 255;
  space.green = ((tint >> 8) & 255) / 255;
  space.blue = (tint & 255) / 255;
  space.effect = undefined;
  return space;
}

/** Writes the quads from `first` on into Phaser's own batch, as long as they share a texture and fit. Returns the next. */
function write(handler: Handler, quads: Quads<Source>, first: number, unit: number): number {
  const { stamps, places, colours, effects } = quads;
  const floats = handler.vertexBufferLayout.buffer.viewF32!;
  const words = handler.vertexBufferLayout.buffer.viewU32!;
  const { source, blend } = stamps[first]!;
  const end = Math.min(quads.count, first + handler.instancesPerBatch - handler.instanceCount);
  let quad = first;
  for (let at = handler.instanceCount * 4 * VERTEX; quad < end; quad++, at += 4 * VERTEX) {
    const stamp = stamps[quad]!;
    if (stamp.source !== source || stamp.blend !== blend) break;
    const { uvs } = stamp;
    let tint = colours[quad]!;
    let second = 0;
    const effect = quad < effects.length ? effects[quad] : undefined;
    if (effect) {
      tint = (tint & ~WHITE) | scaled(tint, 1 - effect.flash);
      second = (modeFor(handler, effect) << 24) | recoloured(0, effect);
    }
    const from = 6 * quad;
    const x = places[from]!;
    const y = places[from + 1]!;
    const acrossX = places[from + 2]!;
    const acrossY = places[from + 3]!;
    const downX = places[from + 4]!;
    const downY = places[from + 5]!;
    // Bottom left, top left, bottom right, top right. Phaser's v goes up.
    floats[at] = x + downX;
    floats[at + 1] = y + downY;
    floats[at + 2] = uvs[6]!;
    floats[at + 3] = 1 - uvs[7]!;
    floats[at + VERTEX] = x;
    floats[at + VERTEX + 1] = y;
    floats[at + VERTEX + 2] = uvs[0]!;
    floats[at + VERTEX + 3] = 1 - uvs[1]!;
    floats[at + 2 * VERTEX] = x + acrossX + downX;
    floats[at + 2 * VERTEX + 1] = y + acrossY + downY;
    floats[at + 2 * VERTEX + 2] = uvs[4]!;
    floats[at + 2 * VERTEX + 3] = 1 - uvs[5]!;
    floats[at + 3 * VERTEX] = x + acrossX;
    floats[at + 3 * VERTEX + 1] = y + acrossY;
    floats[at + 3 * VERTEX + 2] = uvs[2]!;
    floats[at + 3 * VERTEX + 3] = 1 - uvs[3]!;
    floats[at + 4] = floats[at + VERTEX + 4] = floats[at + 2 * VERTEX + 4] = floats[at + 3 * VERTEX + 4] = unit;
    words[at + 5] = words[at + VERTEX + 5] = words[at + 2 * VERTEX + 5] = words[at + 3 * VERTEX + 5] = second;
    words[at + 6] = words[at + VERTEX + 6] = words[at + 2 * VERTEX + 6] = words[at + 3 * VERTEX + 6] = tint;
  }
  handler.instanceCount += quad - first;
  handler.currentBatchEntry.count += quad - first;
  return quad;
}

/** Does for each run of quads what Phaser's `batch` does for one. */
function submit(base: Context, quads: Quads<Source>): void {
  const { renderNodes, game } = base.renderer;
  const handler = renderNodes.getNode("BatchHandlerQuad") as Handler;
  let context = base;
  for (let quad = 0; quad < quads.count; ) {
    const { source, blend } = quads.stamps[quad]!;
    if (BLENDS[blend] !== context.blendMode) {
      if (context !== base) context.release();
      context = BLENDS[blend] === base.blendMode ? base : base.getClone();
      if (context !== base) context.setBlendMode(BLENDS[blend]);
      context.use();
    }
    if (!handler.instanceCount) renderNodes.setCurrentBatchNode(handler, context);
    options.alphaStrategy = context.alphaStrategy;
    options.smoothPixelArt = source.texture.smoothPixelArt ?? game.config.smoothPixelArt;
    handler.updateRenderOptions(options);
    if (handler._renderOptionsChanged) {
      handler.run(context);
      handler.updateShaderConfig();
    }
    quad = write(handler, quads, quad, handler.batchTextures(source.glTexture, options));
    if (handler.instanceCount === handler.instancesPerBatch) handler.run(context);
  }
  if (context !== base) context.release();
}

export function newLayer(scene: Scene, content: LayerContent<Source>): GameObjects.Extern {
  const layer = new GameObjects.Extern(scene).setName("copies");
  const view = new GameObjects.Components.TransformMatrix();
  const viewOf = (matrix: Matrix, { scrollX, scrollY }: Cameras.Scene2D.Camera): Matrix =>
    view.copyWithScrollFactorFrom(matrix, scrollX, scrollY, layer.scrollFactorX, layer.scrollFactorY);

  layer.addRenderStep((renderer, _layer, context, parent) => {
    const camera = context.camera!;
    const around = spaceOf(layer, viewOf(camera.getViewMatrix(!context.useCanvas), camera), parent);
    // The effect of its ancestors goes into each quad together with the copy's own, and must not be applied again.
    const state = effectStateOf(renderer.renderNodes);
    state?.catchUp();
    const above = (around.effect = state?.effect);
    if (state) state.effect = undefined;
    submit(context, content.quadsIn(around, 1));
    state?.catchUp();
    if (state) state.effect = above;
  }, 0);

  const renderCanvas = (
    { currentContext }: Renderer.Canvas.CanvasRenderer,
    _layer: unknown,
    camera: Cameras.Scene2D.Camera & { matrixCombined: Matrix },
    parent?: Matrix,
  ): void => {
    const around = spaceOf(layer, viewOf(camera.matrixCombined, camera), parent);
    around.alpha *= camera.alpha;
    currentContext.save();
    currentContext.resetTransform();
    paintQuads(currentContext, content.quadsIn(around, 1), ({ image }) => image as HTMLCanvasElement);
    currentContext.restore();
  };

  const { events } = scene.sys;
  const prepare = (): void => {
    layer.visible = content.prepare();
  };
  events.on(Scenes.Events.PRE_RENDER, prepare);
  layer.once(GameObjects.Events.DESTROY, () => events.off(Scenes.Events.PRE_RENDER, prepare));
  return Object.assign(layer, { renderCanvas });
}
