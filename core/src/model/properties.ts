import type { Pose } from "./pose.js";

/**
 * Inside the runtime every value is a number. A `level` is clamped to 0–255 when it is read, a `flag` is 0 or 1,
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
  /** Actions that overlap on it add their offsets. On any other property the later one wins. */
  additive?: boolean;
  /** A By action multiplies it instead of adding to it. */
  multiplies?: boolean;
  /** It is an angle, and an action that turns it starts from its value modulo this. */
  wrap?: number;
}

const TABLE: Record<PropertyName, Partial<Property>> = {
  x: { additive: true },
  y: { additive: true },
  rotation: { wrap: 360 },
  scaleX: { rest: 1, multiplies: true },
  scaleY: { rest: 1, multiplies: true },
  skewX: { wrap: 180 },
  skewY: { wrap: 360 },
  opacity: { kind: "level", rest: 255 },
  r: { kind: "level", rest: 255 },
  g: { kind: "level", rest: 255 },
  b: { kind: "level", rest: 255 },
  visible: { kind: "flag", rest: true },
  flipX: { kind: "flag", rest: false },
  flipY: { kind: "flag", rest: false },
  frame: { kind: "string", rest: null },
  removed: { kind: "flag", rest: false },
  text: { kind: "string", rest: "" },
};

export const PROPERTIES: ReadonlyMap<string, Property> = new Map(
  Object.entries(TABLE).map(([name, traits], index) => [name, { name, index, kind: "number", rest: 0, ...traits }]),
);

/** Any name that is not in the table is a number of the game's own, which a Tween drives. */
export const propertyOf = (name: string): Property =>
  PROPERTIES.get(name) ?? { name, index: PROPERTIES.size, kind: "number", rest: 0 };
