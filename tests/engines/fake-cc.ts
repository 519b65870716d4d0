// As much of Cocos Creator's "cc" module as the adapter uses. It follows the declarations, and is not the engine.
import { EventEmitter } from "node:events";

export class Color {
  constructor(r = 255, g = 255, b = 255, a = 255) {
    Object.assign(this, { r, g, b, a });
  }
}

export class UIRenderer {
  color = new Color();
}

export class Sprite extends UIRenderer {
  static Type = { SIMPLE: 0, FILLED: 3 };
  type = 0;
  fillRange = 0;
  spriteFrame = null;
  spriteAtlas = null;
}

export class Label extends UIRenderer {
  string = "label";
}

export class UIOpacity {
  opacity = 255;
}

export class UISkew {
  x = 0;
  y = 0;
}

export class UITransform {
  width = 100;
  height = 100;
  anchorX = 0.5;
  anchorY = 0.5;
}

const classOf = (kind) => (kind === "cc.UISkew" ? UISkew : kind);

export class Node {
  static isNode = (value) => value instanceof Node;
  // The engine notices a change only through the setters.
  position = Object.freeze({ x: 0, y: 0, z: 0 });
  scale = Object.freeze({ x: 1, y: 1, z: 1 });
  angle = 0;
  active = true;
  parent = null;
  children = [];
  components = [];
  isValid = true;

  setPosition(x, y, z) {
    this.position = Object.freeze({ x, y, z });
  }

  setScale(x, y, z) {
    this.scale = Object.freeze({ x, y, z });
  }

  addChild(child) {
    child.parent = this;
    this.children.push(child);
  }

  setSiblingIndex(index) {
    const { children } = this.parent;
    children.splice(index, 0, ...children.splice(children.indexOf(this), 1));
  }

  addComponent(kind) {
    return this.components[this.components.push(new (classOf(kind))()) - 1];
  }

  getComponent(kind) {
    return this.components.find((component) => component instanceof classOf(kind)) ?? null;
  }

  destroy() {
    Object.assign(this, { isValid: false, position: null, scale: null, components: null });
  }
}

export const isValid = (node) => node.isValid;
export const Director = { EVENT_BEFORE_UPDATE: "director_before_update" };
export const director = new EventEmitter();
export const game = { deltaTime: 0 };
