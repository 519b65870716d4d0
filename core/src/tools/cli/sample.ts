import { mustBe, quote } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import type { FullPose } from "../../model/pose.js";
import type { Params, Project } from "../../model/project.js";
import { DEFAULT_POSE } from "../../model/properties.js";
import { createPlayer } from "../../play/player.js";
import { nodesIn } from "../authoring/walk.js";
import { asJson, asLines, type Command, onlyFile, shortNumber, UsageError } from "./command.js";
import { inFile, readProject } from "./files.js";

const MOST_POSES = 500_000;

interface Values {
  clip?: string;
  at?: string[];
  node?: string[];
  param?: string[];
  seed?: string;
}

interface Sample {
  time: number;
  poses: Record<string, FullPose>;
}

/** `Number` alone would take "" for 0 and "0x10" for 16. */
function numberIn(text: string, what: string): number {
  const value = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i.test(text) ? Number(text) : Number.NaN;
  if (Math.abs(value) <= LIMITS.magnitude) return value;
  throw new UsageError(`${what} ${mustBe("a number within ±1e15", text)}`);
}

function timesIn(lists: string[]): number[] {
  return lists
    .flatMap((list) => list.split(","))
    .map((text) => {
      const time = numberIn(text, "each time of --at");
      if (time < 0) throw new UsageError(`each time of --at ${mustBe("0 or more", time)}`);
      return time;
    });
}

/** A value is a number where the parameter's default is one. */
function paramsIn(pairs: string[], defaults: Params = {}): Params {
  const entries = pairs.map((pair) => {
    const [, name, text] = /^(.*?)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined || text === undefined) throw new UsageError(`--param ${mustBe("NAME=VALUE", pair)}`);
    return [name, typeof defaults[name] === "number" ? numberIn(text, `parameter ${quote(name)}`) : text];
  });
  return Object.fromEntries(entries);
}

function samplesOf(project: Project, times: number[], { clip, node, param = [], seed = "0" }: Values): Sample[] {
  const defaults = project.clips.find(({ name }) => name === (clip ?? name))?.params;
  const player = createPlayer(project, { clip, params: paramsIn(param, defaults), seed: numberIn(seed, "--seed") });
  const ids = node ?? nodesIn(project.nodes).map(({ id }) => id);
  if (ids.length * times.length > MOST_POSES) {
    throw new Error(`${ids.length} nodes at ${times.length} times are past the limit of ${MOST_POSES} poses`);
  }
  return times.map((time) => {
    player.seek(time);
    return { time, poses: Object.fromEntries(ids.map((id) => [id, player.pose(id)])) };
  });
}

/** The position, and whatever else differs from the default. */
function poseText(pose: FullPose): string {
  return Object.entries(pose)
    .filter(([field, value]) => field === "x" || field === "y" || value !== DEFAULT_POSE[field as "x"])
    .map(([field, value]) => `${field}=${typeof value === "number" ? shortNumber(value) : JSON.stringify(value)}`)
    .join(" ");
}

const sampleLines = ({ time, poses }: Sample): string[] => [
  `at ${time} s`,
  ...Object.entries(poses).map(([id, pose]) => `  ${id}: ${poseText(pose)}`),
];

export const sample: Command<Values> = {
  usage: "FILE --at TIMES",
  summary: "prints the nodes' poses at some times of a clip",
  flags: {
    at: { type: "string", multiple: true, value: "TIMES", about: "seconds, with commas between them: 0,0.5" },
    clip: { type: "string", value: "NAME", about: "the clip to play; the first if left out" },
    node: { type: "string", multiple: true, value: "ID", about: "only this node; may be repeated" },
    param: { type: "string", multiple: true, value: "NAME=VALUE", about: "sets a parameter; may be repeated" },
    seed: { type: "string", value: "NUMBER", about: "for random numbers and Shake; 0 if left out" },
  },
  run(files, values) {
    const path = onlyFile(files, "sample takes one file");
    if (!values.at) throw new UsageError("sample needs --at, such as --at 0,0.5");
    const times = timesIn(values.at);
    const samples = inFile(path, () => samplesOf(readProject(path), times, values));
    return { output: values.json ? asJson(samples) : asLines(samples.flatMap(sampleLines)) };
  },
};
