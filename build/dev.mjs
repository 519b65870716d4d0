import { watch } from "node:fs";
import { announce, DEFAULT_PORT, readOptions, runDesktop } from "./launch.mjs";
import { ensureInstalled, fromRoot } from "./tools.mjs";

const { browser, open, port, file } = readOptions("npm run dev --", process.env.INIT_CWD);
ensureInstalled();
const { createServer } = await import("vite");
const { buildElectron, rendererConfig } = await import("./build-app.mjs");

const server = await createServer({
  ...rendererConfig,
  server: { host: "127.0.0.1", port: port ?? DEFAULT_PORT, strictPort: port !== undefined },
});
await server.listen();
const url = `${server.resolvedUrls?.local[0]}`;

/** Runs the desktop app, starting it again whenever its own code changes. False if it cannot run. */
async function developDesktop() {
  /** @type {import("node:child_process").ChildProcess | undefined} */
  let app;
  const watcher = watch(fromRoot("electron"), { recursive: true }, () => app?.kill("SIGKILL"));
  let ran;
  do {
    await buildElectron();
    ran = await runDesktop({ file, environment: { ACTIONLINE_DEV_URL: url }, onStart: (started) => (app = started) });
  } while (ran && app?.killed);
  watcher.close();
  return ran;
}

if (!browser && (await developDesktop())) await server.close();
else {
  announce(url, open);
  if (file) console.log(`In a browser, open ${file} from the editor.`);
}
