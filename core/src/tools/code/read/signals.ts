import type { Action, Json } from "../../../model/action.js";
import { block } from "./blocks.js";
import { nodeOf } from "./nodes.js";
import type { Call, Reader } from "./reader.js";
import { constantOf, type Known, stringOf } from "./values.js";

// The events and sounds of code that Actionline wrote.

function jsonOf(value: Known | undefined, depth = 0): Json {
  if (depth > 50) return null;
  if (value?.kind === "list") return value.items.map((item) => jsonOf(item, depth + 1));
  if (value?.kind === "record")
    return Object.fromEntries([...value.fields].map(([key, item]) => [key, jsonOf(item, depth + 1)]));
  return value?.kind === "literal" ? value.value : (constantOf(value) ?? null);
}

function dataIn(value: Known | undefined, reader: Reader): { data?: Json } {
  const isParsed = value?.kind === "unknown" && value.path[0] === "JSON";
  if (reader.language !== "cpp" && !isParsed) return value ? { data: jsonOf(value) } : {};
  try {
    return { data: JSON.parse(stringOf(isParsed ? value.args?.[0] : value)!) };
  } catch {
    return {};
  }
}

/** The arguments of the one call in a closure, if that is to a listener of code that Actionline wrote. */
export function listenerArgs(value: Known | undefined, listener: string, reader: Reader): Known[] | undefined {
  const [only, other] = value?.kind === "function" && reader.draft.isOwn ? value.syntax.body : [];
  if (other || only?.kind !== "call" || only.callee.kind !== "name" || only.callee.name !== listener) return undefined;
  return only.args.map((arg) => reader.evaluate(arg, reader));
}

export function ownSignal(call: Call): Action | undefined {
  const { args, reader } = call;
  const [event, target, data] = listenerArgs(args[0], "onEvent", reader) ?? [];
  if (stringOf(event) !== undefined) {
    return {
      type: "Targeted",
      target: nodeOf(target, reader),
      child: { type: "CallFunc", event: stringOf(event)!, ...dataIn(data, reader) },
    };
  }
  const [asset, volume] = listenerArgs(args[0], "onSound", reader) ?? [];
  return stringOf(asset) === undefined
    ? undefined
    : block("Sound", constantOf(volume) === 1 ? {} : { volume }, call, { asset: stringOf(asset) });
}
