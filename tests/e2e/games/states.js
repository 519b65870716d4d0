// A small project with machines, for the tests of animators and of reloading.
export const clip = (name, target, action, more) => ({ name, tracks: [{ target, action }], ...more });

const box = (id, x, y, color, more) => ({ id, kind: "rect", x, y, width: 60, height: 40, color, ...more });

export function statesProject() {
  const face = box("face", 0, 0, "#0000ff");
  const signals = { over: "over", out: "out", down: "down", up: "up", click: "click" };
  const step = { type: "MoveBy", duration: 1, x: 100, y: 0 };
  const beep = { type: "CallFunc", event: "beep" };
  return {
    format: "actionline",
    version: 2,
    stage: { width: 300, height: 200, background: "#000000" },
    nodes: [
      { id: "button", x: 60, y: 150, signals, children: [face] },
      box("hero", 50, 50, "#ff0000"),
      box("rock", 250, 150, "#00ff00"),
      box("cloud", 150, 100, "#ffffff"),
    ],
    clips: [
      clip("grow", "button", { type: "ScaleBy", duration: 0.1, x: 1.2, y: 1.2 }),
      clip("squash", "button", { type: "ScaleBy", duration: 0.1, x: 0.6, y: 0.6 }),
      clip("walk", "hero", { type: "Sequence", children: [step, beep] }, { markers: [{ name: "half", time: 0.75 }] }),
      clip("drift", "cloud", { ...step, x: { param: "far" } }, { params: { far: 100 } }),
    ],
    machines: [
      {
        name: "button",
        start: "idle",
        states: [
          { name: "idle", on: { over: "hover" } },
          { name: "hover", clip: "grow", on: { out: "idle", down: "pressed", click: "hover" } },
          { name: "pressed", clip: "squash", on: { up: "hover" } },
        ],
      },
    ],
  };
}
