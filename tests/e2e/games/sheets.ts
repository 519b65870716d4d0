// Sheets whose frames touch, each frame a colour of its own.
import { png } from "../png";

const SIDE = 16;
const COLUMNS = 25;

/** Ways for a frame to lie in its square. The last two are trimmed, one of them on two sides only. */
const PACKINGS = [
  {},
  { rotated: true },
  { rotated: true, counterClockwise: true },
  { sourceW: 30, sourceH: 24, trimLeft: 9, trimTop: 3 },
  { rotated: true, sourceW: 20, sourceH: 20, trimLeft: 4 },
];

/** 500 frames, named by number. `isGreen` picks the green ones, and the rest are red. */
export function sheet(isGreen) {
  const rows = Array.from({ length: 20 }, (_, row) =>
    Array.from({ length: COLUMNS }, (_, column) => (isGreen(row * COLUMNS + column) ? "G" : "R")).join(""),
  );
  const frames = Array.from({ length: 500 }, (_, index) => ({
    ...{ name: `${index}`, x: (index % COLUMNS) * SIDE, y: Math.floor(index / COLUMNS) * SIDE, w: SIDE, h: SIDE },
    ...{ rotated: false, sourceW: SIDE, sourceH: SIDE, trimLeft: 0, trimTop: 0 },
    ...PACKINGS[index % PACKINGS.length],
  }));
  return { id: "sheet", uri: `data:image/png;base64,${png(rows, SIDE).toString("base64")}`, frames };
}

/** Each look is a node in a grid, off the whole pixels. The clip shows its `frame` and then its `next`. */
export function gridOf(asset, looks, spacing, stage) {
  const at = (cell, index) => (cell + 0.5) * spacing + ((index * 0.137) % 1);
  const nodes = looks.map(({ next, ...look }, index) => ({
    ...{ id: `n${index}`, x: at(index % COLUMNS, index), y: at(Math.floor(index / COLUMNS), 3 * index) },
    ...look,
  }));
  const tracks = looks.map(({ frame, next = frame }, index) => ({
    target: `n${index}`,
    action: { type: "Animate", frames: [frame, next], frameDuration: 0.05 },
  }));
  const [width, height] = [COLUMNS * spacing, Math.ceil(looks.length / COLUMNS) * spacing];
  return {
    ...{ format: "actionline", version: 1, stage: { width, height, background: "#000000", ...stage } },
    ...{ nodes, clips: [{ name: "main", tracks }], assets: [asset] },
  };
}
