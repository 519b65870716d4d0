import { Formulas, INDEX } from "../math/formulas.js";
import { hash, linkedDraw } from "../math/random.js";
import { clamp } from "../math/time.js";
import type { Action, BuiltinValue, ParamValue, RandomValue } from "../model/action.js";
import type { Fields } from "../model/actor.js";
import type { Key } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import type { CopyDraws, Plan, Scope, StaggerItem, ValueScope } from "./definition.js";
import type { Field } from "./fields.js";

/** A number that differs from copy to copy: `offset` + `scale` × a source, which runs from 0 to `most`. */
interface Varying {
  /** That of the Emit whose copies draw it. */
  sampler: Sampler;
  draw: number;
  scale: number;
  offset: number;
  most: number;
  /** The source's value in the sample. */
  sample: number;
}

/** Where an action has such a number. */
interface Use extends Varying {
  owner: object;
  key: Key;
  cell: number;
}

/** What an action of the sample was planned with. */
export interface Note {
  uses: Use[];
  /** The number of the draw that follows its own. */
  nextDraw: number;
  speed: number;
  /** For an If: the cell of its parameter, if that holds a number. */
  param: number | undefined;
}

/** Shared by the samplers of Emits within Emits, whose parameters reach from one into the other. */
const notes = new WeakMap<Plan, Note>();

export const noteOf = (plan: Plan): Note => notes.get(plan)!;

export const useOf = (plan: Plan | undefined, owner: unknown, key: Key): Use | undefined =>
  plan && notes.get(plan)?.uses.find((use) => use.owner === owner && use.key === key);

/** No copy has this index. It is a fraction so that no formula of it comes to 0, which would drop a move. */
const SAMPLE_INDEX = 0.6180339887;

const decidesTime = ({ type }: { type?: string }, key: Key): boolean =>
  /^(duration|each|count|frameDuration|loops|units|value)$/.test(`${key}`) ||
  (key === "speed" && type === "Speed") ||
  (key === "times" && type === "Repeat");

/**
 * Watches a typical copy being planned, and makes an input of the formulas for each number that differs between copies.
 * Given the draws of one copy, it plans just that, and nothing varies.
 */
export class Sampler implements CopyDraws {
  /** The formulas give every copy's life. Otherwise they give only its limit. */
  isExact = true;
  /** Every copy has the sample's actions and eases. */
  isRegular = true;
  readonly formulas = new Formulas();
  readonly salt: number;
  private uses: Use[] = [];

  constructor(
    private readonly item: StaggerItem,
    /** The Emit's `count`, if that differs between the copies of an Emit around it. */
    private readonly count: Varying | undefined,
    readonly only?: CopyDraws,
  ) {
    this.salt = only?.salt ?? 0;
  }

  draw(ordinal: number): number {
    return this.only ? this.only.draw(ordinal) : hash(1, ordinal);
  }

  private param(name: string, { clip }: Scope): Use | undefined {
    return useOf(clip?.plan, (clip?.plan.action as Action<"Clip"> | undefined)?.params, name);
  }

  private sourceOf(value: object, scope: Scope): Varying | undefined {
    if ("param" in value) return this.param((value as ParamValue).param, scope);
    if ("random" in value) {
      const { random, link } = value as RandomValue;
      const [low, high] = random;
      const draw = link && scope.version > 1 ? linkedDraw(link) : scope.draws.count - 1;
      return { sampler: this, draw, scale: high - low, offset: low, most: 1, sample: this.draw(draw) / 2 ** 32 };
    }
    const { builtin } = value as BuiltinValue;
    if (scope.item !== this.item) return undefined;
    if (builtin !== "index") return builtin === "count" ? this.count : undefined;
    const most = this.item.count ? this.item.count - 1 : Infinity;
    return { sampler: this, draw: INDEX, scale: 1, offset: 0, most, sample: most && SAMPLE_INDEX };
  }

  resolved(owner: object, key: Key, field: Field, plain: number, scope: ValueScope): number {
    const value = (owner as Fields)[key] as ParamValue;
    const source = this.only ? undefined : this.sourceOf(value, scope as Scope);
    const { times = 1, plus = 0 } = "random" in value && !("param" in value) ? {} : value;
    if (!source?.scale || !times) return plain;
    const { sampler, draw, most } = source;
    const [scale, offset] = [source.scale * times, source.offset * times + plus];
    if (decidesTime(owner, key) && draw !== INDEX) sampler.formulas.timing.add(draw);
    if (sampler !== this) sampler.isExact = false;
    const { min = -LIMITS.magnitude, max = LIMITS.magnitude, whole = false, positive = false } = field;
    const ends = [offset, offset + scale * most].map((end) => (whole ? Math.round(end) : end));
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    // A count is sampled at its highest, so that the sample has every action that any copy has.
    const sample = clamp(whole ? high : offset + scale * source.sample, min, max);
    const worst = key === "speed" ? Math.max(low, 0) : high < Infinity ? clamp(high, min, max) : high;
    const input = { draw, scale, offset, isWhole: whole, isPositive: positive, min, max, worst };
    const result = positive && sample <= 0 ? 1 : sample;
    this.uses.push({ ...source, scale, offset, owner, key, cell: this.formulas.input(input, result) });
    return result;
  }

  planned(plan: Plan, scope: Scope): void {
    const { uses, formulas } = this;
    const { ease, if: condition } = plan.action as Action<"If">;
    const points = (ease as { points?: object } | undefined)?.points;
    if (uses.some(({ owner }) => owner === ease || owner === points)) this.isRegular = false;
    let param: number | undefined;
    const value = plan.action.type === "If" && scope.params[condition.param];
    if (typeof value === "number") {
      this.resolved({ value: { param: condition.param } }, "value", { kind: "number" }, value, scope);
      param = uses.find(({ key, owner }) => key === "value" && owner !== condition)?.cell ?? formulas.constant(value);
    }
    notes.set(plan, { uses, nextDraw: scope.draws.count, speed: scope.speed, param });
    this.uses = [];
  }
}
