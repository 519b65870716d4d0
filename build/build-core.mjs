import { appendFile, chmod, readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { build, mergeConfig } from "vite";
import { coreEntries, coreSource, coreSources } from "./core-entries.mjs";
import { looseSpreads } from "./loose-spreads.mjs";
import { fromRoot, runTool } from "./tools.mjs";

/** The oldest browsers in which a game runs, by the bundler's names for them. docs/games.md states them. */
export const OLDEST_BROWSERS = { safari: 14, ios: 14, chrome: 91, firefox: 79 };

/** It lowers syntax only. The entries for tools share chunks with those for games, and so share this too. */
const TARGET = Object.entries(OLDEST_BROWSERS).map(([name, version]) => name + version);

/** The engines' modules, and what a script tag calls them. */
const ENGINES = { "pixi.js": "PIXI", phaser: "Phaser", cc: "cc" };

/** The entries in each script-tag bundle. */
const SCRIPTS = {
  actionline: [coreEntries.index],
  "actionline-pixi": [coreEntries.index, coreEntries.pixi],
  "actionline-phaser": [coreEntries.index, coreEntries.phaser],
};

const entry = Object.fromEntries(Object.entries(coreEntries).map(([name, path]) => [name, coreSource(path)]));

/**
 * @param {string} outDir
 * @param {import("vite").InlineConfig} config
 */
function bundle(outDir, config) {
  const common = {
    configFile: false,
    logLevel: "warn",
    plugins: [looseSpreads],
    // The property list reader has a browser build, which needs a DOM.
    resolve: { conditions: ["import", "default"], alias: coreSources },
    build: {
      outDir,
      emptyOutDir: false,
      minify: false,
      reportCompressedSize: false,
      target: TARGET,
      rolldownOptions: {
        external: [/^node:/, ...Object.keys(ENGINES)],
        // The frame loop reads offsets from another module; as literals they cost neither time nor bytes.
        optimization: { inlineConst: { mode: "all" } },
        // The command has a top-level await, which the target lacks and Node has.
        checks: { toleratedTransform: false, bundlerTimings: false },
        // Class fields become plain assignments, and not calls of a helper.
        transform: { assumptions: { setPublicClassFields: true } },
        output: { topLevelVar: false },
      },
    },
  };
  return build(mergeConfig(common, config));
}

/**
 * Bundles the entries and the command as ES modules.
 * @param {string} outDir
 */
export async function bundleCore(outDir) {
  await bundle(outDir, {
    build: {
      emptyOutDir: true,
      license: { fileName: "third-party-licenses.md" },
      lib: { entry: { ...entry, cli: coreSource("tools/cli/index") }, formats: ["es"] },
      rolldownOptions: { output: { chunkFileNames: "chunks/[name].js" } },
    },
  });
}

/**
 * For loaders that cannot require an ES module. An adapter is always required from here, so that it gets the engine
 * that the game required. The other entries may then be ES modules, so it asks for FormatError by the package's name.
 * @param {string} outDir
 */
async function bundleCommonJs(outDir) {
  const { pixi = "", phaser = "", cocos = "", ...others } = entry;
  /** @type {import("vite").Plugin} */
  const sharedError = {
    name: "shared-error",
    enforce: "pre",
    resolveId: (id) => (id.endsWith("/format-error.js") ? { id: "@actionline/core", external: true } : null),
  };
  const parts = [
    { entry: others, chunks: "chunks", plugins: [] },
    { entry: { pixi, phaser, cocos }, chunks: "adapter-chunks", plugins: [sharedError] },
  ];
  for (const { entry, chunks, plugins } of parts) {
    await bundle(`${outDir}/cjs`, {
      plugins,
      build: {
        lib: { entry, formats: ["cjs"] },
        rolldownOptions: { output: { entryFileNames: "[name].cjs", chunkFileNames: `${chunks}/[name].cjs` } },
      },
    });
  }
}

/** @param {string} outDir */
async function bundleScripts(outDir) {
  for (const [name, paths] of Object.entries(SCRIPTS)) {
    const text = paths.map((path) => `export * from ${JSON.stringify(coreSource(path))};`).join("\n");
    const id = coreSource(name);
    await bundle(outDir, {
      plugins: [{ name, resolveId: (each) => (each === id ? id : null), load: (each) => (each === id ? text : null) }],
      build: {
        minify: true,
        lib: { entry: id, name: "Actionline", formats: ["iife"], fileName: () => `${name}.min.js` },
        rolldownOptions: {
          output: { globals: ENGINES, postBanner: "/*! Actionline, MIT licence. See also third-party-licenses.md. */" },
        },
      },
    });
  }
}

/**
 * Bundles the entries in each module format.
 * @param {string} outDir
 */
export async function bundleAllFormats(outDir) {
  await bundleCore(outDir);
  await bundleCommonJs(outDir);
  await bundleScripts(outDir);
}

/**
 * There is one set of declarations, or a class would be two types in a program that both imports and requires it.
 * They are CommonJS, which ES modules can re-export but not the other way round.
 * @param {string} outDir
 */
async function writeTypes(outDir) {
  for (const project of ["tsconfig.json", "tsconfig.dom.json", "tsconfig.cli.json"])
    runTool("tsc", "-p", `core/${project}`);
  await writeFile(`${outDir}/types/package.json`, '{ "type": "commonjs" }\n');
  for (const [name, path] of Object.entries(coreEntries)) {
    await writeFile(`${outDir}/${name}.d.ts`, `export * from "./types/${path}.js";\n`);
    await writeFile(`${outDir}/cjs/${name}.d.cts`, `export * from "../types/${path}.js";\n`);
  }
}

/** Builds `core/dist`: the entries in each module format, their types, the command and the JSON Schema. */
export async function buildCore() {
  const outDir = fromRoot("core/dist");
  await bundleAllFormats(outDir);
  await writeTypes(outDir);
  // The bundler lists the licences of code, but not of the typeface that the adapters load.
  const fontLicence = await readFile(fromRoot("node_modules/@fontsource-variable/inter/LICENSE"), "utf8");
  await appendFile(`${outDir}/third-party-licenses.md`, `\n## Inter (OFL-1.1)\n\n${fontLicence}`);
  await chmod(`${outDir}/cli.js`, 0o755);
  const { jsonSchema } = await import(pathToFileURL(`${outDir}/authoring.js`).href);
  await writeFile(`${outDir}/schema.json`, `${JSON.stringify(jsonSchema(), null, 2)}\n`);
}
