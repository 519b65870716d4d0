import { exportProject, frameNamesOf, saveProject } from "@actionline/core/authoring";
import { expect, test } from "vitest";
import { cutImage, gridOf } from "../../renderer/src/edits/assets/cut";
import { cellsOf, gridFault, Ink, keptCells, withCountsFitted } from "../../renderer/src/edits/assets/grid";
import { guessGrid } from "../../renderer/src/edits/assets/guess-grid";
import { openDoc } from "../../renderer/src/edits/create";
import { docOf } from "./helpers";

const gridWith = (more) => ({
  ...{ columns: 4, rows: 2, width: 16, height: 24, margin: 0, spacing: 0, skipsEmpty: true },
  ...more,
});

/** An image of a grid. `paint` gives the colour, 0xaabbggrr, of a pixel of a cell, or nothing. */
function imageOf(grid, paint, backdrop = 0) {
  const width = 2 * grid.margin + grid.columns * (grid.width + grid.spacing) - grid.spacing;
  const height = 2 * grid.margin + grid.rows * (grid.height + grid.spacing) - grid.spacing;
  const words = new Uint32Array(width * height).fill(backdrop);
  for (const [index, cell] of cellsOf(grid).entries())
    for (let y = 0; y < grid.height; y++)
      for (let x = 0; x < grid.width; x++)
        words[(cell.y + y) * width + cell.x + x] = paint(index, x / grid.width, y / grid.height) || backdrop;
  return new Ink({ width, height, data: new Uint8ClampedArray(words.buffer) });
}

const ball = (index, x, y) => Math.hypot(x - 0.4 - 0.05 * (index % 4), y - 0.5) < 0.3 && 0xff2040ff;
const tile = (index) => [0xffff0000, 0xff00ff00, 0xff0000ff][index % 3];

test.each([
  ["figures on nothing", {}, ball],
  ["figures on a backdrop", {}, ball, 0xffff00ff],
  ["one row", { columns: 7, rows: 1, width: 30, height: 50 }, ball],
  ["one column", { columns: 1, rows: 5 }, ball],
  ["a last row that is short", { rows: 3 }, (index, x, y) => index < 9 && ball(index, x, y)],
  ["tiles that touch", {}, tile],
  ["tiles with a margin and spacing", { margin: 3, spacing: 2 }, tile],
  ["tiles with spacing alone", { spacing: 1, columns: 5 }, tile],
  ["a strip of squares with no seams", { rows: 1, height: 16 }, () => 0xff808080],
])("the first guess finds %s", (_, more, paint, backdrop?) => {
  expect(guessGrid(imageOf(gridWith(more), paint, backdrop), "art.png")).toEqual(gridWith(more));
});

test.each([
  ["run (16x24).png", 4, 2],
  ["run_strip2.png", 2, 1],
  ["whole 64x48.png", 1, 1],
])("the name %s says %i × %i", (name, columns, rows) => {
  const plain = imageOf(gridWith(), () => 0xff808080);
  expect(guessGrid(plain, name)).toMatchObject({ columns, rows });
});

test("the far margin may be missing, and a grid that cannot be is refused", () => {
  const image = { width: 35, height: 17 };
  const grid = withCountsFitted(gridWith({ height: 16, margin: 1, spacing: 2 }), image);
  expect([grid.columns, grid.rows, gridFault(grid, image)]).toEqual([2, 1, undefined]);
  expect(gridFault({ ...grid, columns: 3 }, image)).toBe("The cells do not fit in the image.");
  expect(gridFault({ ...grid, width: "wide" }, image)).toBe("The cells do not fit in the image.");
  const fine = gridWith({ columns: 200, rows: 200, width: 1, height: 1 });
  expect(gridFault(fine, { width: 200, height: 200 })).toContain("past the limit");
});

const INK = imageOf(gridWith(), (index, x, y) => index !== 1 && ball(index, x, y));
const cut = (doc, more, keepsWhole = false) =>
  cutImage(doc, "hero", { grid: gridWith(more), cells: keptCells(gridWith(more), INK), image: INK.image, keepsWhole });
const heroDoc = (tracks, node, others = []) =>
  docOf(tracks, { nodes: [{ id: "a", ...node }], assets: [{ id: "hero", uri: "hero.png" }, ...others] });

test("frames are named in order, the sprite shows the first at the same zoom, and the file stays version 1", () => {
  const [doc] = cut(heroDoc([], { frame: "hero", width: 128 }));
  const [asset] = doc.project.assets;
  expect(asset.frames.map(({ name, x, y }) => `${name} ${x},${y}`).slice(0, 4)).toEqual([
    "hero_1 0,0",
    "hero_2 32,0",
    "hero_3 48,0",
    "hero_4 0,24",
  ]);
  expect(asset.animations.map(({ name, frames }) => [name, frames.length])).toEqual([
    ["hero", 7],
    ["hero row 1", 3],
    ["hero row 2", 4],
  ]);
  expect(doc.project.nodes).toEqual([{ id: "a", frame: "hero_1", width: 32 }]);
  expect(gridOf(openDoc(saveProject(doc.project)).project.assets[0])).toEqual(gridWith());
  const exported = JSON.parse(exportProject(doc.project));
  expect([exported.version, exported.assets]).toEqual([1, [{ id: "hero", uri: "hero.png", frames: asset.frames }]]);
});

test("the whole image stays a frame for what goes on showing it, and a taken name is avoided", () => {
  const whole = expect.objectContaining({ name: "hero", w: 64, h: 48 });
  expect(cut(heroDoc([], { frame: "hero" }), {}, true)[0].project.assets[0].frames[0]).toEqual(whole);
  const animate = { type: "Animate", frames: ["hero"], frameDuration: 1 };
  const [doc] = cut(heroDoc([animate], {}, [{ id: "hero_3", uri: "other.png" }]));
  expect(frameNamesOf(doc.project.assets[0]).slice(0, 2)).toEqual(["hero", "hero2_1"]);
});

test("cut again, blocks and nodes follow their cells, and frames that go are named", () => {
  const animate = { type: "Animate", frames: ["hero_1", { frame: "hero_2", units: 2 }, "hero_7"], frameDuration: 1 };
  const [once] = cut(heroDoc([animate], { frame: "hero_7" }));
  const [again, none] = cut(once, { skipsEmpty: false });
  expect(again.project.clips[0].tracks[0].action.frames).toEqual(["hero_1", { frame: "hero_3", units: 2 }, "hero_8"]);
  expect([again.project.nodes[0].frame, none]).toEqual(["hero_8", []]);
  const [fewer, lost] = cut(once, { columns: 2, width: 32 });
  expect([fewer.project.nodes[0].frame, lost]).toEqual(["hero_1", ["hero_7"]]);
});
