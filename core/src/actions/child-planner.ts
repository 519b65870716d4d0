import { ADD, type CopySeed, MIN } from "../math/formulas.js";
import { hash } from "../math/random.js";
import type { Action } from "../model/action.js";
import type { Actor } from "../model/actor.js";
import { timeCopy } from "./copy-times.js";
import type { CopyDraws, CopyPlan, Plan, Scope, StaggerItem, World } from "./definition.js";
import { Sampler } from "./sampler.js";

export const itemOf = (index: number, count: number): StaggerItem => ({ index, count: count < Infinity ? count : 0 });

/**
 * Plans an Emit's child, for one copy at a time. A compiled clip keeps it and outlives its plays, so after `detach` it
 * holds nothing of the play that it was made for, such as the game's objects.
 */
export class ChildPlanner {
  readonly template: Actor;
  /** The draws that decide a time, once the sample has shown which. */
  timing: ReadonlySet<number> = new Set();
  /** How long the copies of the Emits inside a copy can outlive it. */
  lingers = 0;
  private readonly scope: Scope;
  /** What each id has meant. The sample has asked for all that any copy will. */
  private readonly found = new Map<string, Actor>();

  constructor(
    private readonly action: Action<"Emit">,
    private outer: Scope | undefined,
  ) {
    const { world, within, actor, standIn } = outer!;
    // A copy is made from the file's nodes, whatever children the game has given their objects.
    const cast = world.cast.ofFile();
    this.scope = { ...outer!, world: { ...world, cast }, within: [...within, action], find: this.find.bind(this) };
    this.template = this.scope.owner = this.scope.actor = this.find(action.template);
    const node = standIn?.template === actor ? standIn.actor : actor;
    const parent = action.space === "node" ? node : node.parent;
    this.scope.standIn = { template: this.template, actor: { id: "", node: { id: "" }, parent, index: 0 } };
  }

  private find(id: string): Actor {
    if (!this.found.has(id)) {
      const actor = this.outer?.find(id);
      this.found.set(id, !actor || actor.node ? this.scope.world.cast.actor(actor?.id ?? id) : actor);
    }
    return this.found.get(id)!;
  }

  /** From now on, what it plans does not count toward the clip's limit on expansion. */
  detach(): void {
    this.outer = undefined;
  }

  drawsOf({ key, salt }: CopySeed): CopyDraws {
    const draw = (ordinal: number): number =>
      salt && !this.timing.has(ordinal) ? hash(hash(key, ordinal), salt) : hash(key, ordinal);
    return { salt, draw };
  }

  /** With `isSkipped`, a number that breaks its field's rules gives way to one that keeps them. */
  plan(copy: CopyDraws, item: StaggerItem, isSkipped = true): [Plan, World] {
    const { scope, outer } = this;
    const apart = { strings: [], signals: [], used: [], variables: [], written: [], reaching: new Set<Actor>() };
    const world = { ...scope.world, ...apart, isSkipped, expanded: outer?.world.expanded ?? 0 };
    const plan = scope.plan(this.action.child, { ...scope, world, draws: { ...scope.draws, count: 0, copy }, item });
    if (outer) outer.world.expanded = world.expanded;
    return [plan, world];
  }

  /** Adds the formulas of its times to what `sampler` has seen planned. */
  timed(sampler: Sampler, [plan, world]: [Plan, World]): CopyPlan {
    const cells: CopyPlan["cells"] = new Map();
    const { formulas } = sampler;
    const around = { parent: undefined, speed: formulas.constant(this.scope.speed), removes: this.template };
    const { length, removal } = timeCopy(sampler, cells, plan, around);
    formulas.setLife(formulas.apply(MIN, length, formulas.apply(ADD, removal, formulas.constant(this.lingers))));
    return { plan, world, formulas, cells, removal };
  }

  planCopy(seed: CopySeed, count: number): CopyPlan {
    const item = itemOf(seed.index, count);
    const only = new Sampler(item, undefined, this.drawsOf(seed));
    return this.timed(only, this.plan(only, item));
  }

  lifeOf(count: number, seed: CopySeed): number {
    const { cells, life } = this.planCopy(seed, count).formulas;
    return cells[life]!;
  }
}
