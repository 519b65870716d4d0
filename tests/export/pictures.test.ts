import { expect, test } from "vitest";
import { fileStem } from "../../renderer/src/export/names";
import { Census, CLEAR, Ditherer } from "../../renderer/src/export/palette";
import { isExportName } from "../../renderer/src/host/host";

const SIDE = 256;
const frameOf = (colourAt) =>
  Uint32Array.from({ length: SIDE * SIDE }, (_, at) => {
    const [red, green, blue, alpha = 255] = colourAt(at % SIDE, Math.floor(at / SIDE));
    return red | (green << 8) | (blue << 16) | (alpha << 24);
  });

test("a GIF's palette keeps flat fills and a one-frame flash exact, and dithers a gradient", () => {
  const [FILL, FLASH] = [
    [201, 13, 77],
    [3, 250, 251],
  ];
  const gradient = (x, y) => [x, y, 128];
  const scene = frameOf((x, y) => (y < 32 ? FILL : y < 40 ? [9, 9, 9, 100] : gradient(x, y)));
  const flash = frameOf(() => FLASH);
  const census = new Census();
  for (const frame of [scene, scene, flash, scene]) census.add(frame);
  const palette = census.palette();
  const ditherer = new Ditherer(palette);
  const indexes = ditherer.indexes(scene, SIDE);
  const coloursIn = (list) => [...new Set(list)].map((index) => palette[index] ?? index);
  expect(palette.length).toBeLessThanOrEqual(CLEAR);
  expect(coloursIn(indexes.subarray(0, 40 * SIDE))).toEqual([FILL, CLEAR]);
  expect(coloursIn(ditherer.indexes(flash, SIDE))).toEqual([FLASH]);

  // The eye averages neighbours, so 4 × 4 blocks must be much nearer to the truth than single pixels can be.
  const meanError = (size) => {
    const errors = [];
    for (let top = 40; top < SIDE; top += size) {
      for (let left = 0; left < SIDE; left += size) {
        const cells = Array.from({ length: size * size }, (_, at) => [left + (at % size), top + Math.floor(at / size)]);
        errors.push(
          Math.abs(cells.reduce((sum, [x, y]) => sum + palette[indexes[y * SIDE + x]][0] - x, 0)) / cells.length,
        );
      }
    }
    return errors.reduce((sum, error) => sum + error) / errors.length;
  };
  expect(meanError(4)).toBeLessThan(Math.min(2, meanError(1) / 2));
});

test.each([
  ["../a b#1?.png", "a-b-1-png"],
  ["宝箱 e\u0301", "宝箱-é"],
  ["CON", "_CON"],
  ["???", "export"],
  ["𠀀".repeat(300), "𠀀".repeat(22)],
])("a name %# becomes a part of a file's name", (text, stem) => {
  expect([fileStem(text), isExportName(`${stem}-${stem}9999.webp`)]).toEqual([stem, true]);
});
