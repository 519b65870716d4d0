import { type Curve, sample } from "../math/sample.js";
import { type Actor, type Fields, type FrameNames, restingValue } from "../model/actor.js";
import { codeOf, decode, readField, writeField } from "./access.js";
import { work } from "./budget.js";
import { compile, sumOf } from "./compiler.js";
import { addsUp, type Lane } from "./lanes.js";
import { BASE, CHANGE, EASE, ORIGIN, SEGMENT, SPAN, Table, UNTIL } from "./table.js";

/** After a longer jump than this, in seconds, the next call is likely another jump, so segments are not worth noting. */
const LONGEST_FRAME = 0.25;

/** Every animated property of a clip, compiled. An actor's properties lie side by side. */
export class Channels {
  readonly table = new Table();
  private readonly objects: (Fields | undefined)[] = [];
  private readonly fields: string[] = [];
  private readonly codes: number[] = [];
  private readonly groups: number[] = [];
  private readonly starts: number[] = [];
  private values = new Float64Array();
  private segments = this.values;
  private shownAt = Infinity;
  private hasSegments = false;

  constructor(private readonly frames: FrameNames) {}

  /** Compiles all of one actor's lanes, in place of any that it had. */
  add(actor: Actor, lanes: Map<string, Lane>): void {
    const { table, fields } = this;
    const { object } = actor;
    for (let i = actor.firstChannel; i < actor.endChannel; i++) {
      this.objects[i] = undefined;
      this.groups[i] = table.add([]);
    }
    actor.firstChannel = fields.length;
    for (const { field, items, shakes } of lanes.values()) {
      work.steps = 0;
      let group = compile(table, items, addsUp(field));
      if (shakes) group = table.addCall(sumOf(table, [group, compile(table, shakes, true)]));
      fields.push(field);
      const code = codeOf(field);
      const live = object && code < 11 && readField(object, code, field);
      this.objects.push(object);
      this.codes.push(code);
      this.groups.push(group);
      this.starts.push(typeof live === "number" ? live : this.frames.encode(restingValue(actor, field)));
    }
    actor.endChannel = fields.length;
  }

  /** Call after the last `add`. */
  seal(): void {
    this.table.trim();
    this.values = new Float64Array(this.fields.length);
    this.segments = new Float64Array(this.fields.length * SEGMENT);
  }

  /** Any actor's number at any time. One that the clip does not drive is whatever the game has now. */
  numberAt(actor: Actor, field: string, time: number): number {
    for (let i = actor.firstChannel; i < actor.endChannel; i++) {
      if (this.fields[i] === field) return this.table.valueAt(this.groups[i]!, this.starts[i]!, time);
    }
    return restingValue(actor, field) as number;
  }

  /** The animated fields of an actor, as of the last `show`. */
  shownOn({ firstChannel: first, endChannel: end }: Actor): [string, unknown][] {
    return this.fields
      .slice(first, end)
      .map((field, i) => [field, decode(this.codes[first + i]!, this.values[first + i]!, this.frames)]);
  }

  /** Evaluates every property at the clock's time, and writes those of bound objects. */
  show(clock: { time: number }): void {
    const { table, objects, fields, frames, codes, groups, starts, values, segments } = this;
    const { functions } = table;
    const { time } = clock;
    const isFrame = time >= this.shownAt && time < this.shownAt + LONGEST_FRAME;
    const goesOn = isFrame && this.hasSegments;
    this.hasSegments = false;
    // The properties of one action lie side by side and share its progress, so it is eased only once.
    let lastEase: Curve | undefined;
    let lastProgress = 0;
    let eased = 0;
    for (let i = 0, at = 0; i < codes.length; i++, at += SEGMENT) {
      let value: number;
      if (goesOn && time < segments[at + UNTIL]!) {
        const change = segments[at + CHANGE]!;
        value = segments[at + BASE]!;
        if (change) {
          const progress = (time - segments[at + ORIGIN]!) / segments[at + SPAN]!;
          const ease = functions[segments[at + EASE]! | 0];
          if (ease && (ease !== lastEase || progress !== lastProgress)) {
            sample.u = lastProgress = progress;
            lastEase = ease;
            ease(sample);
            eased = sample.u;
          }
          value += change * (ease ? eased : progress);
        }
      } else {
        work.steps = 0;
        sample.time = time;
        sample.value = starts[i]!;
        table.evaluate(groups[i]!, isFrame ? segments : undefined, at);
        value = sample.value;
      }
      values[i] = value;
      const object = objects[i];
      if (!object) continue;
      sample.value = value;
      writeField(object, codes[i]!, fields[i]!, frames);
    }
    this.shownAt = time;
    this.hasSegments = isFrame;
  }
}
