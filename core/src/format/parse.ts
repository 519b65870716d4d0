import { lastOf } from "../model/builtins.js";
import { fail, pastLimit } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";

/** Parses a file's text, with the line and column of a syntax error where the engine gives its position. */
export function parseJson(fileText: string): unknown {
  if (fileText.length > LIMITS.fileCharacters) {
    fail(`the file is ${pastLimit(LIMITS.fileCharacters, "characters")}`);
  }
  const text = fileText.replace(/^\uFEFF/, "");
  try {
    return JSON.parse(text);
  } catch (error) {
    const [cause = "", position] = (error as Error).message.split(/(?: in JSON)? at position (\d+)/);
    const lines = text.slice(0, Number(position ?? 0)).split("\n");
    const place = position ? ` at line ${lines.length}, column ${lastOf(lines)!.length + 1}` : "";
    return fail(text.trim() ? `not valid JSON${place}: ${cause.replace(/\s+/g, " ")}` : "the file is empty");
  }
}
