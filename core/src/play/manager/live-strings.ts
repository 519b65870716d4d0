import type { Fields } from "../../model/actor.js";
import type { Instance } from "../instance.js";
import type { Source } from "../writer.js";

/** Numbers for the frames or texts of one property. Each run has its own list of strings, and they must mix. */
export class LiveStrings {
  private readonly byCode = new Map<number, string | null>();
  private nextCode = 0;
  private room = 16;

  encode(text: string | null): number {
    this.byCode.set(this.nextCode, text);
    return this.nextCode++;
  }

  decode(code: number): string | null | undefined {
    return this.byCode.get(code);
  }

  /** Evaluates a run's table in these numbers. */
  readerOf(instance: Instance<Fields>): Source["reader"] {
    const { byCode } = this;
    const firstCode = this.nextCode;
    this.nextCode += instance.strings.length;
    return {
      time: 0,
      u: 0,
      value: 0,
      length: 0,
      evaluate(address) {
        instance.time = this.time;
        // An action either gives its start value back or replaces it, so any number can stand for that.
        instance.value = -1;
        instance.evaluate(address);
        if (instance.value >= 0)
          byCode.set((this.value = firstCode + instance.value), instance.strings[instance.value]!);
      },
    };
  }

  get isFull(): boolean {
    return this.byCode.size > this.room;
  }

  keepOnly(codes: Set<number>): void {
    for (const code of this.byCode.keys()) if (!codes.has(code)) this.byCode.delete(code);
    this.room = 16 + 2 * codes.size;
  }
}
