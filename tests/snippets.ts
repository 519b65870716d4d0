import { readFileSync } from "node:fs";
import { loadProject } from "@actionline/core";
import { exportProject } from "@actionline/core/authoring";

const page = readFileSync("docs/games.md", "utf8");

/** The snippets of docs/games.md in one language. */
export const snippetsIn = (language) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

export const sampleProject = (name) => loadProject(readFileSync(`assets/samples/${name}.actionline`, "utf8"));

/** The exports that a snippet names, as [file name, text]. */
export const exportsFor = (snippet) =>
  [...snippet.matchAll(/"(([\w-]+)\.json)"/g)].map(([, file, name]) => [file, exportProject(sampleProject(name))]);
