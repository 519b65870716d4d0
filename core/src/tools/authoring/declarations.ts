import type { Clip, Project } from "../../model/project.js";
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

/** The text of a TypeScript declaration file with a project's clip, node, event and parameter names. */
export function exportDeclarations(project: Project): string {
  const { clips, nodes } = project;
  const byName = new Map(clips.map((clip) => [clip.name, clip]));
  const params = sorted(byName.keys()).map((name) => `  ${literal(name)}: ${paramsType(byName.get(name)!)};\n`);
  const ids = nodesIn(nodes).map(({ id }) => id);
  const paramNames = clips.flatMap((clip) => Object.keys(clip.params ?? {}));
  return `// Written by Actionline. To change it, export again.

${union("ClipName", byName.keys())}

${union("NodeId", ids)}

${union("EventName", eventNames(clips))}

${union("ParamName", paramNames)}

/** The parameters of each clip. */
export type ClipParams = {
${params.join("")}};

/** With \`loadProject<Names>(json)\`, a misspelt name fails to compile. */
export type Names = {
  node: NodeId;
  event: EventName;
  clips: ClipParams;
  firstClip: ${clips[0] ? literal(clips[0].name) : "never"};
};
`;
}
