import type { Lane } from "../player/lanes.js";
import type { Table } from "../player/table.js";
import { Glides } from "./glides.js";
import { FRAMES, LiveProperty } from "./live-property.js";
import type { Run } from "./run.js";

/** Every property that a manager's actions drive. */
export class Properties {
  private readonly byObject = new Map<object, Map<string, LiveProperty>>();
  private readonly glides = new Glides<LiveProperty>(FRAMES);
  /** These read other objects, so they go after the rest and never glide. */
  readonly followers = new Set<LiveProperty>();

  find({ actor, field }: Lane): LiveProperty {
    const fields = this.byObject.get(actor.object!) ?? new Map<string, LiveProperty>();
    const property = fields.get(field) ?? new LiveProperty(actor, field, this.glides);
    this.byObject.set(actor.object!, fields.set(field, property));
    return property;
  }

  join(property: LiveProperty, run: Run, lane: Lane, table: Table): void {
    property.add(run, lane, table);
    this.file(property);
  }

  leave(property: LiveProperty, run: Run): void {
    const { object, field } = property;
    try {
      property.remove(run);
    } finally {
      this.file(property);
      const fields = this.byObject.get(object);
      if (!property.runs.length && fields?.get(field) === property) fields.delete(field);
      if (!fields?.size) this.byObject.delete(object);
    }
  }

  private file(property: LiveProperty): void {
    const { follows, slot } = property;
    const mayGlide = !follows && property.runs.length > 0;
    if (follows) this.followers.add(property);
    else this.followers.delete(property);
    if (mayGlide && slot < 0) this.glides.add(property);
    else if (!mayGlide && slot >= 0) this.glides.delete(property);
  }

  /** Takes those that glide to the end of an update, and returns the rest in the order in which they must go. */
  glide(span: number): LiveProperty[] {
    return [...this.glides.advance(span), ...this.followers];
  }
}
