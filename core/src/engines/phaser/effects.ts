import { GameObjects, type Renderer, TintModes } from "phaser";
import { type ColourEffect, effectOf, LUMA, recoloured, scaled } from "../../scene/colour-effect.js";
import { perObject, WHITE, warnOnce } from "../driver.js";
import { effectFields, isNeutral } from "../effect-fields.js";

// While an object that has an effect is rendered, the colours of the vertices that Phaser writes are changed before they
// are drawn. So the effect reaches children of any kind, and needs neither a filter nor a draw call of its own.

type Manager = Renderer.WebGL.RenderNodes.RenderNodeManager;
/** One that draws flat triangles counts its vertices. */
type Handler = Renderer.WebGL.RenderNodes.BatchHandler & {
  vertexCount?: number;
  getGradientRow?: (...all: unknown[]) => number;
};

/** A textured vertex has two colours, and the last byte of the second is its tint mode. From this on it is a saturation. */
const GREY = 32;

const SATURATION = {
  name: "ActionlineSaturation",
  additions: {
    fragmentProcess: `if (outTintEffect.a > ${GREY - 0.5}) {
      vec3 tinted = fragColor.rgb * outTint.bgr;
      fragColor.rgb = mix(vec3(dot(tinted, vec3(${LUMA}))), tinted, (outTintEffect.a - ${GREY}.0) / ${255 - GREY}.0)
        + outTintEffect.bgr * fragColor.a;
    }`,
  },
};

/** Phaser's own shader can flash, so a game that greys nothing compiles nothing new. */
export function modeFor({ programManager }: Handler, { saturation }: ColourEffect): number {
  // Phaser 4.2 may lack it.
  if (saturation === 1 && TintModes.MULTIPLY_ADD) return TintModes.MULTIPLY_ADD;
  if (!programManager.getAddition(SATURATION.name))
    programManager.addAddition(SATURATION, programManager.getAdditionIndex("Tint") + 1);
  return GREY + Math.round(saturation * (255 - GREY));
}

/** Where a vertex has its two colours, in words of 32 bits. */
const layoutOf = perObject(({ vertexBufferLayout: { layout } }: Handler) => {
  const wordOf = (name: string): number | undefined => {
    // Phaser's types give the list as one attribute.
    const offset = [layout.layout].flat().find((attribute) => attribute.name === name)?.offset;
    return offset === undefined ? undefined : offset / 4;
  };
  return { stride: layout.stride! / 4, first: wordOf("inTint"), second: wordOf("inTintEffect") };
});

const warnOfKind = (kind: string): void =>
  warnOnce(`flash and saturation do not show on what Phaser colours outside its batches: a ${kind}`);

function warnOfUnbatched(object: GameObjects.GameObject): void {
  const { type, name, list } = object as GameObjects.Container;
  if (object instanceof GameObjects.Shader || (/GPULayer|DOMElement|Extern/.test(type) && name !== "copies"))
    warnOfKind(type);
  if (Array.isArray(list)) for (const child of list) warnOfUnbatched(child);
}

const ALPHA = ~WHITE;

function recolour(handler: Handler, from: number, to: number, effect: ColourEffect): void {
  const { stride, first, second } = layoutOf(handler);
  if (first === undefined) return warnOnce(`flash and saturation do not show on what ${handler.name} draws`);
  const words = handler.vertexBufferLayout.buffer.viewU32!;
  const mode = second === undefined ? 0 : modeFor(handler, effect);
  for (let at = from * stride; at < to * stride; at += stride) {
    const tint = words[at + first]!;
    const own = second === undefined ? TintModes.FILL : words[at + second]! >>> 24;
    if (own === TintModes.FILL) {
      words[at + first] = (tint & ALPHA) | recoloured(tint, effect);
      continue;
    }
    // The game's own tint is kept as far as it multiplies and adds.
    const factor = own === TintModes.MULTIPLY || own >= TintModes.MULTIPLY_TWO ? tint : WHITE;
    const added = own === TintModes.ADD ? tint : own === TintModes.MULTIPLY_ADD ? words[at + second!]! : 0;
    words[at + first] = (tint & ALPHA) | scaled(factor, 1 - effect.flash);
    words[at + second!] = (mode << 24) | recoloured(added, effect);
  }
}

const watched = new WeakSet<Manager>();

/** The effect that one renderer is drawing with. */
const stateOf = perObject((manager: Manager) => {
  watched.add(manager);
  /** How many vertices of the open batch have been seen to. */
  let done = 0;
  const state = {
    effect: undefined as ColourEffect | undefined,
    /** Call before the effect changes. */
    catchUp(): void {
      const handler = manager.currentBatchNode as Handler | null;
      // That one draws what a filter has made, of vertices that have had the effect already.
      if (!handler?.vertexBufferLayout || handler.name === "BatchHandlerQuadSingle") return;
      const count = handler.vertexCount ?? handler.instanceCount * handler.verticesPerInstance;
      if (state.effect && count > done) recolour(handler, done, count, state.effect);
      done = count;
    },
  };
  const watch = perObject((handler: Handler) => {
    const { run, getGradientRow } = handler;
    if (getGradientRow) {
      handler.getGradientRow = (...all) => {
        if (state.effect) warnOfKind("gradient fill");
        return getGradientRow.apply(handler, all);
      };
    }
    handler.run = (context) => {
      if (handler === manager.currentBatchNode) {
        state.catchUp();
        done = 0;
      }
      run.call(handler, context);
    };
    return true;
  });
  const { setCurrentBatchNode } = manager;
  manager.setCurrentBatchNode = (handler, context) => {
    if (handler) watch(handler);
    setCurrentBatchNode.call(manager, handler, context);
  };
  if (manager.currentBatchNode) watch(manager.currentBatchNode as Handler);
  return state;
});

/** Undefined for a renderer that has never drawn an effect. */
export const effectStateOf = (manager: Manager): ReturnType<typeof stateOf> | undefined =>
  watched.has(manager) ? stateOf(manager) : undefined;

export const EFFECT_FIELDS = effectFields<GameObjects.GameObject>((object, own) => {
  const { renderer } = object.scene.sys;
  if (!object.addRenderStep) return void warnOnce("flash and saturation do not show on a Group: bind a Container");
  if (renderer && !("renderNodes" in renderer))
    return void warnOnce("flash and saturation do not show in Phaser's Canvas renderer");
  object.addRenderStep((webGl, _object, context, parent, step = 0, list, index) => {
    if (isNeutral(own)) return object.renderWebGLStep(webGl, object, context, parent, step + 1, list, index);
    const state = stateOf(webGl.renderNodes);
    const outer = state.effect;
    state.catchUp();
    state.effect = effectOf(outer, own, own.flashColor);
    try {
      object.renderWebGLStep(webGl, object, context, parent, step + 1, list, index);
      state.catchUp();
    } finally {
      state.effect = outer;
    }
  }, 0);
  let wasNeutral = true;
  return () => {
    if (wasNeutral && !isNeutral(own)) warnOfUnbatched(object);
    wasNeutral = isNeutral(own);
  };
});
