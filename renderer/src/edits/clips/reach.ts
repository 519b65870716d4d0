import type { Action } from "@actionline/core";
import { childrenOf } from "../blocks/blocks";

/** What an action involves besides the node that it runs on. */
export interface Reach {
  nodes: string[];
  clips: string[];
  /** It acts on the descendants of its nodes too. */
  descends: boolean;
}

const NOTHING: Reach = { nodes: [], clips: [], descends: false };
const known = new WeakMap<Action, Reach>();

function ownReach(action: Action): Reach {
  switch (action.type) {
    case "Targeted":
    case "Follow":
      return { ...NOTHING, nodes: [action.target] };
    case "Emit":
      return { ...NOTHING, nodes: [action.template], descends: true };
    case "Clip":
      return {
        ...NOTHING,
        nodes: Object.entries(action.targets ?? {})
          .flat()
          .filter(Boolean),
        clips: [action.clip],
      };
    case "Stagger":
    case "RemoveSelf":
      return { ...NOTHING, descends: true };
    default:
      return NOTHING;
  }
}

export function reachOf(action: Action): Reach {
  const children = childrenOf(action);
  if (!children.length) return ownReach(action);
  let reach = known.get(action);
  if (!reach) {
    const parts = [ownReach(action), ...children.map(reachOf)].filter((part) => part !== NOTHING);
    reach = parts.length
      ? {
          nodes: [...new Set(parts.flatMap((part) => part.nodes))],
          clips: [...new Set(parts.flatMap((part) => part.clips))],
          descends: parts.some((part) => part.descends),
        }
      : NOTHING;
    known.set(action, reach);
  }
  return reach;
}

export const keepsToItself = (action: Action): boolean => reachOf(action) === NOTHING;
