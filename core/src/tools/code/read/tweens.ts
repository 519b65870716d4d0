import type { Action, Ease } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import { lookUp } from "../names.js";
import { bezierThrough } from "./actions.js";
import { actionOf, backwards, block, bounded, placeholder, together, withEase } from "./blocks.js";
import { callbackLink } from "./callbacks.js";
import { actionOfChain, series } from "./chain.js";
import { easeOf } from "./eases.js";
import { repeating } from "./laps.js";
import { addRun, nodeOf } from "./nodes.js";
import { opposite } from "./opposite.js";
import { changing, poseFields } from "./properties.js";
import type { Call, Reader } from "./reader.js";
import { addSettings } from "./settings.js";
import type { Syntax } from "./syntax.js";
import {
  type Chain,
  constantOf,
  fieldOf,
  isNothing,
  type Known,
  type Link,
  numeric,
  type TweenState,
  table,
} from "./values.js";

/** Calls in one tween. Putting a tween in itself doubles it. */
const MOST_WEIGHT = 1000;

export function newChain({ args: [given], syntax, reader }: Call): Chain {
  const [written] = syntax.args;
  const part =
    written?.kind === "member" && /^(position|scale|eulerAngles|color)$/.test(written.name) ? written : undefined;
  const owner = part && reader.evaluate(part.object, reader);
  const isPart = owner?.kind === "unknown" && !/^(this|self)$/.test(owner.label);
  const target = isPart ? owner : given;
  const chain: Chain = {
    kind: "chain",
    target: isNothing(target) ? undefined : nodeOf(target, reader),
    property: isPart ? part!.name : undefined,
    links: [],
    weight: 0,
    ids: new Map(),
    source: syntax,
    isUsed: false,
  };
  // A plain object that is tweened starts with the numbers that it was made with.
  if (target?.kind === "record" && !reader.draft.effects.trace && !reader.draft.moved.has(chain.target!)) {
    const numbers = [...target.fields].filter(([name, { kind }]) => kind === "number" && reader.tweened.has(name));
    addSettings(chain.target!, numbers, { source: syntax, isOfNode: false }, reader);
  }
  reader.draft.made.push(chain);
  return chain;
}

/** Just this call of the chain, from its method's name on. */
export const ownPart = (syntax: Syntax<"call">): Syntax<"call"> => {
  const { callee } = syntax;
  return callee.kind === "member" ? { ...syntax, from: callee.to - callee.name.length } : syntax;
};

/** For a function that is given as an option, such as `onComplete`. */
export function optionCallback(name: string, index: number, call: Call): Link[] {
  const options = call.syntax.args[index];
  const syntax = options?.kind === "record" ? options.entries.find(([key]) => key === name)?.[1] : undefined;
  const value = fieldOf(call.args[index], name);
  if (!value) return [];
  const range =
    syntax ?? (value.kind === "function" ? value.syntax : value.kind === "unknown" ? value.source : undefined);
  if (!range) return [];
  const only = {
    ...call,
    args: [value.kind === "function" && value.name === name ? { ...value, name: undefined } : value],
    syntax: { ...call.syntax, args: [syntax ?? { ...range, kind: "unknown" as const, items: [] }], to: range.to },
  };
  // A method in an object, `onComplete() {}`, is no expression by itself.
  const maker = call.reader.language === "lua" ? "cc.CallFunc:create" : "cc.callFunc";
  return [
    callbackLink(only, range, (source) => `${maker}(${source.replace(new RegExp(`^${name}\\s*\\(`), "function (")})`),
  ];
}

/** An `onUpdate` that does no more than give the node the tweened value: `(scale) => { hero.scale = scale; }`. */
function writesBack(listener: Known | undefined, property: string, { code }: Reader): boolean {
  if (listener?.kind !== "function") return false;
  const { body, params } = listener.syntax;
  const statements = body.map(({ from, to }) => code.slice(from, to)).filter((each) => !each.startsWith("console."));
  const setter = new RegExp(
    String.raw`^[\w$.!]+\.(${property} *=|set${property} *\() *([\w$]+)(?: as \w+)?\)?;?$`,
    "i",
  );
  return statements.length === 1 && !!params[0] && setter.exec(statements[0]!)?.[2] === params[0].name;
}

function change({ property }: Chain, call: Call, isRelative: boolean, isTimed: boolean): Link {
  const { args, syntax, reader } = call;
  const [duration, goal, options] = isTimed ? args : [undefined, ...args];
  const props = property ? table({ [property]: goal }) : isNothing(goal) ? table({}) : goal;
  if (props?.kind !== "record") {
    const source = `cc.tween().${reader.source(syntax)}._union()`;
    const standIn = placeholder(syntax, reader, "gets its properties elsewhere", duration ?? numeric(0), source);
    return () => standIn;
  }
  if (options && options.kind !== "record" && !isNothing(options))
    reader.skip(syntax, "its options are made elsewhere");
  const isWrittenBack = property && writesBack(fieldOf(options, "onUpdate"), property, reader);
  if (property && !isWrittenBack)
    reader.guess(syntax, `nothing here gives the node the tweened ${quote(property)}, but it is taken to show`);
  for (const name of isWrittenBack ? ["progress"] : ["onUpdate", "progress"])
    if (fieldOf(options, name)) reader.skip(syntax, `its ${quote(name)} has no block`);
  const common = easeOf(fieldOf(options, "easing"), syntax, reader);
  const groups = new Map<Ease | undefined, Map<string, Known>>();
  for (const [name, given] of props.fields) {
    const ease = fieldOf(given, "easing") ? easeOf(fieldOf(given, "easing"), syntax, reader) : common;
    const fields = groups.get(ease) ?? new Map<string, Known>();
    groups.set(ease, fields);
    for (const [field, value] of poseFields(name, fieldOf(given, "value") ?? given, syntax, reader))
      if (value) fields.set(field, value);
  }
  if (fieldOf(options, "...")) reader.skip(syntax, "some of its options are made elsewhere");
  const [before, after] = ["onStart", "onComplete"].map((name) => optionCallback(name, 2, call));
  return (state) => {
    const opening = before!.map((link) => link(state));
    const parts = [...groups].flatMap(([ease, fields]) => {
      const made = changing({ fields, duration, isRelative, syntax, reader }, state);
      return ("children" in made && isTimed ? made.children : [made]).map((part) =>
        withEase(part, ease, syntax, reader),
      );
    });
    const isTimeless = isTimed && !parts.some((part) => "duration" in part);
    const main = together("Spawn", isTimeless ? [...parts, block("DelayTime", { duration }, call)] : parts);
    return together("Sequence", [...opening, main, ...after!.map((link) => link(state))]);
  };
}

/** A tween or an action that is given to a method. */
function embedded(value: Known, owner: Chain, { syntax, reader }: Call): Link[] {
  if (value.kind === "list")
    return value.items
      .slice(0, MOST_WEIGHT)
      .flatMap((item) => (item.kind === "list" ? [] : embedded(item, owner, { syntax, reader, args: [] })));
  if (value.kind !== "chain") {
    const action = actionOf(value, syntax, reader);
    owner.weight++;
    return action ? [() => action] : [];
  }
  value.isUsed = true;
  owner.weight += value.weight;
  const { target, speed } = value;
  const whole = series([...value.links]);
  const link: Link = (state) =>
    speed ? block("Speed", { speed }, { syntax, reader }, { child: whole(state) }) : whole(state);
  return [
    (state) =>
      target === undefined || target === state.node
        ? link(state)
        : { type: "Targeted", target, child: link({ node: target, values: new Map() }) },
  ];
}

/** A method that wraps the tween that it is given, or else the call before it. */
const wrapping =
  (index: number, wrap: (inner: Link, state: TweenState, call: Call) => Action): Method =>
  (chain, call) => {
    const given = call.args[index];
    const inner = isNothing(given) ? chain.links.pop() : embedded(given!, chain, call)[0];
    return inner && ((state) => wrap(inner, state, call));
  };

const fixedLink =
  (make: (call: Call) => Action): Method =>
  (_, call) => {
    const action = make(call);
    return () => action;
  };

const all = (chain: Chain, call: Call): Link[] => call.args.flatMap((arg) => embedded(arg, chain, call));

/** Gives what to add to the chain, if anything. */
type Method = (chain: Chain, call: Call) => Link | undefined;

const METHODS: Record<string, Method> = {
  to: (chain, call) => change(chain, call, false, true),
  by: (chain, call) => change(chain, call, true, true),
  set: (chain, call) => change(chain, call, false, false),
  delay: fixedLink((call) => block("DelayTime", { duration: call.args[0] }, call)),
  blink: fixedLink((call) => block("Blink", { duration: call.args[0], times: call.args[1] }, call)),
  bezierTo: fixedLink((call) => bezierThrough("BezierTo", call.args[0], call.args.slice(1), call)),
  bezierBy: fixedLink((call) => bezierThrough("BezierBy", call.args[0], call.args.slice(1), call)),
  call: (_, call) => callbackLink(call, call.syntax, (source) => source.replace(/^call/, "cc.callFunc")),
  show: fixedLink(() => ({ type: "Show" })),
  hide: fixedLink(() => ({ type: "Hide" })),
  removeSelf: fixedLink(() => ({ type: "RemoveSelf" })),
  destroySelf: fixedLink(() => ({ type: "RemoveSelf" })),
  flipX: fixedLink(() => ({ type: "ScaleBy", duration: 0, x: -1 })),
  flipY: fixedLink(() => ({ type: "ScaleBy", duration: 0, y: -1 })),
  update: fixedLink(({ syntax, args, reader }) =>
    placeholder(syntax, reader, "has no block", args[0], `cc.tween().${reader.source(syntax)}._union()`),
  ),
  // biome-ignore lint/suspicious/noThenProperty: it is the name of Creator's method
  then: (chain, call) => series(all(chain, call)),
  sequence: (chain, call) => series(all(chain, call)),
  parallel(chain, call) {
    const links = all(chain, call);
    return (state) => ({ type: "Spawn", children: links.map((link) => link(state)) });
  },
  union(chain, { args }) {
    const start = chain.ids.get(constantOf(args[0])) ?? 0;
    return series(chain.links.splice(start));
  },
  repeat: wrapping(1, (inner, state, call) => repeating(inner, call.args[0], state, call)),
  repeatForever: wrapping(0, (inner, state, call) => repeating(inner, numeric(Infinity), state, call)),
  reverseTime: wrapping(0, (inner, state, { syntax, reader }) =>
    backwards(inner({ ...state, values: new Map(state.values) }), syntax, reader),
  ),
  target(chain, { args, reader }) {
    chain.target = nodeOf(args[0], reader);
    return undefined;
  },
  id(chain, { args }) {
    chain.ids.set(constantOf(args[0]), chain.links.length - 1);
    return undefined;
  },
  tag: () => undefined,
  timeScale(chain, { args }) {
    chain.speed = args[0];
    return undefined;
  },
};

function start(chain: Chain, call: Call): void {
  const { syntax, reader } = call;
  const target = chain.target ?? reader.someNode;
  const child = bounded(actionOfChain(chain, target), syntax, reader);
  const action = chain.speed ? block("Speed", { speed: chain.speed }, call, { child }) : child;
  if (chain.target === undefined) reader.guess(syntax, `the tween has no target, so it is on ${quote(target)}`);
  if (call.args[0] && constantOf(call.args[0]) !== 0)
    reader.skip(ownPart(syntax), "the track plays from its beginning");
  addRun(target, action, call);
}

/** `reverse()` gives a new tween. With a tween or an id, it adds the opposite of that. */
function reversed(chain: Chain, call: Call): Chain {
  const {
    args: [given],
    syntax,
    reader,
  } = call;
  const whole = given ? undefined : series([...chain.links]);
  const link =
    whole ??
    (given!.kind === "number" ? chain.links[chain.ids.get(constantOf(given)) ?? -1] : embedded(given!, chain, call)[0]);
  const undo: Link[] = link ? [(state) => opposite(link({ ...state, values: new Map() }), syntax, reader, true)] : [];
  if (whole) return Object.assign(copied(chain, call), { links: undo });
  chain.links.push(...undo);
  chain.weight *= 2;
  return chain;
}

function copied(chain: Chain, call: Call): Chain {
  chain.isUsed = true;
  const copy = newChain(call);
  return Object.assign(copy, {
    target: copy.target ?? chain.target,
    property: copy.target === undefined ? chain.property : copy.property,
    links: [...chain.links],
    speed: chain.speed,
    weight: chain.weight + 1,
  });
}

export function chainMethod(chain: Chain, name: string, whole: Call): Known {
  const call = { ...whole, syntax: ownPart(whole.syntax) };
  const { syntax, reader } = call;
  const method = lookUp(METHODS, name);
  let result = chain;
  if (name === "start") start(chain, whole);
  else if (name === "clone") result = copied(chain, call);
  else if (name === "reverse") result = reversed(chain, call);
  // Before `start()`, a `stop()` does nothing.
  else if (name === "stop" && !chain.isUsed) return chain;
  else if (!method) reader.skip(syntax, "this method of a tween has no block");
  else {
    const link = method(chain, call);
    if (link) chain.links.push(link);
  }
  if (++result.weight > MOST_WEIGHT) {
    reader.skip(syntax, `the tween is past the limit of ${MOST_WEIGHT} calls, and all before this is left out`);
    Object.assign(result, { links: [], weight: 0 });
  }
  reader.pass.actionRanges.push(syntax);
  return result;
}
