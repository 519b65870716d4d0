import { fileURLToPath } from "node:url";

/** @param {string} path */
export const coreSource = (path) => fileURLToPath(new URL(`../core/src/${path}.ts`, import.meta.url));

/** The modules behind the public entries of `@actionline/core`, by the name of their built file. */
export const coreEntries = {
  index: "index",
  pixi: "engines/pixi/index",
  phaser: "engines/phaser/index",
  cocos: "engines/cocos/index",
  authoring: "tools/authoring/index",
  atlas: "tools/atlas/index",
  lint: "tools/lint/index",
  code: "tools/code/index",
  "read-code": "tools/code/read/index",
  vite: "tools/vite/index",
};

/** Aliases that let the editor and the tests use core without building it first. `scene` and `fonts` are theirs alone: the package does not export them. */
export const coreSources = Object.entries({ ...coreEntries, scene: "scene/index", fonts: "tools/fonts/index" }).map(
  ([name, path]) => ({
    find: new RegExp(`^@actionline/core${name === "index" ? "" : `/${name}`}$`),
    replacement: coreSource(path),
  }),
);
