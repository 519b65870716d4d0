// Sheets whose frames touch, each frame a colour of its own.
import { embedded, png } from "../png";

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

const part = (name, x, y, w, h, more) => ({
  ...{ name, x, y, w, h, rotated: false, sourceW: w, sourceH: h, trimLeft: 0, trimTop: 0 },
  ...more,
});

const corners = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));

const DETAILED_FRAMES = [
  part("small", 0, 0, 120, 80, { scale: 2, sourceW: 160, trimLeft: 30 }),
  part("large", 20, 20, 40, 40, { scale: 0.5 }),
  part("stand", 0, 0, 40, 80, { anchorX: 0.5, anchorY: 0 }),
  part("jab", 0, 0, 120, 80, { anchorX: 1 / 6, anchorY: 0 }),
  part("plate", 0, 0, 120, 120, { slice: [40, 40, 40, 40], scale: 2 }),
  part("sail", 0, 0, 120, 80, { outline: corners("0,0 120,0 0,80") }),
  part("fin", 0, 0, 80, 120, { rotated: true, outline: corners("120,0 120,80 0,80") }),
  part("over", 0, 0, 120, 80, { upsideDown: true }),
  part("glow", 0, 120, 120, 40, { premultiplied: true }),
];

const detailed = (looks) => ({
  ...{ format: "actionline", version: 2, stage: { width: 800, height: 520, background: "#8899aa" } },
  nodes: looks.map((look, at) => ({ id: `n${at}`, x: 120 + (at % 4) * 180, y: 60 + (at >> 2) * 125, ...look })),
  clips: [
    {
      name: "main",
      tracks: looks.flatMap(({ frame }, at) =>
        frame === "stand"
          ? { target: `n${at}`, action: { type: "Animate", frames: ["stand", "jab"], frameDuration: 0.45 } }
          : [],
      ),
    },
  ],
  assets: [
    {
      id: "sheet",
      uri: `data:image/png;base64,${png(["RGB", "YWK", "BRG", "pfp"]).toString("base64")}`,
      frames: DETAILED_FRAMES,
    },
  ],
});

/** All that a sheet can say about a frame. */
export const SHEET_DETAILS = detailed([
  ...DETAILED_FRAMES.map(({ name }) => ({ frame: name })),
  { frame: "stand", flipX: true },
  { frame: "stand", anchorX: 1, rotation: 20 },
  { frame: "plate", kind: "panel", width: 150, height: 100 },
  { frame: "plate", kind: "panel", width: 150, height: 100, slice: [5, 5, 5, 5] },
  { frame: "small", fillBy: "share", share: 0.6, scaleX: 2 },
  { frame: "sail", rotation: 30, r: 120 },
]);

const OWN_ANCHORS = detailed(["small", "large", "sail", "fin", "over", "glow", "stand"].map((frame) => ({ frame })));

/** For sprites of the game's own, which keep their anchors and get the frames from the clip. */
export const SHEET_DETAILS_ON_SPRITES = {
  ...OWN_ANCHORS,
  nodes: OWN_ANCHORS.nodes.map((node) => ({ ...node, frame: "square", anchorX: 0.5, anchorY: 0.5 })),
  clips: [
    {
      name: "main",
      tracks: OWN_ANCHORS.nodes.map(({ id, frame }) => ({
        target: id,
        action: { type: "Animate", frames: [frame], frameDuration: 0.1 },
      })),
    },
  ],
  assets: [...OWN_ANCHORS.assets, embedded("square", ["W"])],
};
