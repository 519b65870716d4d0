import type { Action, ActionType } from "./action.js";
import { findActor } from "./actor.js";
import { hasOwn } from "./builtins.js";
import { isNested } from "./fault.js";
import type { Project } from "./project.js";

function holds(action: Action | undefined, type: ActionType): boolean {
  if (!isNested(action)) return false;
  const { child, children, else: other } = action as Action<"If"> & Pick<Action<"Spawn">, "children">;
  if (action.type === type || holds(child, type) || holds(other, type)) return true;
  return Array.isArray(children) && children.some((each) => holds(each, type));
}

/** Far quicker than looking for one with `eachRun`. */
export const hasAction = ({ clips }: Project, type: ActionType): boolean =>
  clips.some(({ tracks }) => tracks.some(({ action }) => holds(action, type)));

/** Visits every action of a loaded project's clips, once for each node of the file that it may run on. */
export function eachRun(
  { clips, nodes, version }: Project,
  meet: (action: Action, node: string, find: (id: string) => string) => void,
): void {
  const visit = (action: Action, id: string, find: (id: string) => string): void => {
    meet(action, id, find);
    let ids = [id];
    if (action.type === "Targeted") ids = [find(action.target)];
    else if (action.type === "Emit") ids = [find(action.template)];
    else if (action.type === "Stagger") {
      const isOverText = version > 1 && (action.over ?? "children") !== "children";
      ids = isOverText ? [] : (findActor(nodes, id)?.node?.children?.map((each) => each.id) ?? []);
    } else if (action.type === "Clip") {
      const { targets = {} } = action;
      const inner = (name: string): string =>
        !hasOwn(targets, name) ? find(name) : targets[name] ? find(targets[name]) : id;
      for (const track of clips.find(({ name }) => name === action.clip)?.tracks ?? [])
        visit(track.action, inner(track.target), inner);
      return;
    }
    const { child, children, else: other } = action as Action<"If"> & Pick<Action<"Spawn">, "children">;
    visitAll(child, ids, find);
    visitAll(other, ids, find);
    if (Array.isArray(children)) for (const each of children) visitAll(each, ids, find);
  };
  const visitAll = (action: Action | undefined, ids: string[], find: (id: string) => string): void => {
    if (isNested(action)) for (const id of ids) visit(action, id, find);
  };
  for (const { tracks } of clips) for (const { action, target } of tracks) visit(action, target, String);
}
