// Takes the pictures of docs/editor.md and docs/reuse.md when SCREENSHOTS=1.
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

test("an If and a count", async ({ editor }) => {
  const pop = { type: "ScaleFrom", duration: 0.5, x: { builtin: "index", times: 0.5, plus: 2 } };
  const choice = {
    type: "If",
    if: { param: "stars", is: ">=", value: 2 },
    child: { type: "JumpBy", duration: 0.8, x: 0, y: 0, height: 30, jumps: 2 },
    else: { type: "Shake", duration: 0.5, x: 8 },
  };
  const children = [{ type: "Stagger", each: 0.3, count: { param: "stars" }, child: pop }, choice];
  const nodes = [{ id: "stars", children: [{ id: "star1" }, { id: "star2" }, { id: "star3" }] }];
  const tracks = [{ target: "stars", action: { type: "Sequence", children } }];
  await editor.open([], { version: 2, nodes, clips: [{ name: "win", params: { stars: 2 }, tracks }] });
  await expect(editor.block("Shake")).toBeVisible();
  const { x, y, width } = await editor.timeline.boundingBox();
  await editor.page.screenshot({ path: "docs/images/if.png", clip: { x, y, width, height: 215 } });
});
