import type { FullPose } from "../model/pose.js";
import { type Figure, shownProperties, textOf } from "../scene/index.js";

/** Some fields of a pose, and what they held at the last look. */
class Watched {
  private readonly values: unknown[] = [];

  constructor(private readonly fields: readonly string[]) {}

  update(pose: FullPose): boolean {
    const { fields, values } = this;
    let hasChanged = false;
    for (let index = 0; index < fields.length; index++) {
      const value = pose[fields[index]!];
      hasChanged ||= value !== values[index];
      values[index] = value;
    }
    return hasChanged;
  }
}

/** Tells when a figure must be drawn again. Its place and colour never ask for that: the engine applies them. */
export class Changes {
  private readonly look: Watched;
  private template: string | undefined;
  /** Its letters, words or lines have poses, which the engine does not apply. */
  private hasParts = false;
  private revision: number | undefined;
  private placeholders: Watched | undefined;

  constructor(private readonly figure: Figure) {
    const { fillBy } = figure.node;
    this.look = new Watched(["frame", "flipX", "flipY", "width", "height", ...(fillBy ? [fillBy] : [])]);
  }

  /** Whether what the figure shows has changed since the last call. */
  update(): boolean {
    const { kind, pose } = this.figure;
    const hasNewText = kind === "text" && this.updateText();
    const hadParts = this.hasParts;
    this.hasParts = !!pose.textParts;
    return this.look.update(pose) || hasNewText || this.hasParts || hadParts;
  }

  private updateText(): boolean {
    const { node, pose, content, wording } = this.figure;
    const text = (pose.text as string | undefined) ?? node.text ?? "";
    const isNew = text !== this.template || wording?.revision !== this.revision;
    this.revision = wording?.revision;
    if (isNew)
      this.placeholders = new Watched(shownProperties({ id: "", text: wording?.translate(`${text}`) ?? text }));
    this.template = text;
    // A score that goes from 7.1 to 7.2 still reads 7.
    return (this.placeholders!.update(pose) || isNew) && textOf(node, pose, wording) !== content;
  }
}
