#!/usr/bin/env node
import { parseArgs } from "node:util";
import manifest from "../../../package.json" with { type: "json" };
import { unknownName } from "../../model/suggest.js";
import { type Command, type Outcome, printable, UsageError } from "./command.js";
import { COMMON_FLAGS, commandHelp, programHelp } from "./help.js";

/** Each loads when it is called for, so that none waits for another's libraries. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ["validate", async () => (await import("./validate.js")).validate],
  ["info", async () => (await import("./info.js")).info],
  ["sample", async () => (await import("./sample.js")).sample],
  ["export", async () => (await import("./export.js")).exportCommand],
  ["import", async () => (await import("./import.js")).importCommand],
  ["translations", async () => (await import("./translations.js")).translations],
  ["frames", async () => (await import("./frames.js")).frames],
]);

async function runCommand(name: string, args: string[]): Promise<Outcome> {
  const command = await COMMANDS.get(name)!();
  const options = { ...command.flags, ...COMMON_FLAGS };
  const { values: loose, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  if (loose.help) return { output: commandHelp(name, command) };
  const known = Object.keys(options).map((flag) => `--${flag}`);
  const seen = new Set<string>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    if (!known.includes(`--${token.name}`)) throw new UsageError(unknownName("flag", token.rawName, known));
    if (seen.has(token.name)) throw new UsageError(`${token.rawName} is given twice`);
    if (token.value !== undefined && !command.flags?.[token.name]?.multiple) seen.add(token.name);
  }
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  return command.run(positionals, { ...values, json: !!values.json });
}

async function run(name: string | undefined, args: string[]): Promise<Outcome> {
  if (name !== undefined && COMMANDS.has(name)) return runCommand(name, args);
  if (name === "help" && COMMANDS.has(args[0] ?? "")) return runCommand(args[0]!, ["--help"]);
  if (name !== undefined && name !== "help") throw new UsageError(unknownName("command", name, COMMANDS.keys()));
  if (args.includes("--version")) return { output: manifest.version };
  if (!name && !args.includes("--help") && !args.includes("-h")) throw new UsageError("no command given");
  const commands = await Promise.all([...COMMANDS].map(async ([each, load]) => [each, await load()] as const));
  return { output: programHelp(commands) };
}

function complain(lines: readonly string[]): void {
  if (lines.length) process.stderr.write(`${lines.map(printable).join("\n")}\n`);
}

// A reader such as `head` may leave early. That is no failure, but a full disk is.
process.stderr.on("error", () => {});
process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  if (code === "EPIPE") return;
  complain([`actionline: could not write the output: ${message}`]);
  process.exitCode = 1;
});

const args = process.argv.slice(2);
const nameAt = args.findIndex((arg) => !arg.startsWith("-"));
const [name] = nameAt < 0 ? [] : args.splice(nameAt, 1);

try {
  const { output, report = [], failed } = await run(name, args);
  complain(report);
  if (failed) process.exitCode = 1;
  if (output) process.stdout.write(output.endsWith("\n") ? output : `${output}\n`);
} catch (error) {
  const { message, code = "" } = error as NodeJS.ErrnoException;
  const isUsage = error instanceof UsageError || code.startsWith("ERR_PARSE_ARGS");
  const hint = `See "actionline ${COMMANDS.has(name ?? "") ? `${name} ` : ""}--help".`;
  complain([...`actionline: ${message}`.split("\n"), ...(isUsage ? [hint] : [])]);
  process.exitCode = isUsage ? 2 : 1;
}
