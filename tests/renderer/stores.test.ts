import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const sources = readdirSync("renderer/src", { recursive: true })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => [path.replaceAll("\\", "/"), readFileSync(`renderer/src/${path}`, "utf8")]);
const filesWith = (pattern) => sources.filter(([, text]) => pattern.test(text)).map(([path]) => path);

test("a store is written only from state/", () => {
  const writers = filesWith(/\buse[A-Z]\w*\.setState\b/);
  expect(writers).toContain("state/view.ts");
  expect(writers.filter((path) => !path.startsWith("state/"))).toEqual([]);
});

test("importing a file subscribes to nothing", () => {
  expect(filesWith(/^(\w+\.subscribe|onFrame|window\.addEventListener)\(/m)).toEqual(["app/main.tsx"]);
});
