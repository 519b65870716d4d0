import { expect, test } from "vitest";
import { PARTICLE_CASES } from "./conformance/particle-cases";
import { CASES } from "./conformance/reuse-cases";
import { VERSION_2_CASES } from "./conformance/version-2-cases";
import { traceOf } from "./reference/trace";

test.each([
  ["reuse.jsonl", CASES],
  ["version-2.jsonl", VERSION_2_CASES],
  ["particles.jsonl", PARTICLE_CASES],
])("%s is what the reference interpreter shows", async (file, cases) => {
  const lines = cases.map((each) => `${JSON.stringify(traceOf(each))}\n`);
  await expect(lines.join("")).toMatchFileSnapshot(`conformance/${file}`);
});
