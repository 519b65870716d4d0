// Takes the pictures of docs/editor.md when SCREENSHOTS=1.
import { expect, test } from "./fixtures";

test.skip(!process.env.SCREENSHOTS, "it only takes pictures");

async function picture(editor, name) {
  await editor.page.mouse.move(700, 10);
  await editor.settle();
  await editor.timeline.screenshot({ path: `docs/images/${name}.png` });
}

test("one node unfolded", async ({ editor }) => {
  await editor.seek(1.25);
  await expect(editor.block("Repeat")).toBeVisible();
  await picture(editor, "timeline");
});

test("a looping walk", async ({ editor, page }) => {
  await editor.search("sample Fox");
  await expect(page).toHaveTitle(/^fox/);
  await editor.timeline.getByRole("button", { name: "walk", exact: true }).click();
  await editor.timeline.getByRole("button", { name: "Animated nodes only" }).click();
  await editor.seek(0.3);
  await picture(editor, "timeline-loop");
});
