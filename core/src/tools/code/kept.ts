import type { Action } from "../../model/action.js";

export type Language = "cpp" | "lua" | "js";

export const LANGUAGE_NAMES: Record<Language, string> = { cpp: "C++", lua: "Lua", js: "JavaScript" };

/** Pasted source that a block stands for, held in its field `code`. */
export interface KeptCode {
  language: Language;
  source: string;
}

/** The source that a block keeps, if it has any. A file may hold anything in that field. */
export function keptCode(action: Action): KeptCode | undefined {
  // An Animate stands for its source only until it is given frames.
  if (action.type === "Animate" && action.frames.length) return undefined;
  const { language, source } = ((action as { code?: unknown }).code ?? {}) as Partial<KeptCode>;
  const isKept = typeof source === "string" && typeof language === "string" && Object.hasOwn(LANGUAGE_NAMES, language);
  return isKept ? { language, source } : undefined;
}
