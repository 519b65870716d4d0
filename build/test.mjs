import { ensureInstalled, runTool } from "./tools.mjs";

ensureInstalled();
const { findBrowser } = await import("./browser.mjs");
process.env.ACTIONLINE_BROWSER = findBrowser();
const { findLuajit } = await import("./luajit.mjs");
process.env.ACTIONLINE_LUAJIT = findLuajit();

// Building core also checks its types.
await import("./build.mjs");
runTool("biome", "ci", "--error-on-warnings");
runTool("oxlint", "--type-aware", "core/src", "renderer", "electron", "build", "tests");
for (const project of ["renderer", "electron", "build"]) runTool("tsc", "-p", project);
runTool("vitest", "run");
runTool("playwright", "test");
