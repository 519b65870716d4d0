import { defineConfig } from "vitest/config";
import { coreSources } from "./build/core-entries.mjs";

export default defineConfig({
  resolve: { alias: coreSources },
  test: { include: ["tests/**/*.test.ts"], testTimeout: 120_000, maxWorkers: "100%" },
});
