import { withParams } from "../../actions/flow.js";
import type { Occurrence } from "../../compile/timetable.js";
import { EPSILON, Stopwatch } from "../../math/time.js";
import { type Fields, findActor, indexNodes } from "../../model/actor.js";
import type { CopyBatch, CopyPose } from "../../model/copies.js";
import { badArgument, pastLimit, refuse } from "../../model/fault.js";
import { Layout, layoutFor } from "../../model/layout.js";
import { LIMITS } from "../../model/limits.js";
import { DEFAULT_LAYER, type LayerOptions, machinesOf, START_POSES, signalsOf } from "../../model/machine.js";
import type { FullPose } from "../../model/pose.js";
import type { Names, Params, Project, StringTable } from "../../model/project.js";
import { X, Y } from "../../model/properties.js";
import type { SafeArea } from "../../model/screen.js";
import { unknownName } from "../../model/suggest.js";
import { type Binding, PlainBinding } from "../binding.js";
import { copiesOn, NO_BATCHES } from "../copies/particles.js";
import { eventOf } from "../event-cursor.js";
import { clipNamed } from "../player.js";
import { spokenBy, takeTextOptions, wordingOf } from "../texts.js";
import { Cue } from "./cue.js";
import { AnimatorHost } from "./emitting.js";
import type { Layer } from "./layer.js";
import { budget } from "./layer-clip.js";
import { ParamNames } from "./params.js";
import { Poses, type ReadPosition } from "./poses.js";
import { saveLayer, startLayer } from "./saved.js";
import { type LayerHost, Sequencer } from "./sequencer.js";
import { Solo } from "./solo.js";
import type { Animator, AnimatorOptions, AnimatorPlay, LayerStatus, SavedAnimator, Switch } from "./types.js";

/** The names of a project that calls are checked against. They are found once, and again if a name is not among them. */
const known = new WeakMap<Project, { params: ParamNames; signals: Set<string> }>();

function namesIn(project: Project, isStale = false): { params: ParamNames; signals: Set<string> } {
  if (isStale || !known.has(project))
    known.set(project, { params: new ParamNames(project), signals: new Set(signalsOf(machinesOf(project))) });
  return known.get(project)!;
}

function checkedMix(mix: number | undefined): number | undefined {
  if (mix !== undefined && !(typeof mix === "number" && mix >= 0 && mix <= LIMITS.magnitude))
    badArgument("mix", "a finite number of seconds, 0 or more", mix);
  return mix;
}

const NO_PARAMS: Params = Object.create(null);
const NO_OPTIONS: LayerOptions = {};

/** Plays layers of clips on the objects of a binding. Call `begin` once it is constructed. */
export class LayeredAnimator<Target> implements Animator, LayerHost<Target> {
  readonly stopwatch = new Stopwatch();
  /** The time at which something next happens. */
  due = Infinity;
  protected isStopped = false;
  private isFiring = false;
  readonly solo: Solo<Target>;
  readonly poses: Poses<Target>;
  /** The lowest first. */
  stack: Sequencer<Target>[] = [];
  readonly switches: Switch[] | undefined;
  readonly firesEvents: boolean;
  readonly seed: number | undefined;
  params = NO_PARAMS;
  tested: Params;
  /** Made when a clip first has an Emit. */
  emitting: AnimatorHost<Target> | undefined = undefined;
  private signals: Set<string>;

  constructor(
    readonly project: Project,
    private options: AnimatorOptions,
    binding: Binding<Target>,
    readPosition: ReadPosition<Target>,
  ) {
    const { nodes } = project;
    for (const id in options.targets)
      findActor(nodes, id) ?? refuse(`targets: ${unknownName("node", id, indexNodes(nodes).keys())}`);
    takeTextOptions(binding, project, options);
    this.solo = new Solo(this.stopwatch, binding, readPosition);
    this.poses = new Poses(project, binding, readPosition);
    this.poses.layout = layoutFor(project, options.screen);
    this.tested = namesIn(project).params.defaults;
    this.signals = namesIn(project).signals;
    this.seed = options.seed;
    this.firesEvents = !!options.onEvent;
    this.switches = options.onSwitch && [];
  }

  /** Takes the rest pose from the objects of these nodes, or of all, and starts the machines. */
  begin(ids: Iterable<string> = indexNodes(this.project.nodes).keys()): this {
    const { project } = this;
    const { params = {}, resume, onEvent, onSwitch } = this.options;
    // The rest is not needed again, and would keep the game's objects alive.
    this.options = { ...(onEvent && { onEvent }), ...(onSwitch && { onSwitch }) };
    for (const [name, value] of Object.entries(params)) if (value !== undefined) this.set(name, value);
    for (const [name, value] of Object.entries(resume?.params ?? {}))
      if (namesIn(project).params.takes(name, value)) this.set(name, value);
    if (this.poses.layout) this.poses.binding.pin?.(project.nodes, this.poses.layout);
    this.poses.capture(ids);
    this.stack = machinesOf(project).map((machine, index) => new Sequencer(this, machine.name, !index, machine));
    const saved = new Map(resume?.layers.map((layer) => [layer.name, layer]));
    for (const [name, { state }] of saved) if (state === undefined) this.layerNamed(name);
    for (const layer of this.stack) {
      const reported = this.switches?.length ?? 0;
      const before = saved.get(layer.name);
      startLayer(layer, before);
      // Going on with what it did is no switch.
      if (before && before.state === layer.state?.name) this.switches?.splice(reported);
    }
    this.afterCall();
    return this;
  }

  get time(): number {
    return this.stopwatch.time;
  }

  /** False if it has stopped. */
  protected isReady(): boolean {
    return !this.isStopped;
  }

  protected beforeCall(): boolean {
    if (!this.isReady()) return false;
    this.followGame();
    return true;
  }

  protected afterCall(): void {
    this.findDue();
    if (!this.poses.isWritten) this.show();
  }

  change(work: () => void): void {
    if (!this.beforeCall()) return;
    try {
      work();
    } finally {
      this.afterCall();
    }
  }

  private layerNamed(name: string): Sequencer<Target> {
    const { stack } = this;
    for (let index = 0; index < stack.length; index++) if (stack[index]!.name === name) return stack[index]!;
    if (typeof name !== "string") badArgument("layer", "a name", name);
    const layer = new Sequencer(this, name, !stack.length);
    this.stack = stack.concat(layer);
    return layer;
  }

  private request(cause: "play" | "queue", name: string, options: LayerOptions): Cue {
    const clip = clipNamed(this.project, name ?? badArgument("clip", "a name", name));
    const { from, params } = options;
    const mix = checkedMix(options.mix);
    if (from !== undefined && !START_POSES.includes(from)) badArgument("from", '"rest" or "current"', from);
    if (params) withParams(clip.params, params, refuse);
    const layer = this.layerNamed(options.layer ?? DEFAULT_LAYER);
    // The game may go on to use its objects for other calls.
    const cue = new Cue(layer, cause, clip, params ? { ...options, params: { ...params } } : { ...options }, mix);
    this.change(() => (cause === "play" ? layer.play(cue) : layer.enqueue(cue)));
    if (this.isStopped) cue.drop();
    return cue;
  }

  play(clip: string, options = NO_OPTIONS): AnimatorPlay {
    return this.request("play", clip, options);
  }

  queue(clip: string, options = NO_OPTIONS): AnimatorPlay {
    return this.request("queue", clip, options);
  }

  clear(name = DEFAULT_LAYER, { mix } = NO_OPTIONS): void {
    checkedMix(mix);
    if (typeof name !== "string") badArgument("layer", "a name", name);
    const layer = this.stack.find((each) => each.name === name);
    // Clearing it again must not make a mix that is under way start over, but may cut it short.
    if (layer && (layer.clip || layer.queue.length || (layer.mix && mix !== undefined)))
      this.change(() => layer.play(new Cue(layer, "clear", undefined, NO_OPTIONS, mix)));
  }

  send(signal: string): void {
    if (!this.signals.has(signal) && !(this.signals = namesIn(this.project, true).signals).has(signal))
      refuse(unknownName("signal", signal, this.signals));
    if (!this.beforeCall()) return;
    const { stack } = this;
    try {
      for (let index = 0; index < stack.length; index++) stack[index]!.send(signal);
    } finally {
      this.afterCall();
    }
  }

  set(name: string, value: number | string): void {
    if (!namesIn(this.project).params.takes(name, value)) namesIn(this.project, true).params.check(name, value);
    if (this.params === NO_PARAMS) {
      this.params = Object.create(null);
      this.tested = Object.assign(Object.create(null), this.tested);
    }
    this.params[name] = this.tested[name] = value;
    wordingOf(this.poses.binding, this.project).set(name, value);
  }

  resize(width: number, height: number, safeArea?: SafeArea): void {
    this.layOut(new Layout(this.project, { width, height, safeArea }));
  }

  layOut(layout: Layout): void {
    this.change(() => {
      this.poses.layOut(layout);
      this.poses.isWritten = false;
      for (const layer of this.stack) layer.layOut();
    });
  }

  step(dt: number): void {
    const { stopwatch } = this;
    if (!(typeof dt === "number" && dt >= 0 && stopwatch.time + dt <= LIMITS.magnitude))
      badArgument("dt", "a finite number of seconds, 0 or more", dt);
    if (this.isFiring) refuse("an animator cannot be stepped from its own handler");
    if (!this.isReady()) return;
    if (stopwatch.time + dt + EPSILON < this.due) {
      stopwatch.add(dt);
      this.showFrame();
    } else {
      this.followGame();
      this.playUntil(stopwatch.time + dt);
    }
  }

  /** Shows the stopwatch's time, when nothing was due on the way there. */
  protected showFrame(): void {
    if (!this.emitting?.particles.plays.length && this.solo.show()) return;
    this.followGame();
    this.show();
  }

  /** Does all that is due up to a time, each thing at its own moment. The first error is thrown at the end. */
  playUntil(time: number): void {
    const { stopwatch } = this;
    const errors: unknown[] = [];
    for (let count = 0; this.due <= time + EPSILON; count++) {
      if (count > LIMITS.eventsPerStep) {
        this.afterCall();
        throw new RangeError(`this step goes ${pastLimit(LIMITS.eventsPerStep, "events and switches")}`);
      }
      stopwatch.set(Math.max(stopwatch.time, this.due));
      this.playNext(errors);
      if (this.isStopped) break;
    }
    if (!this.isStopped) {
      stopwatch.set(time);
      this.show();
    }
    if (errors.length) throw errors[0];
  }

  /** Does the first of the things that are due. Of those at one time, the lowest layer's come first. */
  protected playNext(errors: unknown[]): void {
    const { stack, switches, options, due } = this;
    try {
      const change = switches?.shift();
      if (change) this.callGame(options.onSwitch!, change);
      else {
        const layer = stack.find((each) => each.start + each.due <= due + EPSILON);
        const event = layer?.happen();
        if (event) this.fire(layer!, event);
      }
    } catch (error) {
      errors.push(error);
    }
    this.findDue();
  }

  protected fire({ name, clip, start }: Sequencer<Target>, occurrence: Occurrence): void {
    const more = { time: start + occurrence.start, layer: name, clip: clip!.source.name };
    const fired = Object.assign(eventOf(occurrence, clip!.instance.signals), more);
    this.callGame(this.options.onEvent!, fired);
  }

  /** A handler sees the poses of its own moment. */
  protected callGame<Value>(handler: (value: Value) => void, value: Value): void {
    this.show();
    this.isFiring = true;
    try {
      handler(value);
    } finally {
      this.isFiring = false;
      if (!this.isStopped) this.followGame();
    }
  }

  private findDue(): void {
    const { stack } = this;
    let due = this.switches?.length && !this.isStopped ? this.stopwatch.time : Infinity;
    for (let index = 0; index < stack.length; index++) due = Math.min(due, stack[index]!.start + stack[index]!.due);
    this.due = due;
  }

  private followGame(): void {
    this.solo.leave();
    if (!this.poses.followGame()) return;
    const { stack } = this;
    for (let index = 0; index < stack.length; index++) stack[index]!.clip?.followRest(this.poses.buffer);
  }

  startEmitting(): AnimatorHost<Target> {
    return (this.emitting ??= new AnimatorHost(this));
  }

  /** A copy is born where the layers had its node at that time, so this must come before they change. */
  bearCopies(): void {
    const particles = this.emitting?.particles;
    if (!particles?.plays.length) return;
    budget.left = LIMITS.overlapSteps;
    particles.time = this.stopwatch.time;
    particles.update();
    particles.dropEnded();
  }

  mixBelow(top: Layer<Target> | undefined): void {
    const { stack, poses } = this;
    this.solo.leave();
    poses.isWritten = false;
    budget.left = LIMITS.overlapSteps;
    for (let index = 0; index < stack.length; index++) {
      stack[index]!.advance();
      if (index || stack[0] === top) stack[index]!.reset();
    }
    for (let index = 0; index < stack.length && stack[index] !== top; index++)
      stack[index]!.apply(poses.buffer, stack[index]!.isAdditive);
  }

  /** Writes the pose of the stopwatch's time. What no layer drives any more is written once, and is then the game's. */
  protected show(): void {
    const { poses, stack } = this;
    this.bearCopies();
    if (this.solo.takeOver(stack, poses)) return;
    this.mixBelow(undefined);
    poses.write();
    if (poses.hasReleased) {
      poses.hasReleased = false;
      for (const row of poses.rows) row.driven = 0;
      for (const layer of stack) layer.drive();
    }
  }

  pose(id: string): FullPose {
    this.beforeCall();
    return this.poses.pose(id);
  }

  text(id: string): string {
    return spokenBy(this.poses.binding, this.project, id, this.pose(id));
  }

  setLanguage(language: string | undefined, strings?: StringTable): void {
    wordingOf(this.poses.binding, this.project).setLanguage(language, strings);
    this.splitAgain();
  }

  /** A Stagger over a text goes on from the same moment, with the parts that the text has now. */
  splitAgain(): void {
    if (this.stack.some(({ clip }) => clip?.splitsTexts)) this.layOut(this.poses.layout ?? new Layout(this.project));
  }

  copies(id: string): CopyPose[] {
    this.pose(id);
    return copiesOn(this.copyBatches(), id);
  }

  copyBatches(): readonly CopyBatch[] {
    return this.emitting ? this.emitting.particles.read() : NO_BATCHES;
  }

  state(name: string): string {
    const machines = this.stack.filter(({ machine }) => machine);
    const names = machines.map((layer) => layer.name);
    return machines[names.indexOf(name)]?.state?.name ?? refuse(unknownName("machine", name, names));
  }

  layers(): LayerStatus[] {
    this.beforeCall();
    return this.stack.map((layer) => layer.status());
  }

  save(): SavedAnimator {
    this.beforeCall();
    return { params: { ...this.params }, layers: this.stack.map(saveLayer) };
  }

  stop(): void {
    if (this.isStopped) return;
    this.solo.leave();
    this.isStopped = true;
    this.due = Infinity;
    this.emitting?.particles.dropAll();
    for (const layer of this.stack) layer.stop();
  }

  revert(): void {
    if (!this.beforeCall()) return;
    for (const layer of this.stack) layer.reset();
    this.poses.write();
    this.stop();
  }
}

const readPlainPosition: ReadPosition<Fields> = ({ x, y }, point) => {
  point[X] = +(x as number);
  point[Y] = +(y as number);
};

export const plainAnimator = (project: Project, options: AnimatorOptions): LayeredAnimator<Fields> =>
  new LayeredAnimator(project, options, new PlainBinding(options.targets), readPlainPosition).begin(
    Object.keys(options.targets ?? {}),
  );

/** Owns some nodes of a loaded project, starts its machines, and plays clips that interrupt one another. */
export function createAnimator<N extends Names = Names>(project: Project<N>, options?: AnimatorOptions<N>): Animator<N>;
export function createAnimator(project: Project, options: AnimatorOptions = {}): Animator {
  return plainAnimator(project, options);
}
