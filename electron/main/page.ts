import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { app, net, protocol } from "electron";

const SCHEME = "app";
const PACKED = `${SCHEME}://editor/`;

/** Where the editor's page is: the build, or the server of `npm run dev`. */
export const pageUrl = (): string => (!app.isPackaged && process.env.ACTIONLINE_DEV_URL) || PACKED;

/** Call before the app is ready. */
export function declareScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

/** Serves the files of `folder`, and nothing outside it. */
export function servePage(folder: string): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const { pathname } = new URL(url);
    const path = join(folder, pathname === "/" ? "index.html" : decodeURIComponent(pathname));
    if (!url.startsWith(PACKED) || !path.startsWith(folder + sep)) return new Response(null, { status: 404 });
    return net.fetch(pathToFileURL(path).href);
  });
}
