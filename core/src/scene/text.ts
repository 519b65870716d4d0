import { PLACEHOLDER } from "../model/placeholder.js";
import type { FullPose } from "../model/pose.js";
import type { SceneNode } from "../model/project.js";
import { Wording } from "../model/wording.js";

/** On a node of an older file that was stripped of newer fields: the node with them, where they are numbers of the game's own. */
export const AS_SAVED = Symbol();

/** The number that Tweens of `property` drive on a node: as it is now, else as the node starts it. */
export function drivenValue(node: SceneNode, pose: Partial<FullPose>, property: string): number | undefined {
  const value = pose[property] ?? ((node[AS_SAVED as never] as SceneNode | undefined) ?? node)[property as "x"];
  return typeof value === "number" ? value : undefined;
}

/** The Tween properties that a node shows, in its text or by its fill. */
export function shownProperties({ text = "", fillBy }: SceneNode): string[] {
  return [...new Set([...[...text.matchAll(PLACEHOLDER)].map((match) => match[1]!), ...(fillBy ? [fillBy] : [])])];
}

const AS_TYPED = /* @__PURE__ */ new Wording({ format: "actionline", version: 1, nodes: [], clips: [] });

/** What a text node says. Without a `wording`, only the numbers of its pose and its node fill its placeholders. */
export const textOf = (node: SceneNode, pose: Partial<FullPose>, wording = AS_TYPED): string =>
  wording.textOf(node, pose);
