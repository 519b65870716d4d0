// A project that shows every look of a text, each in a cell of a grid.
import { fontAsset, ITALIC, SCORE_ASSETS } from "../../text/fonts";

const stops = (...colors) => colors.map((color, index) => ({ at: index / (colors.length - 1), color }));
const GOLD = { stops: stops("#fff6a0", "#ff9000") };
const STYLED = { gradient: GOLD, outline: { width: 4, color: "#702000" }, shadow: { x: 3, y: -5 } };
const LONG = "A line that is too long for its box";
const act = (type, fields) => ({ type, duration: 1, ...fields });
const STRIPE = { id: "stripe", kind: "rect", width: 200, height: 24, rotation: 8, color: "#ff0000", mask: "text 13" };

/** Each is a text's look, and the actions on it. */
const CELLS = [
  [{ font: "slanted" }],
  [{ font: "slanted", fontWeight: 200, letterSpacing: 6 }],
  [{ text: "Two\nlines", lineHeight: 0.8, align: "right", gradient: { ...GOLD, angle: 90 } }],
  [{ outline: { width: 6, color: "#00a0ff", opacity: 140 } }],
  [{ shadow: { color: "#ff00c0", opacity: 255, blur: 10, y: 0 } }],
  [{ ...STYLED, font: "slanted" }, act("FadeTo", { opacity: 40 }), act("RotateBy", { angle: 30 })],
  [STYLED, act("ScaleTo", { x: 1.7, y: 1.4 }), act("TintTo", { r: 80, g: 255, b: 255 })],
  [{ ...STYLED, flipX: true }, act("FlashTo", { amount: 1 })],
  [{ ...STYLED, fillBy: "share" }, act("Tween", { property: "share", from: 0.2, to: 0.9 })],
  [{ text: LONG, fontSize: 20, wrap: true, width: 160, height: 110, align: "left", verticalAlign: "top" }],
  [{ text: LONG, fontSize: 20, wrap: true, width: 180 }, act("Tween", { property: "width", to: 90 })],
  [{ ...STYLED, text: LONG, wrap: true, shrink: true, width: 160, height: 70, verticalAlign: "bottom", anchorY: 0.3 }],
  [{ text: LONG, shrink: true, width: 170 }],
  [{ text: "AV 012", font: "score", children: [STRIPE] }],
  [{ text: "AV{n}", font: "score", color: "#40ffa0", letterSpacing: 4 }, act("Tween", { property: "n", to: 2 })],
  [{ ...STYLED, text: "20 AV é1", font: "score", wrap: true, width: 150 }],
];

export const EVERY_TEXT = {
  format: "actionline",
  version: 2,
  stage: { width: 800, height: 520, background: "#405070" },
  assets: [fontAsset("slanted", ITALIC), ...SCORE_ASSETS],
  nodes: CELLS.map(([look], at) => ({
    ...{ id: `text ${at}`, kind: "text", text: "Victory", fontSize: 40 },
    ...{ x: 100 + 200 * (at % 4), y: 455 - 130 * Math.floor(at / 4), ...look },
  })),
  clips: [
    {
      name: "main",
      tracks: CELLS.flatMap(([, ...actions], at) => actions.map((action) => ({ target: `text ${at}`, action }))),
    },
  ],
};
