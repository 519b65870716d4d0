import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";

/** What a game's bundler makes of the named imports from a built entry, minified. */
export async function bundleOf(names, entry = fileURLToPath(import.meta.resolve("@actionline/core"))) {
  const game = {
    name: "game",
    resolveId: (id) => (id === "game" ? id : null),
    load: (id) =>
      id === "game" ? `import { ${names} } from ${JSON.stringify(entry)}; globalThis.game = [${names}];` : null,
  };
  const { output } = await build({
    configFile: false,
    logLevel: "silent",
    plugins: [game],
    build: { write: false, target: "es2022", rolldownOptions: { input: "game" } },
  });
  const { code } = output[0];
  return { code, gzipped: gzipSync(code, { level: 9 }).length };
}
