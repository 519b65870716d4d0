// A text's letters and its translations, in the editor. Takes the pictures of docs/translations.md when SCREENSHOTS=1.
import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures";

/** The top of each run of columns with ink, from left to right: one for each letter. */
const topsOn = (editor) =>
  editor.stage.locator("canvas").evaluate((canvas) => {
    const { width, height, data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const tops = [];
    for (let x = 0, before = height; x < width; x++) {
      let y = 0;
      const isWhite = () => [0, 1, 2].every((channel) => data[4 * (y * width + x) + channel] > 240);
      while (y < height && !isWhite()) y++;
      if (y < height) tops.push(Math.min(y, before < height ? tops.pop() : y));
      before = y;
    }
    return tops;
  });

test("a waving VICTORY! takes three steps", async ({ editor, page }) => {
  await editor.open([], { nodes: [] });
  await editor.search("Add text");
  await editor.type("Text", "VICTORY!");
  await page.getByRole("button", { name: "Wave preset" }).click();

  await expect(page.getByRole("treeitem", { name: /^Stagger.*letters/ })).toBeVisible();
  await expect(editor.inspector).toContainText("on the letters of text (8)");
  await expect(page.getByTestId("stair")).toHaveCount(7);
  const { nodes } = await editor.exported();
  expect(nodes).toHaveLength(1);
  await editor.keys("Escape", "Escape", "1");
  const heightsAt = async (time) => {
    await editor.seek(time);
    await editor.settle();
    const tops = await topsOn(editor);
    return tops.at(-1) - tops[0];
  };
  // The V is at the top of its 16 pixels while the ! has yet to start, and half a lap later it is the other way round.
  const level = await heightsAt(0);
  expect((await heightsAt(0.4)) - level).toBeGreaterThanOrEqual(15);
  expect((await heightsAt(0.9)) - level).toBeLessThanOrEqual(-11);
});

const label = (id, y, text) => ({ id, kind: "text", x: 480, y, text, fontSize: 64 });

test("texts are translated in the table and by CSV, and the stage shows a language", async ({ editor, page }) => {
  const pop = { type: "Stagger", over: "words", each: 0.2, child: { type: "ScaleFrom", duration: 0.4, x: 0, y: 0 } };
  await editor.open([], {
    version: 2,
    nodes: [label("title", 400, "Well done, {name}!"), label("next", 240, "Next level")],
    clips: [{ name: "win", params: { name: "Ada" }, tracks: [{ target: "next", action: pop }] }],
  });
  await editor.search("Translations…");
  const dialog = page.getByRole("dialog", { name: "Translations" });
  const enter = async (name, text) => {
    await dialog.getByLabel(name, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };
  await enter("Add a language", "Klingonish!");
  await expect(dialog.getByRole("alert")).toContainText("such as de");
  await enter("Add a language", "German");
  await enter("Texts are typed in", "en");
  await enter("German for “Well done, {name}!”", "Gut gemacht, {Name}!");
  await expect(dialog).toContainText("It lacks {name} and adds {Name}");
  await expect(dialog).toContainText("1 missing");

  const chooser = page.waitForEvent("filechooser");
  await dialog.getByRole("button", { name: "Import CSV…" }).click();
  const table =
    'text;de;fr;notes\r\n"Well done, {name}!";Gut gemacht, {name}!;Bravo, {name} !\r\nNext;Auf zum nächsten Level;\r\n';
  await (await chooser).setFiles({ name: "excel.csv", mimeType: "text/csv", buffer: Buffer.from(`\ufeff${table}`) });
  await expect(dialog.getByRole("status")).toContainText("excel.csv: 3 translations added or changed");
  if (process.env.SCREENSHOTS) await dialog.screenshot({ path: "docs/images/translations.png" });
  await dialog.getByLabel("Move the translations of “Next”").selectOption({ label: "Next level" });
  const download = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Export CSV…" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain('"Next level","Auf zum nächsten Level",""\r\n');
  await dialog.getByRole("button", { name: "Done" }).click();

  await editor.seek(2);
  await editor.settle();
  const before = (await topsOn(editor)).length;
  await expect(page.getByTestId("stair")).toHaveCount(1);
  await page.getByLabel("Language on the stage").selectOption("de");
  await expect(page.getByTestId("stair")).toHaveCount(3);
  await expect.poll(async () => (await topsOn(editor)).length).not.toBe(before);
  await page.getByRole("button", { name: /warning/ }).click();
  await expect(page.getByText('"Next level" has no translation into fr')).toBeVisible();
  await editor.keys("Escape");
  const { language, translations, editor: settings } = await editor.exported();
  expect([language, Object.keys(translations), settings]).toEqual(["en", ["de", "fr"], undefined]);
});

test("a column is typed without the mouse, and no key reaches the editor behind the table", async ({
  editor,
  page,
}) => {
  const nodes = [label("title", 400, "Well done, {name}!"), label("next", 240, "Next")];
  await editor.open([], { version: 2, nodes, translations: { de: {}, fr: {} } });
  await editor.pick("title");
  await expect(editor.field("Text")).toBeInViewport();
  await editor.inspector.getByRole("link", { name: "Pin" }).click();
  await expect(editor.inspector.getByRole("button", { name: "Stretch across" })).toBeInViewport();
  await editor.search("Add a text parameter");
  await expect(page.getByRole("textbox", { name: "New parameter" })).toHaveValue("name");
  await editor.keys("Enter");

  await editor.search("Translations…");
  await page.getByLabel("German for “Well done, {name}!”").click();
  await page.keyboard.type("Gut, {name}!\nWeiter\n");
  await editor.settle();
  await expect(page.getByLabel("German for “Next”")).toBeFocused();
  await page.getByRole("button", { name: "Remove French" }).click();
  // As when a window takes the focus from a button that has gone.
  await page.evaluate(() => document.activeElement.blur());
  await editor.keys("g", "m", "Delete", "Escape");
  const file = await editor.exported();
  expect(file.translations).toEqual({ de: { "Well done, {name}!": "Gut, {name}!", Next: "Weiter" } });
  expect([file.nodes, file.clips[0].markers]).toEqual([nodes, undefined]);
});
