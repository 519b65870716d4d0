import { ensureInstalled, runTool } from "./tools.mjs";

ensureInstalled();
const { findBrowser } = await import("./browser.mjs");
process.env.ACTIONLINE_BROWSER = findBrowser();
const { findLuajit } = await import("./luajit.mjs");
process.env.ACTIONLINE_LUAJIT = findLuajit();

const { buildNativeTests, setUpNativeTools } = await import("./cmake.mjs");
const missing = (process.env.ACTIONLINE_NATIVE_MISSING = setUpNativeTools());
if (missing && process.env.CI) (await import("./launch.mjs")).fail(missing);
if (missing) console.warn(`${missing} Its tests are left out.`);
// It compiles while the steps below run, most of which use one core. Its tests build it again, and report a failure.
const nativeBuild = missing ? undefined : buildNativeTests().catch(() => {});

// Building core also checks its types.
await import("./build.mjs");
runTool("biome", "ci", "--error-on-warnings");
runTool("oxlint", "--type-aware", "core/src", "renderer", "electron", "build", "tests");
for (const project of ["renderer", "electron", "build"]) runTool("tsc", "-p", project);
await nativeBuild;
runTool("vitest", "run");
runTool("playwright", "test");
