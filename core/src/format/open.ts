import { FormatError } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import type { Project } from "../model/project.js";
import { checkScene } from "./check-scene.js";
import { loadProject } from "./load.js";

/** Just over the longest text that Chromium or Node can hold, and so over any file that an editor has written. */
export const MOST_PROJECT_BYTES = 540e6;

/** How many characters of a file are in `data:` URIs. */
function embeddedLength(text: string): number {
  let length = 0;
  for (let start = text.indexOf('"data:'); start >= 0; ) {
    const end = text.indexOf('"', start + 1);
    if (end < 0) break;
    length += end - start;
    start = text.indexOf('"data:', end + 1);
  }
  return length;
}

/** The limit keeps a parser from filling the memory with objects. Embedded art makes none, so it need not count. */
function parseLarge(text: string): object {
  if (text.length - embeddedLength(text) > LIMITS.fileCharacters) {
    throw new FormatError("$", `the file is past the limit of ${LIMITS.fileCharacters / 1e6} MB, apart from its art`);
  }
  try {
    return JSON.parse(text.trimStart());
  } catch (error) {
    throw new FormatError("$", `not valid JSON: ${(error as Error).message}`);
  }
}

/**
 * Reads a project as the editor and the command line do: with its looks checked, and with more embedded art than a
 * game's `loadProject` takes.
 * @throws {FormatError} naming the JSON path and the cause.
 */
export function openProject(source: string | object): Project {
  const isLarge = typeof source === "string" && source.length > LIMITS.fileCharacters;
  const project = loadProject(isLarge ? parseLarge(source) : source);
  checkScene(project);
  return project;
}
