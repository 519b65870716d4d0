import { Container, type ObservablePoint, Texture } from "pixi.js";
import { BLUE, GREEN, OPACITY, RED, ROTATION, SCALE_X, SCALE_Y, X, Y } from "../../model/properties.js";
import { drawOrderField, inOwnOrder, rewriteList } from "../draw-order.js";
import {
  type Accessor,
  COMMON,
  colourFields,
  type Driver,
  memoryOf,
  opacityAsAlpha,
  POSITION,
  POSITION_FIELDS,
  perObject,
  RADIANS,
  SCALE,
  sameField,
  TINT,
} from "../driver.js";
import { EFFECT_FIELDS } from "./effects.js";

/** What some containers have: sprites an anchor and a texture, texts an anchor and a text. */
type Leaf = Container & { anchor?: ObservablePoint; texture?: Texture; text?: string };

/**
 * Pixi's skew turns each axis, where a pose's slides it, so Pixi's scale and skew each depend on all of these.
 * `made` is what they came to, by which a change of the game's is noticed.
 */
const shapeOf = perObject((_object: Container) => ({
  scaleX: 1,
  scaleY: 1,
  skewX: 0,
  skewY: 0,
  flipX: false,
  flipY: false,
  made: [1, 1, 0, 0],
}));

type Shape = ReturnType<typeof shapeOf>;

const signOf = (isNegative: boolean): number => (isNegative ? -1 : 1);

function readShape(object: Container): Shape {
  const { scale, skew } = object;
  const shape = shapeOf(object);
  const { made } = shape;
  if (scale.x === made[0] && scale.y === made[1] && skew.x === made[2] && skew.y === made[3]) return shape;
  const [across, down] = [scale.x * signOf(shape.flipX), scale.y * signOf(shape.flipY)];
  shape.scaleX = across * Math.cos(skew.y);
  shape.scaleY = down * Math.cos(skew.x);
  shape.skewX = Math.atan((-down * Math.sin(skew.x)) / shape.scaleX) / RADIANS || 0;
  shape.skewY = Math.atan((-across * Math.sin(skew.y)) / shape.scaleY) / RADIANS || 0;
  shape.made = [scale.x, scale.y, skew.x, skew.y];
  return shape;
}

function writeShape(object: Container, shape: Shape): void {
  const { scale, skew } = object;
  memoryOf(object).isSlanted = !!(shape.skewX || shape.skewY) || shape.flipX || shape.flipY;
  const { scaleX, scaleY, made } = shape;
  const slideX = -scaleX * Math.tan(shape.skewX * RADIANS);
  const slideY = -scaleY * Math.tan(shape.skewY * RADIANS);
  const [signX, signY] = [signOf(scaleX < 0), signOf(scaleY < 0)];
  made[0] = Math.hypot(scaleX, slideY) * signX * signOf(shape.flipX);
  made[1] = Math.hypot(scaleY, slideX) * signY * signOf(shape.flipY);
  made[2] = Math.atan2(slideX * signY, Math.abs(scaleY)) + 0;
  made[3] = Math.atan2(slideY * signX, Math.abs(scaleX)) + 0;
  scale.set(made[0], made[1]);
  skew.set(made[2], made[3]);
}

const shapeField = <Field extends keyof Shape>(field: Field): Accessor<Container, Shape[Field]> => ({
  get: (object) => readShape(object)[field],
  set(object, value) {
    const shape = readShape(object);
    shape[field] = value;
    writeShape(object, shape);
  },
});

/** With no skew and no flip, Pixi's scale is the pose's. A play reads it as it starts, and so learns of the game's skew. */
const scaleField = (field: "scaleX" | "scaleY", axis: "x" | "y"): Accessor<Container, number> => ({
  ...shapeField(field),
  get(object) {
    const { scale, skew } = object;
    if ((memoryOf(object).isSlanted ||= !!(skew.x || skew.y))) return readShape(object)[field];
    return axis === "x" ? scale.x : scale.y;
  },
});

/** Mirroring the anchor as well keeps the art within its box. */
function flip(field: "flipX" | "flipY", axis: "x" | "y"): Accessor<Leaf, boolean> {
  const { get, set } = shapeField(field);
  return {
    get,
    set(object, value) {
      if (value === get(object)) return;
      if (object.anchor) object.anchor[axis] = 1 - object.anchor[axis];
      set(object, value);
    },
  };
}

export const driver: Driver<Leaf, Texture> = {
  up: -1,
  originOf: ({ height }) => ({ x: 0, y: height }),
  isObject: (value) => value instanceof Container,
  isDestroyed: ({ destroyed }) => destroyed,
  parentOf: ({ parent }) => parent,
  childrenOf: ({ children, mask }) => inOwnOrder(children).filter((child) => child !== mask),
  // One long function, so that it is compiled by itself and with Pixi's setters in it. A call would box each number.
  writeNumbers(object, placed, buffer, pose, fields) {
    let left = fields & ~(COMMON | TINT);
    if (fields & POSITION) {
      const { position } = object;
      position.set(
        fields & (1 << X) ? placed.originX + buffer[pose + X]! : position.x,
        fields & (1 << Y) ? placed.originY - buffer[pose + Y]! : position.y,
      );
    }
    if (fields & (1 << ROTATION)) object.rotation = buffer[pose + ROTATION]! * RADIANS;
    if (fields & (1 << OPACITY)) object.alpha = Math.max(0, Math.min(buffer[pose + OPACITY]! / 255, 1));
    if (fields & SCALE && placed.memory.isSlanted) left |= fields & SCALE;
    else if (fields & SCALE) {
      const { scale } = object;
      scale.set(
        fields & (1 << SCALE_X) ? buffer[pose + SCALE_X]! : scale.x,
        fields & (1 << SCALE_Y) ? buffer[pose + SCALE_Y]! : scale.y,
      );
    }
    if (fields & TINT) {
      const red = Math.round(Math.max(0, Math.min(buffer[pose + RED]!, 255)));
      const green = Math.round(Math.max(0, Math.min(buffer[pose + GREEN]!, 255)));
      const blue = Math.round(Math.max(0, Math.min(buffer[pose + BLUE]!, 255)));
      const tint = (red << 16) | (green << 8) | blue;
      if ((fields & TINT) !== TINT) left |= fields & TINT;
      else if (tint !== object.tint) object.tint = tint;
    }
    return left;
  },
  tint: sameField("tint"),
  placement: {
    ...POSITION_FIELDS,
    rotation: { ...sameField("angle"), get: ({ angle }) => angle },
    scaleX: scaleField("scaleX", "x"),
    scaleY: scaleField("scaleY", "y"),
    skewX: shapeField("skewX"),
    skewY: shapeField("skewY"),
    opacity: opacityAsAlpha,
    ...colourFields<Leaf>(sameField("tint")),
    ...EFFECT_FIELDS,
    visible: sameField("visible"),
    drawOrder: drawOrderField<Leaf>({
      ...sameField("zIndex"),
      listOf: ({ parent }) => parent?.children,
      rearrange: rewriteList,
      // Sprites, texts and graphics have one, and plain containers do not.
      staysInFront: ({ parent }) => !!parent?.renderPipeId,
    }),
  },
  look: {
    flipX: flip("flipX", "x"),
    flipY: flip("flipY", "y"),
    width: sameField("width"),
    height: sameField("height"),
  },
  text: { get: ({ text }) => text, set: (object, text) => "text" in object && (object.text = text) },
  // A Graphics has a method of this name.
  art: { ...sameField("texture"), get: ({ texture }) => (texture instanceof Texture ? texture : undefined) },
};
