import { delayTime, fadeOut, moveBy, rotateBy, sequence } from "@actionline/core";
import { expect, test } from "./fixtures";

const [move, turn, fade] = [moveBy(1, 100, 0), rotateBy(1, 90), fadeOut(1)];

test("one command from a key, the context menu and the search", async ({ editor, page }) => {
  await editor.open(sequence(move, turn));
  const ways = [
    () => editor.keys("ControlOrMeta+g"),
    async () => {
      await editor.click(editor.block("MoveBy"), 0.5, 0.5, { button: "right" });
      await page.getByRole("menuitem", { name: "Wrap in", exact: true }).click();
      await page.getByRole("menuitem", { name: /^Wrap in Sequence/ }).click();
      await expect(page.getByRole("menu")).toHaveCount(0);
    },
    () => editor.search("wrap seq"),
  ];
  for (const way of ways) {
    await editor.click(editor.block("MoveBy"));
    await way();
    expect(await editor.tracks()).toEqual(["a: Sequence[Sequence[MoveBy 1], RotateBy 1]"]);
    await editor.keys("ControlOrMeta+Shift+g");
    expect(await editor.tracks()).toEqual(["a: Sequence[MoveBy 1, RotateBy 1]"]);
  }
});

test("block commands", async ({ editor }) => {
  await editor.open(sequence(move, turn, fade));
  const commands = [
    [["ControlOrMeta+d"], "Sequence[MoveBy 1, RotateBy 1, RotateBy 1, FadeOut 1]"],
    [["Delete"], "Sequence[MoveBy 1, FadeOut 1]"],
    [["Shift+Delete"], "Sequence[MoveBy 1, DelayTime 1, FadeOut 1]"],
    [["c"], "Sequence[MoveBy 1, RotateTo 1, FadeOut 1]"],
    [["p", "t"], "Spawn[MoveBy 1, RotateBy 1, FadeOut 1]"],
    [["Shift+ArrowDown", "r"], "Sequence[MoveBy 1, RotateBy 1, FadeOut 1, FadeIn 1, RotateBy 1]"],
    [["Alt+ArrowUp"], "Sequence[RotateBy 1, MoveBy 1, FadeOut 1]"],
    [["Alt+ArrowRight"], "Sequence[MoveBy 1, DelayTime 0.017, RotateBy 1, FadeOut 1]"],
    [["Alt+Shift+ArrowLeft"], "Sequence[MoveBy 1, RotateBy 0.983, FadeOut 1]"],
  ];
  for (const [keys, result] of commands) {
    await editor.click(editor.block("RotateBy"));
    await editor.keys(...keys);
    expect(await editor.tracks()).toEqual([`a: ${result}`]);
    await editor.keys("ControlOrMeta+z", "f");
  }
});

test("rename, disable and collapse", async ({ editor, page }) => {
  await editor.open(sequence(move, turn));
  await editor.click(editor.block("MoveBy"));
  await editor.keys("d", "F2");
  await page.getByRole("dialog").getByRole("textbox").fill("walk in");
  await editor.keys("Enter");
  await expect(editor.block("MoveBy")).toHaveAccessibleName(/^MoveBy “walk in”.*disabled/);
  expect((await editor.exported()).clips[0].tracks[0].action.children[0]).toEqual({
    ...move,
    name: "walk in",
    disabled: true,
  });
  await editor.click(editor.block("Sequence"), 10, 9);
  await expect(editor.timeline.getByRole("treeitem")).toHaveCount(1);
  await expect(editor.block("Sequence")).toHaveAttribute("aria-expanded", "false");
});

test("blocks travel as JSON on the system clipboard, to other nodes and projects", async ({ editor, page }) => {
  await editor.open(sequence(move, delayTime(0.5), turn, fade));
  await editor.click(editor.block("MoveBy"));
  await page.keyboard.down("Shift");
  await editor.click(editor.block("RotateBy"));
  await page.keyboard.up("Shift");
  await editor.keys("ControlOrMeta+x");
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard).toContain("MoveBy");
  expect(JSON.parse(await clipboard())).toEqual(sequence(move, delayTime(0.5), turn));

  await editor.timeline.getByRole("button", { name: "b", exact: true }).click();
  await editor.keys("ControlOrMeta+v");
  await expect(editor.block("MoveBy")).toHaveAccessibleName(/on b/);
  await editor.keys("ControlOrMeta+n");
  await page.getByRole("button", { name: "Don’t save" }).click();
  await editor.seek(1);
  await editor.keys("ControlOrMeta+v");
  await expect(editor.block("MoveBy")).toHaveAccessibleName(/on box, 1.00 s to 2.00 s/);

  await page.evaluate(() => navigator.clipboard.writeText("not blocks"));
  await editor.keys("ControlOrMeta+v");
  await expect(editor.toast).toHaveText("The clipboard holds no blocks");
});

test("the search adds a block at the playhead, and finds one", async ({ editor }) => {
  await editor.open([move, { target: "b", action: { ...turn, name: "spin" } }]);
  await editor.seek(0.5);
  await editor.search("spin");
  await expect(editor.block("RotateBy")).toHaveAttribute("aria-selected", "true");
  await editor.search("fadeout");
  expect(await editor.tracks()).toEqual(["a: MoveBy 1", "b: Spawn[RotateBy 1, Sequence[DelayTime 0.5, FadeOut 0.5]]"]);
});

test("clips are added, renamed, duplicated, switched and deleted", async ({ editor, page }) => {
  await editor.open(move);
  const tabs = editor.timeline.getByRole("navigation", { name: "Clips" }).getByRole("button");
  await editor.search("duplicate clip");
  await editor.click(editor.block("MoveBy"));
  await editor.keys("ControlOrMeta+d");
  await editor.timeline.getByRole("button", { name: "New clip" }).click();
  await expect(tabs).toHaveText(["main", "main2", "clip"]);
  await expect(editor.timeline.getByRole("treeitem")).toHaveCount(0);

  await tabs.last().dblclick();
  await page.getByRole("dialog").getByRole("textbox").fill("main");
  await editor.keys("Enter");
  await expect(page.getByRole("dialog")).toContainText('There is already a clip "main"');
  await page.getByRole("dialog").getByRole("textbox").fill("idle");
  await editor.keys("Enter");
  await expect(tabs).toHaveText(["main", "main2", "idle"]);
  expect([await editor.tracks(0), await editor.tracks(1)]).toEqual([
    ["a: MoveBy 1"],
    ["a: Sequence[MoveBy 1, MoveBy 1]"],
  ]);

  await tabs.first().click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete clip" }).click();
  await expect(tabs).toHaveText(["main2", "idle"]);
  await expect(editor.timeline.getByRole("treeitem")).toHaveCount(3);
});

test("rows follow the node tree, fold, filter, mute and solo", async ({ editor, page }) => {
  const nodes = [
    { id: "a", kind: "rect", x: 200, y: 300, children: [{ id: "hat", y: 100 }] },
    { id: "b", x: 600, y: 300 },
  ];
  await editor.open([move, turn, { target: "b", action: move }], { nodes });
  const names = editor.timeline.locator(".row-name");
  const button = (name) => editor.timeline.getByRole("button", { name, exact: true });
  await expect(names).toHaveText(["a", "a, rotate track", "hat", "b"]);
  await button("Rows inside a").click();
  await expect(names).toHaveText(["a", "a, rotate track", "b"]);
  await editor.timeline.getByRole("searchbox").fill("HA");
  await expect(names).toHaveText(["hat"]);
  await editor.timeline.getByRole("searchbox").fill("");

  await editor.seek(1);
  const moved = async () => [(await editor.pixel(300, 300))[0] === 255, (await editor.pixel(700, 300))[0] === 255];
  expect(await moved()).toEqual([true, true]);
  await button("Mute a").click();
  expect(await moved()).toEqual([false, true]);
  await button("Mute a").click();
  await button("Solo a").click();
  expect(await moved()).toEqual([true, false]);
  await expect(page).toHaveTitle(/^test/);
});

test("Save enters a half-typed field first, Space plays after a menu, and the search knows plain words", async ({
  editor,
  page,
}) => {
  await editor.open(turn);
  await editor.click(editor.block("RotateBy"));
  await editor.field("Angle").click();
  await page.keyboard.type("45");
  expect(JSON.parse(await editor.download("ControlOrMeta+s")).clips[0].tracks[0].action.angle).toBe(45);
  await editor.timeline.getByRole("button", { name: "Add a node" }).click();
  await page.getByRole("menuitem", { name: "Add ellipse" }).click();
  await expect(editor.timeline.getByRole("button", { name: "Add a node" })).toBeFocused();
  await editor.search("event");
  await expect(editor.block("CallFunc")).toHaveAccessibleName(/on ellipse/);
  await expect(editor.timeline.getByRole("button", { name: "Add a node" })).toBeFocused();
  await editor.keys("Space");
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
});

test("a click on DelayTime lengthens the wait at the playhead, and a lock holds against Delete", async ({ editor }) => {
  await editor.open(sequence(move, delayTime(1), turn));
  await editor.seek(1.5);
  await editor.palette.getByRole("button", { name: "DelayTime", exact: true }).click();
  await expect(editor.block("DelayTime")).toHaveAttribute("aria-selected", "true");
  await editor.row("a").hover();
  await editor.row("Lock a").click();
  await editor.click(editor.block("MoveBy"));
  await editor.keys("Delete");
  await expect(editor.toast).toHaveText('"a" is locked. Unlock it to change its blocks');
  expect(await editor.tracks()).toEqual(["a: Sequence[MoveBy 1, DelayTime 1.5, RotateBy 1]"]);
});
