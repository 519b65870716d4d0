import { reverse } from "../../../actions/reverse.js";
import type { Action, Ease } from "../../../model/action.js";
import { FormatError } from "../../../model/fault.js";
import { ENGINE_EASES } from "../eases.js";
import { keptCode } from "../kept.js";
import { mapChildren, placeholder } from "./blocks.js";
import type { Reader } from "./reader.js";
import type { Range } from "./syntax.js";

/** The engine swaps In and Out only for its older eases. */
function unswapped(ease: Ease): Ease {
  const known = typeof ease === "string" ? ENGINE_EASES.get(ease) : undefined;
  return known?.survivesReverse ? (known.swapped as Ease) : ease;
}

function asEngineDoes(action: Action, keepsEases: boolean): Action {
  const kept = action.type !== "CallFunc" && action.type !== "Tween" && keptCode(action);
  const source = kept && `${kept.source}${{ cpp: "->", lua: ":", js: "." }[kept.language]}reverse()`;
  return {
    ...mapChildren(action, (child) => asEngineDoes(child, keepsEases)),
    ...(action.ease && keepsEases && { ease: unswapped(action.ease) }),
    ...(kept && { code: { ...kept, source } }),
  };
}

/** What `reverse()` gives. One that has no opposite fails in the engine too, so its source is all that can be kept. */
export function opposite(action: Action, source: Range, reader: Reader, isTween = false): Action {
  try {
    return asEngineDoes(reverse(action), !isTween);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return placeholder(source, reader, `cannot be worked out (${error.reason.replace(/\. Use .*/, "")})`);
  }
}
