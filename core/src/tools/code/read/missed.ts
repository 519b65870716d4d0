import { LANGUAGE_NAMES } from "../kept.js";
import { ACTION_NAMES } from "./actions.js";
import { KEPT, type Reader } from "./reader.js";
import type { Parsed } from "./syntax.js";

const NAMES = `(?:${ACTION_NAMES.join("|")}|ease\\w+)`;
const SIGNS = String.raw`\brunAction\b|\btween *\(|\b(?:CC)?${NAMES} *(?:::|[:.]) *(?:create|action)|\bcc\.${NAMES} *\(`;
const LUA_SIGNS = String.raw`(?:\btransition\.|:)(?<!function [\w.:]{1,60})(?:(?:move|scale|rotate|fade)(?:To|By|In|Out)|playAnimation(?:Once|Forever)) *[({]`;

const [IN_CLIP, IN_ACTION] = [1, 2];

/** Whatever looks like an action but was not reached, and what was in doubt in the syntax of the rest. */
export function reportMissed({ errors, sections = [] }: Parsed, reader: Reader): void {
  const { covered, report, language, clipRanges } = reader;
  const code = reader.code.slice(0, reader.ownLength);
  const signs = new RegExp(language === "lua" ? `${SIGNS}|${LUA_SIGNS}` : SIGNS, "gi");
  for (const { index: from, 0: found } of code.matchAll(signs)) {
    const end = code.indexOf("\n", from);
    if (!covered[from + found.replace(/\W+$/, "").length - 1])
      reader.skip({ from, to: end < 0 ? code.length : end }, "it could not be read, or is never reached");
  }
  for (const call of reader.pass.unplaced)
    if (!reader.fileAt(call)) reader.skip(call, "no clip has it, as nothing here is sure to run it");
  const places = new Uint8Array(code.length + 1);
  for (const { from, to } of clipRanges) places.fill(IN_CLIP, from, to + 1);
  for (const { from, to } of reader.pass.actionRanges) places.fill(IN_ACTION, from, to + 1);
  const end = code.trimEnd().length;
  const fault = `this is not whole ${LANGUAGE_NAMES[language]}`;
  for (const offset of errors.filter((each) => covered[each] !== KEPT)) {
    const from = Math.min(offset, end);
    if (places[from] === IN_ACTION) report.add("guessed", { from }, `${fault}, so it is read as far as it goes`);
    else if (places[from]) report.add("skipped", { from }, `${fault}, so some of it is passed over`);
  }
  for (const section of clipRanges.length ? sections : []) {
    const matters =
      places[section.from] || /\b(define|const|constexpr|runAction)\b/.test(code.slice(section.from, section.to));
    if (matters && covered[section.from] !== KEPT)
      report.add("guessed", section, "the build decides this test: it is taken to hold");
  }
}
