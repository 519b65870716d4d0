import { describeFault } from "../../format/describe.js";
import { openProject } from "../../format/open.js";
import { FormatError, isNested, quote } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import type { Project, SceneNode } from "../../model/project.js";
import { renamedInVersion2 } from "../authoring/versions.js";
import { lintClip, lintMachines, lintNodes, lintTexts, type MachineWarning, type Warning } from "../lint/index.js";
import { asJson, asLines, type Command, counted, UsageError } from "./command.js";
import { FileError, readText } from "./files.js";
import { fontsOf } from "./fonts.js";
import { type LinkFault, linkFaults } from "./links.js";

interface Finding {
  /** A JSON path; "$" is the whole file. */
  path: string;
  message: string;
}

interface Verdict {
  file: string;
  valid: boolean;
  errors: Finding[];
  warnings: (Finding & { code: Warning["code"] | MachineWarning["code"] | LinkFault["code"] | "too-large" })[];
  /** Never fails a file, since one that passed before version 2 must still pass. */
  note?: string;
}

/** The JSON path of every action, and of every node by its id. */
function pathsIn({ nodes, clips }: Project): Map<unknown, string> {
  const paths = new Map<unknown, string>();
  const visitNodes = (list: SceneNode[], path: string): void =>
    list.forEach(({ id, children = [] }, index) => {
      paths.set(id, `${path}[${index}]`);
      visitNodes(children, `${path}[${index}].children`);
    });
  const visit = (value: unknown, path: string): void => {
    if (!isNested(value)) return;
    paths.set(value, path);
    const isList = Array.isArray(value);
    for (const [key, inner] of Object.entries(value)) visit(inner, isList ? `${path}[${key}]` : `${path}.${key}`);
  };
  visitNodes(nodes, "$.nodes");
  visit(clips, "$.clips");
  return paths;
}

function machineFindings(project: Project): Verdict["warnings"] {
  const found = lintMachines(project);
  const paths = found.length ? pathsIn(project) : undefined;
  return found.map(({ code, message, machine, state, node }) => {
    if (machine === undefined) return { code, path: `${paths!.get(node)}.signals`, message };
    const index = project.machines!.findIndex(({ name }) => name === machine);
    const place = project.machines![index]!.states.findIndex(({ name }) => name === state);
    return { code, path: `$.machines[${index}]${place < 0 ? "" : `.states[${place}]`}`, message };
  });
}

const TOO_LARGE = {
  code: "too-large",
  path: "$",
  message: `it is past the ${LIMITS.fileCharacters / 1e6} MB that a game can load; export it from the editor as a folder`,
} as const;

/** For whoever wrote `"loop": true` by hand, and left the version at 1. */
function noteOf(project: Project): Pick<Verdict, "note"> {
  const names = project.version > 1 ? [] : [...renamedInVersion2(project).keys()];
  const list = names.map((name) => quote(name)).join(", ");
  if (!list) return {};
  return { note: `version 1 treats ${list} as the game's own data; for the meaning in version 2, write "version": 2` };
}

async function remarksOn(file: string): Promise<Pick<Verdict, "warnings" | "note">> {
  const text = readText(file);
  const project = openProject(text);
  const [fonts, fontFaults] = await fontsOf(project, file);
  const links = linkFaults(project, file);
  const found = [
    ...lintTexts(project, fonts),
    ...lintNodes(project),
    ...project.clips.flatMap(({ name }) => lintClip(project, name)),
  ];
  const paths = found.length ? pathsIn(project) : undefined;
  const placed = found.map(({ code, action, node, message }) => ({
    code,
    path: paths!.get(action ?? node) ?? "$",
    message,
  }));
  // A clip that others play is checked again with each of them.
  const warnings = [
    ...new Map(placed.map((warning) => [JSON.stringify(warning), warning])).values(),
    ...machineFindings(project),
    ...links,
    ...fontFaults.filter((fault) => !links.some(({ path }) => path === fault.path)),
    ...(text.length > LIMITS.fileCharacters ? [TOO_LARGE] : []),
  ];
  return { warnings, ...noteOf(project) };
}

async function verdictOn(file: string): Promise<Verdict> {
  try {
    return { file, valid: true, errors: [], ...(await remarksOn(file)) };
  } catch (error) {
    const { cause, reason } = error instanceof FileError ? error : new FileError(file, error);
    const finding =
      cause instanceof FormatError ? { path: cause.path, message: cause.reason } : { path: "$", message: reason };
    return { file, valid: false, errors: [finding], warnings: [] };
  }
}

const reportLine = (file: string, level: string, { path, message }: Finding): string =>
  `${file}: ${level}: ${describeFault({ path, reason: message })}`;

export const validate: Command<{ strict?: boolean }> = {
  usage: "FILE…",
  summary: "checks projects or exports for errors and warnings",
  flags: { strict: { type: "boolean", about: "fail on warnings too" } },
  async run(files, { json, strict }) {
    if (!files.length) throw new UsageError("validate takes at least one file");
    const verdicts: Verdict[] = [];
    for (const file of files) verdicts.push(await verdictOn(file));
    const report = verdicts.flatMap(({ file, errors, warnings, note }) => [
      ...errors.map((error) => reportLine(file, "error", error)),
      ...(json && !strict ? [] : warnings).map((each) => `${reportLine(file, "warning", each)} [${each.code}]`),
      ...(note && !json ? [`${file}: note: ${note}`] : []),
    ]);
    const passed = verdicts.flatMap(({ file, valid, warnings: { length } }) =>
      valid && !(strict && length) ? `${file}: valid${length ? `, with ${counted(length, "warning")}` : ""}` : [],
    );
    return {
      output: json ? asJson(verdicts) : asLines(passed),
      report,
      failed: passed.length < verdicts.length,
    };
  },
};
