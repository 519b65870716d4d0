/** An option as `parseArgs` takes it, with its line in the help. */
export interface Flag {
  type: "string" | "boolean";
  multiple?: boolean;
  short?: string;
  /** What the help calls its value, such as NAME. */
  value?: string;
  about: string;
}

export interface Outcome {
  /** For stdout. */
  output?: string;
  /** Lines for stderr. */
  report?: string[];
  /** The exit status is 1. */
  failed?: boolean;
}

/** `Values` are those of its own `flags`. */
export interface Command<Values = object> {
  /** Its arguments, for the help. */
  usage: string;
  summary: string;
  flags?: Record<string, Flag>;
  /** May throw: the message goes to stderr. */
  run(files: string[], values: Values & { json: boolean }): Outcome | Promise<Outcome>;
}

/** A wrong way to call the program, as opposed to a fault in a file. */
export class UsageError extends Error {}

export function onlyFile([path, ...others]: string[], refusal: string): string {
  if (path === undefined || others.length) throw new UsageError(refusal);
  return path;
}

/** A name from a file must not be able to send codes to the terminal, or to forge a line. */
export const printable = (line: string): string => line.replace(/\p{Cc}/gu, "\uFFFD");

export const asLines = (lines: readonly string[]): string => lines.map(printable).join("\n");

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2);

export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`;

export const shortNumber = (value: number): string => `${Number(value.toFixed(6))}`;
