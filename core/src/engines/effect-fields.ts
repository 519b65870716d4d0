import type { SceneNode } from "../model/project.js";
import type { Accessor } from "./driver.js";

/** An object's own flash and saturation. No engine has a place for them. */
export interface OwnEffect {
  flash: number;
  saturation: number;
  flashColor: string | undefined;
}

export const isNeutral = ({ flash, saturation }: OwnEffect): boolean => !(flash > 0 || saturation < 1);

/**
 * A pose's `flash` and `saturation`. `attach` is called for an object when it first has either, so the others cost
 * nothing. What it returns is called after each change.
 */
export function effectFields<Target extends object>(
  attach: (object: Target, own: Readonly<OwnEffect>) => (() => void) | undefined,
): Record<"flash" | "saturation", Accessor<Target, number>> {
  const all = new WeakMap<Target, [own: OwnEffect, changed: ReturnType<typeof attach>]>();
  const accessor = (field: "flash" | "saturation", rest: number): Accessor<Target, number> => ({
    get: (object) => all.get(object)?.[0][field] ?? rest,
    set(object, value, node?: SceneNode) {
      let known = all.get(object);
      if (!known) {
        if (value === rest) return;
        const own = { flash: 0, saturation: 1, flashColor: undefined };
        all.set(object, (known = [own, attach(object, own)]));
      }
      const own = known[0];
      const flashColor = field === "flash" ? node?.flashColor : own.flashColor;
      if (value === own[field] && flashColor === own.flashColor) return;
      own[field] = value;
      own.flashColor = flashColor;
      known[1]?.();
    },
  });
  return { flash: accessor("flash", 0), saturation: accessor("saturation", 1) };
}
