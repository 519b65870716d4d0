import type { Command } from "./command";
import { DESTRUCTIVE, SEARCH_WORDS } from "./search-words";

export const wordsOf = (query: string): string[] => query.toLowerCase().split(/\s+/).filter(Boolean);

export const matches = (words: string[], text: string): boolean =>
  words.every((word) => text.toLowerCase().includes(word));

function says(words: string[], text = ""): boolean {
  const own = text.toLowerCase().split(/[^\p{L}\d]+/u);
  return words.every((word) => own.includes(word));
}

/** "del" may be on its way to DelayTime. */
const LEAST_TYPED = 4;

/** It takes work away, and the query does not say so: "wait" is in "Delete and leave a wait". */
export function isUnasked(words: string[], { label }: Command): boolean {
  const [, verb] = DESTRUCTIVE.find(([start]) => `${label} `.startsWith(`${start} `)) ?? [];
  const isTyped = (part: string): boolean =>
    words.some((word) => word === part || (word.length >= LEAST_TYPED && part.startsWith(word)));
  return !!verb && !verb.split(" ").every(isTyped);
}

export interface Found {
  /** By section, with the best first. */
  sections: [heading: string, commands: Command[]][];
  /** Destructive commands that match loosely. They may only be listed after something else. */
  unasked: Command[];
}

/** An action's name means adding one, or wrapping them if `several` blocks are selected. */
export function findCommands(words: string[], sections: Record<string, Command[]>, several: boolean): Found {
  const query = words.join(" ");
  const named = `${several ? "wrap" : "add"}-${words.join("")}`;
  const otherNames = ({ id }: Command): string[] => (Object.hasOwn(SEARCH_WORDS, id) ? SEARCH_WORDS[id]! : []);
  const rankOf = (command: Command): number => {
    const { id, label, about } = command;
    return [
      id.toLowerCase() === named,
      label.toLowerCase() === query,
      otherNames(command).includes(query),
      says(words, label),
      id.startsWith("add-") && says(words, about),
      query.length > 2 && otherNames(command).some((name) => name.startsWith(query)),
      matches(words, label),
      true,
    ].indexOf(true);
  };
  const isMatch = (command: Command): boolean =>
    command.id !== "search" && matches(words, [command.label, command.about, ...otherNames(command)].join(" "));
  const found = Object.entries(sections).map(([heading, list]): Found["sections"][number] => [
    heading,
    list.filter(isMatch).sort((a, b) => rankOf(a) - rankOf(b)),
  ]);
  const isLoose = (command: Command): boolean => isUnasked(words, command);
  return {
    sections: found
      .map(([heading, list]): Found["sections"][number] => [heading, list.filter((each) => !isLoose(each))])
      .filter(([, list]) => list.length)
      .sort(([, a], [, b]) => rankOf(a[0]!) - rankOf(b[0]!)),
    unasked: found.flatMap(([, list]) => list.filter(isLoose)),
  };
}
