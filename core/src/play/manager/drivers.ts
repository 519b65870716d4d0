import type { Fields } from "../../model/actor.js";
import { addAllowance, newBudget } from "../budget.js";
import { Clock } from "../clock.js";
import { LiveProperty } from "./live-property.js";
import type { Share } from "./share.js";

/** A run that has its properties to itself. */
export interface SoleDriver {
  /** Gives each of them to a `LiveProperty`. */
  handOver(): void;
}

/** Who drives each property of the game's objects, for one manager. */
export class Drivers {
  readonly clock = new Clock();
  readonly budget = newBudget();
  readonly swept = new Set<LiveProperty>();
  private readonly byObject = new Map<object, Map<string, SoleDriver | LiveProperty>>();
  /** Counts the moments at which something may have moved. */
  private moment = 0;
  private momentOffset = 0;

  get(object: Fields, name: string): SoleDriver | LiveProperty | undefined {
    return this.byObject.get(object)?.get(name);
  }

  set(object: Fields, name: string, driver: SoleDriver | LiveProperty): void {
    if (!this.byObject.get(object)?.set(name, driver)) this.byObject.set(object, new Map([[name, driver]]));
    if (driver instanceof LiveProperty) this.swept.add(driver);
  }

  release(object: Fields, name: string, driver: SoleDriver | LiveProperty): void {
    const byName = this.byObject.get(object);
    if (byName?.get(name) === driver && byName.delete(name) && !byName.size) this.byObject.delete(object);
    if (driver instanceof LiveProperty) this.swept.delete(driver);
  }

  /** Call when a run's rate changes, or an event has passed. */
  nextMoment(): void {
    this.moment++;
    this.momentOffset = this.clock.offset;
  }

  /** Brings a property to the current moment. */
  advance(property: LiveProperty): void {
    if (this.clock.offset !== this.momentOffset) this.nextMoment();
    if (property.moment === this.moment && !property.isTouched) return;
    addAllowance(this.budget);
    property.advance(this.clock.offset);
    property.moment = this.moment;
  }

  /** If that fails, the property's actions stop, and the update reports it. */
  tryToAdvance(property: LiveProperty): void {
    try {
      this.advance(property);
    } catch (error) {
      for (const { run, isGone } of property.shares) if (!isGone) this.clock.fail(run, error);
    }
  }

  start(property: LiveProperty, share: Share): void {
    this.advance(property);
    property.join(share);
    if (!property.followers && property.hasOpenMoment && !property.isTouched) return property.startLatest(share);
    property.moment = -1;
    this.advance(property);
  }

  leave(property: LiveProperty, share: Share): void {
    try {
      property.leave(share);
    } catch (error) {
      // The object's own getter or setter threw. The run must still let go of the rest.
      this.clock.errors.push(error);
    }
    if (!property.count) this.release(property.object, property.property.name, property);
  }

  /** Brings every swept property to the end of an update. */
  endFrame(): void {
    if (!this.swept.size) return;
    this.nextMoment();
    let hasFollowers = false;
    for (const property of this.swept) {
      if (property.followers) hasFollowers = true;
      else this.tryToAdvance(property);
    }
    // These read other objects, so they go last.
    if (hasFollowers) for (const property of this.swept) if (property.followers) this.tryToAdvance(property);
  }

  stopFollowing(object: object): void {
    for (const property of this.swept) {
      if (!property.followers) continue;
      this.tryToAdvance(property);
      for (const share of property.shares) if (share.follows === object) this.leave(property, share);
    }
  }
}
