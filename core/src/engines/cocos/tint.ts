// Creator carries opacity down the tree, but not colour, so a tint is written to every renderer below its node.

import { Color, Label, type Node, UIRenderer } from "cc";
import { type Accessor, knownMemory, multiplied, perObject, WHITE, warnOnce } from "../driver.js";
import { componentNamed } from "./components.js";

/** One colour of a renderer: as the game gave it, and as it was last written here. */
interface Ink {
  own: number;
  shown: number;
}

const INKS = ["color", "outlineColor", "shadowColor"] as const;
type InkName = (typeof INKS)[number];

const inksOf = perObject((_renderer: UIRenderer): Partial<Record<InkName, Ink>> => ({}));

/** Only nodes that have been tinted are here. */
const tints = new WeakMap<Node, number>();

const isText = (renderer: UIRenderer): boolean => renderer instanceof Label;

/** A colour that the game has written since takes the place of the one remembered, and of a sprite's tint. */
function inkOf(renderer: UIRenderer, name: InkName): Ink | undefined {
  const colour = (renderer as Partial<Label>)[name];
  if (!colour) return undefined;
  const shown = (colour.r << 16) | (colour.g << 8) | colour.b;
  const inks = inksOf(renderer);
  if (inks[name]?.shown === shown) return inks[name];
  if (inks[name] && !isText(renderer)) tints.delete(renderer.node);
  return (inks[name] = { own: shown, shown });
}

/** A sprite's colour is its tint. A label's is the colour of its letters, which a tint multiplies. */
function restingTint(node: Node): number {
  const renderer = node.getComponent(UIRenderer);
  return renderer && !isText(renderer) ? inkOf(renderer, "color")!.own : WHITE;
}

function tintOf(node: Node): number {
  const resting = restingTint(node);
  return tints.get(node) ?? resting;
}

/** What a node's tint takes from its resting colour. A blue button at rest so leaves its label as it is. */
export function passedOn(node: Node): number {
  if (!tints.has(node)) return WHITE;
  const [resting, tint] = [restingTint(node), tintOf(node)];
  const share = (shift: number): number => {
    const [from, to] = [(resting >> shift) & 255, (tint >> shift) & 255];
    return (to < from ? Math.round((255 * to) / from) : 255) << shift;
  };
  return share(16) | share(8) | share(0);
}

const carriedTo = ({ parent }: Node): number => (parent ? multiplied(carriedTo(parent), passedOn(parent)) : WHITE);

const colour = new Color();

function paint(renderer: UIRenderer, name: InkName, ink: Ink, wanted: number): void {
  if (wanted === ink.shown) return;
  const painted = renderer as Label;
  ink.shown = wanted;
  painted[name] = colour.set(wanted >> 16, (wanted >> 8) & 255, wanted & 255, painted[name].a);
}

/** With `isOff`, it gives every renderer its own colour, and keeps the tints. */
function show(node: Node, carried: number, isOff = false): void {
  // The sprites of a built scene are shaded as it is drawn.
  if (knownMemory(node)?.isPart) return;
  const renderer = node.getComponent(UIRenderer);
  const passed = isOff ? WHITE : multiplied(carried, passedOn(node));
  if (renderer && isText(renderer)) {
    for (const name of INKS) {
      const ink = inkOf(renderer, name);
      if (ink) paint(renderer, name, ink, multiplied(ink.own, passed));
    }
  } else if (componentNamed(node, "cc.Graphics")) {
    if (passed !== WHITE && !componentNamed(node, "cc.Mask"))
      warnOnce(`Creator cannot tint the Graphics of the node ${JSON.stringify(node.name)}`);
  } else if (renderer) {
    const ink = inkOf(renderer, "color")!;
    paint(renderer, "color", ink, isOff ? ink.own : multiplied(tintOf(node), carried));
  }
  for (const child of node.children) show(child, passed, isOff);
}

/** For a change that replaces a node's renderers, as a RichText does with labels from a pool that all share. */
export function keepingTint(node: Node, change: () => void): void {
  show(node, WHITE, true);
  change();
  show(node, carriedTo(node));
}

export const tint: Accessor<Node, number> = {
  get: tintOf,
  set(node, wanted) {
    if (wanted === restingTint(node)) tints.delete(node);
    else tints.set(node, wanted);
    show(node, carriedTo(node));
  },
};
