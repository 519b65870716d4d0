import { expect, test } from "./fixtures";

const firstAction = async (editor) => (await editor.exported()).clips[0].tracks[0].action;

test("an If wraps a block, gets an else, and switches with its parameter", async ({ editor, page }) => {
  await editor.open({ type: "MoveBy", duration: 1, x: 100, y: 0 });
  await editor.drop("If", await editor.point(editor.block("MoveBy")));
  await editor.inspector.getByRole("button", { name: "Add an else" }).click();
  await editor.drop("RotateBy", await editor.point(page.getByTestId("branch").last(), 40, 0.7));
  expect(await editor.tracks()).toEqual(["a: If[MoveBy 1, RotateBy 0.5]"]);
  await expect(editor.block("RotateBy")).toHaveAccessibleName(/skipped/);

  await editor.click(editor.block("If"), 60, 8);
  await editor.inspector.getByRole("combobox", { name: "If comparison" }).selectOption("==");
  await editor.type("show in the preview", "0");
  await expect(editor.block("MoveBy")).toHaveAccessibleName(/skipped/);
  await expect(editor.block("If")).toHaveAccessibleName("If show = 1, on a, 0.00 s to 0.50 s");
  await editor.inspector.getByRole("button", { name: "Remove the else" }).click();
  expect(await editor.tracks()).toEqual(["a: If[MoveBy 1]"]);
});

test("a Stagger takes a count, and the blocks in it an index", async ({ editor, page }) => {
  const nodes = [{ id: "a", children: [{ id: "b" }, { id: "c" }, { id: "d" }] }];
  await editor.open({ type: "Stagger", each: 0.2, child: { type: "MoveBy", duration: 1, x: 100, y: 0 } }, { nodes });
  await editor.click(editor.block("Stagger"), 60, 8);
  await editor.type("Count", "index");
  await expect(editor.inspector.getByText("only inside a Stagger")).toBeVisible();
  await editor.keys("Escape");
  await editor.type("Count", "2");
  await expect(page.getByTestId("left-out")).toHaveAttribute("title", "d is left out: the count is 2");

  await editor.click(editor.block("MoveBy"));
  await editor.type("X", "index * 40 + 10");
  await editor.inspector.getByRole("button", { name: "Bind Y", exact: true }).click();
  await page.getByRole("menuitem", { name: /^count/ }).click();
  expect(await firstAction(editor)).toMatchObject({
    count: 2,
    child: { x: { builtin: "index", times: 40, plus: 10 }, y: { builtin: "count" } },
  });
});
