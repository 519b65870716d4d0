import { editorValue } from "./amount.js";
import type { Body } from "./body.js";
import { FAMILIES, familyOfProperty } from "./families.js";
import type { Job } from "./job.js";
import { type Code, call } from "./layout.js";
import { runsOf, withWorkarounds } from "./lower.js";
import type { Plan } from "./plan.js";
import { withEase } from "./print-ease.js";
import { printLeaf } from "./print-leaf.js";
import { printSettings } from "./print-settings.js";
import { touchedBy } from "./spans.js";
import { everyStep, type Setting, type Step } from "./step.js";
import { quirksOf } from "./writable.js";

/** cocos2d-js nests one call for each lap that it writes out. */
const MOST_JS_LAPS = 1000;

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

function printRuns(runs: Step[], owner: string, body: Body): void {
  for (const run of runs) {
    const runner = run.type === "Follow" ? run.node : owner;
    body.add(body.send(body.node(runner), "runAction", printAction(retargeted(run, runner), runner, body)));
  }
}

/** What the nodes need before the engine shows what the editor does. */
function printSetup(pose: Setting[], runs: Step[], body: Body): void {
  const { dialect, job } = body;
  const lines = new Map<string, Code>();
  const steps = runs.flatMap((run) => everyStep(run));
  const changes = steps.flatMap(
    (step) => step.settings ?? touchedBy(step).map((property) => ({ node: step.node, property })),
  );
  for (const { node, property } of [...pose, ...changes]) {
    const family = familyOfProperty(property);
    const cascade = family && FAMILIES[family].cascade;
    if (cascade && job.cast.actor(node).node?.children?.length)
      lines.set(`${body.node(node)} ${cascade}`, body.send(body.node(node), cascade, "true"));
  }
  for (const step of steps) {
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

/** Gives what adds a plan to a function, as the actions of cocos2d. */
export function actionPrinter({ pose, tracks }: Plan, job: Job): (body: Body) => void {
  const runs = tracks.map(({ step }) => runsOf(withWorkarounds(step, job)));
  return (body) => {
    printSetup(pose, runs.flat(), body);
    body.add(...printSettings(pose, body));
    for (const [index, { owner }] of tracks.entries()) printRuns(runs[index]!, owner, body);
  };
}
