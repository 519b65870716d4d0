import { defineConfig } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "./build/browser.mjs";

export default defineConfig({
  testDir: "tests/e2e",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: findBrowser(), args: BROWSER_FLAGS },
  },
});
