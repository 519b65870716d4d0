import { fixed, isSame, scale } from "../../sum.js";
import { type Amount, ONE, product, ZERO } from "../amount.js";
import { givenFor } from "../history.js";
import { type Code, call } from "../layout.js";
import type { Step } from "../step.js";
import { restoresItsStart, traitsOf, tweenedProperty } from "../traits.js";
import { NOT_WRITABLE } from "../writable.js";
import { easingName, printEase } from "./eases.js";
import { printAngle, printSettings, type Scene } from "./scene.js";

/** The reader keeps a tween's callback as `cc.callFunc(…)`, and a call that it does not know inside a tween of its own. */
const KEPT_LINK = /^cc\.callFunc(?<callback>\(.*\))$|^cc\.tween\(\)(?<link>\..*)\._union\(\)$/s;

function keptLink(step: Step, { body }: Scene): Code {
  const source = step.text as string;
  const { callback, link } = KEPT_LINK.exec(source)?.groups ?? {};
  if (step.ease) body.job.refuse(step, "Creator cannot ease kept source");
  if (callback) return `.call${callback}`;
  if (link) return link;
  if (/^(new\s+)?cc\./.test(source))
    body.job.refuse(step, "it stands for a cocos2d-js action. Write cocos2d-js, or replace the block");
  body.job.caution(step, "its kept source has to give a Tween");
  return call(".then", source);
}

function instantLink(step: Step, scene: Scene): Code | undefined {
  const { body } = scene;
  const { dialect } = body;
  const { type, block, values } = step;
  const node = body.node(step.node);
  const calling = (...statements: Code[]): Code => call(".call", dialect.closure(statements, statements.length === 1));
  if (type === "Set") return calling(...printSettings(step.settings!, scene));
  if (type === "RemoveSelf") return ".destroySelf()";
  if (type === "ToggleVisibility")
    return calling([body.helper("setVisible", node, ["!", body.helper("isVisible", node)]), ";"]);
  if (block.type === "Sound")
    return calling(body.tell("onSound", dialect.text(block.asset), body.number(values.volume ?? ONE)));
  if (block.type !== "CallFunc") return undefined;
  const data = block.data === undefined ? [] : [dialect.data(block.data)];
  return calling(body.tell("onEvent", dialect.text(block.event), node, ...data));
}

function animateArguments(step: Step, { body }: Scene): Code[] {
  const frames = step.frames!;
  const { loops = ONE } = step.values;
  const options = [
    frames.some(({ units }) => !isSame(units, ONE)) &&
      `units: [${frames.map(({ units }) => body.number(units)).join(", ")}]`,
    !isSame(loops, ONE) && `loops: ${body.number(loops)}`,
    restoresItsStart(step) && "restores: true",
  ].filter(Boolean);
  return [
    `${body.node(step.node)}.getComponent(Sprite)!`,
    [
      "[",
      { items: frames.map(({ name }) => body.text(name)) },
      `].map((name) => ${body.listener("frameNamed")}(name))`,
    ],
    options.length ? `{ ${options.join(", ")} }` : "{}",
  ];
}

/** The call that adds a leaf to its chain. */
export function printLink(step: Step, scene: Scene): Code {
  const { body, shared } = scene;
  const { type, values, ease } = step;
  if (type === "DelayTime") return call(".delay", body.number(step.length));
  if (type === "Kept" || (type === "CallFunc" && step.text !== undefined)) return keptLink(step, scene);
  const instant = instantLink(step, scene);
  if (instant) return instant;
  const node = body.node(step.node);
  const mode = traitsOf(step).mode === "by" ? "by" : "to";
  const number = (amount: Amount | undefined): string => body.number(amount ?? ZERO);
  const list = (...amounts: (Amount | undefined)[]): string => `[${amounts.map(number).join(", ")}]`;
  const points = (): Code => ["[", { items: step.points!.map((point) => list(...point)) }, "]"];
  const native = (property: string, value: string): Code => {
    const name = ease && easingName(ease);
    const options = ease ? [["{ easing: ", name ? `"${name}"` : printEase(ease, body), " }"]] : [];
    return call(`.${mode}`, number(step.length), `{ ${property}: ${value} }`, ...options);
  };
  const helped = (helper: string, ...args: Code[]): Code =>
    call(".to", number(step.length), "{}", body.helper(helper, ...args, ...(ease ? [printEase(ease, body)] : [])));
  switch (type) {
    case "MoveBy":
    case "MoveTo":
      if (shared.has(step.node)) return helped("move", node, `"${mode}"`, list(values.x, values.y));
      return native("position", `v3(${number(values.x)}, ${number(values.y)}, 0)`);
    case "JumpBy":
    case "JumpTo":
      return helped("jump", node, `"${mode}"`, list(values.x, values.y), number(values.height), number(values.jumps));
    case "BezierBy":
    case "BezierTo":
      return helped("bezier", node, `"${mode}"`, points());
    case "CatmullRomBy":
    case "CatmullRomTo":
    case "CardinalSplineBy":
    case "CardinalSplineTo":
      return helped("spline", node, `"${mode}"`, points(), number(values.tension ?? fixed(0.5)));
    case "Shake": {
      const swings = scale(product(values.frequency ?? fixed(12), values.duration!), 2);
      return helped("shake", node, number(swings), list(values.x, values.y, values.angle));
    }
    case "RotateBy":
      return native("angle", printAngle(values.angle!, body));
    case "RotateTo":
      if (values.end) return native("angle", printAngle(values.end, body));
      return helped("turnTo", node, printAngle(values.angle!, body));
    case "ScaleBy":
      return helped("scaleBy", node, number(values.x), number(values.y));
    case "ScaleTo":
      return native("scale", `v3(${number(values.x)}, ${number(values.y)}, 1)`);
    case "FadeTo":
    case "FadeIn":
    case "FadeOut":
      return native("opacity", number(givenFor(step, "opacity")));
    case "TintBy":
    case "TintTo":
      return helped("tint", node, `"${mode}"`, list(values.r, values.g, values.b));
    case "Blink":
      return helped("blink", node, number(values.times));
    case "Animate":
      return helped("animate", ...animateArguments(step, scene));
    case "Tween": {
      const value = body.name("value");
      const property = body.propertyName(tweenedProperty(step));
      const tell = [`(${value}) => `, call(body.listener("onTween"), property, node, value)];
      return helped("count", number(values.from), number(values.to), (step.text as string | undefined) ?? tell);
    }
    default:
      return body.job.refuse(step, NOT_WRITABLE);
  }
}
