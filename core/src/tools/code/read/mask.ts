import type { Language } from "../kept.js";

const STRING = String.raw`"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[\s\S])*'`;
const C_COMMENT = String.raw`//[^\n]*|/\*[\s\S]*?(?:\*/|$)`;

/** A JavaScript pattern, in the places where a `/` cannot be a division. */
const PATTERN = String.raw`/(?<=[(,=:!&|?] {0,9}/)(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,99}\]){1,300}/[a-z]*`;

const PROSE: Record<Language, RegExp> = {
  cpp: new RegExp(String.raw`${C_COMMENT}|\bR"(\w*)\([\s\S]*?(?:\)\1"|$)|\b\d[\w.']*|${STRING}`, "g"),
  js: new RegExp(String.raw`\\.|${C_COMMENT}|${PATTERN}|${STRING}|\`(?:[^\`\\]|\\[\s\S])*\``, "g"),
  lua: new RegExp(String.raw`(?:--)?\[(=*)\[[\s\S]*?(?:\]\1\]|$)|--[^\n]*|${STRING}`, "g"),
};

export const plainText = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/** The variables that masked code counts up or down: `n++`, `n += 2`, `n = n + 1`. */
export const countedIn = (code: string): Set<string> =>
  new Set(
    Array.from(
      code.matchAll(/\b(\w+) *(?:[-+*/]=|\+\+|--)|(?:\+\+|--)(\w+)|\b(\w+) *= *(?:\w+\.)?\3\b/g),
      ([, a, b, c]) => (a ?? b ?? c)!,
    ),
  );

export const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/**
 * The text with its comments blanked and its strings emptied, at the same offsets.
 * Spaces that web pages and chat programs put in are made plain.
 */
export function masked(text: string, language: Language): string {
  return text.replace(/[^\S\n]|[\u200B-\u200D]/g, " ").replace(PROSE[language], (found) => {
    if (/^(--|\/[/*])/.test(found)) return blank(found);
    if (/^[\d\\]/.test(found) || found.length < 2 || (found[0] === "`" && found.includes("${"))) return found;
    return `"${" ".repeat(found.length - 2)}"`;
  });
}
