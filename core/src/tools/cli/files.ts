import { closeSync, existsSync, mkdirSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { decodeText } from "../../format/decode.js";
import { describeFault } from "../../format/describe.js";
import { MOST_PROJECT_BYTES, openProject } from "../../format/open.js";
import { FormatError } from "../../model/fault.js";
import type { Project } from "../../model/project.js";
import { UsageError } from "./command.js";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a part of its path is not a folder",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

/** A fault in a file, or in reaching it. The message begins with the file's name. */
export class FileError extends Error {
  readonly reason: string;

  constructor(path: string, cause: unknown) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const reason = cause instanceof FormatError ? describeFault(cause) : (CAUSES[code] ?? message);
    super(`${path}: ${reason}`, { cause });
    this.reason = reason;
  }
}

/** Runs `work`, whose faults are those of the file at `path`. */
export function inFile<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof FileError || error instanceof UsageError ? error : new FileError(path, error);
  }
}

/** Reads a piece at a time, since a pipe has no size to check first. */
function readAll(descriptor: number): Uint8Array {
  const pieces: Uint8Array[] = [];
  const buffer = Buffer.allocUnsafe(1 << 20);
  for (let total = 0; total <= MOST_PROJECT_BYTES; total += pieces.at(-1)!.length) {
    const length = readWaiting(descriptor, buffer);
    if (!length) return Buffer.concat(pieces);
    pieces.push(Buffer.from(buffer.subarray(0, length)));
  }
  throw new Error(`it is past the limit of ${MOST_PROJECT_BYTES / 1e6} MB`);
}

/** Standard input may be handed over in non-blocking mode, and on Windows a pipe's end is an error. */
function readWaiting(descriptor: number, buffer: Uint8Array): number {
  for (;;) {
    try {
      return readSync(descriptor, buffer);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

/** "-" is standard input. */
export function readInput(path: string): Uint8Array {
  return inFile(path, () => {
    if (path === "-") return readAll(0);
    const descriptor = openSync(path, "r");
    try {
      return readAll(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}

export const readText = (path: string): string => inFile(path, () => decodeText(readInput(path)));

/** Checks all that the editor does when it opens a file. */
export const readProject = (path: string): Project => inFile(path, () => openProject(readText(path)));

/** Node's own `recursive` never returns where a folder exists but can have no others, as in /proc. */
function makeFolder(path: string): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    // Another job of the pipeline may have just made it.
    if (!existsSync(path)) throw error;
  }
}

/** Makes the folders on the way, and never replaces the `source` that the text came from. */
export function writeOutput(path: string, text: string, source: string): void {
  inFile(path, () => {
    const [from, to] = [source, path].map((each) => statSync(each, { throwIfNoEntry: false, bigint: true }));
    if (from?.isFile() && from.dev === to?.dev && from.ino === to.ino) throw new Error("it is the file being read");
    makeFolder(dirname(path));
    writeFileSync(path, text);
  });
}
