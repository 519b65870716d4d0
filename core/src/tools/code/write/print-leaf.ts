import { fixed, isSame } from "../sum.js";
import { type Amount, ONE, ZERO } from "./amount.js";
import type { Body } from "./body.js";
import { type Code, call } from "./layout.js";
import { printSettings } from "./print-settings.js";
import type { Step } from "./step.js";
import { tweenedProperty } from "./traits.js";
import { NOT_WRITABLE } from "./writable.js";

function animate(step: Step, body: Body): Code {
  const { dialect } = body;
  const { frameDuration, loops = ONE } = step.values;
  body.nodeAs(step, "Sprite");
  const isEven = step.frames!.every(({ units }) => isSame(units, ONE));
  const frames = step.frames!.map(({ name, units }) => ({
    name: body.text(name),
    units: isEven ? undefined : body.number(units),
  }));
  const settings = isEven && isSame(loops, ONE) ? [frameDuration!] : [frameDuration!, loops];
  const animation = dialect.animation(
    frames,
    settings.map((each) => body.number(each)),
    body,
  );
  const name = body.name("animation");
  body.add(dialect.declare(name, animation));
  if (step.block.type === "Animate" && step.block.restoreOriginalFrame) {
    body.add(body.send(name, "setRestoreOriginalFrame", "true"));
  }
  return call(dialect.maker("Animate"), name);
}

function tween(step: Step, body: Body): Code {
  const { dialect, job } = body;
  const property = tweenedProperty(step);
  const [duration, ...ends] = [step.length, step.values.from, step.values.to].flatMap((each) =>
    each ? body.number(each) : [],
  );
  if (property === "percentage") {
    body.nodeAs(step, "ProgressTimer");
    return call(dialect.maker(ends.length > 1 ? "ProgressFromTo" : "ProgressTo"), duration!, ...ends);
  }
  const [node, key] = [body.node(step.node), body.propertyName(property)];
  const maker = dialect.language === "js" ? "cc.ActionFloat.create" : dialect.maker("ActionFloat");
  if (step.text !== undefined) return call(maker, duration!, ...ends, step.text as string);
  if (dialect.language === "js") return call("cc.actionTween", duration!, key, ...ends);
  if (dialect.language === "lua") {
    job.caution(step, "a hidden child of the node plays it, and onTween hears after the events of each frame", true);
    return body.helper("tween", node, key, duration!, ...ends, body.listener("onTween"));
  }
  const value = body.name("value");
  return call(maker, duration!, ...ends, [`[=](float ${value}) { `, body.tell("onTween", key, node, value), " }"]);
}

/** The engine's call for a leaf, without its ease. */
export function printLeaf(step: Step, body: Body): Code {
  const { dialect } = body;
  const { type, block, values } = step;
  const number = (amount: Amount | undefined): string => body.number(amount ?? ZERO);
  const point = (x: Amount | undefined, y: Amount | undefined): string => dialect.point(number(x), number(y));
  const make = (...args: Code[]): Code => call(dialect.maker(type), ...args);
  const timed = (...args: Code[]): Code => make(number(step.length), ...args);
  const calling = (statement: Code): Code => call(dialect.maker("CallFunc"), dialect.closure([statement], true));
  const path = (isBezier: boolean): Code =>
    dialect.curve(
      step.points!.map(([x, y]) => point(x, y)),
      isBezier,
      body,
    );
  if (type === "Set") {
    const statements = printSettings(step.settings!, body);
    return call(dialect.maker("CallFunc"), dialect.closure(statements, statements.length === 1));
  }
  if (block.type === "CallFunc" && type === "CallFunc" && step.text === undefined) {
    const data = block.data !== undefined ? [dialect.data(block.data)] : dialect.language === "cpp" ? ['""'] : [];
    return calling(body.tell("onEvent", dialect.text(block.event), body.node(step.node), ...data));
  }
  if (block.type === "Sound")
    return calling(body.tell("onSound", dialect.text(block.asset), number(values.volume ?? ONE)));
  if (block.type === "FlipX" || block.type === "FlipY") {
    body.nodeAs(step, "Sprite");
    return make(`${block.flip}`);
  }
  switch (type) {
    case "Kept":
    case "CallFunc":
      return step.text as string;
    case "MoveBy":
    case "MoveTo":
      return timed(point(values.x, values.y));
    case "JumpBy":
    case "JumpTo":
      return timed(point(values.x, values.y), number(values.height), number(values.jumps));
    case "BezierBy":
    case "BezierTo":
      return timed(path(true));
    case "CatmullRomBy":
    case "CatmullRomTo":
      return timed(path(false));
    case "CardinalSplineBy":
    case "CardinalSplineTo":
      return timed(path(false), number(values.tension));
    case "Place":
      return make(point(values.x, values.y));
    case "RotateBy":
    case "RotateTo":
      return timed(number(values.angle));
    case "ScaleBy":
    case "ScaleTo":
      return isSame(values.x!, values.y!) ? timed(number(values.x)) : timed(number(values.x), number(values.y));
    case "SkewBy":
    case "SkewTo":
      return timed(number(values.x), number(values.y));
    case "FadeTo":
      return timed(body.level(values.opacity!));
    case "TintBy":
    case "TintTo":
      return timed(...[values.r!, values.g!, values.b!].map((level) => body.level(level)));
    case "Blink":
      return timed(number(values.times));
    case "FadeIn":
    case "FadeOut":
    case "DelayTime":
      return timed();
    case "Follow": {
      const bounds = [values.x, values.y, values.width, values.height];
      return make(body.node(step.text as string), ...(values.width ? [call(dialect.rect, ...bounds.map(number))] : []));
    }
    case "Shake":
      return body.helper(
        "shake",
        ...[step.length, values.x, values.y, values.angle, values.frequency ?? fixed(12)].map(number),
      );
    case "Animate":
      return animate(step, body);
    case "Tween":
      return tween(step, body);
    case "Show":
    case "Hide":
    case "ToggleVisibility":
    case "RemoveSelf":
      return make();
    default:
      return body.job.refuse(step, NOT_WRITABLE);
  }
}
