import type { BatcherPipe, Container, Graphics, InstructionSet, RenderGroup } from "pixi.js";
import { type ColourEffect, effectOf } from "../../scene/colour-effect.js";
import { perObject, warnOnce } from "../driver.js";
import { effectFields, isNeutral } from "../effect-fields.js";
import { EFFECT_BATCHER, effects, registerBatcher } from "./effect-batcher.js";

// Pixi walks the tree to collect what it will draw. Whatever it batches inside a container that has an effect is sent
// to the effect batcher, so the effect reaches children of any kind, and needs no filter.

/** Of the container whose contents are being collected. */
let current: (() => ColourEffect | undefined) | undefined;

export const effectAbove = (): typeof current => current;

/** The label of a layer of copies, which writes `effectAbove` into its own vertices. */
export const COPIES = "copies";

const redirect = perObject((pipe: BatcherPipe) => {
  const { addToBatch } = pipe;
  registerBatcher();
  pipe.addToBatch = (element, instructions) => {
    // What follows an effect joins its batch. Otherwise every other sprite of a crowd could start a draw call.
    const joins = current || Reflect.get(pipe, "_activeBatch")?.name === EFFECT_BATCHER;
    if (!joins || element.batcherName !== "default") {
      if (current) warnOfKind(element.batcherName);
      return addToBatch.call(pipe, element, instructions);
    }
    if (current) effects.set(element, current);
    else effects.delete(element);
    element.batcherName = EFFECT_BATCHER;
    addToBatch.call(pipe, element, instructions);
    element.batcherName = "default";
  };
  return true;
});

const warnOfKind = (kind: string): void =>
  warnOnce(`flash and saturation do not show on what PixiJS draws outside its sprite batches: a ${kind}`);

/** Those instructions that draw something by themselves. */
const UNBATCHED = /graphics|mesh|tiling|particle|renderGroup|customRender/i;

function warnOfUnbatched({ instructions, instructionSize }: InstructionSet, start: number): void {
  for (let index = start; index < instructionSize; index++) {
    const { renderPipeId, isCachedAsTexture, label } = instructions[index] as RenderGroup & Container;
    if (UNBATCHED.test(renderPipeId) && !isCachedAsTexture && label !== COPIES) warnOfKind(renderPipeId);
  }
}

/** Left to itself, Pixi does not batch a Graphics of 200 points, such as a rounded button with a border. */
function batchGraphics(object: Container): void {
  const { context } = object as Graphics;
  if (object.renderPipeId === "graphics" && context.batchMode === "auto") {
    context.batchMode = "batch";
    context.dirty = true;
    context.emit("update", context);
  }
  for (const child of object.children) batchGraphics(child);
}

export const EFFECT_FIELDS = effectFields<Container>((object, own) => {
  const collect = object.collectRenderablesSimple;
  let isOn = false;
  object.collectRenderablesSimple = (instructions, renderer, layer) => {
    const isCanvas = renderer.name === "canvas";
    if (isOn && isCanvas) warnOnce("flash and saturation do not show in PixiJS's canvas renderer");
    if (!isOn || isCanvas) return collect.call(object, instructions, renderer, layer);
    const outer = current;
    const start = instructions.instructionSize;
    redirect(renderer.renderPipes.batch);
    current = () => effectOf(outer?.(), own, own.flashColor);
    try {
      collect.call(object, instructions, renderer, layer);
    } finally {
      current = outer;
    }
    warnOfUnbatched(instructions, start);
  };
  return () => {
    const switches = isOn === isNeutral(own);
    if (switches) isOn = !isOn;
    if (switches && isOn) batchGraphics(object);
    // A new amount costs what a move does: the vertices inside are written again. A render group's are not.
    const group = object.renderGroup ?? (switches && object.parentRenderGroup);
    if (group) group.structureDidChange = true;
    else object._onUpdate();
  };
});
