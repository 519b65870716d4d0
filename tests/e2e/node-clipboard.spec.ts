import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { moveBy } from "@actionline/core";
import { installApp, temporaryFolder } from "../electron/desktop";
import { WindowedDesktop } from "../electron/windowed";
import { expect, test } from "./fixtures";
import { png } from "./png";

const embedded = (colour) => `data:image/png;base64,${png([colour]).toString("base64")}`;
const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());
const sprite = (id, x, frame, more) => ({ id, x, y: 300, frame, width: 64, height: 64, ...more });

test("a node is cut and pasted into another project, with its art and its motion", async ({ editor, page }) => {
  await editor.open(moveBy(1, 300, 0), {
    nodes: [sprite("a", 200, "face"), { id: "safe", editor: { locked: true } }],
    assets: [{ id: "face", uri: embedded("R") }],
  });
  await editor.block("MoveBy").click();
  const { x, y } = await editor.onStage(200, 300);
  await page.mouse.click(x, y, { button: "right" });
  await page.getByRole("menuitem", { name: /^Cut/ }).click();
  await expect(editor.row("a")).toHaveCount(0);
  await expect.poll(() => clipboardOf(page)).toContain("MoveBy");
  await editor.row("safe").click();
  await editor.keys("ControlOrMeta+x");
  await expect(editor.toast).toContainText("is locked");
  await editor.keys("ControlOrMeta+z");

  await editor.open([], { nodes: [sprite("a", 800, "face")], assets: [{ id: "face", uri: embedded("G") }] });
  await expect(editor.row("safe")).toHaveCount(0);
  await editor.keys("ControlOrMeta+v");
  await expect(editor.toast).toContainText("other art named “face”");
  await editor.seek(1);
  await editor.expectPixels([480, 310, "R"], [800, 300, "G"]);
  await editor.keys("ControlOrMeta+z");
  expect(await editor.exported()).toMatchObject({ nodes: [{ id: "a" }], assets: [{ id: "face" }] });

  await page.evaluate((text) => navigator.clipboard.writeText(text.slice(0, -20)), await clipboardOf(page));
  await editor.keys("ControlOrMeta+v");
  await expect(editor.toast).toContainText("Cannot paste: not valid JSON");
});

test("linked art stays linked on the desktop, and is embedded where its file cannot be read", async ({
  context,
  editor,
}) => {
  const [app, folder] = await Promise.all([installApp(), temporaryFolder()]);
  const frames = [
    { name: "run1", x: 0, y: 0, w: 1, h: 1, rotated: false, sourceW: 1, sourceH: 1, trimLeft: 0, trimTop: 0 },
  ];
  const project = (more) => JSON.stringify({ format: "actionline", version: 1, nodes: [], clips: [], ...more });
  const files = {
    "one/face.png": png(["R"]),
    "one/run.png": png(["B"]),
    "one/run.json": JSON.stringify({
      frames: { run1: { frame: { x: 0, y: 0, w: 1, h: 1 } } },
      meta: { image: "run.png" },
    }),
    "one/one.actionline": project({
      nodes: [sprite("a", 200, "face", { children: [sprite("b", 200, "run1", { y: 0 })] })],
      assets: [
        { id: "face", uri: "face.png" },
        { id: "run", uri: "run.png", sheet: "run.json", frames },
      ],
    }),
    "two/two.actionline": project(),
  };
  for (const name of ["one", "two"]) await mkdir(join(folder, name));
  for (const [name, contents] of Object.entries(files)) await writeFile(join(folder, name), contents);
  const assetsIn = async (name) => JSON.parse(await readFile(join(folder, name), "utf8")).assets;
  const desktop = new WindowedDesktop(context, app, folder, { args: ["one/one.actionline"] });
  try {
    await desktop.loads.take();
    const { page } = desktop;
    await desktop.editor.row("a").click();
    await desktop.editor.keys("ControlOrMeta+c");
    await expect.poll(() => clipboardOf(page)).toContain("run.png");
    await desktop.editor.keys("ControlOrMeta+v");
    await expect(desktop.editor.row("a2")).toBeVisible();
    await desktop.choose("File", "Save");
    await expect(page).toHaveTitle("one – Actionline");
    expect((await assetsIn("one/one.actionline")).map(({ uri }) => uri)).toEqual(["face.png", "run.png"]);

    await desktop.choose("File", "Open…");
    await desktop.pick(join(folder, "two/two.actionline"));
    await expect(page).toHaveTitle("two – Actionline");
    await desktop.editor.keys("ControlOrMeta+v");
    expect(await desktop.press("Read")).toContain("outside its folder");
    await desktop.editor.expectPixels([210, 310, "R"], [400, 300, "B"]);
    await desktop.choose("File", "Save");
    await expect(page).toHaveTitle("two – Actionline");
    expect(await assetsIn("two/two.actionline")).toEqual([
      { id: "face", uri: "../one/face.png" },
      { id: "run", uri: embedded("B"), sheet: "run.json", frames },
    ]);
    expect(desktop.errors).toEqual([]);
  } finally {
    await desktop.kill();
    await Promise.all([app, folder].map((path) => rm(path, { recursive: true })));
  }

  await editor.open([], { nodes: [] });
  await editor.keys("ControlOrMeta+v");
  await editor.expectPixels([210, 310, "R"], [400, 300, "B"]);
});
