import type { FullPose } from "../model/pose.js";
import type { SceneNode, Stage } from "../model/project.js";
import { BLUE, GREEN, OPACITY, RED, ROTATION, SCALE_X, SCALE_Y, X, Y } from "../model/properties.js";
import type { Wording } from "../model/wording.js";
import { newPose } from "../scene/figure.js";

export { WHITE } from "../scene/art.js";
export { RADIANS } from "../scene/matrix.js";

export interface Position {
  x: number;
  y: number;
}

export const AT_PARENT: Position = { x: 0, y: 0 };

/** What a driver knows of an object that it writes. */
export interface Placed {
  readonly originX: number;
  readonly originY: number;
  readonly memory: Memory;
}

/** How one pose field is read from and written to an engine's object. */
export interface Accessor<Target, Value> {
  get(object: Target): Value;
  /** `node` is the file's node that the object stands for. */
  set(object: Target, value: Value, node?: SceneNode): void;
}

/** How one engine orders siblings. */
export interface Ordering<Target> extends Accessor<Target, number> {
  /** The engine's own list of the object and its siblings. */
  listOf(object: Target): readonly Target[] | undefined;
  /** Puts that list in the order of `sorted`. */
  rearrange(list: readonly Target[], sorted: Target[]): void;
  /** Its parent has art that the engine always draws first. */
  staysInFront?(object: Target): boolean;
}

type Accessors<Target, Field extends string, Value> = Record<Field, Accessor<Target, Value>>;

/** Fields that mean the same on the game's objects and on those of a built scene. */
type Placement<Target> = Accessors<Target, "x" | "y" | "rotation" | "opacity", number> &
  Accessors<Target, "scaleX" | "scaleY" | "skewX" | "skewY" | "r" | "g" | "b", number> &
  Accessors<Target, "flash" | "saturation", number> &
  Accessors<Target, "visible", boolean> & { drawOrder: Ordering<Target> };

/** One engine's objects in the units of a pose. Only `x` and `y` stay in the engine's own space. */
export interface Driver<Target extends object, Art = unknown> {
  /** 1 where y grows upwards, and −1 where it grows downwards. */
  up: 1 | -1;
  /** Where the stage's bottom left corner lies, unless the game says. */
  originOf(stage: Stage): Position;
  isObject(value: unknown): boolean;
  isDestroyed(object: Target): boolean;
  parentOf(object: Target): object | null | undefined;
  /** In the order in which the game added them, without the sprites that draw a built node. */
  childrenOf(object: Target): readonly Target[] | undefined;
  /**
   * Writes the commonest of `fields`, a set of properties, straight from the pose at `buffer[pose]`.
   * Returns the rest, which go through the accessors below, one call each.
   */
  writeNumbers(object: Target, placed: Placed, buffer: number[], pose: number, fields: number): number;
  placement: Placement<Target>;
  /** `r`, `g` and `b` as one colour, 0xrrggbb. */
  tint: Accessor<Target, number>;
  /** The rest is for the game's own objects. A built scene draws these from its poses. */
  look: Accessors<Target, "flipX" | "flipY", boolean> & Accessors<Target, "width" | "height", number>;
  text: Accessor<Target, string | undefined>;
  art: Accessor<Target, Art | undefined>;
  /** Gives an object those fields of its node that version 2 added and that the engine has no place for. */
  adopt?(object: Target, node: SceneNode): void;
  /** RemoveSelf, for an engine in which that is more than hiding. Showing the object brings it back. */
  remove?(object: Target): void;
  /** Shows the number, from 0 to 1, that the node's `fillBy` names. */
  fill?(object: Target, share: number): void;
}

/** A playback that is on its clock. */
export interface Playing {
  catchUp(): void;
}

/** What is remembered of an object from one clip to the next. */
export class Memory {
  /** The frame that a clip last gave it, and what it showed before. */
  givenArt: unknown = undefined;
  ownArt: unknown = undefined;
  /** Of a text object of the game's own: its language and parameters, and what it was last given to show. */
  wording: Wording | undefined = undefined;
  said: { typed: string; shown: string } | undefined = undefined;
  /** Set on the nodes of a built scene. */
  built: { node: SceneNode; isStale: boolean } | undefined = undefined;
  /** Set on the containers of a built scene: where the origin of their children lies. */
  origin: Position | undefined = undefined;
  /** It draws a built node, and is no child to Stagger. */
  isPart = false;
  /** It is skewed or flipped, for an engine whose scale then differs from the pose's. */
  isSlanted = false;
  /** As last written, and what the engine made of it, for one that drops whole turns. */
  degrees = Number.NaN;
  radians = Number.NaN;
  private written: FullPose | undefined = undefined;
  private playing: Playing[] | undefined = undefined;

  /** The fields that the engine does not hold, as last written. It starts with those that every version has. */
  get pose(): FullPose {
    return (this.written ??= newPose({ id: "" }, 1));
  }

  join(playback: Playing): void {
    if (!this.playing?.push(playback)) this.playing = [playback];
  }

  leave(playback: Playing): void {
    this.playing = this.playing?.filter((other) => other !== playback);
  }

  catchUp(): void {
    if (this.playing) for (const playback of this.playing) playback.catchUp();
  }
}

/** A function that makes a value for each object once, and keeps it as long as the object lives. */
export function perObject<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined) values.set(key, (value = make(key)));
    return value;
  };
}

const memories = new WeakMap<object, Memory>();

export const knownMemory = (object: object): Memory | undefined => memories.get(object);

export function memoryOf(object: object): Memory {
  let memory = memories.get(object);
  if (!memory) memories.set(object, (memory = new Memory()));
  return memory;
}

/** A field that the engine holds under the same name. */
export const sameField = <Target, Field extends keyof Target>(field: Field): Accessor<Target, Target[Field]> => ({
  get: (object) => object[field],
  set(object, value) {
    object[field] = value;
  },
});

/** Nearly every play reads these as it starts, and a fixed name is several times faster than a computed one. */
export const POSITION_FIELDS: Accessors<Position, "x" | "y", number> = {
  x: { ...sameField("x"), get: ({ x }) => x },
  y: { ...sameField("y"), get: ({ y }) => y },
};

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

export const POSITION = (1 << X) | (1 << Y);
export const SCALE = (1 << SCALE_X) | (1 << SCALE_Y);
export const TINT = (1 << RED) | (1 << GREEN) | (1 << BLUE);
/** What most clips drive. */
export const COMMON = POSITION | SCALE | (1 << ROTATION) | (1 << OPACITY);

export const multiplied = (one: number, other: number): number =>
  [16, 8, 0].reduce(
    (sum, shift) => sum | (Math.round((((one >> shift) & 255) * ((other >> shift) & 255)) / 255) << shift),
    0,
  );

const warned = new Set<string>();

/** For faults found in the middle of a frame, where throwing would stop the whole game. */
export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(`Actionline: ${message}`);
  warned.add(message);
}

export const warnOfFrame = (name: string): void => warnOnce(`there is no sprite frame ${JSON.stringify(name)}`);
