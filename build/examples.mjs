import { announce, readOptions } from "./launch.mjs";
import { ensureInstalled, fromRoot } from "./tools.mjs";

const { open, port } = readOptions("npm run examples --");
ensureInstalled();
const { createServer } = await import("vite");
const { coreSources } = await import("./core-entries.mjs");

const server = await createServer({
  configFile: false,
  logLevel: "warn",
  root: fromRoot("docs/examples"),
  publicDir: fromRoot("assets/samples"),
  cacheDir: fromRoot("node_modules/.vite-examples"),
  resolve: { alias: coreSources },
  server: { host: "127.0.0.1", port, strictPort: port !== undefined },
});
await server.listen();
announce(`${server.resolvedUrls?.local[0]}`, open);
