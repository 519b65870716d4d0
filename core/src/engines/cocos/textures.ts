import { builtinResMgr, gfx, Material, Texture2D } from "cc";
import type { Blend } from "../../scene/index.js";
import { Textures } from "../textures.js";

/** How much of a pixel's red, green, blue and alpha goes into one level of light. */
export type Weights = readonly [red: number, green: number, blue: number, alpha: number];

/**
 * A canvas as a texture. Its colours are multiplied by their alpha, which Creator's own upload undoes: smoothing would
 * then darken every edge, and two of the blend modes could not be had.
 */
export class CanvasTexture {
  private whole: Texture2D | undefined = undefined;
  private readonly lights = new Map<Weights, Texture2D>();

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly smooth: boolean,
  ) {}

  /** That of a mask is never uploaded. */
  get texture(): Texture2D {
    return (this.whole ??= this.upload(this.pixels()));
  }

  image(): ImageData {
    const { width, height } = this.canvas;
    // Through a copy, since a browser complains of a canvas that is read twice and was not made for it.
    const copy = Object.assign(document.createElement("canvas"), { width, height });
    const context = copy.getContext("2d", { willReadFrequently: true })!;
    context.drawImage(this.canvas, 0, 0);
    const image = context.getImageData(0, 0, width, height);
    // Safari limits the memory of canvases, and frees it late.
    copy.width = 0;
    return image;
  }

  /** The picture in grey with an alpha of 0, so that drawing it only adds to what is there. */
  light(weights: Weights): Texture2D {
    let texture = this.lights.get(weights);
    if (texture) return texture;
    const [red, green, blue, alpha] = weights;
    const pixels = this.pixels();
    for (let at = 0; at < pixels.length; at += 4) {
      const level = red * pixels[at]! + green * pixels[at + 1]! + blue * pixels[at + 2]! + alpha * pixels[at + 3]!;
      pixels[at] = pixels[at + 1] = pixels[at + 2] = level;
      pixels[at + 3] = 0;
    }
    this.lights.set(weights, (texture = this.upload(pixels)));
    return texture;
  }

  destroy(): void {
    for (const texture of [this.whole, ...this.lights.values()]) texture?.destroy();
  }

  private pixels(): Uint8ClampedArray {
    const { data } = this.image();
    for (let at = 0; at < data.length; at += 4) {
      const alpha = data[at + 3]! / 255;
      if (alpha && alpha < 1) for (let channel = at; channel < at + 3; channel++) data[channel]! *= alpha;
    }
    return data;
  }

  private upload(pixels: Uint8ClampedArray): Texture2D {
    const { Filter, WrapMode, PixelFormat } = Texture2D;
    const filter = this.smooth ? Filter.LINEAR : Filter.NEAREST;
    const texture = new Texture2D();
    texture.setFilters(filter, filter);
    texture.setWrapMode(WrapMode.CLAMP_TO_EDGE, WrapMode.CLAMP_TO_EDGE);
    texture.reset({ width: this.canvas.width, height: this.canvas.height, format: PixelFormat.RGBA8888 });
    texture.uploadData(new Uint8Array(pixels.buffer));
    return texture;
  }
}

export const textures = /* @__PURE__ */ new Textures(
  (canvas, smooth) => new CanvasTexture(canvas, smooth),
  (texture) => texture.destroy(),
);

type Factor = keyof typeof gfx.BlendFactor;

const FACTORS: Record<Blend, [source: Factor, destination: Factor]> = {
  normal: ["ONE", "ONE_MINUS_SRC_ALPHA"],
  add: ["ONE", "ONE"],
  multiply: ["DST_COLOR", "ONE_MINUS_SRC_ALPHA"],
  screen: ["ONE", "ONE_MINUS_SRC_COLOR"],
};

const materials = /* @__PURE__ */ new Map<string, Material>();

/**
 * Creator's own sprite material with other blend factors. Sprites that share one are drawn together.
 * The game's own textures are not premultiplied, and so can only be laid over or added.
 */
export function materialFor(blend: Blend, isPremultiplied = true): Material {
  const key = `${blend} ${isPremultiplied}`;
  const known = materials.get(key);
  if (known?.isValid) return known;
  const { BlendFactor } = gfx;
  const [source, destination] = FACTORS[blend];
  const target = {
    blend: true,
    blendSrc: BlendFactor[isPremultiplied ? source : "SRC_ALPHA"],
    blendDst: BlendFactor[destination],
    blendSrcAlpha: BlendFactor.ONE,
    blendDstAlpha: BlendFactor.ONE_MINUS_SRC_ALPHA,
  };
  const material = new Material();
  material.copy(builtinResMgr.get<Material>("ui-sprite-material"), { states: { blendState: { targets: [target] } } });
  materials.set(key, material);
  return material;
}
