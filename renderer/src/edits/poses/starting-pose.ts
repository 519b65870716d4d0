import type { Action } from "@actionline/core";
import { fieldOf, infoOf } from "../blocks/blocks";

export const STARTING_POSE = "Starting pose";

const hasNoLength = (action: Action): boolean =>
  !!infoOf(action).instant || (fieldOf(action, "duration") ?? fieldOf(action, "frameDuration")) === 0;

/** The Spawn that holds a node's pose at a clip's time 0. The timeline draws it as one mark. */
export const isStartingPose = (action: Action): action is Action<"Spawn"> =>
  action.type === "Spawn" && action.name === STARTING_POSE && action.children.every(hasNoLength);
