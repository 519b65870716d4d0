import { single } from "../sum.js";
import { engineAction, helperAction } from "./actions.js";
import { animationPart } from "./animations.js";
import { calculate, combine } from "./arithmetic.js";
import { actionOf, built, withEase } from "./blocks.js";
import { shortAction } from "./cca.js";
import { easeNamed, evenBezier } from "./eases.js";
import { construct } from "./geometry.js";
import { cachedAnimation } from "./members.js";
import { callMethod } from "./methods.js";
import { transition } from "./quick.js";
import type { Call } from "./reader.js";
import { isSurelyNode } from "./setters.js";
import { formatted, literal, printInto, textOf } from "./text.js";
import { runLater } from "./timers.js";
import { newChain } from "./tweens.js";
import { constantOf, isNothing, type Known, MOST_ITEMS, NOTHING, numeric, stringOf } from "./values.js";

const NAMESPACE = /^(cc|cocos2d|ax|axmol|std)$/;
const FACTORY = /^(create\w*|actionWith\w+|actions?(OneTwo|WithArray)?|animation(With\w+)?|array(With\w+)?|new)$/;

/** A path as one word in lower case, without its namespace. */
export const wordOf = (path: string[]): string =>
  path
    .filter((name, index) => index > 0 || path.length === 1 || !NAMESPACE.test(name))
    .join("")
    .replaceAll("_", "")
    .toLowerCase();

function language(word: string, call: Call): Known | undefined {
  const { args, syntax, reader } = call;
  const [first, ...rest] = args;
  if (/^(stringutilsformat|stringformat|(cc)?stringcreatewithformat|(js|fmt)?format(str)?)$/.test(word))
    return formatted(args);
  if (/^((stringutils)?tostring|string|value)$/.test(word) && textOf(first) !== undefined)
    return literal(textOf(first));
  if (/^(table)?unpack$|^move$|^string$|^number$|^toluacast$/.test(word)) return first;
  if (/^sn?printf(s)?$/.test(word) && syntax.args[0]?.kind === "name")
    return printInto(syntax.args[0], rest.slice(rest.findIndex((arg) => stringOf(arg) !== undefined)), reader);
  if (word !== "tableinsert" || first?.kind !== "list" || !rest[0]) return undefined;
  const place = rest[1] ? constantOf(rest[0]) : undefined;
  if (first.items.length < MOST_ITEMS)
    first.items.splice(place === undefined ? first.items.length : place - 1, 0, rest.at(-1)!);
  return NOTHING;
}

function eased(name: string, call: Call): Known | undefined {
  const { args, syntax, reader } = call;
  const takesAction =
    args[0] && args[0].kind !== "number" && (syntax.isNew || /^(CC)?Ease/.test(name) || reader.language !== "js");
  if (/^easeBezierAction$/.test(name)) {
    const [y1, y2] = [constantOf(args[1]), constantOf(args[2])];
    return y1 === undefined || y2 === undefined || !Number.isFinite(y1 + y2)
      ? undefined
      : { kind: "ease", ease: evenBezier(y1, y2) };
  }
  const ease = easeNamed(name, args[takesAction ? 1 : 0], syntax, reader);
  if (!ease || !takesAction) return ease && { kind: "ease", ease };
  const child = actionOf(args[0], syntax, reader);
  return child && built(withEase(child, ease, syntax, reader), syntax, reader);
}

function ownHelper(name: string, call: Call): Known | undefined {
  const [low, high] = call.args.map(constantOf);
  if (name === "between" && low !== undefined && high !== undefined) {
    return numeric(
      single({ label: `random(${low}, ${high})`, origin: "", value: (low + high) / 2, range: [low, high] }),
    );
  }
  if (name === "opacityOf" && call.args[0]?.kind === "unknown") return { ...call.args[0], isAlias: true };
  const action = helperAction(name, call);
  return action && built(action, call.syntax, call.reader);
}

/** A call of something that the code does not define, by the names that lead to it. Undefined if it means nothing here. */
export function callFunction(path: string[], call: Call): Known | undefined {
  const { args, syntax, reader } = call;
  const last = path.at(-1)!;
  if (path[0] === "actionline") return ownHelper(last, call);
  // In C++ a node calls its own methods without `this`.
  const self = reader.scope.get("this") ?? { kind: "unknown", label: "this", path: ["this"], source: syntax };
  const isOwn =
    /^(runAction$|stopAllActions$|reorderChild$|scheduleOnce$|[gs]et[A-Z]|initWithSpriteFrame|remove(Child|FromParent))/.test(
      last,
    );
  const own = path.length === 1 && isOwn && callMethod(self, last, call);
  if (own) return own;
  const cached = cachedAnimation(last, call);
  if (cached) return cached;
  if (path.join() === "Object,assign" && args[0]?.kind === "unknown" && isSurelyNode(args[0], reader))
    return callMethod(args[0], "attr", { ...call, args: args.slice(1) });
  if (last === "setTimeout") return runLater(self, args[1] && combine("/", args[1], numeric(1000), reader), 0, call);
  if (path[0] === "cca" && path.length === 2) return shortAction(last, call);
  if (path.length === 1 && last === "clone" && args[0]?.kind === "action") return callMethod(args[0], last, call);
  if (last === "performWithDelay" && args.length === 3) return runLater(args[0], args[2], 1, call);
  if (path[0] === "transition" && last !== "sequence") return transition(last, undefined, call) ? NOTHING : undefined;
  const names = path.filter((name, index) => index > 0 || !(NAMESPACE.test(name) || name === "transition"));
  const isFactory = names.length === 2 && FACTORY.test(last);
  const isPlain = names.length === 1;
  if (isFactory || isPlain) {
    const name = names[0]!;
    const word = name.replace(/^CC(?=[A-Z])(?!RANDOM)/, "").toLowerCase();
    if (word === "tween" && reader.language === "js") return newChain(call);
    // A bare `show()` or `moveTo()` is the game's own.
    if (isFactory || names.length < path.length || syntax.isNew) {
      const action = engineAction(word, call);
      const made = action
        ? built(action, syntax, reader)
        : word.startsWith("ease")
          ? eased(name, call)
          : animationPart(word, call);
      if (action && /^CCFade(In|Out)$/.test(name))
        reader.guess(
          syntax,
          `in 2.x ${name} starts from ${action.type === "FadeIn" ? 0 : 255}, but the block starts from the node's opacity`,
        );
      if (made) return made;
    }
    if (/^(vector|array|pointarray)$/.test(word)) {
      return {
        kind: "list",
        items: args.flatMap((arg) =>
          arg.kind === "list" ? arg.items : arg.kind === "number" || isNothing(arg) ? [] : [arg],
        ),
      };
    }
  }
  const word = wordOf([last]);
  const isMaths = isPlain || /^(math|random_?helper|misc)$/i.test(names[0] ?? "") || /rand/i.test(last);
  return (
    language(wordOf(path), call) ??
    (isPlain
      ? construct(word, call)
      : /frame$|byname$|^new(animation|frames)$/.test(word)
        ? animationPart(word, call)
        : undefined) ??
    (isMaths ? calculate(word, call) : undefined)
  );
}
