import type { Clip, Project } from "../../../model/project.js";
import { unknownName } from "../../../model/suggest.js";
import { identifier, Names } from "../names.js";
import { ZERO } from "./amount.js";
import { Body } from "./body.js";
import { checkClip } from "./cautions.js";
import { cppDialect } from "./cpp.js";
import type { Dialect, Helper } from "./dialect.js";
import { expandTracks } from "./expand.js";
import { History } from "./history.js";
import { type Caution, Job } from "./job.js";
import { JS } from "./js.js";
import { type Code, commentText, layOut } from "./layout.js";
import type { Preset } from "./leaves.js";
import { lower, runsOf, withWorkarounds } from "./lower.js";
import { LUA } from "./lua.js";
import { printPreset, printRuns, printSetup } from "./print.js";
import type { Step } from "./step.js";

/** cocos2d-x C++, Axmol C++, Cocos Lua or cocos2d-js. */
export type Engine = "cpp" | "axmol" | "lua" | "js";

const DIALECTS: Record<Engine, Dialect> = {
  cpp: cppDialect("cocos2d.h", "cocos2d"),
  axmol: cppDialect("axmol.h", "ax"),
  lua: LUA,
  js: JS,
};

/** Lua allows a function 200 variables, and needs some of its registers to work out calls. */
const MOST_LUA_VARIABLES = 190;

function writeFunction(name: string, job: Job, dialect: Dialect, helpers: Set<Helper>): Code[] {
  const tracks = expandTracks(job);
  const block = { type: "Spawn" as const, children: [] };
  const whole: Step = { type: "Spawn", block, node: "", length: ZERO, values: {}, parts: tracks };
  const history = new History(job, whole);
  const presets: Preset[] = [];
  const runs = tracks.map((track) =>
    runsOf(withWorkarounds(lower(track, { job, history, presets, isLooped: false }), job)),
  );
  checkClip(whole, job, history);
  const print = (body: Body): Code[] =>
    body.gather(() => {
      printSetup(runs.flat(), body);
      for (const preset of presets) printPreset(preset, body);
      for (const [index, { target }] of job.clip.tracks.entries()) printRuns(runs[index]!, target, body);
    });
  const trial = new Body(job, dialect, helpers);
  print(trial);
  const body = new Body(job, dialect, helpers, trial.draws);
  const statements = print(body);
  if (dialect.language === "lua" && tracks.length && body.variables > MOST_LUA_VARIABLES) {
    job.refuse(
      tracks.at(-1)!,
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
  if (!Object.hasOwn(DIALECTS, engine)) throw new RangeError(unknownName("engine", engine, Object.keys(DIALECTS)));
  const dialect = DIALECTS[engine];
  const taken = new Names();
  const helpers = new Set<Helper>();
  const jobs = clips.map((clip) => new Job(project, clip, dialect.language));
  const names = clips.map(({ name }) =>
    taken.take(identifier(/^play[A-Z]/.test(name) ? name : `play ${name}`, "play")),
  );
  const functions = jobs.flatMap((job, index) => writeFunction(names[index]!, job, dialect, helpers));
  const sources = [...helpers].sort().map((helper) => dialect.helpers[helper]!);
  return {
    code: layOut(dialect.file(sources, functions, names)),
    cautions: jobs.flatMap((job) => job.cautions),
  };
}
