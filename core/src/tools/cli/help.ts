import type { Command, Flag } from "./command.js";

export const COMMON_FLAGS = {
  json: { type: "boolean", about: "print JSON" },
  help: { type: "boolean", short: "h", about: "print this" },
} satisfies Record<string, Flag>;

function table(rows: [term: string, about: string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, about]) => `  ${term.padEnd(width)}   ${about}`).join("\n");
}

const flagTable = (flags: Record<string, Flag>): string =>
  table(Object.entries(flags).map(([name, { value, about }]) => [`--${name}${value ? ` ${value}` : ""}`, about]));

export function commandHelp(name: string, { usage, summary, flags }: Command): string {
  return `Usage: actionline ${name} ${usage}\n\nIt ${summary}.\n\n${flagTable({ ...flags, ...COMMON_FLAGS })}`;
}

export function programHelp(commands: (readonly [name: string, command: Command])[]): string {
  return [
    "Usage: actionline COMMAND [ARGUMENTS]",
    table(commands.map(([name, { usage, summary }]) => [`${name} ${usage}`, summary])),
    flagTable({
      json: COMMON_FLAGS.json,
      help: { type: "boolean", about: "print this, or after a command its flags" },
      version: { type: "boolean", about: "print the version" },
    }),
    'A FILE of "-" is standard input. The exit status is 1 for a fault in a file, and 2 for a wrong call.',
  ].join("\n\n");
}
