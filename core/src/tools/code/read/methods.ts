import { number } from "../../../actions/fields.js";
import { fixedLength } from "../../../actions/length.js";
import type { Action } from "../../../model/action.js";
import { animationMethod } from "./animations.js";
import { actionOf, block, bounded, built, mapChildren, withEase } from "./blocks.js";
import { store } from "./choices.js";
import { easeOf, evenBezier } from "./eases.js";
import { holdsMotion, recall, remember } from "./members.js";
import { addRun, nodeOf, readPose, stopRuns } from "./nodes.js";
import { lengthOf, valueFor } from "./numbers.js";
import { opposite } from "./opposite.js";
import { pointArithmetic, pointMethod } from "./points.js";
import { shortRun, transition } from "./quick.js";
import type { Call } from "./reader.js";
import { callRemover, callSetter } from "./setters.js";
import { printInto, textMethod } from "./text.js";
import { runLater } from "./timers.js";
import { chainMethod, ownPart } from "./tweens.js";
import {
  type BuiltAction,
  constantOf,
  type Known,
  type List,
  MOST_ITEMS,
  NOTHING,
  numeric,
  stringOf,
  type Table,
  type Unknown,
} from "./values.js";

/** cocos2d-js eases each lap, whichever of `repeat` and `easing` is called first. */
const inside = (action: Action, levels: number, change: (action: Action) => Action): Action =>
  levels ? mapChildren(action, (child) => inside(child, levels - 1, change)) : change(action);

const withoutDuration = ({ duration: _, ...rest }: { duration?: unknown }): object => rest;

function actionMethod(owner: BuiltAction, name: string, call: Call): Known | undefined {
  const { args, syntax, reader } = call;
  const child = owner.action;
  const become = (action: Action, wrappers = 0): BuiltAction => {
    owner.action = bounded(action, syntax, reader);
    owner.wrappers += wrappers;
    if (owner.place === "inside")
      reader.skip(ownPart(syntax), "the action is part of another already, which is left as it was");
    else if (owner.place && reader.draft.moved.has(owner.place.target)) owner.place.action = owner.action;
    return owner;
  };
  if (name === "clone" || name === "reverse") owner.isUsed = true;
  switch (name) {
    case "clone":
      return Object.assign(built(child, syntax, reader), { wrappers: owner.wrappers });
    case "reverse":
      return built(opposite(child, syntax, reader), syntax, reader);
    case "easing": {
      const eases = args.map((arg) => easeOf(arg, ownPart(syntax), reader)).reverse();
      const ease = ({ ease: _, ...bare }: Action): Action =>
        eases.reduce<Action>((action, each) => withEase(action, each, syntax, reader), bare);
      return become(inside(child, owner.wrappers, ease));
    }
    case "repeat":
      return become(block("Repeat", { times: args[0] }, call, { child }), 1);
    case "repeatForever":
      return become({ type: "RepeatForever", child }, 1);
    case "speed":
    case "setSpeed":
      return become(
        block("Speed", { speed: args[0] }, call, {
          child: child.type === "Speed" && name === "setSpeed" ? child.child : child,
        }),
        1,
      );
    case "setBezierParamer": {
      if (constantOf(args[0]) !== 0 || constantOf(args[3]) !== 1)
        reader.guess(syntax, "an ease goes from 0 to 1, so the curve's ends are moved there");
      const [y1, y2] = [1, 2].map((index) => valueFor(args[index], number(0.5), syntax, reader));
      return become(withEase(child, evenBezier(y1!, y2!), syntax, reader));
    }
    case "setDuration":
      return "duration" in child
        ? become(block(child.type, { duration: args[0] }, call, withoutDuration(child)))
        : undefined;
    case "setTag":
    case "setFlags":
    case "retain":
    case "release":
    case "autorelease":
      return owner;
    case "copy":
      return actionMethod(owner, "clone", call);
    case "getDuration": {
      const length = fixedLength(child);
      return length === undefined || length === Infinity ? undefined : numeric(length);
    }
    default:
      return undefined;
  }
}

const ADDS = /^(push|push_?[bB]ack|emplace_back|addObject|addControlPoint)$/;

function listMethod(list: List, name: string, { args, reader }: Call): Known | undefined {
  const { items } = list;
  if (ADDS.test(name) || name === "add") {
    if (items.length < MOST_ITEMS)
      items.push(...args.flatMap((arg) => (arg.kind === "list" && name === "pushBack" ? arg.items : [arg])));
    return NOTHING;
  }
  if (name === "unshift") items.unshift(...args);
  else if (name === "clear") items.length = 0;
  else if (name === "reverse") items.reverse();
  else if (/^(pop|pop_?[bB]ack|shift)$/.test(name)) return name === "shift" ? items.shift() : items.pop();
  else if (name === "insert" && constantOf(args[0]) !== undefined && args[1])
    items.splice(constantOf(args[0])!, 0, args[1]);
  else if (name === "size" || name === "count") return lengthOf(list, reader);
  else if (name === "at" || name === "objectAtIndex") return items[constantOf(args[0]) ?? -1];
  else if (name === "front" || name === "back") return items.at(name === "front" ? 0 : -1);
  else if (name === "concat")
    return {
      kind: "list",
      items: [...items, ...args.flatMap((arg) => (arg.kind === "list" ? arg.items : [arg]))].slice(0, MOST_ITEMS),
    };
  else if (!/^(reserve|retain)$/.test(name)) return undefined;
  return { kind: "list", items };
}

function tableMethod(owner: Table, name: string, call: Call): Known | undefined {
  if (owner.role) return animationMethod(owner, name, call.args);
  if (name === "clone") return { ...owner, fields: new Map(owner.fields) };
  return pointMethod(owner, name, call);
}

function runOn(target: Known | undefined, given: Known | undefined, call: Call): Known {
  const { syntax, reader } = call;
  const action = actionOf(given, syntax, reader);
  const run = action && addRun(nodeOf(target, reader), action, call);
  if (!run) reader.skip(syntax, "it has no action to run");
  else if (given?.kind === "action") given.place = run;
  return given ?? NOTHING;
}

/** A method that puts an action in a member, or gets it back: `setIdle(action)`, `_steps.pushBack(action)`, `_all.at("idle")`. */
function memberMethod(owner: Unknown, name: string, { args, syntax, reader }: Call): Known | undefined {
  const [first, second] = args;
  const property = /^(this|self)$/.test(owner.label) ? /^[gs]et([A-Z]\w*)$/.exec(name)?.[1] : undefined;
  const label =
    property ?? (/^(at|get|set|insert|emplace)$/.test(name) && stringOf(first) && `${owner.label}.${stringOf(first)}`);
  const value = property ? first : second;
  if (label && /^(get|at)/.test(name)) return value ? undefined : recall(label, syntax, reader);
  if (!holdsMotion(label ? value : first) || (!label && !ADDS.test(name))) return undefined;
  const kept: Known = label ? value! : { kind: "list", items: [...args] };
  remember(label || owner.label, kept, reader);
  if (!label) {
    store(
      syntax.callee.kind === "member" && syntax.callee.object.kind === "name"
        ? syntax.callee.object.name
        : `.${owner.label}`,
      kept,
      reader,
    );
    if (reader.scope.isLocal(owner.label))
      reader.guess(syntax, `${owner.label} is taken to hold nothing before ${reader.report.excerpt(syntax)}`);
  }
  // The text's own setter may do more.
  return reader.pass.functions.has(name) ? undefined : NOTHING;
}

function nodeMethod(owner: Unknown, name: string, call: Call): Known | undefined {
  const { args, syntax, reader } = call;
  const [, access, property = ""] = /^(get|set)(\w+)$/.exec(name) ?? [];
  if (name === "addAction" && args[1]) return runOn(args[1], args[0], call);
  if (name === "getComponent" || name === "addComponent") return { ...owner, isAlias: true, source: syntax };
  if (owner.args && /^(clone|reverse|easing|repeat|repeatForever)$/.test(name) && syntax.callee.kind === "member") {
    // The variable will not be there when the source is copied back.
    const text =
      (owner.text ?? reader.source(owner.source)) + reader.source({ from: syntax.callee.object.to, to: syntax.to });
    return text.length > MOST_ITEMS ? undefined : { ...owner, source: syntax, text };
  }
  if (/^(getChildByName|getChildByPath|getWidgetByName|find)$/.test(name) && stringOf(args[0]))
    return { ...owner, label: stringOf(args[0])!, source: syntax, made: undefined, isAlias: false };
  if (name === "stopAllActions") stopRuns(nodeOf(owner, reader), call);
  if (/^setCascade\w+Enabled$/.test(name)) return NOTHING;
  if (callSetter(owner, name, call) || callRemover(owner, name, call)) return owner;
  if (name === "scheduleOnce" || (name === "performWithDelay" && args.length === 2))
    return runLater(owner, args[1], 0, call);
  const held = memberMethod(owner, name, call);
  if (held) return held;
  if (access === "get" && !args.length) return readPose(owner, property, reader);
  if (/^(get)?distance$/i.test(name)) return pointArithmetic("distance", [owner, ...args], call);
  return reader.language === "lua" && (transition(name, owner, call) || shortRun(name, owner, call))
    ? owner
    : undefined;
}

/** Undefined for a method that means nothing here. */
export function callMethod(owner: Known, name: string, call: Call): Known | undefined {
  if (name === "runAction") return runOn(owner, call.args[0], call);
  const { callee } = call.syntax;
  if (name === "initWithFormat" && callee.kind === "member" && callee.object.kind === "name")
    return printInto(callee.object, call.args, call.reader);
  switch (owner.kind) {
    case "action":
      return actionMethod(owner, name, call);
    case "chain":
      return chainMethod(owner, name, call);
    case "list":
      return listMethod(owner, name, call);
    case "record":
      return tableMethod(owner, name, call);
    case "unknown":
      return nodeMethod(owner, name, call);
    case "literal":
    case "number":
      return textMethod(owner, name, call.args);
    case "function":
      return name === "bind" ? owner : undefined;
    default:
      return undefined;
  }
}
