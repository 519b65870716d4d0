// As much of Cocos Creator's "cc" module as the tests of the adapter use. It draws nothing and is not the engine, but
// was compared with 3.8.5, and has its traps: a missing class throws, and `active` switches components off.
import { EventEmitter } from "node:events";

export class Color {
  constructor(r = 0, g = 0, b = 0, a = 255) {
    this.set(r, g, b, a);
  }

  set(r, g, b, a) {
    return Object.assign(this, { r, g, b, a });
  }
}

/** The engine copies a colour that it is given. */
function defineColour(owner, name, level) {
  const own = new Color(level, level, level);
  Object.defineProperty(owner, name, { get: () => own, set: ({ r, g, b, a }) => own.set(r, g, b, a) });
}

export class Component {
  enabled = true;
  isValid = true;

  get enabledInHierarchy() {
    return this.enabled && this.node.active;
  }
}

/** What the inspector would be told, by property. */
export const inspected = {};

export const _decorator = {
  ccclass: () => () => {},
  property: (options) => (_prototype, name) => (inspected[name] = options),
};

export class JsonAsset {}

export class SpriteFrame {
  reset(info) {
    Object.assign(this, info);
  }
}

export class Size {}

export class Rect {
  equals = () => false;
}

export class Quat {
  angle = 0;
  static fromAngleZ = (_out, angle) => ({ angle });
}

export class Texture2D {
  static Filter = {};
  static WrapMode = {};
  static PixelFormat = {};
  isValid = true;
  setFilters() {}
  setWrapMode() {}
  reset() {}

  uploadData(pixels) {
    this.pixels = [...pixels];
  }

  destroy() {
    this.isValid = false;
  }
}

export class Material {
  copy() {}
}

export const gfx = { BlendFactor: {} };
export const builtinResMgr = { get() {} };
export const renderer = { scene: { CameraProjection: { ORTHO: 0 } } };

export class RenderRoot2D extends Component {}

export const assetManager = { bundles: [] };

export const path = { extname: (name) => /\.[^./]*$/.exec(name)?.[0] ?? "" };

export class UIRenderer extends Component {
  constructor() {
    super();
    defineColour(this, "color", 255);
  }
}

export class Sprite extends UIRenderer {
  static Type = { SIMPLE: 0, FILLED: 3 };
  static SizeMode = { CUSTOM: 0, TRIMMED: 1 };
  trim = true;
  type = 0;
  fillRange = 0;
  spriteFrame = null;
  spriteAtlas = null;
}

export class Label extends UIRenderer {
  string = "label";

  constructor() {
    super();
    defineColour(this, "outlineColor", 0);
  }
}

/** No renderer itself: it makes a child with a Label for each run of text between tags. */
export class RichText extends Component {
  markup = "";

  get string() {
    return this.markup;
  }

  set string(markup) {
    this.markup = markup;
    this.node.children.length = 0;
    for (const run of markup.split(/<[^>]*>/).filter(Boolean)) {
      const child = new Node();
      this.node.addChild(child);
      const entities = Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" });
      child.addComponent(Label).string = entities.reduce(
        (text, [name, sign]) => text.replaceAll(`&${name};`, sign),
        run,
      );
    }
  }
}

export class ModelRenderer extends Component {}

export class UIOpacity extends Component {
  opacity = 255;
}

export class UISkew extends Component {
  x = 0;
  y = 0;
}

export class UITransform extends Component {
  width = 100;
  height = 100;
  anchorX = 0.5;
  anchorY = 0.5;

  setContentSize(width, height) {
    Object.assign(this, { width, height });
  }

  setAnchorPoint(anchorX, anchorY) {
    Object.assign(this, { anchorX, anchorY });
  }

  /** Opacity has no say in it. */
  hitTest() {
    return true;
  }
}

/** Take UISkew out for a release before 3.8.6. */
export const classes = { "cc.UISkew": UISkew, "cc.RichText": RichText, "cc.ModelRenderer": ModelRenderer };

export const js = { getClassByName: (name) => classes[name] };

const classOf = (kind) => (typeof kind === "string" ? classes[kind] : kind);

export class Node {
  static isNode = (value) => value instanceof Node;
  static EventType = {};
  // The engine notices a change only through the setters.
  position = Object.freeze({ x: 0, y: 0, z: 0 });
  scale = Object.freeze({ x: 1, y: 1, z: 1 });
  angle = 0;
  parent = null;
  children = [];
  components = [];
  isValid = true;
  isActive = true;
  emitted = [];

  constructor(name = "New Node") {
    this.name = name;
  }

  get activeInHierarchy() {
    return this.isValid && this.active && (this.parent?.activeInHierarchy ?? true);
  }

  once() {}

  removeFromParent() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    this.parent = null;
  }

  /** Without its ancestors' part. */
  get worldMatrix() {
    return { m00: this.scale.x, m01: 0, m04: 0, m05: this.scale.y };
  }

  setRotation({ angle }) {
    this.angle = angle;
  }

  emit(...event) {
    this.emitted.push(event);
  }

  get active() {
    return this.isActive;
  }

  set active(active) {
    if (this.isActive && !active) for (const each of this.getComponentsInChildren(Component)) each.onDisable?.();
    this.isActive = active;
  }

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
    if (!classOf(kind)) throw new TypeError(`addComponent: Failed to get class '${kind}'`);
    return this.components[this.components.push(Object.assign(new (classOf(kind))(), { node: this })) - 1];
  }

  getComponent(kind) {
    return (classOf(kind) && this.components.find((component) => component instanceof classOf(kind))) ?? null;
  }

  getComponentsInChildren(kind) {
    const below = this.children.flatMap((child) => (child.isValid ? child.getComponentsInChildren(kind) : []));
    return [...this.components.filter((component) => component instanceof kind), ...below];
  }

  destroy() {
    for (const child of this.children) child.destroy();
    for (const component of this.components ?? []) component.isValid = false;
    Object.assign(this, { isValid: false, position: null, scale: null, components: null });
  }
}

export const isValid = (node) => node.isValid;

export class System {
  static Priority = { LOW: 0 };
  update() {}
}

/** Only systems and components learn the time that `tick` was given. */
export const director = Object.assign(new EventEmitter(), {
  systems: [],
  frames: 0,
  getTotalFrames: () => director.frames,
  registerSystem: (_name, system) => director.systems.push(system),
  tick(seconds) {
    for (const system of director.systems) system.update(seconds);
    for (const event of Object.values(Director)) director.emit(event);
    director.frames++;
  },
});

export const Director = { EVENT_BEFORE_DRAW: "director_before_draw", EVENT_AFTER_DRAW: "director_after_draw" };

/** No part of the engine: what clock-cases.js asks of one. */
export const clockCaseHooks = {
  object(parent) {
    const node = new Node();
    parent?.addChild(node);
    return node;
  },
  xOf: ({ position }) => position.x,
  setX: (node, x) => node.setPosition(x, 0, 0),
  tick: (seconds) => director.tick(seconds),
};
