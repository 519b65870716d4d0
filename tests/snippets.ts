import { readFileSync } from "node:fs";
import { loadProject } from "@actionline/core";
import { exportProject } from "@actionline/core/authoring";

/** The snippets of a page in one language. */
export const snippetsIn = (language, page = "docs/games.md") =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, "gms"))].map(
    ([, code]) => code,
  );

export const sampleProject = (name) => loadProject(readFileSync(`assets/samples/${name}.actionline`, "utf8"));

/** The exports that a snippet names, as [file name, text]. */
export const exportsFor = (snippet) =>
  [...snippet.matchAll(/"(([\w-]+)\.json)"/g)].map(([, file, name]) => [file, exportProject(sampleProject(name))]);
