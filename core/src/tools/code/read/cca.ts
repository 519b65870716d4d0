import { lookUp } from "../names.js";
import { engineAction } from "./actions.js";
import { combine } from "./arithmetic.js";
import { actionOf, built, withEase } from "./blocks.js";
import { easeNamed } from "./eases.js";
import type { Call } from "./reader.js";
import { type Known, numeric } from "./values.js";

// quick-cocos's short names for actions: cca.seq({ cca.moveTo(1, 10, 20), cca.fadeTo(1, 0.5) }).

const ENGINE_NAMES: Record<string, string> = {
  seq: "sequence",
  rep: "repeat",
  loop: "repeatforever",
  reverse: "reversetime",
  delay: "delaytime",
  toggle: "togglevisibility",
  cb: "callfunc",
  ani: "animate",
  to: "targetedaction",
  targeted: "targetedaction",
};

/** Its opacities and colours go from 0 to 1, and its target comes last. */
function engineArgs(name: string, { args, reader }: Call): Known[] {
  if (name === "targetedaction") return args.toReversed();
  if (!/^(fadeto|tint)/.test(name)) return args;
  return args.map((arg, index) => (index && combine("*", arg, numeric(255), reader)) || arg);
}

export function shortAction(short: string, call: Call): Known | undefined {
  const { args, syntax, reader } = call;
  const name = lookUp(ENGINE_NAMES, short) ?? short.toLowerCase();
  // Its curves take other arguments than the engine's.
  const action = name.startsWith("bezier") ? undefined : engineAction(name, { ...call, args: engineArgs(name, call) });
  if (action) return built(action, syntax, reader);
  const rate = args[1] ?? (/^(in|out|inout)$/.test(name) ? numeric(1) : undefined);
  const ease = args[0]?.kind === "action" && easeNamed(`Ease${short}`, rate, syntax, reader);
  return ease ? built(withEase(actionOf(args[0], syntax, reader)!, ease, syntax, reader), syntax, reader) : undefined;
}
