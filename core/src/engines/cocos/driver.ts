import { type Component, isValid, Node, Sprite, type SpriteFrame, UIRenderer, UITransform } from "cc";
import { X, Y } from "../../model/properties.js";
import { drawOrderField, inOwnOrder } from "../draw-order.js";
import { type Accessor, colourFields, type Driver, POSITION, perObject } from "../driver.js";
import { componentNamed } from "./components.js";
import { EFFECT_FIELDS } from "./shade.js";
import { setSkew, skewOf } from "./skew.js";
import { text } from "./text.js";
import { tint } from "./tint.js";
import { opacity, remove, visible } from "./visibility.js";

/** What Creator's nodes cannot hold: flips. */
const stateOf = perObject((_node: Node) => ({ flipX: false, flipY: false }));

const mirror = (node: Node, flip: "flipX" | "flipY"): number => (stateOf(node)[flip] ? -1 : 1);

function coordinate(vector: "position" | "scale", axis: "x" | "y"): Accessor<Node, number> {
  const sign = (node: Node): number => (vector === "scale" ? mirror(node, axis === "x" ? "flipX" : "flipY") : 1);
  return {
    get: (node) => node[vector][axis] * sign(node),
    set(node, value) {
      const { x, y, z } = node[vector];
      const signed = value * sign(node);
      node[vector === "scale" ? "setScale" : "setPosition"](axis === "x" ? signed : x, axis === "y" ? signed : y, z);
    },
  };
}

function skew(axis: "x" | "y"): Accessor<Node, number> {
  const sign = (node: Node): number => mirror(node, "flipX") * mirror(node, "flipY");
  return {
    get: (node) => skewOf(node, axis) * sign(node) + 0,
    set: (node, degrees) => setSkew(node, axis, degrees * sign(node)),
  };
}

const [SCALE_X, SCALE_Y, SKEW_X, SKEW_Y] = [coordinate("scale", "x"), coordinate("scale", "y"), skew("x"), skew("y")];

/** A negative scale. Mirroring the anchor as well keeps the art within its box. */
const flip = (field: "flipX" | "flipY", anchor: "anchorX" | "anchorY"): Accessor<Node, boolean> => ({
  get: (node) => stateOf(node)[field],
  set(node, value) {
    if (value === stateOf(node)[field]) return;
    const kept = [SCALE_X, SCALE_Y, SKEW_X, SKEW_Y].map((accessor) => [accessor, accessor.get(node)] as const);
    stateOf(node)[field] = value;
    for (const [accessor, number] of kept) accessor.set(node, number);
    const box = node.getComponent(UITransform);
    if (box) box[anchor] = 1 - box[anchor];
  },
});

/** A field of a component, on the nodes that have it. */
const fieldOf = <Kind extends Component, Field extends keyof Kind, Absent>(
  kind: new () => Kind,
  field: Field,
  absent: Absent,
): Accessor<Node, Kind[Field] | Absent> => ({
  get(node) {
    const component = node.getComponent(kind);
    return component ? component[field] : absent;
  },
  set(node, value) {
    const component = node.getComponent(kind);
    if (component) component[field] = value as Kind[Field];
  },
});

/** Creator has only a node's place among its siblings, and no number that says why it is there. */
export const orders = new WeakMap<Node, number>();

export const driver: Driver<Node, SpriteFrame | null> = {
  up: 1,
  // A Canvas has its origin in the middle of the screen.
  originOf: ({ width, height }) => ({ x: -width / 2, y: -height / 2 }),
  isObject: (value) => Node.isNode(value),
  isDestroyed: (node) => !isValid(node, true),
  parentOf: ({ parent }) => parent,
  childrenOf: ({ children }) => inOwnOrder(children),
  writeNumbers(node, placed, buffer, pose, fields) {
    if (!(fields & POSITION)) return fields;
    const { x, y, z } = node.position;
    node.setPosition(
      fields & (1 << X) ? placed.originX + buffer[pose + X]! : x,
      fields & (1 << Y) ? placed.originY + buffer[pose + Y]! : y,
      z,
    );
    return fields & ~POSITION;
  },
  tint,
  placement: {
    x: coordinate("position", "x"),
    y: coordinate("position", "y"),
    rotation: { get: ({ angle }) => 0 - angle, set: (node, degrees) => (node.angle = 0 - degrees) },
    scaleX: SCALE_X,
    scaleY: SCALE_Y,
    skewX: SKEW_X,
    skewY: SKEW_Y,
    opacity,
    ...colourFields(tint),
    ...EFFECT_FIELDS,
    visible,
    drawOrder: drawOrderField<Node>({
      get: (node) => orders.get(node) ?? 0,
      set: (node, order) => orders.set(node, order),
      listOf: ({ parent }) => parent?.children,
      rearrange(list, sorted) {
        for (const [index, node] of sorted.entries()) if (list[index] !== node) node.setSiblingIndex(index);
      },
      staysInFront: ({ parent }) => !!parent?.getComponent(UIRenderer) && !componentNamed(parent, "cc.Mask"),
    }),
  },
  adopt(node, { drawOrder }) {
    if (drawOrder && !orders.has(node)) driver.placement.drawOrder.set(node, drawOrder);
  },
  look: {
    flipX: flip("flipX", "anchorX"),
    flipY: flip("flipY", "anchorY"),
    width: fieldOf(UITransform, "width", 0),
    height: fieldOf(UITransform, "height", 0),
  },
  text,
  remove,
  art: fieldOf(Sprite, "spriteFrame", undefined),
  fill(node, share) {
    const sprite = node.getComponent(Sprite);
    if (sprite?.type === Sprite.Type.FILLED) sprite.fillRange = share;
  },
};
