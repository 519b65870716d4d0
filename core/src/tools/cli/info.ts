import { compileClip } from "../../compile/compile.js";
import { Cast } from "../../model/actor.js";
import { type Machine, machinesOf, signalsOf, transitionsFrom } from "../../model/machine.js";
import {
  type Clip,
  DEFAULT_STAGE,
  frameNamesOf,
  isFont,
  isLooping,
  isSound,
  type Marker,
  type Params,
  type Project,
} from "../../model/project.js";
import { withPlayedClips } from "../authoring/choose.js";
import { eventNames } from "../authoring/declarations.js";
import { version2Features } from "../authoring/versions.js";
import { nodesIn } from "../authoring/walk.js";
import { asJson, asLines, type Command, counted, onlyFile, shortNumber } from "./command.js";
import { inFile, readProject } from "./files.js";

interface ClipInfo {
  name: string;
  /** Null when endless, since JSON has no infinity. */
  duration: number | null;
  /** Only on a clip that loops, whose `duration` is then that of one lap. */
  loop?: true;
  tracks: number;
  params: Params;
  events: string[];
  markers: Marker[];
  /** Only where it has some. `count` is null for a stream, and `mostAlive` where a copy may never end. */
  emits?: { node: string; template: string; count: number | null; mostAlive: number | null }[];
}

interface MachineInfo {
  name: string;
  start: string;
  additive: boolean;
  signals: string[];
  /** `clip` is null for one that shows the rest pose. `to` has the states that it can go to. */
  states: { name: string; clip: string | null; to: string[] }[];
}

interface Info {
  version: number;
  /** Only for version 2: what the file uses of it. */
  uses?: string[];
  stage: { width: number; height: number };
  nodes: string[];
  clips: ClipInfo[];
  /** These two only where the file has some. */
  machines?: MachineInfo[];
  takes?: string[];
  /** `uri` is null for an embedded one. */
  assets: { id: string; kind: "image" | "sound" | "font"; uri: string | null; frames: string[] }[];
}

function clipInfo(project: Project, clip: Clip): ClipInfo {
  const { name, tracks, params = {}, markers = [] } = clip;
  const { duration, emitters } = compileClip(project, clip, new Cast(project.nodes), { params, seed: undefined });
  const emits = emitters.map(({ item, emission: { template, count, living } }) => ({
    node: item.actor.id,
    template: template.id,
    count: count < Infinity ? count : null,
    mostAlive: living || !count ? living : null,
  }));
  return {
    name,
    duration: duration < Infinity ? Number(duration.toFixed(9)) : null,
    ...(isLooping(project, clip) && { loop: true }),
    tracks: tracks.length,
    params,
    events: eventNames(withPlayedClips(project, [name])),
    markers: markers.map((marker) => ({ name: marker.name, time: marker.time })),
    ...(emits.length > 0 && { emits }),
  };
}

function machineInfo(machine: Machine): MachineInfo {
  const { name, start, additive = false, on = {}, states } = machine;
  return {
    name,
    start,
    additive,
    signals: signalsOf([machine]),
    states: states.map((state) => ({
      name: state.name,
      clip: state.clip ?? null,
      to: [...new Set([state, { on }].flatMap(transitionsFrom).map(({ to }) => to))],
    })),
  };
}

function infoOf(project: Project): Info {
  const { version, stage: { width, height } = DEFAULT_STAGE, nodes, clips, assets = [] } = project;
  const machines = machinesOf(project).map(machineInfo);
  const takes = ((version > 1 && project.editor?.takes) || []).map(({ name }) => name);
  return {
    version,
    ...(version > 1 && { uses: version2Features(project) }),
    stage: { width, height },
    nodes: nodesIn(nodes).map(({ id }) => id),
    clips: clips.map((clip) => clipInfo(project, clip)),
    ...(machines.length > 0 && { machines }),
    ...(takes.length > 0 && { takes }),
    assets: assets.map((asset) => ({
      id: asset.id,
      kind: isSound(asset) ? "sound" : version > 1 && isFont(asset) ? "font" : "image",
      uri: asset.uri.startsWith("data:") ? null : asset.uri,
      frames: frameNamesOf(asset),
    })),
  };
}

const listed = (label: string, items: string[]): string[] => (items.length ? [`${label}: ${items.join(", ")}`] : []);

function clipLines({ name, duration, loop, tracks, params, events, markers, emits = [] }: ClipInfo): string[] {
  const values = Object.entries(params).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const times = markers.map((marker) => `${marker.name} at ${shortNumber(marker.time)} s`);
  return [
    `clip ${name}: ${duration === null ? "endless" : `${shortNumber(duration)} s`}${loop ? ", loops" : ""}, ${counted(tracks, "track")}`,
    ...listed("  parameters", values),
    ...listed("  events", events),
    ...listed("  markers", times),
    ...emits.map(
      ({ node, template, count, mostAlive }) =>
        `  ${node} emits ${count ?? "a stream"} of ${template}${mostAlive === null ? "" : `, at most ${mostAlive} alive`}`,
    ),
  ];
}

const machineLines = ({ name, start, additive, signals, states }: MachineInfo): string[] => [
  `machine ${name}: ${counted(states.length, "state")}, starts in ${start}${additive ? ", additive" : ""}`,
  ...listed("  signals", signals),
  ...states.map(
    ({ name: state, clip, to }) =>
      `  state ${state}: ${clip === null ? "no clip" : `clip ${clip}`}${to.length ? `, goes to ${to.join(", ")}` : ""}`,
  ),
];

function infoLines({ version, uses = [], stage, nodes, clips, machines = [], takes = [], assets }: Info): string[] {
  return [
    ...listed(`version ${version}`, uses),
    `stage: ${stage.width} × ${stage.height}`,
    ...listed(counted(nodes.length, "node"), nodes),
    ...clips.flatMap(clipLines),
    ...machines.flatMap(machineLines),
    ...listed(counted(takes.length, "take"), takes),
    ...assets.map(
      ({ id, kind, uri, frames: { length } }) =>
        `${kind} ${id}: ${uri ?? "embedded"}${length > 1 ? `, ${length} frames` : ""}`,
    ),
  ];
}

export const info: Command = {
  usage: "FILE",
  summary: "lists a file's nodes, clips, lengths, parameters, events, machines and assets",
  run(files, { json }) {
    const path = onlyFile(files, "info takes one file");
    const found = inFile(path, () => infoOf(readProject(path)));
    return { output: json ? asJson(found) : asLines(infoLines(found)) };
  },
};
