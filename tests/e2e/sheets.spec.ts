// What a sheet says reaches the stage, from the files that a packer writes.
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "plist";
import { test as desktopTest, HERO, project } from "./desktop-fixtures";
import { expect, test } from "./fixtures";
import { exportFromDialog, newDecoder } from "./media";
import { COLOURS, png } from "./png";

const box = (x, y, w, h) => ({ x, y, w, h });
const stage = (background) => ({ width: 960, height: 640, background });

const pack = (image, frames, more) => JSON.stringify({ frames, ...more, meta: { image, ...more?.meta } });

test("scale, pivots, borders and animations take effect across linked packs, and an odd entry is named", async ({
  editor,
  page,
}) => {
  const nodes = [{ id: "a", x: 200, y: 300, frame: "jab" }];
  await editor.open([], { stage: stage("#000000"), nodes });
  const animations = { punch: ["stand", "jab"] };
  const first = {
    stand: { frame: box(0, 0, 80, 80), anchor: { x: 0.5, y: 1 } },
    plate: { frame: box(0, 0, 240, 80), borders: { left: 40, top: 0, right: 40, bottom: 0 } },
    odd: null,
  };
  const second = { jab: { frame: box(0, 0, 160, 80), anchor: { x: 0.25, y: 1 } } };
  await editor.dropFiles({
    "hero-0.json": pack("hero-0.png", first, { animations, meta: { scale: 2, related_multi_packs: ["hero-1.json"] } }),
    "hero-1.json": pack("hero-1.png", second, { meta: { scale: 2, related_multi_packs: ["hero-0.json"] } }),
    "hero-0.png": png(["RGB"], 80),
    "hero-1.png": png(["YW"], 80),
  });
  await expect(editor.toast).toContainText('hero-0.json: skipped frame "odd"');
  await editor.expectPixels([188, 330, "Y"], [250, 330, "W"], [170, 330, "K"], [250, 290, "K"], [250, 350, "K"]);

  // Moving the anchor starts from the pivot, so the art stays where it is.
  await page.getByRole("button", { name: "Setup" }).click();
  await editor.row("a").click();
  await editor.dragOnStage([200, 300], [260, 340], "Alt");
  await expect(editor.field("Anchor X")).toHaveValue("1");
  await editor.keys("Escape");
  await editor.expectPixels([188, 330, "Y"], [245, 315, "W"], [170, 330, "K"]);
  await page.getByRole("button", { name: "Animate", exact: true }).click();

  const assets = page.getByRole("region", { name: "Assets" });
  const drag = async (name, x, y) =>
    editor.drag(await editor.point(assets.getByRole("button", { name, exact: true })), await editor.onStage(x, y));
  await assets.getByText("1 warning").click();
  await expect(assets).toContainText('Skipped frame "odd"');
  await drag("punch", 600, 100);
  await expect(editor.field("Anchor Y")).toHaveValue("0");
  await editor.expectPixels([588, 130, "R"], [650, 130, "K"]);
  await editor.seek(0.15);
  await editor.expectPixels([588, 130, "Y"], [650, 130, "W"]);

  await editor.keys("Home");
  await drag("plate", 480, 500);
  await expect(editor.field("Left border")).toHaveValue("40");
  await editor.type("Width", "400");
  await editor.expectPixels([305, 500, "R"], [340, 500, "G"], [620, 500, "G"], [655, 500, "B"]);
  const { version, assets: pages } = await editor.exported();
  expect([version, pages.map(({ id }) => id)]).toEqual([2, ["hero-0", "hero-1"]]);
});

test("a polygon shows nothing of its neighbour, and premultiplied colours are not darkened", async ({ editor }) => {
  const nodes = [
    { id: "a", x: 200, y: 300, frame: "sail" },
    { id: "b", x: 600, y: 300, frame: "glow" },
  ];
  await editor.open({ type: "DelayTime", duration: 0.05 }, { stage: stage("#ffffff"), nodes });
  const frames = {
    sail: { textureRect: "{{0,0},{160,160}}", triangles: "0 1 2", verticesUV: "0 0 160 0 0 160" },
    glow: { textureRect: "{{0,160},{160,80}}" },
  };
  await editor.dropFiles({
    "boat.plist": build({ frames, metadata: { format: 3, premultiplyAlpha: true } }),
    "boat.png": png(["RR", "RB", "pf"], 80),
  });
  await editor.expectPixels([160, 340, "R"], [240, 260, "W"], [560, 300, [227, 177, 247]], [640, 300, "W"]);

  await editor.search("Export GIF");
  const [{ at }] = await (await newDecoder(editor.page)).images(await exportFromDialog(editor.page), "image/gif");
  expect([at(160, 300), at(240, 380), at(640, 340)]).toEqual([COLOURS.R, COLOURS.W, COLOURS.W]);
});

desktopTest(
  "a project from before looks as it did when its sheet reloads, until it is given the whole sheet",
  async ({ folder, launch }) => {
    const saveOver = async (name, contents) => {
      await writeFile(join(folder, "temporary"), contents);
      await rename(join(folder, "temporary"), join(folder, "game/art", name));
    };
    const hero = (x) =>
      pack(
        "a.png",
        { hero: { frame: box(x, 0, 80, 80), anchor: { x: 0, y: 1 } } },
        { meta: { scale: 2, related_multi_packs: ["b.json"] } },
      );
    const more = (name) => pack("b.png", { [name]: { frame: box(0, 0, 80, 80) } });
    await saveOver("a.png", png(["RG"], 80));
    await saveOver("b.png", png(["B"], 80));
    await saveOver("a.json", hero(0));
    await saveOver("b.json", more("hat"));
    const frame = {
      name: "hero",
      ...box(0, 0, 80, 80),
      rotated: false,
      sourceW: 80,
      sourceH: 80,
      trimLeft: 0,
      trimTop: 0,
    };
    await writeFile(
      join(folder, HERO),
      project(200, [{ id: "a", uri: "art/a.png", sheet: "art/a.json", frames: [frame] }]),
    );
    const { page, editor } = await launch({ args: [HERO] });
    const saved = async () => {
      await editor.keys("ControlOrMeta+s");
      await expect(page).toHaveTitle("hero – Actionline");
      return JSON.parse(await readFile(join(folder, HERO), "utf8"));
    };
    const assets = page.getByRole("region", { name: "Assets" });
    await page.getByRole("tab", { name: "Assets" }).click();
    await expect(assets).toContainText("saved without the sheet’s scale, pivots and linked packs");
    await expect(page).toHaveTitle("hero – Actionline");
    await editor.expectPixels([172, 272, "R"]);
    await saveOver("a.json", hero(80));
    await editor.expectPixels([172, 272, "G"]);
    expect(await saved()).toMatchObject({ version: 1, assets: [{ frames: [{ ...frame, x: 80 }] }] });

    await assets.getByRole("button", { name: "Use the whole sheet" }).click();
    await editor.expectPixels([172, 272, [35, 42, 66]], [228, 328, "G"], [252, 328, [35, 42, 66]]);
    await saveOver("b.json", more("cap"));
    await expect(assets.getByRole("button", { name: "cap", exact: true })).toBeVisible();
    await rm(join(folder, "game/art/b.json"));
    await expect(editor.toast).toContainText("One of its linked packs is missing");
    expect(await saved()).toMatchObject({ version: 2, assets: [{ id: "a" }, { frames: [{ name: "cap" }] }] });
  },
);
