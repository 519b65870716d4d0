import type { Machine } from "@actionline/core";
import { patched } from "../doc";
import { arrowsOf } from "./arrows";
import { mapStates, namesIn } from "./machines";

/** The middle of a box in the States view, with y down. */
export interface Position {
  x: number;
  y: number;
}

/** By the name of the state. Undefined stands for the box "Any state". */
export type Positions = Map<string | undefined, Position>;

export const BOX = { width: 120, height: 40 };

export const GRID = 10;

export function snapped({ x, y }: Position): Position {
  const nearest = (value: number): number => Math.round(value / GRID) * GRID + 0;
  return { x: nearest(x), y: nearest(y) };
}

const GAP = { x: 240, y: 130 };
const FARTHEST = 1e6;

function saved({ editor }: Pick<Machine, "editor">): Position | undefined {
  const { x, y } = editor ?? {};
  return typeof x === "number" && typeof y === "number" && Math.hypot(x, y) < FARTHEST ? { x, y } : undefined;
}

/** From the start, depth first so that a chain stays together, and then those that it does not lead to. */
function inWalkingOrder(machine: Machine): string[] {
  const arrows = arrowsOf(machine);
  const [names, waiting] = [new Set<string>(), [machine.start]];
  for (let name: string | undefined; (name = waiting.pop()) !== undefined; ) {
    if (names.has(name)) continue;
    names.add(name);
    for (const { route } of arrows.filter(({ from }) => from === name).reverse()) waiting.push(route.to);
  }
  return [...new Set([...names, ...namesIn(machine.states)])];
}

/** The first place at or below `wanted` where a box would cover no other. */
export function freePosition(taken: Positions, wanted: Position): Position {
  const spot = { ...wanted };
  const covers = ({ x, y }: Position): boolean =>
    Math.abs(x - spot.x) < BOX.width + 16 && Math.abs(y - spot.y) < BOX.height + 16;
  while ([...taken.values()].some(covers)) spot.y += GAP.y;
  return spot;
}

/** Boxes that were never placed stand on a ring, where few arrows cross a box. */
export function positionsOf(machine: Machine): Positions {
  const positions: Positions = new Map();
  for (const [name, owner] of [[undefined, machine] as const, ...machine.states.map((s) => [s.name, s] as const)]) {
    const position = saved(owner);
    if (position) positions.set(name, position);
  }
  const ring = [...inWalkingOrder(machine), undefined];
  const radius = 0.5 / Math.sin(Math.PI / ring.length);
  for (const [index, name] of ring.entries()) {
    if (positions.has(name)) continue;
    const angle = (2 * Math.PI * (index - 0.5)) / ring.length;
    const [x, y] = [GAP.x * radius * Math.sin(angle), -GAP.y * 1.2 * radius * Math.cos(angle)];
    positions.set(name, freePosition(positions, snapped({ x, y })));
  }
  return positions;
}

/** Saves where every box is, so that none moves when states or arrows come and go. */
export function withPositions(machine: Machine, positions = positionsOf(machine)): Machine {
  function placed<Owner extends Pick<Machine, "editor">>(owner: Owner, name: string | undefined): Owner {
    return patched(owner, { editor: { ...owner.editor, ...positions.get(name)! } });
  }
  return mapStates(placed(machine, undefined), (state) => placed(state, state.name));
}

export const moveBox = (machine: Machine, name: string | undefined, to: Position): Machine =>
  withPositions(machine, positionsOf(machine).set(name, snapped(to)));
