import type { FullPose, SceneNode, Stage } from "@actionline/core";
import { newPose } from "../scene/index.js";

export const RADIANS = Math.PI / 180;

export interface Position {
  x: number;
  y: number;
}

/** How one pose field is read from and written to an engine's object. */
export interface Accessor<Target, Value> {
  get(object: Target): Value;
  set(object: Target, value: Value): void;
}

type Accessors<Target, Field extends string, Value> = Record<Field, Accessor<Target, Value>>;

/** Fields that mean the same on the game's objects and on those of a built scene. */
type Placement<Target> = Accessors<Target, "x" | "y" | "rotation" | "opacity", number> &
  Accessors<Target, "scaleX" | "scaleY" | "skewX" | "skewY" | "r" | "g" | "b", number> &
  Accessors<Target, "visible", boolean>;

/** One engine's objects in the units of a pose. Only `x` and `y` stay in the engine's own space. */
export interface Driver<Target extends object, Art = unknown> {
  /** 1 where y grows upwards, and −1 where it grows downwards. */
  up: 1 | -1;
  /** Where the stage's bottom left corner lies, unless the game says. */
  originOf(stage: Stage): Position;
  isObject(value: unknown): boolean;
  isDestroyed(object: Target): boolean;
  parentOf(object: Target): object | null | undefined;
  childrenOf(object: Target): readonly Target[] | undefined;
  placement: Placement<Target>;
  /** The rest is for the game's own objects. A built scene draws these from its poses. */
  look: Accessors<Target, "flipX" | "flipY", boolean> & Accessors<Target, "width" | "height", number>;
  text: Accessor<Target, string | undefined>;
  art: Accessor<Target, Art | undefined>;
  /** Shows the number, from 0 to 1, that the node's `fillBy` names. */
  fill?(object: Target, share: number): void;
}

/** What is remembered of an object from one clip to the next. */
export interface Memory {
  /** As last written. */
  pose: FullPose;
  /** The frame that a clip last gave it, and what it showed before. */
  givenArt?: unknown;
  ownArt?: unknown;
  /** Set on the nodes of a built scene. */
  built?: { node: SceneNode; isStale: boolean };
  /** Set on the containers of a built scene: where the origin of their children lies. */
  origin?: Position;
  /** It draws a built node, and is no child to Stagger. */
  isPart?: boolean;
}

/** A function that makes a value for each object once, and keeps it as long as the object lives. */
export function perObject<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, make(key));
    return values.get(key)!;
  };
}

export const memoryOf = perObject((): Memory => ({ pose: newPose({ id: "" }) })) as (object: object) => Memory;

/** A field that the engine holds under the same name. */
export const sameField = <Target, Field extends keyof Target>(field: Field): Accessor<Target, Target[Field]> => ({
  get: (object) => object[field],
  set(object, value) {
    object[field] = value;
  },
});

export const opacityAsAlpha: Accessor<{ alpha: number }, number> = {
  get: ({ alpha }) => alpha * 255,
  set(object, opacity) {
    object.alpha = opacity / 255;
  },
};

/** `r`, `g` and `b` as the bytes of one colour, 0xrrggbb. */
export function colourFields<Target>(tint: Accessor<Target, number>): Accessors<Target, "r" | "g" | "b", number> {
  const byte = (shift: number): Accessor<Target, number> => ({
    get: (object) => (tint.get(object) >> shift) & 255,
    set(object, level) {
      const old = tint.get(object);
      const colour = (old & ~(255 << shift)) | (Math.round(level) << shift);
      if (colour !== old) tint.set(object, colour);
    },
  });
  return { r: byte(16), g: byte(8), b: byte(0) };
}

export const WHITE = 0xffffff;

export const multiplied = (one: number, other: number): number =>
  [16, 8, 0].reduce(
    (sum, shift) => sum | (Math.round((((one >> shift) & 255) * ((other >> shift) & 255)) / 255) << shift),
    0,
  );

const warned = new Set<string>();

/** For faults found in the middle of a frame, where throwing would stop the whole game. */
export function warnOfFrame(name: string): void {
  if (!warned.has(name)) console.warn(`Actionline: there is no sprite frame ${JSON.stringify(name)}`);
  warned.add(name);
}
