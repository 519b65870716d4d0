import type { CopyProgram } from "../../compile/compiled-clip.js";
import { compose } from "../../compile/table.js";
import type { Actor } from "../../model/actor.js";
import { X, Y } from "../../model/properties.js";
import type { Instance } from "../instance.js";
import type { OverlapSeeker } from "../overlap-seeker.js";

/** The argument and the results of `Locator.locate`. See `Sample` for why they are fields. */
export const place = {
  time: 0.5,
  x: 0.5,
  y: 0.5,
  /** `restX` and `restY` have been read for these births. Reading an object of the game's may allocate. */
  isRead: false,
  restX: 0.5,
  restY: 0.5,
};

/** Knows where the nodes that emit were at any time. */
export interface Locator {
  locate(actor: Actor): void;
}

/** What a copy needs of its batch. */
export interface CopyHome {
  /** Its copies take turns in it. With a second kind of evaluator, the engine would allocate for every number that either reads. */
  readonly reader: Instance<never>;
  readonly actors: readonly Actor[];
  readonly width: number;
  /** The template's poses, laid out as a copy's. */
  readonly rest: Float64Array;
}

/** One copy's table. A frame seldom needs it, since the batch keeps how each value goes on. It is reused once its copy has ended. */
export class Copy implements Locator {
  /** Where it was born. */
  x = 0.5;
  y = 0.5;
  table: number[];
  /** The batch's index for each of its clip's strings. */
  strings: readonly number[] = [];
  /** What `irregular.ts` and sweeps remember. */
  private readonly memory = [0.5];
  private seekers: OverlapSeeker[] | undefined = undefined;

  constructor(
    private readonly home: CopyHome,
    public program: CopyProgram,
  ) {
    this.table = program.clip.table.slice();
  }

  /** Takes the numbers that its program's formulas have just given. */
  fill(program: CopyProgram): void {
    const { clip, patches, formulas } = program;
    if (program !== this.program) {
      this.program = program;
      this.table = clip.table.slice();
    }
    const { table, memory } = this;
    const { cells } = formulas;
    const { composites, size } = clip;
    for (let at = 0; at < patches.length; at += 2) table[patches[at]!] = cells[patches[at + 1]!]!;
    if (patches.length) for (let at = 0; at < composites.length; at++) compose(table, composites[at]!);
    for (let at = 0; at < size; at++) memory[at] = 0;
    this.seekers = clip.overlaps.length ? [] : undefined;
  }

  /** Sets the reader's `value` to a channel's at its `time`. A frame or a text of the template's is −1 − the batch's index. */
  evaluateChannel(channel: number): void {
    const { reader, rest } = this.home;
    const { clip, places } = this.program;
    const cell = places[channel]!;
    if (reader.table !== this.table) {
      reader.clip = clip;
      reader.rows = clip.rows;
      reader.properties = clip.properties;
      reader.eases = clip.eases;
      reader.table = this.table;
      reader.buffer = this.memory;
    }
    reader.seekers = this.seekers;
    reader.value = cell === X ? this.x : cell === Y ? this.y : rest[cell]!;
    if (clip.properties[channel]!.kind === "string") reader.value = -1 - reader.value;
    reader.evaluateFromValue(channel);
  }

  locate({ id }: Actor): void {
    const { actors, reader, rest, width } = this.home;
    let node = 0;
    while (node < actors.length - 1 && actors[node]!.id !== id) node++;
    for (let axis = X; axis <= Y; axis++) {
      const cell = node * width + axis;
      const channel = this.program.places.indexOf(cell);
      reader.time = place.time;
      if (channel >= 0) this.evaluateChannel(channel);
      else reader.value = node ? rest[cell]! : axis ? this.y : this.x;
      if (axis) place.y = reader.value;
      else place.x = reader.value;
    }
  }
}
