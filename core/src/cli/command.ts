import { readFileSync, statSync } from "node:fs";
import { LIMITS } from "../model/limits.js";

export interface Command {
  /** Its arguments, for the help. */
  usage: string;
  summary: string;
  /** Gives what to print. */
  run(files: string[], options: { json: boolean }): string;
}

/** A wrong way to call the program, as opposed to a fault in a file. */
export class UsageError extends Error {}

const CAUSES: Record<string, string> = { ENOENT: "there is no such file", EACCES: "it may not be read" };

export function readInput(path: string): Uint8Array {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new Error("it is a folder");
    if (stats.size > LIMITS.fileCharacters)
      throw new Error(`it is past the limit of ${LIMITS.fileCharacters / 1e6} MB`);
    return readFileSync(path);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new Error(`${path}: ${CAUSES[code] ?? message}`);
  }
}
