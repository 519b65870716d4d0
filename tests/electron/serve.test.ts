import { once } from "node:events";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../build/serve.mjs";
import { temporaryFolder } from "./desktop";

async function started(name) {
  const root = await temporaryFolder();
  await mkdir(join(root, "page/assets"), { recursive: true });
  const files = { "page/index.html": "<body>editor</body>", "page/assets/a-1.js": "script", "page/.env": "private" };
  for (const [path, contents] of Object.entries({ ...files, "page-beside.txt": "private", [name]: "private" }))
    await writeFile(join(root, path), contents);
  const { server, url } = await serve(0, { folder: join(root, "page"), file: join(root, name) });
  onTestFinished(() => server.close() && rm(root, { recursive: true }));
  // Unlike fetch, this sends the path as it is written.
  async function get(path, options) {
    const { port } = server.address();
    const [response] = await once(
      request({ host: "127.0.0.1", port, path, agent: false, ...options }).end(),
      "response",
    );
    return [response.statusCode, await text(response)];
  }
  return { server, root, get, start: url.slice(url.lastIndexOf("/")) };
}

test("a script carries a policy of its own, which is the one that a worker runs under", async () => {
  const { server } = await started("hero.actionline");
  const policyOf = async (path) =>
    (await fetch(`http://127.0.0.1:${server.address().port}${path}`, { method: "HEAD" })).headers.get(
      "Content-Security-Policy",
    );
  expect([await policyOf("/assets/a-1.js"), await policyOf("/?a.js")]).toEqual([
    "default-src 'none'",
    "frame-ancestors 'none'",
  ]);
});

test("the server listens on loopback, and serves only the built editor", async () => {
  const { server, get, root } = await started("hero.actionline");
  expect(server.address().address).toBe("127.0.0.1");
  expect(await get("/")).toEqual([200, "<body>editor</body>"]);
  expect(await get("/assets/a-1.js?v=1", { headers: { host: "localhost:8000" } })).toEqual([200, "script"]);

  const beside = ["../", "%2e%2e/", "..%2f", "..\\", "..%5c", "assets/../../", "%252e%252e/", "/../", "../page/../"];
  const paths = [...beside.map((way) => `/${way}page-beside.txt`), encodeURI(`/${root}/hero.actionline`)];
  for (const path of [...paths, "/hero.actionline", "/.env", "/assets", "/%", "/index.html%00", "/index.html::$DATA"])
    expect(await get(path), path).toEqual([404, ""]);
  for (const host of ["rebound.invalid", "localhost.rebound.invalid", "127.0.0.1.rebound.invalid:80", "a@localhost"])
    expect(await get("/", { headers: { host } }), host).toEqual([403, ""]);
  expect(await get("/index.html", { method: "PUT" })).toEqual([405, ""]);
});

test("the file to open is only in the page at the secret address, as data", async () => {
  const name = process.platform === "win32" ? "$& 英雄.actionline" : "<!--<script>$& 英雄.actionline";
  const { get, start, root } = await started(name);
  const data = async () => JSON.parse((await get(start))[1].match(/json">([^<]*)<\/script><\/body>$/)[1]);
  expect(await data()).toEqual({ name, base64: btoa("private") });
  for (const path of ["/", "/?open=", `${start}0`]) expect(await get(path)).toEqual([200, "<body>editor</body>"]);
  expect(await get(start, { headers: { host: "rebound.invalid" } })).toEqual([403, ""]);
  await rm(join(root, name));
  expect((await data()).error).toContain("no such file");
});
