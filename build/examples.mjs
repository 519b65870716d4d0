import { announce, readOptions } from "./launch.mjs";
import { ensureInstalled, fromRoot } from "./tools.mjs";

const { open, port } = readOptions("npm run examples --");
ensureInstalled();
const { createServer, runnerImport } = await import("vite");
const { coreEntries, coreSource, coreSources } = await import("./core-entries.mjs");
/** @type {{ module: { actionline(): import("vite").Plugin } }} */
const { module: plugin } = await runnerImport(coreSource(coreEntries.vite));

const server = await createServer({
  configFile: false,
  logLevel: "warn",
  root: fromRoot("docs/examples"),
  publicDir: fromRoot("assets/samples"),
  cacheDir: fromRoot("node_modules/.vite-examples"),
  plugins: [plugin.actionline()],
  resolve: { alias: coreSources },
  server: { host: "127.0.0.1", port, strictPort: port !== undefined },
});
await server.listen();
announce(`${server.resolvedUrls?.local[0]}`, open);
