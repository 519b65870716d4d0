import { easeFields } from "../../../actions/fields.js";
import type { Ease, EaseName, Value } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import { ENGINE_FAMILIES } from "../eases.js";
import { lookUp } from "./arithmetic.js";
import { valueFor } from "./numbers.js";
import type { Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { isNothing, type Known, numeric, stringOf } from "./values.js";

const FAMILIES = new Map<string, string>(
  [...ENGINE_FAMILIES].flatMap(([family, engine]) =>
    [family, engine, engine.replace("Action", "")].map((spelling): [string, string] => [
      spelling.toLowerCase(),
      family,
    ]),
  ),
).set("circular", "Circ");

const MODES: Record<string, string> = { in: "In", out: "Out", inout: "InOut" };

/** The engine's own Bézier ease, whose handles divide time evenly. */
export const evenBezier = (y1: Value, y2: Value): Ease => ({ type: "CubicBezier", points: [1 / 3, y1, 2 / 3, y2] });

/** Any spelling of an ease: `EaseCircleActionInOut`, `easeBackOut`, `backOut`, `easeOutBack`, `BACK_OUT`. */
function parse(spelling: string): [family: string, mode: string] | undefined {
  const text = spelling
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .replace(/^(cc)?ease/, "");
  const [, after = "", suffix] = /^(.*?)(inout|outin|in|out)$/.exec(text) ?? [];
  const [, prefix, before = ""] = /^(inout|outin|in|out)(.+)$/.exec(text) ?? [];
  if (suffix && (!after || FAMILIES.has(after))) return [FAMILIES.get(after) ?? "", suffix];
  return prefix && FAMILIES.has(before) ? [FAMILIES.get(before)!, prefix] : undefined;
}

/** The ease of an engine class or function. `setting` is its rate or period. */
export function easeNamed(
  spelling: string,
  setting: Known | undefined,
  source: Range,
  reader: Reader,
): Ease | undefined {
  const [family, suffix = ""] = parse(spelling) ?? [];
  const mode = lookUp(MODES, suffix);
  if (!mode) return undefined;
  const type = `${family}${mode}` as EaseName;
  const { rate, period } = easeFields(type);
  if (rate) return { type: mode as "In", rate: valueFor(setting, rate, source, reader) };
  return family === "Elastic" && !isNothing(setting)
    ? { type, period: valueFor(setting, period!, source, reader) }
    : type;
}

/** Eases of Creator's that have no twin here, as the nearest curve. */
const NEAREST: Record<string, Ease> = {
  fade: { type: "CubicBezier", points: [0.5, 0, 0.5, 1] },
  constant: { type: "In", rate: 1000 },
  outin: { type: "CubicBezier", points: [0.2, 0.7, 0.8, 0.3] },
};

/** An ease given as a value: `cc.easeBackOut()`, `"backOut"` or `easing.backOut`. */
export function easeOf(value: Known | undefined, source: Range, reader: Reader): Ease | undefined {
  if (value?.kind === "ease") return value.ease;
  if (isNothing(value)) return undefined;
  if (value?.kind === "unknown" && value.fallback) {
    reader.guess(source, `the game decides the ease ${quote(value.label)}: its default is taken`);
    return easeOf(value.fallback, source, reader);
  }
  const name = stringOf(value) ?? (value?.kind === "unknown" ? value.path.at(-1)! : "");
  if (/^linear$/i.test(name)) return undefined;
  if (name === "smooth") return evenBezier(0, 1);
  const [family, suffix] = parse(name) ?? [];
  // Creator's elastic eases swing more slowly than those of cocos2d-x.
  const setting =
    family === "Elastic" && reader.language === "js" ? numeric(0.4) : family === "" ? numeric(2) : undefined;
  const exact = easeNamed(name, setting, source, reader);
  if (exact) return exact;
  const nearest = lookUp(NEAREST, suffix ?? name);
  if (nearest) reader.guess(source, `the ease ${quote(name)} has no twin, so it is the nearest curve`);
  else reader.skip(source, "its ease cannot be read, so it has none");
  return nearest;
}
