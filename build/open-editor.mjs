import { announce, DEFAULT_PORT, fail, runDesktop } from "./launch.mjs";
import { serve } from "./serve.mjs";

/**
 * Opens the built editor: the desktop app, or else in a browser.
 * @param {import("./launch.mjs").Options} options
 */
export async function openEditor({ browser, open, port, file }) {
  if (!browser && (await runDesktop({ file }))) return;
  const { url } = await serve(port ?? DEFAULT_PORT, { file }).catch((error) =>
    port === undefined
      ? serve(0, { file })
      : fail(`Cannot serve on port ${port}: ${error.code === "EADDRINUSE" ? "it is in use" : error.message}`),
  );
  announce(url, open);
}
