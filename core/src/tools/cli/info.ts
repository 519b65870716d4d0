import {
  type Clip,
  DEFAULT_STAGE,
  frameNamesOf,
  isLooping,
  isSound,
  type Marker,
  type Params,
  type Project,
} from "../../model/project.js";
import { createPlayer } from "../../play/player.js";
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
}

interface Info {
  version: number;
  /** Only for version 2: what the file uses of it. */
  uses?: string[];
  stage: { width: number; height: number };
  nodes: string[];
  clips: ClipInfo[];
  /** `uri` is null for an embedded one. */
  assets: { id: string; kind: "image" | "sound"; uri: string | null; frames: string[] }[];
}

function clipInfo(project: Project, clip: Clip): ClipInfo {
  const { name, tracks, params = {}, markers = [] } = clip;
  const { duration } = createPlayer(project, { clip: name, loop: false });
  return {
    name,
    duration: duration < Infinity ? Number(duration.toFixed(9)) : null,
    ...(isLooping(project, clip) && { loop: true }),
    tracks: tracks.length,
    params,
    events: eventNames(withPlayedClips(project, [name])),
    markers: markers.map((marker) => ({ name: marker.name, time: marker.time })),
  };
}

function infoOf(project: Project): Info {
  const { version, stage: { width, height } = DEFAULT_STAGE, nodes, clips, assets = [] } = project;
  return {
    version,
    ...(version > 1 && { uses: version2Features(project) }),
    stage: { width, height },
    nodes: nodesIn(nodes).map(({ id }) => id),
    clips: clips.map((clip) => clipInfo(project, clip)),
    assets: assets.map((asset) => ({
      id: asset.id,
      kind: isSound(asset) ? "sound" : "image",
      uri: asset.uri.startsWith("data:") ? null : asset.uri,
      frames: frameNamesOf(asset),
    })),
  };
}

const listed = (label: string, items: string[]): string[] => (items.length ? [`${label}: ${items.join(", ")}`] : []);

function clipLines({ name, duration, loop, tracks, params, events, markers }: ClipInfo): string[] {
  const values = Object.entries(params).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const times = markers.map((marker) => `${marker.name} at ${shortNumber(marker.time)} s`);
  return [
    `clip ${name}: ${duration === null ? "endless" : `${shortNumber(duration)} s`}${loop ? ", loops" : ""}, ${counted(tracks, "track")}`,
    ...listed("  parameters", values),
    ...listed("  events", events),
    ...listed("  markers", times),
  ];
}

function infoLines({ version, uses = [], stage, nodes, clips, assets }: Info): string[] {
  return [
    ...listed(`version ${version}`, uses),
    `stage: ${stage.width} × ${stage.height}`,
    ...listed(counted(nodes.length, "node"), nodes),
    ...clips.flatMap(clipLines),
    ...assets.map(
      ({ id, kind, uri, frames: { length } }) =>
        `${kind} ${id}: ${uri ?? "embedded"}${length > 1 ? `, ${length} frames` : ""}`,
    ),
  ];
}

export const info: Command = {
  usage: "FILE",
  summary: "lists a file's nodes, clips, lengths, parameters, events and assets",
  run(files, { json }) {
    const path = onlyFile(files, "info takes one file");
    const found = inFile(path, () => infoOf(readProject(path)));
    return { output: json ? asJson(found) : asLines(infoLines(found)) };
  },
};
