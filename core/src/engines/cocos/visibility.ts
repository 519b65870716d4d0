// Creator's nodes have no `visible`. Their `active` stops the game's own components too, so hiding is an opacity of 0.

import { type ModelRenderer, type Node, UIOpacity, UITransform } from "cc";
import type { Accessor } from "../driver.js";
import { classNamed, ensured } from "./components.js";

interface Hidden {
  /** What it gets back when it is shown. */
  opacity: number;
  /** 3D renderers take no opacity, and were switched off. */
  models: ModelRenderer[];
}

const hidden = new WeakMap<Node, Hidden>();

/** The game shows a hidden node by giving it an opacity. */
function hiddenOf(node: Node): Hidden | undefined {
  const state = hidden.get(node);
  if (!state || node.getComponent(UIOpacity)?.opacity === 0) return state;
  release(node, state);
  return undefined;
}

function hiddenAbove(node: Node | null): Hidden | undefined {
  return node ? (hiddenOf(node) ?? hiddenAbove(node.parent)) : undefined;
}

function release(node: Node, { models }: Hidden): void {
  hidden.delete(node);
  for (const model of models) {
    if (!model.isValid) continue;
    const other = hiddenAbove(model.node);
    if (other) other.models.push(model);
    else model.enabled = true;
  }
}

let guardsInput = false;

/**
 * A clear node still takes touches. `pauseSystemEvents` would miss children that are added or activated later, undo
 * the game's own pauses, and leave a pressed button waiting for its release.
 */
function guardInput(): void {
  guardsInput = true;
  const { hitTest } = UITransform.prototype;
  UITransform.prototype.hitTest = function (point, windowId) {
    return hitTest.call(this, point, windowId) && !hiddenAbove(this.node);
  };
}

function hide(node: Node): void {
  if (!guardsInput) guardInput();
  const component = ensured(node, UIOpacity);
  const kind = classNamed<ModelRenderer>("cc.ModelRenderer");
  const models = kind ? node.getComponentsInChildren(kind).filter(({ enabled }) => enabled) : [];
  for (const model of models) model.enabled = false;
  hidden.set(node, { opacity: component.opacity, models });
  component.opacity = 0;
}

function unhide(node: Node): void {
  const state = hiddenOf(node);
  if (!state) return;
  release(node, state);
  ensured(node, UIOpacity).opacity = state.opacity;
}

export const visible: Accessor<Node, boolean> = {
  get: (node) => node.active && !hiddenOf(node),
  set(node, isVisible) {
    if (isVisible === visible.get(node)) return;
    if (!isVisible) return hide(node);
    unhide(node);
    node.active = true;
  },
};

/** Unlike a hidden node, a removed one stops. The game brings it back with `active`. */
export function remove(node: Node): void {
  unhide(node);
  node.active = false;
}

export const opacity: Accessor<Node, number> = {
  get: (node) => (hiddenOf(node) ?? node.getComponent(UIOpacity))?.opacity ?? 255,
  set(node, level) {
    if (level !== opacity.get(node)) (hiddenOf(node) ?? ensured(node, UIOpacity)).opacity = level;
  },
};
