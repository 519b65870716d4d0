import type { Clip, Project } from "../../../model/project.js";
import { unknownName } from "../../../model/suggest.js";
import { inNewestVersion, renamedInVersion2 } from "../../authoring/versions.js";
import { identifier, Names } from "../names.js";
import { Body } from "./body.js";
import { cppDialect } from "./cpp.js";
import { tweenPrinter } from "./creator/print.js";
import { CREATOR } from "./creator/syntax.js";
import type { Syntax } from "./dialect.js";
import { type Caution, Job } from "./job.js";
import { JS } from "./js.js";
import { type Code, commentText, layOut } from "./layout.js";
import { LUA } from "./lua.js";
import { type Plan, planOf } from "./plan.js";
import { actionPrinter } from "./print.js";
import { printChoice } from "./print-choice.js";

/** cocos2d-x C++, Axmol C++, Cocos Lua, cocos2d-js, or the tweens of Cocos Creator 3 in TypeScript. */
export type Engine = "cpp" | "axmol" | "lua" | "js" | "creator";

type Printer<Spelling extends Syntax> = (plan: Plan, job: Job) => (body: Body<Spelling>) => void;

interface Writer {
  syntax: Syntax;
  writeFunction(name: string, job: Job, helpers: Set<string>): Code[];
}

const writer = <Spelling extends Syntax>(syntax: Spelling, printer: Printer<Spelling>): Writer => ({
  syntax,
  writeFunction: (name, job, helpers) => writeFunction(name, job, syntax, printer, helpers),
});

const WRITERS: Record<Engine, Writer> = {
  cpp: writer(cppDialect("cocos2d.h", "cocos2d"), actionPrinter),
  axmol: writer(cppDialect("axmol.h", "ax"), actionPrinter),
  lua: writer(LUA, actionPrinter),
  js: writer(JS, actionPrinter),
  creator: writer(CREATOR, tweenPrinter),
};

/** Lua allows a function 200 variables, and needs some of its registers to work out calls. */
const MOST_LUA_VARIABLES = 190;

function writeFunction<Spelling extends Syntax>(
  name: string,
  job: Job,
  dialect: Spelling,
  printer: Printer<Spelling>,
  helpers: Set<string>,
): Code[] {
  const ways = job.decisions.explore(() => printer(planOf(job), job));
  const trial = new Body(job, dialect, helpers);
  printChoice(ways, trial);
  const body = new Body(job, dialect, helpers, trial);
  const statements = printChoice(ways, body);
  const last = job.clip.tracks.at(-1);
  if (dialect.language === "lua" && last && body.variables > MOST_LUA_VARIABLES) {
    job.refuse(
      { block: last.action, node: last.target },
      `the clip needs ${body.variables} variables, more than a Lua function can have. Split the clip`,
    );
  }
  const comments = [
    `Plays the clip ${JSON.stringify(job.clip.name)}.`,
    ...new Set(job.cautions.map(({ message }) => `Caution: ${message}.`)),
  ];
  return [
    "",
    ...comments.map((text) => `${dialect.comment} ${commentText(text)}`),
    ...dialect.define(body.signature(name), [...body.opening, ...statements]),
  ];
}

/** The sources of some helpers, and of those that they call. */
function sourcesOf(names: Set<string>, { helpers }: Syntax): string[] {
  const all = new Set(names);
  for (const name of all) {
    for (const [, callee] of helpers[name]!.matchAll(/(?<![.:\w])(\w+)\(/g))
      if (Object.hasOwn(helpers, callee!)) all.add(callee!);
  }
  return [...all].sort().map((name) => helpers[name]!);
}

/**
 * One source file with a function for each of `clips`, which takes the clip's nodes and parameters and runs its tracks.
 * The project, with those clips, must be one that `loadProject` accepts.
 * @throws {CodeError} naming a block that the engine has no way to play.
 */
export function writeCode(
  project: Project,
  clips: readonly Clip[],
  engine: Engine,
): { code: string; cautions: Caution[] } {
  if (!Object.hasOwn(WRITERS, engine)) throw new RangeError(unknownName("engine", engine, Object.keys(WRITERS)));
  const { syntax, writeFunction } = WRITERS[engine];
  const taken = new Names();
  const helpers = new Set<string>();
  // A clip to be written need not be among the project's, as when it is some selected blocks.
  const whole = inNewestVersion({ ...project, clips: [...project.clips, ...clips] });
  const formerNames = new Map([...renamedInVersion2(whole)].map(([former, now]) => [now, former]));
  const jobs = whole.clips
    .slice(project.clips.length)
    .map((clip) => new Job(whole, clip, syntax.language, engine === "creator", formerNames));
  const names = clips.map(({ name }) =>
    taken.take(identifier(/^play[A-Z]/.test(name) ? name : `play ${name}`, "play")),
  );
  const functions = jobs.flatMap((job, index) => writeFunction(names[index]!, job, helpers));
  const sources = sourcesOf(helpers, syntax);
  return {
    code: layOut(syntax.file(sources, functions, names)),
    cautions: jobs.flatMap((job) => job.cautions),
  };
}
