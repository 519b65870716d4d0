import type { Emission, Signal, Variable } from "../actions/definition.js";
import { type EaseCurve, NAMED_EASES } from "../math/ease.js";
import type { CopySeed, Formulas } from "../math/formulas.js";
import type { Action } from "../model/action.js";
import type { Actor } from "../model/actor.js";
import type { Layout } from "../model/layout.js";
import type { Params } from "../model/project.js";
import type { Property, Strings } from "../model/properties.js";
import type { Item } from "./item.js";
import type { Lookback } from "./overlap.js";
import type { Timetable } from "./timetable.js";

// A compiled clip is plain data, which no play changes. docs/pipeline.md works through an example.

/** One actor's share of a play's buffer: two cells of bookkeeping, its pose, and a segment for each channel. */
export interface Row {
  actor: Actor;
  /** Where its pose begins. A property lies at `pose + property.index`. */
  pose: number;
  segments: number;
  /** A bit for each property that the clip drives, by index. The game's own numbers share the bit of the first. */
  driven: number;
  /** A channel is one driven property. The row's are those from `firstChannel` up to `endChannel`. */
  firstChannel: number;
  endChannel: number;
  /** The length of the actor's longest track, or −1 if it has none. */
  length: number;
}

/** Before a row's pose: the time up to which its segments hold, and where the last of them ends. */
export const UNTIL = -2;
export const SEGMENTS_END = -1;
/** The cells of one segment. */
export const SEGMENT = 7;

/** Every clip's list of eases begins with these, and most need no others. */
export const SHARED_EASES = [...NAMED_EASES.values()];

/** Actions that overlap on one property and do not simply add up, so that their starts and ends must be swept. */
export interface Overlap {
  timetable: Timetable;
  length: number;
  additive: boolean;
  lookback: Lookback | undefined;
  /** How many moments a play may remember. */
  momentsKept: number;
}

/** What parameters and random numbers fill in. Plays that agree on them share these too. */
export interface Numbers {
  /** Every channel's motion, laid out as table.ts says. */
  table: number[];
  strings: Strings;
  signals: Signal[];
  /** The parameters that each Clip action passes, where they are not those that it was compiled with. */
  passed?: ReadonlyMap<Variable | undefined, Params>;
}

export interface CompiledClip extends Numbers {
  duration: number;
  rowsById: Map<string, number>;
  rows: Row[];
  /** By channel: what it drives, and its place in the table. */
  properties: Property[];
  addresses: number[];
  /** By channel, where a seek may have to work through it: the block to name if that takes too long. */
  blocks: Map<number, Action>;
  /** The length of a play's buffer. */
  size: number;
  /** Index 0 stands for no ease. */
  eases: (EaseCurve | undefined)[];
  overlaps: Overlap[];
  events: Timetable;
  /** For `finish()` on an endless clip: when all that ends has ended, and the loops that go on. */
  settled: number;
  loops: [start: number, period: number][];
  /** The parameters and the hashed seed that it was compiled with. */
  params: Params;
  seed: number;
  /** The same for the screen, if any of its numbers come from that. */
  layout: Layout | undefined;
  variables: Variable[];
  /** The table's entries that hold others, inner ones first. Their gains and shifts follow from the leaves'. */
  composites: number[];
  /** The children that each Stagger ran over. */
  families: Map<Actor, Actor[]>;
  /** The nodes whose tracks act on others. */
  reaching: Set<Actor>;
  emitters: readonly Emitter[];
  /** It is an Emit's child. Its rows then have no cells in a buffer. */
  isCopy: boolean;
}

/** An Emit in a clip. */
export interface Emitter {
  item: Item;
  /** The loops, eases and reversals around it, outermost first. */
  path: Item[];
  emission: Emission;
  /** When its track is stopped, if ever. */
  stop: number;
  /** What its copies share, if they can. */
  program: CopyProgram | undefined;
  compileCopy(seed: CopySeed, count: number): CopyProgram;
}

/** An Emit's child, compiled. The numbers that are not addresses are cells of `formulas`. */
export interface CopyProgram {
  clip: CompiledClip;
  formulas: Formulas;
  /** The age at which a RemoveSelf ends the copy. */
  removal: number;
  /** Pairs: an address of the table, and the cell that goes there. */
  patches: number[];
  /** A copy for which one of these is below 0 has its actions in another order, and is compiled by itself. */
  guards: number[];
  /** By channel: its offset among the copy's poses. */
  places: number[];
  /** For each of the clip's emitters: its times and count, and the number of the draw that is its key. */
  inner: { start: number; length: number; each: number; count: number; draw: number }[];
  /** The clip's timetable of events holds for every copy. */
  sharesEvents: boolean;
  /** Otherwise, where none is in a loop or under an ease: their items, and when each starts. */
  signals: Item[];
  eventStarts: number[] | undefined;
  /** By signal: a Sound's volume. */
  volumes: Map<number, number>;
}

/** The index of an actor's row, which it gets when it is first asked for. */
export function rowOf(clip: CompiledClip, actor: Actor): number {
  const { rows, rowsById } = clip;
  let index = rowsById.get(actor.id);
  // A node may have the very id, such as "list[0]", that a Stagger gives a child of the game's.
  if (index !== undefined && rows[index]!.actor !== actor) index = rows.findIndex((row) => row.actor === actor);
  if (index! >= 0) return index!;
  if (actor.node || index === undefined) rowsById.set(actor.id, rows.length);
  return rows.push({ actor, pose: 0, segments: 0, driven: 0, firstChannel: 0, endChannel: 0, length: -1 }) - 1;
}
