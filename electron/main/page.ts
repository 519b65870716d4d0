import { readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { app, type Event, protocol, session } from "electron";
import { extensionOf, IMAGE_TYPES } from "../bridge/files";

const SCHEME = "app";
const PACKED = `${SCHEME}://editor/`;
const CLIPBOARD = ["clipboard-read", "clipboard-sanitized-write"];

const MIME_TYPES = new Map([
  ...IMAGE_TYPES,
  ["html", "text/html; charset=utf-8"],
  ["js", "text/javascript"],
  ["css", "text/css"],
  ["woff2", "font/woff2"],
  ["wasm", "application/wasm"],
]);

/** A path inside `dist`. */
export const builtPath = (path: string): string => join(fileURLToPath(import.meta.url), "../..", path);

/** The installers keep it beside the app's archive, into which the About box of Linux cannot see. */
export const ICON = builtPath("renderer/icon.png").replace(/app\.asar(?=.dist.renderer.icon\.png$)/, "$&.unpacked");

/** Where the editor's page is: the build, or the server of `npm run dev`. */
export const pageUrl = (): string => (!app.isPackaged && process.env.ACTIONLINE_DEV_URL) || PACKED;

/** Call before the app is ready. */
export function declareScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

async function respond(url: string): Promise<Response> {
  const folder = builtPath("renderer");
  const { pathname } = new URL(url);
  const path = join(folder, pathname === "/" ? "index.html" : decodeURIComponent(pathname));
  if (!url.startsWith(PACKED) || !path.startsWith(folder + sep)) throw new Error("Not a file of the editor");
  const type = MIME_TYPES.get(extensionOf(path)) ?? "application/octet-stream";
  const headers = new Headers({ "Content-Type": type, "X-Content-Type-Options": "nosniff" });
  // A worker takes its policy from its own script's response, and not from the page.
  if (extensionOf(path) === "js") headers.set("Content-Security-Policy", "default-src 'none'");
  return new Response(await readFile(path), { headers });
}

/** Serves the built editor, and nothing outside it. */
export function servePage(): void {
  protocol.handle(SCHEME, ({ url }) => respond(url).catch(() => new Response(null, { status: 404 })));
}

function stayOnPage(event: Event<{ url: string }>): void {
  // The dev server reloads the page by navigating to it.
  if (pageUrl() === PACKED || event.url !== pageUrl()) event.preventDefault();
}

/** Behind the page's own policy: no request leaves it, it goes nowhere else, and it gets only the clipboard. */
export function confinePage(): void {
  const { defaultSession } = session;
  const own = [pageUrl(), pageUrl().replace(/^http/, "ws"), "data:", "blob:", "devtools:"];
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !own.some((start) => url.startsWith(start)) }),
  );
  defaultSession.setPermissionRequestHandler((_page, permission, allow) => allow(CLIPBOARD.includes(permission)));
  defaultSession.setPermissionCheckHandler((_page, permission) => CLIPBOARD.includes(permission));
  defaultSession.on("will-download", (event) => event.preventDefault());
  app.on("web-contents-created", (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
    contents.on("will-attach-webview", (event) => event.preventDefault());
    contents.on("will-navigate", stayOnPage).on("will-frame-navigate", stayOnPage);
  });
}
