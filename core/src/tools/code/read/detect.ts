import type { Language } from "../kept.js";

const SIGNS: Record<Language, RegExp> = {
  cpp: /\w::\w|[\w)\]]->\w|^[ \t]*#[ \t]*(?:include|define)\b|\bnullptr\b|\bauto[ *&]+\w|\d\.\d*f\b/gm,
  lua: /[\w)\]]:\w+ ?[({]|\blocal [\w ,]+[=(]|^[ \t]*end\b|\bthen$|^[ \t]*--|~=|\b(?:transition|self)\.\w/gm,
  js: /\b(?:var|let|const) \w+ ?[=:]|=>|\bthis\.|\bcc\.(?!p[A-Z]|size|rect|vec|exports)[a-z]\w{3,}[(.]|\.(?:runAction|create|start|easing)\(|(?<!actionline\.)\btween\(|\bfunction ?\w* ?\([\w ,]*\) ?\{/g,
};

/** The language that the text shows most signs of. */
export function languageOf(text: string): Language {
  // Comments often quote the same call in another language.
  const code = text.replace(/\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|(?<=^|\s)(--)[ [].*/gm, "$1");
  const score = (language: Language): number => code.match(SIGNS[language])?.length ?? 0;
  return (["js", "cpp", "lua"] as const).reduce((best, each) => (score(each) > score(best) ? each : best));
}
