import { ADD, COMPARE, DIVIDE, MATCH, MAX, MULTIPLY } from "../math/formulas.js";
import type { Action } from "../model/action.js";
import type { Fields } from "../model/actor.js";
import type { Key } from "../model/fault.js";
import type { Plan, PlanCells } from "./definition.js";
import { noteOf, type Sampler, useOf } from "./sampler.js";

// The planner's arithmetic of lengths and starts, as formulas.

/** The results of COMPARE for which each comparison holds. */
const HOLDS = { "<": 1, "==": 2, "<=": 3, ">": 4, "!=": 5, ">=": 6 };

/** Gives a plan of the sample, and each inside it, the cells of its times. `speed` is the cell of that around it. */
export function timeSample(sampler: Sampler, all: Map<Plan, PlanCells>, plan: Plan, speed: number): PlanCells {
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
    numberAt(action, key, ((plan.resolved as unknown as Fields)[key] as number) ?? fallback);
  const zero = constant(0);
  let period = zero;
  let laps = constant(plan.laps);

  if (emission) {
    const inner = emission.formulas;
    const count = field("count", Infinity);
    const each = apply(DIVIDE, field("each"), constant(note.speed));
    const isFixed = formulas.isFixed(count) && formulas.isFixed(each) && inner.isFixed(inner.life);
    formulas.isTiming[note.nextDraw] = true;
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
    for (const part of [...parts!, ...plan.skipped!]) {
      const { length } = timeSample(sampler, all, part, speed);
      const bits = part.action === child ? HOLDS[condition.is] : 7 - HOLDS[condition.is];
      const plays =
        varies && child !== action.else ? apply(MATCH, order, constant(bits)) : constant(+(part === parts![0]));
      period = apply(MAX, period, apply(MULTIPLY, plays, length));
    }
  } else if (parts) {
    const inner = action.type === "Speed" ? apply(MULTIPLY, speed, field("speed")) : speed;
    const each = action.type === "Stagger" ? apply(DIVIDE, field("each"), speed) : zero;
    if (action.type === "Stagger" && !formulas.isFixed(field("count"))) sampler.isExact = false;
    for (const part of parts) {
      const cells = timeSample(sampler, all, part, inner);
      const turn = part.start && Math.round(part.start / formulas.sample[each]!);
      cells.start = plan.series ? period : apply(MULTIPLY, constant(turn), each);
      period = apply(MAX, period, apply(ADD, cells.start, cells.length));
    }
    if (action.type === "Repeat") laps = field("times");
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

  const length = action.type === "RepeatForever" ? constant(Infinity) : apply(MULTIPLY, laps, period);
  const cells = { start: zero, length, period, laps, nextDraw: note.nextDraw, speed: note.speed, field, numberAt };
  all.set(plan, cells);
  return cells;
}
