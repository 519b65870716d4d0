import { readFile } from "node:fs/promises";
import { delayTime, moveBy, repeatForever, rotateBy, sequence } from "@actionline/core";
import axe from "axe-core";
import { expect, test } from "./fixtures";

const SNIPPET = `auto size = Director::getInstance()->getVisibleSize();
auto hop = EaseBackOut::create(MoveBy::create(0.5f, Vec2(size.width / 4, 0)));
score += 10;
_hero->runAction(Sequence::create(hop, hop->reverse(), makeWobble(),
    CallFunc::create(CC_CALLBACK_0(Level::landed, this)), nullptr));
coin->runAction(RotateBy::create(1, 360));`;

async function paste(editor, text) {
  await editor.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await editor.keys("ControlOrMeta+v");
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run('[role="dialog"]'));
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

test("pasted code is explained, becomes blocks, is tuned and goes back as code", async ({ editor, page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await editor.open([]);
  await paste(editor, "print(1 + 2)");
  await expect(editor.toast).toContainText("No actions found in the pasted code");
  expect(fetched.filter((url) => /\/(cpp|lua)-/.test(url))).toEqual([]);

  await paste(editor, SNIPPET);
  const dialog = page.getByRole("dialog", { name: "Blocks from pasted code" });
  const line = (number) => dialog.getByRole("listitem").nth(number - 1);
  await expect(line(2)).toContainText('"size.width" is known only when the game runs');
  expect(await editor.toast.allTextContents()).not.toContainEqual(expect.stringContaining("No actions"));
  await expect(line(3).getByRole("img", { name: "skipped" })).toBeVisible();
  await expect(line(4)).toContainText("makeWobble() is made elsewhere");
  await expect(line(6)).toContainText('a track on "coin": RotateBy');
  expect(fetched.filter((url) => /\/cpp-/.test(url))).toHaveLength(1);
  await expectAccessible(page);
  await editor.keys("Escape");
  expect(await editor.tracks()).toEqual([]);

  await paste(editor, SNIPPET);
  await dialog.getByRole("combobox", { name: "_hero" }).selectOption("a");
  await expect(line(4)).toContainText('a track on "a"');
  await dialog.getByRole("button", { name: "Add blocks" }).click();
  expect(await editor.tracks()).toEqual([
    "a: Sequence[MoveBy 0.5, MoveBy 0.5, DelayTime 0.5, CallFunc]",
    "coin: RotateBy 1",
  ]);

  await editor.click(editor.block("RotateBy"));
  await editor.type("Angle", "180");
  await editor.keys("ControlOrMeta+Shift+c");
  const code = page.getByRole("textbox", { name: "Code" });
  await expect(code).toHaveValue(
    /void playMain\(Node\* coin\)\n\{\n {4}coin->runAction\(RotateBy::create\(1, 180\)\);/,
  );
  await page.getByRole("radio", { name: "This clip" }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  await expect(editor.toast).toHaveText("Copied the code");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  for (const part of [
    "float sizeWidth = 960",
    "makeWobble(),",
    "CallFunc::create(CC_CALLBACK_0(Level::landed, this))",
  ]) {
    expect(copied).toContain(part);
  }

  const saved = await editor.download("ControlOrMeta+s");
  await editor.keys("ControlOrMeta+z", "ControlOrMeta+z");
  const { nodes, clips } = await editor.exported();
  expect([nodes.map(({ id }) => id), clips]).toEqual([["a", "b"], [{ name: "main", tracks: [] }]]);

  await editor.keys("ControlOrMeta+Shift+z", "ControlOrMeta+Shift+z");
  await editor.chooseFile("again.actionline", saved);
  await expect(page).toHaveTitle(/^again/);
  await editor.keys("ControlOrMeta+Shift+c");
  await expect(code).toHaveValue(copied);
});

test("a source file gives a clip for each function, and a block that an engine lacks is named", async ({
  editor,
  page,
}) => {
  const swing = { ...rotateBy(1, 9), name: "swing", ease: { type: "BackInOut", overshoot: 3 } };
  await editor.open(
    [sequence(delayTime(1), repeatForever(rotateBy(1, 90))), { target: "b", action: sequence(moveBy(1, 5, 0), swing) }],
    { version: 2 },
  );
  await editor.keys("ControlOrMeta+Shift+c");
  await page.getByRole("radio", { name: "Cocos Lua" }).click();
  await expect(page.getByRole("list", { name: "Refusal" })).toContainText('RotateBy "swing" on "b"');
  await expect(page.getByRole("button", { name: "Copy", exact: true })).toBeDisabled();
  await page.getByRole("button", { name: "Show the block" }).click();
  await expect(editor.block("RotateBy", 1)).toHaveAttribute("aria-selected", "true");

  await editor.keys("Delete", "ControlOrMeta+Shift+c");
  await page.getByRole("radio", { name: "All clips" }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save…" }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("test.lua");
  const saved = await readFile(await download.path(), "utf8");
  await page.getByRole("button", { name: "Close" }).click();

  const more =
    "local function blink() b:runAction(cc.Blink:create(1, 2)) end\nlocal function hide() c:runAction(cc.Hide:create()) end\n";
  const choosing = page.waitForEvent("filechooser");
  await editor.search("import engine code");
  await (await choosing).setFiles({ name: "level.lua", mimeType: "text/plain", buffer: Buffer.from(more + saved) });
  await page.getByRole("checkbox", { name: /^hide/ }).uncheck();
  await page.getByRole("button", { name: "Add blocks" }).click();
  const { nodes, clips } = await editor.exported();
  expect([nodes.map(({ id }) => id), clips.map(({ name }) => name)]).toEqual([
    ["a", "b"],
    ["main", "blink", "main2"],
  ]);
  expect(clips[2].tracks[0]).toEqual(clips[0].tracks[0]);

  await paste(editor, "a.runAction(cc.hide())");
  await page.getByRole("button", { name: "Add blocks" }).click();
  await editor.keys("ControlOrMeta+Shift+c");
  await expect(page.getByRole("radio", { name: "cocos2d-js" })).toBeChecked();
});

test("a pasted popup comes back with its setters, whatever is selected, and as a Creator tween", async ({
  editor,
  page,
}) => {
  await editor.open([]);
  await paste(
    editor,
    `popup->setScale(0); popup->setOpacity(0);
    popup->runAction(Spawn::create(EaseBackOut::create(ScaleTo::create(0.4f, 1)), FadeIn::create(0.2f), nullptr));`,
  );
  await page.getByRole("button", { name: "Add blocks" }).click();
  await editor.keys("ControlOrMeta+Shift+c");
  const code = page.getByRole("textbox", { name: "Code" });
  await expect(code).toHaveValue(/popup->setScale\(0\);\s+popup->setOpacity\(0\);\s+popup->runAction\(Spawn/);
  await editor.keys("Escape");

  await editor.click(editor.block("FadeIn"));
  await editor.keys("ControlOrMeta+Shift+c");
  await expect(code).toHaveValue(/\{\s+popup->setOpacity\(0\);\s+popup->runAction\(FadeIn::create\(0.2f\)\);/);
  await expect(page.getByRole("dialog")).toContainText('blocks that are not selected, on "popup"');
  await page.getByRole("radio", { name: "This clip" }).click();
  await page.getByRole("radio", { name: "Cocos Creator" }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save…" }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("main.ts");
  expect(await readFile(await download.path(), "utf8")).toContain(
    'tween(popup).to(0.4, { scale: v3(1, 1, 1) }, { easing: "backOut" }).start();',
  );
});

test("a file's encoding can be named", async ({ editor, page }) => {
  await editor.open([]);
  const choosing = page.waitForEvent("filechooser");
  await editor.search("import engine code");
  const parts = ['a->setString("', [0xc1, 0xa1, 0xc7, 0xc1], '");\na->runAction(FadeOut::create(1));\n'];
  const buffer = Buffer.concat(parts.map((part) => Buffer.from(part)));
  await (await choosing).setFiles({ name: "jump.cpp", mimeType: "text/plain", buffer });
  const dialog = page.getByRole("dialog", { name: "Blocks from jump.cpp" });
  await expect(dialog).toContainText("FadeOut");
  await expect(dialog).not.toContainText("점프");
  await dialog.getByRole("combobox", { name: "Encoding" }).selectOption({ label: "Korean (EUC-KR)" });
  await expect(dialog).toContainText("점프");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Add blocks" }).click();
  expect(JSON.stringify(await editor.exported())).toContain('"text":"점프"');
});
