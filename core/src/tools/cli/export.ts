import { quote } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import { machinesOf } from "../../model/machine.js";
import type { Project } from "../../model/project.js";
import { unknownName } from "../../model/suggest.js";
import { chooseClips } from "../authoring/choose.js";
import { exportDeclarations } from "../authoring/declarations.js";
import { exportProject } from "../authoring/save.js";
import { seedNotice } from "../authoring/seed-notice.js";
import type { Engine } from "../code/index.js";
import { asJson, type Command, onlyFile, UsageError } from "./command.js";
import { inFile, readProject, writeOutput } from "./files.js";
import { linkFaults, withLinksEmbedded, withLinksMoved } from "./links.js";

const FORMATS = ["json", "dts", "cpp", "axmol", "lua", "js", "creator"];

interface Values {
  to?: string;
  out?: string;
  clip?: string[];
  embed?: boolean;
}

function jsonOf(project: Project, path: string, { out, embed }: Values): string {
  const moved = out === undefined ? project : withLinksMoved(project, path, out);
  const text = exportProject(embed ? withLinksEmbedded(project, path) : moved);
  if (text.length <= LIMITS.fileCharacters) return text;
  throw new Error(
    `the export would be ${Math.ceil(text.length / 1e6)} MB, past the ${LIMITS.fileCharacters / 1e6} MB that a game can load; ` +
      `${embed ? "leave out --embed, or " : ""}export it from the editor as a folder`,
  );
}

async function exported(path: string, to: string, values: Values): Promise<{ text: string; report?: string[] }> {
  const { clip: names } = values;
  const whole = readProject(path);
  const project = inFile(path, () => (names ? chooseClips(whole, names) : whole));
  const leftOut = machinesOf(whole)
    .filter((machine) => !machinesOf(project).includes(machine))
    .map(({ name }) => `the machine ${quote(name)} is left out, since not all its clips are chosen`);
  if (to === "json") {
    return inFile(path, () => ({
      text: jsonOf(project, path, values),
      report: [...linkFaults(project, path).map(({ message }) => message), seedNotice(project), ...leftOut].flatMap(
        (message) => (message ? `${path}: warning: ${message}` : []),
      ),
    }));
  }
  if (to === "dts") return { text: exportDeclarations(project) };
  const { writeCode } = await import("../code/index.js");
  const clips = project.clips.filter(({ name }) => !names || names.includes(name));
  const { code, cautions } = inFile(path, () => writeCode(project, clips, to as Engine));
  return { text: code, report: [...new Set(cautions.map(({ message }) => `${path}: warning: ${message}`))] };
}

export const exportCommand: Command<Values> = {
  usage: "FILE --to FORMAT",
  summary: "writes the JSON that a game plays, its TypeScript declarations, or engine code",
  flags: {
    to: { type: "string", value: "FORMAT", about: FORMATS.join(", ") },
    out: { type: "string", value: "FILE", about: "where to write; standard output if left out" },
    clip: {
      type: "string",
      multiple: true,
      value: "NAME",
      about: "only this clip, and those it plays; may be repeated",
    },
    embed: { type: "boolean", about: "put linked art, sounds and fonts into the JSON" },
  },
  async run(files, flags) {
    const path = onlyFile(files, "export takes one file");
    const values = { ...flags, out: flags.out === "-" ? undefined : flags.out };
    const { to, out, embed, json } = values;
    if (to === undefined) throw new UsageError(`export needs --to, with one of ${FORMATS.join(", ")}`);
    if (!FORMATS.includes(to)) throw new UsageError(unknownName("format", to, FORMATS));
    if (embed && to !== "json") throw new UsageError("--embed goes only with --to json");
    if (out === "") throw new UsageError("--out needs a file's name");
    const { text, report } = await exported(path, to, values);
    if (out === undefined) return { output: json && to !== "json" ? asJson({ format: to, text }) : text, report };
    writeOutput(out, text, path);
    return { output: json ? asJson({ format: to, file: out }) : "", report };
  },
};
