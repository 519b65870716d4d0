import { easeFields } from "../../../actions/fields.js";
import type { Ease, EaseName, Value } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import { EASE_FAMILIES, ENGINE_EASES, type EngineEase } from "../eases.js";
import { lookUp } from "../names.js";
import { valueFor } from "./numbers.js";
import type { Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { isNothing, type Known, numeric, stringOf } from "./values.js";

/** The ways to write an ease of a family, in lower case: `circout`, `circleactionout`, `outcircle` and so on. */
function spellingsOf(family: string, mode: string): string[] {
  const { engineName } = EASE_FAMILIES[family]!;
  const names = [family, engineName, engineName.replace("Action", ""), ...(family === "Circ" ? ["Circular"] : [])];
  return names.flatMap((name) => [name + mode, mode + name]).map((spelling) => spelling.toLowerCase());
}

const BY_SPELLING = new Map<string, EngineEase>(
  [...ENGINE_EASES.values()].flatMap((ease) => spellingsOf(ease.family, ease.mode).map((each) => [each, ease])),
);

/** Creator's eases that are fast at both ends, which the format lacks. */
const OUT_IN = new Set(Object.keys(EASE_FAMILIES).flatMap((family) => spellingsOf(family, "OutIn")));

/** The engine's own Bézier ease, whose handles divide time evenly. */
export const evenBezier = (y1: Value, y2: Value): Ease => ({ type: "CubicBezier", points: [1 / 3, y1, 2 / 3, y2] });

/** `easeBackOut`, `CCEaseBackOut` and `BACK_OUT` all become `backout`. */
const normalised = (spelling: string): string =>
  spelling
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .replace(/^(cc)?ease/, "");

/** The ease of an engine class or function. `setting` is its rate or period. */
export function easeNamed(
  spelling: string,
  setting: Known | undefined,
  source: Range,
  reader: Reader,
): Ease | undefined {
  const ease = BY_SPELLING.get(normalised(spelling));
  if (!ease) return undefined;
  const type = ease.type as EaseName;
  const { rate, period } = easeFields(type);
  if (ease.setting === "rate") return { type: ease.mode, rate: valueFor(setting, rate!, source, reader) };
  return ease.setting === "period" && !isNothing(setting)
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
  const takes = BY_SPELLING.get(normalised(name))?.setting;
  // Creator's elastic eases swing more slowly than those of cocos2d-x.
  const setting =
    takes === "period" && reader.language === "js" ? numeric(0.4) : takes === "rate" ? numeric(2) : undefined;
  const exact = easeNamed(name, setting, source, reader);
  if (exact) return exact;
  const nearest = lookUp(NEAREST, OUT_IN.has(normalised(name)) ? "outin" : name);
  if (nearest) reader.guess(source, `the ease ${quote(name)} has no twin, so it is the nearest curve`);
  else reader.skip(source, "its ease cannot be read, so it has none");
  return nearest;
}
