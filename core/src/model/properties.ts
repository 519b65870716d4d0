import type { Pose } from "./pose.js";
import { FORMAT_VERSION, isIn, type SceneNode, type Version } from "./project.js";

/**
 * Inside the runtime every value is a number. A `level` is clamped to 0–`max` when it is read, a `flag` is 0 or 1,
 * and a `string` is an index into a list of strings.
 */
export type PropertyKind = "number" | "level" | "flag" | "string";

export type PropertyName = keyof Pose | "text";

/** Something of a node that actions drive. */
export interface Property {
  name: string;
  /** Its place in a node's pose, in the pose buffer. */
  index: number;
  kind: PropertyKind;
  /** Its value where neither the node nor the game's object gives one. */
  rest: number | boolean | string | null;
  /** The most that a level can be. */
  max?: number;
  /** Actions that overlap on it add their offsets. On any other property the later one wins. */
  additive?: boolean;
  /** A By action multiplies it instead of adding to it. */
  multiplies?: boolean;
  /** It is an angle, and an action that turns it starts from its value modulo this. */
  wrap?: number;
  /** The version that added it. In an older file its name is that of a number of the game's own. */
  since?: Version;
}

const BYTE = { kind: "level", rest: 255, max: 255 } as const;

const TABLE: Record<PropertyName, Partial<Property>> = {
  x: { additive: true },
  y: { additive: true },
  rotation: { wrap: 360 },
  scaleX: { rest: 1, multiplies: true },
  scaleY: { rest: 1, multiplies: true },
  skewX: { wrap: 180 },
  skewY: { wrap: 360 },
  opacity: BYTE,
  r: BYTE,
  g: BYTE,
  b: BYTE,
  visible: { kind: "flag", rest: true },
  flipX: { kind: "flag", rest: false },
  flipY: { kind: "flag", rest: false },
  frame: { kind: "string", rest: null },
  removed: { kind: "flag", rest: false },
  drawOrder: { since: 2 },
  flash: { kind: "level", max: 1, since: 2 },
  saturation: { kind: "level", rest: 1, max: 1, since: 2 },
  text: { kind: "string", rest: "" },
};

// Their indices, for code on a frame's path.
export const X = 0;
export const Y = 1;
export const ROTATION = 2;
export const SCALE_X = 3;
export const SCALE_Y = 4;
export const SKEW_X = 5;
export const SKEW_Y = 6;
export const OPACITY = 7;
export const RED = 8;
export const GREEN = 9;
export const BLUE = 10;
/** From this one on, properties are written by name and not by code of their own. */
export const VISIBLE = 11;
/** The first of a node's numbers of the game's own. */
export const CUSTOM = 20;

export const PROPERTIES: ReadonlyMap<string, Property> = new Map(
  Object.entries(TABLE).map(([name, traits], index) => [name, { name, index, kind: "number", rest: 0, ...traits }]),
);

/** Any name that is not in the table is a number of the game's own, which a Tween drives. */
export function propertyOf(name: string, version: Version = FORMAT_VERSION): Property {
  const known = PROPERTIES.get(name);
  return known && isIn(version, known) ? known : { name, index: CUSTOM, kind: "number", rest: 0 };
}

/** Its bit in a set of properties. The game's own numbers share one. */
export const bitOf = ({ index }: Property): number => 1 << Math.min(index, CUSTOM);

/** A pose has `text` only where a SetText drives it. */
export const DEFAULT_POSE = Object.fromEntries(
  Array.from(PROPERTIES.values(), ({ name, rest }) => [name, rest]).slice(0, -1),
) as Readonly<Pose>;

/** The fields that every pose has, in a file of this version. */
export const poseFields = (version: Version): string[] =>
  Object.keys(DEFAULT_POSE).filter((name) => isIn(version, propertyOf(name)));

/** Whether a game's object or a node holds something that a property can start from. NaN is not. */
export const suits = ({ kind, rest }: Property, value: unknown): boolean =>
  value === rest ||
  (kind === "string" ? typeof value === kind : kind === "flag" ? value === !!value : Number.isFinite(value));

/** A property's value before any action: `live`, which the game's object has, else the node's, else the default. */
export function restingValue(property: Property, node: SceneNode | undefined, live?: unknown): unknown {
  if (suits(property, live)) return live;
  const saved: unknown = node?.[property.name as "x"];
  return suits(property, saved) ? saved : property.rest;
}

export const clampLevel = (value: number): number => (value < 0 ? 0 : value > 255 ? 255 : value);

/** The nearest number that a property can show. */
export const clamped = ({ max }: Property, value: number): number =>
  max ? (value < 0 ? 0 : value > max ? max : value) : value;

/** Frame names and texts, which the runtime refers to by index. */
export type Strings = (string | null)[];

/** A pose's value as a number. */
export const encode = ({ kind }: Pick<Property, "kind">, value: unknown, strings: Strings): number =>
  kind === "string" ? strings.push(value as string) - 1 : +(value as number);

/** A number as a pose holds it. */
export const decode = (property: Property, value: number, strings: Strings): unknown =>
  property.kind === "flag" ? value !== 0 : property.kind === "string" ? strings[value] : clamped(property, value);
