import { ENGINE_EASES } from "../eases.js";
import { add, fixed, isFixed, scale } from "../sum.js";
import { type Amount, editorValue, ONE, ZERO } from "./amount.js";
import { type BezierFit, CLOSE_FIT, fitBezier } from "./bezier-fit.js";
import type { Body } from "./body.js";
import type { Job } from "./job.js";
import { type Code, call } from "./layout.js";
import type { Step, StepEase } from "./step.js";
import { quirksOf } from "./writable.js";

/** A Sequence of one part is written as that part, whose own ease `.easing()` would replace. */
const takesEasing = (step: Step): boolean =>
  !quirksOf(step).rejectsEasing && !(step.type === "Sequence" && step.parts.length === 1);

/** A BackIn or a BackOut is a cubic of the time, which the engine can shape although its Back eases take no setting. */
function bezierPoints({ type, settings }: StepEase): Amount[] {
  if (type === "CubicBezier") return settings;
  const pull = settings[0]!;
  const [early, late] = type === "BackIn" ? [ZERO, scale(pull, -1 / 3)] : [add(ONE, pull, 1 / 3), ONE];
  return [fixed(1 / 3), early, fixed(2 / 3), late];
}

/** The engine's own curve is the one whose handles divide time evenly. The editor saves them to four decimals. */
const dividesTimeEvenly = (points: Amount[]): boolean =>
  [0, 2].every((index) => isFixed(points[index]!) && Math.abs(editorValue(points[index]!) - (index + 2) / 6) < 1e-4);

const fits = new WeakMap<Job, Map<string, BezierFit>>();

/** The last argument of Lua's helper, if it needs one. */
function fittedControls(points: Amount[], step: Step, job: Job): string[] {
  if (dividesTimeEvenly(points)) return [];
  if (!points.every(isFixed))
    job.refuse(step, "Lua needs a CubicBezier's points when the code is written, so they cannot be variable");
  const numbers = points.map(editorValue);
  const known = fits.get(job) ?? new Map<string, BezierFit>();
  const fit = known.get(`${numbers}`) ?? fitBezier(numbers);
  fits.set(job, known.set(`${numbers}`, fit));
  if (fit.error > CLOSE_FIT) {
    const percent = Math.ceil(fit.error * 1000) / 10;
    job.caution(step, `Lua has no CubicBezier ease, and the nearest curve is up to ${percent}% of the distance off`);
  }
  return [`{${fit.controls.join(", ")}}`];
}

/** `inner` under the ease of `step`. */
export function withEase(inner: Code, step: Step, body: Body): Code {
  const { dialect, job } = body;
  const { type, settings } = step.ease!;
  const known = ENGINE_EASES.get(type);
  const numbers = (amounts: Amount[]): string[] => amounts.map((amount) => body.number(amount));
  const wrap = (className: string): string =>
    dialect.language === "js" ? `new cc.${className}` : dialect.maker(className);
  if (known && (known.setting || !settings.length)) {
    const args = numbers(settings);
    if (dialect.language !== "js" || !takesEasing(step)) return call(wrap(known.className), inner, ...args);
    return [inner, call(".easing", call(dialect.maker(known.className), ...args))];
  }
  if (type === "BackInOut") {
    if (!dialect.helpers.backInOut)
      job.refuse(step, "Lua cannot give BackInOut another overshoot. Use a BackIn and then a BackOut");
    return body.helper("backInOut", inner, ...numbers(settings));
  }
  const points = bezierPoints(step.ease!);
  if (dialect.language === "lua")
    return body.helper("cubicBezier", inner, ...numbers(points), ...fittedControls(points, step, job));
  if (!dividesTimeEvenly(points)) return body.helper("cubicBezier", inner, ...numbers(points));
  const name = body.name("eased");
  body.add(
    dialect.declare(name, call(wrap("EaseBezierAction"), inner)),
    body.send(name, "setBezierParamer", "0", ...numbers([points[1]!, points[3]!]), "1"),
  );
  return name;
}
