import { kindOf, type SceneNode } from "./project.js";

export type Blend = NonNullable<SceneNode["blend"]>;

/** The blends of a node and its descendants, but for groups, which draw nothing. */
export const blendsIn = (node: SceneNode): Blend[] => [
  ...(kindOf(node) === "group" && !node.frame ? [] : [node.blend ?? "normal"]),
  ...(node.children ?? []).flatMap(blendsIn),
];

/** A masked node is drawn apart with its children. They go onto what is behind them with the blend that all share. */
export function sharedBlend(node: SceneNode): Blend {
  const [first = "normal", ...rest] = blendsIn(node);
  return rest.every((blend) => blend === first) ? first : "normal";
}

/** What is drawn apart starts on a clear canvas, and a graphics card cannot multiply that. */
export const blendOf = (blend: Blend = "normal", isApart = false): Blend =>
  isApart && blend === "multiply" ? "normal" : blend;
