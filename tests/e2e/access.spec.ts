import { rotateTo, sequence } from "@actionline/core";
import axe from "axe-core";
import { expect, test } from "./fixtures";

async function seriousViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
    );
}

test("axe finds no serious violation", async ({ editor, page }) => {
  await editor.seek(1);
  const states = [
    () => editor.timeline.getByRole("button", { name: "slime", exact: true }).click(),
    () => editor.click(editor.block("Animate")),
    async () => {
      await editor.click(editor.block("JumpBy"));
      await editor.inspector.getByRole("button", { name: /^Ease/ }).click();
    },
    () => editor.click(editor.block("JumpBy"), 0.5, 0.5, { button: "right" }),
    () => page.getByRole("menuitem", { name: "Edit" }).click(),
    () => editor.keys("ControlOrMeta+k"),
    () => editor.keys("?"),
    () => editor.search("Welcome"),
    () => editor.keys("ControlOrMeta+Shift+E"),
    () => editor.search("Export GIF"),
    async () => {
      await editor.search("sample Reward");
      await editor.keys("End");
      await editor.search("Clip shine prize");
    },
    () => editor.open(sequence(rotateTo(1, 360), { ...rotateTo(1, 0), disabled: true }, sequence())),
    () => editor.timeline.getByRole("button", { name: "1 warning" }).click(),
    () => editor.keys("ControlOrMeta+n"),
    () => editor.keys("y"),
    async () => {
      await editor.search("sample Button");
      await page.getByRole("button", { name: /^hover to pressed/ }).click();
    },
    () => page.getByRole("button", { name: /^pressed:/ }).click(),
    () => page.getByRole("button", { name: "Any state", exact: true }).click(),
  ];
  for (const enter of states) {
    await enter();
    await editor.settle();
    expect(await seriousViolations(page), `${enter}`).toEqual([]);
    await editor.keys("Escape");
    await editor.settle();
  }
});

test("an animation can be made from the keyboard alone", async ({ editor, page }) => {
  await editor.keys("ControlOrMeta+n");
  await expect(page).toHaveTitle(/^Untitled/);
  await editor.search("moveby");
  await editor.keys("i");
  await page.keyboard.type("1");
  await editor.keys("Enter");
  await expect(editor.field("Duration")).not.toBeFocused();
  await editor.keys("End");
  await editor.search("repeat");
  await editor.search("rotateby");
  await editor.keys("ArrowUp", "ArrowUp", "ControlOrMeta+d");
  expect(await editor.tracks()).toEqual(["box: Sequence[MoveBy 1, MoveBy 1, Repeat×3[RotateBy 0.5]]"]);
});

test("every stop of Tab shows the focus", async ({ editor, page }) => {
  await editor.seek(1);
  await editor.click(editor.block("JumpBy"));
  const stops = new Set();
  for (let i = 0; i < 230; i++) {
    await editor.keys("Tab");
    const { name, shown } = await page.evaluate(() => {
      const focused = document.activeElement;
      const active = document.getElementById(focused.getAttribute("aria-activedescendant")) ?? focused;
      return {
        name: focused.ariaLabel ?? focused.textContent,
        shown: focused === document.body || getComputedStyle(active).outlineStyle !== "none",
      };
    });
    expect(shown, name).toBe(true);
    stops.add(name);
  }
  expect([...stops]).toEqual(
    expect.arrayContaining([
      "MoveBy",
      "Duration",
      "Blocks of this clip",
      "Mute slime",
      "Timeline height",
      "Marker catch",
    ]),
  );
});

test("panels resize, remember their sizes, and fit 1280 × 720", async ({ editor, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await editor.settle();
  for (const name of ["Export JSON", "Fit", "Add a node"])
    await expect(page.getByRole("button", { name, exact: true })).toBeInViewport({ ratio: 1 });
  const height = async () => Math.round((await editor.timeline.boundingBox()).height);
  const before = await height();
  const from = await editor.point(page.getByRole("separator", { name: "Timeline height" }));
  await editor.drag(from, { x: from.x, y: from.y - 100 });
  expect(await height()).toBe(before + 100);
  await page.reload();
  await expect.poll(height).toBe(before + 100);
});
