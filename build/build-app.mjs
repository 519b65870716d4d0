import react from "@vitejs/plugin-react";
import { build } from "vite";
import { coreSources } from "./core-entries.mjs";
import { fromRoot } from "./tools.mjs";

// Inline styles are how blocks are placed. Nothing may be fetched, so no project can make the editor touch the network.
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self'; base-uri 'none'; form-action 'none'";

/** @type {import("vite").Plugin} */
const contentSecurityPolicy = {
  name: "content-security-policy",
  // The dev server needs inline scripts and a socket.
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
  ],
};

/** @type {import("vite").InlineConfig} */
export const rendererConfig = {
  configFile: false,
  logLevel: "warn",
  root: fromRoot("renderer"),
  publicDir: fromRoot("assets/icon"),
  base: "./",
  plugins: [react(), contentSecurityPolicy],
  resolve: { alias: coreSources },
  build: {
    outDir: fromRoot("dist/renderer"),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "third-party-licenses.md" },
    chunkSizeWarningLimit: 2500,
    rolldownOptions: {
      // React Flow brings a note for React's compiler, which means nothing in a bundle.
      onwarn: (warning, warn) => (warning.code === "MODULE_LEVEL_DIRECTIVE" ? undefined : warn(warning)),
    },
  },
};

export async function buildRenderer() {
  await build(rendererConfig);
}

/** Bundles the main process, and the preload as the one CommonJS file that a sandbox can load. */
export async function buildElectron(outDir = fromRoot("dist/electron")) {
  const parts = /** @type {const} */ ([
    ["electron/main/main.ts", "main.js", "es"],
    ["electron/preload/preload.ts", "preload.cjs", "cjs"],
  ]);
  for (const [entry, entryFileNames, format] of parts) {
    await build({
      configFile: false,
      logLevel: "warn",
      ssr: { noExternal: true, external: ["electron"] },
      resolve: { alias: coreSources },
      build: {
        ssr: fromRoot(entry),
        outDir,
        emptyOutDir: false,
        rolldownOptions: { output: { entryFileNames, format } },
      },
    });
  }
}
