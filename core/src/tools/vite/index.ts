// A Vite plugin that shows a saved export in the running game. It imports nothing, not even Vite's types.
import { CHANGED, CLIENT, FAILED, WATCHING } from "./client.js";

declare function setTimeout(work: () => void, milliseconds: number): unknown;
declare function clearTimeout(timer: unknown): void;

/** As much of Vite's development server as the plugin uses. */
interface Server {
  config: { root: string; base: string; publicDir: string; logger: { error(message: string): void } };
  watcher: { on(event: "all", listener: (event: string, file: string) => void): unknown };
  ws: { on(event: string, listener: (data: unknown) => void): void; send(event: string, data: unknown): void };
}

export interface ActionlinePlugin {
  name: string;
  apply: "serve";
  configureServer(server: Server): void;
  resolveId(id: string): string | undefined;
  load(id: string): string | undefined;
  transformIndexHtml(): { tag: string; attrs: Record<string, string>; injectTo: "head-prepend" }[];
  handleHotUpdate(update: { file: string }): never[] | undefined;
}

const CLIENT_ID = "/@actionline/client";

/** An export writes several files, and Vite's watcher drops a file's changes for 50 ms after one that it reports. */
const QUIET_MS = 70;

const withSlashes = (path: string): string => path.replace(/\\/g, "/");

/** The paths under which the server may give out a file. */
function pathsOf({ root, publicDir, base }: Server["config"], file: string): string[] {
  const folders = [root, publicDir].filter(Boolean).map((folder) => `${withSlashes(folder).replace(/\/$/, "")}/`);
  const inside = folders.filter((folder) => file.startsWith(folder)).map((folder) => file.slice(folder.length));
  return [...inside, `@fs/${file.replace(/^\//, "")}`].map((path) => base + path);
}

/** While Vite serves the game, reloads each export that it has loaded when that or its art changes. A build gets nothing. */
export function actionline(): ActionlinePlugin {
  const watched = new Set<unknown>();
  let config: Server["config"];
  return {
    name: "actionline",
    apply: "serve",

    configureServer(server) {
      config = server.config;
      const changed = new Set<string>();
      let timer: unknown;
      server.watcher.on("all", (_event, file) => {
        if (!/\.(json|actionline|png|jpe?g|webp|svg|wav|ogg|mp3|ttf|otf|woff2?)$/i.test(file) && !isWatched(file))
          return;
        for (const path of pathsOf(config, withSlashes(file))) changed.add(path);
        clearTimeout(timer);
        timer = setTimeout(() => {
          server.ws.send(CHANGED, [...changed]);
          changed.clear();
        }, QUIET_MS);
      });
      server.ws.on(WATCHING, (paths) => {
        for (const path of [paths].flat()) watched.add(path);
      });
      // The text holds names from a file, which must not steer the terminal.
      server.ws.on(FAILED, (message) => config.logger.error(`${message}`.replace(/\p{Cc}/gu, " ")));
    },

    resolveId: (id) => (id === CLIENT_ID ? id : undefined),
    load: (id) => (id === CLIENT_ID ? CLIENT : undefined),
    transformIndexHtml: () => [
      { tag: "script", attrs: { type: "module", src: config.base + CLIENT_ID.slice(1) }, injectTo: "head-prepend" },
    ],

    // For a file whose address the game imports, Vite would load the whole page again.
    handleHotUpdate: ({ file }) => (isWatched(file) ? [] : undefined),
  };

  function isWatched(file: string): boolean {
    return pathsOf(config, withSlashes(file)).some((path) => watched.has(path));
  }
}
