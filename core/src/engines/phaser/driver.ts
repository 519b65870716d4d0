import { GameObjects, type Textures } from "phaser";
import { clampLevel, OPACITY, ROTATION, SCALE_X, SCALE_Y, X, Y } from "../../model/properties.js";
import { drawOrderField, inOwnOrder, rewriteList } from "../draw-order.js";
import {
  type Accessor,
  COMMON,
  colourFields,
  type Driver,
  memoryOf,
  opacityAsAlpha,
  POSITION_FIELDS,
  RADIANS,
  sameField,
} from "../driver.js";
import { EFFECT_FIELDS } from "./effects.js";
import { extrasOf, setExtra, type Transformed } from "./extras.js";

/** A game object, with the components that only some have. */
export type Part = Transformed & {
  alpha: number;
  depth: number;
  visible: boolean;
  width: number;
  height: number;
} & Partial<Pick<GameObjects.Image, "tint" | "flipX" | "flipY" | "frame" | "texture" | "setFrame" | "setSize">> &
  Partial<Pick<GameObjects.Text, "text"> & { updateDisplayOrigin(): void }>;

/** The object's own field if it has one, or else an extra. */
const extra = <Field extends "skewX" | "skewY" | "flipX" | "flipY" | "tint">(
  field: Field,
): Accessor<Part, ReturnType<typeof extrasOf>[Field]> => ({
  get: (object) => (field in object ? object[field as never] : extrasOf(object)[field]),
  set(object, value) {
    if (field in object) Reflect.set(object, field, value);
    else setExtra(object, field, value as never);
  },
});

export const isPicture = (object: object): object is GameObjects.Image =>
  object instanceof GameObjects.Image || object instanceof GameObjects.Sprite;

/** A picture is stretched to a size. A shape or a nine-slice is made again at that size. */
const size = (field: "width" | "height", shown: "displayWidth" | "displayHeight"): Accessor<Part, number> => ({
  get: (object) => (isPicture(object) ? object[shown] : object[field]),
  set(object: Part, value) {
    const next = { width: object.width, height: object.height, [field]: value };
    if (isPicture(object)) object[shown] = value;
    else if (value !== object[field]) object.setSize?.(next.width, next.height);
  },
});

export const driver: Driver<Part, Textures.Frame> = {
  up: -1,
  originOf: ({ height }) => ({ x: 0, y: height }),
  isObject: (value) => value instanceof GameObjects.GameObject || value instanceof GameObjects.Group,
  isDestroyed: ({ scene }) => !scene,
  parentOf: ({ parentContainer }) => parentContainer,
  childrenOf(object: object) {
    if (object instanceof GameObjects.Group) return [...object.getChildren()] as Part[];
    const isList = object instanceof GameObjects.Container || object instanceof GameObjects.Layer;
    return isList ? inOwnOrder(object.list as Part[]) : undefined;
  },
  writeNumbers(object, placed, buffer, pose, fields) {
    if (fields & (1 << X)) object.x = placed.originX + buffer[pose + X]!;
    if (fields & (1 << Y)) object.y = placed.originY - buffer[pose + Y]!;
    if (fields & (1 << ROTATION)) {
      const { memory } = placed;
      const degrees = buffer[pose + ROTATION]!;
      // Phaser's setter is slow, for wrapping the angle.
      if (degrees !== memory.degrees || object.rotation !== memory.radians) {
        object.rotation = (memory.degrees = degrees) * RADIANS;
        memory.radians = object.rotation;
      }
    }
    if (fields & (1 << SCALE_X) && object.scaleX !== buffer[pose + SCALE_X]) object.scaleX = buffer[pose + SCALE_X]!;
    if (fields & (1 << SCALE_Y) && object.scaleY !== buffer[pose + SCALE_Y]) object.scaleY = buffer[pose + SCALE_Y]!;
    if (fields & (1 << OPACITY)) {
      const alpha = clampLevel(buffer[pose + OPACITY]!) / 255;
      if (object.alpha !== alpha) object.alpha = alpha;
    }
    return fields & ~COMMON;
  },
  tint: extra("tint"),
  placement: {
    ...POSITION_FIELDS,
    rotation: {
      // Phaser keeps an angle within half a turn, but a RotateTo goes by the whole of it.
      get(object) {
        const { degrees, radians } = memoryOf(object);
        return radians === object.rotation ? degrees : object.angle;
      },
      set(object, degrees) {
        Object.assign(memoryOf(object), { degrees, radians: object.setRotation(degrees * RADIANS).rotation });
      },
    },
    scaleX: { ...sameField("scaleX"), get: ({ scaleX }) => scaleX },
    scaleY: { ...sameField("scaleY"), get: ({ scaleY }) => scaleY },
    skewX: extra("skewX"),
    skewY: extra("skewY"),
    opacity: opacityAsAlpha,
    ...colourFields(extra("tint")),
    ...EFFECT_FIELDS,
    visible: sameField("visible"),
    drawOrder: drawOrderField<Part>({
      ...sameField("depth"),
      listOf: ({ parentContainer, displayList }) => (parentContainer ?? displayList)?.list as Part[] | undefined,
      rearrange: rewriteList,
    }),
  },
  look: {
    flipX: extra("flipX"),
    flipY: extra("flipY"),
    width: size("width", "displayWidth"),
    height: size("height", "displayHeight"),
  },
  text: { get: ({ text }) => text, set: (object, text) => "text" in object && (object.text = text) },
  art: {
    get: (object) => (object.setFrame ? object.frame : undefined),
    set(object, frame) {
      // Left to itself, `setFrame` moves the origin to the frame's pivot.
      object.setFrame?.(frame!, true, false);
      object.updateDisplayOrigin?.();
    },
  },
};
