import { GameObjects, type Renderer, type Types } from "phaser";
import { multiplied, RADIANS, WHITE } from "../driver.js";
import type { Box } from "../region.js";

export type Transformed = GameObjects.GameObject & GameObjects.Components.Transform;

type Context = Renderer.WebGL.DrawingContext;
type Matrix = GameObjects.Components.TransformMatrix;

/** What Phaser's objects lack: skew, and on containers and shapes a tint, a flip, a clip and a mask. */
interface Extras {
  skewX: number;
  skewY: number;
  flipX: boolean;
  flipY: boolean;
  tint: number;
  clip: Box | undefined;
  /** Has the object drawn on a context of its choice. `inside` is the object's own space. */
  mask: ((context: Context, inside: Matrix, drawOn: (context: Context) => void) => void) | undefined;
}

const NONE: Readonly<Extras> = {
  skewX: 0,
  skewY: 0,
  flipX: false,
  flipY: false,
  tint: WHITE,
  clip: undefined,
  mask: undefined,
};

const all = new WeakMap<object, Extras>();

export const extrasOf = (object: object): Readonly<Extras> => all.get(object) ?? NONE;

/** An object gets a step in Phaser's WebGL renderer when it first needs one. */
export function setExtra<Field extends keyof Extras>(object: Transformed, field: Field, value: Extras[Field]): void {
  if (extrasOf(object)[field] === value) return;
  if (!all.has(object)) {
    const extras = { ...NONE };
    all.set(object, extras);
    object.addRenderStep(renderStepFor(object, extras), 0);
  }
  all.get(object)![field] = value;
}

const CORNERS = ["tintTopLeft", "tintTopRight", "tintBottomLeft", "tintBottomRight"];
const WHOLE = ["tint", "fillColor", "strokeColor"];

/** Multiplies the colours of an object and of all that it holds, and notes in `undo` how to give them back. */
function shade(object: object, tint: number, undo: [object, string, number][]): void {
  if (object instanceof GameObjects.Container) {
    for (const child of object.list) shade(child, tint, undo);
    return;
  }
  for (const key of "tintTopLeft" in object ? CORNERS : WHOLE) {
    const colour: unknown = Reflect.get(object, key);
    if (typeof colour !== "number") continue;
    undo.push([object, key, colour]);
    Reflect.set(object, key, multiplied(colour, tint));
  }
}

const newMatrix = (): Matrix => new GameObjects.Components.TransformMatrix();

/** Draws a box into the stencil buffer, and takes it out again. */
function newClipper(owner: Transformed): GameObjects.Stencil {
  const { scene } = owner;
  const stencil = new GameObjects.Stencil(scene, 0, 0, [new GameObjects.Image(scene, 0, 0, "__WHITE").setOrigin(0)], {
    stencilInvert: true,
    stencilAlphaStrategy: "keep",
    stencilCompositeCheck: false,
  });
  owner.once(GameObjects.Events.DESTROY, () => stencil.destroy());
  return stencil;
}

function renderStepFor(object: Transformed, extras: Extras): Types.GameObjects.RenderWebGLStep {
  const [own, inside, outside] = [newMatrix(), newMatrix(), newMatrix()];
  let clipper: GameObjects.Stencil | undefined;

  function clip(box: Box, mode: "addLayer" | "subtractLayer", context: Context): void {
    const { scrollFactorX, scrollFactorY } = object as GameObjects.Container;
    clipper ??= newClipper(object);
    (clipper.first as GameObjects.Image).setPosition(box[0], box[1]).setDisplaySize(box[2], box[3]);
    clipper.setScrollFactor(scrollFactorX, scrollFactorY).setStencilLayerMode(mode);
    clipper.renderWebGLStep(context.renderer, clipper, context, inside);
  }

  return (renderer, _object, context, parent, step = 0, list, index) => {
    const { skewX, skewY, flipX, flipY, tint, clip: box, mask } = extras;
    const [across, down] = [flipX ? -1 : 1, flipY ? -1 : 1];
    const [slantX, slantY] = [-Math.tan(skewX * RADIANS), -Math.tan(skewY * RADIANS)];
    (parent ? inside.copyFrom(parent) : inside.loadIdentity()).multiply(object.getLocalTransformMatrix(own));
    inside.transform(across, slantY * across, slantX * down, down, 0, 0);
    // The next step applies the object's own transform again, so this undoes it beforehand.
    const isBent = skewX || skewY || flipX || flipY;
    if (isBent) inside.multiply(own.invert(), outside);

    const undo: [object, string, number][] = [];
    if (tint !== WHITE) shade(object, tint, undo);
    if (box) clip(box, "addLayer", context);
    const outer = isBent ? outside : parent;
    if (mask) mask(context, inside, (on) => object.renderWebGLStep(renderer, object, on, outer, step + 1, list, index));
    else object.renderWebGLStep(renderer, object, context, outer, step + 1, list, index);
    if (box) clip(box, "subtractLayer", context);
    for (const [target, key, colour] of undo) Reflect.set(target, key, colour);
  };
}
