// Texts whose parts are posed, for comparing the engines with the editor.
const label = (id, y, text, more = {}) => ({ id, kind: "text", x: 480, y, text, fontSize: 56, ...more });
const over = (unit, each, ...children) => ({ type: "Stagger", over: unit, each, child: { type: "Spawn", children } });
const act = (type, fields) => ({ type, duration: 1, ...fields });

const STOPS = [
  { at: 0, color: "#fff3a0" },
  { at: 1, color: "#ff9d1c" },
];

export const IN_PARTS = {
  ...{ format: "actionline", version: 2, stage: { width: 960, height: 540 }, language: "en" },
  nodes: [
    label("styled", 465, "VICTORY!", {
      gradient: { stops: STOPS },
      outline: { width: 5, color: "#6b2a00" },
      shadow: { y: -5 },
    }),
    label("named", 370, "Well done, {name}!", { flashColor: "#ff3060" }),
    label("score", 280, "{score}", { rotation: 6 }),
    label("wrapped", 125, "one two three four five six", {
      wrap: true,
      width: 380,
      height: 230,
      fontSize: 48,
      flipX: true,
    }),
  ],
  clips: [
    {
      ...{ name: "parts", params: { name: "Ada" } },
      tracks: [
        [
          "styled",
          over("letters", 0.1, act("MoveBy", { y: 30 }), act("RotateBy", { angle: 40 }), act("SkewBy", { x: 15 })),
        ],
        [
          "named",
          over("words", 0.3, act("ScaleFrom", { x: 0.5, y: 0.5 }), over("letters", 0.1, act("FlashTo", { amount: 1 }))),
        ],
        ["score", act("Tween", { duration: 2, property: "score", to: 24_000 })],
        ["score", over("letters", 0, act("TintTo", { r: 90, g: 255, b: 120 }))],
        ["wrapped", over("lines", 0.4, act("MoveFrom", { x: -120 }), act("FadeFrom", { opacity: 40 }))],
      ].map(([target, action]) => ({ target, action })),
    },
  ],
};
