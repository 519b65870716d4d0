// A level-complete screen that suits any shape, for the tests of pins and pieces.
import { clip } from "./states.js";

const rect = (id, x, y, width, height, color, more) => ({ id, kind: "rect", x, y, width, height, color, ...more });
const text = (id, words, y, fontSize, color = "#ffffff") => ({ id, kind: "text", text: words, y, fontSize, color });
const edge = (side, plus) => ({ builtin: `screen${side}`, plus });
const round = (id, x, y, size, color, more) => rect(id, x, y, size, size, color, { kind: "ellipse", ...more });

/** Its stage is as wide as the editor's phone, so that phone shows it at a scale of 1. */
export function screensProject() {
  const both = { x: "stretch", y: "stretch" };
  const hud = [
    rect("bar", 0, 174, 366, 36, "#18214a", { cornerRadius: 18, pin: { x: "stretch", y: "top" } }),
    round("coin", -164, 174, 24, "#ffcf3f", { pin: { x: "left", y: "top" } }),
    round("heart", 164, 174, 24, "#ff5d73", { pin: { x: "right", y: "top" } }),
  ];
  const card = [
    text("title", "Level 7 cleared", 52, 26, "#26306b"),
    ...[-1, 0, 1].map((place) => round(`star${place + 2}`, 68 * place, -18, 52, "#ffb52e")),
  ];
  const button = {
    ...rect("next", 195, 44, 170, 52, "#35c46a", { cornerRadius: 26, children: [text("label", "Next", 0, 22)] }),
    pin: { y: "bottom", safe: true },
    signals: { click: "press" },
  };
  const enter = (more) => ({ type: "MoveFrom", duration: 1, ...more });
  return {
    format: "actionline",
    version: 2,
    stage: { width: 390, height: 400, background: "#000000" },
    nodes: [
      rect("sky", 195, 200, 390, 400, "#3d55c4", { pin: both }),
      { id: "hud", x: 195, y: 200, pin: { ...both, safe: true }, children: hud },
      rect("card", 195, 210, 280, 190, "#f4f1e6", { cornerRadius: 22, children: card }),
      button,
      // It names no height, and stretches from the one that it is drawn with.
      { id: "post", x: 20, y: 200, width: 6, color: "#8fa2ff", pin: { y: "stretch" } },
    ],
    clips: [
      {
        name: "enter",
        tracks: [
          { target: "card", action: enter({ y: edge("Top", 100) }) },
          { target: "coin", action: enter({ y: edge("Bottom", -12) }) },
          { target: "heart", action: { type: "MoveTo", duration: 1, x: 128, y: 174 } },
          { target: "next", action: enter({ x: edge("Left", -85) }) },
        ],
      },
      clip("leave", "card", { type: "MoveTo", duration: 0.5, x: edge("Right", 140) }),
      clip("hop", "next", { type: "MoveTo", duration: 1, x: 195, y: 64 }),
    ],
    machines: [
      {
        name: "button",
        start: "idle",
        mix: 1,
        states: [
          { name: "idle", on: { press: "up" } },
          { name: "up", clip: "hop", on: { press: "idle" } },
        ],
      },
    ],
  };
}
