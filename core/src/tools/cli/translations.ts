import { saveProject } from "../authoring/save.js";
import { readTranslations, writeTranslations } from "../authoring/translation-csv.js";
import { textFaults } from "../lint/text-checks.js";
import { asJson, type Command, counted, onlyFile, UsageError } from "./command.js";
import { FileError, readInput, readProject, writeOutput } from "./files.js";
import { withLinksMoved } from "./links.js";

export const translations: Command<{ import?: string; out?: string }> = {
  usage: "FILE",
  summary: "prints a project's texts and their translations as CSV, or takes them from CSV",
  flags: {
    import: { type: "string", value: "CSV", about: "adds this table's translations, and prints the project" },
    out: { type: "string", short: "o", value: "FILE", about: "where to write; with --import it may be the project" },
  },
  async run(files, { import: table, out: named, json }) {
    const path = onlyFile(files, "translations takes one file");
    const out = named === "-" ? undefined : named;
    if (out === "") throw new UsageError("--out needs a file's name");
    const given = readProject(path);
    if (table === undefined) {
      const text = await writeTranslations(given);
      if (out === undefined) return { output: json ? asJson({ format: "csv", text }) : text };
      writeOutput(out, text, path);
      return { output: json ? asJson({ format: "csv", file: out }) : "" };
    }
    const { project, changed, notes } = await readTranslations(given, readInput(table)).catch((error) => {
      throw new FileError(table, error);
    });
    const faults = textFaults(project).flatMap(({ code, message }) => (code === "placeholder" ? [] : message));
    const report = [
      ...[...notes, ...faults].map((note) => `${table}: warning: ${note}`),
      `${table}: ${counted(changed, "translation")} added or changed`,
    ];
    if (out === undefined) return { output: saveProject(project), report };
    writeOutput(out, saveProject(withLinksMoved(project, path, out)), table);
    return { output: json ? asJson({ file: out, changed }) : "", report };
  },
};
