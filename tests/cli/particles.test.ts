import { emit, moveBy } from "@actionline/core";
import { expect, test } from "vitest";
import { projectWith } from "../core/helpers";
import { workspace } from "./program";

const { run } = workspace({
  "smoke.actionline": projectWith(emit("b", moveBy(1, 0, 100), { each: 0.5 }), { version: 2 }),
});

test("sample lists the living copies, and info the Emits", () => {
  const [{ copies }] = JSON.parse(run("sample", "smoke.actionline", "--at", "3600.25", "--json").stdout);
  expect(copies).toMatchObject({
    a: [
      { index: 7199, y: 75 },
      { index: 7200, y: 25 },
    ],
  });
  expect(run("sample", "smoke.actionline", "--at", "0.25").stdout).toContain("  a, copy 0 of b: x=0 y=25 age=0.25");
  expect(run("info", "smoke.actionline").stdout).toContain("a emits a stream of b, at most 3 alive");
});
