import { expect, test, vi } from "vitest";
import { create } from "zustand";
import { isolated } from "../../renderer/src/state/isolated";

test("a listener that throws is reported, and the others still hear of the change", () => {
  const [reported, heard] = [[], []];
  vi.stubGlobal("reportError", (error) => reported.push(error.message));
  const store = create(isolated(() => ({ count: 0 })));
  store.subscribe(() => {
    throw new Error("a panel failed");
  });
  store.subscribe(({ count }, before) => heard.push([before.count, count]));
  store.setState({ count: 1 });
  expect([reported, heard]).toEqual([["a panel failed"], [[0, 1]]]);
});
