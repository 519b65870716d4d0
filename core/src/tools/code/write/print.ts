import { ENGINE_EASES } from "../eases.js";
import { capitalised } from "../names.js";
import { isFixed } from "../sum.js";
import { editorValue } from "./amount.js";
import { ACCESSORS, type Body } from "./body.js";
import { axesOf, FAMILIES, familyOf } from "./families.js";
import { type Code, call } from "./layout.js";
import type { Preset } from "./leaves.js";
import { printLeaf } from "./print-leaf.js";
import { everyStep, type Step } from "./step.js";
import { quirksOf } from "./writable.js";

/** cocos2d-js nests one call for each lap that it writes out. */
const MOST_JS_LAPS = 1000;

/** A Sequence of one part is written as that part, whose own ease `.easing()` would replace. */
const takesEasing = (step: Step): boolean =>
  !quirksOf(step).rejectsEasing && !(step.type === "Sequence" && step.parts.length === 1);

function withEase(inner: Code, step: Step, body: Body): Code {
  const { dialect, job } = body;
  const { type, settings } = step.ease!;
  const args = settings.map((setting) => body.number(setting));
  const wrap = (className: string): string =>
    dialect.language === "js" ? `new cc.${className}` : dialect.maker(className);
  if (type !== "CubicBezier") {
    const { className } = ENGINE_EASES.get(type)!;
    if (dialect.language !== "js" || !takesEasing(step)) return call(wrap(className), inner, ...args);
    return [inner, call(".easing", call(dialect.maker(className), ...args))];
  }
  // The engine's own curve is the one whose handles divide time evenly.
  if (
    [0, 2].every(
      (index) => isFixed(settings[index]!) && Math.abs(editorValue(settings[index]!) - (index + 2) / 6) < 1e-6,
    )
  ) {
    const name = body.name("eased");
    body.add(
      dialect.declare(name, call(wrap("EaseBezierAction"), inner)),
      body.send(name, "setBezierParamer", "0", args[1]!, args[3]!, "1"),
    );
    return name;
  }
  if (!dialect.helpers.cubicBezier)
    job.refuse(step, "the Lua binding has no CubicBezier ease, and cannot be given one. Choose a named ease");
  return body.helper("cubicBezier", inner, ...args);
}

/** The web engine's `cc.repeat` can run one lap too many, so `cc.sequence` is asked to write the laps out. */
function jsRepeat(step: Step, inner: Code, body: Body): Code {
  const times = step.values.times!;
  if (editorValue(times) <= MOST_JS_LAPS) return call("cc.sequence", [inner, call(".repeat", body.number(times))]);
  body.job.caution(step, "the web engine can run one lap too many");
  return call("cc.repeat", inner, body.number(times));
}

function printBare(step: Step, runner: string, body: Body): Code {
  const { dialect } = body;
  const { type, parts, values } = step;
  if (!parts.length) return printLeaf(step, body);
  if (type === "Start") {
    const runs = body.gather(() => printRuns(parts, runner, body));
    return call(dialect.maker("CallFunc"), dialect.closure(runs, false));
  }
  const inner = parts.map((part) => printAction(part, step.node, body));
  if (type === "Repeat" && dialect.language === "js") return jsRepeat(step, inner[0]!, body);
  if (type !== "Sequence" && type !== "Spawn") {
    const setting = values.times ?? values.speed;
    return call(dialect.maker(type), ...inner, ...(setting ? [body.number(setting)] : []));
  }
  if (inner.length === 1) return inner[0]!;
  const isTall = parts.length > 2 || parts.some((part) => part.parts.length);
  return [dialect.maker(type), "(", { items: dialect.members(inner), isTall }, ")"];
}

/** A CallFunc names its node too, unless it is kept source. */
const needsNoTarget = (step: Step): boolean =>
  quirksOf(step).needsNoTarget || (step.type === "CallFunc" && step.text === undefined);

/** The expression for a step that is run on the node `runner`. */
function printAction(step: Step, runner: string, body: Body): Code {
  const { dialect } = body;
  let code = printBare(step, runner, body);
  if (step.ease) code = withEase(code, step, body);
  if (step.node !== runner && !needsNoTarget(step)) {
    // Some releases update a TargetedAction of no length twice. A Sequence lets an instant act only once.
    if (quirksOf(step).mustActOnce) {
      code = call(dialect.maker("Sequence"), ...dialect.members([code, call(dialect.maker("DelayTime"), "0")]));
    }
    code = call(dialect.maker("TargetedAction"), body.node(step.node), code);
  }
  if (!step.name || step.type === "Kept") return code;
  const name = body.name(step.name, "action");
  body.add(dialect.declare(name, code));
  return name;
}

/** TargetedAction cannot step an endless action or a Speed, so it goes inside them. */
const retargeted = (step: Step, node: string): Step =>
  quirksOf(step).mustBeOutermost ? { ...step, node, parts: [retargeted(step.parts[0]!, node)] } : step;

export function printRuns(runs: Step[], owner: string, body: Body): void {
  for (const run of runs) {
    const runner = run.type === "Follow" ? run.node : owner;
    body.add(body.send(body.node(runner), "runAction", printAction(retargeted(run, runner), runner, body)));
  }
}

export function printPreset({ node, family, values }: Preset, body: Body): void {
  const { dialect } = body;
  const set = (what: string, ...args: Code[]): void => body.add(body.send(body.node(node), `set${what}`, ...args));
  const { x, y, r, g, b } = values;
  if (family === "Tint") set("Color", call(dialect.colour, ...[r!, g!, b!].map((level) => body.level(level))));
  else if (family === "Fade") set("Opacity", body.level(values.opacity!));
  else if (x && y) set(FAMILIES[family].setter!, body.number(x), body.number(y));
  else {
    const [field, property] = axesOf(family).find(([each]) => values[each])!;
    set(ACCESSORS[property] ?? capitalised(property), body.number(values[field]!));
  }
}

/** What the nodes need before the engine shows what the editor does. */
export function printSetup(runs: Step[], body: Body): void {
  const { dialect, job } = body;
  const lines = new Map<string, Code>();
  for (const step of runs.flatMap((run) => everyStep(run))) {
    const family = familyOf(step);
    const cascade = family && FAMILIES[family].cascade;
    if (cascade && job.cast.actor(step.node).node?.children?.length) {
      const node = body.node(step.node);
      lines.set(`${node} ${cascade}`, body.send(node, cascade, "true"));
    }
    if (
      dialect.language === "js" &&
      step.block.type === "Tween" &&
      step.type === "Tween" &&
      step.block.property !== "percentage"
    ) {
      const node = body.node(step.node);
      lines.set(
        node,
        `${node}.updateTweenAction = ${node}.updateTweenAction || function (value, key) { this[key] = value; };`,
      );
    }
  }
  body.add(...lines.values());
}
