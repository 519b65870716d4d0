import { loadProject } from "@actionline/core";
import { writeCode } from "@actionline/core/code";
import { readCode } from "@actionline/core/read-code";
import { projectWith } from "../core/helpers";

export const LANGUAGES = ["cpp", "lua", "js"];

/** What a text becomes, as a project that has been checked. `action` is its first track's. */
export async function read(text, options = {}) {
  const { clips, nodes, findings, language } = await readCode(text, options);
  const all = [...(options.scene?.nodes ?? []), ...nodes];
  const project = loadProject(JSON.stringify({ format: "actionline", version: 2, nodes: all, clips }));
  const said = (kind) =>
    findings.filter((each) => each.kind === kind).map(({ line, message }) => `${line}: ${message}`);
  const [clip] = project.clips;
  return { project, language, findings, said, clip, action: clip?.tracks[0].action };
}

export const writeAll = (project, engine) => writeCode(loadProject(project), project.clips, engine);

/** The code for tracks as `projectWith` takes them, with its cautions' messages. */
export function write(engine, tracks, more) {
  const { code, cautions } = writeAll(projectWith(tracks, more), engine);
  return {
    code,
    flat: code.replace(/\n\s*/g, " ").replaceAll("( ", "("),
    cautions: cautions.map(({ message }) => message),
  };
}
