import { expect, test, vi } from "vitest";
import { memoryOf } from "../../core/src/engines/driver";
import { wholeOf } from "../../core/src/engines/region";
import { Textures } from "../../core/src/engines/textures";
import { View } from "../../core/src/engines/view";

const context2d = new Proxy({ measureText: () => ({ width: 10 }) }, { get: (own, key) => own[key] ?? (() => {}) });

vi.stubGlobal("document", { createElement: () => ({ getContext: () => context2d }) });

/** A view on an engine that only counts. `redraws(fields)` writes to the pose as a clip does, and tells if it was drawn again. */
function viewOf(node) {
  const container = { zoomStep: 0 };
  const picture = { width: 8, height: 8, region: () => wholeOf({ width: 8, height: 8 }) };
  const builder = {
    textures: new Textures(() => ({}), vi.fn()),
    newSprite: (parent) => ({ parent }),
    showQuad: vi.fn(),
    setBox: vi.fn(),
    zoomStepOf: ({ zoomStep }) => zoomStep,
    destroy: vi.fn(),
  };
  const driver = {
    isDestroyed: () => false,
    parentOf: ({ parent }) => parent,
    placement: { drawOrder: { listOf() {} } },
  };
  const shared = {
    driver,
    builder,
    pictures: { get: () => picture },
    shapes: new Map(),
    held: new Set(),
    isTemplate: () => false,
    underMasks: new Set(),
  };
  const view = new View(shared, container, { id: "it", ...node });
  const redraws = (fields) => {
    Object.assign(memoryOf(container).pose, fields);
    view.state.isStale = true;
    builder.showQuad.mockClear();
    view.refresh();
    return builder.showQuad.mock.calls.length > 0;
  };
  expect(redraws({ frame: node.frame ?? null })).toBe(true);
  return { container, redraws };
}

test.each([
  [{ frame: "a" }, { frame: "b" }],
  [{ frame: "a" }, { flipX: true }],
  [{ frame: "a" }, { flipY: true }],
  [{ frame: "a" }, { width: 3 }],
  [{ kind: "rect" }, { height: 3 }],
  [{ frame: "a", fillBy: "health" }, { health: 0.5 }],
  [{ kind: "text", text: "{score}" }, { score: 5 }],
  [{ kind: "text", text: "Old" }, { text: "New" }],
])("%j is drawn again for %j, once", (node, fields) => {
  const { redraws } = viewOf(node);
  expect([redraws(fields), redraws(fields)]).toEqual([true, false]);
});

test.each([{ frame: "a" }, { kind: "ellipse" }, { kind: "text", text: "{score}" }])(
  "%j is not drawn again for its place, its colour or a number that it does not show",
  (node) => {
    expect(viewOf(node).redraws({ x: 5, rotation: 9, r: 0, opacity: 1, other: 0.5 })).toBe(false);
  },
);

test("a text follows the placeholders of its latest SetText", () => {
  const { redraws } = viewOf({ kind: "text", text: "{a}" });
  redraws({ text: "{b}" });
  expect([redraws({ a: 1 }), redraws({ b: 1 })]).toEqual([false, true]);
});

test("a counter is drawn again only when it reads differently", () => {
  const { redraws } = viewOf({ kind: "text", text: "{score}" });
  expect([7.1, 7.2, 7.6].map((score) => redraws({ score }))).toEqual([true, false, true]);
});

test("a zoom draws a round shape again, and not a sprite", () => {
  const views = [viewOf({ kind: "ellipse" }), viewOf({ frame: "a" })];
  for (const { container } of views) container.zoomStep = 2;
  expect(views.map(({ redraws }) => redraws({}))).toEqual([true, false]);
});
