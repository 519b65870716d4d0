import { announce, DEFAULT_PORT, fail, readOptions, runDesktop } from "./launch.mjs";
import { ensureInstalled } from "./tools.mjs";

const { browser, open, port } = readOptions();
ensureInstalled();
const { buildElectron, buildRenderer } = await import("./build-app.mjs");
await buildRenderer();
if (!browser) await buildElectron();

if (browser || !(await runDesktop())) {
  const { serve } = await import("./serve.mjs");
  const { url } = await serve(port ?? DEFAULT_PORT).catch((error) =>
    port === undefined
      ? serve(0)
      : fail(`Cannot serve on port ${port}: ${error.code === "EADDRINUSE" ? "it is in use" : error.message}`),
  );
  announce(url, open);
}
