// Takes the pictures of docs/editor.md when SCREENSHOTS=1.
import { moveBy, rotateTo, sequence, spawn } from "@actionline/core";
import { expect, test } from "./fixtures";

test.skip(!process.env.SCREENSHOTS, "it only takes pictures");

async function picture(editor, name) {
  await editor.page.mouse.move(700, 10);
  await editor.settle();
  await editor.timeline.screenshot({ path: `docs/images/${name}.png` });
}

test("one node unfolded", async ({ editor }) => {
  await editor.seek(1.25);
  await expect(editor.block("Repeat")).toBeVisible();
  await picture(editor, "timeline");
});

test("a looping walk", async ({ editor }) => {
  const limbs = ["arm_left", "arm_right", "leg_left", "leg_right"].map((id) => ({
    id,
    children: [{ id: id.replace("arm", "hand").replace("leg", "foot") }],
  }));
  const swing = ({ id }, angle, times) =>
    [
      { ...spawn(rotateTo(0, angle)), name: "Starting pose" },
      sequence(...times.map((time, index) => rotateTo(time, index % 2 ? angle : -angle))),
    ].map((action) => ({ target: id, action }));
  const tracks = [
    { target: "body", action: sequence(...[8, -8, 8, -8].map((y) => moveBy(0.2, 0, y))) },
    ...swing({ id: "body" }, 3, [0.4, 0.4]),
    ...swing({ id: "head" }, 4, [0.2, 0.2, 0.2, 0.2]),
    ...limbs.flatMap((limb, index) => [
      ...swing(limb, index % 3 ? -30 : 30, [0.4, 0.4]),
      ...swing(limb.children[0], 15, index % 2 ? [0.1, 0.3, 0.2, 0.2] : [0.2, 0.2, 0.1, 0.3]),
    ]),
  ];
  const markers = Object.entries({ "left step": 0.2, dust: 0.22, "right step": 0.6 }).map(([name, time]) => ({
    name,
    time,
  }));
  const others = ["idle", "run", "jump", "hit"].map((name) => ({ name, tracks: [] }));
  await editor.open([], {
    version: 2,
    nodes: [{ id: "body", children: [{ id: "head" }, ...limbs] }],
    clips: [{ name: "walk", loop: true, tracks, markers }, ...others],
  });
  await editor.seek(0.5);
  await expect(editor.row("foot_right")).toBeInViewport({ ratio: 1 });
  await picture(editor, "timeline-loop");
});
