import type { Action } from "../../../model/action.js";
import { block } from "./blocks.js";
import { callbackLink } from "./callbacks.js";
import { addRun, nodeOf } from "./nodes.js";
import type { Call, Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { type Known, NOTHING, numeric } from "./values.js";

const WRAPPERS = {
  // The scheduler gives a C++ function the time.
  cpp: (source: string) => `CallFunc::create([=] { (${source})(0); })`,
  lua: (source: string) => `cc.CallFunc:create(${source})`,
  js: (source: string) => `cc.callFunc(${source}, this)`,
};

const hasActions = ({ from, to }: Range, { code }: Reader): boolean =>
  /\brunAction\b|\btween *\(/.test(code.slice(from, to));

/**
 * `scheduleOnce` or `performWithDelay`, as a wait and a callback. The function is the argument at `index`.
 * Undefined for a timer that has nothing to do with the motion around it.
 */
export function runLater(
  owner: Known | undefined,
  delay: Known | undefined,
  index: number,
  call: Call,
): Known | undefined {
  const { args, syntax, reader } = call;
  const [argument, closure] = [syntax.args[index], args[index]];
  const around = reader.frames.at(-1)?.syntax ?? reader.draft.syntax ?? { from: 0, to: reader.ownLength };
  if (argument?.kind !== "function" || !closure || !hasActions(around, reader)) return undefined;
  const setsPose = /\b(set)?(position|scale|rotation|angle|opacity|colou?r|visible|active)[XY]? *(\(|=(?!=))/i;
  if (!hasActions(argument, reader) && !setsPose.test(reader.code.slice(argument.from, argument.to))) return undefined;
  const self = nodeOf(owner, reader);
  // In Creator the timer is a component's, and what moves is its node.
  const node = self === "this" && /\bthis\.node\b/.test(reader.code) ? (reader.aliases.get("node") ?? "node") : self;
  const only = { ...call, args: [closure], syntax: { ...syntax, args: [argument], to: argument.to } };
  const children: Action[] = [
    block("DelayTime", { duration: delay ?? numeric(0) }, call),
    callbackLink(only, argument, WRAPPERS[reader.language])({ node, values: new Map() }),
  ];
  addRun(node, { type: "Sequence", children }, call);
  return NOTHING;
}
