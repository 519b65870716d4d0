import * as runtime from "@actionline/core";
import { expect, test } from "vitest";
import { checkTrace } from "./conformance/check-trace.mjs";
import { traces } from "./helpers";

test("every trace is there", () => {
  expect(traces()).toHaveLength(544);
});

test.each(traces())("$name", (trace) => {
  expect(() => checkTrace(runtime, trace)).not.toThrow();
});
