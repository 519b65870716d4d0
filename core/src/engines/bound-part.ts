import type { Actor, Fields } from "../model/actor.js";
import { quote } from "../model/fault.js";
import { FORMAT_VERSION } from "../model/project.js";
import { VISIBLE } from "../model/properties.js";
import { writeNumbers } from "../play/binding.js";
import { BoundObject, type ObjectAccess } from "./bound-object.js";
import { AT_PARENT, type Driver, knownMemory, POSITION_FIELDS, warnOnce } from "./driver.js";

/** A letter, a word or a line. It is no object of the engine, but a pose that its text's view draws. */
export class BoundPart<Target extends object, Art> extends BoundObject<Target, Art> {
  /** `text` is the object of the whole text, and is undefined for one that is no node of the file. */
  constructor(access: ObjectAccess<Target, Art>, pose: object, { parent }: Actor, text: Target | undefined) {
    const memory = text && knownMemory(text);
    const redraw = (): unknown => memory?.built && (memory.built.isStale = true);
    const driver: Driver<Target, Art> = {
      ...access.driver,
      up: 1,
      placement: { ...access.driver.placement, ...(POSITION_FIELDS as object) },
      isDestroyed: () => !!text && access.driver.isDestroyed(text),
      writeNumbers(object, _placed, buffer, at, fields) {
        writeNumbers(object as Fields, buffer, at, fields);
        redraw();
        return (fields >> VISIBLE) << VISIBLE;
      },
    };
    super({ ...access, driver }, FORMAT_VERSION, pose as Target, { id: "" }, AT_PARENT);
    if (!redraw())
      warnOnce(
        `${quote(parent!.id)} is the game's own object, so a Stagger cannot move its letters, words or lines; use buildScene`,
      );
  }

  override read(field: string): unknown {
    return (this.object as Fields | undefined)?.[field];
  }

  override write(field: string, value: unknown): void {
    if (this.object) (this.object as Fields)[field] = value;
  }
}
