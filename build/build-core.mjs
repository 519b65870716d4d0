import { chmod, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { coreEntries } from "./core-entries.mjs";
import { fromRoot, runTool } from "./tools.mjs";

/**
 * Bundles the entries.
 * @param {string} outDir
 */
export async function bundleCore(outDir) {
  await build({
    configFile: false,
    logLevel: "warn",
    // The property list reader has a browser build, which needs a DOM.
    resolve: { conditions: ["import", "default"] },
    build: {
      outDir,
      emptyOutDir: true,
      minify: false,
      license: { fileName: "third-party-licenses.md" },
      target: "es2022",
      lib: { entry: { ...coreEntries, cli: fromRoot("core/src/cli.ts") }, formats: ["es"] },
      rolldownOptions: {
        external: /^node:/,
        // The frame loop reads offsets from another module; as literals they cost neither time nor bytes.
        optimization: { inlineConst: { mode: "all" } },
        output: { chunkFileNames: "chunks/[name].js", topLevelVar: false },
      },
    },
  });
}

/** Builds `core/dist`: the entries, their types and the JSON Schema. */
export async function buildCore() {
  const outDir = fromRoot("core/dist");
  await bundleCore(outDir);
  runTool("tsc", "-p", "core");
  runTool("tsc", "-p", "core/tsconfig.dom.json");
  runTool("tsc", "-p", "core/tsconfig.cli.json");
  await chmod(`${outDir}/cli.js`, 0o755);
  const { jsonSchema } = await import(pathToFileURL(`${outDir}/authoring.js`).href);
  await writeFile(`${outDir}/schema.json`, `${JSON.stringify(jsonSchema(), null, 2)}\n`);
}
