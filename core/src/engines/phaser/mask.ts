import { BlendModes, GameObjects, type Renderer, type Textures } from "phaser";
import type { Box } from "../../scene/index.js";
import type { Mask } from "../builder.js";
import { perObject } from "../driver.js";
import { setExtra } from "./extras.js";

type Context = Renderer.WebGL.DrawingContext;

/** The blend that keeps what is there as far as what is drawn is opaque. */
const keepingOf = perObject((renderer: Renderer.WebGL.WebGLRenderer) =>
  renderer.addBlendMode([renderer.gl.ZERO, renderer.gl.SRC_ALPHA], renderer.gl.FUNC_ADD),
);

/** One of the renderer's framebuffers, of the size of `like`, clear and cut to a box. */
function takeBuffer({ renderer, camera, width, height }: Context, box: Box): Context {
  const buffer = renderer.drawingContextPool.get(width, height);
  buffer.setCamera(camera!);
  buffer.setScissorBox(...box);
  buffer.use();
  return buffer;
}

function giveBack(buffer: Context): void {
  buffer.setScissorBox(0, 0, buffer.width, buffer.height);
  buffer.release();
}

/** Draws a box of a framebuffer at the same place of another context, shifted by `left`, `top`. */
function copy(from: Context, onto: Context, blend: number, [x, y, across, down]: Box, left = 0, top = 0): void {
  const { renderer, width, height } = from;
  const target = onto.getClone();
  target.setBlendMode(blend);
  target.use();
  const node = renderer.renderNodes.getNode("BatchHandlerQuadSingle") as Renderer.WebGL.RenderNodes.BatchHandlerQuad;
  const [x0, y0, x1, y1] = [x + left, y + top, x + left + across, y + top + down];
  const corners = [x0, y0, x0, y1, x1, y0, x1, y1] as const;
  const source = [x / width, 1 - y / height, across / width, -down / height] as const;
  const white = 0xffffffff;
  const options = { alphaStrategy: target.alphaStrategy } as never;
  node.batch(target, from.texture!, ...corners, ...source, 0, white, white, white, white, options);
  target.release();
}

/**
 * Phaser's own mask filter ignores an ancestor's skew and the blend of what it masks, and keeps a texture of the
 * screen's size for each mask. This borrows the renderer's, and touches only the pixels that the mask covers.
 */
export function newMask(container: GameObjects.Container, isInverted: boolean, blend: number): Mask<Textures.Texture> {
  const image = new GameObjects.Image(container.scene, 0, 0, "__DEFAULT").setOrigin(0);
  const [local, whole] = [new GameObjects.Components.TransformMatrix(), new GameObjects.Components.TransformMatrix()];

  function boxIn({ camera, width, height }: Context): Box {
    if (isInverted) return [0, 0, width, height];
    const { a, b, c, d, e, f } = GameObjects.GetCalcMatrix(image, camera!, whole, true).calc;
    const span = (start: number, one: number, other: number, most: number): [number, number] => {
      const first = Math.max(0, Math.floor(start + Math.min(0, one) + Math.min(0, other)));
      return [first, Math.min(most, Math.ceil(start + Math.max(0, one) + Math.max(0, other))) - first];
    };
    const [x, across] = span(e, a * image.width, c * image.height, width);
    const [y, down] = span(f, b * image.width, d * image.height, height);
    return [x, y, across, down];
  }

  setExtra(container, "mask", (context, inside, drawOn) => {
    const { renderer, camera, useCanvas } = context;
    inside.multiply(local, whole);
    image.setScrollFactor(container.scrollFactorX, container.scrollFactorY);
    const box = boxIn(context);
    if (!(box[2] > 0 && box[3] > 0)) return;
    const content = takeBuffer(context, box);
    drawOn(content);
    const mask = takeBuffer(context, box);
    image.renderWebGLStep(renderer, image, mask, whole);
    copy(mask, content, isInverted ? BlendModes.ERASE : keepingOf(renderer), box);
    // In a framebuffer, a camera draws without its place on the screen.
    copy(content, context, blend, box, useCanvas ? camera!.x : 0, useCanvas ? camera!.y : 0);
    giveBack(mask);
    giveBack(content);
  });

  return {
    show(texture, { a, b, c, d, e, f }, isRedrawn) {
      if (isRedrawn) texture.source[0]!.update();
      if (image.texture !== texture) image.setTexture(texture as never);
      local.setTransform(a, b, c, d, e, f);
    },
    destroy() {
      setExtra(container, "mask", undefined);
      image.destroy();
    },
  };
}
