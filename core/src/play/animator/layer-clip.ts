import { prepare } from "../../compile/cache.js";
import { type CompiledClip, type Numbers, type Row, SEGMENT, UNTIL } from "../../compile/compiled-clip.js";
import { finishTime } from "../../compile/finish.js";
import { LOOP } from "../../compile/item.js";
import { type Occurrence, type Timetable, timetableAround } from "../../compile/timetable.js";
import { EPSILON } from "../../math/time.js";
import type { Clip, Params } from "../../model/project.js";
import { CUSTOM, type Property, ROTATION, type Strings, Y } from "../../model/properties.js";
import { UNBOUND } from "../binding.js";
import { newBudget } from "../budget.js";
import { EventCursor } from "../event-cursor.js";
import { Instance, newBuffer } from "../instance.js";
import type { OverlapSeeker } from "../overlap-seeker.js";
import { type PoseRow, type Poses, REST } from "./poses.js";

// An entry joins one value that a layer shows to its cell of the mixed pose.
export const CELL = 0;
/** Its cell in the clip's own buffer, or −1 if only an earlier clip drove it. */
export const SOURCE = 1;
export const KIND = 2;
/** What the layer showed as the clip started, less what the clip did. */
export const GAP = 3;
/** How far from rest the clip starts. */
export const OFFSET = 4;
/** The clip's own value, while its buffer holds that with the gap added. */
export const OWN = 5;
export const ENTRY = 6;

// How a value mixes. From ORDER on it has no gap, and changes at once.
const NUMBER = 0;
export const ANGLE = 1;
export const SCALE = 2;
export const LEVEL = 3;
/** A level from 0 to 1. */
const SHARE = 4;
export const ORDER = 5;
export const FLAG = 6;
export const STRING = 7;

/** Keeps a level within its range. Only kinds from LEVEL on need come here. */
export function limited(kind: number, value: number): number {
  const max = kind === LEVEL ? 255 : 1;
  return kind > SHARE ? value : value < 0 ? 0 : value > max ? max : value;
}

function kindOf({ kind, index, name, multiplies, max }: Property): number {
  if (kind !== "number") return max ? (max > 1 ? LEVEL : SHARE) : kind === "flag" ? FLAG : STRING;
  if (name === "drawOrder" && index < CUSTOM) return ORDER;
  return multiplies ? SCALE : index === ROTATION ? ANGLE : NUMBER;
}

/** No code of the game's runs while clips are evaluated, so all animators can share one. */
export const budget = newBudget();

/** The endless loop, among a clip's events, that an occurrence is directly in. */
function loopOf({ item, left, right }: Timetable, event: Occurrence): Occurrence["item"] | undefined {
  if (item?.kind !== LOOP) return (left && loopOf(left, event)) ?? (right && loopOf(right, event));
  return item.laps === Infinity && item.order === event.laps[0] && item.track === event.item.track ? item : undefined;
}

const cellsOf = ({ pose, segments, firstChannel, endChannel }: Row): number =>
  endChannel > firstChannel ? segments + SEGMENT * (endChannel - firstChannel) - (pose + UNTIL) : 0;

/** A compiled clip joined to one layer. The layer keeps it, so that going back to the clip costs little. */
export class LayerClip<Target> {
  /** The clips of a layer take turns in one, so that a frame and a switch find it in the processor's cache. See `load`. */
  readonly instance: Instance<Target>;
  readonly compiled: CompiledClip;
  readonly numbers: Numbers;
  /** It has no Stagger, whose children or text may have changed by the next play. */
  readonly isReusable: boolean;
  /** It has a Stagger over a text, which may have no parts for now. */
  readonly splitsTexts: boolean;
  /** By row. */
  readonly poseRows: PoseRow<Target>[];
  /** Its buffer holds more than its rows: what `irregular.ts` remembers, which must begin as zeros. */
  private readonly remembers: boolean;
  private readonly strings: Strings;
  private readonly targets: (Target | undefined)[];
  private readonly seekers: OverlapSeeker[] | undefined;
  private readonly positionOf: Instance<Target>["positionOf"];
  /** The buffer holds the poses of the instance's time, and they depend on nothing else. */
  isCurrent = false;
  /** One for each channel. */
  readonly entries: number[];
  /** Of a lap, if it loops. */
  readonly length: number;
  /** 0 if it does not go round. */
  readonly period: number;
  events: EventCursor | undefined;
  private readonly ends: Pick<CompiledClip, "settled" | "loops">;

  constructor(
    poses: Poses<Target>,
    readonly source: Clip,
    readonly params: Params,
    readonly loops: boolean,
    seed: number | undefined,
    firesEvents: boolean,
    /** As the layer has it. */
    under: number,
    /** That of the layer's other clips, if it has any. */
    instance: Instance<Target> | undefined,
  ) {
    const { project } = poses;
    const prepared = prepare(project, source, poses, { params, seed, layout: poses.layout });
    const { duration, events, rows, properties } = prepared.clip;
    const poseRows = rows.map(({ actor }) =>
      poses.rowOf(actor, actor.node ? undefined : prepared.cast!.objectOf(actor)),
    );
    this.isReusable = !prepared.cast;
    this.splitsTexts = !!prepared.cast?.texts;
    if (prepared.cast) poses.forgetChildren(prepared.clip.families, poseRows);
    this.instance = instance ?? new Instance<Target>(project, prepared, UNBOUND, budget);
    this.instance.cast = undefined;
    this.poseRows = poseRows;
    this.compiled = prepared.clip;
    this.numbers = prepared.numbers;
    this.remembers = prepared.clip.size > rows.reduce((sum, row) => sum + cellsOf(row), 0);
    this.strings = prepared.numbers.strings.slice();
    this.targets = poseRows.map(({ target }) => target);
    this.seekers = prepared.clip.overlaps.length ? [] : undefined;
    // A Follow sees the layers below its own, at this very moment, and not what the last frame wrote.
    this.positionOf = (row, name) => {
      this.isCurrent = false;
      return poses.buffer[poses.use(poseRows[row]!, name) + under]!;
    };
    const entries = (this.entries = newBuffer(properties.length * ENTRY));
    rows.forEach(({ pose, firstChannel, endChannel }, row) => {
      for (let channel = firstChannel; channel < endChannel; channel++) {
        const property = properties[channel]!;
        const at = channel * ENTRY;
        entries[at + CELL] = poses.use(poseRows[row]!, property.name);
        entries[at + SOURCE] = pose + property.index;
        entries[at + KIND] = kindOf(property);
      }
    });
    const period = (this.period = loops && duration < Infinity ? duration : 0);
    const laps = { kind: LOOP, start: 0, length: Infinity, order: 0, laps: Infinity, period };
    const timetable = period ? timetableAround(laps as never, events) : events;
    this.length = duration;
    this.events = firesEvents && events.count ? new EventCursor(timetable, !!prepared.clip.emitters.length) : undefined;
    this.ends = period ? { settled: 0, loops: [[0, period]] } : prepared.clip;
  }

  /** Makes the instance play this clip. It then needs a starting pose. */
  load(): void {
    const { instance, compiled, numbers, targets } = this;
    const { buffer } = instance;
    instance.clip = compiled;
    instance.rows = compiled.rows;
    instance.properties = compiled.properties;
    instance.eases = compiled.eases;
    instance.table = numbers.table;
    instance.signals = numbers.signals;
    instance.strings = this.strings;
    instance.seekers = this.seekers;
    instance.positionOf = this.positionOf;
    if (instance.targets.length > targets.length) instance.targets.length = targets.length;
    for (let row = 0; row < targets.length; row++) instance.targets[row] = targets[row];
    const size = compiled.size + compiled.properties.length;
    while (buffer.length < size) buffer.push(0);
    if (this.remembers) buffer.fill(0);
    this.invalidate();
  }

  /** Takes over from the same clip for another screen, with its gaps and its starting pose. `cells` is the mixed pose. */
  carryOn(old: LayerClip<Target>, cells: number[]): void {
    const { entries, instance, compiled } = this;
    const { buffer } = instance;
    const starts = buffer.slice(old.compiled.size);
    const places = new Map<number, number>();
    for (let at = 0; at < old.entries.length; at += ENTRY) places.set(old.entries[at + CELL]!, at);
    this.load();
    for (let at = 0, start = compiled.size; at < entries.length; at += ENTRY, start++) {
      const from = places.get(entries[at + CELL]!);
      const before = from === undefined ? undefined : starts[from / ENTRY]!;
      entries[at + GAP] = from === undefined ? 0 : old.entries[from + GAP]!;
      entries[at + OFFSET] = from === undefined ? 0 : old.entries[from + OFFSET]!;
      buffer[start] = cells[(entries[at + CELL]! | 0) + REST]! + entries[at + OFFSET]!;
      if (entries[at + KIND] === STRING) buffer[start] = this.strings.push(old.strings[before!] ?? null) - 1;
    }
  }

  /** Call after writing to the buffer. */
  invalidate(): void {
    this.isCurrent = false;
    this.instance.invalidate();
  }

  /** When it ends, or else the lap that is under way at `time`. */
  endOfLap(time: number): number {
    return this.period || this.length === Infinity ? finishTime(this.ends, time) : this.length;
  }

  /** The event belongs to a lap that begins at `time` or later. */
  isAfterLap(event: Occurrence, time: number): boolean {
    const loop = this.period ? { start: 0, period: this.period } : loopOf(this.compiled.events, event);
    const lap = event.laps[1]!;
    return !!loop && lap > 0 && loop.start + lap * loop.period >= time - EPSILON;
  }

  /** Call when the rest pose has moved. Only the rows that it concerns are evaluated afresh. */
  followRest(cells: number[]): void {
    const { entries } = this;
    const { rows, properties, buffer, clip } = this.instance;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index]!;
      for (let channel = row.firstChannel; channel < row.endChannel; channel++) {
        if (properties[channel]!.index > Y) continue;
        const at = channel * ENTRY;
        const start = cells[(entries[at + CELL]! | 0) + REST]! + entries[at + OFFSET]!;
        if (start === buffer[clip.size + channel]) continue;
        buffer[clip.size + channel] = start;
        buffer[row.pose + UNTIL] = -1;
        this.isCurrent = false;
      }
    }
  }
}
