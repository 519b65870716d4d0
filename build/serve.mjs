import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import sirv from "sirv";
import { fromRoot } from "./tools.mjs";

/** A web page can point a name of its own at 127.0.0.1. The port may differ, through a tunnel. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** As base64, a larger file would not fit in the text of a page. */
const MOST_FILE_BYTES = 400e6;

const HEADERS = new Map([
  ["Content-Security-Policy", "frame-ancestors 'none'"],
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
]);

/** @param {string} file */
async function launchData(file) {
  const name = basename(file);
  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MOST_FILE_BYTES)
      throw new Error(`it is over ${MOST_FILE_BYTES / 1e6} MB, so open it with File > Open`);
    return { name, base64: await readFile(file, "base64") };
  } catch (error) {
    return { name, error: `${name}: ${error instanceof Error ? error.message : error}` };
  }
}

/**
 * The editor's page, with a file inside it as data.
 * @param {string} folder
 * @param {string} file
 */
async function pageWith(folder, file) {
  const data = JSON.stringify(await launchData(file)).replaceAll("<", "\\u003c");
  const page = await readFile(join(folder, "index.html"), "utf8");
  return page.replace("</body>", () => `<script id="launch-file" type="application/json">${data}</script></body>`);
}

/**
 * Serves a built editor, and nothing else, on 127.0.0.1. With `file`, the address that is returned opens that file.
 * It holds a secret, since every user of the computer can reach the port.
 * @param {number} port 0 picks a free one
 * @param {{ file?: string | undefined, folder?: string }} [options]
 */
export async function serve(port, { file, folder = fromRoot("dist/renderer") } = {}) {
  const start = file === undefined ? "/" : `/?open=${randomUUID()}`;
  const serveBuilt = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeaders(HEADERS);
    /** @param {number} status */
    const refuse = (status) => void response.writeHead(status).end();
    if (!LOOPBACK.test(request.headers.host ?? "")) return refuse(403);
    if (request.method !== "GET" && request.method !== "HEAD") return refuse(405);
    if (file !== undefined && request.url === start) {
      const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
      return void pageWith(folder, file).then(
        (page) => response.writeHead(200, headers).end(page),
        () => refuse(500),
      );
    }
    // The build's names are plain, so nothing with an escape, a backslash or a leading dot is one of them.
    if (!/^(\/|(\/[\w-][\w.-]*)+)(\?|$)/.test(request.url ?? "")) return refuse(404);
    // A worker takes its policy from its own script's response, and not from the page.
    if (/^[^?]*\.js(\?|$)/.test(request.url ?? "")) response.setHeader("Content-Security-Policy", "default-src 'none'");
    serveBuilt(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}${start}` };
}
