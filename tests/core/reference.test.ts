import { expect, test } from "vitest";
import { CASES } from "./conformance/reuse-cases";
import { traceOf } from "./reference/trace";

test("reuse.jsonl is what the reference interpreter shows", async () => {
  const lines = CASES.map((each) => `${JSON.stringify(traceOf(each))}\n`);
  await expect(lines.join("")).toMatchFileSnapshot("conformance/reuse.jsonl");
});
