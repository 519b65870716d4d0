import {
  type BatchableElement,
  type BatcherOptions,
  colorBit,
  colorBitGl,
  compileHighShaderGlProgram,
  compileHighShaderGpuProgram,
  DefaultBatcher,
  ExtensionType,
  extensions,
  type Geometry,
  generateTextureBatchBit,
  generateTextureBatchBitGl,
  getBatchSamplersUniformGroup,
  roundPixelsBit,
  roundPixelsBitGl,
  Shader,
} from "pixi.js";
import { type ColourEffect, LUMA, NO_EFFECT, recoloured } from "../../scene/colour-effect.js";

export const EFFECT_BATCHER = "actionline";

/** The effect of each element in that batcher, asked for whenever its vertices are written. */
export const effects = new WeakMap<BatchableElement, () => ColourEffect | undefined>();

/** In words of 32 bits: Pixi's own vertex, and then the flash as a colour and the saturation. */
const PLAIN = 6;
export const VERTEX = 8;

const vertex = "vFlash = aFlash; vSaturation = aSaturation;";

/** A colour is premultiplied here, so the flash is multiplied by its alpha. */
const fragment = (vec3: string): string =>
  `finalColor = vec4(mix(${vec3}(dot(finalColor.rgb, ${vec3}(${LUMA}))), finalColor.rgb, vSaturation) * (1.0 - vFlash.a)
    + vFlash.bgr * finalColor.a, finalColor.a);`;

const GL_BIT = {
  name: "effect",
  vertex: { header: "in vec4 aFlash;\nin float aSaturation;\nout vec4 vFlash;\nout float vSaturation;", main: vertex },
  fragment: { header: "in vec4 vFlash;\nin float vSaturation;", end: fragment("vec3") },
};

const GPU_BIT = {
  name: "effect",
  vertex: {
    header: "@in aFlash: vec4<f32>;\n@in aSaturation: f32;\n@out vFlash: vec4<f32>;\n@out vSaturation: f32;",
    main: vertex,
  },
  fragment: { header: "@in vFlash: vec4<f32>;\n@in vSaturation: f32;", end: fragment("vec3<f32>") },
};

const shaders: Shader[] = [];

export const shaderFor = (textures: number): Shader =>
  (shaders[textures] ??= new Shader({
    glProgram: compileHighShaderGlProgram({
      name: EFFECT_BATCHER,
      bits: [colorBitGl, generateTextureBatchBitGl(textures), roundPixelsBitGl, GL_BIT],
    }),
    gpuProgram: compileHighShaderGpuProgram({
      name: EFFECT_BATCHER,
      bits: [colorBit, generateTextureBatchBit(textures), roundPixelsBit, GPU_BIT],
    }),
    resources: { batchSamplers: getBatchSamplersUniformGroup(textures) },
  }));

export const flashWord = (effect: ColourEffect): number =>
  (Math.round(255 * effect.flash) << 24) | recoloured(0, effect);

/** Adds the flash and the saturation to the vertices of one of Pixi's batches. */
export function widenGeometry(geometry: Geometry): Geometry {
  const buffer = geometry.buffers[0]!;
  geometry.addAttribute("aFlash", { buffer, format: "unorm8x4", offset: 4 * PLAIN });
  geometry.addAttribute("aSaturation", { buffer, format: "float32", offset: 4 * PLAIN + 4 });
  for (const attribute of Object.values(geometry.attributes)) attribute.stride = 4 * VERTEX;
  return geometry;
}

/** Moves the vertices that Pixi has written apart, the last one first, and puts the effect into the gaps. */
function widen(element: BatchableElement, floats: Float32Array, words: Uint32Array, start: number): void {
  const effect = effects.get(element)?.() ?? NO_EFFECT;
  const flash = flashWord(effect);
  for (let index = element.attributeSize - 1; index >= 0; index--) {
    const to = start + index * VERTEX;
    for (let word = PLAIN - 1; word >= 0; word--) words[to + word] = words[start + index * PLAIN + word]!;
    words[to + PLAIN] = flash;
    floats[to + PLAIN + 1] = effect.saturation;
  }
}

let isRegistered = false;

/** Gives Pixi a batcher like its own, with a flash and a saturation on each vertex. */
export function registerBatcher(): void {
  if (isRegistered) return;
  isRegistered = true;
  class EffectBatcher extends DefaultBatcher {
    constructor(options: BatcherOptions) {
      super(options);
      Object.assign(this, { name: EFFECT_BATCHER, vertexSize: VERTEX, shader: shaderFor(this.maxTextures) });
      widenGeometry(this.geometry);
    }

    override packAttributes(...all: Parameters<DefaultBatcher["packAttributes"]>): void {
      super.packAttributes(...all);
      widen(all[0], all[1], all[2], all[3]);
    }

    override packQuadAttributes(...all: Parameters<DefaultBatcher["packQuadAttributes"]>): void {
      super.packQuadAttributes(...all);
      widen(all[0], all[1], all[2], all[3]);
    }

    /** Pixi would put its own shader back. */
    override _updateMaxTextures(textures: number): void {
      Object.assign(this, { shader: shaderFor(textures) });
    }
  }
  extensions.add({ type: ExtensionType.Batcher, name: EFFECT_BATCHER, ref: EffectBatcher });
}
