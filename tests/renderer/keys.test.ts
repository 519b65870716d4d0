import { expect, test, vi } from "vitest";
import { SECTIONS } from "../../renderer/src/commands/registry";

vi.mock("../../renderer/src/host/current", () => ({ host: {} }));
vi.hoisted(() => vi.stubGlobal("localStorage", { getItem: () => null }));

test.each([
  ["key", ({ keys = [] }) => keys],
  ["id", ({ id }) => [id]],
])("no two commands share a %s", (_, namesOf) => {
  const names = Object.values(SECTIONS).flat().flatMap(namesOf);
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
