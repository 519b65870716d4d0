// The graphs of particles.jsonl. They hold no expected values: the reference interpreter works those out.
import * as A from "@actionline/core";
import { projectWith } from "../helpers";

const nodes = [
  { id: "a", x: 100, y: 50, rotation: 40 },
  { id: "spark", x: 999, scaleX: 2, opacity: 200, frame: "f0", visible: false },
  {
    id: "rocket",
    children: [
      { id: "nose", y: 5 },
      { id: "tail", y: -5 },
    ],
  },
];

function sample(name, tracks, { loop, ...more } = {}) {
  const project = projectWith(tracks, { version: 2, nodes, params: { far: 30 }, ...more });
  project.clips[0].loop = loop;
  return { name, project, options: { seed: 4 } };
}

const between = (low, high, link?) => ({ random: [low, high], link });
const life = between(0.4, 0.9, "life");
const thrown = A.launch(0.8, between(0, 360), between(50, 200), { gravity: 300, drag: 1.5 });
const spark = A.spawn(A.launch(life, between(-30, 30), 200), A.scaleTo(life, 0, 0), A.fadeOut(life, "QuadIn"));
const burst = A.emit("spark", spark, { count: 3 });
const drip = (space?) => A.emit("spark", spark, { count: 4, each: 0.2, space });
const across = A.moveBy(1.5, 300, 100, "SineInOut");
const ticking = A.emit("spark", A.sequence(A.callFunc("born"), A.fadeOut(life), A.callFunc("gone")), {
  count: 3,
  each: 0.15,
});
const index = (times, plus = 0) => ({ builtin: "index", times, plus });

export const PARTICLE_CASES = [
  sample("Launch without drag", A.launch(1, 30, 300, { gravity: 500 })),
  sample(
    "Launch with drag and an ease, beside a move",
    A.spawn(A.launch(1, -70, 300, { gravity: -90, drag: 3 }, "BackIn"), across),
  ),
  sample("linked ranges in a track, and in a Stagger", [
    A.spawn(A.scaleTo(1, between(1, 2, "size"), between(4, 2, "size")), A.moveBy(1, between(0, 9), 0)),
    { target: "rocket", action: A.stagger(0.1, A.moveBy(1, between(0, 9, "far"), between(0, 9, "far"))) },
  ]),
  sample("a burst", A.emit("spark", thrown, { count: 3 })),
  sample("a burst with linked lives, and a draw after it", A.sequence(burst, A.moveBy(0.2, between(0, 50), 0))),
  sample("a trail", [across, A.emit("spark", spark, { each: 0.25 })]),
  sample("copies that move with their node", [across, drip("node")]),
  sample("copies fly to a place of the parent", [
    across,
    A.emit("spark", A.moveTo(0.6, 400, { param: "far" }), { count: 3, each: 0.3 }),
  ]),
  sample(
    "index and count in a copy",
    A.emit("spark", A.moveBy(index(0.2, 0.3), index(10), { builtin: "count" }), { count: 3, each: 0.1 }),
  ),
  sample(
    "a copy's frames and Shake",
    A.emit("spark", A.spawn(A.animate(["f1", "f2"], between(0.2, 0.4)), A.shake(0.7, { x: 9 })), { count: 2 }),
  ),
  sample(
    "a Stagger over a copy's children",
    A.emit("rocket", A.stagger(0.2, A.rotateBy(0.5, between(0, 90))), { count: 2, each: 0.2 }),
  ),
  sample("each lap of a Repeat draws anew, but not its times", A.repeat(A.repeat(burst, 2), 2)),
  sample("each lap of a clip is the same", [across, drip()], { loop: true }),
  sample("an Emit under a Speed", [across, A.speed(drip(), 1.7)]),
  sample("an Emit under an ease", [across, A.eased(drip(), "QuadIn")]),
  sample("an Emit in ReverseTime", [across, A.reverseTime(ticking)]),
  sample("an Emit on each child", { target: "rocket", action: A.stagger(0.3, A.emit("spark", thrown, { count: 2 })) }),
  sample("events of copies", A.repeat(ticking, 2)),
  sample(
    "an If in a copy",
    A.emit("spark", A.ifElse({ param: "far", is: ">", value: index(20) }, thrown, A.fadeOut(1.2)), { count: 3 }),
  ),
  sample(
    "RemoveSelf ends a copy's life",
    A.emit("spark", A.spawn(A.repeatForever(A.rotateBy(0.3, 50)), A.sequence(A.delayTime(life), A.removeSelf())), {
      count: 3,
    }),
  ),
  sample("RemoveSelf on the node stops the births", [A.sequence(A.moveBy(0.5, 90, 0), A.removeSelf()), drip()]),
  sample(
    "fireworks",
    A.emit("rocket", A.sequence(A.launch(life, between(-20, 20), 400), A.hide(), burst), { count: 2, each: 0.3 }),
  ),
];
