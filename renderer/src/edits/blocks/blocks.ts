import type { Action, Project } from "@actionline/core";
import { ACTIONS, type ActionInfo } from "@actionline/core/authoring";
import { keptCode } from "@actionline/core/code";
import { patched, tidyNumber } from "../doc";

/** Names a block through every edit. A symbol survives spreading, and is never saved. */
const ID = Symbol("block id");

export type BlockId = number;

let lastId = 0;

export const idOf = (action: Action): BlockId => (action as Action & { [ID]: BlockId })[ID];

export const withId = <A extends Action>(action: A, id: BlockId = ++lastId): A => ({ ...action, [ID]: id });

/** The fields and traits of an action's type. */
export const infoOf = ({ type }: Action): ActionInfo => ACTIONS.get(type)!;

export const fieldsOf = (action: Action) => infoOf(action).fields;

/** Any field by name. The definitions, not the types, say which an action has. */
export const fieldOf = (action: Action, key: string): unknown => (action as unknown as Record<string, unknown>)[key];

export const holdsMany = (action: Action): action is Action<"Sequence" | "Spawn"> => "children" in fieldsOf(action);

export const holdsOne = (action: Action): action is Action & { child: Action } => "child" in fieldsOf(action);

export const isContainer = (action: Action): boolean => holdsMany(action) || holdsOne(action);

/** It runs its child many times over, each with its own `index`. */
export const hasItems = ({ type }: Action): boolean => type === "Stagger" || type === "Emit";

export function childrenOf(action: Action): Action[] {
  if (action.type === "If" && action.else) return [action.child, action.else];
  return holdsMany(action) ? action.children : holdsOne(action) ? [action.child] : [];
}

/** A container with others in the places of its `childrenOf`. */
export function withChildren(action: Action, children: Action[]): Action {
  if (holdsMany(action)) return { ...action, children };
  const [child, other] = children;
  return { ...action, child, ...(other && { else: other }) } as Action;
}

/** The same action if `change` changes none of its children. */
export function mapChildren(action: Action, change: (child: Action) => Action): Action {
  const before = childrenOf(action);
  const after = before.map((child) => change(child));
  if (after.every((child, index) => child === before[index])) return action;
  return withChildren(action, after);
}

/** Changes children before their parents. */
export function mapDeep(action: Action, change: (action: Action) => Action): Action {
  return change(mapChildren(action, (child) => mapDeep(child, change)));
}

export function* walk(action: Action): Generator<Action> {
  yield action;
  for (const child of childrenOf(action)) yield* walk(child);
}

/** A copy in which every block is a new one. */
export const withNewIds = (action: Action): Action => mapDeep(action, (each) => withId(each));

export function withBlockIds(project: Project): Project {
  const clips = project.clips.map((clip) => ({
    ...clip,
    tracks: clip.tracks.map((track) => ({ ...track, action: withNewIds(track.action) })),
  }));
  return { ...project, clips };
}

/** A Sequence or Spawn with no name, ease or anything else of its own, which edits may dissolve. */
export const isPlain = (action: Action): action is Action<"Sequence" | "Spawn"> =>
  holdsMany(action) && Object.keys(action).length === 2;

/** A Sequence that a block can be added to without bending time or being switched off. */
export const isOpenSequence = (action: Action): action is Action<"Sequence"> =>
  action.type === "Sequence" && !action.ease && !action.disabled;

export const isEmptyGroup = (action: Action): boolean => holdsMany(action) && !action.children.length;

/** What a container holds in the place of a child that it has not been given yet. */
export const isBlank = (action: Action): boolean =>
  action.type === "Sequence" && isPlain(action) && isEmptyGroup(action);

/** A DelayTime that is nothing but empty space. */
export const isWait = (action: Action | undefined): action is Action<"DelayTime", number> =>
  action?.type === "DelayTime" && typeof action.duration === "number" && Object.keys(action).length === 2;

/** Any DelayTime that is drawn as empty space: also one with a name, or whose length is a parameter or random. */
export const isPause = (action: Action): boolean => action.type === "DelayTime" && !keptCode(action);

/** A wait, or nothing if it would have no length. */
export function wait(seconds: number, id?: BlockId): Action[] {
  return seconds > 1e-9 && seconds < Infinity ? [withId({ type: "DelayTime", duration: tidyNumber(seconds) }, id)] : [];
}

export const group = (type: "Sequence" | "Spawn", children: Action[]): Action => withId({ type, children });

/** One action that runs these in turn. */
export const series = (actions: Action[]): Action => (actions.length === 1 ? actions[0]! : group("Sequence", actions));

/** `child` in its container's place, with the container's own name, ease and switch. */
export function inPlaceOf({ name, ease, disabled }: Action, child: Action): Action {
  return name || ease || disabled ? patched(group("Sequence", [child]), { name, ease, disabled }) : child;
}

/** Joins neighbouring waits. The joined wait has the id of the last. */
export function mergeWaits(actions: Action[]): Action[] {
  const merged: Action[] = [];
  for (const action of actions) {
    const before = merged.at(-1);
    if (isWait(before) && isWait(action))
      merged.splice(-1, 1, ...wait(before.duration + action.duration, idOf(action)));
    else merged.push(action);
  }
  return merged;
}
