import { isFixed } from "../sum.js";
import { ONE } from "./amount.js";
import type { History } from "./history.js";
import { settingsOf } from "./settings.js";
import { isPlainGroup, keyOf, spansIn, touchedBy } from "./spans.js";
import { isInstant, type Setting, type Step } from "./step.js";
import { traitsOf } from "./traits.js";

/** What happens at a clip's time 0. */
export interface Opening {
  /** The starting pose. The code sets it before it runs any action, so that no frame shows the old pose. */
  settings: Setting[];
  /** The leaves that `settings` stand for, which need no action. */
  replaced: Set<Step>;
  /** By node and property, the first of the other leaves that start then. */
  started: Map<string, Step>;
}

export function openingOf(clip: Step, history: History): Opening {
  const opening: Opening = { settings: [], replaced: new Set(), started: new Map() };
  const { started } = opening;
  let isOver = false;
  const start = (step: Step, keys: Iterable<string>): void => {
    for (const key of keys) if (!started.has(key)) started.set(key, step);
  };
  /** A leaf in a loop or under an ease is still needed there, so `isPlain` is false and its setters only repeat it. */
  const visit = (step: Step, isPlain: boolean): void => {
    const { type, parts, node } = step;
    // Nothing may move ahead of a removal, or of source that could do anything.
    isOver ||= type === "RemoveSelf" || (type === "CallFunc" && step.text !== undefined);
    if (type === "ReverseTime" || !isFixed((type === "Repeat" && step.values.times) || ONE)) {
      return start(step, spansIn(step).keys());
    }
    for (const part of parts) {
      visit(part, isPlain && isPlainGroup(step));
      if (type === "Sequence" && !isInstant(part)) break;
    }
    if (parts.length) return;
    const keys = touchedBy(step).map((property) => keyOf(node, property));
    const mayMove = !isOver && !keys.some((key) => started.has(key)) && (isPlain || traitsOf(step).mode !== "by");
    const settings = mayMove ? settingsOf(step, history) : undefined;
    opening.settings.push(...(settings ?? []));
    if (settings && isPlain) opening.replaced.add(step);
    else start(step, keys);
  };
  visit(clip, true);
  return opening;
}
