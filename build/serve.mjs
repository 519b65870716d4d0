import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { fromRoot } from "./tools.mjs";

/**
 * Serves a built editor, and nothing else, on 127.0.0.1.
 * @param {number} port 0 picks a free one
 */
export async function serve(port, folder = fromRoot("dist/renderer")) {
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}
