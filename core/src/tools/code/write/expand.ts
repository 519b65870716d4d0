import type { StaggerItem } from "../../../actions/definition.js";
import { turnOf } from "../../../actions/flow.js";
import { ONLY_ITEM } from "../../../actions/plan.js";
import { definitionOf } from "../../../actions/registry.js";
import { BACK_OVERSHOOT } from "../../../math/ease.js";
import type { Action, Point, Value } from "../../../model/action.js";
import { isLooping } from "../../../model/project.js";
import { propertyOf } from "../../../model/properties.js";
import { ENGINE_EASES } from "../eases.js";
import { add, fixed, isFixed, scale, single } from "../sum.js";
import { type Amount, ENDLESS, isEndless, ONE, product, quotient, rounded, ZERO } from "./amount.js";
import { builtinAmount, checkPin } from "./builtins.js";
import { overshoots } from "./ease-range.js";
import type { Job } from "./job.js";
import { keptSource } from "./kept-source.js";
import {
  delay,
  eased,
  forever,
  group,
  isNothing,
  leaf,
  nothing,
  repeated,
  type Step,
  type StepEase,
  type Text,
} from "./step.js";
import { isWritable, whyNotWritable } from "./writable.js";

type EaseNumbers = Partial<Record<"rate" | "period" | "overshoot", Value>>;

interface Scope {
  job: Job;
  node: string;
  /** The one whose numbers are being worked out. */
  block: Action;
  speed: Amount;
  /** It is the whole of a track, which is the only place where the engine's Speed works. */
  isRoot: boolean;
  /** It is in a disabled block, so only its length matters. */
  isDisabled?: boolean;
  /** The nearest ease around it. */
  ease?: StepEase | undefined;
  params: ReadonlyMap<string, Amount | Text>;
  item: StaggerItem;
  find(id: string): string;
}

function amountOf(value: Value, field: string, scope: Scope): Amount {
  const { params } = scope;
  if (typeof value === "number") return fixed(value);
  if ("param" in value) return add(fixed(value.plus ?? 0), params.get(value.param) as Amount, value.times ?? 1);
  if (!("random" in value)) return fixed(builtinAmount(value, field, scope, scope.item, scope.job));
  if (value.link && scope.job.project.version > 1)
    scope.job.refuse(scope, `its ${field} is a linked random range. Draw the number in a Clip's params, or unlink it`);
  const [low, high] = value.random;
  return single({ kind: "random", field, low, high, value: (low + high) / 2 });
}

const textOf = (text: string | { param: string }, { params }: Scope): Text =>
  typeof text === "string" ? text : (params.get(text.param) as Text);

function easeOf(step: Step, scope: Scope): StepEase | undefined {
  const { ease } = step.block;
  const full = typeof ease === "string" ? { type: ease } : ease;
  if (!full || full.type === "Linear") return undefined;
  const { type, points, ...numbers } = full as { type: string; points?: Value[] } & EaseNumbers;
  const known = ENGINE_EASES.get(type);
  if (!known && type !== "CubicBezier") scope.job.refuse(step, `there is no engine code for the ease ${type}`);
  const setting = known?.family === "Back" && numbers.overshoot !== BACK_OVERSHOOT ? "overshoot" : known?.setting;
  const settings = known ? [setting && numbers[setting]] : points!;
  return { type, settings: settings.flatMap((each) => (each === undefined ? [] : amountOf(each, "ease", scope))) };
}

function staggered(step: Step, { child, from, count, over = "children" }: Action<"Stagger">, scope: Scope): Step {
  if (over !== "children" && scope.job.project.version > 1)
    scope.job.refuse(step, `there is no engine code for a Stagger over ${over}; play this clip with the runtime`);
  const { cast, decisions } = scope.job;
  const all = cast.childrenOf(cast.actor(scope.node));
  const most = count === undefined ? undefined : amountOf(count, "count", scope);
  // A count is rounded, halves up.
  const end = most ? all.findIndex((_, index) => decisions.compareNumbers(step, most, "<", fixed(index + 0.5))) : -1;
  const members = end < 0 ? all : all.slice(0, end);
  const parts = members.map(({ id }, index) => {
    const item = { index, count: members.length };
    const member = { ...step, node: id };
    const wait = delay(member, quotient(scale(step.values.each!, turnOf(from, item)), scope.speed));
    return group(member, "Sequence", [wait, expand(child, { ...scope, node: id, item })]);
  });
  return group(step, "Spawn", parts);
}

function takenBranch(step: Step, action: Action<"If">, scope: Scope): Step {
  const { param, is, value } = action.if;
  const { decisions } = scope.job;
  const given = scope.params.get(param);
  const passes =
    typeof value === "string"
      ? decisions.compareTexts(step, given as Text, is, value)
      : decisions.compareNumbers(step, given as Amount, is, amountOf(value, "value", scope));
  const branch = passes ? action.child : action.else;
  return branch ? expand(branch, scope) : nothing(step);
}

function inlinedClip(step: Step, { clip: name, params: given = {}, targets = {} }: Action<"Clip">, scope: Scope): Step {
  const clip = scope.job.project.clips.find((each) => each.name === name)!;
  const params = new Map<string, Amount | Text>();
  for (const [key, value] of Object.entries({ ...clip.params, ...given })) {
    const isText = typeof clip.params?.[key] === "string";
    params.set(key, isText ? textOf(value as string, scope) : amountOf(value as Value, key, scope));
  }
  const find = (id: string): string =>
    !Object.hasOwn(targets, id) ? scope.find(id) : targets[id] ? scope.find(targets[id]) : scope.node;
  const parts = clip.tracks.map(({ target, action }) => expand(action, { ...scope, params, find, node: find(target) }));
  return group(step, "Spawn", parts);
}

/** A child that does nothing is left out, except at an end where it keeps an overshoot from its neighbour. */
function sequenced(step: Step, { children }: Action<"Sequence">, scope: Scope): Step {
  const parts = children.map((child) => expand(child, scope));
  if (overshoots(scope.ease) && !parts.every(isNothing)) {
    // The reader drops a wait of no length unless it is in a variable.
    const hold = { ...leaf(step, "DelayTime", ZERO), name: "hold" };
    for (const end of [0, parts.length - 1]) if (isNothing(parts[end]!)) parts[end] = { ...hold };
  }
  return group(step, "Sequence", parts);
}

function shaped(step: Step, action: Action, outer: Scope): Step {
  const scope = { ...outer, isRoot: false };
  const { job } = scope;
  const { values } = step;
  const point = ([x, y]: Point): [Amount, Amount] => [amountOf(x, "x", scope), amountOf(y, "y", scope)];
  switch (action.type) {
    case "Sequence":
      return sequenced(step, action, scope);
    case "Spawn":
      return group(
        step,
        "Spawn",
        action.children.map((child) => expand(child, scope)),
      );
    case "Repeat":
      return repeated(step, expand(action.child, scope), values.times!);
    case "RepeatForever":
      return forever(step, expand(action.child, scope));
    case "ReverseTime": {
      const body = expand(action.child, scope);
      return { ...step, length: body.length, parts: [body] };
    }
    case "Speed": {
      const body = outer.isRoot && !action.ease ? expand(action.child, scope) : undefined;
      if (!body || (isEndless(body.length) && body.type !== "RepeatForever")) {
        return expand(action.child, { ...scope, speed: product(scope.speed, values.speed!) });
      }
      return {
        ...step,
        length: isEndless(body.length) ? ENDLESS : quotient(body.length, values.speed!),
        parts: [body],
      };
    }
    case "Targeted":
      return expand(action.child, { ...scope, node: scope.find(action.target) });
    case "Stagger":
      return staggered(step, action, scope);
    case "If":
      return takenBranch(step, action, scope);
    case "Clip":
      return inlinedClip(step, action, scope);
    case "BezierBy":
    case "BezierTo":
      return { ...step, points: [point(action.c1), point(action.c2), [values.x!, values.y!]] };
    case "CatmullRomBy":
    case "CatmullRomTo":
    case "CardinalSplineBy":
    case "CardinalSplineTo":
      job.spend(step, action.points.length >> 1);
      return { ...step, points: action.points.map(point) };
    case "Follow": {
      const [x, y, width, height] = action.bounds?.map((each) => amountOf(each, "bounds", scope)) ?? [];
      return { ...step, length: ENDLESS, text: scope.find(action.target), values: { x, y, width, height } };
    }
    case "SetText":
      return { ...step, text: textOf(action.text, scope) };
    case "Animate": {
      job.spend(step, action.frames.length >> 1);
      const frames = action.frames.map((entry) => {
        const { frame, units = 1 } = typeof entry === "object" && "frame" in entry ? entry : { frame: entry };
        return { name: textOf(frame, scope), units: amountOf(units, "units", scope) };
      });
      const frameDuration = quotient(values.frameDuration!, scope.speed);
      const lap = product(
        frames.reduce((sum, { units }) => add(sum, units), ZERO),
        frameDuration,
      );
      const length = product(lap, values.loops ?? ONE);
      return frames.length ? { ...step, length, frames, values: { ...values, frameDuration } } : kept(step, scope);
    }
    case "DelayTime":
      return kept(step, scope);
    case "CallFunc":
    case "Tween":
      return { ...step, text: scope.isDisabled ? undefined : keptSource(step, job) };
    default:
      return step;
  }
}

/** A wait or an Animate without frames, either of which may stand for pasted source. */
function kept(step: Step, scope: Scope): Step {
  const { job, speed } = scope;
  const text = scope.isDisabled ? undefined : keptSource(step, job);
  if (text === undefined) return delay(step, step.length);
  if (!isFixed(speed) || speed.constant !== 1)
    job.refuse(
      step,
      `${job.isCreator ? "no Speed" : "only a Speed around the whole track, in a clip that does not loop,"} can change how fast kept source plays`,
    );
  return { ...step, type: "Kept", text };
}

function expand(action: Action, outer: Scope): Step {
  const scope = { ...outer, block: action };
  // A disabled block is refused too: its length may not be its `duration`.
  if (!isWritable(action.type)) scope.job.refuse({ block: action, node: scope.node }, whyNotWritable(action.type));
  if (action.type === "Tween" && propertyOf(action.property).max === 1)
    scope.job.refuse({ block: action, node: scope.node }, `the engine's nodes have no ${action.property}`);
  const values: Step["values"] = {};
  for (const [key, field] of Object.entries(definitionOf(action.type).fields)) {
    const value = (action as unknown as Record<string, Value | undefined>)[key];
    if (field.kind !== "number" || value === undefined) continue;
    const amount = amountOf(value, key, scope);
    values[key] = field.whole ? rounded(amount) : amount;
  }
  const length = quotient(values.duration ?? ZERO, scope.speed);
  const step: Step = { type: action.type, block: action, node: scope.node, length, values, parts: [] };
  scope.job.spend(step);
  if (!action.disabled) {
    if (!scope.isDisabled) checkPin(step, scope.job);
    const ease = easeOf(step, scope);
    const result = eased(shaped(step, action, { ...scope, ease: ease ?? scope.ease }), ease);
    return action.name ? { ...result, name: action.name } : result;
  }
  const disabledLength = shaped(step, action, { ...scope, isRoot: false, isDisabled: true }).length;
  return isEndless(disabledLength) ? forever(step, nothing(step)) : delay(step, disabledLength);
}

/** Each track of the job's clip as a step. */
export function expandTracks(job: Job): Step[] {
  const params = new Map<string, Amount | Text>();
  for (const [name, value] of Object.entries(job.clip.params ?? {})) {
    params.set(name, typeof value === "string" ? { argument: name } : single({ kind: "argument", name, value }));
  }
  // The tracks of a looping clip are written inside one RepeatForever.
  const isRoot = !job.isCreator && !isLooping(job.project, job.clip);
  return job.clip.tracks.map(({ target, action }) =>
    expand(action, { job, node: target, block: action, speed: ONE, isRoot, params, item: ONLY_ITEM, find: (id) => id }),
  );
}
