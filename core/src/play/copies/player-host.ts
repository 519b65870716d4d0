import type { Actor } from "../../model/actor.js";
import type { Project } from "../../model/project.js";
import { decode, type Property, propertyOf, restingValue, X, Y } from "../../model/properties.js";
import type { Binding } from "../binding.js";
import type { Budget } from "../budget.js";
import type { Instance } from "../instance.js";
import { place } from "./copy.js";
import type { ParticlesHost } from "./particles.js";

const POSITION = [propertyOf("x"), propertyOf("y")];

/** What a player's particles need of it. Its instance may be replaced while it plays. */
interface Play<Target> {
  readonly project: Project;
  readonly budget: Budget;
  readonly binding: Binding<Target>;
  readonly instance: Instance<Target>;
}

export class PlayerHost<Target> implements ParticlesHost {
  readonly project: Project;
  readonly budget: Budget;

  constructor(private readonly play: Play<Target>) {
    this.project = play.project;
    this.budget = play.budget;
  }

  restOf(actor: Actor, property: Property): unknown {
    const { instance, binding } = this.play;
    const channel = instance.channelOf(actor, property.name);
    if (channel >= 0) return decode(property, instance.startOf(channel), instance.strings);
    const object = actor.node && binding.find(actor.id);
    const live = object
      ? binding.read(binding.attach(object, actor), property.name)
      : instance.layout?.restOf(actor, property.name);
    return restingValue(property, actor.node, live);
  }

  /** What the clip drives is evaluated for that very time. What it does not is where the game has it now. */
  locate(actor: Actor): void {
    const { instance } = this.play;
    if (!place.isRead) {
      const row = instance.clip.rowsById.get(actor.id)!;
      if (instance.channelOf(actor, "x") < 0) place.restX = instance.liveValue(row, POSITION[X]!) as number;
      if (instance.channelOf(actor, "y") < 0) place.restY = instance.liveValue(row, POSITION[Y]!) as number;
      place.isRead = true;
    }
    for (let axis = X; axis <= Y; axis++) {
      const channel = instance.channelOf(actor, axis ? "y" : "x");
      instance.time = place.time;
      if (channel >= 0) instance.evaluateAtTime(channel);
      if (axis) place.y = channel < 0 ? place.restY : instance.value;
      else place.x = channel < 0 ? place.restX : instance.value;
    }
  }
}
