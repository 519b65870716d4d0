import { build } from "vite";

const ENGINES = { cc: "cc", "pixi.js": "PIXI", phaser: "Phaser" };

/** A built entry as one file, without the code for tools that its chunks also hold. As "iife" it defines `game`. */
export async function shippedOf(entry, format = "es") {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "silent",
    build: {
      write: false,
      minify: false,
      target: "esnext",
      lib: { entry, formats: [format], name: "game" },
      rolldownOptions: { external: Object.keys(ENGINES), output: { codeSplitting: false, globals: ENGINES } },
    },
  });
  return output[0].code;
}
