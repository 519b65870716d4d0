import type { Language } from "../kept.js";
import { masked, plainText } from "./mask.js";
import type { SourceFile } from "./options.js";
import { languageOfFile } from "./source-files.js";
import type { OtherFile, Parsed, Syntax } from "./syntax.js";

// A game keeps its Animations and its common actions in a few files. Only those that the text needs are parsed.

/** Of all the files that are parsed. */
const MOST_CHARACTERS = 1_000_000;
/** The text may need a file that needs another. */
const MOST_ROUNDS = 3;

const BRACED_HEAD =
  /\b(?!(?:if|for|while|switch|catch|function)\b)(\w+) *(?:[:=] *(?:function *)?)?\((?:[^;{}()]|\([^;{}()]{0,99}\)){0,400}\)\s*(?:const\s*|=>\s*|:[^{};]{1,60})?\{/g;
const LUA_HEAD = /\bfunction +(?:\w+[.:])*(\w+) *\(|\b(\w+) *= *function\b/g;

const MAKES_MOTION =
  /\b(?:CC)?(?:[a-z]+(?:To|By)|Fade(?:In|Out)|Sequence|Spawn|Repeat\w*|Blink|Animat(?:e|ion)|SpriteFrame\w*|tween) *(?:\(|[:.]+\w)|new(?:Animation|Frames)/i;

export const FILLS_CACHE = /\b(addAnimation|setAnimationCache) *\(/;
const ASKS_CACHE = /\b(getAnimation(Cache)?|animationByName) *\(/;

/** A function that gives an action or an Animation back, and runs none. */
export const givesMotion = (code: string): boolean =>
  /\breturn\b/.test(code) && MAKES_MOTION.test(code) && !/\brunAction\b|\.start *\(/.test(code);

/** Nearly every class has these, so they say nothing without the class. */
export const isCommonName = (name: string): boolean => /^(create|new|init|clone|ctor|reverse|get|make)$/.test(name);

/** The functions of a file that give motion, found without parsing it. */
function offersOf(code: string, language: Language): string[] {
  const heads = [...code.matchAll(language === "lua" ? LUA_HEAD : BRACED_HEAD)];
  return heads.flatMap(({ index, 1: name, 2: assigned }, place) =>
    givesMotion(code.slice(index, heads[place + 1]?.index)) ? [(name ?? assigned)!] : [],
  );
}

const baseName = (path: string): string => path.replace(/^.*[/\\]/s, "");

/** Moves a tree to its place after the text. A node may be in it twice. */
function shift(statements: Syntax[], offset: number): void {
  const parts = new Set<object>([statements]);
  for (const part of parts) {
    if ("from" in part && "to" in part)
      Object.assign(part, { from: Number(part.from) + offset, to: Number(part.to) + offset });
    for (const inner of Object.values(part)) if (inner && typeof inner === "object") parts.add(inner);
  }
}

/** Those of `files` that `own` needs, parsed. `refused` hears of each that cannot be. */
export function neededFiles(
  own: { text: string; code: string },
  files: readonly SourceFile[],
  language: Language,
  parse: (text: string, code: string) => Parsed,
  refused: (name: string, reason: string) => void,
): OtherFile[] {
  const seen = new Set([own.text]);
  let left = files.flatMap(({ name, text: given }) => {
    if (languageOfFile(name) !== language || given.length > MOST_CHARACTERS) return [];
    // A game's folder often has the same file again, in a build.
    const text = plainText(given);
    if (seen.has(text)) return [];
    seen.add(text);
    const code = MAKES_MOTION.test(text) ? masked(text, language) : "";
    return [{ name: baseName(name), text, offers: offersOf(code, language), fillsCache: FILLS_CACHE.test(code) }];
  });
  const needed: OtherFile[] = [];
  let [askers, end] = [[own], own.text.length];
  for (let round = 0; round < MOST_ROUNDS && askers.length; round++) {
    const words = new Set(askers.flatMap(({ code }) => code.match(/\w+/g) ?? []));
    const included = new Set(
      askers.flatMap(({ text }) => Array.from(text.matchAll(/^ *# *include *"(.*)"/gm), ([, path]) => baseName(path!))),
    );
    const asksCache = askers.some(({ code }) => ASKS_CACHE.test(code));
    const wanted = left.filter(
      ({ name, offers, fillsCache }) =>
        included.has(name) ||
        (!round && asksCache && fillsCache) ||
        (!round &&
          offers.some((offer) => words.has(offer) && (!isCommonName(offer) || words.has(name.replace(/\.\w+$/, ""))))),
    );
    left = left.filter((file) => !wanted.includes(file));
    askers = wanted.flatMap(({ name, text }) => {
      try {
        if (end - own.text.length + text.length > MOST_CHARACTERS)
          throw new RangeError(`the other files are past the limit of ${MOST_CHARACTERS} characters`);
        const code = masked(text, language);
        const { statements } = parse(text, code);
        const from = end + 1;
        shift(statements, from);
        end = from + text.length;
        needed.push({ name, text, code, statements, from, to: end, isHeader: included.has(name) });
        return needed.slice(-1);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        refused(name, error.message);
        return [];
      }
    });
  }
  return needed;
}
