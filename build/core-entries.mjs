import { fileURLToPath } from "node:url";

/** @param {string} path */
const source = (path) => fileURLToPath(new URL(`../core/src/${path}`, import.meta.url));

/** The public entries of `@actionline/core`, by the name of their built file. */
export const coreEntries = {
  index: source("index.ts"),
  authoring: source("authoring.ts"),
  atlas: source("atlas/index.ts"),
  lint: source("lint/index.ts"),
  scene: source("scene/index.ts"),
  code: source("code/index.ts"),
  "read-code": source("code/read/index.ts"),
};

/** Aliases that let the editor and the tests use core without building it first. */
export const coreSources = Object.entries(coreEntries).map(([name, replacement]) => ({
  find: new RegExp(`^@actionline/core${name === "index" ? "" : `/${name}`}$`),
  replacement,
}));
