import { chmod } from "node:fs/promises";
import { build } from "vite";
import { fromRoot } from "./tools.mjs";

/** Bundles `actionline-editor`. Like the scripts that it is made of, it lies one folder below the package's root. */
export async function buildCommand() {
  const name = "actionline-editor";
  await build({
    configFile: false,
    logLevel: "warn",
    ssr: { noExternal: true },
    build: {
      ssr: fromRoot("build/editor.mjs"),
      outDir: fromRoot("dist"),
      emptyOutDir: false,
      license: { fileName: `${name}-licenses.md` },
      rolldownOptions: { output: { entryFileNames: `${name}.js` } },
    },
  });
  await chmod(fromRoot(`dist/${name}.js`), 0o755);
}
