import { expect, test } from "./fixtures";

const statesOf = (page) => page.getByRole("region", { name: "States" });
const boxOf = (page, name) => statesOf(page).getByRole("button", { name: new RegExp(`^${name}(:|$)`) });
const dotOf = (page, name) => boxOf(page, name).locator("..").locator(".react-flow__handle");
const choose = (editor, name, label) => editor.inspector.getByLabel(name, { exact: true }).selectOption({ label });

const move = (x) => [{ target: "a", action: { type: "MoveBy", duration: 1, x } }];
const clips = [
  { name: "walk", params: { speed: 1 }, markers: [{ name: "step", time: 0.5 }], tracks: move(10) },
  { name: "run", tracks: move(20) },
];

test("a machine is made by dragging, and undone step by step", async ({ editor, page }) => {
  await editor.open([], { clips });
  await editor.search("New machine");
  const walk = await editor.point(boxOf(page, "walk"));
  await editor.drag(await editor.point(dotOf(page, "walk")), { x: walk.x, y: walk.y + 120 });
  await choose(editor, "Clip", "run");
  await editor.drag(await editor.point(dotOf(page, "Any state")), await editor.point(boxOf(page, "run")));
  await choose(editor, "From", "walk");
  await editor.inspector.getByLabel("Signal", { exact: true }).fill('"go"');
  await editor.keys("Enter");
  await editor.type("Mix", "0.3");
  await choose(editor, "Wait for", "the marker step");
  await choose(editor, "Condition parameter", "speed");
  await editor.type("Condition value", "2");
  await statesOf(page).getByRole("button", { name: "walk to run: clip ends" }).click();
  await editor.drag(await editor.point(page.locator(".state-tip")), walk);

  const go = { to: "run", mix: 0.3, wait: "step", if: expect.objectContaining({ param: "speed", value: 2 }) };
  const states = [
    { name: "walk", clip: "walk", next: "walk", on: { '"go"': go } },
    { name: "run", clip: "run" },
  ];
  expect((await editor.exported()).machines).toEqual([{ name: "machine", start: "walk", states }]);

  const before = await editor.point(boxOf(page, "run"));
  await editor.drag(before, { x: before.x + 200, y: before.y });
  expect((await editor.point(boxOf(page, "run"))).x).toBeGreaterThan(before.x + 100);
  await editor.keys("ControlOrMeta+z");
  await expect.poll(() => editor.point(boxOf(page, "run"))).toEqual(before);
  await editor.keys("ControlOrMeta+z");
  await expect(statesOf(page).getByRole("button", { name: "walk to run: clip ends" })).toBeVisible();
});

test("a button is made and changed from the keyboard, and a warning leads to its state", async ({ editor, page }) => {
  await editor.open([], { clips });
  await editor.keys("ArrowDown");
  await editor.search("four states");
  await expect(boxOf(page, "idle")).toHaveAttribute("aria-current", "true");
  await editor.keys("Shift+T", "ArrowDown");
  await expect(editor.inspector.getByRole("heading", { name: "Any state → disabled" })).toBeVisible();
  await editor.keys("Delete", "y");
  await editor.timeline.getByRole("button", { name: /warning/ }).click();
  await page.getByRole("menuitem", { name: /"disabled".* reached|reach.*"disabled"/ }).click();
  await expect(boxOf(page, "disabled")).toHaveAttribute("aria-pressed", "true");
  await expect(editor.inspector.locator(".inspector-warning")).toHaveCount(1);

  await editor.search("New transition");
  await expect(editor.inspector.getByLabel("To", { exact: true })).toBeFocused();
  await page.keyboard.type("h");
  const { machines, nodes } = await editor.exported();
  expect([machines[0].states[3].next, machines[0].on]).toEqual(["hover", undefined]);
  expect(nodes[0].signals).toEqual({ over: "a.over", out: "a.out", down: "a.down", up: "a.up" });
});
