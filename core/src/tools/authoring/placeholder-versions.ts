import type { Fields } from "../../model/actor.js";
import { PLACEHOLDER } from "../../model/placeholder.js";
import type { Project } from "../../model/project.js";
import { DEFAULT_POSE } from "../../model/properties.js";
import { Wording } from "../../model/wording.js";

// Version 1 shows 0 for a placeholder that nothing gives a value, and version 2 leaves it as typed unless it has
// decimals. So the "{coins}" of version 1, which only the game sets, is "{coins:0}" in version 2.

export type Source = "tween" | "param" | undefined;

/** What fills a name in a text of `record`. For a text that is no node's own, any node's number will do. */
export function placeholderSources(project: Project, records: Fields[]): (record: Fields, name: string) => Source {
  const wording = new Wording(project);
  return (record, name) => {
    const isNode = typeof record.id === "string" && !record.type;
    const isNumber = (each: Fields): boolean => (each.type ? each.property === name : typeof each[name] === "number");
    if (!isNode && records.some(isNumber)) return "tween";
    try {
      const source = wording.sourceOf(isNode ? { ...record, id: `${record.id}` } : { id: "" }, DEFAULT_POSE, name);
      return source && ("param" in source ? "param" : "tween");
    } catch {
      // A project need not be valid to be saved, and one with a cycle of clips cannot be walked.
      return "tween";
    }
  };
}

/** A text whose unfilled placeholders mean in `version` what they did in the other. */
export const withUnfilledIn = (version: 1 | 2, text: string, sourceOf: (name: string) => Source): string =>
  text.replace(PLACEHOLDER, (typed, name: string, digit?: string) =>
    digit === (version > 1 ? undefined : "0") && !sourceOf(name) ? `{${name}${version > 1 ? ":0" : ""}}` : typed,
  );

/** Version 1 would show a text otherwise: it has a parameter, or a placeholder that stays as typed. */
export const needsVersion2 = (text: string, sourceOf: (name: string) => Source): boolean =>
  Array.from(text.matchAll(PLACEHOLDER)).some(([, name, digit]) => {
    const source = sourceOf(name!);
    return source === "param" || (!source && digit === undefined);
  });
