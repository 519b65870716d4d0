// The system's menus and the page, where they share the keyboard.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { HERO, project, test } from "./desktop-fixtures";

test("a menu item that is chosen by keyboard runs while a field has the focus", async ({ launch }) => {
  const desktop = await launch({ args: [HERO] });
  const { page, editor } = desktop;
  await expect(page).toHaveTitle("hero – Actionline");
  await editor.row("a").click();
  await editor.field("X").fill("640");
  await desktop.chooseBy("keyboard", "Play", "Add a marker");
  await expect(editor.timeline.getByText("marker", { exact: true })).toBeVisible();
  await editor.expectPixels([640, 300, "R"]);
});

test("releasing Alt focuses the menu bar only if Alt modified nothing", async ({ folder, launch }) => {
  const tracks = [{ target: "a", action: { type: "FadeOut", duration: 1 } }];
  await writeFile(join(folder, HERO), project().replace('"tracks": []', `"tracks": ${JSON.stringify(tracks)}`));
  const desktop = await launch({ args: [HERO] });
  const { page, editor } = desktop;
  const { keyboard, mouse } = page;
  async function releaseAlt() {
    await keyboard.up("Alt");
    await desktop.passInput();
    return !!(await desktop.tell("seen")).isMenuBarFocused;
  }
  await editor.click(editor.block("FadeOut"));

  await keyboard.down("Alt");
  await keyboard.down("ArrowRight");
  await expect(page).toHaveTitle("• hero – Actionline");
  expect(await releaseAlt(), "after Alt+arrow").toBe(false);
  await keyboard.up("ArrowRight");

  const from = await editor.point(editor.block("FadeOut"));
  await editor.hold(from, { x: from.x + 40, y: from.y });
  await keyboard.down("Alt");
  await mouse.up();
  // A held key repeats.
  await keyboard.down("Alt");
  expect(await releaseAlt(), "after Alt+drag").toBe(false);

  await keyboard.down("Alt");
  await keyboard.down("Alt");
  expect(await releaseAlt(), "alone").toBe(true);
});

test("on macOS, New and Open work after the window is closed over a dialog", async ({ launch }) => {
  const desktop = await launch({ args: [HERO], platform: "darwin" });
  const isEnabled = async (wanted) => {
    const file = (await desktop.tell("menu")).find(({ label }) => label === "File");
    return file?.submenu.items.find(({ id }) => id === wanted).enabled;
  };
  await expect(desktop.page).toHaveTitle("hero – Actionline");
  await desktop.editor.keys("ControlOrMeta+k");
  await expect.poll(() => isEnabled("new")).toBe(false);
  await desktop.tell("close");
  expect(await Promise.all(["new", "open", "save"].map(isEnabled))).toEqual([true, true, false]);
  await desktop.choose("File", "Open Recent", "hero.actionline");
  await desktop.loads.take();
  await expect(desktop.page).toHaveTitle("hero – Actionline");
});

test("on macOS, a field keeps the Control keys that edit text, and ⌘ is the editor's", async ({ context, launch }) => {
  await context.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  const { page, editor } = await launch({ args: [HERO], platform: "darwin" });
  await expect(page).toHaveTitle("hero – Actionline");
  await editor.row("a").click();
  const isLeftToField = (modifier) =>
    editor.field("X").evaluate((field, modifier) => {
      const press = { key: "k", [modifier]: true, bubbles: true, cancelable: true };
      return field.dispatchEvent(new KeyboardEvent("keydown", press));
    }, modifier);
  expect(await isLeftToField("ctrlKey")).toBe(true);
  expect(await isLeftToField("metaKey")).toBe(false);
});
