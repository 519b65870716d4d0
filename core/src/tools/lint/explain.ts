import { MIRROR } from "../../compile/item.js";
import { EPSILON } from "../../math/time.js";
import type { Action } from "../../model/action.js";
import type { Project } from "../../model/project.js";
import { inspect } from "./inspection.js";
import { type LeafRun, runsOf } from "./runs.js";

export interface Influence {
  action: Action;
  /**
   * "sets": running, and it decides the value. "adds": running, and its offset is part of the value.
   * "overridden": running, but hidden by a later action. "left": over, and its result still shows.
   */
  role: "sets" | "adds" | "overridden" | "left";
}

/** Which actions account for one property of one node at a time. None means that it is at rest. */
export function explain(project: Project, clip: string, node: string, property: string, when: number): Influence[] {
  const { lanes, duration, firstLapTime } = inspect(project, clip);
  const time = firstLapTime(when);
  const lane = lanes.find((each) => each.actor.id === node && each.property.name === property);
  if (!lane) return [];
  const { additive } = lane.property;
  const isRunning = ({ start, end }: LeafRun): boolean => start <= time + EPSILON && end > time + EPSILON;
  // A reversed run is listed under its later end, which may lie ahead.
  const lookAhead = lane.items.reduce((most, item) => Math.max(most, item.period < Infinity ? item.period : 0), 0);
  const until = Math.min(time + lookAhead, duration) + EPSILON;
  const runs = runsOf(lane.items, until, "latest").filter(({ start }) => start <= time + EPSILON);
  const running = runs.filter(isRunning);
  const ended = runs
    .filter((run) => !isRunning(run))
    .sort((a, b) => (Math.abs(a.end - b.end) > EPSILON ? a.end - b.end : 0));

  const roles = new Map<Action, Influence["role"]>();
  const give = (list: LeafRun[], role: Influence["role"]): void => {
    for (const { item } of list) roles.set(item.action, role);
  };
  const follow = running.filter(({ item }) => item.motion?.follows).at(-1);
  if (additive && !follow) {
    const lastAbsolute = ended.findLastIndex(({ item }) => !item.motion?.gain);
    give(ended.slice(Math.max(0, lastAbsolute)), "left");
    give(running, running.length === 1 && !running[0]!.item.motion?.gain ? "sets" : "adds");
  } else if (running.length) {
    give(running, "overridden");
    give([follow ?? running.at(-1)!], "sets");
  } else give(ended.slice(-1), "left");

  // Backwards, what has yet to play shows its result, so between its leaves it is the reversal that holds the value.
  const reversals = runsOf(lane.items, time + EPSILON, "latest", undefined, ({ kind }) => kind === MIRROR).filter(
    (run) => run.item.kind === MIRROR && isRunning(run),
  );
  if (reversals.length && !running.length) {
    if (!additive) roles.clear();
    give(reversals, additive ? "adds" : "sets");
  }

  const hold = lane.items[0];
  if (hold && hold.order < 0 && time < hold.length) roles.set(hold.action, "sets");
  if (lane.shakes) give(runsOf(lane.shakes, until, "latest").filter(isRunning), "adds");
  return [...roles].map(([action, role]) => ({ action, role }));
}
