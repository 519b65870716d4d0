import type { CopyPlan, Emission, Plan, PlanCells } from "../actions/definition.js";
import type { Motion } from "../actions/motion.js";
import { definitionOf } from "../actions/registry.js";
import { BEZIER, BLINK, FRAMES, JUMP, LAUNCH, LINE_FROM, SHAKE, SPLINE } from "../math/curves.js";
import { ADD, COSINE, DIVIDE, FALL, type Formulas, GLIDE, MULTIPLY, SINE } from "../math/formulas.js";
import type { Action } from "../model/action.js";
import { lastOf } from "../model/builtins.js";
import { CUSTOM, X, Y } from "../model/properties.js";
import type { CompiledClip, CopyProgram, Emitter } from "./compiled-clip.js";
import { noteCopyEvents } from "./copy-events.js";
import { type Item, LEAF } from "./item.js";
import type { Lane, Lanes } from "./lanes.js";
import { Retimer } from "./retime.js";
import { GAIN } from "./table.js";

/** Compiles one copy's plan as a clip. `writeLane` puts a lane into its table, and `inspect` sees them all. */
export type CompileCopy = (
  copy: CopyPlan,
  writeLane: (clip: CompiledClip, lane: Lane) => number,
  inspect: (lanes: Lanes) => void,
) => CompiledClip;

/** The cells of a motion's gain, its shift and its other numbers, as `writeMotion` lays them out. */
type MotionCells = (number | undefined)[];

function launchCells(formulas: Formulas, { field }: PlanCells, isX: boolean): MotionCells {
  const [seconds, drag] = [field("duration"), field("drag")];
  const velocity = formulas.apply(isX ? SINE : COSINE, field("angle"), field("speed"));
  const pull = formulas.apply(MULTIPLY, field("gravity"), formulas.constant(isX ? 0 : -1));
  const glide = formulas.apply(MULTIPLY, velocity, formulas.apply(GLIDE, seconds, drag));
  const shift = isX
    ? glide
    : formulas.apply(ADD, glide, formulas.apply(MULTIPLY, pull, formulas.apply(FALL, seconds, drag)));
  return [undefined, shift, velocity, pull, drag, seconds];
}

/** What each definition's `motion` does with its fields, as formulas. */
function motionCells(formulas: Formulas, plan: Plan, cells: PlanCells, motion: Motion): MotionCells {
  const { field, numberAt } = cells;
  const { curve, property, numbers } = motion;
  const { index } = property;
  const { drives, mode } = definitionOf(plan.action.type);
  const amount = field(drives ? (drives[property.name as "x"] ?? "") : "to");
  const none = undefined;
  if (curve === LAUNCH) return launchCells(formulas, cells, index === X);
  if (curve === LINE_FROM) return motion.holds ? [none, none, amount] : [none, amount, field("from")];
  if (curve === JUMP) return [none, amount, field("height"), field("jumps")];
  if (curve === BLINK) return [none, none, field("times")];
  if (curve === FRAMES) return [none, none, none, none, field("frameDuration")];
  if (curve === BEZIER) {
    const { c1, c2 } = plan.action as Action<"BezierBy">;
    return [none, amount, numberAt(c1, index, numbers[0]!), numberAt(c2, index, numbers[1]!)];
  }
  if (curve === SPLINE) {
    const points = (plan.action as Action<"CatmullRomBy">).points.map((point, at) =>
      numberAt(point, index, numbers[at + 2]!),
    );
    return [none, lastOf(points), field("tension"), none, ...points];
  }
  if (curve === SHAKE) {
    const cycles = formulas.apply(MULTIPLY, field("frequency", 12), field("duration"));
    const swings = formulas.apply(MULTIPLY, cycles, formulas.constant(index === Y ? 2 * 0.83 : 2));
    // Its three seeds are its last three draws.
    const seed = { draw: cells.nextDraw - 3 + index, scale: 2 ** 32, offset: 0, min: 0, max: 2 ** 32, worst: 0 };
    return [none, none, amount, swings, formulas.input({ ...seed, isWhole: false, isPositive: false }, numbers[2]!)];
  }
  return mode === "by" && property.multiplies ? [amount] : [none, amount];
}

/** Undefined if the copies differ in more than a table's numbers. A copy that was planned by itself always has one. */
function programOf(emission: Emission, copy: CopyPlan, compile: CompileCopy): CopyProgram | undefined {
  const { formulas, cells, removal } = copy;
  const retimer = new Retimer(copy);
  let signals: Item[] = [];
  let hasRemovals = false;
  for (const plan of cells.keys()) for (const motion of plan.motions) motion.addresses = [];
  const clip = compile(
    copy,
    (target, lane) => retimer.writeLane(target, lane),
    (lanes) => {
      signals = lanes.signals;
      hasRemovals = !!lanes.removals.length;
    },
  );
  const timesVary = [...cells.values()].some(
    ({ start, length }) => !formulas.isFixed(start) || !formulas.isFixed(length),
  );
  if (!retimer.isSound || (timesVary && (hasRemovals || clip.emitters.some(({ path }) => path.length))))
    return undefined;

  for (const [plan, own] of copy === emission.sample ? cells : []) {
    for (const motion of plan.motions) {
      motionCells(formulas, plan, own, motion).forEach((cell, at) => {
        if (cell !== undefined) for (const address of motion.addresses!) retimer.patch(address + GAIN + at, cell);
      });
    }
  }
  const inner = clip.emitters.map(({ item }) => {
    const { field, length, speed, nextDraw } = cells.get(item.plan!)!;
    const each = formulas.apply(DIVIDE, field("each"), formulas.constant(speed));
    const start = timesVary ? retimer.startOf(item, undefined) : formulas.constant(item.start);
    return { start, length, each, count: field("count", Infinity), draw: nextDraw };
  });
  const volumes = new Map<number, number>();
  for (const [{ signal, action }, { field }] of cells)
    if (action.type === "Sound" && !formulas.isFixed(field("volume"))) volumes.set(signal, field("volume"));
  const isPlain = ({ kind, plan }: Item): boolean => kind === LEAF && !plan!.emission;
  const sharesEvents = !timesVary && (copy !== emission.sample || !clip.emitters.some((each) => each.emission.signals));
  const eventStarts =
    timesVary && signals.every(isPlain) ? signals.map((item) => retimer.startOf(item, undefined)) : undefined;

  const ids = [...emission.actors.keys()];
  const customs = [...emission.customs];
  const places = clip.rows.flatMap(({ actor, firstChannel, endChannel }) =>
    clip.properties.slice(firstChannel, endChannel).map(({ index, name }) => {
      const node = ids.indexOf(actor.id);
      return node < 0
        ? -1
        : node * (CUSTOM + customs.length) + (index < CUSTOM ? index : CUSTOM + customs.indexOf(name));
    }),
  );
  const { patches, guards } = retimer;
  return { clip, formulas, removal, patches, guards, places, inner, signals, sharesEvents, eventStarts, volumes };
}

/** Compiles the child of each Emit among `items`, once. */
export function emittersOf(items: Item[], compile: CompileCopy, path: Item[] = []): Emitter[] {
  return items.flatMap((item) => {
    if (item.kind !== LEAF) return emittersOf(item.items, compile, [...path, item]);
    const emission = item.plan!.emission!;
    const emitter: Emitter = {
      item,
      path,
      emission: emission,
      stop: Infinity,
      program: emission.isRegular ? programOf(emission, emission.sample, compile) : undefined,
      compileCopy: (seed, count) => programOf(emission, emission.planCopy(seed, count), compile)!,
    };
    if (emission.signals) noteCopyEvents(emitter);
    return emitter;
  });
}
