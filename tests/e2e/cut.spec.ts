import { expect, test } from "./fixtures";
import { png } from "./png";

test("cut a grid image into frames, play them, undo in one step, and cut it again after saving", async ({
  editor,
  page,
}) => {
  await editor.open([], { stage: { width: 960, height: 640, background: "#000000" }, nodes: [] });
  await editor.dropFiles({ "hero.png": png(["RGB", "YW."], 60) });
  await editor.expectPixels([420, 350, "R"]);
  const assets = page.getByRole("region", { name: "Assets" });
  const dialog = page.getByRole("dialog", { name: "Cut “hero” into frames" });
  await page.getByRole("tab", { name: "Assets" }).click();
  await assets.getByRole("button", { name: "hero", exact: true }).click();
  await assets.getByRole("button", { name: "Cut into frames…" }).click();
  await expect(dialog.getByRole("status")).toHaveText("5 frames of 60 × 60 · 1 empty cell skipped");
  await dialog.getByLabel("Cell width").fill("200");
  await expect(dialog.getByRole("alert")).toHaveText("The cells do not fit in the image.");
  await dialog.getByLabel("Columns").fill("3");
  await editor.keys("Enter");
  await editor.expectPixels([495, 335, "R"], [420, 350, "K"]);
  await editor.keys("ControlOrMeta+z");
  await editor.expectPixels([420, 350, "R"]);
  await editor.keys("ControlOrMeta+Shift+z");

  await editor.drag(
    await editor.point(assets.getByRole("button", { name: "hero row 2" })),
    await editor.onStage(200, 200),
  );
  await editor.seek(0.15);
  await editor.expectPixels([215, 215, "W"]);

  await editor.chooseFile("saved.actionline", await editor.download("ControlOrMeta+s"));
  await expect(page).toHaveTitle(/^saved/);
  await page.getByRole("tab", { name: "Assets" }).click();
  await editor.search("Cut an image");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await assets.getByRole("button", { name: "Cut hero again" }).click();
  await dialog.getByLabel("Rows").fill("1");
  await expect(dialog).toContainText("Blocks still play “hero_4” and “hero_5”, which this cut removes.");
  await dialog.getByRole("button", { name: "Cut", exact: true }).click();
  const {
    assets: [{ frames, ...rest }],
  } = await editor.exported();
  expect(frames.map(({ name, x, h }) => [name, x, h])).toEqual([1, 2, 3].map((n) => [`hero_${n}`, 60 * n - 60, 120]));
  expect(Object.keys(rest)).toEqual(["id", "uri"]);
});
