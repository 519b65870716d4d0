import type { Json } from "../../model/action.js";
import { machinesOf, signalsOf } from "../../model/machine.js";
import type { Clip, Project } from "../../model/project.js";
import { ParamNames } from "../../play/animator/params.js";
import { actionsIn, nodesIn } from "./walk.js";

/** JSON leaves the line and paragraph separators as they are, but they end a line of TypeScript. */
const literal = (text: string): string =>
  JSON.stringify(text).replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`);

const sorted = (names: Iterable<string>): string[] => [...new Set(names)].sort();

/** One name to a line, so that a diff shows just the ones that changed. */
function union(type: string, names: Iterable<string>): string {
  const lines = sorted(names).map((name) => `\n  | ${literal(name)}`);
  return `export type ${type} =${lines.join("") || " never"};`;
}

function paramsType({ params = {} }: Clip): string {
  const fields = sorted(Object.keys(params)).map((name) => `    ${literal(name)}?: ${typeof params[name]};\n`);
  // The type {} would take any parameter.
  return fields.length ? `{\n${fields.join("")}  }` : "Record<string, never>";
}

/** The events that the clips can send. */
export const eventNames = (clips: readonly Clip[]): string[] =>
  sorted(
    actionsIn(clips).flatMap((action) =>
      action.type === "CallFunc" ? [action.event] : action.type === "Sound" ? ["sound"] : [],
    ),
  );

const anyOf = (types: Iterable<string>): string => sorted(types).join(" | ") || "never";

/** An object type with one field to a line. */
function table(type: string, fields: Map<string, string>, mark = ""): string {
  const lines = sorted(fields.keys()).map((name) => `  ${literal(name)}${mark}: ${fields.get(name)};\n`);
  return `export type ${type} = {${lines.length ? "\n" : ""}${lines.join("")}};`;
}

/** By its shape and not its values, so that a changed number does not change the declarations. */
function dataType(data: Json | undefined): string {
  if (data === null) return "null";
  if (typeof data !== "object") return typeof data;
  if (Array.isArray(data)) return `Array<${anyOf(data.map(dataType))}>`;
  const fields = sorted(Object.keys(data)).map((name) => `${literal(name)}: ${dataType(data[name])}`);
  return fields.length ? `{ ${fields.join("; ")} }` : "Record<string, never>";
}

function eventData(clips: readonly Clip[]): Map<string, string> {
  const types = new Map<string, Set<string>>();
  const add = (event: string, data: Json | undefined): unknown =>
    types.set(event, (types.get(event) ?? new Set<string>()).add(dataType(data)));
  for (const action of actionsIn(clips)) {
    if (action.type === "CallFunc") add(action.event, action.data);
    else if (action.type === "Sound") add("sound", { asset: "", volume: 1 });
  }
  return new Map([...types].map(([event, each]) => [event, anyOf(each)]));
}

const namesIn = (list: { name: string }[] = []): string => anyOf(list.map(({ name }) => literal(name)));

/** The text of a TypeScript declaration file with a project's names, and the types of its parameters and events. */
export function exportDeclarations(project: Project): string {
  const { clips, nodes } = project;
  const byName = new Map(clips.map((clip) => [clip.name, clip]));
  const params = sorted(byName.keys()).map((name) => `  ${literal(name)}: ${paramsType(byName.get(name)!)};\n`);
  const ids = nodesIn(nodes).map(({ id }) => id);
  const machines = machinesOf(project);
  const states = new Map(machines.map((machine) => [machine.name, namesIn(machine.states)]));
  const markers = new Map(clips.map((clip) => [clip.name, namesIn(clip.markers)]));
  const allParams = new Map([...new ParamNames(project).types].map(([name, types]) => [name, anyOf(types)]));
  return `// Written by Actionline. To change it, export again.

${union("ClipName", byName.keys())}

${union("NodeId", ids)}

${union("EventName", eventNames(clips))}

${union("ParamName", allParams.keys())}

/** Each machine is a layer of the animator. */
${union("LayerName", states.keys())}

${union("SignalName", signalsOf(machines))}

/** The states of each machine. */
${table("MachineStates", states)}

/** The markers of each clip. */
${table("ClipMarkers", markers)}

/** The \`data\` of each event. */
${table("EventData", eventData(clips))}

/** The parameters of an animator. */
${allParams.size ? table("AnimatorParams", allParams, "?") : "export type AnimatorParams = Record<string, never>;"}

/** The parameters of each clip. */
export type ClipParams = {
${params.join("")}};

/** With \`loadProject<Names>(json)\`, a misspelt name fails to compile. */
export type Names = {
  node: NodeId;
  event: EventName;
  clips: ClipParams;
  signal: SignalName;
  states: MachineStates;
  markers: ClipMarkers;
  data: EventData;
  params: AnimatorParams;
  firstClip: ${clips[0] ? literal(clips[0].name) : "never"};
};
`;
}
