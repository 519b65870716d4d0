import type { CopyProgram } from "../../compile/compiled-clip.js";
import { compose } from "../../compile/table.js";
import type { Actor } from "../../model/actor.js";
import { pathOf } from "../../model/fault.js";
import type { Project } from "../../model/project.js";
import { X, Y } from "../../model/properties.js";
import { addAllowance, type Budget, overBudget } from "../budget.js";
import { Evaluator } from "../evaluator.js";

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
  readonly project: Project;
  readonly budget: Budget;
  readonly actors: readonly Actor[];
  readonly width: number;
  /** The template's poses, laid out as a copy's. */
  readonly rest: Float64Array;
}

/** One copy's table. A frame seldom needs it, since the batch keeps how each value goes on. It is reused once its copy has ended. */
export class Copy extends Evaluator implements Locator {
  /** Where it was born. */
  x = 0.5;
  y = 0.5;
  private channel = 0;

  constructor(
    private readonly home: CopyHome,
    public program: CopyProgram,
  ) {
    super(program.clip, program.clip.table.slice(), [0.5]);
  }

  /** Takes the numbers that its program's formulas have just given. */
  fill(program: CopyProgram): void {
    const { clip, patches, formulas } = program;
    if (program !== this.program) {
      this.program = program;
      this.clip = clip;
      this.eases = clip.eases;
      this.table = clip.table.slice();
    }
    const { table, buffer } = this;
    const { cells } = formulas;
    const { composites, size } = clip;
    for (let at = 0; at < patches.length; at += 2) table[patches[at]!] = cells[patches[at + 1]!]!;
    if (patches.length) for (let at = 0; at < composites.length; at++) compose(table, composites[at]!);
    for (let at = 0; at < size; at++) buffer[at] = 0;
    this.seekers = undefined;
  }

  /** Sets `value` to a channel's at `time`. A frame or a text that it has from its template is −1 − the batch's index. */
  evaluateChannel(channel: number): void {
    const { home, clip } = this;
    const cell = this.program.places[channel]!;
    addAllowance(home.budget);
    this.channel = channel;
    this.value = cell === X ? this.x : cell === Y ? this.y : home.rest[cell]!;
    if (clip.properties[channel]!.kind === "string") this.value = -1 - this.value;
    this.evaluate(clip.addresses[channel]!);
  }

  // As an Evaluator it would be asked only by a Follow, which no copy has.
  locate(actor: Actor | number): void {
    const { home, program } = this;
    let node = 0;
    while (node < home.actors.length - 1 && home.actors[node]!.id !== (actor as Actor).id) node++;
    for (let axis = X; axis <= Y; axis++) {
      const cell = node * home.width + axis;
      const channel = program.places.indexOf(cell);
      this.time = place.time;
      if (channel >= 0) this.evaluateChannel(channel);
      else this.value = node ? home.rest[cell]! : axis ? this.y : this.x;
      if (axis) place.y = this.value;
      else place.x = this.value;
    }
  }

  spend(steps: number): void {
    const { home, clip, channel } = this;
    if ((home.budget.left -= steps) >= 0) return;
    const block = clip.blocks.get(channel);
    const title = block ? `${block.type} at ${pathOf(home.project, block)}` : "an action";
    throw overBudget(home.actors[0]!.id, clip.properties[channel]!.name, title);
  }
}
