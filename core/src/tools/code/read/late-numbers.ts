import type { Action } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import type { Track } from "../../../model/project.js";
import { childrenOf } from "./blocks.js";
import type { Effects } from "./draft.js";
import { countedIn } from "./mask.js";
import { isNode } from "./nodes.js";
import type { Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import type { Closure } from "./values.js";

// A callback finds its numbers out when it is called, but a parameter has one value from the clip's start.

/** `draws` are the draft's from before the callback was read. */
export function noteLateNumbers(
  { syntax }: Closure,
  { asked }: Effects,
  draws: Map<string, number>,
  source: Range,
  reader: Reader,
): void {
  const { draft, code } = reader;
  const drawn = [...draft.draws].flatMap(([label, count]) =>
    count === draws.get(label) ? [] : [count > 1 ? `${label} #${count}` : label],
  );
  for (const label of [...drawn, ...countedIn(code.slice(syntax.from, syntax.to))])
    draft.lateNumbers.set(label, { source, isPose: false });
  for (const label of asked.keys())
    if (isNode(label.replace(/\.\w+$/, ""), reader)) draft.lateNumbers.set(label, { source, isPose: true });
}

const loopsIn = (action: Action): Action[] =>
  action.type === "Repeat" || action.type === "RepeatForever" ? [action] : childrenOf(action).flatMap(loopsIn);

export function reportLateNumbers(tracks: Track[], reader: Reader): void {
  const { draft, params } = reader;
  if (!draft.lateNumbers.size) return;
  const labelsIn = (actions: Action[]): string => {
    const labels = new Set<string | undefined>();
    JSON.stringify(actions, (field, value) => (field === "param" ? void labels.add(params.get(value)?.label) : value));
    return ` ${[...labels].join(" ")} `;
  };
  const actions = tracks.map(({ action }) => action);
  const [all, repeated] = [labelsIn(actions), labelsIn(actions.flatMap(loopsIn))];
  for (const [label, { source, isPose }] of draft.lateNumbers) {
    const word = new RegExp(`(?<![\\w.])${label.replace(/\W/g, "\\$&")}(?![\\w.])`);
    if (isPose && word.test(all))
      reader.guess(
        source,
        `the callback reads ${quote(label)} as it is by then, but the parameter has its value from the start`,
      );
    else if (word.test(repeated))
      reader.guess(source, `in the game each lap has another ${quote(label)}, but here all laps have one`);
  }
}
