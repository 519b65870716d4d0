import type { CopyPose } from "../../model/copies.js";
import { refuse } from "../../model/fault.js";
import type { Take } from "../../model/machine.js";
import type { FullPose } from "../../model/pose.js";
import type { Project } from "../../model/project.js";
import { DEFAULT_POSE } from "../../model/properties.js";
import type { Screen } from "../../model/screen.js";
import { unknownName } from "../../model/suggest.js";
import { TEXT_UNITS, type TextParts } from "../../model/text-parts.js";
import { ParamNames } from "../../play/animator/params.js";
import type { LayerStatus } from "../../play/animator/types.js";
import { createPlayer } from "../../play/player.js";
import { animatorParams, type Replay, replay } from "../authoring/replay.js";
import { actionsIn, nodesIn } from "../authoring/walk.js";
import { asJson, asLines, type Command, onlyFile, shortNumber, UsageError } from "./command.js";
import { inFile, readProject } from "./files.js";
import { inputsIn, numberIn, paramsIn, screenIn, timesIn } from "./sample-inputs.js";

const MOST_POSES = 500_000;

interface Values {
  clip?: string;
  at?: string[];
  node?: string[];
  param?: string[];
  seed?: string;
  screen?: string;
  "safe-area"?: string;
  machines?: boolean;
  send?: string[];
  set?: string[];
  take?: string;
  language?: string;
}

interface Sample {
  time: number;
  layers?: LayerStatus[];
  poses: Record<string, FullPose>;
  /** Only while some are alive: by the id of the node that emitted them. */
  copies?: Record<string, CopyPose[]>;
  /** What the text nodes say, where that is not what is typed. */
  texts?: Record<string, string>;
}

/** What is sampled: a player, or a replay with its layers. */
interface Source
  extends Pick<Replay, "seek" | "pose" | "copies" | "copyBatches" | "text">,
    Partial<Pick<Replay, "layers">> {
  warnings?: string[];
}

/** An object for each text node, in which a Stagger leaves the poses of its parts. */
type Targets = Record<string, { textParts?: TextParts }>;

function targetsOf({ nodes, clips }: Project): Targets {
  if (!actionsIn(clips).some((action) => action.type === "Stagger" && action.over)) return {};
  const texts = nodesIn(nodes).filter(({ kind }) => kind === "text");
  return Object.fromEntries(
    texts.map(({ id, x = 0, y = 0, width, height }) => [id, { x, y, width, height, textParts: {} }]),
  );
}

function playerOf(
  project: Project,
  { clip, param = [], seed = "0", language }: Values,
  targets: Targets,
  screen?: Screen,
): Source {
  const defaults = project.clips.find(({ name }) => name === (clip ?? name))?.params;
  return createPlayer(project, {
    clip,
    targets,
    language,
    params: paramsIn(param, defaults),
    seed: numberIn(seed, "--seed"),
    screen,
  });
}

function takeNamed({ version, editor }: Project, wanted: string): Take {
  const takes = (version > 1 && editor?.takes) || [];
  const names = takes.map(({ name }) => name);
  return takes[names.indexOf(wanted)] ?? refuse(unknownName("take", wanted, names));
}

function replayOf(
  project: Project,
  { clip, param = [], seed = "0", set = [], send = [], take: name, language }: Values,
  targets: Targets,
  screen?: Screen,
): Source {
  const defaults = animatorParams(project);
  const params = paramsIn(param, defaults);
  const names = new ParamNames(project);
  for (const entry of Object.entries(params)) names.check(...entry);
  const take = name === undefined ? undefined : takeNamed(project, name);
  const given = [...(clip === undefined ? [] : [{ time: 0, play: clip }]), ...inputsIn(set, send, defaults)];
  const options = { targets, language, params: { ...take?.params, ...params }, seed: numberIn(seed, "--seed"), screen };
  const { seek, pose, copies, copyBatches, text, layers, skipped } = replay(
    project,
    [...(take?.inputs ?? []), ...given],
    options,
  );
  for (const { input, reason } of skipped) if (given.includes(input)) refuse(reason);
  const warnings = skipped.map(({ input, reason }) => `the take's input at ${input.time} s is skipped: ${reason}`);
  return { seek, pose, copies, copyBatches, text, layers, warnings };
}

const partsOf = (id: string, parts: TextParts = {}): [string, FullPose][] =>
  TEXT_UNITS.flatMap((unit) =>
    (parts[unit] ?? []).map((pose, at): [string, FullPose] => [`${id}.${unit}[${at}]`, { ...pose }]),
  );

function samplesOf(
  project: Project,
  source: Source,
  targets: Targets,
  times: number[],
  node: string[] | undefined,
): Sample[] {
  const ids = node ?? nodesIn(project.nodes).map(({ id }) => id);
  if (ids.length * times.length > MOST_POSES) {
    throw new Error(`${ids.length} nodes at ${times.length} times are past the limit of ${MOST_POSES} poses`);
  }
  const texts = nodesIn(project.nodes).filter(({ id, kind }) => kind === "text" && ids.includes(id));
  const wanted = new Set(ids);
  let room = MOST_POSES - ids.length * times.length;
  return times.map((time) => {
    source.seek(time);
    const batches = source.copyBatches().filter((batch) => batch.count && wanted.has(batch.node));
    for (const { count, actors } of batches) room -= count * actors.length;
    if (room < 0) throw new Error(`the copies at these times are past the limit of ${MOST_POSES} poses`);
    const copies = Object.fromEntries(
      [...new Set(batches.map((batch) => batch.node))].map((id) => [id, source.copies(id)]),
    );
    const poses = Object.fromEntries(
      ids.flatMap((id) => [[id, source.pose(id)], ...partsOf(id, targets[id]?.textParts)]),
    );
    const said = texts.flatMap(({ id, text }) =>
      source.text(id) === (poses[id]!.text ?? text ?? "") ? [] : [[id, source.text(id)]],
    );
    return {
      time,
      ...(source.layers && { layers: source.layers() }),
      poses,
      ...(batches.length && { copies }),
      ...(said.length && { texts: Object.fromEntries(said) }),
    };
  });
}

function layerText({ name, state, clip, time, mix }: LayerStatus): string {
  const notes = [
    state !== undefined && `state ${state}`,
    clip === undefined ? "no clip" : `clip ${clip} at ${shortNumber(time)} s`,
    mix &&
      `${shortNumber(mix.elapsed)} s into a mix of ${shortNumber(mix.length)} s from ${mix.fromState ?? mix.fromClip ?? "rest"}`,
  ];
  return `  layer ${name}: ${notes.filter(Boolean).join(", ")}`;
}

/** The position, and whatever else differs from the default. */
function poseText(pose: FullPose): string {
  return Object.entries(pose)
    .filter(([field, value]) => field === "x" || field === "y" || value !== DEFAULT_POSE[field as "x"])
    .map(([field, value]) => `${field}=${typeof value === "number" ? shortNumber(value) : JSON.stringify(value)}`)
    .join(" ");
}

const sampleLines = ({ time, layers = [], poses, texts = {}, copies = {} }: Sample): string[] => [
  `at ${time} s`,
  ...layers.map(layerText),
  ...Object.entries(poses).map(
    ([id, pose]) => `  ${id}: ${poseText(pose)}${Object.hasOwn(texts, id) ? ` says ${JSON.stringify(texts[id])}` : ""}`,
  ),
  ...Object.entries(copies).flatMap(([id, list]) =>
    list.map(({ index, template, children, ...pose }) => `  ${id}, copy ${index} of ${template}: ${poseText(pose)}`),
  ),
];

export const sample: Command<Values> = {
  usage: "FILE --at TIMES",
  summary: "prints the nodes' poses at some times of a clip, or of the machines",
  flags: {
    at: { type: "string", multiple: true, value: "TIMES", about: "seconds, with commas between them: 0,0.5" },
    clip: { type: "string", value: "NAME", about: "the clip to play; the first if left out" },
    node: { type: "string", multiple: true, value: "ID", about: "only this node; may be repeated" },
    param: { type: "string", multiple: true, value: "NAME=VALUE", about: "sets a parameter; may be repeated" },
    seed: { type: "string", value: "NUMBER", about: "for random numbers and Shake; 0 if left out" },
    screen: { type: "string", value: "WxH", about: "the screen's size, such as 390x844; the stage's if left out" },
    "safe-area": { type: "string", value: "T,R,B,L", about: "its insets from the top, right, bottom and left" },
    language: { type: "string", value: "TAG", about: "the language of the texts, such as de" },
    machines: { type: "boolean", about: "run the machines in place of a clip; each flag below does too" },
    send: { type: "string", multiple: true, value: "TIME:SIGNAL", about: "sends a signal; may be repeated" },
    set: { type: "string", multiple: true, value: "TIME:NAME=VALUE", about: "changes a parameter; may be repeated" },
    take: { type: "string", value: "NAME", about: "replays a take that was recorded in the editor" },
  },
  run(files, values) {
    const path = onlyFile(files, "sample takes one file");
    if (!values.at) throw new UsageError("sample needs --at, such as --at 0,0.5");
    const times = timesIn(values.at);
    const screen = screenIn(values.screen, values["safe-area"]);
    const { machines, send, set, take, node, json } = values;
    return inFile(path, () => {
      const project = readProject(path);
      const targets = targetsOf(project);
      const source = (machines || send || set || take !== undefined ? replayOf : playerOf)(
        project,
        values,
        targets,
        screen,
      );
      const samples = samplesOf(project, source, targets, times, node);
      return {
        output: json ? asJson(samples) : asLines(samples.flatMap(sampleLines)),
        report: source.warnings?.map((warning) => `${path}: warning: ${warning}`),
      };
    });
  },
};
