#!/usr/bin/env node
import { parseArgs } from "node:util";
import { type Command, UsageError } from "./cli/command.js";
import { frames } from "./cli/frames.js";
import { unknownName } from "./model/suggest.js";

const COMMANDS = new Map<string, Command>([["frames", frames]]);

const HELP = [
  "Usage: actionline COMMAND [--json]",
  "",
  ...[...COMMANDS].map(([name, { usage, summary }]) => `  ${name} ${usage}   ${summary}`),
  "",
  "  --json   print JSON",
  "  --help   print this",
].join("\n");

function run(): string {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { json: { type: "boolean" }, help: { type: "boolean", short: "h" } },
  });
  const [name, ...files] = positionals;
  if (values.help) return HELP;
  const command = COMMANDS.get(name ?? "");
  if (!command)
    throw new UsageError(name === undefined ? "no command given" : unknownName("command", name, COMMANDS.keys()));
  return command.run(files, { json: !!values.json });
}

try {
  console.log(run());
} catch (error) {
  const { message, code = "" } = error as NodeJS.ErrnoException;
  const isUsage = error instanceof UsageError || code.startsWith("ERR_PARSE_ARGS");
  console.error(`actionline: ${message}${isUsage ? `\n\n${HELP}` : ""}`);
  process.exitCode = isUsage ? 2 : 1;
}
