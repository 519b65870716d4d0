import type { Action } from "@actionline/core";
import { clamped, propertyOf } from "@actionline/core/scene";
import { infoOf } from "../blocks/blocks";
import { roundedFinely } from "../blocks/values";
import { Refusal } from "../doc";

/** Some of a pose's fields. */
export type Values = Record<string, number | boolean | string | null>;

/** Properties that one block drives together, and so are posed together. */
export interface Channel {
  name: string;
  properties: string[];
  /** It changes at once, and has no values in between. */
  stepped?: boolean;
  /** The block that a person would write to get from one pose to another. */
  block(duration: number, from: Values, to: Values): Action;
}

const number = (value: Values[string] | undefined): number => roundedFinely(Number(value));

const change = (from: Values, to: Values, property: string): number =>
  number(Number(to[property]) - Number(from[property]));

const stepped = (name: string, property: string, block: (value: Values[string]) => Action): Channel => ({
  name,
  properties: [property],
  stepped: true,
  block: (_, __, to) => block(to[property]!),
});

const size = (property: string): Channel => ({
  name: property,
  properties: [property],
  block: (duration, _, to) => ({ type: "Tween", duration, property, to: number(to[property]) }),
});

export function frameName(frame: Values[string] | undefined): string {
  if (typeof frame !== "string") throw new Refusal("A pose needs a frame. To show none, hide the node");
  return frame;
}

export const CHANNELS: readonly Channel[] = [
  {
    name: "position",
    properties: ["x", "y"],
    // Relative even in a starting pose, so that the clip plays wherever the game has put the node.
    block: (duration, from, to) => ({ type: "MoveBy", duration, x: change(from, to, "x"), y: change(from, to, "y") }),
  },
  {
    name: "rotation",
    properties: ["rotation"],
    block(duration, from, to) {
      const angle = change(from, to, "rotation");
      // A RotateTo would take the short way.
      return duration || Math.abs(angle) > 180 || Math.abs(Number(from.rotation)) >= 360
        ? { type: "RotateBy", duration, angle }
        : { type: "RotateTo", duration, angle: number(to.rotation) };
    },
  },
  {
    name: "scale",
    properties: ["scaleX", "scaleY"],
    block: (duration, _, to) => ({ type: "ScaleTo", duration, x: number(to.scaleX), y: number(to.scaleY) }),
  },
  {
    name: "skew",
    properties: ["skewX", "skewY"],
    block: (duration, _, to) => ({ type: "SkewTo", duration, x: number(to.skewX), y: number(to.skewY) }),
  },
  {
    name: "opacity",
    properties: ["opacity"],
    block: (duration, _, to) => ({ type: "FadeTo", duration, opacity: number(to.opacity) }),
  },
  {
    name: "tint",
    properties: ["r", "g", "b"],
    block: (duration, _, to) => ({ type: "TintTo", duration, r: number(to.r), g: number(to.g), b: number(to.b) }),
  },
  {
    name: "flash",
    properties: ["flash"],
    block: (duration, _, to) => ({ type: "FlashTo", duration, amount: number(to.flash) }),
  },
  {
    name: "saturation",
    properties: ["saturation"],
    block: (duration, _, to) => ({ type: "SaturateTo", duration, amount: number(to.saturation) }),
  },
  size("width"),
  size("height"),
  stepped("visibility", "visible", (visible) => ({ type: visible ? "Show" : "Hide" })),
  stepped("frame", "frame", (frame) => ({ type: "Animate", frames: [frameName(frame)], frameDuration: 0 })),
  stepped("flip X", "flipX", (flip) => ({ type: "FlipX", flip: !!flip })),
  stepped("flip Y", "flipY", (flip) => ({ type: "FlipY", flip: !!flip })),
  stepped("draw order", "drawOrder", (order) => ({ type: "SetOrder", order: number(order) })),
];

export const channelOfProperty = (property: string): Channel | undefined =>
  CHANNELS.find(({ properties }) => properties.includes(property));

/** The channel that a leaf poses. A Shake, a Follow and a Launch move a node, but lead to no pose of their own. */
export function channelOf(action: Action): Channel | undefined {
  if (action.type === "Tween") return channelOfProperty(action.property);
  const { drives = {}, curve } = infoOf(action);
  return curve === "shake" || curve === "follow" || curve === "launch"
    ? undefined
    : channelOfProperty(Object.keys(drives)[0] ?? "");
}

const TOLERANCE = 1e-4;

/** The properties of `wanted` that `values` does not have as wanted. */
export const differing = (wanted: Values, values: Values): string[] =>
  Object.keys(wanted).filter((property) => {
    const [one, other] = [wanted[property], values[property]];
    return typeof one === "number" && typeof other === "number" ? !(Math.abs(one - other) < TOLERANCE) : one !== other;
  });

/** How many degrees of whole turns lie between two angles that are otherwise the same, or 0. */
export function wholeTurnsBetween(one: number, other: number): number {
  const turns = 360 * Math.round((other - one) / 360);
  return Math.abs(other - one - turns) < TOLERANCE ? turns : 0;
}

/** They look the same: whole turns do not count. */
export const looksAlike = (wanted: Values, values: Values): boolean =>
  differing(wanted, values).every(
    (property) => propertyOf(property).wrap && wholeTurnsBetween(Number(wanted[property]), Number(values[property])),
  );

/** `values`, changed as `from` changes to become `to`: a scale by the same factor, and others by the same amount. */
export function shiftedLike(values: Values, from: Values, to: Values): Values {
  const shifted = (property: string): Values[string] => {
    const [value, old, now] = [values[property]!, from[property], to[property]];
    if (now === undefined || now === old) return value;
    if (typeof value !== "number" || typeof old !== "number" || typeof now !== "number")
      return value === old ? now : value;
    const { multiplies } = propertyOf(property);
    const result = multiplies && old ? (value * now) / old : value + now - old;
    return clamped(propertyOf(property), result);
  };
  return Object.fromEntries(Object.keys(values).map((property) => [property, shifted(property)]));
}
