import { ADD, COMPARE, DIVIDE, MATCH, MAX, MIN, MULTIPLY } from "../math/formulas.js";
import type { Action } from "../model/action.js";
import type { Actor, Fields } from "../model/actor.js";
import type { Key } from "../model/fault.js";
import type { Plan, PlanCells } from "./definition.js";
import { noteOf, type Sampler, useOf } from "./sampler.js";

// The planner's arithmetic of lengths and starts, as formulas.

/** The results of COMPARE for which each comparison holds. */
const HOLDS = { "<": 1, "==": 2, "<=": 3, ">": 4, "!=": 5, ">=": 6 };

/** What a plan takes from the one around it. */
interface Around {
  parent: Plan | undefined;
  /** The cell of the speed. */
  speed: number;
  /** The copy's own node, unless an ease or a ReverseTime makes the time of a RemoveSelf on it no simple sum. */
  removes: Actor | undefined;
}

/** Gives a plan of a copy, and each inside it, the cells of its times. */
export function timeCopy(sampler: Sampler, all: Map<Plan, PlanCells>, plan: Plan, around: Around): PlanCells {
  const { parent, speed } = around;
  const removes = plan.action.disabled || (plan.parts && (plan.ease || plan.reversed)) ? undefined : around.removes;
  const { formulas } = sampler;
  const { action, emission, parts } = plan;
  const note = noteOf(plan);
  const constant = (value: number): number => formulas.constant(value);
  const apply = formulas.apply.bind(formulas);
  const numberAt = (owner: unknown, key: Key, value: number): number => {
    const cell = useOf(plan, owner, key)?.cell;
    if (cell === undefined) return constant(value);
    // A pin may have moved a place since it was resolved.
    return value === formulas.sample[cell] ? cell : apply(ADD, cell, constant(value - formulas.sample[cell]!));
  };
  const field = (key: string, fallback = 0): number =>
    numberAt(action, key, Number((plan.resolved as unknown as Fields)[key] ?? fallback));
  const zero = constant(0);
  const never = constant(Infinity);
  let removal = never;
  let period = zero;
  let laps = constant(plan.laps);

  if (emission) {
    const inner = emission.sample.formulas;
    const count = field("count", Infinity);
    const each = apply(DIVIDE, field("each"), constant(note.speed));
    const isFixed = sampler.only || (formulas.isFixed(count) && formulas.isFixed(each) && inner.isFixed(inner.life));
    formulas.timing.add(note.nextDraw);
    period = isFixed ? constant(plan.length) : formulas.nest(inner, note.nextDraw, count, each, plan.length);
    period = apply(MULTIPLY, period, apply(DIVIDE, constant(note.speed), speed));
    // Its copies were compiled for the sample's speed.
    if (!formulas.isFixed(speed)) sampler.isRegular = false;
    if (inner.planLife) sampler.isExact = false;
  } else if (action.type === "If") {
    const { if: condition, child } = action;
    const value = useOf(plan, condition, "value")?.cell ?? constant(+(plan.resolved as typeof action).if.value);
    const order = note.param === undefined ? zero : apply(COMPARE, note.param, value);
    const varies = !formulas.isFixed(order);
    if (varies) sampler.isRegular = false;
    const otherwise = varies ? apply(MATCH, order, constant(7 - HOLDS[condition.is])) : constant(+!parts![0]);
    removal = action.else ? zero : apply(MULTIPLY, otherwise, never);
    for (const part of [...parts!, ...plan.skipped!]) {
      const { length, removal: own } = timeCopy(sampler, all, part, { parent: plan, speed, removes });
      const bits = part.action === child ? HOLDS[condition.is] : 7 - HOLDS[condition.is];
      const plays =
        varies && child !== action.else ? apply(MATCH, order, constant(bits)) : constant(+(part === parts![0]));
      period = apply(MAX, period, apply(MULTIPLY, plays, length));
      removal = apply(MAX, removal, apply(MULTIPLY, plays, own));
    }
  } else if (parts) {
    const inner = action.type === "Speed" ? apply(MULTIPLY, speed, field("speed")) : speed;
    const each = action.type === "Stagger" ? apply(DIVIDE, field("each"), speed) : zero;
    if (action.type === "Stagger" && !formulas.isFixed(field("count"))) sampler.isExact = false;
    for (const part of parts) {
      const cells = timeCopy(sampler, all, part, { parent: plan, speed: inner, removes });
      const turn = part.start && Math.round(part.start / formulas.sample[each]!);
      cells.start = plan.series ? period : apply(MULTIPLY, constant(turn), each);
      period = apply(MAX, period, apply(ADD, cells.start, cells.length));
      if (formulas.sample[cells.removal] !== Infinity || !formulas.isFixed(cells.removal))
        removal = apply(MIN, removal, apply(ADD, cells.start, cells.removal));
    }
    if (action.type === "Repeat") {
      laps = field("times");
      removal = apply(
        MAX,
        removal,
        apply(MULTIPLY, never, apply(MATCH, apply(COMPARE, laps, zero), constant(HOLDS["=="]))),
      );
    }
    // With no length it would not be eased, or not be a loop, so the sample would not stand for the others.
    if (!plan.length && !formulas.isFixed(apply(MULTIPLY, laps, period)) && (plan.ease || plan.laps !== 1))
      sampler.isRegular = false;
  } else if (action.type === "RemoveSelf" && plan.actor === removes) {
    // The copy ends there, which is all that its table would have to show.
    removal = zero;
    plan.motions = [];
  } else if (action.type === "Animate") {
    const { frames } = plan.resolved as Action<"Animate", number>;
    frames.forEach((entry, index) => {
      const units = numberAt(action.frames[index], "units", typeof entry === "string" ? 1 : (entry.units ?? 1));
      period = apply(ADD, period, units);
    });
    const loops = field("loops", 1);
    if (!formulas.isFixed(period) || !formulas.isFixed(loops)) sampler.isRegular = false;
    period = apply(DIVIDE, apply(MULTIPLY, apply(MULTIPLY, period, field("frameDuration")), loops), speed);
  } else period = plan.length || useOf(plan, action, "duration") ? apply(DIVIDE, field("duration"), speed) : zero;

  const length = action.type === "RepeatForever" ? never : apply(MULTIPLY, laps, period);
  const cells = {
    parent,
    start: zero,
    removal,
    length,
    period,
    laps,
    nextDraw: note.nextDraw,
    speed: note.speed,
    field,
    numberAt,
  };
  all.set(plan, cells);
  return cells;
}
