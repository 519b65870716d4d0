import type { Action, ActionType } from "../../../model/action.js";
import { lookUp } from "../names.js";
import { engineAction } from "./actions.js";
import { animate } from "./animations.js";
import { actionOf, block, together, withEase } from "./blocks.js";
import { callbackLink } from "./callbacks.js";
import { easeNamed, easeOf } from "./eases.js";
import { addRun, nodeOf } from "./nodes.js";
import type { Call } from "./reader.js";
import { isSurelyNode } from "./setters.js";
import type { Syntax } from "./syntax.js";
import { optionCallback } from "./tweens.js";
import { fieldOf, isNothing, type Known, stringOf, truthOf, type Unknown } from "./values.js";

// The `transition` module of Cocos Lua, whose functions take a node and a table: transition.moveTo(hero, { x = 1, time = 2 }).

/** For each function, its action, and the keys of the table that may give each of the action's fields. */
const FUNCTIONS: Record<string, [type: ActionType, keys: Record<string, string[]>]> = {
  moveTo: ["MoveTo", { x: ["x"], y: ["y"] }],
  moveBy: ["MoveBy", { x: ["x"], y: ["y"] }],
  rotateTo: ["RotateTo", { angle: ["rotation", "rotate"] }],
  rotateBy: ["RotateBy", { angle: ["rotation", "rotate"] }],
  scaleTo: ["ScaleTo", { x: ["scale", "scaleX"], y: ["scale", "scaleY"] }],
  fadeTo: ["FadeTo", { opacity: ["opacity"] }],
  fadeIn: ["FadeIn", {}],
  fadeOut: ["FadeOut", {}],
};

/** Runs `action` with the ease, delay and callback that the table at `index` asks for. */
function execute(target: Known | undefined, action: Action, index: number, call: Call): void {
  const { args, syntax, reader } = call;
  const option = (name: string): Known | undefined => fieldOf(args[index], name);
  const node = nodeOf(target, reader);
  const easing = option("easing");
  const [name, setting] = easing?.kind === "list" ? easing.items : [easing, option("more")];
  const ease = (setting && easeNamed(stringOf(name) ?? "", setting, syntax, reader)) ?? easeOf(name, syntax, reader);
  const steps = [
    ...(option("delay") ? [block("DelayTime", { duration: option("delay") }, call)] : []),
    withEase(action, ease, syntax, reader),
    ...optionCallback("onComplete", index, call).map((link) => link({ node, values: new Map() })),
    ...(truthOf(option("removeSelf")) ? [{ type: "RemoveSelf" } as const] : []),
  ];
  addRun(node, together("Sequence", steps), call);
}

/** cocos2d-x gives the options as a table, and quick-cocos one by one. */
function playAnimation(isEndless: boolean, target: Known | undefined, index: number, call: Call): void {
  const { args, syntax, reader } = call;
  const node = nodeOf(target, reader);
  const [animation, second, , fourth] = args.slice(index);
  const isTable = second?.kind === "record";
  const delay = isTable ? fieldOf(second, "delay") : isEndless ? second : fourth;
  const source = (arg: Syntax): string => `cc.Animate:create(${reader.source(arg)})`;
  const frames = animate({ ...call, args: [animation!] }, syntax.args.slice(index, index + 1).map(source)[0]);
  const steps: Action[] = isNothing(delay) ? [] : [block("DelayTime", { duration: delay }, call)];
  if (!isNothing(delay) && truthOf(isTable ? fieldOf(second, "showDelay") : delay))
    steps.splice(0, 1, { type: "Hide" }, steps[0]!, { type: "Show" });
  steps.push(isEndless ? { type: "RepeatForever", child: frames } : frames);
  const done = syntax.args[index + 2];
  const only = done && { ...call, args: [args[index + 2]!], syntax: { ...syntax, args: [done], to: done.to } };
  const endings =
    only && !isNothing(only.args[0])
      ? [callbackLink(only, done, (text) => `cc.CallFunc:create(${text})`)]
      : optionCallback("onComplete", index + 1, call);
  if (!isEndless) steps.push(...endings.map((link) => link({ node, values: new Map() })));
  if (!isEndless && truthOf(isTable ? fieldOf(second, "removeSelf") : second)) steps.push({ type: "RemoveSelf" });
  addRun(node, together("Sequence", steps), call);
}

/** quick-cocos's `hero:moveTo(time, x, y)` and the like. False if the call is not one of these. */
export function shortRun(name: string, owner: Unknown, call: Call): boolean {
  const { args, reader } = call;
  const [type, fields = {}] = lookUp(FUNCTIONS, name) ?? [];
  const count = type === "ScaleTo" ? 1 : Object.keys(fields).length;
  const areNumbers = args.length === count + 1 && args.every(({ kind }) => kind === "number" || kind === "unknown");
  if (!type || !areNumbers || reader.pass.functions.has(name) || !isSurelyNode(owner, reader)) return false;
  addRun(nodeOf(owner, reader), engineAction(name.toLowerCase(), call)!, call);
  return true;
}

/** `owner` is the node where the function is called as its method. False if the call is not one of these. */
export function transition(name: string, owner: Known | undefined, call: Call): boolean {
  const { args, syntax, reader } = call;
  const index = owner ? 0 : 1;
  if (name === "execute" && !owner) {
    const action = actionOf(args[1], syntax, reader);
    if (action) execute(args[0], action, 2, call);
    return !!action;
  }
  if (/^playAnimation(Once|Forever)$/.test(name) && args[index]) {
    playAnimation(name.endsWith("Forever"), owner ?? args[0], index, call);
    return true;
  }
  const [type, fields = {}] = lookUp(FUNCTIONS, name) ?? [];
  if (!type || !fieldOf(args[index], "time")) return false;
  const given = Object.entries(fields).flatMap(([field, keys]) => {
    const value = keys.map((key) => fieldOf(args[index], key)).find(Boolean);
    return value ? [[field, value] as const] : [];
  });
  const numbers = given.length ? given : Object.keys(fields).map((field) => [field, undefined] as const);
  const action = block(type, { duration: fieldOf(args[index], "time"), ...Object.fromEntries(numbers) }, call);
  execute(owner ?? args[0], action, index, call);
  return true;
}
