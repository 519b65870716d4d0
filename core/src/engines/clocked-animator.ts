import type { Occurrence } from "../compile/timetable.js";
import type { Names, Project } from "../model/project.js";
import { X, Y } from "../model/properties.js";
import { LayeredAnimator } from "../play/animator/animator.js";
import type { ReadPosition } from "../play/animator/poses.js";
import type { Sequencer } from "../play/animator/sequencer.js";
import type { Animator, AnimatorOptions } from "../play/animator/types.js";
import { checkedSpeed, type Runner, type Turn } from "../play/clock.js";
import type { BoundObject } from "./bound-object.js";
import { sortSiblings } from "./draw-order.js";
import type { Playing } from "./driver.js";
import type { EngineBinding } from "./engine-binding.js";
import type { EngineClock } from "./engine-clock.js";

/** An animator that runs on the engine's clock. It stops by itself once all its objects have been destroyed. */
export interface EngineAnimator<N extends Names = Names> extends Animator<N> {
  /** Scales the engine's time. 0 pauses. */
  speed: number;
}

const readPosition: ReadPosition<BoundObject<object, unknown>> = ({ object, driver, originX, originY }, point) => {
  if (object === undefined) return void point.fill(Number.NaN);
  point[X] = driver.placement.x.get(object) - originX;
  point[Y] = (driver.placement.y.get(object) - originY) * driver.up;
};

export class ClockedAnimator<Target extends object, Art>
  extends LayeredAnimator<BoundObject<Target, Art>>
  implements EngineAnimator, Runner, Playing
{
  since = 0;
  rate: number;
  readonly events = undefined;
  readonly isWatched = true;
  slot = -1;
  turn: Turn | undefined = undefined;
  /** How many of its rows' objects know of it. */
  private joined = 0;

  constructor(
    project: Project,
    options: AnimatorOptions & { speed?: number },
    private readonly objects: EngineBinding<Target, Art>,
    private readonly clock: EngineClock,
    /** It is in this set until it stops. */
    private readonly playing?: Set<Runner>,
  ) {
    super(project, options, objects, readPosition as ReadPosition<never> as ReadPosition<BoundObject<Target, Art>>);
    this.rate = checkedSpeed(options.speed ?? 1);
  }

  override begin(ids?: Iterable<string>): this {
    super.begin(ids);
    this.clock.add(this);
    this.playing?.add(this);
    this.clock.schedule(this);
    this.showCopies();
    return this;
  }

  /** To the clock, whatever is due next is an end. */
  get end(): number {
    return this.due;
  }

  get speed(): number {
    return this.rate;
  }

  set speed(speed: number) {
    this.clock.setSpeed(this, speed);
  }

  /** When a handler has to do with it, shows the handler's moment of the frame. */
  catchUp(): void {
    if (this.slot < 0 || this.clock.offset <= this.since) return;
    this.clock.catchUp(this);
    this.endFrame();
  }

  protected override isReady(): boolean {
    this.catchUp();
    return this.hasObjects();
  }

  protected override afterCall(): void {
    super.afterCall();
    const { targets } = this.poses;
    while (this.joined < targets.length) targets[this.joined++]?.memory.join(this);
    this.clock.schedule(this);
    this.showCopies();
  }

  private showCopies(): void {
    if (this.emitting && !this.isStopped) this.objects.showCopies(this.poses.project, this.emitting.particles);
  }

  override step(dt: number): void {
    try {
      super.step(dt);
    } finally {
      if (!this.isStopped) this.afterCall();
    }
  }

  happen(): void {
    if (!this.beforeCall()) return;
    this.playNext(this.clock.errors);
    if (!this.isStopped) this.afterCall();
  }

  endFrame(): void {
    if (this.hasObjects() && this.rate) this.showFrame();
    this.showCopies();
  }

  protected override fire(layer: Sequencer<BoundObject<Target, Art>>, event: Occurrence): void {
    if (layer.clip!.instance.targetOf(event.item.actor)?.isAlive() !== false) super.fire(layer, event);
  }

  protected override callGame<Value>(handler: (value: Value) => void, value: Value): void {
    super.callGame((given: Value) => {
      sortSiblings();
      try {
        handler(given);
      } finally {
        this.hasObjects();
      }
    }, value);
  }

  override stop(): void {
    if (this.isStopped) return;
    super.stop();
    if (this.slot >= 0) this.clock.remove(this);
    this.playing?.delete(this);
    this.objects.release();
    for (const { target } of this.poses.all) {
      target?.memory.leave(this);
      if (target) target.object = undefined;
    }
  }

  /** False once it has stopped. */
  private hasObjects(): boolean {
    if (!this.solo.target?.isAlive()) this.dropDestroyed();
    return !this.isStopped;
  }

  /** Lets go of the objects that were destroyed, and stops if none is left. */
  private dropDestroyed(): void {
    const { targets } = this.solo.instance ?? this.poses;
    let living = 0;
    for (let index = 0; index < targets.length; index++) if (targets[index]?.isAlive()) living++;
    if (living) return;
    const { all } = this.poses;
    let bound = 0;
    for (let index = 0; index < all.length && !living; index++) {
      const { target } = all[index]!;
      if (target) bound++;
      if (target?.isAlive()) living++;
    }
    if (bound && !living) this.stop();
  }
}
