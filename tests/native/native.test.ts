// The C++ runtime, under the sanitizers, against the traces and against the TypeScript runtime.
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { buildNativeTests, setUpNativeTools } from "../../build/cmake.mjs";
import { finiteActions, runs } from "../core/graphs";
import { traces } from "../core/helpers";
import { expectSame } from "./compare";
import { animatorScripts, plainPlays, playerScripts, reusingPlays, sceneActions, scenePlayers } from "./plays";
import { checkTracesNatively } from "./traces";

// `npm test` has said what is missing, and in CI has failed for it.
const missing = process.env.ACTIONLINE_NATIVE_MISSING ?? setUpNativeTools();

const some = (scripts, count) => fc.sample(scripts, { ...runs(count), unbiased: true });

describe.skipIf(missing)("the C++ runtime", () => {
  beforeAll(buildNativeTests, 600_000);

  test("passes every trace", async () => {
    expect(await checkTracesNatively(traces())).toEqual([]);
  });

  test.each([
    ["players of plain graphs", playerScripts(plainPlays), 200],
    ["players of Clips, Staggers, parameters and ranges", playerScripts(reusingPlays), 100],
    ["players of pins and texts", scenePlayers(sceneActions), 100],
    ["animators of plain graphs", animatorScripts(finiteActions({ depth: 2 })), 80],
    ["animators of pins and texts", animatorScripts(sceneActions), 80],
  ])("sees what TypeScript does, with random calls on %s", async (_, scripts, count) => {
    const seen = await expectSame(some(scripts, count));
    expect(seen.filter(({ length }) => length > 20).length).toBeGreaterThan(seen.length / 2);
  });
});
