import { EPSILON } from "../../../math/time.js";
import { propertyOf } from "../../../model/properties.js";
import { add, fixed, isSame, subtract } from "../sum.js";
import { type Amount, editorValue, isZero, product, ZERO } from "./amount.js";
import { axesOf, familyOf } from "./families.js";
import type { Job } from "./job.js";
import { keyOf, leavesOf, type Span, spansIn, writtenBy } from "./spans.js";
import { isInstant, type Step } from "./step.js";
import { isLoop, namesItsStart, traitsOf, turnsShortWay, tweenedProperty } from "./traits.js";

/** The state of one property as a leaf starts. */
interface StartState {
  /** The value that it starts from, if that is the same in every lap and no other action is changing it. */
  entry: Amount | undefined;
  /** Nothing else changes the property while it runs. */
  isAlone: boolean;
}

interface Trace {
  startStates: Map<Step, StartState>;
  /** The first leaf to change the property. */
  firstWriter: Step | undefined;
  /** The leaves that run before the first writer, and whether they also run after it, as in a loop around both. */
  early: Map<Step, boolean>;
  /** The value at the clip's end, if it can be known. */
  final?: Amount | undefined;
}

/** Each loop is followed for two laps, so the work doubles with every level. */
const MOST_LOOPS = 10;

const agree = (a: Amount | undefined, b: Amount | undefined): boolean => (a && b ? isSame(a, b) : a === b);

/** What a leaf gives for a property: a target, an offset or a factor. */
export function givenFor(step: Step, property: string): Amount | undefined {
  if (step.type === "Tween") return tweenedProperty(step) === property ? step.values.to : undefined;
  if (step.type === "SetOrder") return step.values.order;
  if (step.type === "FadeIn" || step.type === "FadeOut") return fixed(step.type === "FadeIn" ? 255 : 0);
  const [field] = axesOf(familyOf(step)!).find(([, each]) => each === property)!;
  return step.points?.at(-1)?.[field === "x" ? 0 : 1] ?? step.values[field];
}

/** It begins with a jump, which is where it ends when it plays backwards. */
function startsElsewhere(step: Step): boolean {
  const { curve, mode } = traitsOf(step);
  return curve === "spline" ? mode === "to" || !step.points![0]!.every(isZero) : namesItsStart(step);
}

/** Where a leaf leaves a property that it changes. */
export function endValueOf(step: Step, property: string, entry: Amount | undefined): Amount | undefined {
  const { curve, mode } = traitsOf(step);
  const { multiplies, wrap } = propertyOf(property);
  if (curve === "follow") return undefined;
  if (mode === "from") return entry;
  const given = givenFor(step, property)!;
  if (mode === "by") return entry && (multiplies ? product(entry, given) : add(entry, given));
  if (!turnsShortWay(step)) return given;
  if (!entry) return undefined;
  const sweep = editorValue(given) - (editorValue(entry) % wrap!);
  return Math.abs(sweep) > 180 + EPSILON ? add(given, fixed(-360 * Math.sign(sweep))) : given;
}

/**
 * The values that properties have as a clip plays, in terms of what the code can know when it is called.
 * The engine has no From actions and none for one axis, so they are written with these.
 */
export class History {
  private readonly traces = new Map<string, Trace>();

  constructor(
    private readonly job: Job,
    private readonly clip: Step,
  ) {}

  startState(step: Step, property: string): StartState {
    return this.trace(step.node, property).startStates.get(step) ?? { entry: undefined, isAlone: false };
  }

  finalValue(node: string, property: string): Amount | undefined {
    return this.trace(node, property).final;
  }

  isFirstWriter(step: Step, property: string): boolean {
    return this.trace(step.node, property).firstWriter === step;
  }

  /** The value that a leaf finds on a property that it leaves alone. A From that is yet to come holds its own there. */
  untouchedValue(step: Step, property: string): Amount | undefined {
    const { firstWriter, early } = this.trace(step.node, property);
    const { entry, isAlone } = this.startState(step, property);
    if (!isAlone) return undefined;
    if (!early.has(step) || !firstWriter || traitsOf(firstWriter).mode !== "from" || isInstant(firstWriter))
      return entry;
    return early.get(step) ? undefined : givenFor(firstWriter, property);
  }

  private trace(node: string, property: string): Trace {
    const key = keyOf(node, property);
    const cached = this.traces.get(key);
    if (cached) return cached;
    const trace: Trace = { startStates: new Map(), firstWriter: undefined, early: new Map() };
    const changes = (step: Step): boolean => writtenBy(step).includes(property);
    const { additive, wrap } = propertyOf(property);
    const dropsTurns = (step: Step): boolean => {
      const entry = trace.startStates.get(step)?.entry;
      return turnsShortWay(step) && (!entry || Math.abs(editorValue(entry)) >= wrap!);
    };

    const through = (step: Step, entry: Amount | undefined, isAlone: boolean, loops: number): Amount | undefined => {
      if (!step.parts.length) {
        const before = trace.startStates.get(step) ?? { entry, isAlone };
        trace.startStates.set(step, { entry: agree(before.entry, entry) ? entry : undefined, isAlone });
        if (!trace.firstWriter) trace.early.set(step, false);
        if (!changes(step)) return entry;
        trace.firstWriter ??= step;
        return endValueOf(step, property, entry);
      }
      if (loops > MOST_LOOPS) return undefined;
      const lap = (from: Amount | undefined) =>
        inside(step, isAlone ? from : undefined, isAlone, loops + +isLoop(step));
      const wasWritten = !!trace.firstWriter;
      const once = lap(entry);
      if (!wasWritten && trace.firstWriter && (isLoop(step) || step.type === "ReverseTime")) {
        for (const each of leavesOf({ step }, key)) if (trace.early.has(each)) trace.early.set(each, true);
      }
      if (step.type === "ReverseTime" && !isInstant(step))
        return leavesOf({ step }, key).some((each) => startsElsewhere(each) || dropsTurns(each)) ? undefined : entry;
      if (!isLoop(step) || agree(once, entry)) return once;
      const twice = lap(once);
      if (agree(once, twice)) return once;
      const gain = entry && once && subtract(once, entry);
      const isSteady = gain && twice && isSame(gain, subtract(twice, once));
      return isSteady ? add(entry, product(gain, step.values.times ?? ZERO)) : undefined;
    };

    const inside = (container: Step, entry: Amount | undefined, isAlone: boolean, loops: number) => {
      const spans = spansIn(container).get(key) ?? [];
      const writers = spans.filter((span) => leavesOf(span, key).some(changes));
      let value = entry;
      let busyUntil = -Infinity;
      let passed = 0;
      let lastIdle: Pick<Span, "start"> & { value: Amount | undefined } = { start: -Infinity, value };
      for (const span of spans) {
        const { step, start, end } = span;
        const isWriter = writers[passed] === span;
        if (isWriter) passed++;
        const isBusy = start < busyUntil - EPSILON;
        if (!isBusy) lastIdle = { start, value };
        const isFree = isAlone && !isBusy && (writers[passed]?.start ?? Infinity) >= end - EPSILON;
        const startsWithOthers = start - lastIdle.start < EPSILON && !isInstant(step);
        const exit = through(step, !isBusy || startsWithOthers ? lastIdle.value : undefined, isFree, loops);
        if (!isWriter) continue;
        // Offsets add up, whatever else is moving the node.
        const adds = additive && traitsOf(step).mode === "by";
        value = !isBusy ? exit : adds ? endValueOf(step, property, value) : undefined;
        busyUntil = Math.max(busyUntil, end);
      }
      return value;
    };

    trace.final = inside(this.clip, this.job.rest(node, property), true, 0);
    this.traces.set(key, trace);
    return trace;
  }
}
