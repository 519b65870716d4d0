import { quote } from "../../model/fault.js";
import type { Project } from "../../model/project.js";
import { unknownName } from "../../model/suggest.js";
import { saveProject } from "../authoring/save.js";
import type { Language } from "../code/kept.js";
import { likelyEncoding } from "../code/read/decode.js";
import { languageOf } from "../code/read/detect.js";
import { decodeSource, readCode } from "../code/read/index.js";
import { languageOfFile } from "../code/read/source-files.js";
import { type Command, counted, onlyFile, UsageError } from "./command.js";
import { FileError, inFile, readInput, writeOutput } from "./files.js";
import { importParticles } from "./import-particles.js";
import { readSources } from "./sources.js";

const LANGUAGES: Language[] = ["cpp", "lua", "js"];

function knownEncoding(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new UsageError(`unknown encoding ${quote(name)}; use a name such as utf-8, gbk, big5, shift_jis or euc-kr`);
  }
}

export const importCommand: Command<{ language?: string; encoding?: string; with?: string[]; out?: string }> = {
  usage: "FILE",
  summary: "reads the actions in Cocos source code or a particle .plist, and prints them as a project",
  flags: {
    language: { type: "string", value: "NAME", about: "cpp, lua or js; told from the file if left out" },
    encoding: { type: "string", value: "NAME", about: "such as gbk, big5 or euc-kr; detected if left out" },
    with: {
      type: "string",
      multiple: true,
      value: "PATH",
      about: "another file of the game, or its folder, to follow actions into",
    },
    out: { type: "string", short: "o", value: "FILE", about: "writes the project to this file" },
  },
  async run(files, { language: asked, encoding, with: others = [], out }) {
    const path = onlyFile(files, "import takes one file");
    const saved = (project: Project, report: string[]): { output?: string; report: string[] } => {
      const output = saveProject(project);
      if (out === undefined) return { output, report };
      writeOutput(out, output, path);
      return { report };
    };
    if (asked === undefined && /\.plist$/i.test(path)) {
      const { project, report } = importParticles(path);
      return saved(project, report);
    }
    const chosen = LANGUAGES.find((each) => each === asked);
    if (asked !== undefined && !chosen) throw new UsageError(unknownName("language", asked, LANGUAGES));
    const language = chosen ?? languageOfFile(path);
    const bytes = inFile(path, () => readInput(path));
    const used = encoding === undefined ? inFile(path, () => likelyEncoding(bytes)) : knownEncoding(encoding);
    const text = decodeSource(bytes, { encoding: used });
    const unread: string[] = [];
    const otherFiles = others.flatMap((other) =>
      readSources(other, language ?? languageOf(text), encoding, (message) => unread.push(`skipped: ${message}`)),
    );
    const { clips, nodes, findings } = await readCode(text, { language, version: 2, otherFiles }).catch((error) => {
      throw new FileError(path, error);
    });
    const report = [...unread, ...findings.map(({ line, kind, message }) => `${path}:${line}: ${kind}: ${message}`)];
    const broken = text.split(/\r\n?|\n/).findIndex((line) => line.includes("\uFFFD")) + 1;
    if (broken) report.unshift(`${path}:${broken}: skipped: some bytes are not ${used} text; --encoding names another`);
    else if (encoding === undefined && !used.startsWith("utf"))
      report.unshift(`${path}:1: guessed: the text is in ${used}; --encoding names another`);
    if (!clips.length) {
      const reason = "no actions found: there is no runAction, tween or Cocos action that can be read";
      return { report: [...report, `actionline: ${path}: ${reason}`], failed: true };
    }
    const tracks = clips.reduce((sum, clip) => sum + clip.tracks.length, 0);
    report.push(`${path}: ${counted(tracks, "track")} in ${counted(clips.length, "clip")}`);
    return saved({ format: "actionline", version: 2, nodes, clips }, report);
  },
};
