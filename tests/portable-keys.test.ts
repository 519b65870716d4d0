import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

// On macOS, Control+v does not paste, Control+a does not select, and Control with a click opens a context menu.
const ONE_PLATFORM = /["'`+](Control|Meta)(Left|Right)?["'`+]/;

test("browser tests press ControlOrMeta, so that they pass on every system", () => {
  const found = ["e2e", "bench"]
    .flatMap((folder) =>
      readdirSync(join(import.meta.dirname, folder), { recursive: true }).map((name) => join(folder, name)),
    )
    .filter((file) => /\.(ts|mjs)$/.test(file))
    .flatMap((file) =>
      readFileSync(join(import.meta.dirname, file), "utf8")
        .split("\n")
        .flatMap((line, index) => (ONE_PLATFORM.test(line) ? [`${file}:${index + 1}: ${line.trim()}`] : [])),
    );
  expect(found).toEqual([]);
});
