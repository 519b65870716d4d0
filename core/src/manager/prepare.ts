import { newWorld, planTrack } from "../actions/plan.js";
import { checkAction, checking } from "../format/check.js";
import type { Action } from "../model/action.js";
import { type Actor, Cast, restingValue } from "../model/actor.js";
import type { Stage } from "../model/project.js";
import { work } from "../player/budget.js";
import { connectFollows } from "../player/follow.js";
import { withHold } from "../player/hold.js";
import type { Item } from "../player/item.js";
import { type Lane, splitIntoLanes } from "../player/lanes.js";
import { FRAMES } from "./live-property.js";
import type { RunOptions } from "./run.js";

/** No node of a file can have this id. */
const SELF = "";

const LIVE = { numberAt: (actor: Actor, field: string): number => restingValue(actor, field) as number };

/** Validates an action and splits it by the properties of the game's objects that it drives. */
export function prepare(
  target: object,
  action: Action,
  { project, targets = {}, params, seed }: RunOptions,
  stage: Stage | undefined,
): { duration: number; signals: Item[]; lanes: Lane[] } {
  const named = new Cast(project?.nodes ?? []).byId;
  const extra = [SELF, ...Object.keys(targets)].filter((id) => !named.has(id)).map((id) => ({ id }));
  const cast = new Cast([...(project?.nodes ?? []), ...extra], { ...targets, [SELF]: target });
  const clips = project?.clips ?? [];

  // One object must be one actor, or its writers would not be in graph order.
  const track = { target: Object.keys(targets).find((id) => targets[id] === target) ?? SELF, action };
  const plan = checking(track, ({ nodeIds, clipNames }) => {
    for (const id of cast.byId.keys()) if (id !== SELF) nodeIds.add(id);
    for (const { name } of clips) clipNames.add(name);
    checkAction(action, track, "action");
    return planTrack(newWorld({ clips, stage: stage ?? project?.stage }, cast, seed, FRAMES), track, params);
  });

  const all = splitIntoLanes([plan], true);
  const lanes = [...all.byActor].flatMap(([actor, fields]) => (actor.object ? [...fields.values()] : []));
  for (const lane of lanes) {
    work.steps = 0;
    lane.items = withHold(connectFollows(all, lane, LIVE, () => Infinity));
  }
  return { duration: plan.length, signals: all.signals, lanes };
}
